//! The hold model in seconds and in nanoseconds.

use harness::Suite;

use super::events::{Clock, Hold};
use super::queues::enter_all;

pub fn register(suite: &mut Suite) {
    rows::<f64>(suite, "seconds");
    rows::<u64>(suite, "nanoseconds");
}

fn rows<P: Clock>(suite: &mut Suite, unit: &str) {
    for entries in [32, 1_000, 30_000, 1_000_000] {
        suite.row(format!("wide/hold/{unit}/{entries}"), move |bench| {
            // At least a step for each entry, so that a pass includes the work that a queue does in bursts.
            let hold = Hold { entries, warm_up: 0, steps: entries.max(1 << 17) };
            enter_all::<P>(bench.ops(hold.steps as usize), &hold).run()
        });
    }
}
