//! What `BTreeMap` cannot be the model for.

use std::convert::Infallible;
use std::mem;
use std::ops::Bound::{Excluded, Included};
use std::rc::Rc;

use inf_array::map::Id;
use inf_array::{IdMap, InfArray};

use crate::support::{mixed_indices, on_a_small_stack, panic_message, random, weigh};

const COUNT: u64 = if cfg!(miri) { 200 } else { 40_000 };

#[test]
fn a_backward_range_panics_on_an_empty_map_too() {
    let mut map = IdMap::<i32, u64>::new();
    assert!(panic_message(|| map.range((Included(0), Included(-1))).count()).contains("greater than range end"));
    assert!(panic_message(|| map.range_mut((Excluded(0), Excluded(0))).count()).contains("equal and excluded"));
}

#[test]
fn a_key_cannot_be_borrowed_twice() {
    let mut map = IdMap::from([(1, 0u64), (2, 0)]);
    for twice in [2, 3] {
        let message = panic_message(|| map.get_disjoint_mut([&1, &twice, &twice]).len());
        assert_eq!(message, "the key at position 1 is given twice to get_disjoint_mut");
    }
}

#[test]
fn signed_keys_around_zero_take_the_bytes_of_an_array_from_zero() {
    let (_, array) = weigh(|| InfArray::from_iter((0..COUNT).map(|id| (id, id))));
    let (_, map) = weigh(|| IdMap::from_iter((0..COUNT).map(|id| (id as i32 - COUNT as i32 / 2, id))));
    assert!(map <= array + 1024, "{map} bytes, and {array} in the array");
    assert_eq!(weigh(IdMap::<i32, u64>::new).1, 0);
    assert!(size_of::<IdMap<i32, u64>>() <= size_of::<InfArray<u64>>());
}

#[test]
fn values_are_dropped_once_however_an_iterator_ends() {
    let value = Rc::new(());
    let mut map = IdMap::from_iter((-100..100).map(|key| (key, value.clone())));
    let check =
        |map: &IdMap<i32, _>, len| assert_eq!([map.len(), map.iter().count(), Rc::strong_count(&value) - 1], [len; 3]);
    let mut odd = map.extract_if(.., |key, _| key % 2 != 0);
    odd.nth(9);
    #[allow(clippy::forget_non_drop)]
    mem::forget(odd);
    check(&map, 190);
    map.drain(50..).next();
    check(&map, 140);
    map.split_off(&0).into_keys().next_back();
    check(&map, 90);
    map.clear();
    check(&map, 0);
}

#[test]
fn extract_if_keeps_its_place_while_nodes_split_merge_and_go() {
    let ids = mixed_indices().into_iter().chain((0..COUNT).map(|id| (1 << 50) + 7 * id));
    let ids = ids.chain(random().take(COUNT as usize)).chain([u64::MAX]).step_by(if cfg!(miri) { 50 } else { 1 });
    let whole = IdMap::from_iter(ids.zip(random()));
    for percent in [1, 50, 97, 100] {
        let (mut map, mut seen) = (whole.clone(), Vec::new());
        let taken = Vec::from_iter(map.extract_if(.., |&key, value| {
            seen.push(key);
            *value % 100 < percent
        }));
        let (chosen, kept): (Vec<_>, Vec<_>) = whole.clone().into_iter().partition(|(_, value)| value % 100 < percent);
        assert!(whole.keys().eq(seen) && taken == chosen && map.into_iter().eq(kept), "at {percent}%");
    }
}

#[test]
fn values_may_be_empty_uninhabited_or_huge() {
    fn exercise<V>(make: fn() -> V) -> usize {
        let mut map = IdMap::new();
        (-20..20).for_each(|key| _ = map.entry(key).or_insert_with(make));
        map.insert(i64::MAX, make());
        map.extract_if(0.., |key, _| key % 2 == 0).count() + map.into_values().count()
    }
    assert_eq!(exercise(|| ()), 41);
    assert_eq!(on_a_small_stack(|| exercise(|| [7u8; 1 << 16])), 41);
    assert!(IdMap::<u8, Infallible>::new().first_entry().is_none());
}

#[test]
fn an_id_that_is_out_of_order_gives_a_wrong_order_and_nothing_worse() {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Wrong(u64);

    impl Id for Wrong {
        fn to_index(self) -> u64 {
            self.0.reverse_bits()
        }
        fn from_index(index: u64) -> Self {
            Self(index.reverse_bits())
        }
    }

    let mut map = IdMap::from_iter((0..300).map(|key| (Wrong(key), key)));
    assert!(map.len() == 300 && (0..300).all(|key| map[&Wrong(key)] == key));
    assert!((0..30).all(|key| map.range(Wrong(key)..Wrong(key + 3)).all(|(key, &value)| key.0 == value)));
    assert_eq!(map.extract_if(.., |_, value| *value < 150).count(), 150);
    assert_eq!(std::iter::from_fn(|| map.first_entry().map(|entry| entry.remove())).count(), 150);
}

#[test]
fn shrink_to_fit_leaves_no_more_than_collect_takes() {
    let kept = || (0..2000i64).step_by(2).map(|key| (key, key as u64));
    let thinned = |shrinks: bool| {
        let mut map = IdMap::new();
        (0..2000).for_each(|key| _ = map.insert(key, key as u64));
        (1..2000).step_by(2).for_each(|key| _ = map.remove(&key));
        if shrinks {
            map.shrink_to_fit();
        }
        map
    };
    let ((_, before), (map, after)) = (weigh(|| thinned(false)), weigh(|| thinned(true)));
    let (collected, least) = weigh(|| IdMap::from_iter(kept()));
    assert!(map == collected && after <= least && after < before, "{before} bytes, then {after}, to {least}");
}
