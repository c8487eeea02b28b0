//! The values whose keys the window covers: a list for each bucket. No key is stored.
//!
//! Invariant: a bucket is occupied in the window exactly when its list has values, and those are in pop order.

use super::lists::{self, Lists};
use crate::PopOrder;
use crate::window::Window;
use core::mem;

pub(super) struct Ring<V> {
    pub(super) window: Window,
    buckets: Lists<V>,
}

impl<V> Ring<V> {
    pub(super) const fn new() -> Self {
        Self { window: Window::new(), buckets: Lists::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.buckets.len()
    }

    /// Adds a value whose key the window has just admitted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) fn push(&mut self, key: u64, value: V, order: PopOrder) {
        let bucket = self.window.bucket(key);
        let was_empty = match order {
            PopOrder::Fifo => self.buckets.push_back(bucket, value),
            PopOrder::Lifo => self.buckets.push_front(bucket, value),
        };
        if was_empty {
            self.window.occupy(key);
        }
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Option<(u64, &V)> {
        Some((self.window.min(), self.values(self.window.min()).next()?))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pop(&mut self) -> Option<(u64, V)> {
        let key = self.window.min();
        let (value, was_last) = self.buckets.pop_front(self.window.bucket(key))?;
        if was_last {
            self.window.vacate_min();
        }
        Some((key, value))
    }

    #[inline(always)]
    fn values(&self, key: u64) -> lists::Iter<'_, V> {
        self.buckets.iter(self.window.bucket(key))
    }

    /// Takes another width that holds the keys. Values stay in their blocks.
    pub(super) fn resize(&mut self, width: usize) {
        self.buckets.renumber(width, |moved| self.window.resize(width, moved));
    }

    pub(super) fn reserve(&mut self, values: usize, most_bytes: usize) {
        self.buckets.reserve(values, most_bytes);
    }

    /// Moves the values into the narrowest ring and the fewest blocks that hold them.
    pub(super) fn shrink_to_fit(&mut self) {
        let mut old = mem::replace(self, Self::new());
        *self = Self::from_sorted(old.window.least_width(), core::iter::from_fn(|| old.pop()));
        self.buckets.shrink_to_fit();
    }

    /// A ring of entries that come in pop order, and that `width` holds.
    fn from_sorted(width: usize, entries: impl Iterator<Item = (u64, V)>) -> Self {
        let mut ring = Self::new();
        ring.resize(width);
        for (key, value) in entries {
            assert!(ring.window.admits(key), "the width holds the keys");
            ring.push(key, value, PopOrder::Fifo);
        }
        ring
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        let mut next = self.window.first_key();
        while let Some(key) = next {
            next = self.window.key_after(key);
            let unseen = self.values(key).count();
            Rotation { ring: self, key, unseen }.retain(&mut keep);
        }
    }

    pub(super) fn iter(&self) -> Iter<'_, V> {
        Iter { ring: self, key: self.window.min(), bucket: self.values(self.window.min()) }
    }
}

impl<V: Clone> Clone for Ring<V> {
    fn clone(&self) -> Self {
        Self::from_sorted(self.window.width(), self.iter().map(|(key, value)| (key, value.clone())))
    }
}

/// Filters one bucket by taking each value from its front, and putting the kept ones at its back. After a panic it
/// finishes the turn, so that the values are in their order again.
struct Rotation<'a, V> {
    ring: &'a mut Ring<V>,
    key: u64,
    unseen: usize,
}

impl<V> Rotation<'_, V> {
    fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        let bucket = self.ring.window.bucket(self.key);
        while self.unseen > 0 {
            let kept = self.ring.buckets.front_mut(bucket).is_some_and(|value| keep(self.key, value));
            self.unseen -= 1;
            match self.ring.buckets.pop_front(bucket) {
                Some((value, _)) if kept => _ = self.ring.buckets.push_back(bucket, value),
                Some((_, true)) => self.ring.window.vacate(self.key),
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
            self.key = self.ring.window.key_after(self.key)?;
            self.bucket = self.ring.values(self.key);
        }
    }
}

impl<V> Clone for Iter<'_, V> {
    fn clone(&self) -> Self {
        Self { bucket: self.bucket.clone(), ..*self }
    }
}
