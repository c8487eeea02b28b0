//! Arrays of a few ids, which is what most maps in real programs are.

use std::collections::BTreeMap;
use std::hint::black_box;

use fastrand::Rng;
use harness::{Bench, Outcome, Result, Suite, mix};
use inf_array::InfArray;

use crate::maps::Map;

/// Enough different arrays that the branch predictor cannot learn them.
const ARRAYS: usize = 1024;

trait Tiny: Map {
    /// The ids just below an id, and at or above it.
    fn around(&self, id: u64) -> [Option<u64>; 2];
}

impl Tiny for InfArray<u64> {
    fn around(&self, id: u64) -> [Option<u64>; 2] {
        [self.range(..id).next_back().map(|(id, _)| id), self.range(id..).next().map(|(id, _)| id)]
    }
}

impl Tiny for BTreeMap<u64, u64> {
    fn around(&self, id: u64) -> [Option<u64>; 2] {
        [self.range(..id).next_back().map(|(&id, _)| id), self.range(id..).next().map(|(&id, _)| id)]
    }
}

/// For each array, its ids and one that it lacks.
fn sets(len: usize) -> Vec<(Vec<u64>, u64)> {
    let mut rng = Rng::with_seed(8);
    Vec::from_iter(
        (0..ARRAYS).map(|_| (Vec::from_iter((0..len).map(|_| 2 * rng.u64(..1 << 30))), 2 * rng.u64(..1 << 30) + 1)),
    )
}

/// Each with its odd id. The structs are weighed too.
fn built<M: Map>(sets: &[(Vec<u64>, u64)]) -> Vec<(M, u64)> {
    Vec::from_iter(sets.iter().map(|(ids, odd)| (M::inserted(ids), *odd)))
}

fn build(bench: Bench, sets: &[(Vec<u64>, u64)]) -> Result<Outcome> {
    race!(bench.ops(ARRAYS), reused, M in [InfArray<u64>, BTreeMap<u64, u64>], || (), |()| {
        sets.iter().fold(0, |sum, (ids, odd)| mix(sum, black_box(&M::inserted(ids)).read(*odd).unwrap_or(1)))
    })
}

fn change(bench: Bench, sets: &[(Vec<u64>, u64)]) -> Result<Outcome> {
    race!(bench.ops(ARRAYS), reused, M in [InfArray<u64>, BTreeMap<u64, u64>], || built::<M>(sets), |maps| {
        maps.iter_mut().fold(0, |sum, (map, odd)| {
            map.put(*odd);
            mix(sum, map.take(*odd).unwrap_or(0))
        })
    })
}

fn get(bench: Bench, sets: &[(Vec<u64>, u64)]) -> Result<Outcome> {
    let wanted = Vec::from_iter(sets.iter().map(|(ids, odd)| *ids.first().unwrap_or(odd)));
    race!(bench.ops(ARRAYS), reused, M in [InfArray<u64>, BTreeMap<u64, u64>], || built::<M>(sets), |maps| {
        maps.iter().zip(&wanted).fold(0, |sum, ((map, _), &id)| mix(sum, map.read(id).unwrap_or(1)))
    })
}

fn neighbours(bench: Bench, sets: &[(Vec<u64>, u64)]) -> Result<Outcome> {
    race!(bench.ops(2 * ARRAYS), reused, M in [InfArray<u64>, BTreeMap<u64, u64>], || built::<M>(sets), |maps| {
        maps.iter().flat_map(|(map, odd)| map.around(*odd)).fold(0, |sum, id| mix(sum, id.unwrap_or(1)))
    })
}

pub fn register(suite: &mut Suite) {
    for len in [0, 1, 8, 100] {
        suite.row(format!("tiny/build and drop/{len}"), move |bench| build(bench, &sets(len)));
        suite.row(format!("tiny/insert and remove/{len}"), move |bench| change(bench, &sets(len)));
        suite.row(format!("tiny/get/{len}"), move |bench| get(bench, &sets(len)));
        suite.row(format!("tiny/nearest id/{len}"), move |bench| neighbours(bench, &sets(len)));
    }
}
