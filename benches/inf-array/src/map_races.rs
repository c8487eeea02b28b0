//! Building, reading and scanning a set of ids. The real sets and the generated shapes share these workloads.

use std::collections::BTreeMap;

use expanse_trie::map::ExpanseMap;
use harness::{Bench, Outcome, Race, Result, mix};
use hashbrown::HashMap;
use inf_array::InfArray;

use crate::ids;
use crate::maps::{Brie, Map, Value};

const LOOKUPS: usize = 1 << 16;

pub type Workload = fn(Bench, Vec<u64>) -> Result<Outcome>;

/// Each with the end of its group's name.
pub const WORKLOADS: [(&str, Workload); 5] =
    [("build", build), ("shuffled", build_shuffled), ("collect", collect), ("get", get), ("for", for_loop)];

macro_rules! all {
    ($race:expr, $state:ident, $alias:ident, $($rest:tt)+) => {
        race!(
            $race,
            $state,
            $alias in [InfArray<u64>, BTreeMap<u64, u64>, Brie<u64>, HashMap<u64, u64>, ExpanseMap],
            $($rest)+
        )
    };
}

fn build(bench: Bench, ids: Vec<u64>) -> Result<Outcome> {
    all!(bench.ops(ids.len()), fresh, M, M::default, |map| {
        map.put_all(&ids);
        map.sum_at(&ids[ids.len() - 4..])
    })
}

/// As `build`, with any values, and `BTreeMap` for the only peer.
pub fn build_beside_a_map<V: Value>(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    fn enter<'a, M: Map + 'a>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
        race.fresh(M::NAME, M::default, |map| {
            map.put_all(ids);
            map.sum_at(&ids[..4])
        })
    }
    enter::<BTreeMap<u64, V>>(enter::<InfArray<V>>(bench.ops(ids.len()), ids), ids).run()
}

fn build_shuffled(bench: Bench, ids: Vec<u64>) -> Result<Outcome> {
    build(bench, ids::shuffled(ids))
}

fn collect(bench: Bench, ids: Vec<u64>) -> Result<Outcome> {
    all!(bench.ops(ids.len()), fresh, M, M::default, |map| {
        *map = M::collected(&ids);
        map.sum_at(&ids[ids.len() - 4..])
    })
}

pub fn get(bench: Bench, ids: Vec<u64>) -> Result<Outcome> {
    look_up(bench, &ids::drawn(&ids, LOOKUPS), &ids)
}

pub fn get_shuffled(bench: Bench, ids: Vec<u64>) -> Result<Outcome> {
    look_up(bench, &ids::drawn(&ids, LOOKUPS), &ids::shuffled(ids))
}

fn look_up(bench: Bench, wanted: &[u64], inserted: &[u64]) -> Result<Outcome> {
    all!(bench.ops(wanted.len()), reused, M, || M::inserted(inserted), |map| map.sum_at(wanted))
}

fn for_loop(bench: Bench, ids: Vec<u64>) -> Result<Outcome> {
    all!(bench.ops(ids.len()), reused, M, || M::inserted(&ids), |map| {
        let mut sum = 0;
        for (id, value) in map.ascending() {
            sum = mix(sum, id ^ value);
        }
        sum
    })
}

pub fn fold(bench: Bench, ids: Vec<u64>) -> Result<Outcome> {
    all!(bench.ops(ids.len()), reused, M, || M::inserted(&ids), |map| {
        map.ascending().fold(0, |sum, (id, value)| mix(sum, id ^ value))
    })
}
