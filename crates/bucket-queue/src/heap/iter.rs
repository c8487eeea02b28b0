//! The iterators of [`BucketHeap`]. All give the items in any order.

use crate::keyed::Keyed;
use crate::{BucketHeap, tiers};
use alloc::collections::{BinaryHeap, binary_heap};
use alloc::vec::{self, Vec};
use core::fmt;
use core::iter::FusedIterator;

/// The items of a [`BucketHeap`] in any order, from [`BucketHeap::iter`].
///
/// The first step from the back takes *O*(*n*) time and memory if the heap is long, since buckets run one way.
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T> {
    /// These three come one after the other.
    plain: binary_heap::Iter<'a, T>,
    keyed: tiers::Iter<'a, T>,
    collected: vec::IntoIter<&'a T>,
}

impl<'a, T> Iter<'a, T> {
    pub(super) fn new(heap: &'a BucketHeap<T>) -> Self {
        let plain = heap.tiers.long.as_ref().and_then(|long| long.extra.heap.as_ref());
        Self { plain: plain.map(BinaryHeap::iter).unwrap_or_default(), keyed: heap.tiers.iter(), ..Self::default() }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.plain.next().or_else(|| Some(self.keyed.next()?.1)).or_else(|| self.collected.next())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.plain.len() + self.keyed.size_hint().0 + self.collected.len();
        (len, Some(len))
    }
}

impl<T> DoubleEndedIterator for Iter<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if let tiers::Iter::Short(items) = &mut self.keyed {
            return items.next_back().map(|keyed| &keyed.item).or_else(|| self.plain.next_back());
        }
        if self.keyed.size_hint().0 > 0 {
            self.collected = Vec::from_iter(self.keyed.by_ref().map(|(_, item)| item)).into_iter();
        }
        self.collected.next_back().or_else(|| self.plain.next_back())
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { plain: self.plain.clone(), keyed: self.keyed.clone(), collected: self.collected.clone() }
    }
}

impl<T> Default for Iter<'_, T> {
    fn default() -> Self {
        Self { plain: Default::default(), keyed: tiers::Iter::Short([].iter()), collected: Default::default() }
    }
}

impl<T: fmt::Debug> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
impl<T> FusedIterator for Iter<'_, T> {}

/// Makes an iterator of items from one whose field is a vector's iterator.
macro_rules! gives_items {
    ($iterator:ty, |$element:ident| $item:expr, $by_reference:expr) => {
        impl<T> Iterator for $iterator {
            type Item = T;

            #[inline]
            fn next(&mut self) -> Option<T> {
                self.0.next().map(|$element| $item)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<T> DoubleEndedIterator for $iterator {
            #[inline]
            fn next_back(&mut self) -> Option<T> {
                self.0.next_back().map(|$element| $item)
            }
        }

        impl<T> ExactSizeIterator for $iterator {}
        impl<T> FusedIterator for $iterator {}

        impl<T: fmt::Debug> fmt::Debug for $iterator {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.0.as_slice().iter().map(|$element| $by_reference)).finish()
            }
        }
    };
}

/// The items of an owned [`BucketHeap`] in any order.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct IntoIter<T>(vec::IntoIter<T>);

gives_items!(IntoIter<T>, |item| item, item);

impl<T> Default for IntoIter<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

/// The items of a [`BucketHeap`] in any order, from [`BucketHeap::drain`]. Dropping it drops the rest.
pub struct Drain<'a, T>(pub(super) vec::Drain<'a, Keyed<T>>);

gives_items!(Drain<'_, T>, |keyed| keyed.item, &keyed.item);

/// Gives the items in any order, as `BinaryHeap` does. *O*(*n*).
impl<T> IntoIterator for BucketHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self.into_vec().into_iter())
    }
}

impl<'a, T> IntoIterator for &'a BucketHeap<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}
