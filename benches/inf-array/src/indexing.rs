//! Changing values in place, by index and through the views of a chunk.

use harness::{Bench, OURS, Outcome, Result, Suite};
use inf_array::{CHUNK_LEN, InfArray};
use stable_vec::StableVec;

use crate::arrays::{Array, Options, Ours, random_indices, sum_at};

const ACCESSES: usize = 1 << 17;

trait Indexed: Array {
    fn value_mut(&mut self, index: usize) -> Option<&mut u64>;
    /// Returns the value, after storing 0 if there was none.
    fn or_zero(&mut self, index: usize) -> &mut u64;
    fn put(&mut self, index: usize, value: u64) -> Option<u64>;
    fn punch(&mut self, index: usize);

    fn with_holes(len: usize, percent: usize) -> Self {
        let (mut array, mut rng) = (Self::pushed(len), fastrand::Rng::with_seed(2));
        (0..len).filter(|_| rng.usize(..100) < percent).for_each(|index| array.punch(index));
        array
    }
}

impl Indexed for Ours {
    #[inline]
    fn value_mut(&mut self, index: usize) -> Option<&mut u64> {
        self.get_mut(index as u64)
    }
    #[inline]
    fn or_zero(&mut self, index: usize) -> &mut u64 {
        self.entry(index as u64).or_insert(0)
    }
    #[inline]
    fn put(&mut self, index: usize, value: u64) -> Option<u64> {
        self.insert(index as u64, value)
    }
    fn punch(&mut self, index: usize) {
        self.remove(index as u64);
    }
}

impl Indexed for StableVec<u64> {
    #[inline]
    fn value_mut(&mut self, index: usize) -> Option<&mut u64> {
        self.get_mut(index)
    }
    #[inline]
    fn or_zero(&mut self, index: usize) -> &mut u64 {
        if !self.has_element_at(index) {
            self.insert(index, 0);
        }
        &mut self[index]
    }
    #[inline]
    fn put(&mut self, index: usize, value: u64) -> Option<u64> {
        self.insert(index, value)
    }
    fn punch(&mut self, index: usize) {
        self.remove(index);
    }
}

impl Indexed for Options {
    #[inline]
    fn value_mut(&mut self, index: usize) -> Option<&mut u64> {
        self.get_mut(index)?.as_mut()
    }
    #[inline]
    fn or_zero(&mut self, index: usize) -> &mut u64 {
        self[index].get_or_insert(0)
    }
    #[inline]
    fn put(&mut self, index: usize, value: u64) -> Option<u64> {
        self[index].replace(value)
    }
    fn punch(&mut self, index: usize) {
        self[index] = None;
    }
}

macro_rules! all {
    ($race:expr, $state:ident, $alias:ident, $($rest:tt)+) => {
        race!($race, $state, $alias in [Ours, StableVec<u64>, Options], $($rest)+)
    };
}

fn by_index(suite: &mut Suite, name: &str, len: usize, percent: usize) {
    let indices = move || random_indices(len, ACCESSES);
    suite.row(format!("index/get/{name}"), move |bench| {
        let indices = indices();
        all!(bench.ops(ACCESSES), reused, A, || A::with_holes(len, percent), |array| sum_at(array, &indices))
    });
    suite.row(format!("index/get_mut/{name}"), move |bench| {
        let indices = indices();
        all!(bench.ops(ACCESSES), reused, A, || A::with_holes(len, percent), |array| {
            for &index in &indices {
                if let Some(value) = array.value_mut(index as usize) {
                    *value += 1;
                }
            }
            sum_at(array, &indices[..16])
        })
    });
    suite.row(format!("index/entry/{name}"), move |bench| {
        let indices = indices();
        all!(bench.ops(ACCESSES), reused, A, || A::with_holes(len, percent), |array| {
            for &index in &indices {
                *array.or_zero(index as usize) += 1;
            }
            sum_at(array, &indices[..16])
        })
    });
    suite.row(format!("index/insert/{name}"), move |bench| {
        let indices = indices();
        all!(bench.ops(ACCESSES), reused, A, || A::with_holes(len, percent), |array| {
            indices.iter().map(|&index| array.put(index as usize, index.into()).unwrap_or(0)).sum()
        })
    });
}

