//! Weighs an `InfArray` and a `BTreeMap` that were built in the same way. The bytes of both depend on that way.

use std::collections::BTreeMap;

use inf_array::InfArray;

/// Bytes for each value. Nothing is shrunk.
pub(crate) struct Cost {
    pub(crate) build: &'static str,
    pub(crate) array: f64,
    pub(crate) map: f64,
}

/// `pairs` has distinct ids in ascending order.
pub(crate) fn compare(mut pairs: Vec<(u64, u64)>) -> [Cost; 3] {
    let collected = Cost {
        build: "collected",
        array: weigh(&pairs, || InfArray::from_iter(pairs.iter().copied())),
        map: weigh(&pairs, || BTreeMap::from_iter(pairs.iter().copied())),
    };
    let ascending = inserted("ascending inserts", &pairs);
    fastrand::Rng::with_seed(1).shuffle(&mut pairs);
    [ascending, inserted("shuffled inserts", &pairs), collected]
}

fn inserted(build: &'static str, pairs: &[(u64, u64)]) -> Cost {
    fn insert_each<C: Default>(pairs: &[(u64, u64)], insert: fn(&mut C, u64, u64) -> Option<u64>) -> C {
        let mut collection = C::default();
        for &(id, value) in pairs {
            insert(&mut collection, id, value);
        }
        collection
    }
    let array = weigh(pairs, || insert_each(pairs, InfArray::insert));
    Cost { build, array, map: weigh(pairs, || insert_each(pairs, BTreeMap::insert)) }
}

fn weigh<C>(pairs: &[(u64, u64)], build: impl FnOnce() -> C) -> f64 {
    let mut kept = None;
    let bytes = allocation_counter::measure(|| kept = Some(build())).bytes_current;
    bytes as f64 / pairs.len() as f64
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn the_map_is_shown_at_its_best_as_well_as_its_worst() {
        let costs = compare(Vec::from_iter((0..20_000).zip(0..)));
        // Its nodes are left half full, about two thirds full, and full.
        let expected = [("ascending inserts", 31.0..36.0), ("shuffled inserts", 24.0..29.0), ("collected", 16.0..19.0)];
        for (cost, (build, map)) in costs.iter().zip(expected) {
            assert_eq!(cost.build, build);
            assert!(map.contains(&cost.map), "{build}: the map takes {}", cost.map);
            assert!((8.0..16.0).contains(&cost.array), "{build}: the array takes {}", cost.array);
        }
    }
}
