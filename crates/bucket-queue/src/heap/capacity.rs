//! The calls of [`BucketHeap`] that take or give back memory.

use crate::BucketHeap;
use alloc::collections::TryReserveError;

impl<T> BucketHeap<T> {
    /// Creates an empty heap whose [`capacity`](Self::capacity) is exactly `capacity`.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert_eq!(BucketHeap::<u32>::with_capacity(100).capacity(), 100);
    /// ```
    ///
    /// # Panics
    ///
    /// If that much memory cannot be had.
    #[must_use]
    #[track_caller]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut heap = Self::new();
        heap.reserve_exact(capacity);
        heap
    }

    /// Returns the capacity that was asked for. Once the length passes that, the capacity doubles, as that of a
    /// `BinaryHeap` does. A clone's capacity is its length.
    ///
    /// The capacity [limits the heap's memory](crate::costs#memory). The memory lies in several buckets, and an
    /// item's hint decides which it needs, so a push may allocate before the heap has this many items.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::with_capacity(50);
    /// heap.extend(0..50);
    /// assert_eq!(heap.capacity(), 50);
    /// ```
    #[inline]
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.core.capacity()
    }

    /// Makes the [`capacity`](Self::capacity) at least `additional` more than the length. That saves most of the
    /// growing, but pushes may still allocate.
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
        assert!(self.try_reserve(additional).is_ok(), "there is no memory for {additional} more items");
    }

    /// As [`reserve`](Self::reserve), but raises the capacity no further than it must.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([1, 2, 3]);
    /// heap.reserve_exact(1);
    /// assert_eq!(heap.capacity(), 4);
    /// ```
    ///
    /// # Panics
    ///
    /// If that much memory cannot be had.
    #[track_caller]
    pub fn reserve_exact(&mut self, additional: usize) {
        assert!(self.try_reserve_exact(additional).is_ok(), "there is no memory for {additional} more items");
    }

    /// As [`reserve`](Self::reserve), but returns an error in place of the panic.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert!(BucketHeap::<u32>::new().try_reserve(usize::MAX).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If that much memory cannot be had. The items and the capacity are then unchanged.
    #[inline]
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.core.try_raise_capacity(self.core.capacity_for(additional))
    }

    /// As [`reserve_exact`](Self::reserve_exact), but returns an error in place of the panic.
    ///
    /// # Errors
    ///
    /// If that much memory cannot be had. The items and the capacity are then unchanged.
    #[inline]
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.core.try_raise_capacity(self.len().saturating_add(additional))
    }

    /// Lowers the capacity to the length, and gives back the memory that the items do not need.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::with_capacity(1000);
    /// heap.push(1);
    /// heap.shrink_to_fit();
    /// assert_eq!(heap.capacity(), 1);
    /// ```
    pub fn shrink_to_fit(&mut self) {
        self.shrink_to(0);
    }

    /// Lowers the capacity to `min_capacity`, or to the length if that is more, and gives back the memory that this
    /// capacity does not allow. It never raises the capacity.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::<u32>::with_capacity(1000);
    /// heap.shrink_to(10);
    /// assert_eq!(heap.capacity(), 10);
    /// ```
    #[inline]
    pub fn shrink_to(&mut self, min_capacity: usize) {
        self.core.lower_capacity(min_capacity);
    }
}
