//! Orders of pushes and pops that are chosen to be hard for buckets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use super::SPAN;

/// A pass makes at least this many pushes, far more than a branch predictor can learn.
const PUSHES: usize = 100_000;

#[derive(Clone, Copy)]
pub enum Call {
    Push(u64),
    Pop,
}

pub struct Script {
    /// The calls that fill the queue before the clock starts. Without any, `timed` leaves the queue empty.
    pub fill: Vec<Call>,
    /// As many pushes as pops.
    pub timed: Vec<Call>,
}

/// The calls that take a queue up to the given number of entries, and back to none.
pub type Cycle = fn(usize, &mut Rng) -> Vec<Call>;

/// The cycles whose priorities lie far apart, with their names.
pub const SCATTERED: [(&str, Cycle); 4] =
    [("random", random), ("descending", descending), ("max-first", max_first), ("two-clusters", two_clusters)];

/// A small queue is filled and emptied many times, with other priorities each time.
pub fn cycles(cycle: Cycle, entries: usize) -> Script {
    let mut rng = Rng::with_seed(1);
    Script { fill: Vec::new(), timed: (0..PUSHES.div_ceil(entries)).flat_map(|_| cycle(entries, &mut rng)).collect() }
}

fn push_then_pop(priorities: impl Iterator<Item = u64>) -> Vec<Call> {
    let mut calls = Vec::from_iter(priorities.map(Call::Push));
    calls.resize(2 * calls.len(), Call::Pop);
    calls
}

fn random(entries: usize, rng: &mut Rng) -> Vec<Call> {
    push_then_pop((0..entries).map(|_| rng.u64(..)))
}

/// Each push is below all before it, by up to two spans.
fn descending(entries: usize, rng: &mut Rng) -> Vec<Call> {
    push_then_pop(std::iter::successors(Some(1 << 60), |last| Some(last - rng.u64(1..2 * SPAN))).take(entries))
}

/// A sentinel draws the window far away from the priorities that follow.
fn max_first(entries: usize, rng: &mut Rng) -> Vec<Call> {
    push_then_pop(std::iter::once(u64::MAX).chain((1..entries).map(|_| rng.u64(..SPAN))))
}

/// Pushes go to a near and a far cluster in turn. Two more follow every eighth pop, so that once the near cluster
/// has run out, the least priority swings between the two.
fn two_clusters(entries: usize, rng: &mut Rng) -> Vec<Call> {
    let mut pair = || [0, 1 << 50].map(|cluster| Call::Push(cluster + rng.u64(..SPAN)));
    let mut calls = Vec::from_iter((0..entries / 2).flat_map(|_| pair()));
    let mut held = calls.len();
    while held > 8 {
        calls.extend([Call::Pop; 8].into_iter().chain(pair()));
        held -= 6;
    }
    calls.resize(calls.len() + held, Call::Pop);
    calls
}

/// Priorities close to a power of two, where neighbours differ in many digits. Every third push is followed by a pop.
pub fn powers_of_two(entries: usize, rng: &mut Rng) -> Vec<Call> {
    let mut push = || Call::Push((1 << rng.u32(8..64)) - 128 + rng.u64(..256));
    let mut calls = Vec::from_iter((0..entries / 2).flat_map(|_| [push(), push(), push(), Call::Pop]));
    calls.resize(calls.len() + entries / 2 * 2, Call::Pop);
    calls
}

/// Where the held entries start, with room for any burst below them.
const HELD_FROM: u64 = 1 << 60;

/// Gives the priority of a push in a burst, from the least held priority and the push before it.
pub type Below = fn(u64, u64, &mut Rng) -> u64;

pub const BURSTS: [(&str, Below); 2] =
    [("random", |least, _, rng| rng.u64(..least)), ("descending", |_, last, rng| last - rng.u64(1..2 * SPAN))];

/// Each burst is pushed below the held entries and popped. One held entry is then popped and replaced, so that the
/// queue has to turn from one kind to the other every time.
pub fn bursts(below: Below, burst: usize, held: usize) -> Script {
    const WIDTH: u64 = 1 << 40;
    let mut rng = Rng::with_seed(1);
    let priorities = Vec::from_iter((0..=held).map(|_| HELD_FROM + rng.u64(..WIDTH)));
    let fill = priorities.iter().copied().map(Call::Push).chain([Call::Pop]).collect();
    let mut heap = BinaryHeap::from_iter(priorities.into_iter().map(Reverse));
    heap.pop();

    let mut timed = Vec::new();
    while timed.len() < 2 * PUSHES {
        let Reverse(least) = heap.pop().expect("entries are held");
        let mut last = least;
        for _ in 0..burst {
            last = below(least, last, &mut rng);
            timed.push(Call::Push(last));
        }
        timed.resize(timed.len() + burst + 1, Call::Pop);
        let replacement = least + rng.u64(..WIDTH);
        heap.push(Reverse(replacement));
        timed.push(Call::Push(replacement));
    }
    Script { fill, timed }
}

/// All the held entries have one priority. Bursts of up to 64 pushes land at it and below it, and as many are popped.
pub fn tie(held: usize) -> Script {
    let mut rng = Rng::with_seed(1);
    let mut fill = vec![Call::Push(HELD_FROM); held + 1];
    fill.push(Call::Pop);
    let mut timed = Vec::new();
    while timed.len() < 2 * PUSHES {
        let burst = rng.usize(1..=64);
        timed.extend(push_then_pop((0..burst).map(|_| HELD_FROM - if rng.bool() { 0 } else { rng.u64(1..1 << 30) })));
    }
    Script { fill, timed }
}
