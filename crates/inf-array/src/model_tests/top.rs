//! The store holds `u64::MAX`, which no array does, and indices on both sides of 2^63.

use std::collections::BTreeMap;
use std::vec::Vec;

use fastrand::Rng;

use crate::index::End;
use crate::store::Store;

#[test]
fn a_store_agrees_with_a_map_at_the_ends_and_the_middle_of_its_range() {
    let (seeds, steps) = if cfg!(miri) { (1, 150) } else { (40, 1500) };
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let width = rng.choice([3, 40, 150, 2000]).unwrap();
        let index = |rng: &mut Rng| {
            let distance = rng.u64(..width);
            rng.choice([u64::MAX - distance, u64::MAX - distance, distance, (1 << 63) - width / 2 + distance]).unwrap()
        };
        let (mut store, mut map) = (Store::new(), BTreeMap::new());
        for step in 0..steps {
            let (at, other) = (index(rng), index(rng));
            match rng.u32(..200) {
                0 => {
                    let (upper, expected) =
                        (store.split_off(at), map.range(at..).map(|(&index, value)| (index, value)));
                    assert!(upper.iter().eq(expected) && upper.join(&upper).count() as u64 == upper.count());
                    store.append(upper);
                }
                1 => {
                    let indices = at..=at.saturating_add(9);
                    assert!(store.drain(indices.clone()).eq(indices.filter_map(|at| map.remove_entry(&at))));
                }
                2 => {
                    store.retain(|index, _| index % 7 != at % 7);
                    map.retain(|index, _| index % 7 != at % 7);
                }
                3 => store = Store::collect(store.into_owned()),
                4 => store.shrink_to_fit(),
                5..10 => assert_eq!(store.pop(End::Back), map.pop_last()),
                10..50 => assert_eq!(store.remove(at), map.remove(&at)),
                _ => assert_eq!(store.insert(at, step), map.insert(at, step)),
            }
            store.check();
            assert_eq!((store.get(other), store.rank(other)), (map.get(&other), map.range(..other).count() as u64));
            let last = store.range(other..=u64::MAX).next_back();
            assert_eq!(last, map.range(other..).next_back().map(|(&index, value)| (index, value)));
        }
        assert_eq!(Vec::from_iter(store.into_owned()), Vec::from_iter(map));
    }
}
