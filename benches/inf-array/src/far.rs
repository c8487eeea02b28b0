//! Dense ids that start far from 0, beside the same ids from 0.

use std::hint::black_box;

use harness::{OURS, Suite};
use inf_array::InfArray;

const STARTS: [(&str, u64); 2] = [(OURS, 1 << 44), ("ours, from 0", 0)];
const LOOKUPS: usize = 1 << 18;

/// Not inlined, so that both starts run the same instructions.
#[inline(never)]
fn fill(array: &mut InfArray<u64>, start: u64, len: u32) {
    for offset in 0..u64::from(len) {
        array.insert(start + offset, 3 * offset);
    }
}

#[inline(never)]
fn sum_at(array: &InfArray<u64>, start: u64, offsets: &[u32]) -> u64 {
    offsets.iter().filter_map(|&offset| array.get(start + u64::from(offset))).sum()
}

pub fn register(suite: &mut Suite) {
    for power in [16, 22] {
        suite.row(format!("far/get/2^{power}"), move |bench| {
            let mut rng = fastrand::Rng::with_seed(1);
            let offsets = &Vec::from_iter((0..LOOKUPS).map(|_| rng.u32(..1 << power)));
            let mut race = bench.ops(LOOKUPS);
            for (name, start) in black_box(STARTS) {
                let filled = move || {
                    let mut array = InfArray::new();
                    fill(&mut array, start, 1 << power);
                    array
                };
                race = race.reused(name, filled, move |array| sum_at(array, start, offsets));
            }
            let vec = || Vec::from_iter((0..1 << power).map(|offset: u64| 3 * offset));
            race.reused("Vec", vec, |vec| offsets.iter().filter_map(|&offset| vec.get(offset as usize)).sum()).run()
        });
    }
}
