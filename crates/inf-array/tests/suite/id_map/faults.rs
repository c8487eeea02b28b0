//! A key that its number does not give back, and a destructor that panics in `extend`.

use std::cell::Cell;
use std::collections::BTreeMap;

use inf_array::map::Id;
use inf_array::{IdMap, IdSet};

use crate::support::{mixed_indices, panic_message};

/// Its number has 62 bits, as if the other two told three kinds of id apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
struct Short(i64);

impl Id for Short {
    fn to_index(self) -> u64 {
        (self.0 as u64).wrapping_add(1 << 61) % (1 << 62)
    }

    fn from_index(index: u64) -> Self {
        Self(index as i64 - (1 << 61))
    }
}

/// These have the same number.
const FITS: Short = Short(-(1 << 61));
const LOST: Short = Short(1 << 61);

const RULE: &str = "Short breaks a rule of Id: from_index(key.to_index()) must give the key back";

#[test]
fn storing_a_key_that_does_not_come_back_panics_and_names_the_rule() {
    let (mut map, mut set) = (IdMap::from([(FITS, 1)]), IdSet::from([FITS]));
    let messages = [
        panic_message(|| map.insert(LOST, 2)),
        panic_message(|| *map.entry(LOST).or_insert(2)),
        panic_message(|| map.extend([(LOST, 2)])),
        panic_message(|| IdMap::from_iter((0..100).map(Short).chain([LOST]).zip(0..))),
        panic_message(|| set.insert(LOST)),
        panic_message(|| set.replace(LOST)),
        panic_message(|| set.extend([LOST])),
        panic_message(|| IdSet::from([LOST])),
        panic_message(|| IdSet::new().insert(std::cmp::Reverse(LOST))).replace("Short>", "Short"),
    ];
    assert!(messages.iter().all(|message| message.contains(RULE)), "{messages:?}");
    assert!(map.into_iter().eq([(FITS, 1)]) && set.into_iter().eq([FITS]));
}

#[test]
fn a_key_that_does_not_come_back_reaches_no_other_keys_value() {
    let (mut map, mut set) = (IdMap::from([(FITS, 1)]), IdSet::from([FITS]));
    assert_eq!((map.get(&LOST), map.get_key_value(&LOST), map.contains_key(&LOST)), (None, None, false));
    assert_eq!(map.get_mut(&LOST), None);
    assert_eq!(map.get_disjoint_mut([&LOST, &FITS]), [None, Some(&mut 1)]);
    assert_eq!((map.remove(&LOST), map.remove_entry(&LOST), map.len()), (None, None, 1));
    assert_eq!((set.contains(&LOST), set.take(&LOST), set.len()), (false, None, 1));
}

#[test]
#[cfg(feature = "serde")]
fn loading_a_key_that_does_not_come_back_is_an_error() {
    let map = serde_json::from_str::<IdMap<Short, u8>>(&format!(r#"{{"1":0,"{}":0}}"#, LOST.0));
    let set = serde_json::from_str::<IdSet<Short>>(&format!("[1,{}]", LOST.0));
    assert!([map.unwrap_err(), set.unwrap_err()].iter().all(|error| error.to_string().contains(RULE)));
}

/// A value that tells whether it is new, and whose destructor may panic.
struct Mine {
    is_new: bool,
    is_armed: bool,
}

impl Drop for Mine {
    fn drop(&mut self) {
        if self.is_armed {
            std::panic::resume_unwind(Box::new("the mine went off"));
        }
    }
}

#[test]
fn values_taken_by_extend_are_in_the_map_after_a_replaced_value_panics() {
    let old = Vec::from_iter(mixed_indices().into_iter().step_by(if cfg!(miri) { 100 } else { 1 }));
    let zigzag = Vec::from_iter(old.chunks(3).rev().flatten().copied());
    let (few, sparse) = (old[..10].to_vec(), Vec::from_iter(old.iter().copied().step_by(20)));
    let falling = Vec::from_iter(old.iter().copied().rev());
    for keys in [&old, &zigzag, &few, &sparse, &falling] {
        for victim in [0, 1, 2, keys.len() / 2, keys.len() - 1].map(|at| keys[at]) {
            let mut map =
                IdMap::from_iter(old.iter().map(|&key| (key, Mine { is_new: false, is_armed: key == victim })));
            let taken = Cell::new(0);
            let entries = keys.iter().map(|&key| (key, Mine { is_new: true, is_armed: false }));
            let message = panic_message(|| map.extend(entries.inspect(|_| taken.set(taken.get() + 1))));
            assert_eq!(message, "the mine went off");

            let mut expected = BTreeMap::from_iter(old.iter().map(|&key| (key, false)));
            expected.extend(keys[..taken.get()].iter().map(|&key| (key, true)));
            assert!(map.len() == old.len() && map.iter().map(|(key, mine)| (key, mine.is_new)).eq(expected));
        }
    }
}

#[test]
fn a_key_whose_number_runs_in_another_order_still_has_the_right_subsets() {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Unshifted(i64);

    impl Id for Unshifted {
        fn to_index(self) -> u64 {
            self.0 as u64
        }

        fn from_index(index: u64) -> Self {
            Self(index as i64)
        }
    }

    let (one, both) = (IdSet::from([Unshifted(5)]), IdSet::from([Unshifted(5), Unshifted(-1)]));
    assert!(one.is_subset(&both) && !both.is_subset(&one));
}
