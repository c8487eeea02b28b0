//! The entries of an addressable queue, and the handles and tickets that name them.
//!
//! Invariants:
//! - `slots` covers every key that the slab has ever given, and never shrinks, so a dead handle stays dead.
//! - A slot's generation is that of its entry's handle, and moves on when the entry leaves. No handle has generation
//!   `RETIRED`: a slot that reaches it stays taken in the slab, as `None`, for good.
//! - An entry has one valid ticket. Every other ticket for its slot has an earlier stamp.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use slab::Slab;

const RETIRED: NonZeroU32 = NonZeroU32::MAX;

/// Names an entry of an [`AddressableQueue`](crate::AddressableQueue), and of the clones made since it was pushed.
///
/// Once the entry has left the queue, the handle reaches nothing ever again. In an unrelated queue it reaches any entry
/// or none. The order of handles means nothing; it lets them be keys of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    slot: u32,
    generation: NonZeroU32,
}

/// An entry's place in the order.
#[derive(Clone, Copy)]
pub(crate) struct Ticket {
    slot: u32,
    stamp: u32,
}

impl Ticket {
    /// Stamps wrap. With a sweep twice a lap, no void ticket lasts until its stamp comes round again.
    #[inline]
    pub(super) fn needs_sweep(self) -> bool {
        self.stamp << 1 == 0
    }
}

#[derive(Clone, Copy)]
struct Slot {
    generation: NonZeroU32,
    stamp: u32,
}

#[derive(Clone)]
pub(super) struct Entries<T> {
    slab: Slab<Option<T>>,
    slots: Vec<Slot>,
    retired: usize,
}

impl<T> Entries<T> {
    pub(super) const fn new() -> Self {
        Self { slab: Slab::new(), slots: Vec::new(), retired: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.slab.len() - self.retired
    }

    #[inline]
    #[track_caller]
    pub(super) fn insert(&mut self, entry: T) -> (Handle, Ticket) {
        let index = self.slab.vacant_key();
        let slot = u32::try_from(index).expect("the queue is full: it has handles for 2^32 entries");
        if index == self.slots.len() {
            self.slots.push(Slot { generation: NonZeroU32::MIN, stamp: 0 });
        }
        let Slot { generation, stamp } = self.slots[index];
        self.slab.insert(Some(entry));
        (Handle { slot, generation }, Ticket { slot, stamp })
    }

    #[inline]
    fn index(&self, handle: Handle) -> Option<usize> {
        let index = handle.slot as usize;
        (self.slots.get(index)?.generation == handle.generation).then_some(index)
    }

    #[inline]
    pub(super) fn get(&self, handle: Handle) -> Option<&T> {
        self.slab.get(self.index(handle)?)?.as_ref()
    }

    #[inline]
    pub(super) fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        self.slab.get_mut(self.index(handle)?)?.as_mut()
    }

    /// Takes an entry out. Its ticket must be out of use, or be made void with [`reissue`](Self::reissue).
    #[inline]
    pub(super) fn remove(&mut self, handle: Handle) -> Option<T> {
        let index = self.index(handle)?;
        let generation = handle.generation.saturating_add(1);
        let entry = self.slab.get_mut(index)?.take()?;
        if generation == RETIRED {
            self.retired += 1;
        } else {
            self.slab.remove(index);
        }
        self.slots[index].generation = generation;
        Some(entry)
    }

    /// Makes the ticket of a handle's slot void, and gives the next one.
    #[inline]
    pub(super) fn reissue(&mut self, handle: Handle) -> Ticket {
        let stamp = &mut self.slots[handle.slot as usize].stamp;
        *stamp = stamp.wrapping_add(1);
        Ticket { slot: handle.slot, stamp: *stamp }
    }

    #[inline]
    pub(super) fn is_valid(&self, ticket: Ticket) -> bool {
        self.slots[ticket.slot as usize].stamp == ticket.stamp
    }

    /// The handle of the entry that a valid ticket is for.
    #[inline]
    pub(super) fn holder(&self, ticket: Ticket) -> Handle {
        self.handle(ticket.slot)
    }

    /// The handle of a slot's entry. For a slot without one, a handle that reaches nothing.
    #[inline]
    pub(super) fn handle(&self, slot: u32) -> Handle {
        Handle { slot, generation: self.slots[slot as usize].generation }
    }

    pub(super) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.slab.shrink_to_fit();
        self.slots.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::AddressableQueue;

    #[test]
    fn a_slot_retires_when_its_generations_run_out() {
        let mut queue = AddressableQueue::new();
        let first = queue.push(1, 'a');
        queue.pop();
        queue.entries.slots[0].generation = NonZeroU32::new(u32::MAX - 1).unwrap();
        let last = queue.push(2, 'b');
        assert_eq!((last.slot, queue.pop()), (0, Some((2, 'b'))));

        queue.clear();
        queue.shrink_to_fit();
        let next = queue.push(3, 'c');
        queue.retain(|handle, _, _| handle == next);
        assert_eq!((next.slot, queue.len()), (1, 1));
        assert_eq!((queue.remove(first), queue.remove(last)), (None, None));
    }

    #[test]
    fn a_void_ticket_does_not_come_back_when_stamps_wrap() {
        let mut queue = AddressableQueue::new();
        let handle = queue.push(50, 50);
        (1..10).for_each(|priority| _ = queue.push(priority, priority));
        queue.remove(handle);
        // Skip ahead to the two moments of a lap at which a sweep is due.
        for stamp in [u32::MAX / 2, u32::MAX] {
            queue.entries.slots[0].stamp = stamp;
            let handle = queue.push(60, 60);
            queue.remove(handle);
        }
        assert_eq!(queue.entries.slots[0].stamp, 0);
        queue.push(70, 70);
        queue.push(55, 55);
        assert!(queue.into_iter().map(|(_, value)| value).eq((1..10).chain([55, 70])));
    }
}
