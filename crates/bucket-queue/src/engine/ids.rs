//! The calls of an engine whose items are ids, which can be found and taken out wherever they are.

use super::Engine;
use crate::storage::Storage;
use crate::storage::links::{Id, Links, Place};

impl Engine<Id, Links> {
    #[inline]
    pub(crate) fn key(&self, id: usize) -> Option<u64> {
        self.storage.find(id).map(|(key, _)| key)
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<(u64, Id)> {
        if self.ring_is_next() {
            let key = self.window.min();
            Some((key, self.storage.first_in_ring(self.window.bucket(key))?))
        } else {
            self.levels.peek().map(|(key, &id)| (key, id))
        }
    }

    /// Adds an id that is absent.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn insert(&mut self, key: u64, id: usize) {
        let id = self.storage.reserve(id);
        self.push(key, id);
    }

    /// Adds or moves an id, and gives its old key.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn set(&mut self, key: u64, id: usize) -> Option<u64> {
        let old = self.remove(id);
        self.insert(key, id);
        old
    }

    #[inline(always)]
    pub(crate) fn remove_first(&mut self) -> Option<(u64, Id)> {
        self.pop().inspect(|&(_, id)| self.storage.note_absent(id))
    }

    /// Takes out an id, if it is there, and gives its key.
    #[inline(always)]
    pub(crate) fn remove(&mut self, id: usize) -> Option<u64> {
        let (key, place) = self.storage.find(id)?;
        match place {
            Place::Bucket => self.unlink(key, id as Id),
            Place::Front => self.levels.remove_from_front(&mut self.storage, &(id as Id), self.len),
            Place::Heap { position } => self.levels.remove_from_heap(&mut self.storage, position),
        }
        self.storage.note_absent(id as Id);
        self.len -= 1;
        Some(key)
    }

    /// A node does not say which part its bucket is in. That matters only for the first of a bucket, whose table does.
    #[inline(always)]
    fn unlink(&mut self, key: u64, id: Id) {
        if self.levels.uses_buckets() && self.storage.is_first_in_level(id, self.levels.bucket(key)) {
            let bucket = self.levels.bucket(key);
            if let Some((_, true)) = self.storage.pop_from_level(bucket) {
                self.levels.vacate(bucket);
            }
        } else if self.storage.unlink(id, self.window.bucket(key)) {
            self.window.vacate(key);
        }
    }

    /// Fills a new engine with different ids, so that equal keys pop as they stand in `ids`.
    #[cfg(feature = "serde")]
    pub(crate) fn load_ids(&mut self, ids: alloc::vec::Vec<(u64, Id)>) {
        if let Some(largest) = ids.iter().map(|&(_, id)| id).max() {
            self.storage.reserve(largest as usize);
        }
        self.load(ids);
    }

    /// Takes out every id and hands it to `dispose`, even if that panics once.
    pub(crate) fn clear(&mut self, mut dispose: impl FnMut(Id)) {
        self.clear_with(|links, id| {
            links.note_absent(id);
            dispose(id);
        });
    }
}
