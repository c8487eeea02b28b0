//! The iterators of [`BucketQueue`].

use crate::queue::with_priority;
use crate::{BucketQueue, Priority, tiers};
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// Makes an iterator whose first field is a queue pop it.
macro_rules! pops_in_order {
    (<P $(, $value:ident)?> $iterator:ty, $popped:ty) => {
        impl<P: Priority $(, $value)?> Iterator for $iterator {
            type Item = (P, $popped);

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.0.pop()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl<P: Priority $(, $value)?> ExactSizeIterator for $iterator {}
        impl<P: Priority $(, $value)?> FusedIterator for $iterator {}

        impl<P: Priority + fmt::Debug $(, $value: fmt::Debug)?> fmt::Debug for $iterator {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}
pub(crate) use pops_in_order;

/// Completes the `Iter` in scope as the iterator of a borrowed queue.
macro_rules! visits_entries {
    ($queue:ident<P $(, $value:ident)?>, $item:ty) => {
        impl<P: Priority $(, $value)?> ExactSizeIterator for Iter<'_, P $(, $value)?> {}
        impl<P: Priority $(, $value)?> FusedIterator for Iter<'_, P $(, $value)?> {}

        impl<P: Priority + fmt::Debug $(, $value: fmt::Debug)?> fmt::Debug for Iter<'_, P $(, $value)?> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.clone()).finish()
            }
        }

        impl<'a, P: Priority $(, $value)?> IntoIterator for &'a $queue<P $(, $value)?> {
            type Item = $item;
            type IntoIter = Iter<'a, P $(, $value)?>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }
    };
}
pub(crate) use visits_entries;

/// The entries of a [`BucketQueue`] in any order, from [`BucketQueue::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, P, V> {
    entries: tiers::Iter<'a, V>,
    priority: PhantomData<P>,
}

impl<'a, P, V> Iter<'a, P, V> {
    pub(crate) fn new(queue: &'a BucketQueue<P, V>) -> Self {
        Self { entries: queue.tiers.iter(), priority: PhantomData }
    }
}

impl<'a, P: Priority, V> Iterator for Iter<'a, P, V> {
    type Item = (P, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        self.entries.next().map(with_priority)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.entries.size_hint()
    }
}

impl<P, V> Clone for Iter<'_, P, V> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), priority: PhantomData }
    }
}

visits_entries!(BucketQueue<P, V>, (P, &'a V));

/// The entries of an owned [`BucketQueue`] in pop order.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct IntoIter<P, V>(BucketQueue<P, V>);

pops_in_order!(<P, V> IntoIter<P, V>, V);

impl<P: Priority, V> IntoIterator for BucketQueue<P, V> {
    type Item = (P, V);
    type IntoIter = IntoIter<P, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter(self)
    }
}

/// The entries of a [`BucketQueue`] in pop order, from [`BucketQueue::drain`]. Dropping it empties the queue.
pub struct Drain<'a, P, V>(&'a mut BucketQueue<P, V>);

pops_in_order!(<P, V> Drain<'_, P, V>, V);

impl<'a, P, V> Drain<'a, P, V> {
    pub(crate) fn new(queue: &'a mut BucketQueue<P, V>) -> Self {
        Self(queue)
    }
}

impl<P, V> Drop for Drain<'_, P, V> {
    fn drop(&mut self) {
        self.0.tiers.clear();
    }
}
