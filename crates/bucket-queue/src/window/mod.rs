//! The keys that have a bucket of their own: a window over a ring of buckets, which slides either way. It knows which
//! buckets are occupied, and nothing of what they hold.
//!
//! Invariants:
//! - The ring has no bucket or a power of two of them, and key `k` has bucket `k & mask`.
//! - `width` is the number of buckets, or 0 while the window is closed.
//! - The keys held lie among the `width` keys from `base` on, so no two share a bucket. Those do not pass `u64::MAX`.
//! - `min` and `max` are the extremes of the keys held. With none, `min == u64::MAX` and `max == 0`, so any key fits.

mod bitmap;

use bitmap::Bitmap;
use core::mem;

#[derive(Clone)]
pub(crate) struct Window {
    occupied: Bitmap,
    mask: u64,
    width: u64,
    base: u64,
    min: u64,
    max: u64,
}

impl Window {
    pub(crate) const MAX_WIDTH: usize = Bitmap::MAX_BUCKETS;

    pub(crate) const fn new() -> Self {
        Self { occupied: Bitmap::new(), mask: 0, width: 0, base: 0, min: u64::MAX, max: 0 }
    }

    pub(crate) fn width(&self) -> usize {
        self.width as usize
    }

    /// The smallest key held, or `u64::MAX` if there is none.
    #[inline]
    pub(crate) fn min(&self) -> u64 {
        self.min
    }

    pub(crate) fn first_key(&self) -> Option<u64> {
        (self.min <= self.max).then_some(self.min)
    }

    /// The smallest key held above `key`, which is at least the smallest.
    pub(crate) fn key_after(&self, key: u64) -> Option<u64> {
        let from = (key < self.max).then(|| key + 1)?;
        let found = self.occupied.next_from(self.bucket(from))?;
        Some(from + ((found as u64).wrapping_sub(from) & self.mask))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = u64> {
        core::iter::successors(self.first_key(), |&key| self.key_after(key))
    }

    /// A key's bucket, if the ring has any.
    #[inline]
    pub(crate) fn bucket(&self, key: u64) -> usize {
        (key & self.mask) as usize
    }

    /// Moves the window over `key` if it can still cover the keys held, and returns whether it could.
    #[inline]
    pub(crate) fn slide_to_cover(&mut self, key: u64) -> bool {
        if key.wrapping_sub(self.base) < self.width {
            return true;
        }
        let fits = self.width > 0 && self.max.max(key) - self.min.min(key) < self.width;
        if fits {
            self.start_at(self.min.min(key));
        }
        fits
    }

    #[inline]
    fn start_at(&mut self, key: u64) {
        self.base = key.min(!self.mask);
    }

    /// Notes that the bucket of a key that the window covers is no longer empty.
    #[inline]
    pub(crate) fn occupy(&mut self, key: u64, bucket: usize) {
        self.occupied.insert(bucket);
        (self.min, self.max) = (self.min.min(key), self.max.max(key));
    }

    /// Notes that the smallest key's bucket is empty. The window now starts at that key, as the next pushes likely
    /// will.
    #[inline(always)]
    pub(crate) fn vacate_min(&mut self, key: u64, bucket: usize) {
        let mask = self.mask;
        self.start_at(key);
        match self.occupied.remove_and_find_next(bucket, || key == self.max) {
            Some(next) => self.min = key + (next.wrapping_sub(bucket) as u64 & mask),
            None => (self.min, self.max) = (u64::MAX, 0),
        }
    }

    /// Notes that the bucket of any key is empty.
    #[inline(always)]
    pub(crate) fn vacate(&mut self, key: u64) {
        let bucket = self.bucket(key);
        if key == self.min {
            return self.vacate_min(key, bucket);
        }
        self.occupied.remove(bucket);
        if key == self.max {
            let previous = self.occupied.last_before(bucket).expect("the smallest key is still held");
            self.max -= bucket.wrapping_sub(previous) as u64 & self.mask;
        }
    }

    /// Makes a window without keys cover none, and keeps its memory.
    pub(crate) fn close(&mut self) {
        debug_assert!(self.first_key().is_none());
        self.width = 0;
    }

    /// Takes the width that it had before it was closed, and returns whether that is at least `width`.
    pub(crate) fn reopen(&mut self, width: usize) -> bool {
        self.width = self.capacity() as u64;
        self.width() >= width
    }

    /// The width that it has the memory for, also while it is closed.
    pub(crate) fn capacity(&self) -> usize {
        if self.occupied.has_buckets() { self.mask as usize + 1 } else { 0 }
    }

    /// The smallest width that holds the keys.
    pub(crate) fn least_width(&self) -> usize {
        self.first_key().map_or(0, |min| ((self.max - min) as usize + 1).next_power_of_two())
    }

    /// Takes another width that holds the keys, and calls `moved` with the old and new bucket of each.
    pub(crate) fn resize(&mut self, width: usize, mut moved: impl FnMut(usize, usize)) {
        debug_assert!(width >= self.least_width());
        let (occupied, width) = (Bitmap::with_buckets(width), width as u64);
        let old = mem::replace(self, Self { occupied, mask: width.saturating_sub(1), width, ..Self::new() });
        self.start_at(old.min);
        for key in old.keys() {
            moved(old.bucket(key), self.bucket(key));
            self.occupy(key, self.bucket(key));
        }
    }
}
