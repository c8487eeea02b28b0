//! The guard that lets the greatest item be changed.

use super::debug_check_pop;
use crate::quickheap::{OpenTop, QuickHeap};
use crate::{BucketHeap, OrderHint};
use core::fmt;
use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

/// The greatest item of a [`BucketHeap`], from [`BucketHeap::peek_mut`]. If the item was changed, it moves to its new
/// place when this guard is dropped.
pub struct PeekMut<'a, T: Ord + OrderHint> {
    heap: &'a mut QuickHeap<T>,
    /// Emptied by hand, so that a guard that only looks ends with one test.
    open: ManuallyDrop<Option<OpenTop<T>>>,
}

const NOT_EMPTY: &str = "the heap had an item when it was borrowed";

impl<'a, T: Ord + OrderHint> PeekMut<'a, T> {
    #[inline]
    pub(super) fn new(heap: &'a mut BucketHeap<T>) -> Option<Self> {
        heap.peek().is_some().then(|| Self { heap: &mut heap.core, open: ManuallyDrop::new(None) })
    }

    /// Removes the item from the heap and returns it, as [`BucketHeap::pop`] does.
    ///
    /// ```
    /// use bucket_queue::{BucketHeap, heap::PeekMut};
    ///
    /// let mut heap = BucketHeap::from([3, 8]);
    /// let greatest = heap.peek_mut().filter(|item| **item > 5).map(PeekMut::pop);
    /// assert_eq!((greatest, heap.len()), (Some(8), 1));
    /// ```
    ///
    /// # Panics
    ///
    /// As [`BucketHeap::pop`] does.
    #[inline]
    #[track_caller]
    pub fn pop(mut this: Self) -> T {
        let popped = match this.open.take() {
            Some(top) => this.heap.remove_top(top),
            None => this.heap.pop(),
        };
        debug_check_pop(popped.as_ref(), this.heap);
        popped.expect(NOT_EMPTY)
    }
}

impl<T: Ord + OrderHint> Deref for PeekMut<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.open.as_ref().map_or_else(|| self.heap.peek(), |top| top.get(self.heap)).expect(NOT_EMPTY)
    }
}

impl<T: Ord + OrderHint> DerefMut for PeekMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.open.get_or_insert_with(|| self.heap.open_top()).get_mut(self.heap).expect(NOT_EMPTY)
    }
}

impl<T: Ord + OrderHint> Drop for PeekMut<'_, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drop(&mut self) {
        if let Some(top) = self.open.take() {
            self.heap.close_top(top);
        }
    }
}

impl<T: Ord + OrderHint + fmt::Debug> fmt::Debug for PeekMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PeekMut").field(&**self).finish()
    }
}