/// Finds the root of a set, and halves the path to it.
#[inline]
fn root(parents: &mut impl Indexed, mut member: usize) -> usize {
    loop {
        let parent = parents.read(member).expect("each member has a parent") as usize;
        if parent == member {
            return member;
        }
        let above = parents.read(parent).expect("each member has a parent");
        *parents.value_mut(member).expect("each member has a parent") = above;
        member = above as usize;
    }
}

fn union_find(bench: Bench, len: usize) -> Result<Outcome> {
    fn singletons<A: Array>(len: usize) -> A {
        let mut parents = A::default();
        (0..len).for_each(|member| parents.add(member as u64));
        parents
    }
    let members = random_indices(len, 2 * len);
    all!(bench.ops(len), fresh, A, || singletons::<A>(len), |parents| {
        let mut unions = 0;
        for pair in members.chunks_exact(2) {
            let (a, b) = (root(parents, pair[0] as usize), root(parents, pair[1] as usize));
            *parents.value_mut(a.max(b)).expect("each member has a parent") = a.min(b) as u64;
            unions += u64::from(a != b);
        }
        unions
    })
}

/// Four chunks in which every `step`th index has a value, and random ones of those indices within `below`.
fn spaced(step: usize, below: usize) -> (impl Fn() -> Ours, Vec<u64>) {
    let array = move || InfArray::from_iter((0..4 * CHUNK_LEN as u64).step_by(step).map(|index| (index, index)));
    (array, random_indices(below / step, ACCESSES).into_iter().map(|n| u64::from(n) * step as u64).collect())
}

fn through_views(suite: &mut Suite, name: &str, step: usize) {
    const ARRAY: &str = "ours, the array";
    let sum = |array: &Ours, indices: &[u64]| indices.iter().filter_map(|&index| array.get(index)).sum();
    suite.row(format!("view/get/{name}"), move |bench| {
        let (array, indices) = spaced(step, CHUNK_LEN);
        let by_view = |array: &mut Ours| {
            let chunk = array.chunk(0).expect("the chunk exists");
            indices.iter().filter_map(|&position| chunk.get(position as usize)).sum()
        };
        bench.ops(ACCESSES).reused(OURS, &array, by_view).reused(ARRAY, &array, |array| sum(array, &indices)).run()
    });
    suite.row(format!("view/get_mut/{name}"), move |bench| {
        let (array, indices) = spaced(step, CHUNK_LEN);
        let by_view = |array: &mut Ours| {
            let mut chunk = array.chunk_mut(0).expect("the chunk exists");
            indices.iter().for_each(|&position| *chunk.get_mut(position as usize).expect("it has a value") += 1);
            sum(array, &indices[..16])
        };
        let by_array = |array: &mut Ours| {
            indices.iter().for_each(|&index| array[index] += 1);
            sum(array, &indices[..16])
        };
        bench.ops(ACCESSES).reused(OURS, &array, by_view).reused(ARRAY, &array, by_array).run()
    });
    suite.row(format!("view/chunk_and_position/{name}"), move |bench| {
        let (array, indices) = spaced(step, 4 * CHUNK_LEN);
        let by_view = |array: &mut Ours| {
            let get = |&index| {
                let (chunk, position) = array.chunk_and_position(index);
                chunk?.get(position)
            };
            indices.iter().filter_map(get).sum()
        };
        bench.ops(ACCESSES).reused(OURS, &array, by_view).reused(ARRAY, &array, |array| sum(array, &indices)).run()
    });
}

pub fn register(suite: &mut Suite) {
    by_index(suite, "1,000", 1_000, 0);
    by_index(suite, "90,000", 90_000, 0);
    by_index(suite, "90,000 with holes", 90_000, 3);
    suite.row("index/union-find/90,000", |bench| union_find(bench, 90_000));
    for (name, step) in [("full", 1), ("every second", 2), ("every ninth", 9)] {
        through_views(suite, name, step);
    }
}
