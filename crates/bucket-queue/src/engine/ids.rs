//! The calls of an engine whose items are ids, which can be found and taken out wherever they are.

use super::Engine;
use crate::storage::links::{Emptied, Id, Links, Place};

impl Engine<Id, Links> {
    #[inline]
    pub(crate) fn key(&self, id: usize) -> Option<u64> {
        self.storage.key(id)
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
        let id = self.storage.reserve(id);
        let old = self.key(id as usize);
        if let Some(old) = old {
            self.take_out(old, id);
        }
        self.push(key, id);
        old
    }

    /// Moves an id if it is there, and gives its old key.
    #[inline(always)]
    pub(crate) fn change(&mut self, key: u64, id: usize) -> Option<u64> {
        let old = self.key(id)?;
        self.take_out(old, id as Id);
        self.push(key, id as Id);
        Some(old)
    }

    #[inline(always)]
    pub(crate) fn remove_first(&mut self) -> Option<(u64, Id)> {
        let (key, id) = self.pop()?;
        self.storage.note_absent(id);
        Some((key, id))
    }

    /// Takes out an id, if it is there, and gives its key.
    #[inline(always)]
    pub(crate) fn remove(&mut self, id: usize) -> Option<u64> {
        let key = self.key(id)?;
        self.take_out(key, id as Id);
        self.storage.note_absent(id as Id);
        Some(key)
    }

    /// Takes an id out of its place, and leaves its node to be written anew.
    #[inline(always)]
    fn take_out(&mut self, key: u64, id: Id) {
        match self.storage.place(id) {
            Place::Bucket => {
                let in_ring = (self.window.width() > 0).then(|| self.window.bucket(key));
                match self.storage.unlink(id, in_ring, self.levels.bucket(key)) {
                    Some(Emptied::InRing) => self.window.vacate(key),
                    Some(Emptied::InLevels(bucket)) => self.levels.vacate(bucket),
                    None => {}
                }
            }
            Place::Front => {
                let held = self.len();
                self.levels.remove_from_front(&mut self.storage, &id, held);
            }
            Place::Heap { position } => self.levels.remove_from_heap(&mut self.storage, position),
        }
        self.taken = self.taken.wrapping_add(1);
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
