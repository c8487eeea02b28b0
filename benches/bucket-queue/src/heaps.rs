//! Running one piece of work on `BucketHeap` and on `BinaryHeap`.

use std::collections::BinaryHeap;

use bucket_queue::{BucketHeap, OrderHint};
use harness::{Bench, OURS, Outcome, Result, Suite};

/// The calls that both heaps have.
pub trait Heap<T>: Default + FromIterator<T> {
    fn push(&mut self, item: T);
    fn pop(&mut self) -> Option<T>;
    fn peek_mut(&mut self) -> Option<impl std::ops::DerefMut<Target = T>>;
    fn append(&mut self, other: &mut Self);
    fn clear(&mut self);
    fn len(&self) -> usize;
    fn shrink_to(&mut self, capacity: usize);
}

macro_rules! impl_heap {
    ($heap:ident) => {
        impl<T: Ord + OrderHint> Heap<T> for $heap<T> {
            #[inline(always)]
            fn push(&mut self, item: T) {
                self.push(item);
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<T> {
                self.pop()
            }

            #[inline(always)]
            fn peek_mut(&mut self) -> Option<impl std::ops::DerefMut<Target = T>> {
                self.peek_mut()
            }

            fn append(&mut self, other: &mut Self) {
                self.append(other);
            }

            #[inline(always)]
            fn clear(&mut self) {
                self.clear();
            }

            fn len(&self) -> usize {
                self.len()
            }

            fn shrink_to(&mut self, capacity: usize) {
                self.shrink_to(capacity);
            }
        }
    };
}

impl_heap!(BinaryHeap);
impl_heap!(BucketHeap);

/// Work that either heap can do.
pub trait Work {
    type Item: Ord + OrderHint;
    /// Whether each pass needs a new set-up.
    const FRESH: bool = false;

    fn ops(&self) -> usize;

    /// Sets up, and returns the pass.
    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64;
}

pub fn race<W: Work>(bench: Bench, work: &W) -> Result<Outcome> {
    let (ours, std) = (|| work.start::<BucketHeap<_>>(), || work.start::<BinaryHeap<_>>());
    let race = bench.ops(work.ops());
    if W::FRESH {
        race.fresh(OURS, ours, |pass| pass()).fresh("BinaryHeap", std, |pass| pass()).run()
    } else {
        race.reused(OURS, ours, |pass| pass()).reused("BinaryHeap", std, |pass| pass()).run()
    }
}

pub fn row<W: Work>(suite: &mut Suite, name: String, work: impl FnOnce() -> W + 'static) {
    suite.row(name, |bench| race(bench, &work()));
}
