//! Real ids, and a million random ones, beside maps.

use harness::Suite;

use crate::ids;
use crate::map_races::{self, WORKLOADS, Workload};

pub fn register(suite: &mut Suite) {
    let more: [(&str, Workload); 2] = [("scan", map_races::fold), ("get-shuffled", map_races::get_shuffled)];
    for (name, workload) in WORKLOADS.into_iter().chain(more) {
        for set in ids::REAL {
            suite.row(format!("ids-{name}/{set}"), move |bench| {
                let ids = ids::real(&bench, set)?;
                workload(bench, ids)
            });
        }
    }
    suite.row("random/get", |bench| {
        let mut rng = fastrand::Rng::with_seed(5);
        map_races::get(bench, Vec::from_iter((0..1_000_000).map(|_| rng.u64(..1 << 53))))
    });
}
