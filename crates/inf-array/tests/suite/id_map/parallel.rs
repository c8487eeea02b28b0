//! The parallel iterators give what those of a `BTreeMap` do.

use std::collections::BTreeMap;

use inf_array::IdMap;
use rayon::prelude::*;

use crate::support::mixed_indices;

/// Ids for every layout on both sides of 0, and both ends of the type. They are out of order, and 0 comes twice.
fn entries() -> Vec<(i64, u64)> {
    let ids = mixed_indices().into_iter().step_by(if cfg!(miri) { 100 } else { 1 }).map(|index| index as i64);
    Vec::from_iter(ids.flat_map(|id| [id, -id]).chain([i64::MAX, i64::MIN]).zip(0..))
}

#[test]
fn every_value_is_visited_once_and_in_order() {
    for len in [0, 1, 2, usize::MAX] {
        let entries = Vec::from_iter(entries().into_iter().take(len));
        let (mut map, mut model) = (IdMap::from_par_iter(entries.clone()), BTreeMap::from_par_iter(entries));
        map.par_iter_mut().for_each(|(key, value)| *value ^= key as u64);
        model.par_iter_mut().for_each(|(&key, value)| *value ^= key as u64);
        let expected = Vec::from_iter(model);
        assert_eq!(Vec::from_par_iter(map.par_iter().clone().map(|(key, &value)| (key, value))), expected);
        let listed = [format!("{:?}", map.par_iter_mut()), format!("{:?}", map.clone().into_par_iter())];
        assert!(listed.iter().all(|listed| *listed == format!("{expected:?}")));
        assert_eq!(Vec::from_par_iter(map), expected);
    }
}

#[test]
fn par_extend_takes_values_references_and_maps() {
    let mut map = IdMap::from([(0i64, 0u64)]);
    map.par_extend([(1, 1), (0, 2), (1, 3)]);
    map.par_extend([(&2, &4)]);
    map.par_extend(&IdMap::from([(-1, 5)]));
    assert_eq!(map, IdMap::from([(-1, 5), (0, 2), (1, 3), (2, 4)]));
}

#[test]
fn one_node_is_divided_into_jobs() {
    let map = IdMap::from([(0i64, 0u64), (1, 1)]);
    assert_eq!(Vec::from_par_iter(map.par_iter().fold(|| 0, |count, _| count + 1)), [1, 1]);
}
