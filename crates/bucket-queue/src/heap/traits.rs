//! Making a [`BucketHeap`] from other collections, and the standard traits that are not about iterators.

use crate::{BucketHeap, Config, OrderHint};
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

/// *O*(*n*). Many items stay in their vector as a binary heap, until so many are popped that buckets pay.
impl<T: Ord + OrderHint> From<Vec<T>> for BucketHeap<T> {
    fn from(items: Vec<T>) -> Self {
        if items.len() <= Self::MOST_SHORT {
            return Self::from_few(items.len(), items);
        }
        let mut heap = Self::new();
        heap.tiers.lengthen(Config::new()).start_with(items);
        heap
    }
}

impl<T: Ord + OrderHint> BucketHeap<T> {
    fn from_few(count: usize, items: impl IntoIterator<Item = T>) -> Self {
        let mut heap = Self::with_capacity(count);
        heap.extend(items);
        heap
    }
}

/// *O*(*N*).
impl<T: Ord + OrderHint, const N: usize> From<[T; N]> for BucketHeap<T> {
    fn from(items: [T; N]) -> Self {
        Self::from_iter(items)
    }
}

/// The items in any order. *O*(*n*).
impl<T> From<BucketHeap<T>> for Vec<T> {
    fn from(heap: BucketHeap<T>) -> Self {
        heap.into_vec()
    }
}

/// *O*(*n*).
impl<T: Ord + OrderHint> FromIterator<T> for BucketHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        match items.size_hint().1 {
            Some(most) if most <= Self::MOST_SHORT => Self::from_few(most, items),
            _ => Self::from(Vec::from_iter(items)),
        }
    }
}

/// Each item costs a push.
impl<T: Ord + OrderHint> Extend<T> for BucketHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push(item));
    }
}

/// Each item costs a push.
impl<'a, T: Ord + OrderHint + Copy + 'a> Extend<&'a T> for BucketHeap<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, items: I) {
        self.extend(items.into_iter().copied());
    }
}
