//! A compute-bound map on two threads.

use harness::{OURS, Suite};
use inf_array::InfArray;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

const LEN: u64 = 1 << 17;

/// A chain of dependent multiplications.
fn work(index: u64, value: &mut u64) {
    *value = (0..32).fold(*value ^ index, |x, _| (x ^ (x >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15));
}

pub fn register(suite: &mut Suite) {
    suite.row("rayon/map", |bench| {
        let pool = ThreadPoolBuilder::new().num_threads(2).build()?;
        let array = || InfArray::from_values(0..LEN);
        let two_threads = |array: &mut InfArray<u64>| {
            pool.install(|| array.par_iter_mut().for_each(|(index, value)| work(index, value)));
            array[0] ^ array[LEN - 1]
        };
        let one_thread = |array: &mut InfArray<u64>| {
            array.iter_mut().for_each(|(index, value)| work(index, value));
            array[0] ^ array[LEN - 1]
        };
        let vec = |vec: &mut Vec<u64>| {
            pool.install(|| vec.par_iter_mut().enumerate().for_each(|(index, value)| work(index as u64, value)));
            vec[0] ^ vec[LEN as usize - 1]
        };
        let race = bench.ops(LEN as usize).reused(OURS, array, two_threads);
        race.reused("ours, one thread", array, one_thread).reused("Vec", || Vec::from_iter(0..LEN), vec).run()
    });
}
