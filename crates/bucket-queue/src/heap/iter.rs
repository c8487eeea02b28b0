//! The iterators of [`BucketHeap`].

use super::joined::Joined;
use crate::{BucketHeap, OrderHint};
use alloc::vec::{self, Vec};
use core::iter::FusedIterator;
use core::{fmt, mem, slice};

/// Makes an iterator of one whose field is a `Joined`.
macro_rules! in_any_order {
    ($iterator:ident $(<$lifetime:lifetime>)?, $item:ty) => {
        impl<$($lifetime,)? T> Iterator for $iterator<$($lifetime,)? T> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }

            #[inline]
            fn count(self) -> usize {
                self.0.len()
            }

            #[inline]
            fn last(mut self) -> Option<$item> {
                self.next_back()
            }

            #[inline]
            fn nth(&mut self, n: usize) -> Option<$item> {
                self.0.nth(n)
            }

            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>(self, start: B, fold: F) -> B {
                self.0.fold(start, fold)
            }
        }

        impl<$($lifetime,)? T> DoubleEndedIterator for $iterator<$($lifetime,)? T> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.0.nth_back(0)
            }

            #[inline]
            fn nth_back(&mut self, n: usize) -> Option<$item> {
                self.0.nth_back(n)
            }
        }

        impl<$($lifetime,)? T> ExactSizeIterator for $iterator<$($lifetime,)? T> {}
        impl<$($lifetime,)? T> FusedIterator for $iterator<$($lifetime,)? T> {}

        impl<$($lifetime,)? T: fmt::Debug> fmt::Debug for $iterator<$($lifetime,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt::<T, _>(f)
            }
        }
    };
}

/// Makes an iterator of one whose field is a heap, by popping that heap.
macro_rules! greatest_first {
    ($iterator:ty) => {
        impl<T: Ord + OrderHint> Iterator for $iterator {
            type Item = T;

            #[inline]
            fn next(&mut self) -> Option<T> {
                self.0.pop()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl<T: Ord + OrderHint> ExactSizeIterator for $iterator {}
        impl<T: Ord + OrderHint> FusedIterator for $iterator {}

        /// Lists the items in any order.
        impl<T: fmt::Debug> fmt::Debug for $iterator {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

/// The items of a [`BucketHeap`] in any order, from [`BucketHeap::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T>(Joined<slice::Iter<'a, T>, slice::Iter<'a, Vec<T>>>);

in_any_order!(Iter<'a>, &'a T);

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Iter<'_, T> {
    fn default() -> Self {
        Self(Joined::default())
    }
}

impl<'a, T> IntoIterator for &'a BucketHeap<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        let (front, buckets) = self.core.parts();
        Iter(Joined::new(front.iter(), buckets.iter(), self.len()))
    }
}

/// The items of an owned [`BucketHeap`] in any order.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct IntoIter<T>(Joined<vec::IntoIter<T>, vec::IntoIter<Vec<T>>>);

in_any_order!(IntoIter, T);

impl<T> Default for IntoIter<T> {
    fn default() -> Self {
        Self(Joined::default())
    }
}

/// Gives the items in any order, as `BinaryHeap` does.
impl<T> IntoIterator for BucketHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    fn into_iter(mut self) -> IntoIter<T> {
        let (len, (front, buckets)) = (self.len(), self.core.take_parts());
        IntoIter(Joined::new(mem::take(front).into_iter(), empty_each(buckets, mem::take), len))
    }
}

/// The items of a [`BucketHeap`] in any order, from [`BucketHeap::drain`]. Dropping it drops the rest.
pub struct Drain<'a, T>(Joined<vec::Drain<'a, T>, vec::IntoIter<vec::Drain<'a, T>>>);

in_any_order!(Drain<'a>, T);

impl<'a, T> Drain<'a, T> {
    /// Every bucket is emptied at once, so the heap is whole even if the iterator is forgotten.
    #[inline]
    pub(super) fn new(heap: &'a mut BucketHeap<T>) -> Self {
        let (len, (front, buckets)) = (heap.len(), heap.core.take_parts());
        Self(Joined::new(front.drain(..), empty_each(buckets, |bucket| bucket.drain(..)), len))
    }
}

/// What `empty` takes from each bucket. It allocates only if a bucket has items.
#[inline]
fn empty_each<'a, T, P>(buckets: &'a mut [Vec<T>], empty: impl FnMut(&'a mut Vec<T>) -> P) -> vec::IntoIter<P> {
    let used = buckets.iter().rposition(|bucket| !bucket.is_empty()).map_or(0, |last| last + 1);
    Vec::from_iter(buckets[..used].iter_mut().map(empty)).into_iter()
}

/// The items of an owned [`BucketHeap`] from the greatest to the least, from [`BucketHeap::into_iter_sorted`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct IntoIterSorted<T>(pub(super) BucketHeap<T>);

greatest_first!(IntoIterSorted<T>);

/// The items of a [`BucketHeap`] from the greatest to the least, from [`BucketHeap::drain_sorted`]. Dropping it drops
/// the rest, in any order.
pub struct DrainSorted<'a, T>(pub(super) &'a mut BucketHeap<T>);

greatest_first!(DrainSorted<'_, T>);

impl<T> Drop for DrainSorted<'_, T> {
    fn drop(&mut self) {
        self.0.clear();
    }
}
