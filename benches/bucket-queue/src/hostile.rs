//! Priorities that no span can cover, against a heap that also keeps ties in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bucket_queue::BucketQueue;
use fastrand::Rng;
use harness::{OURS, Suite, mix};

/// The span that our queue is wrongly told to expect.
const SPAN: u64 = 4_096;

/// The small rows fill and empty the queue many times, with other priorities each time, to reach this many pushes.
const PUSHES: usize = 100_000;

#[derive(Clone, Copy)]
enum Call {
    Push(u64),
    Pop,
}

/// The calls that take a queue up to the given number of entries, and back to none.
type Pattern = fn(usize, &mut Rng) -> Vec<Call>;

pub fn register(suite: &mut Suite) {
    let patterns: [(&str, Pattern); 4] =
        [("random", random), ("descending", descending), ("max-first", max_first), ("two-clusters", two_clusters)];
    for (name, pattern) in patterns {
        for entries in [1_000, 1_000_000] {
            suite.row(format!("hostile/{name}/{entries}"), move |bench| {
                let mut rng = Rng::with_seed(1);
                let calls = Vec::from_iter((0..PUSHES.div_ceil(entries)).flat_map(|_| pattern(entries, &mut rng)));
                let ours = |queue: &mut _| play(&calls, queue, BucketQueue::push, BucketQueue::pop);
                bench
                    .ops(calls.len() / 2)
                    .reused(OURS, || BucketQueue::with_span(SPAN), ours)
                    .reused("ours, new()", BucketQueue::new, ours)
                    .reused("stable BinaryHeap", StableHeap::default, |heap| {
                        play(&calls, heap, StableHeap::push, StableHeap::pop)
                    })
                    .run()
            });
        }
    }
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

/// Values are in the checksum, since both queues must keep ties in order.
fn play<Q>(
    calls: &[Call],
    queue: &mut Q,
    push: impl Fn(&mut Q, u64, u32),
    pop: impl Fn(&mut Q) -> Option<(u64, u32)>,
) -> u64 {
    let mut checksum = 0;
    for (index, &call) in calls.iter().enumerate() {
        match call {
            Call::Push(priority) => push(queue, priority, index as u32),
            Call::Pop => {
                let (priority, value) = pop(queue).expect("no pattern pops more than it pushed");
                checksum = mix(checksum, priority ^ u64::from(value));
            }
        }
    }
    checksum
}

/// The priority, the order of arrival and the value are packed into one integer, which compares without a branch.
#[derive(Default)]
struct StableHeap {
    heap: BinaryHeap<Reverse<u128>>,
    arrivals: u32,
}

impl StableHeap {
    fn push(&mut self, priority: u64, value: u32) {
        self.arrivals = if self.heap.is_empty() { 0 } else { self.arrivals + 1 };
        self.heap.push(Reverse(u128::from(priority) << 64 | u128::from(self.arrivals) << 32 | u128::from(value)));
    }

    fn pop(&mut self) -> Option<(u64, u32)> {
        self.heap.pop().map(|Reverse(entry)| ((entry >> 64) as u64, entry as u32))
    }
}
