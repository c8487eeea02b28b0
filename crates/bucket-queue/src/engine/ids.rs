//! The calls of an engine whose items are ids, which can be found and taken out wherever they are.

use super::Engine;
use crate::storage::links::{Emptied, Id, Links, Place};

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

    /// Adds an id that is absent or was just lifted. It must not be above `MAX_ID`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: u64, id: usize) {
        let id = self.storage.reserve(id);
        self.push(key, id);
    }

    /// Moves an id if it is there, and gives its old key.
    #[inline(always)]
    pub(crate) fn change(&mut self, key: u64, id: usize) -> Option<u64> {
        let old = self.lift(id)?;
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
        let key = self.lift(id)?;
        self.storage.note_absent(id as Id);
        Some(key)
    }

    /// Takes an id out of its place, if it has one, and gives its key. It must then be pushed or noted as absent.
    #[inline(always)]
    pub(crate) fn lift(&mut self, id: usize) -> Option<u64> {
        let (key, place) = self.storage.find(id)?;
        match place {
            Place::Bucket => match self.storage.unlink(id as Id, self.window.bucket(key)) {
                Some(Emptied::InRing) => self.window.vacate(key),
                Some(Emptied::InLevels(bucket)) => self.levels.vacate(bucket),
                None => {}
            },
            Place::Front => {
                let held = self.len();
                self.levels.remove_from_front(&mut self.storage, &(id as Id), held);
            }
            Place::Heap { position } => self.levels.remove_from_heap(&mut self.storage, position),
        }
        self.taken = self.taken.wrapping_add(1);
        Some(key)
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
