//! Real ids, and a million random ones, beside maps.

use harness::Suite;

use crate::ids;
use crate::map_races::{self, WORKLOADS, Workload};

const SETS: [&str; 5] = ["census-income", "wikileaks", "uscensus2000", "unicode", "osm-monaco"];

pub fn register(suite: &mut Suite) {
    for (name, workload) in WORKLOADS.into_iter().chain([("scan", map_races::fold as Workload)]) {
        for set in SETS {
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
