//! The calls of a map, each beside the nearest call of `BTreeMap`.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;

use harness::{Bench, OURS, Outcome, Race, Result, Suite, mix};
use hashbrown::HashMap;
use inf_array::InfArray;

use crate::ids::{Shape, drawn};
use crate::maps::Map;

type Ours = InfArray<u64>;
type Tree = BTreeMap<u64, u64>;
type Workload = fn(Bench, &[u64]) -> Result<Outcome>;

const COUNT: usize = 100_000;

/// The values that one `drain` or `split_off` takes.
const PIECE: usize = 1_000;

const SHAPES: [(&str, Shape); 3] =
    [("dense", Shape::From(0)), ("clustered", Shape::Runs { length: 100, apart: 1_000 }), ("scattered", Shape::Hashes)];

/// Races ours and `BTreeMap` on calls that they spell alike.
macro_rules! both {
    ($race:expr, $alias:ident, $($rest:tt)+) => {
        race!($race, fresh, $alias in [Ours, Tree], $($rest)+)
    };
}

trait Split: Map {
    fn split(&mut self, at: u64) -> Self;

    /// Takes the ids below `at`.
    fn split_front(&mut self, at: u64) -> Self {
        let rest = self.split(at);
        mem::replace(self, rest)
    }
}

impl Split for Ours {
    fn split(&mut self, at: u64) -> Self {
        self.split_off(at)
    }
}

impl Split for Tree {
    fn split(&mut self, at: u64) -> Self {
        self.split_off(&at)
    }
}

fn fold_pair(sum: u64, (id, value): (u64, u64)) -> u64 {
    mix(sum, id ^ value)
}

fn entry(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    let seen = drawn(&ids[..COUNT / 2], COUNT);
    race!(bench.ops(COUNT), fresh, M in [Ours, Tree, HashMap<u64, u64>], M::default, |map| {
        seen.iter().fold(0, |sum, &id| {
            let times = map.entry(id).or_insert(0);
            *times += 1;
            mix(sum, *times)
        })
    })
}

/// Ranges of `PIECE` ids each, ascending.
fn pieces(ids: &[u64]) -> impl Iterator<Item = Range<u64>> {
    ids.chunks(PIECE).map(|piece| piece[0]..piece[piece.len() - 1] + 1)
}

fn drain_race<'a>(bench: Bench, ids: &'a [u64], ranges: &'a [Range<u64>]) -> Race<'a> {
    let drain = |map: &mut Ours| ranges.iter().fold(0, |sum, range| map.drain(range.clone()).fold(sum, fold_pair));
    let extract = |map: &mut Tree| {
        ranges.iter().fold(0, |sum, range| map.extract_if(range.clone(), |_, _| true).fold(sum, fold_pair))
    };
    let race = bench.ops(ranges.len() * PIECE).fresh(OURS, || Ours::inserted(ids), drain);
    race.fresh(Tree::NAME, || Tree::inserted(ids), extract)
}

fn drain_front(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    let ranges = Vec::from_iter(pieces(ids));
    let split = |map: &mut Tree| {
        ranges.iter().fold(0, |sum, range| map.split_front(range.end).into_iter().fold(sum, fold_pair))
    };
    drain_race(bench, ids, &ranges).fresh("BTreeMap, split_off", || Tree::inserted(ids), split).run()
}

fn drain_middle(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    drain_race(bench, ids, &Vec::from_iter(pieces(ids).skip(1).step_by(2))).run()
}

/// Reads one id of each part. The parts stay in the state, so that dropping them is not timed.
fn sample<M: Map>(parts: &[M], ids: impl Iterator<Item = u64>) -> u64 {
    parts.iter().zip(ids).fold(0, |sum, (part, id)| mix(sum, part.read(id).expect("the part holds this id")))
}

fn split_front(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    let ranges = Vec::from_iter(pieces(ids));
    both!(bench.ops(ranges.len()), M, || (M::inserted(ids), Vec::with_capacity(ranges.len())), |(map, parts)| {
        parts.extend(ranges.iter().map(|range| map.split_front(range.end)));
        sample(parts, ranges.iter().map(|range| range.end - 1).take(4))
    })
}

fn split_back(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    let ranges = Vec::from_iter(pieces(ids));
    let starts = || ranges.iter().rev().map(|range| range.start);
    both!(bench.ops(ranges.len()), M, || (M::inserted(ids), Vec::with_capacity(ranges.len())), |(map, parts)| {
        parts.extend(starts().map(|at| map.split(at)));
        sample(parts, starts().take(4))
    })
}

/// Halves the map, then each half, and so on. The parts come out in ascending order.
fn halve<M: Split>(mut map: M, ids: &[u64], rounds: u32, parts: &mut Vec<M>) {
    if rounds == 0 {
        return parts.push(map);
    }
    let (low, high) = ids.split_at(ids.len() / 2);
    let upper = map.split(high[0]);
    halve(map, low, rounds - 1, parts);
    halve(upper, high, rounds - 1, parts);
}

fn split_halves(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    const ROUNDS: u32 = 4;
    const PARTS: usize = 1 << ROUNDS;
    both!(bench.ops(PARTS - 1), M, || (M::inserted(ids), Vec::with_capacity(PARTS)), |(map, parts)| {
        halve(mem::take(map), ids, ROUNDS, parts);
        sample(parts, ids.iter().copied().step_by(COUNT / PARTS).take(4))
    })
}

fn append(bench: Bench, kept: &[u64], moved: &[u64]) -> Result<Outcome> {
    let probes = [drawn(kept, 2), drawn(moved, 2)].concat();
    both!(bench.ops(moved.len()), M, || (M::inserted(kept), M::inserted(moved)), |(map, other)| {
        map.append(other);
        mix(map.sum_at(&probes), other.sum_at(&probes))
    })
}

fn append_above(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    let (low, high) = ids.split_at(COUNT / 2);
    append(bench, low, high)
}

fn append_interleaved(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    let [even, odd] = [0, 1].map(|first| Vec::from_iter(ids[first..].iter().copied().step_by(2)));
    append(bench, &even, &odd)
}

pub fn register(suite: &mut Suite) {
    let workloads: [(&str, Workload); 8] = [
        ("entry", entry),
        ("drain/front", drain_front),
        ("drain/middle", drain_middle),
        ("split_off/front", split_front),
        ("split_off/back", split_back),
        ("split_off/halves", split_halves),
        ("append/above", append_above),
        ("append/interleaved", append_interleaved),
    ];
    for (call, workload) in workloads {
        for (name, shape) in SHAPES {
            suite.row(format!("{call}/{name}"), move |bench| workload(bench, &shape.ids(COUNT)));
        }
    }
}
