//! Visiting an engine's items.

use super::Engine;
use crate::storage::Storage;

/// The keys and items in any order. `B` is the storage's `Bucket`: named through the trait, it would be invariant.
pub(crate) struct Iter<'a, T, S, B> {
    engine: &'a Engine<T, S>,
    bucket: B,
    /// The key of `bucket`.
    key: u64,
    in_heap: usize,
    left: usize,
}

impl<T, S: Storage<T>> Engine<T, S> {
    pub(crate) fn iter(&self) -> Iter<'_, T, S, S::Bucket<'_>> {
        let key = self.window.min();
        Iter { engine: self, bucket: self.ring_bucket(key), key, in_heap: 0, left: self.len }
    }

    fn ring_bucket(&self, key: u64) -> S::Bucket<'_> {
        self.storage.ring_bucket(self.window.bucket(key), key)
    }
}

impl<'a, T, S: Storage<T>> Iterator for Iter<'a, T, S, S::Bucket<'a>> {
    type Item = (u64, &'a T);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        loop {
            if let Some(item) = self.bucket.next() {
                return Some(item);
            }
            let Some(key) = self.engine.window.key_after(self.key) else { break };
            (self.key, self.bucket) = (key, self.engine.ring_bucket(key));
        }
        self.in_heap += 1;
        self.engine.heap.get(self.in_heap - 1)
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
