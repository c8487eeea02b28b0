//! Makes the model test's calls on a `Map`, and puts each answer into words.

use std::borrow::Borrow;
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Bound;

use super::Map;
use super::map::{Entry, OccupiedEntry};
use crate::id_map::keys::Key;
use crate::id_map::model::{Call, Kind};

#[derive(Default)]
pub(in crate::id_map) struct Player {
    pub(in crate::id_map) map: Map<Key, u64>,
    pub(in crate::id_map) other: Map<Key, u64>,
}

/// A key prints the same by value and by reference.
fn say(answer: impl Debug) -> String {
    format!("{answer:?}")
}

/// Takes a few items from each end as the bits of `how` say, and then ends the iterator in one of several ways.
fn walk<I: DoubleEndedIterator<Item: Debug + Ord> + Debug>(mut items: I, how: u64) -> String {
    let mut answer = String::new();
    for step in [how >> 8, how >> 16, how >> 24] {
        let n = (step >> 2) as usize % 64;
        answer += &say(match step % 4 {
            0 => items.next(),
            1 => items.next_back(),
            2 => items.nth(n),
            _ => items.nth_back(n),
        });
    }
    answer
        + &match how % 7 {
            0 => say(items),
            1 => say(items.count()),
            2 => say(items.last()),
            3 => say(items.min()),
            4 => say(items.max()),
            5 => say(items.next_back()),
            _ => items.fold(String::new(), |all, item| all + &say(item)),
        }
}

fn walk_exact<I: DoubleEndedIterator<Item: Debug + Ord> + ExactSizeIterator + Debug>(mut items: I, how: u64) -> String {
    say((items.len(), items.nth(how as usize % 20), items.next_back(), items.size_hint())) + &walk(items, how)
}

fn use_occupied(mut entry: OccupiedEntry<'_, Key, u64>, value: u64) -> String {
    say((&entry, entry.key(), entry.get()))
        + &match value % 5 {
            0 => say(entry.remove()),
            1 => say(entry.remove_entry()),
            2 => say(entry.insert(value)),
            3 => say(std::mem::replace(entry.get_mut(), value)),
            _ => say(std::mem::replace(entry.into_mut(), value)),
        }
}

fn use_entry(entry: Entry<'_, Key, u64>, value: u64) -> String {
    say((&entry, entry.key()))
        + &match (value % 9, entry) {
            (0, entry) => say(entry.or_insert(value)),
            (1, entry) => say(entry.or_insert_with(|| value)),
            (2, entry) => say(entry.or_insert_with_key(|key| key.0 as u64)),
            (3, entry) => say(entry.and_modify(|old| *old ^= value).or_default()),
            (4, entry) => use_occupied(entry.insert_entry(value), value),
            (_, Entry::Occupied(entry)) => use_occupied(entry, value),
            (5, Entry::Vacant(entry)) => say((entry.key().0, entry.into_key())),
            (6, Entry::Vacant(entry)) => use_occupied(entry.insert_entry(value), value),
            (_, Entry::Vacant(entry)) => say(entry.insert(value)),
        }
}

impl Player {
    pub(in crate::id_map) fn play(&mut self, call: &Call) -> String {
        let (Self { map, other }, &Call { kind, key, ref keys, range, value }) = (self, call);
        let entries = || keys.iter().zip(value..).map(|(&key, value)| (key, value));
        // It changes what it sees, chooses all, most or few, and now and then panics.
        let choose = |key: &Key, old: &mut u64| {
            assert!(value % 16 > 0 || key.0 % 32 != 31, "the closure gives up at {key:?}");
            *old ^= 1;
            (key.0 as u64).is_multiple_of(value % 5 + 1) == (value % 3 > 0)
        };
        let whole: (Bound<Key>, Bound<Key>) = (Bound::Unbounded, Bound::Unbounded);
        match kind {
            Kind::Look => say((map.get(&key), map.get_key_value(&key), map.contains_key(&key))),
            Kind::Index => say(map[&key]),
            Kind::Change => say(map.get_mut(&key).map(|old| std::mem::replace(old, value))),
            Kind::Insert => say(Vec::from_iter(entries().map(|(key, value)| map.insert(key, value)))),
            Kind::Remove => say((map.remove_entry(&key), Vec::from_iter(keys.iter().map(|key| map.remove(key))))),
            Kind::Pop => say((map.pop_first(), map.pop_last())),
            Kind::Entry => keys.iter().zip(value..).map(|(&key, value)| use_entry(map.entry(key), value)).collect(),
            Kind::EndEntries => {
                say(map.first_entry().map(|entry| use_occupied(entry, value)))
                    + &say(map.last_entry().map(|entry| use_occupied(entry, value / 5)))
            }
            Kind::Range => walk(map.range(range), value),
            Kind::RangeMut => {
                map.range_mut(range).for_each(|(key, old)| *old ^= Borrow::<Key>::borrow(&key).0 as u64);
                walk(map.range_mut(range), value)
            }
            Kind::Iterate => match value % 5 {
                0 => walk_exact(map.iter(), value),
                1 => walk_exact(map.iter_mut(), value),
                2 => walk_exact(map.keys(), value),
                3 => walk_exact(map.values(), value),
                _ => walk_exact(map.values_mut(), value),
            },
            Kind::Consume => match value % 3 {
                0 => walk_exact(map.clone().into_iter(), value),
                1 => walk_exact(map.clone().into_keys(), value),
                _ => walk_exact(map.clone().into_values(), value),
            },
            Kind::ExtractIf => {
                let mut chosen = map.extract_if(if value % 7 == 0 { whole } else { range }, choose);
                let taken = Vec::from_iter(chosen.by_ref().take(keys.len()));
                say((taken, chosen.size_hint()))
            }
            Kind::Compare => {
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&*map);
                say((map == other, (*map).cmp(other), (*map).partial_cmp(other), hash))
            }
            _ => {
                match kind {
                    Kind::Retain => map.retain(choose),
                    Kind::Extend => map.extend(entries()),
                    Kind::ExtendByReference => map.extend(keys.iter().map(|key| (key, &value))),
                    Kind::ExtendByMap => map.extend(&*other),
                    Kind::Collect => *other = entries().collect(),
                    Kind::Clone => other.clone_from(map),
                    Kind::SplitOff => *other = map.split_off(&key),
                    Kind::Append => map.append(other),
                    Kind::Swap => std::mem::swap(map, other),
                    Kind::Clear => other.clear(),
                    _ => unreachable!("{kind:?} has an answer"),
                }
                String::new()
            }
        }
    }

    /// What can be read in constant time.
    pub(in crate::id_map) fn ends(&self) -> String {
        say([&self.map, &self.other].map(|map| (map.len(), map.is_empty(), map.first_key_value(), map.last_key_value())))
    }
}
