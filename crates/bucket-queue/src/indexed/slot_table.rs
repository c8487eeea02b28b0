//! Gives each id that is in the queue a slot, which is its number in the engine.
//!
//! A search holds few of a graph's nodes at a time. Their slots are reused and stay in the cache, where links for every
//! id would take four times the memory and miss it.
//!
//! Invariant: `ids` has the id of each slot that `slots` names. The other slots are a chain from `free`.

use crate::storage::links::{Id, MAX_ID};
use alloc::vec::Vec;
use core::mem;

const NONE: Id = Id::MAX;

#[derive(Clone)]
pub(super) struct SlotTable {
    /// By id: its slot, or `NONE`.
    slots: Vec<Id>,
    /// By slot: its id, or the next free slot.
    ids: Vec<Id>,
    free: Id,
}

impl SlotTable {
    pub(super) const fn new() -> Self {
        Self { slots: Vec::new(), ids: Vec::new(), free: NONE }
    }

    #[track_caller]
    pub(super) fn with_ids(count: usize) -> Self {
        let mut table = Self::new();
        if let Some(last) = count.checked_sub(1) {
            table.grow(last);
        }
        table
    }

    #[inline]
    pub(super) fn slot(&self, id: usize) -> Option<usize> {
        self.slots.get(id).filter(|&&slot| slot != NONE).map(|&slot| slot as usize)
    }

    #[inline]
    pub(super) fn id(&self, slot: Id) -> usize {
        self.ids[slot as usize] as usize
    }

    /// Gives a slot to an id that has none.
    #[inline]
    #[track_caller]
    pub(super) fn add(&mut self, id: usize) -> usize {
        if id >= self.slots.len() {
            self.grow(id);
        }
        let slot = match self.ids.get_mut(self.free as usize) {
            Some(next) => mem::replace(&mut self.free, mem::replace(next, id as Id)),
            None => {
                self.ids.push(id as Id);
                self.ids.len() as Id - 1
            }
        };
        self.slots[id] = slot;
        slot as usize
    }

    #[cold]
    #[track_caller]
    fn grow(&mut self, id: usize) {
        assert!(id <= MAX_ID as usize, "the queue has no room for id {id}: the largest is {MAX_ID}");
        self.slots.resize(id + 1, NONE);
    }

    /// Frees a slot that is in use, and gives its id.
    #[inline]
    pub(super) fn remove(&mut self, slot: Id) -> usize {
        let id = mem::replace(&mut self.ids[slot as usize], mem::replace(&mut self.free, slot)) as usize;
        self.slots[id] = NONE;
        id
    }

    /// Once all slots are free, has them given out from 0 again, so that ids that come together lie together.
    pub(super) fn restart(&mut self) {
        self.ids.clear();
        self.free = NONE;
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.slots.truncate(self.slots.iter().rposition(|&slot| slot != NONE).map_or(0, |last| last + 1));
        self.slots.shrink_to_fit();
        self.ids.shrink_to_fit();
    }
}
