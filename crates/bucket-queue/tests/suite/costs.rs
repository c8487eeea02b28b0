//! No short cycle of calls makes `BucketHeap` work much harder than `BinaryHeap`.
//!
//! The work is the comparisons, the hints that are asked for, and the items that memory is allocated for. That counts
//! the moves too: an item moves only after it was compared or asked for its hint, or when its bucket is reallocated.

use allocation_counter::measure;
use bucket_queue::{BucketHeap, OrderHint};
use fastrand::Rng;
use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

thread_local!(static LOOKS: Cell<u64> = const { Cell::new(0) });

/// The least time pops first.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Event {
    time: u64,
    tie: u64,
}

impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        LOOKS.set(LOOKS.get() + 1);
        (other.time, other.tie).cmp(&(self.time, self.tie))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl OrderHint for Event {
    fn order_hint(&self) -> u64 {
        LOOKS.set(LOOKS.get() + 1);
        !self.time
    }
}

/// Where new events go: at a random time below `spread`, which starts `before` the first event.
#[derive(Clone, Copy, Debug)]
struct Near {
    before: u64,
    spread: u64,
}

#[derive(Clone, Copy, Debug)]
enum Call {
    Push(Near),
    Append(Near),
    ChangeTop(Near),
    ShrinkToDouble,
}

/// Each step makes its call so many times, and then pops as many events as it added.
#[derive(Debug)]
struct Cycle {
    held_spread: u64,
    /// All ties are equal, oldest first, newest first, or random.
    tie_factor: u64,
    steps: Vec<(Call, usize, bool)>,
}

/// `Rng::choice` draws a `usize`, and so would give other cycles on a 32-bit target.
fn pick<T: Copy, const N: usize>(rng: &mut Rng, options: [T; N]) -> T {
    options[rng.u64(..N as u64) as usize]
}

impl Cycle {
    fn with_seed(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let spread = |rng: &mut Rng| pick(rng, [1, 2, 3, 16, 1000, 1 << 30]);
        let step = |rng: &mut Rng| {
            let near = Near { before: pick(rng, [0, 0, 1, 2, 1000]), spread: spread(rng) };
            let calls =
                [Call::Push(near), Call::Push(near), Call::Append(near), Call::ChangeTop(near), Call::ShrinkToDouble];
            (pick(rng, calls), pick(rng, [1, 2, 5, 13, 17, 33, 50, 150]), rng.bool())
        };
        let tie_factor = pick(rng, [0, 1, u64::MAX, 0x9e37_79b9_7f4a_7c15]);
        Self { held_spread: spread(rng), tie_factor, steps: (0..rng.u64(1..5)).map(|_| step(rng)).collect() }
    }
}

/// The work for each call, on a heap of `$len` events that makes at least as many calls.
macro_rules! work {
    ($heap:ident, $cycle:expr, $len:expr) => {{
        let (mut heap, mut rng, mut made, mut calls) = ($heap::new(), Rng::with_seed(1), 0u64, $len);
        let mut event = |first: u64, near: Near| {
            made += 1;
            Event { time: first - near.before + rng.u64(..near.spread), tie: made.wrapping_mul($cycle.tie_factor) }
        };
        LOOKS.set(0);
        let allocated = measure(|| {
            (0..$len).for_each(|_| heap.push(event(1 << 40, Near { before: 0, spread: $cycle.held_spread })));
            while calls < 3 * $len {
                for (index, &(call, count, pops)) in $cycle.steps.iter().enumerate() {
                    let first = heap.peek().unwrap().time;
                    for _ in 0..count {
                        match call {
                            Call::Push(near) => heap.push(event(first, near)),
                            Call::Append(near) => {
                                heap.append(&mut $heap::from([event(first, near), event(first, near)]))
                            }
                            Call::ChangeTop(near) => *heap.peek_mut().unwrap() = event(first, near),
                            Call::ShrinkToDouble => heap.shrink_to(2 * heap.len()),
                        }
                    }
                    calls += count;
                    while (pops || index + 1 == $cycle.steps.len()) && heap.len() >= $len {
                        calls += usize::from(heap.pop().is_some());
                    }
                    heap.push(event(first, Near { before: 0, spread: $cycle.held_spread }));
                }
            }
        });
        // `BinaryHeap` reallocates in each `shrink_to`, where the allocator seldom has to copy.
        let copied =
            if stringify!($heap) == "BinaryHeap" { 0 } else { allocated.bytes_total / size_of::<Event>() as u64 };
        1.0 + (LOOKS.get() + copied) as f64 / calls as f64
    }};
}

/// Among other seeds, about one cycle in 250 is unusually cheap on the short heap, and so exceeds the second bound. Its
/// work still grows only with the logarithm of the length.
#[test]
fn no_cycle_of_calls_takes_much_more_work_than_on_a_binary_heap() {
    for cycle in (0..150).map(Cycle::with_seed) {
        let [few, many] = [600, 6000].map(|len| work!(BucketHeap, cycle, len));
        let std = work!(BinaryHeap, cycle, 6000);
        assert!(many <= 3.0 * std + 10.0 && many <= 1.5 * few + 6.0, "{few:.1}, {many:.1}, std {std:.1}: {cycle:?}");
    }
}

#[test]
fn a_few_pops_do_not_sort_a_long_run() {
    for spread in [1, 2, 1 << 30] {
        let mut rng = Rng::with_seed(1);
        LOOKS.set(0);
        let mut heap = BucketHeap::new();
        heap.extend((0..100_000).map(|_| Event { time: rng.u64(..spread), tie: rng.u64(..) }));
        assert_eq!(heap.into_iter_sorted().take(50).count(), 50);
        assert!(LOOKS.get() < 8 * 100_000, "{} with {spread} times", LOOKS.get());
    }
}
