//! The calls that a binary heap does better than by pushes and pops.

use fastrand::Rng;
use harness::{Suite, mix};

use super::items::Item;
use super::{Heap, Steps, Work, row};
use crate::dice::Dice;

type Event = Item<f64, 0>;

pub fn register(suite: &mut Suite) {
    for items in [20, 100, 1_000, 100_000] {
        row(suite, format!("heap-calls/collect-and-pop-10/{items}"), move || Collect(events(items), items, 10));
    }
    for items in [2_000, 100_000] {
        row(suite, format!("heap-calls/collect-and-pop-all/{items}"), move || Collect(events(items), items, items));
    }
    for items in [4, 32, 1_000, 100_000] {
        row(suite, format!("heap-calls/peek_mut-hold/{items}"), move || Postpone(items));
    }
    for items in [10, 1_000] {
        row(suite, format!("heap-calls/peek_mut-keep-best/{items}"), move || KeepBest(events(100 * items), items));
    }
    for items in [20, 1_000, 100_000] {
        row(suite, format!("heap-calls/append/{items}"), move || Append(events(2 * items), items));
    }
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

/// The events, how many go into each heap, and how many are popped from it.
struct Collect(Vec<Event>, usize, usize);

impl Work for Collect {
    type Item = Event;

    fn ops(&self) -> usize {
        self.0.len()
    }

    fn start<H: Heap<Event>>(&self) -> impl FnMut() -> u64 {
        || {
            self.0.chunks(self.1).fold(0, |checksum, round| {
                let mut heap = H::from_iter(round.iter().copied());
                (0..self.2).map_while(|_| heap.pop()).fold(checksum, |checksum, event| mix(checksum, event.tie))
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

/// The events, and how many each of two heaps gets. Only the append and one pop are timed.
struct Append(Vec<Event>, usize);

impl Work for Append {
    type Item = Event;
    const FRESH: bool = true;

    fn ops(&self) -> usize {
        self.0.len() / 2
    }

    fn start<H: Heap<Event>>(&self) -> impl FnMut() -> u64 {
        let mut heaps = Vec::from_iter(self.0.chunks(self.1).map(pushed::<H>));
        move || {
            heaps.as_chunks_mut().0.iter_mut().fold(0, |checksum, [heap, other]| {
                heap.append(other);
                mix(checksum, heap.pop().map_or(0, |event| event.tie))
            })
        }
    }
}
