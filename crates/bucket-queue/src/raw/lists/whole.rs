//! Taking or reading a whole list, a block at a time.

use super::{Cursor, Lists, Slot, prefetch};
use alloc::vec::Vec;
use core::mem;

impl<V, const SCALE: u32> Lists<V, SCALE> {
    /// Moves a list's values to the end of a vector.
    #[inline]
    pub(crate) fn drain(&mut self, list: usize, into: &mut Vec<V>) {
        // SAFETY: the lists are only read. There is room for the block's values, and each moves once.
        unsafe {
            self.take_blocks(list, |lists, first, count| {
                into.reserve(count);
                let (from, to) = (lists.slots().at(first), into.as_mut_ptr().add(into.len()));
                (0..count).for_each(|step| to.add(step).copy_from_nonoverlapping(from.sub(step).cast(), 1));
                into.set_len(into.len() + count);
            });
        }
    }

    /// Moves each of a list's values to the back of the list that `choose` gives for it.
    #[inline]
    pub(crate) fn distribute(&mut self, list: usize, choose: impl Fn(&V) -> usize, mut filled: impl FnMut(usize)) {
        // SAFETY: the lists are only pushed to. Each value is read once. A push may move the slots, so they are found
        // anew.
        unsafe {
            self.take_blocks(list, |lists, first, count| {
                for step in 0..count as u32 {
                    let value = lists.slots().value(first - step).read();
                    let to = choose(&value);
                    if lists.push_back(to, value) {
                        filled(to);
                    }
                }
            });
        }
    }

    /// A list's values, a block at a time. Each slice has its first value last.
    #[inline]
    pub(crate) fn slices(&self, list: usize) -> impl Iterator<Item = &[V]> {
        const { assert!(size_of::<V>() == size_of::<Slot<V>>()) };
        let Cursor { slots, mut next, tail } = self.iter(list).cursor;
        core::iter::from_fn(move || {
            let first = Some(next).filter(|&slot| slot != 0)?;
            let is_last = first | Self::LINK == tail | Self::LINK;
            let lowest = if is_last { tail } else { first & !Self::LINK };
            // SAFETY: the slots from `first` down to `lowest` are in the list, and lie as the elements of a slice do.
            unsafe {
                next = if is_last { 0 } else { slots.link(first).read() };
                Some(core::slice::from_raw_parts(slots.value(lowest), (first - lowest) as usize + 1))
            }
        })
    }

    /// Empties a list, and gives `take` the first slot and the number of each block's values to move out. If it panics,
    /// the remaining values are leaked.
    ///
    /// # Safety
    ///
    /// `take` may push to the lists, and must change them in no other way.
    #[inline]
    unsafe fn take_blocks(&mut self, list: usize, mut take: impl FnMut(&mut Self, u32, usize)) {
        let tail = mem::take(&mut self.pool.tails[list]);
        if tail == 0 {
            return;
        }
        // SAFETY: the list's blocks are in no list now, so pushes leave them alone until each is freed here, after its
        // values are read. A push may move the slots, so their address is read anew each time.
        unsafe {
            let mut slot = self.slots().link(tail).read();
            loop {
                let is_last = slot | Self::LINK == tail | Self::LINK;
                let lowest = if is_last { tail } else { slot & !Self::LINK };
                let next = self.slots().link(slot).read();
                prefetch(self.slots().value(next));
                let count = (slot - lowest) as usize + 1;
                self.pool.len -= if mem::needs_drop::<V>() { count } else { 0 };
                take(self, slot, count);
                self.slots().link(slot).write(mem::replace(&mut self.pool.free, slot | Self::LINK));
                if is_last {
                    return;
                }
                slot = next;
            }
        }
    }
}
