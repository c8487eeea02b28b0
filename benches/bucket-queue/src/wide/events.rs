//! The hold model on a fine clock: pop the first event, and push it again a random step later.

use std::ops::Add;

use fastrand::Rng;
use harness::mix;

use super::queues::Number;
use crate::dice::Dice;
use crate::queues::{Hints, Queue, Workload};

/// A unit of time, and how steps in it are distributed.
pub trait Clock: Number + Add<Output = Self> {
    /// The time of an event that is pending after a long run.
    fn pending(rng: &mut Rng) -> Self;

    /// Returns a way to draw steps that costs little beside a queue's calls.
    fn steps() -> impl Fn(&mut Dice) -> Self;
}

/// Seconds, with exponential steps whose mean is 1.
impl Clock for f64 {
    fn pending(rng: &mut Rng) -> f64 {
        (1.0 - rng.f64()).ln().abs()
    }

    fn steps() -> impl Fn(&mut Dice) -> f64 {
        // A logarithm for each step would cost as much as the queue.
        let mut rng = Rng::with_seed(2);
        let table: [f64; 1024] = std::array::from_fn(|_| Self::pending(&mut rng));
        move |dice| table[dice.below(table.len() as u32) as usize]
    }
}

const MILLISECOND: u32 = 1_000_000;
const SECOND: u32 = 1_000_000_000;

/// Nanoseconds. Nine steps in ten are under a millisecond, and the tenth is under a second.
impl Clock for u64 {
    /// Nearly all pending events took a far step, and what is left of one is distributed as the lesser of two.
    fn pending(rng: &mut Rng) -> u64 {
        rng.u32(..SECOND).min(rng.u32(..SECOND)).into()
    }

    fn steps() -> impl Fn(&mut Dice) -> u64 {
        |dice| {
            let longest = std::hint::select_unpredictable(dice.below(10) == 0, SECOND, MILLISECOND);
            dice.below(longest).into()
        }
    }
}

pub fn fill<P: Clock>(queue: &mut impl Queue<P>, entries: u32) {
    let mut rng = Rng::with_seed(1);
    for value in 0..entries {
        queue.push(P::pending(&mut rng), value);
    }
}

pub struct Hold {
    pub entries: u32,
    /// The steps that are made before the clock starts.
    pub warm_up: u32,
    /// The steps of a pass.
    pub steps: u32,
}

impl<P: Clock> Workload<P> for Hold {
    fn hints(&self) -> Hints {
        Hints { reserve: self.entries as usize, ..Hints::default() }
    }

    fn start(&self, mut queue: impl Queue<P>) -> impl FnMut() -> u64 {
        fill(&mut queue, self.entries);
        let (step, mut saved) = (P::steps(), Dice::new());
        let mut advance = move |steps: u32| {
            let (mut dice, mut checksum) = (saved, 0);
            for _ in 0..steps {
                checksum = mix(checksum, queue.postpone_first(step(&mut dice)).bits().into());
            }
            saved = dice;
            checksum
        };
        advance(self.warm_up);
        move || advance(self.steps)
    }
}
