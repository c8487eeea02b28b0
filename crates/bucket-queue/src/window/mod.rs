//! The keys that have a bucket: a window over a ring of buckets, which slides either way. It knows which buckets are
//! occupied, and nothing of what they hold.
//!
//! Invariants:
//! - The width is 0 or a power of two, and key `k` has bucket `k % width`.
//! - The keys held lie among the `width` keys from `base` on, so no two share a bucket.
//! - `min` and `max` are the extremes of the keys held. With none, `min == u64::MAX` and `max == 0`, so any key fits.

mod bitmap;

use bitmap::Bitmap;
use core::mem;

#[derive(Clone)]
pub(crate) struct Window {
    occupied: Bitmap,
    width: usize,
    /// The width that the bitmap has room for. `width` is this, or 0 while the window is closed.
    capacity: usize,
    base: u64,
    min: u64,
    max: u64,
}

impl Window {
    pub(crate) const MAX_WIDTH: usize = Bitmap::MAX_BUCKETS;

    pub(crate) const fn new() -> Self {
        Self { occupied: Bitmap::new(), width: 0, capacity: 0, base: 0, min: u64::MAX, max: 0 }
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The smallest key held, or `u64::MAX` if there is none.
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
        Some(from + self.bucket((found as u64).wrapping_sub(from)) as u64)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = u64> {
        core::iter::successors(self.first_key(), |&key| self.key_after(key))
    }

    /// A key's bucket. With a width of 0 there is none, and the number means nothing.
    #[inline(always)]
    pub(crate) fn bucket(&self, key: u64) -> usize {
        key as usize & self.width.wrapping_sub(1)
    }

    /// How far apart the extremes would be with `key` among them.
    #[inline]
    pub(crate) fn spread_with(&self, key: u64) -> u64 {
        self.max.max(key) - self.min.min(key)
    }

    /// Moves the window over `key` if it can still cover the keys held, and returns whether it could.
    #[inline(always)]
    pub(crate) fn slide_to_cover(&mut self, key: u64) -> bool {
        if self.width == 0 {
            return false;
        }
        if key.checked_sub(self.base).is_some_and(|offset| offset < self.width as u64) {
            return true;
        }
        let fits = self.spread_with(key) < self.width as u64;
        if fits {
            self.base = self.min.min(key);
        }
        fits
    }

    /// Notes that the bucket of a key that the window covers is no longer empty.
    #[inline(always)]
    pub(crate) fn occupy(&mut self, key: u64) {
        self.occupied.insert(self.bucket(key));
        (self.min, self.max) = (self.min.min(key), self.max.max(key));
    }

    /// Notes that the smallest key's bucket is empty. The window now starts at that key, as the next pushes likely will.
    #[inline(always)]
    pub(crate) fn vacate_min(&mut self) {
        let bucket = self.bucket(self.min);
        self.base = self.min;
        match self.occupied.remove_and_find_next(bucket, || self.min == self.max) {
            Some(next) => self.min += self.bucket(next.wrapping_sub(bucket) as u64) as u64,
            None => (self.min, self.max) = (u64::MAX, 0),
        }
    }

    /// Notes that the bucket of any key is empty.
    #[inline(always)]
    pub(crate) fn vacate(&mut self, key: u64) {
        if key == self.min {
            return self.vacate_min();
        }
        let bucket = self.bucket(key);
        self.occupied.remove(bucket);
        if key == self.max {
            let previous = self.occupied.last_before(bucket).expect("the smallest key is still held");
            self.max -= self.bucket(bucket.wrapping_sub(previous) as u64) as u64;
        }
    }

    /// Makes a window without keys cover none, and keeps its memory.
    pub(crate) fn close(&mut self) {
        debug_assert!(self.first_key().is_none());
        self.width = 0;
    }

    /// Takes the width that it had before it was closed, and returns whether that is at least `width`.
    pub(crate) fn reopen(&mut self, width: usize) -> bool {
        self.width = self.capacity;
        self.width >= width
    }

    /// The smallest width that holds the keys.
    pub(crate) fn least_width(&self) -> usize {
        self.first_key().map_or(0, |min| ((self.max - min) as usize + 1).next_power_of_two())
    }

    /// Takes another width that holds the keys, and calls `moved` with the old and new bucket of each.
    pub(crate) fn resize(&mut self, width: usize, mut moved: impl FnMut(usize, usize)) {
        debug_assert!(width >= self.least_width());
        let old = mem::replace(
            self,
            Self { occupied: Bitmap::with_buckets(width), width, capacity: width, base: self.min, ..Self::new() },
        );
        for key in old.keys() {
            moved(old.bucket(key), self.bucket(key));
            self.occupy(key);
        }
    }
}
