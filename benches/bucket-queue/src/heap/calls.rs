//! The calls that a binary heap does better than by pushes and pops.

use fastrand::Rng;
use harness::{Suite, mix};

use super::Steps;
use super::items::Item;
use crate::dice::Dice;
use crate::heaps::{Heap, Work, row};

type Event = Item<f64, 0>;

pub fn register(suite: &mut Suite) {
    for items in [20, 100, 1_000, 100_000] {
        row(suite, format!("heap-calls/collect-and-pop-10/{items}"), move || Collect(events(items), items));
    }
    for items in [4, 32, 1_000, 100_000] {
        row(suite, format!("heap-calls/peek_mut-hold/{items}"), move || Postpone(items));
    }
    for items in [10, 1_000] {
        row(suite, format!("heap-calls/peek_mut-keep-best/{items}"), move || KeepBest(events(100 * items), items));
    }
    for items in [8, 1_000] {
        row(suite, format!("heap-calls/peek_mut-merge-bursts/{items}"), move || MergeBursts(items));
    }
    for items in [1_000, 100_000] {
        row(suite, format!("heap-calls/two-costs-and-pop-10/{items}"), move || {
            let mut rng = Rng::with_seed(1);
            let two_costs = events(items).into_iter().map(|event| Item::new(event.cost.round(), rng.u64(..)));
            Abandon { events: two_costs.collect(), pushes: items, pops: 10 }
        });
    }
    for items in [16, 64] {
        row(suite, format!("heap-calls/best-first-and-clear/{items}"), move || {
            let mut events = events(items);
            events.chunks_mut(items).for_each(|round| round.sort_by(|a, b| b.cmp(a)));
            Abandon { events, pushes: items, pops: 0 }
        });
    }
    row(suite, "heap-calls/append-children/100000".into(), || AppendChildren(100_000));
    row(suite, "heap-calls/pop-and-shrink/16000".into(), || PopAndShrink(events(16_000)[..16_000].to_vec()));
}

/// Random events, as many times `round` as makes a pass long enough.
fn events(round: usize) -> Vec<Event> {
    let mut rng = Rng::with_seed(1);
    (0..(1usize << 15).next_multiple_of(round) as u64).map(|tie| Item::new(rng.f64(), tie)).collect()
}

fn pushed<H: Heap<Event>>(events: &[Event]) -> H {
    let mut heap = H::default();
    events.iter().for_each(|&event| heap.push(event));
    heap
}

/// The events, and how many go into each heap. Ten are popped from it.
struct Collect(Vec<Event>, usize);

impl Work for Collect {
    type Item = Event;

    fn ops(&self) -> usize {
        self.0.len()
    }

    fn start<H: Heap<Event>>(&self) -> impl FnMut() -> u64 {
        || {
            self.0.chunks(self.1).fold(0, |checksum, round| {
                let mut heap = H::from_iter(round.iter().copied());
                (0..10).map_while(|_| heap.pop()).fold(checksum, |checksum, event| mix(checksum, event.tie))
            })
        }
    }
}

/// The hold model on this many events, each changed in place.
struct Postpone(usize);

impl Work for Postpone {
    type Item = Event;

    fn ops(&self) -> usize {
        self.0.max(1 << 16)
    }

    fn start<H: Heap<Event>>(&self) -> impl FnMut() -> u64 {
        let (mut heap, steps, mut saved) = (pushed::<H>(&events(self.0)[..self.0]), Steps::new(), Dice::new());
        move || {
            let (mut dice, mut checksum) = (saved, 0);
            for _ in 0..self.ops() {
                let mut first = heap.peek_mut().expect("the heap is not empty");
                checksum = mix(checksum, first.tie);
                first.cost += steps.next(&mut dice);
            }
            saved = dice;
            checksum
        }
    }
}

/// The events, and how many of each hundred times as many are kept.
struct KeepBest(Vec<Event>, usize);

impl Work for KeepBest {
    type Item = Event;

    fn ops(&self) -> usize {
        self.0.len()
    }

    fn start<H: Heap<Event>>(&self) -> impl FnMut() -> u64 {
        || {
            self.0.chunks(100 * self.1).fold(0, |checksum, round| {
                let mut best = pushed::<H>(&round[..self.1]);
                for event in &round[self.1..] {
                    let mut worst = best.peek_mut().expect("the heap is not empty");
                    if *event < *worst {
                        *worst = *event;
                    }
                }
                mix(checksum, best.pop().map_or(0, |event| event.tie))
            })
        }
    }
}

/// Merges this many streams, each of which gives about 50 items before another is next.
struct MergeBursts(usize);

impl Work for MergeBursts {
    type Item = Item<u64, 0>;

    fn ops(&self) -> usize {
        1 << 16
    }

    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64 {
        let streams = self.0 as u64;
        let mut heap = H::from_iter((0..streams).map(|stream| Item::new(stream << 10, stream)));
        let mut dice = Dice::new();
        move || {
            (0..self.ops()).fold(0, |checksum, _| {
                let mut first = heap.peek_mut().expect("the heap is not empty");
                first.cost += if dice.below(50) == 0 { dice.below((streams as u32) << 16).into() } else { 1 };
                mix(checksum, first.tie)
            })
        }
    }
}

/// Rounds of pushes and a few pops, on a heap that is cleared after each.
struct Abandon {
    events: Vec<Event>,
    pushes: usize,
    pops: usize,
}

impl Work for Abandon {
    type Item = Event;

    fn ops(&self) -> usize {
        self.events.len()
    }

    fn start<H: Heap<Event>>(&self) -> impl FnMut() -> u64 {
        let mut heap = H::default();
        move || {
            self.events.chunks(self.pushes).fold(0, |checksum, round| {
                heap.clear();
                round.iter().for_each(|&event| heap.push(event));
                let popped = (0..self.pops).map_while(|_| heap.pop()).map(|event| event.tie).fold(checksum, mix);
                mix(popped, heap.peek_mut().map_or(0, |first| first.tie))
            })
        }
    }
}

/// A breadth-first search of this many nodes of a binary tree. Each node's children come as a heap of their own.
struct AppendChildren(usize);

impl Work for AppendChildren {
    type Item = Item<u64, 0>;

    fn ops(&self) -> usize {
        self.0
    }

    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64 {
        || {
            let mut heap = H::from_iter([Item::new(0, 1)]);
            (0..self.0).fold(0, |checksum, _| {
                let node = heap.pop().expect("the heap is not empty");
                heap.append(&mut H::from_iter([0, 1].map(|side| Item::new(node.cost + 1, 2 * node.tie + side))));
                mix(checksum, node.tie)
            })
        }
    }
}

/// Pops all of these events, and after each shrinks the heap to twice its length.
struct PopAndShrink(Vec<Event>);

impl Work for PopAndShrink {
    type Item = Event;
    const FRESH: bool = true;

    fn ops(&self) -> usize {
        self.0.len()
    }

    fn start<H: Heap<Event>>(&self) -> impl FnMut() -> u64 {
        let mut heap = pushed::<H>(&self.0);
        move || {
            let mut checksum = 0;
            while let Some(event) = heap.pop() {
                heap.shrink_to(2 * heap.len());
                checksum = mix(checksum, event.tie);
            }
            checksum
        }
    }
}
