//! The hold model of event simulation: pop the first entry, and push it again a random step later.

use harness::{Suite, mix};

use crate::dice::Dice;
use crate::queues::{Hints, Queue, Workload, enter_all};

/// The queue is refilled from 0 once its priorities have moved on by this many spans, so that they fit 32 bits.
/// That is in every pass of the small rows, where it is under 1% of the calls, and seldom in the large ones.
const SPANS_BEFORE_REFILL: u32 = 16;

pub fn register(suite: &mut Suite) {
    for entries in [32, 1_000, 100_000, 1_000_000] {
        for span in [64, 4_096, 65_536] {
            suite.row(format!("hold/{entries}/{span}"), move |bench| {
                let hold = Hold { entries, span };
                enter_all(bench.ops(hold.steps() as usize), &hold).run()
            });
        }
    }
}

struct Hold {
    entries: u32,
    span: u32,
}

impl Hold {
    /// At least one for each entry, so that a pass includes the work that a queue does in bursts.
    fn steps(&self) -> u32 {
        self.entries.max(1 << 17)
    }

    /// The lesser of two steps is distributed as the priorities are after a long run.
    fn refill(&self, queue: &mut impl Queue, steps: &mut Steps) {
        queue.clear();
        for value in 0..self.entries {
            queue.push(steps.next().min(steps.next()), value);
        }
    }
}

impl Workload for Hold {
    fn hints(&self) -> Hints {
        // An entry's mean step is half the span.
        let spans_in_a_pass = self.steps().div_ceil(2 * self.entries);
        let largest_priority = (SPANS_BEFORE_REFILL + spans_in_a_pass + 2) * self.span;
        let moves_on = spans_in_a_pass < SPANS_BEFORE_REFILL;
        Hints { span: self.span.into(), largest_priority, moves_on, ..Hints::default() }
    }

    fn start(&self, mut queue: impl Queue) -> impl FnMut() -> u64 {
        let mut saved = Steps { dice: Dice::new(), span: self.span };
        let mut now = u32::MAX;
        move || {
            let mut steps = saved;
            if now / self.span >= SPANS_BEFORE_REFILL {
                self.refill(&mut queue, &mut steps);
            }
            let (mut checksum, mut last) = (0, 0);
            for _ in 0..self.steps() {
                last = queue.postpone_first(steps.next());
                checksum = mix(checksum, last.into());
            }
            (saved, now) = (steps, last);
            checksum
        }
    }
}

/// Random steps under the span.
#[derive(Clone, Copy)]
struct Steps {
    dice: Dice,
    span: u32,
}

impl Steps {
    fn next(&mut self) -> u32 {
        self.dice.below(self.span)
    }
}
