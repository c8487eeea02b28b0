//! The parallel iterators give what those of a `BTreeSet` do.

use std::collections::BTreeSet;

use inf_array::IdSet;
use rayon::prelude::*;

use crate::support::mixed_indices;

#[test]
fn every_id_is_visited_once_and_in_order() {
    let ids = mixed_indices().into_iter().step_by(if cfg!(miri) { 100 } else { 1 }).map(|index| index as i64);
    let ids = Vec::from_iter(ids.flat_map(|id| [id, -id]).chain([i64::MAX, i64::MIN]));
    for ids in [&ids[..0], &ids[..1], &ids] {
        let set = IdSet::from_par_iter(ids.to_vec());
        let expected = Vec::from_iter(BTreeSet::from_par_iter(ids.to_vec()));
        assert_eq!(Vec::from_par_iter(set.par_iter().clone()), expected);
        assert_eq!(format!("{:?}", set.par_iter()), format!("{expected:?}"));
        assert_eq!(Vec::from_par_iter(set), expected);
    }
}

#[test]
fn par_extend_takes_ids_references_and_sets() {
    let mut set = IdSet::from([0i64]);
    set.par_extend([1, 0]);
    set.par_extend([&2]);
    set.par_extend(&IdSet::from([-1]));
    assert_eq!(set, IdSet::from([-1, 0, 1, 2]));
}
