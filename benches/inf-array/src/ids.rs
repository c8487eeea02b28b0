//! The sets of ids that the maps are given.

use std::fs;

use fastrand::Rng;
use harness::{Bench, Result};

pub const REAL: [&str; 5] = ["census-income", "wikileaks", "uscensus2000", "unicode", "osm-monaco"];

/// Reads one of the real sets, whose ids ascend.
pub fn real(bench: &Bench, set: &str) -> Result<Vec<u64>> {
    let text = fs::read_to_string(bench.data(format!("ids/{set}.txt"))?)?;
    Ok(text.split(',').flat_map(str::split_whitespace).map(str::parse).collect::<Result<_, _>>()?)
}

/// A way to generate ids.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Drawn from all of `u64`.
    Hashes,
    /// Microseconds since 1970, some 40,000 apart.
    Timestamps,
    /// Runs of neighbours, whose starts are this far apart.
    Runs { length: u64, apart: u64 },
    /// From 0, this far apart.
    Apart(u64),
    /// Without gaps, from this id.
    From(u64),
}

impl Shape {
    /// Distinct ids in ascending order.
    pub fn ids(self, count: usize) -> Vec<u64> {
        let mut rng = Rng::with_seed(6);
        let mut now = 1_700_000_000_000_000;
        let mut ids = Vec::from_iter((0..count as u64).map(|n| match self {
            Self::Hashes => rng.u64(..u64::MAX),
            Self::Timestamps => {
                now += rng.u64(1..80_000);
                now
            }
            Self::Runs { length, apart } => n / length * apart + n % length,
            Self::Apart(step) => n * step,
            Self::From(first) => first + n,
        }));
        ids.sort_unstable();
        assert!(ids.is_sorted_by(|a, b| a < b), "an id came twice");
        ids
    }
}

pub fn shuffled(mut ids: Vec<u64>) -> Vec<u64> {
    Rng::with_seed(4).shuffle(&mut ids);
    ids
}

/// Draws at random, with repeats.
pub fn drawn(ids: &[u64], count: usize) -> Vec<u64> {
    let mut rng = Rng::with_seed(3);
    Vec::from_iter((0..count).map(|_| ids[rng.usize(..ids.len())]))
}
