//! The buckets: one list for each key of a window that slides either way.
//!
//! Invariants:
//! - The width is 0 or a power of two, and key `k` lives in bucket `k % width`. No key is stored.
//! - `min` and `max` are the extremes of the keys held, and differ by less than the width, so no two keys share a
//!   bucket. An empty ring has `min == u64::MAX` and `max == 0`, so any key fits it.
//! - `occupied` holds the buckets that have a value. A bucket's values are in pop order.

use super::bitmap::Bitmap;
use super::lists::{self, Lists};
use crate::PopOrder;
use core::mem;

pub(super) struct Ring<V> {
    buckets: Lists<V>,
    occupied: Bitmap,
    min: u64,
    max: u64,
}

impl<V> Ring<V> {
    pub(super) const fn new() -> Self {
        Self { buckets: Lists::new(), occupied: Bitmap::new(), min: u64::MAX, max: 0 }
    }

    fn with_width(width: usize) -> Self {
        let mut ring = Self::new();
        ring.widen(width);
        ring
    }

    pub(super) fn len(&self) -> usize {
        self.buckets.len()
    }

    pub(super) fn width(&self) -> usize {
        self.buckets.list_count()
    }

    /// The smallest key held, or `u64::MAX` if there is none.
    pub(super) fn min(&self) -> u64 {
        self.min
    }

    /// How far apart the extremes would be with `key` among them.
    #[inline]
    pub(super) fn spread_with(&self, key: u64) -> u64 {
        self.max.max(key) - self.min.min(key)
    }

    #[inline]
    pub(super) fn fits(&self, key: u64) -> bool {
        self.spread_with(key) < self.width() as u64
    }

    #[inline]
    fn bucket(&self, key: u64) -> usize {
        key as usize & self.width().wrapping_sub(1)
    }

    /// Adds a value whose key [`fits`](Self::fits).
    #[inline]
    pub(super) fn push(&mut self, key: u64, value: V, order: PopOrder) {
        debug_assert!(self.fits(key));
        let (bucket, min, max) = (self.bucket(key), self.min.min(key), self.max.max(key));
        let was_empty = match order {
            PopOrder::Fifo => self.buckets.push_back(bucket, value),
            PopOrder::Lifo => self.buckets.push_front(bucket, value),
        };
        if was_empty {
            self.occupied.insert(bucket);
            (self.min, self.max) = (min, max);
        }
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<(u64, &V)> {
        Some((self.min, self.buckets.iter(self.bucket(self.min)).next()?))
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u64, V)> {
        let (key, bucket) = (self.min, self.bucket(self.min));
        let (value, was_last) = self.buckets.pop_front(bucket)?;
        if was_last {
            self.vacate(key);
        }
        Some((key, value))
    }

    /// Notes that the bucket of the smallest key, `key`, is empty.
    #[inline]
    fn vacate(&mut self, key: u64) {
        self.occupied.remove(self.bucket(key));
        match self.next_key(key) {
            Some(next) => self.min = next,
            None => (self.min, self.max) = (u64::MAX, 0),
        }
    }

    /// The smallest key held from `from` on. There must be one, unless the ring is empty.
    #[inline]
    fn next_key(&self, from: u64) -> Option<u64> {
        let bucket = self.bucket(from);
        let found = self.occupied.next_from(bucket)?;
        Some(from + self.bucket(found.wrapping_sub(bucket) as u64) as u64)
    }

    /// The smallest key held above `key`, which is at least `min`.
    fn key_after(&self, key: u64) -> Option<u64> {
        if key < self.max { self.next_key(key + 1) } else { None }
    }

    fn first_key(&self) -> Option<u64> {
        (self.len() > 0).then_some(self.min)
    }

    /// Grows to `width`, a larger power of two. Values stay in their blocks.
    pub(super) fn widen(&mut self, width: usize) {
        let mut old = mem::replace(&mut self.occupied, Bitmap::with_buckets(width));
        let old_mask = self.width().wrapping_sub(1);
        self.buckets.add_lists(width);
        while let Some(from) = old.next_from(0) {
            old.remove(from);
            let to = self.bucket(self.min + (from.wrapping_sub(self.min as usize) & old_mask) as u64);
            // `to` is `from` itself or one of the added buckets, so nothing is in the way.
            self.buckets.swap_lists(from, to);
            self.occupied.insert(to);
        }
    }

    pub(super) fn reserve(&mut self, values: usize) {
        self.buckets.reserve(values);
    }

    /// Moves the values into the narrowest ring that holds them.
    pub(super) fn shrink_to_fit(&mut self) {
        let width = self.first_key().map_or(0, |min| (self.spread_with(min) as usize + 1).next_power_of_two());
        let mut old = mem::replace(self, Self::with_width(width));
        while let Some((key, value)) = old.pop() {
            self.push(key, value, PopOrder::Fifo);
        }
        self.buckets.shrink_to_fit();
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        let (mut next, mut last_kept) = (self.first_key(), 0);
        while let Some(key) = next {
            next = self.key_after(key);
            let bucket = self.bucket(key);
            let unseen = self.buckets.iter(bucket).count();
            Rotation { ring: self, key, last_kept, unseen }.retain(&mut keep);
            if self.buckets.front_mut(bucket).is_some() {
                last_kept = key;
            }
        }
    }

    /// Notes that the bucket of `key` is empty. `below` is the next smaller key held, if `key` is not the smallest.
    fn forget_key(&mut self, key: u64, below: u64) {
        if key == self.min {
            return self.vacate(key);
        }
        self.occupied.remove(self.bucket(key));
        if key == self.max {
            self.max = below;
        }
    }

    pub(super) fn iter(&self) -> Iter<'_, V> {
        Iter { ring: self, key: self.min, bucket: self.buckets.iter(self.bucket(self.min)) }
    }
}

impl<V: Clone> Clone for Ring<V> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_width(self.width());
        copy.reserve(self.len());
        self.iter().for_each(|(key, value)| copy.push(key, value.clone(), PopOrder::Fifo));
        copy
    }
}

/// Filters one bucket by taking each value from its front, and putting the kept ones at its back. After a panic it
/// finishes the turn, so that the values are in their order again.
struct Rotation<'a, V> {
    ring: &'a mut Ring<V>,
    key: u64,
    last_kept: u64,
    unseen: usize,
}

impl<V> Rotation<'_, V> {
    fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        let bucket = self.ring.bucket(self.key);
        while self.unseen > 0 {
            let kept = self.ring.buckets.front_mut(bucket).is_some_and(|value| keep(self.key, value));
            self.unseen -= 1;
            match self.ring.buckets.pop_front(bucket) {
                Some((value, _)) if kept => _ = self.ring.buckets.push_back(bucket, value),
                Some((_, true)) => self.ring.forget_key(self.key, self.last_kept),
                _ => {}
            }
        }
    }
}

impl<V> Drop for Rotation<'_, V> {
    fn drop(&mut self) {
        self.retain(|_, _| true);
    }
}

/// The ring's entries in pop order.
pub(super) struct Iter<'a, V> {
    ring: &'a Ring<V>,
    key: u64,
    bucket: lists::Iter<'a, V>,
}

impl<'a, V> Iterator for Iter<'a, V> {
    type Item = (u64, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(value) = self.bucket.next() {
                return Some((self.key, value));
            }
            self.key = self.ring.key_after(self.key)?;
            self.bucket = self.ring.buckets.iter(self.ring.bucket(self.key));
        }
    }
}

impl<V> Clone for Iter<'_, V> {
    fn clone(&self) -> Self {
        Self { bucket: self.bucket.clone(), ..*self }
    }
}
