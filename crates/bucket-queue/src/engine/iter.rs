//! Visiting an engine's items.

use super::Engine;
use crate::storage::Storage;

/// The keys and items: the ring's, those in the levels' buckets, and then the rest. Each bucket is visited from its
/// front. `B` is the storage's `Bucket`, which would be invariant if it were named through the trait.
pub(crate) struct Iter<'a, T, S, B> {
    engine: &'a Engine<T, S>,
    bucket: B,
    next_key: Option<u64>,
    next_bucket: Option<usize>,
    next_loose: usize,
    left: usize,
}

impl<T, S: Storage<T>> Engine<T, S> {
    pub(crate) fn iter(&self) -> Iter<'_, T, S, S::Bucket<'_>> {
        Iter {
            engine: self,
            bucket: self.storage.ring_bucket(self.window.width(), 0),
            next_key: self.window.first_key(),
            next_bucket: self.levels.occupied_from(0),
            next_loose: 0,
            left: self.len(),
        }
    }

    /// The ring's keys and items in pop order.
    pub(super) fn in_ring(&self) -> impl Iterator<Item = (u64, &T)> {
        self.window.keys().flat_map(|key| self.storage.ring_bucket(self.window.bucket(key), key))
    }
}

impl<'a, T, S: Storage<T>> Iterator for Iter<'a, T, S, S::Bucket<'a>> {
    type Item = (u64, &'a T);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let Engine { storage, window, levels, .. } = self.engine;
        loop {
            if let Some(item) = self.bucket.next() {
                return Some(item);
            } else if let Some(key) = self.next_key {
                (self.bucket, self.next_key) = (storage.ring_bucket(window.bucket(key), key), window.key_after(key));
            } else if let Some(bucket) = self.next_bucket {
                (self.bucket, self.next_bucket) = (storage.level_bucket(bucket), levels.occupied_from(bucket + 1));
            } else {
                self.next_loose += 1;
                return levels.loose(self.next_loose - 1);
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<T, S, B: Clone> Clone for Iter<'_, T, S, B> {
    fn clone(&self) -> Self {
        Self { bucket: self.bucket.clone(), ..*self }
    }
}
