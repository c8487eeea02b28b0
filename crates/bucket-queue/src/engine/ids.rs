//! The calls of an engine whose items are ids, which can be found and taken out wherever they are.

use super::Engine;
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
            self.heap.get(0).map(|(key, &id)| (key, id))
        }
    }

    /// Adds an id that is absent.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn insert(&mut self, key: u64, id: usize) {
        let id = self.storage.reserve(id);
        self.push(key, id);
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
            Place::Bucket if self.storage.unlink(id as Id, self.window.bucket(key)) => self.window.vacate(key),
            Place::Bucket => {}
            Place::Heap { position } => _ = self.heap.remove(&mut self.storage, position),
        }
        self.storage.note_absent(id as Id);
        self.len -= 1;
        Some(key)
    }

    /// Takes out every id and hands it to `dispose`, even if that panics once.
    pub(crate) fn clear(&mut self, mut dispose: impl FnMut(Id)) {
        self.clear_with(|links, id| {
            links.note_absent(id);
            dispose(id);
        });
    }
}
