//! Runs random operations on an array and on a `BTreeMap` with a length, and compares the two after each.
//!
//! It lives inside the crate so that it can see which layouts were reached.

mod collect;
mod compare;
mod cycles;
#[path = "../../tests/suite/fixture.rs"]
mod fixture;
mod pair;
mod script;
mod top;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;
use std::{iter, thread_local};

use pair::Pair;
use quickcheck::{Arbitrary, Gen};
use script::{Op, Step};

use crate::InfArray;
use crate::index::{CHUNK_LEN, End, MAX_LEN, number_of};
use crate::node::Node;
use crate::policy::Kind;

const C: u64 = CHUNK_LEN as u64;

trait Element: Clone + Debug + PartialEq {
    fn new(serial: u64) -> Self;
}

impl Element for () {
    fn new(_: u64) {}
}

thread_local! {
    /// The sum of the serial numbers of the `Tracked` values that are alive.
    static ALIVE: Cell<u64> = const { Cell::new(0) };
}

#[derive(Debug, PartialEq)]
struct Tracked(u64);

impl Element for Tracked {
    fn new(serial: u64) -> Self {
        ALIVE.set(ALIVE.get() + serial);
        Self(serial)
    }
}

impl Clone for Tracked {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get().wrapping_sub(self.0));
    }
}

/// Large enough to get short nodes.
impl Element for [u64; 9] {
    fn new(serial: u64) -> Self {
        [serial; 9]
    }
}

/// What a set of scripts reached.
#[derive(Default)]
struct Coverage {
    /// The layout of a chunk's node, before and after a step.
    changes: BTreeSet<(Kind, Kind)>,
    in_the_last_chunk: BTreeSet<Kind>,
    away_from_home: BTreeSet<Kind>,
    most_groups: usize,
    most_nodes_in_a_chunk: usize,
    most_chunks_in_a_node: usize,
    /// The layouts of two nodes that follow each other in one chunk, with `Narrow` for any sorted one.
    side_by_side: BTreeSet<[Kind; 2]>,
    /// The layouts that a step of each of these names met at its start.
    met: BTreeSet<(&'static str, Kind)>,
}

const MAP_CALLS: usize = 12;

fn map_call(op: &Op) -> Option<&'static str> {
    Some(match op {
        Op::Entries(..) => "entry",
        Op::PopFirst(_) => "pop_first",
        Op::PopLast(_) => "pop_last",
        Op::Drain(..) => "drain",
        Op::SplitOff(..) => "split_off",
        Op::Append(..) => "append",
        Op::Join(..) => "join",
        Op::WriteDisjoint(_) => "get_disjoint_mut",
        Op::Pop(_) => "pop",
        Op::Swap(..) => "swap",
        Op::Fill(..) => "fill",
        Op::InsertSlice(..) => "insert_slice",
        _ => return None,
    })
}

/// Panics if the array differs from its model after any step.
fn run<T: Element>(script: &[Step], coverage: &mut Coverage) {
    ALIVE.set(0);
    let mut pair = Pair::<T>::new();
    let mut before = BTreeMap::new();
    for Step { op, probes } in script {
        coverage.met.extend(before.values().filter_map(|&kind| Some((map_call(op)?, kind))));
        pair.apply(op);
        pair.compare(*probes);
        let (nodes, groups) = pair.array.store.check();
        coverage.most_groups = coverage.most_groups.max(groups);
        let share_a_chunk =
            |low: &Node<T>, high: &Node<T>| number_of(low.shape().last) == number_of(high.shape().first);
        for chunk in nodes.chunk_by(|low, high| share_a_chunk(low.0, high.0)) {
            coverage.most_nodes_in_a_chunk = coverage.most_nodes_in_a_chunk.max(chunk.len());
            coverage
                .side_by_side
                .extend(chunk.windows(2).map(|pair| [0, 1].map(|at| pair[at].0.kind().min(Kind::Narrow))));
        }
        let mut after = BTreeMap::new();
        for (node, is_at_home) in nodes {
            let mut part = node.part();
            let mut numbers =
                Vec::from_iter(iter::from_fn(|| part.pop(End::Front)).take(64).map(|item| number_of(item.0)));
            numbers.dedup();
            coverage.most_chunks_in_a_node = coverage.most_chunks_in_a_node.max(numbers.len());
            coverage.away_from_home.extend((!is_at_home).then(|| node.kind()));
            after.extend(numbers.into_iter().map(|number| (number, node.kind())));
        }
        coverage.changes.extend(after.iter().filter_map(|(number, &to)| Some((*before.get(number)?, to))));
        coverage.in_the_last_chunk.extend(after.get(&number_of(MAX_LEN)));
        before = after;
    }
    drop(pair);
    assert_eq!(ALIVE.get(), 0, "a value was leaked or dropped twice");
}

