//! Arrays without holes.

use std::hint::black_box;

use harness::Suite;
use segvec::SegVec;
use slab::Slab;
use stable_vec::StableVec;

use crate::arrays::{ABSENT, Array, Options, Ours, random_indices, sum_at, value_at};

const ACCESSES: usize = 1 << 19;

macro_rules! all {
    ($race:expr, $state:ident, $alias:ident, $($rest:tt)+) => {
        race!($race, $state, $alias in [Ours, Vec<u64>, Options, StableVec<u64>, Slab<u64>, SegVec<u64>], $($rest)+)
    };
}

/// A checksum of a build that takes no time to speak of.
fn sample<A: Array>(array: &A, len: usize) -> u64 {
    [0, len / 3, len - 1, len].into_iter().fold(0, |sum, index| harness::mix(sum, array.read(index).unwrap_or(1)))
}

fn push_row(suite: &mut Suite, name: String, len: usize) {
    suite.row(name, move |bench| {
        all!(bench.ops(len), fresh, A, A::default, |array| {
            for index in 0..len {
                array.add(value_at(index));
            }
            sample(array, len)
        })
    });
}

pub fn register(suite: &mut Suite) {
    for power in [16, 24] {
        let len: usize = 1 << power;
        let name = |workload: &str| format!("dense/{workload}/2^{power}");

        suite.row(name("sum"), move |bench| all!(bench.ops(len), reused, A, || A::pushed(len), |array| array.sum()));
        suite.row(name("find"), move |bench| {
            all!(bench.ops(len), reused, A, || A::pushed(len), |array| {
                array.search(black_box(ABSENT)).unwrap_or(len) as u64
            })
        });
        suite.row(name("for"), move |bench| {
            all!(bench.ops(len), reused, A, || A::pushed(len), |array| {
                let mut sum = 0;
                for (index, value) in array.entries() {
                    sum += index as u64 ^ value;
                }
                sum
            })
        });
        suite.row(name("filled"), move |bench| {
            all!(bench.ops(len), fresh, A, A::default, |array| {
                *array = A::repeated(len, black_box(7));
                sample(array, len)
            })
        });
        suite.row(name("extend"), move |bench| {
            let values = Vec::<u64>::pushed(len);
            all!(bench.ops(len), fresh, A, A::default, |array| {
                array.append_slice(&values);
                sample(array, len)
            })
        });
        push_row(suite, name("push"), len);
        suite.row(name("get"), move |bench| {
            let indices = random_indices(len, ACCESSES);
            all!(bench.ops(ACCESSES), reused, A, || A::pushed(len), |array| sum_at(array, &indices))
        });
        suite.row(name("set"), move |bench| {
            let indices = random_indices(len, ACCESSES);
            all!(bench.ops(ACCESSES), reused, A, || A::pushed(len), |array| {
                for &index in &indices {
                    array.write(index as usize, index.into());
                }
                sum_at(array, &indices[..16])
            })
        });
    }
    // One past a power of two, where a buffer that doubles is at its worst.
    push_row(suite, "dense/push/2^24+1".into(), (1 << 24) + 1);
}
