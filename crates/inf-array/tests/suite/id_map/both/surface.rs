//! Calls every stable method and trait of `BTreeMap` as of Rust 1.95, on a `Map`.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::{BuildHasher, RandomState};
use std::iter::FusedIterator;
use std::marker::PhantomPinned;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::RangeFrom;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};

use super::{Map, map};

/// A key prints the same by value and by reference.
#[track_caller]
fn shows(value: impl Debug, expected: &str) {
    assert_eq!(format!("{value:?}"), expected);
}

fn three() -> Map<i32, u64> {
    Map::from([(5, 0), (-1, 10), (0, 20), (5, 30)])
}

#[test]
fn one_key_at_a_time() {
    const EMPTY: Map<i32, u64> = Map::new();
    let mut map = EMPTY;
    assert!(map.is_empty());
    assert_eq!([map.insert(i32::MAX, 1), map.insert(i32::MAX, 2), map.insert(i32::MIN, 3)], [None, Some(1), None]);
    *map.get_mut(&i32::MIN).unwrap() += 1;
    assert_eq!((map.len(), map[&i32::MIN], map.get(&i32::MAX), map.contains_key(&0)), (2, 4, Some(&2), false));
    assert_eq!((map.remove(&i32::MAX), map.remove_entry(&i32::MIN)), (Some(2), Some((i32::MIN, 4))));
    assert!(map.is_empty() && map == Map::default());

    map = three();
    shows([map.first_key_value(), map.get_key_value(&0), map.last_key_value()], "[Some((-1, 10)), Some((0, 20)), Some((5, 30))]");
    assert_eq!([map.pop_first(), map.pop_last()], [Some((-1, 10)), Some((5, 30))]);
    map.clear();
    assert_eq!(map.pop_first(), None);
}

#[test]
fn many_keys_at_a_time() {
    let mut map = three();
    let mut high = map.split_off(&0);
    high.retain(|&key, value| key > 0 && *value > 0);
    map.extend([(5, 1), (6, 2)]);
    map.extend([(&7, &3)]);
    map.extend(&Map::from_iter([(8, 4)]));
    map.append(&mut high);
    shows((&map, high), "({-1: 10, 5: 30, 6: 2, 7: 3, 8: 4}, {})");

    type Choose = fn(&i32, &mut u64) -> bool;
    let mut even: map::ExtractIf<'_, i32, u64, RangeFrom<i32>, Choose> = map.extract_if(0.., |key, _| key % 2 == 0);
    assert_eq!((even.next(), even.size_hint()), (Some((6, 2)), (0, Some(4))));
    shows(&even, "ExtractIf { peek: Some((7, 3)), .. }");
    fn finish(rest: impl FusedIterator<Item = (i32, u64)>) -> Vec<(i32, u64)> {
        rest.collect()
    }
    assert_eq!(finish(even), [(8, 4)]);

    let mut failing = map.extract_if(.., |&key, _| key != 5 || panic!("gives up"));
    assert!(catch_unwind(AssertUnwindSafe(|| failing.by_ref().count())).is_err());
    assert_eq!(failing.next(), None);
    shows(map, "{5: 30, 7: 3}");
}

#[test]
fn entries() {
    let mut map = three();
    shows(map.entry(1), "Entry(VacantEntry(1))");
    shows(map.entry(0), "Entry(OccupiedEntry { key: 0, value: 20 })");
    shows(map.entry(9).key(), "9");
    *map.entry(0).and_modify(|value| *value += 1).or_insert(0) += 1;
    *map.entry(1).or_default() += 1;
    map.entry(2).or_insert_with(|| 2);
    map.entry(3).or_insert_with_key(|&key| key as u64);
    assert_eq!(map.entry(3).insert_entry(4).remove_entry(), (3, 4));

    fn vacant(map: &mut Map<i32, u64>, key: i32) -> map::VacantEntry<'_, i32, u64> {
        let map::Entry::Vacant(entry) = map.entry(key) else { panic!("{key} has a value") };
        entry
    }
    shows(vacant(&mut map, 7).key(), "7");
    assert_eq!(vacant(&mut map, 7).into_key(), 7);
    *vacant(&mut map, 7).insert(6) += 1;
    let mut entry: map::OccupiedEntry<'_, i32, u64> = vacant(&mut map, 8).insert_entry(1);
    *entry.get_mut() += 1;
    shows((entry.insert(3), entry.key(), entry.get()), "(2, 8, 3)");
    *entry.into_mut() += 1;
    assert_eq!([map.first_entry().unwrap().remove(), map.last_entry().unwrap().remove()], [10, 4]);
    shows(map, "{0: 22, 1: 1, 2: 2, 5: 30, 7: 7}");
}

