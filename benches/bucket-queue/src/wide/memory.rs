//! The bytes that entries with `f64` priorities take, when new and after a long run.

use harness::Suite;

use super::events::{Hold, fill};
use super::queues::enter_all;
use crate::queues::{Hints, Queue, Workload};

const MILLION: u32 = 1_000_000;
const TURNOVERS: u32 = 10;

pub fn register(suite: &mut Suite) {
    suite.row(format!("wide-memory/filled/{MILLION}"), |bench| enter_all(bench.ops(MILLION as usize), &Fill).run());
    for entries in [MILLION, 100, 16] {
        suite.row(format!("wide-memory/turned-over/{entries}"), move |bench| {
            let hold = Hold { entries, warm_up: TURNOVERS * entries, steps: 1 << 17 };
            enter_all::<f64>(bench.ops(hold.steps as usize), &hold).run()
        });
    }
}

struct Fill;

impl Workload<f64> for Fill {
    const FRESH: bool = true;

    fn hints(&self) -> Hints {
        Hints { reserve: MILLION as usize, ..Hints::default() }
    }

    fn start(&self, mut queue: impl Queue<f64>) -> impl FnMut() -> u64 {
        move || {
            fill(&mut queue, MILLION);
            queue.pop().expect("entries were pushed").0.to_bits()
        }
    }
}
