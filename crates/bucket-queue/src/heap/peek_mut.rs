//! The guard that lets the greatest item be changed.

use crate::{BucketHeap, OrderHint};
use alloc::collections::binary_heap;
use core::fmt;
use core::mem::{self, ManuallyDrop};
use core::ops::{Deref, DerefMut};

/// The greatest item of a [`BucketHeap`], open to change, from [`BucketHeap::peek_mut`]. If it was changed, it moves to
/// its new place when this is dropped.
pub struct PeekMut<'a, T: Ord + OrderHint> {
    /// Dropped by hand, so that a guard that only looks ends with one comparison.
    top: ManuallyDrop<Top<'a, T>>,
}

enum Top<'a, T: Ord> {
    Unchanged(&'a mut BucketHeap<T>),
    /// The item leaves the heap before it can be changed, so forgetting the guard leaks that item and harms no other.
    Taken(&'a mut BucketHeap<T>, T),
    /// All items are in the plain heap, which changes its top in place.
    Plain(binary_heap::PeekMut<'a, T>),
    Gone,
}

const NOT_EMPTY: &str = "the heap had an item when it was borrowed";

impl<'a, T: Ord + OrderHint> PeekMut<'a, T> {
    #[inline]
    pub(super) fn new(heap: &'a mut BucketHeap<T>) -> Option<Self> {
        heap.peek().is_some().then(|| Self { top: ManuallyDrop::new(Top::Unchanged(heap)) })
    }

    /// Takes the item out of the heap. It costs as [`BucketHeap::pop`] does.
    ///
    /// ```
    /// use bucket_queue::{BucketHeap, heap::PeekMut};
    ///
    /// let mut heap = BucketHeap::from([3, 8]);
    /// let greatest = heap.peek_mut().filter(|item| **item > 5).map(PeekMut::pop);
    /// assert_eq!((greatest, heap.len()), (Some(8), 1));
    /// ```
    #[inline]
    pub fn pop(mut this: Self) -> T {
        match mem::replace(&mut *this.top, Top::Gone) {
            Top::Unchanged(heap) => heap.pop().expect(NOT_EMPTY),
            Top::Taken(_, item) => item,
            Top::Plain(top) => binary_heap::PeekMut::pop(top),
            Top::Gone => unreachable!("{NOT_EMPTY}"),
        }
    }
}

impl<'a, T: Ord + OrderHint> Top<'a, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(heap: &'a mut BucketHeap<T>) -> Option<Self> {
        if heap.tiers.long.as_ref().is_some_and(|long| long.engine.levels().is_empty()) {
            heap.tiers.long.as_mut()?.extra.heap.as_mut()?.peek_mut().map(Self::Plain)
        } else {
            heap.pop().map(|item| Self::Taken(heap, item))
        }
    }
}

impl<T: Ord + OrderHint> Deref for PeekMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match &*self.top {
            Top::Unchanged(heap) => heap.peek().expect(NOT_EMPTY),
            Top::Taken(_, item) => item,
            Top::Plain(top) => top,
            Top::Gone => unreachable!("{NOT_EMPTY}"),
        }
    }
}

impl<T: Ord + OrderHint> DerefMut for PeekMut<'_, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deref_mut(&mut self) -> &mut T {
        if matches!(*self.top, Top::Unchanged(_))
            && let Top::Unchanged(heap) = mem::replace(&mut *self.top, Top::Gone)
        {
            self.top = ManuallyDrop::new(Top::open(heap).expect(NOT_EMPTY));
        }
        match &mut *self.top {
            Top::Taken(_, item) => item,
            Top::Plain(top) => top,
            Top::Unchanged(_) | Top::Gone => unreachable!("{NOT_EMPTY}"),
        }
    }
}

impl<T: Ord + OrderHint> Drop for PeekMut<'_, T> {
    #[inline]
    fn drop(&mut self) {
        #[inline(never)]
        fn put_back<T: Ord + OrderHint>(top: &mut Top<'_, T>) {
            if let Top::Taken(heap, item) = mem::replace(top, Top::Gone) {
                heap.push(item);
            }
        }

        if matches!(*self.top, Top::Taken(..) | Top::Plain(_)) {
            put_back(&mut self.top);
        }
    }
}

impl<T: Ord + OrderHint + fmt::Debug> fmt::Debug for PeekMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PeekMut").field(&**self).finish()
    }
}
