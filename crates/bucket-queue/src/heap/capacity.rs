//! The calls of [`BucketHeap`] that take or give back memory.

use crate::BucketHeap;
use alloc::collections::{BinaryHeap, TryReserveError};
use alloc::vec::Vec;

impl<T> BucketHeap<T> {
    /// An empty heap whose [`capacity`](Self::capacity) is at least `capacity`. *O*(1).
    ///
    /// That saves most of the growing, but unlike in a `BinaryHeap`, pushes may still allocate.
    ///
    /// # Panics
    ///
    /// If that takes more than `isize::MAX` bytes.
    #[must_use]
    #[track_caller]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut heap = Self::new();
        heap.tiers.short = Vec::with_capacity(capacity);
        heap
    }

    /// The items that the heap has memory for, which is at least its length. *O*(1).
    ///
    /// The memory lies in several parts, and an item's hint decides which it needs. So a push may allocate before the
    /// heap has this many items.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert!(BucketHeap::<u32>::with_capacity(100).capacity() >= 100);
    /// ```
    #[must_use]
    pub fn capacity(&self) -> usize {
        let plain = self.tiers.any_long().and_then(|long| long.extra.heap.as_ref());
        self.tiers.capacity().saturating_add(plain.map_or(0, BinaryHeap::capacity))
    }

    /// Makes the [`capacity`](Self::capacity) at least `additional` more than the length. *O*(*n*) at worst.
    ///
    /// That saves most of the growing, but unlike in a `BinaryHeap`, pushes may still allocate.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([1, 2]);
    /// heap.reserve(100);
    /// assert!(heap.capacity() >= 102);
    /// ```
    ///
    /// # Panics
    ///
    /// If that much memory cannot be had.
    #[track_caller]
    pub fn reserve(&mut self, additional: usize) {
        self.tiers.reserve(additional);
    }

    /// The same as [`reserve`](Self::reserve), since buckets have no exact size.
    ///
    /// # Panics
    ///
    /// If that much memory cannot be had.
    #[track_caller]
    pub fn reserve_exact(&mut self, additional: usize) {
        self.reserve(additional);
    }

    /// As [`reserve`](Self::reserve), with an error in place of its panic.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert!(BucketHeap::<u32>::new().try_reserve(usize::MAX).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If that much memory cannot be had. The heap is then unchanged.
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.tiers.try_reserve(additional)
    }

    /// The same as [`try_reserve`](Self::try_reserve), since buckets have no exact size.
    ///
    /// # Errors
    ///
    /// If that much memory cannot be had. The heap is then unchanged.
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.try_reserve(additional)
    }

    /// Gives back the memory that the items do not need; all of it, if there are none. *O*(*n* log *n*) at worst. While
    /// it runs, it may need room for a second copy of the items.
    pub fn shrink_to_fit(&mut self) {
        if let Some(long) = &mut self.tiers.long {
            if long.extra.len() == 0 && long.engine.levels().is_all_in_front() {
                self.shorten();
            } else {
                long.engine.shrink_to_fit();
                long.extra.heap.iter_mut().for_each(BinaryHeap::shrink_to_fit);
            }
        }
        self.tiers.idle = None;
        self.tiers.short.shrink_to_fit();
    }

    /// As [`shrink_to_fit`](Self::shrink_to_fit), but keeps a capacity of `min_capacity` if there is that much.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::<u32>::with_capacity(1000);
    /// heap.shrink_to(10);
    /// assert!((10..1000).contains(&heap.capacity()));
    /// ```
    pub fn shrink_to(&mut self, min_capacity: usize) {
        if self.capacity() > min_capacity {
            self.shrink_to_fit();
            self.reserve(min_capacity.saturating_sub(self.len()));
        }
    }
}
