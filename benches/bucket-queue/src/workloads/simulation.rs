//! Simulations in which each process has one event, and sets its next when that fires.

use std::marker::PhantomData;

use bucket_queue::OrderHint;
use harness::{Suite, mix};

use super::items::{ByCost, ByTwoKeys};
use crate::dice::Dice;
use crate::heaps::{Heap, Work, row};

type AnyOrder = ByCost<u64, u32>;
type OldestFirst = ByTwoKeys<u64, u64, u32>;

pub fn register(suite: &mut Suite) {
    for processes in [30, 1_000, 30_000] {
        let half_at_once = |dice: &mut Dice| dice.below(20).saturating_sub(9);
        let up_to_100 = |dice: &mut Dice| 1 + dice.below(100);
        simulate::<AnyOrder>(suite, "ticks/half-at-once/any-order", processes, half_at_once);
        simulate::<OldestFirst>(suite, "ticks/half-at-once/oldest-first", processes, half_at_once);
        simulate::<AnyOrder>(suite, "ticks/up-to-100/any-order", processes, up_to_100);
        simulate::<OldestFirst>(suite, "ticks/up-to-100/oldest-first", processes, up_to_100);
    }
    for processes in [20_000, 300_000] {
        let spread = |dice: &mut Dice| dice.below(1 << 30);
        simulate::<AnyOrder>(suite, "hold/integers", processes, spread);
        simulate::<ByCost<f64, u32>>(suite, "hold/floats", processes, spread);
    }
}

fn simulate<E: Event>(suite: &mut Suite, name: &str, processes: u32, delay: impl Fn(&mut Dice) -> u32 + 'static) {
    let simulation = move || Simulation { processes, delay, event: PhantomData::<E> };
    row(suite, format!("workloads/{name}/{processes}"), simulation);
}

trait Event: Ord + OrderHint {
    fn first(process: u32) -> Self;
    /// The process's next event, which is the `number`th of all.
    fn after(&self, delay: u32, number: u64) -> Self;
}

impl<C: Copy + From<u32> + std::ops::Add<Output = C> + PartialOrd + OrderHint> Event for ByCost<C, u32> {
    fn first(process: u32) -> Self {
        Self(0.into(), process)
    }

    fn after(&self, delay: u32, _: u64) -> Self {
        Self(self.0 + delay.into(), self.1)
    }
}

impl Event for OldestFirst {
    fn first(process: u32) -> Self {
        Self(0, 0, process)
    }

    fn after(&self, delay: u32, number: u64) -> Self {
        Self(self.0 + u64::from(delay), number, self.2)
    }
}

/// No delay depends on the process, so the times are the same in any order of ties.
struct Simulation<E, F> {
    processes: u32,
    delay: F,
    event: PhantomData<E>,
}

impl<E: Event, F: Fn(&mut Dice) -> u32> Work for Simulation<E, F> {
    type Item = E;

    fn ops(&self) -> usize {
        (self.processes as usize).max(1 << 16)
    }

    fn start<H: Heap<E>>(&self) -> impl FnMut() -> u64 {
        let (mut heap, mut dice) = (H::default(), Dice::new());
        (0..self.processes)
            .for_each(|process| heap.push(E::first(process).after((self.delay)(&mut dice), process.into())));
        let mut saved = (dice, u64::from(self.processes));
        move || {
            let ((mut dice, first), mut checksum) = (saved, 0);
            for number in first..first + self.ops() as u64 {
                let event = heap.pop().expect("each process has an event");
                checksum = mix(checksum, event.order_hint());
                heap.push(event.after((self.delay)(&mut dice), number));
            }
            saved = (dice, first + self.ops() as u64);
            checksum
        }
    }
}