#[test]
fn iterators() {
    fn check<I: DoubleEndedIterator<Item: Debug> + FusedIterator + Default + Debug + Send + Sync>(mut items: I, rest: &str) {
        assert!(items.next().is_some() && items.next_back().is_some() && I::default().next().is_none());
        shows(items, rest);
    }
    fn exact<I: ExactSizeIterator>(items: I) -> I {
        assert_eq!(items.len(), 3);
        items
    }
    let (mut map, pair) = (three(), "[(0, 20)]");
    check::<map::Iter<'_, i32, u64>>(exact(map.iter()).clone(), pair);
    check::<map::Iter<'_, i32, u64>>(IntoIterator::into_iter(&map), pair);
    check::<map::IterMut<'_, i32, u64>>(exact(map.iter_mut()), pair);
    check::<map::IterMut<'_, i32, u64>>(IntoIterator::into_iter(&mut map), pair);
    check::<map::IntoIter<i32, u64>>(exact(three().into_iter()), pair);
    check::<map::Range<'_, i32, u64>>(map.range(-1..=5).clone(), pair);
    check::<map::RangeMut<'_, i32, u64>>(map.range_mut(..), pair);
    check::<map::Keys<'_, i32, u64>>(exact(map.keys()).clone(), "[0]");
    check::<map::IntoKeys<i32, u64>>(exact(three().into_keys()), "[0]");
    check::<map::Values<'_, i32, u64>>(exact(map.values()).clone(), "[20]");
    check::<map::ValuesMut<'_, i32, u64>>(exact(map.values_mut()), "[20]");
    check::<map::IntoValues<i32, u64>>(exact(three().into_values()), "[20]");

    // The ends of a range may be references.
    shows(map.range(&0..&5), pair);
    shows(map.range((Excluded(-1), Included(4))), pair);
    shows(map.range((Excluded(&i32::MAX), Unbounded)), "[]");
}

#[test]
fn comparisons() {
    let (map, mut other, hasher) = (three(), three().clone(), RandomState::new());
    other.insert(900, 0);
    assert!(map != other && map < other && hasher.hash_one(&map) != hasher.hash_one(&other));
    other.remove(&900);
    assert!(map.cmp(&other) == Ordering::Equal && hasher.hash_one(&map) == hasher.hash_one(&other));
    let not_a_number = Map::from([(0, f64::NAN)]);
    assert!(not_a_number != not_a_number.clone() && not_a_number.partial_cmp(&not_a_number).is_none());
    assert_eq!(format!("{:#x?}", Map::from([(10, 11u64)])), "{\n    0xa: 0xb,\n}");
}

/// These only have to compile.
#[allow(dead_code, clippy::extra_unused_type_parameters)]
mod bounds {
    use super::*;

    fn nothing_is_asked_of_keys_or_values<K, V>(mut map: Map<K, V>) -> usize {
        fn is_unpin<T: Unpin>() {}
        is_unpin::<(Map<K, V>, map::IntoIter<K, V>, map::IntoKeys<K, V>, map::IntoValues<K, V>)>();
        is_unpin::<(map::Iter<'_, i32, PhantomPinned>, map::IterMut<'_, i32, PhantomPinned>)>();
        let _ = (Map::<K, V>::new(), Map::<K, V>::default(), map::IntoIter::<K, V>::default());
        let _ = (map.iter().clone(), map.keys().clone(), map.is_empty(), map.values().next_back());
        map.values_mut().for_each(drop);
        map.clear();
        map.len() + map.into_values().count()
    }

    fn debug_asks_only_for_what_it_shows<Opaque>(mut values: Map<Opaque, u8>, mut keys: Map<u8, Opaque>) {
        shows(values.values(), "");
        shows(values.values_mut(), "");
        shows((values.into_values(), keys.keys()), "");
        if let map::Entry::Vacant(entry) = keys.entry(0) {
            shows(entry, "");
        }
        shows(keys.into_keys(), "");
    }

    fn auto_traits<V: Send + Sync + RefUnwindSafe>() {
        fn has<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
        has::<(Map<i32, V>, map::Iter<'_, i32, V>, map::Range<'_, i32, V>, map::Values<'_, i32, V>)>();
    }

    fn borrowed_mutably_is_send<V: Send>() {
        fn is_send<T: Send>() {}
        is_send::<(Map<i32, V>, map::IntoIter<i32, V>, map::Entry<'_, i32, V>)>();
        is_send::<(map::IterMut<'_, i32, V>, map::RangeMut<'_, i32, V>, map::ValuesMut<'_, i32, V>)>();
    }

    type Covariant<'a, V> = (Map<i32, V>, map::IntoIter<i32, V>, map::Iter<'a, i32, V>, map::Range<'a, i32, V>);

    fn variance<'a>(long: Covariant<'static, &'static str>) -> Covariant<'a, &'a str> {
        long
    }

    fn a_map_may_outlive_what_it_borrows() {
        let mut map = Map::new();
        let name = String::new();
        map.extend([(0, name.as_str())]);
    }
}
