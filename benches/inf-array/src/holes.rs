//! Arrays with holes at random.

use std::hint::black_box;

use harness::{Suite, mix};
use slab::Slab;
use stable_vec::StableVec;

use crate::arrays::{ABSENT, Array, Options, Ours, random_indices, sum_at, value_at};

const LEN: usize = 1 << 20;
const ACCESSES: usize = 1 << 18;

trait Holey: Array {
    fn take(&mut self, index: usize) -> Option<u64>;
    /// Fills the hole that was made last, which is the only one that a slab can be told to fill.
    fn put_back(&mut self, index: usize, value: u64);
    fn lowest_hole(&self) -> Option<usize>;

    /// All slots pushed, then these removed.
    fn without(holes: &[usize]) -> Self {
        let mut array = Self::pushed(LEN);
        for &hole in holes {
            array.take(hole);
        }
        array
    }
}

impl Holey for Ours {
    fn take(&mut self, index: usize) -> Option<u64> {
        self.remove(index as u64)
    }
    fn put_back(&mut self, index: usize, value: u64) {
        self.insert(index as u64, value);
    }
    fn lowest_hole(&self) -> Option<usize> {
        self.first_hole().map(|index| index as usize)
    }
}

impl Holey for Options {
    fn take(&mut self, index: usize) -> Option<u64> {
        self[index].take()
    }
    fn put_back(&mut self, index: usize, value: u64) {
        self[index] = Some(value);
    }
    fn lowest_hole(&self) -> Option<usize> {
        self.iter().position(Option::is_none)
    }
}

impl Holey for StableVec<u64> {
    fn take(&mut self, index: usize) -> Option<u64> {
        self.remove(index)
    }
    fn put_back(&mut self, index: usize, value: u64) {
        self.insert(index, value);
    }
    fn lowest_hole(&self) -> Option<usize> {
        self.first_empty_slot_from(0)
    }
}

impl Holey for Slab<u64> {
    fn take(&mut self, index: usize) -> Option<u64> {
        self.try_remove(index)
    }
    fn put_back(&mut self, _: usize, value: u64) {
        self.insert(value);
    }
    /// Its `vacant_key` is the hole that was made last, not the lowest.
    fn lowest_hole(&self) -> Option<usize> {
        (0..LEN).find(|&index| !self.contains(index))
    }
}

macro_rules! all {
    ($race:expr, $holes:expr, $pass:expr) => {
        race!($race, reused, A in [Ours, StableVec<u64>, Options, Slab<u64>], || A::without($holes), $pass)
    };
}

/// The indices of the holes and of the values, each in random order.
fn split(percent_holes: usize) -> (Vec<usize>, Vec<usize>) {
    let mut holes = Vec::from_iter(0..LEN);
    fastrand::Rng::with_seed(2).shuffle(&mut holes);
    let values = holes.split_off(LEN * percent_holes / 100);
    (holes, values)
}

pub fn register(suite: &mut Suite) {
    for percent in [10, 50, 99] {
        let name = |workload: &str| format!("holes/{workload}/{percent}%");

        suite.row(name("sum"), move |bench| {
            let (holes, _) = split(percent);
            all!(bench.ops(LEN), &holes, |array| array.sum())
        });
        suite.row(name("find"), move |bench| {
            let (holes, _) = split(percent);
            all!(bench.ops(LEN), &holes, |array| array.search(black_box(ABSENT)).unwrap_or(LEN) as u64)
        });
        suite.row(name("backward"), move |bench| {
            let (holes, _) = split(percent);
            all!(bench.ops(LEN), &holes, |array| {
                let mut sum = 0;
                for (index, value) in array.entries().rev() {
                    sum = mix(sum, index as u64 ^ value);
                }
                sum
            })
        });
        suite.row(name("get"), move |bench| {
            let ((holes, _), indices) = (split(percent), random_indices(LEN, ACCESSES));
            all!(bench.ops(ACCESSES), &holes, |array| sum_at(array, &indices))
        });
        suite.row(name("remove+insert"), move |bench| {
            let (holes, values) = split(percent);
            let chosen = &values[..values.len() / 16];
            all!(bench.ops(2 * chosen.len()), &holes, |array| {
                let sum = chosen.iter().filter_map(|&index| array.take(index)).sum();
                for &index in chosen.iter().rev() {
                    array.put_back(index, value_at(index));
                }
                sum
            })
        });
    }
    suite.row("holes/first hole", |bench| {
        all!(bench.ops(LEN), &[LEN - 100], |array| array.lowest_hole().unwrap_or(LEN) as u64)
    });
}
