//! The values of an addressable queue, and the handles that name them.
//!
//! Invariants:
//! - `generations` covers every slot that the slab has ever given, and never shrinks, so a dead handle stays dead.
//! - A slot's generation is that of its entry's handle, and moves on when the entry leaves. No handle has generation
//!   `RETIRED`: a slot that reaches it stays taken in the slab, with no value, for good.

use crate::storage::links::{Id, MAX_ID};
use alloc::vec::Vec;
use core::num::NonZeroU32;
use slab::Slab;

const RETIRED: NonZeroU32 = NonZeroU32::MAX;

/// Names an entry of an [`AddressableQueue`](crate::AddressableQueue), and of the clones and saved copies made since it
/// was pushed.
///
/// Once the entry has left the queue, the handle reaches nothing ever again. In an unrelated queue it reaches any entry
/// or none. The order of handles means nothing; it lets them be keys of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    pub(crate) slot: Id,
    pub(crate) generation: NonZeroU32,
}

#[derive(Clone)]
pub(crate) struct Slots<V> {
    values: Slab<Option<V>>,
    generations: Vec<NonZeroU32>,
}

impl<V> Slots<V> {
    pub(super) const fn new() -> Self {
        Self { values: Slab::new(), generations: Vec::new() }
    }

    #[inline]
    #[track_caller]
    pub(super) fn insert(&mut self, value: V) -> Handle {
        let slot = self.values.vacant_key();
        let generation = if slot < self.generations.len() { self.generations[slot] } else { self.add_slot() };
        self.values.insert(Some(value));
        Handle { slot: slot as Id, generation }
    }

    #[cold]
    #[track_caller]
    fn add_slot(&mut self) -> NonZeroU32 {
        assert!(self.generations.len() <= MAX_ID as usize, "the queue is full: it has handles for 2^32 entries");
        self.generations.push(NonZeroU32::MIN);
        NonZeroU32::MIN
    }

    /// Takes out the value in a slot that has one.
    #[inline]
    pub(super) fn remove(&mut self, slot: Id) -> Option<V> {
        let generation = &mut self.generations[slot as usize];
        *generation = generation.saturating_add(1);
        if *generation == RETIRED {
            return self.values[slot as usize].take();
        }
        let value = self.values.try_remove(slot as usize)?;
        if self.values.is_empty() {
            // The next entries get the lowest slots, so that shrinking can give back the others.
            self.values.clear();
        }
        value
    }

    /// The slot of a handle that is not dead. A handle of another queue may match a slot that has no value.
    #[inline]
    pub(super) fn slot(&self, handle: Handle) -> Option<usize> {
        let slot = handle.slot as usize;
        (*self.generations.get(slot)? == handle.generation).then_some(slot)
    }

    /// The handle of a slot's entry. For a slot without one, a handle that reaches nothing for now.
    #[inline]
    pub(crate) fn handle(&self, slot: Id) -> Handle {
        Handle { slot, generation: self.generations[slot as usize] }
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&V> {
        self.values.get(slot)?.as_ref()
    }

    #[inline]
    pub(super) fn get_mut(&mut self, slot: usize) -> Option<&mut V> {
        self.values.get_mut(slot)?.as_mut()
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.values.shrink_to_fit();
        self.generations.shrink_to_fit();
    }
}

#[cfg(feature = "serde")]
impl<V> Slots<V> {
    pub(crate) fn generations(&self) -> &[NonZeroU32] {
        &self.generations
    }

    /// Slots with these generations, and with each value in the slot beside it.
    pub(crate) fn load(generations: Vec<NonZeroU32>, mut values: Vec<(Id, V)>) -> Result<Self, alloc::string::String> {
        use alloc::format;

        let count = generations.len();
        if count > MAX_ID as usize + 1 {
            return Err(format!("{count} generations are stored, but a queue has at most {} slots", MAX_ID + 1));
        }
        values.sort_unstable_by_key(|&(slot, _)| slot);
        let mut previous = None;
        for &(slot, _) in &values {
            let fault = match generations.get(slot as usize) {
                None => format!("an entry is stored in slot {slot}, but only {count} slots have a generation"),
                Some(&RETIRED) => format!("an entry is stored in slot {slot}, whose generation {RETIRED} retires it"),
                Some(_) if previous.replace(slot) == Some(slot) => format!("two entries are stored in slot {slot}"),
                Some(_) => continue,
            };
            return Err(fault);
        }
        let retired = generations.iter().enumerate().filter(|&(_, &generation)| generation == RETIRED);
        let taken = values.into_iter().map(|(slot, value)| (slot as usize, Some(value)));
        Ok(Self { values: taken.chain(retired.map(|(slot, _)| (slot, None))).collect(), generations })
    }
}

#[cfg(test)]
mod tests {
    use crate::AddressableQueue;
    use core::num::NonZeroU32;

    #[test]
    fn a_slot_retires_when_its_generations_run_out() {
        let mut queue = AddressableQueue::new();
        let first = queue.push(1, 'a');
        queue.pop();
        queue.slots.generations[0] = NonZeroU32::new(u32::MAX - 1).unwrap();
        let last = queue.push(2, 'b');
        assert_eq!((last.slot, queue.pop()), (first.slot, Some((2, 'b'))));

        queue.shrink_to_fit();
        assert_eq!((queue.push(3, 'c').slot, queue.len()), (first.slot + 1, 1));
        assert_eq!([first, last, queue.slots.handle(first.slot)].map(|handle| queue.get(handle)), [None; 3]);
    }
}
