//! Making a [`BucketHeap`] from other collections, and the standard traits that are not about iterators.

use crate::quickheap::QuickHeap;
use crate::{BucketHeap, OrderHint};
use alloc::vec::Vec;
use core::fmt;

impl<T> Default for BucketHeap<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Lists the items in any order.
impl<T: fmt::Debug> fmt::Debug for BucketHeap<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

impl<T: Clone> Clone for BucketHeap<T> {
    fn clone(&self) -> Self {
        Self { core: self.core.clone() }
    }

    /// Reuses this heap's memory.
    fn clone_from(&mut self, source: &Self) {
        self.core.clone_from(&source.core);
    }
}

/// Takes *O*(*n*) time, and reuses the vector's memory.
impl<T: Ord + OrderHint> From<Vec<T>> for BucketHeap<T> {
    fn from(items: Vec<T>) -> Self {
        Self { core: QuickHeap::from_vec(items) }
    }
}

impl<T: Ord + OrderHint, const N: usize> From<[T; N]> for BucketHeap<T> {
    fn from(items: [T; N]) -> Self {
        Self::from_iter(items)
    }
}

/// Gives the items in any order.
impl<T> From<BucketHeap<T>> for Vec<T> {
    fn from(heap: BucketHeap<T>) -> Self {
        heap.into_vec()
    }
}

/// Takes *O*(*n*) time.
impl<T: Ord + OrderHint> FromIterator<T> for BucketHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::from(Vec::from_iter(items))
    }
}

/// Each item costs at most a push.
impl<T: Ord + OrderHint> Extend<T> for BucketHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        self.core.extend(items.into_iter());
    }
}

/// Each item costs at most a push.
impl<'a, T: Ord + OrderHint + Copy + 'a> Extend<&'a T> for BucketHeap<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        self.extend(items.into_iter().copied());
    }
}
