//! The bytes that a million entries take.

use fastrand::Rng;
use harness::Suite;

use crate::queues::{Hints, Queue, Workload, enter_all};

const ENTRIES: u32 = 1_000_000;
const SPAN: u32 = 4_096;

/// The least priority. It is the checksum, so it is not 0.
const FIRST: u32 = 1;

pub fn register(suite: &mut Suite) {
    suite.row(format!("memory/{ENTRIES}/{SPAN}"), |bench| enter_all(bench.ops(ENTRIES as usize), &Fill).run());
}

struct Fill;

impl Workload for Fill {
    const FRESH: bool = true;

    fn hints(&self) -> Hints {
        Hints { span: SPAN.into(), largest_priority: SPAN, reserve: ENTRIES as usize, ..Hints::default() }
    }

    fn start(&self, mut queue: impl Queue) -> impl FnMut() -> u64 {
        move || {
            let mut rng = Rng::with_seed(1);
            for value in 0..ENTRIES {
                queue.push(FIRST + rng.u32(..SPAN), value);
            }
            queue.pop().expect("entries were pushed").0.into()
        }
    }
}
