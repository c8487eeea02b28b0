//! Generated ids, beside maps.

use harness::Suite;

use crate::ids::Shape;
use crate::map_races::WORKLOADS;

const COUNT: usize = 100_000;

const SHAPES: [(&str, Shape); 5] = [
    ("hashes", Shape::Hashes),
    ("timestamps", Shape::Timestamps),
    ("runs of five", Shape::Runs { length: 5, apart: 10_000 }),
    ("every seventh", Shape::Apart(7)),
    ("dense from 2^44", Shape::From(1 << 44)),
];

pub fn register(suite: &mut Suite) {
    for (group, workload) in WORKLOADS {
        for (name, shape) in SHAPES {
            suite.row(format!("shapes-{group}/{name}"), move |bench| workload(bench, shape.ids(COUNT)));
        }
    }
}
