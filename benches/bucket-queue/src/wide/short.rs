//! Short queues: held at one length, cleared and reused, or made anew each time.

use std::collections::BinaryHeap;

use bucket_queue::{BucketHeap, BucketQueue, OrderHint, Priority};
use fastrand::Rng;
use harness::{Bench, OURS, Outcome, Race, Result, Suite, mix};

use super::events::{Clock, Hold};
use super::queues::{Keyed, Number};
use crate::dice::Dice;
use crate::queues::{Queue, Workload};

const STEPS: u32 = 1 << 15;

pub fn register(suite: &mut Suite) {
    rows::<Ticks>(suite, "small-integers");
    rows::<u64>(suite, "nanoseconds");
    rows::<f64>(suite, "seconds");
    for entries in [1, 10, 32, 100, 1_000] {
        suite.row(format!("short-memory/turned-over/{entries}"), move |bench| {
            race::<u64>(bench, Use::Held, entries, 10 * entries)
        });
    }
}

fn rows<P: Clock>(suite: &mut Suite, unit: &str) {
    for (name, usage) in [("held", Use::Held), ("reused", Use::Reused), ("new", Use::New)] {
        for entries in [1, 4, 10, 32, 40, 100, 300, 1_000] {
            suite.row(format!("short/{name}/{unit}/{entries}"), move |bench| {
                race::<P>(bench, usage, entries, STEPS / entries * entries)
            });
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Held,
    Reused,
    New,
}

fn race<P: Clock>(bench: Bench, usage: Use, entries: u32, steps: u32) -> Result<Outcome> {
    let mut rng = Rng::with_seed(1);
    let priorities = (0..steps).map(|_| P::pending(&mut rng)).collect();
    let work = Work { usage, hold: Hold { entries, warm_up: 0, steps }, priorities };
    let race = work.enter::<BucketQueue<P, u32>>(bench.ops(steps as usize), OURS);
    let race = work.enter::<PopAndPush<BucketHeap<Keyed<P>>>>(race, "ours, BucketHeap");
    work.enter::<PopAndPush<BinaryHeap<Keyed<P>>>>(race, "BinaryHeap").run()
}

struct Work<P> {
    usage: Use,
    hold: Hold,
    priorities: Vec<P>,
}

impl<P: Clock> Work<P> {
    fn enter<'a, Q: Queue<P> + Default + 'a>(&'a self, race: Race<'a>, name: &str) -> Race<'a> {
        if self.usage == Use::Held {
            return race.reused(name, || self.hold.start(Q::default()), |pass| pass());
        }
        race.reused(name, Q::default, |queue| {
            let mut checksum = 0;
            for round in self.priorities.chunks(self.hold.entries as usize) {
                if self.usage == Use::New {
                    *queue = Q::default();
                } else {
                    queue.clear();
                }
                round.iter().for_each(|&priority| queue.push(priority, 0));
                while let Some((priority, _)) = queue.pop() {
                    checksum = mix(checksum, priority.bits().into());
                }
            }
            checksum
        })
    }
}

/// A heap that is held by a pop and a push, and not through `peek_mut`.
#[derive(Default)]
struct PopAndPush<H>(H);

macro_rules! impl_queue {
    ($heap:ident) => {
        impl<P: Number> Queue<P> for PopAndPush<$heap<Keyed<P>>> {
            #[inline(always)]
            fn push(&mut self, priority: P, value: u32) {
                self.0.push(Keyed::new(priority, value));
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<(P, u32)> {
                self.0.pop().map(Keyed::into_pair)
            }

            fn clear(&mut self) {
                self.0.clear();
            }
        }
    };
}

impl_queue!(BinaryHeap);
impl_queue!(BucketHeap);

impl<P: Number> OrderHint for Keyed<P> {
    #[inline(always)]
    fn order_hint(&self) -> u64 {
        !self.bits.0.into()
    }
}

/// Whole steps of under 100.
#[derive(Clone, Copy, Default)]
struct Ticks(u64);

impl Priority for Ticks {
    fn to_ordinal(self) -> u64 {
        self.0
    }

    fn from_ordinal(ordinal: u64) -> Self {
        Self(ordinal)
    }
}

impl Number for Ticks {
    type Bits = u64;

    fn bits(self) -> u64 {
        self.0
    }

    fn with_bits(bits: u64) -> Self {
        Self(bits)
    }
}

impl std::ops::Add for Ticks {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self(self.0 + step.0)
    }
}

impl Clock for Ticks {
    fn pending(rng: &mut Rng) -> Self {
        Self(rng.u64(..100).min(rng.u64(..100)))
    }

    fn steps() -> impl Fn(&mut Dice) -> Self {
        |dice| Self(dice.below(100).into())
    }
}
