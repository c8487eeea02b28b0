//! The entries of an addressable queue, and the handles that name them.
//!
//! Invariants:
//! - `generations` covers every key that the slab has ever given, and never shrinks, so a dead handle stays dead.
//! - A slot's generation is that of its entry's handle, and moves on when the entry leaves. No handle has generation
//!   `RETIRED`: a slot that reaches it stays taken in the slab, with no value, for good.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};
use slab::Slab;

const RETIRED: NonZeroU32 = NonZeroU32::MAX;

/// An entry's key in the slab. It is never `Slot::MAX`.
pub(super) type Slot = u32;

/// Names an entry of an [`AddressableQueue`](crate::AddressableQueue), and of the clones made since it was pushed.
///
/// Once the entry has left the queue, the handle reaches nothing ever again. In an unrelated queue it reaches any entry
/// or none. The order of handles means nothing; it lets them be keys of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    slot: Slot,
    generation: NonZeroU32,
}

/// An entry's key, and where it stands in the order.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) key: u64,
    /// Its neighbours in a bucket, or `IN_HEAP` and its position there.
    pub(super) previous: Slot,
    pub(super) next: Slot,
}

impl Place {
    pub(super) const IN_HEAP: Slot = Slot::MAX;
}

#[derive(Clone)]
struct Entry<V> {
    place: Place,
    value: Option<V>,
}

#[derive(Clone)]
pub(super) struct Entries<V> {
    slab: Slab<Entry<V>>,
    generations: Vec<NonZeroU32>,
    retired: usize,
}

impl<V> Entries<V> {
    pub(super) const fn new() -> Self {
        Self { slab: Slab::new(), generations: Vec::new(), retired: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.slab.len() - self.retired
    }

    /// One more than the highest slot ever used.
    pub(super) fn slot_count(&self) -> Slot {
        self.generations.len() as Slot
    }

    /// Adds an entry that is its own neighbour, as the only one in a bucket is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) fn insert(&mut self, key: u64, value: V) -> (Slot, Handle) {
        let index = self.slab.vacant_key();
        let generation = if index < self.generations.len() { self.generations[index] } else { self.add_slot() };
        let slot = index as Slot;
        self.slab.insert(Entry { place: Place { key, previous: slot, next: slot }, value: Some(value) });
        (slot, Handle { slot, generation })
    }

    #[cold]
    #[track_caller]
    fn add_slot(&mut self) -> NonZeroU32 {
        assert!(self.slot_count() < Slot::MAX, "the queue is full: it has handles for 2^32 entries");
        self.generations.push(NonZeroU32::MIN);
        NonZeroU32::MIN
    }

    /// Takes out the entry in a slot that has one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn remove(&mut self, slot: Slot) -> Option<V> {
        let generation = &mut self.generations[slot as usize];
        *generation = generation.saturating_add(1);
        if *generation == RETIRED {
            self.retired += 1;
            return self.slab[slot as usize].value.take();
        }
        self.slab.try_remove(slot as usize)?.value
    }

    /// The slot of a handle's entry, if it is still here. A handle of another queue may match a vacant slot.
    #[inline(always)]
    pub(super) fn slot(&self, handle: Handle) -> Option<Slot> {
        let index = handle.slot as usize;
        (*self.generations.get(index)? == handle.generation && self.slab.get(index)?.value.is_some())
            .then_some(handle.slot)
    }

    /// The handle of a slot's entry. For a slot without one, a handle that reaches nothing for now.
    #[inline]
    pub(super) fn handle(&self, slot: Slot) -> Handle {
        Handle { slot, generation: self.generations[slot as usize] }
    }

    #[inline]
    pub(super) fn get(&self, handle: Handle) -> Option<(u64, &V)> {
        let entry = &self.slab[self.slot(handle)? as usize];
        Some((entry.place.key, entry.value.as_ref()?))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, handle: Handle) -> Option<(u64, &mut V)> {
        let index = self.slot(handle)? as usize;
        let entry = &mut self.slab[index];
        Some((entry.place.key, entry.value.as_mut()?))
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.slab.shrink_to_fit();
        self.generations.shrink_to_fit();
    }
}

impl<V> Index<Slot> for Entries<V> {
    type Output = Place;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Place {
        &self.slab[slot as usize].place
    }
}

impl<V> IndexMut<Slot> for Entries<V> {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Place {
        &mut self.slab[slot as usize].place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_retires_when_its_generations_run_out() {
        let mut entries = Entries::new();
        let (slot, first) = entries.insert(1, 'a');
        entries.remove(slot);
        entries.generations[0] = NonZeroU32::new(u32::MAX - 1).unwrap();
        let (reused, last) = entries.insert(2, 'b');
        assert_eq!((reused, entries.remove(slot)), (slot, Some('b')));

        entries.shrink_to_fit();
        let (next, _) = entries.insert(3, 'c');
        assert_eq!((next, entries.len()), (slot + 1, 1));
        assert_eq!([first, last, entries.handle(slot)].map(|handle| entries.slot(handle)), [None; 3]);
    }
}