/// Drops steps and shortens their series for as long as the script still fails.
fn shrink(mut script: Vec<Step>, fails: impl Fn(&[Step]) -> bool) -> Vec<Step> {
    while let Some(smaller) = script.shrink().find(|smaller| fails(smaller)) {
        script = smaller;
    }
    script
}

fn script(seed: u64) -> Vec<Step> {
    let g = &mut Gen::from_size_and_seed(100, seed);
    (0..40).map(|_| Step::arbitrary(g)).collect()
}

fn run_all<T: Element>(seeds: Range<u64>) {
    let fails =
        |script: &[Step], coverage: &mut _| catch_unwind(AssertUnwindSafe(|| run::<T>(script, coverage))).is_err();
    let mut coverage = Coverage::default();
    if cfg!(miri) {
        return run::<T>(&script::short(), &mut coverage);
    }
    for script in script::rare_cases() {
        run::<T>(&script, &mut coverage);
    }
    for seed in seeds {
        if fails(&script(seed), &mut coverage) {
            let script = shrink(script(seed), |script| fails(script, &mut Coverage::default()));
            panic!("seed {seed} fails, and shrinks to {script:?}");
        }
    }
    // Sorted nodes count twice, as narrow and as wide.
    let layouts = 4;
    if size_of::<T>() == 0 {
        // Such values get a bitmap before a sorted node is too long to merge, so only luck leaves two side by side.
        coverage.side_by_side.insert([Kind::Narrow; 2]);
    }
    assert_eq!(coverage.side_by_side.len(), 3 * 3, "any two share a chunk: {:?}", coverage.side_by_side);
    assert_eq!(coverage.changes.len(), layouts * layouts, "each layout turns into each other: {:?}", coverage.changes);
    assert_eq!(coverage.in_the_last_chunk.len(), layouts, "the last chunk takes each layout");
    assert_eq!(coverage.away_from_home.len(), layouts, "each layout is found through the order");
    assert_eq!(coverage.met.len(), MAP_CALLS * layouts, "each call meets each layout: {:?}", coverage.met);
    assert!(coverage.most_groups > 4 && coverage.most_chunks_in_a_node >= 32 && coverage.most_nodes_in_a_chunk > 2);
}

#[test]
fn a_failing_script_shrinks_to_its_cause() {
    let inserts = |step: &Step| if let Op::Insert(series) = &step.op { series.len } else { 0 };
    let fails = |script: &[Step]| script.iter().any(|step| inserts(step) >= 3);
    assert_eq!(Vec::from_iter(shrink(script(0), fails).iter().map(inserts)), [3]);
}

#[test]
fn agrees_with_a_map_on_large_values() {
    run_all::<[u64; 9]>(700..800);
}

#[test]
fn agrees_with_a_map_and_drops_each_value_once() {
    run_all::<Tracked>(0..100);
}

#[test]
fn agrees_with_a_map_on_a_zero_sized_type() {
    run_all::<()>(100..200);
}

#[test]
#[ignore = "the same on many more seeds"]
fn agrees_with_a_map_at_length() {
    run_all::<Tracked>(200..700);
    run_all::<[u64; 9]>(800..1300);
}

#[test]
fn the_fixture_of_the_public_tests_has_every_layout() {
    let array = fixture::mixed(|index| index);
    let kinds = Vec::from_iter(array.store.check().0.iter().map(|(node, _)| node.kind()));
    assert_eq!(kinds[..4], [Kind::Dense, Kind::Bitmap, Kind::Narrow, Kind::Narrow]);
    assert_eq!(kinds.last(), Some(&Kind::Wide));
}
