//! Many lists of values that share one pool of fixed-size blocks.
//!
//! A safe pool would hold `Option<V>`, which doubles the size of a `u32`, and a `VecDeque` per list would keep every
//! list's largest size for good.
//!
//! A block is `BLOCK` slots. The highest holds a link, and the others hold values, from high to low in list order.
//! Slots are numbered from `BLOCK` up, so that 0 can mean "none".
//!
//! Invariants, which hold whatever is called in whatever order:
//! - `slots` has room for `capacity` blocks. Each of the first `used` is in one list, or on the chain from `free`.
//! - `tails` has the slot of each list's last value, or 0. A list is a circle, which keeps this table small: the link
//!   of its last block is the slot of its first value, and that of any other block is the slot of the next value.
//! - The value slots from a list's first to its last are initialised. If they need a drop, `len` counts them.

mod cursor;
mod pool;
mod whole;

pub(crate) use cursor::Iter;

use crate::tuning::block_slots;
use alloc::{vec, vec::Vec};
use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop};
use core::ptr::NonNull;
use cursor::Cursor;

#[repr(C)]
union Slot<V> {
    value: ManuallyDrop<V>,
    link: u32,
}

/// `SCALE` is 1, or 2 for blocks that are twice as long.
pub(crate) struct Lists<V, const SCALE: u32> {
    pool: Pool,
    values: PhantomData<V>,
}

/// Has the `Drop` impl and does not name `V`, so that a borrowed value may die before its queue, as with `Vec`.
struct Pool {
    tails: Vec<u32>,
    slots: NonNull<u8>,
    capacity: u32,
    used: u32,
    /// The link slot of the first free block, or 0. That link is the same for the next.
    free: u32,
    len: usize,
    release: unsafe fn(&mut Pool),
}

impl<V, const SCALE: u32> Lists<V, SCALE> {
    const BLOCK: u32 = SCALE * block_slots(size_of::<Slot<V>>());
    /// The link's place in a block, and the mask for a slot's place.
    const LINK: u32 = Self::BLOCK - 1;
    /// Keeps every slot's number within `u32`.
    const MAX_BLOCKS: u32 = u32::MAX / Self::BLOCK;

    pub(crate) const fn new() -> Self {
        const { assert!(Self::BLOCK.is_power_of_two() && Self::BLOCK > 1) };
        let (slots, release) = (NonNull::dangling(), Self::release);
        Self {
            pool: Pool { tails: Vec::new(), slots, capacity: 0, used: 0, free: 0, len: 0, release },
            values: PhantomData,
        }
    }

    #[inline]
    fn slots(&self) -> Slots<V, SCALE> {
        self.pool.slots()
    }

    /// The number of lists.
    pub(crate) fn count(&self) -> usize {
        self.pool.tails.len()
    }

    /// Numbers the lists anew, `count` in all. `renumber` is given a function that moves a list from its old number to
    /// its new one, and must call it for each list that has values.
    pub(crate) fn renumber(&mut self, count: usize, renumber: impl FnOnce(&mut dyn FnMut(usize, usize))) {
        // Zeroed memory comes untouched from the system, so the part of a wide ring that is never used costs nothing.
        let mut old = mem::replace(&mut self.pool.tails, vec![0; count]);
        renumber(&mut |from, to| self.pool.tails[to] = mem::take(&mut old[from]));
    }

    /// Appends to a list, and returns whether it was empty.
    #[inline]
    #[track_caller]
    pub(crate) fn push_back(&mut self, list: usize, value: V) -> bool {
        self.claim_values();
        let tail = self.pool.tails[list];
        let slot = if tail & Self::LINK == 0 { self.take_block() } else { tail } - 1;
        // SAFETY: `tail` is in this list if it is not 0, and `slot` is vacant: below it, or first in a new block.
        unsafe {
            let slots = self.slots();
            *self.pool.tails.get_unchecked_mut(list) = slot;
            if tail == 0 {
                slots.link(slot).write(slot);
            } else if tail & Self::LINK == 0 {
                slots.link(slot).write(slots.link(tail).replace(slot));
            }
            slots.value(slot).write(value);
        }
        self.pool.len += usize::from(mem::needs_drop::<V>());
        tail == 0
    }

    /// Prepends to a list, and returns whether it was empty.
    #[inline]
    #[track_caller]
    pub(crate) fn push_front(&mut self, list: usize, value: V) -> bool {
        self.claim_values();
        let mut tail = self.pool.tails[list];
        let was_empty = tail == 0;
        // SAFETY: `tail` and `head` are in this list, and `slot` is vacant: above `head`, or last in a new block.
        unsafe {
            let mut slot;
            if was_empty {
                slot = self.take_block() - Self::LINK;
                tail = slot;
                *self.pool.tails.get_unchecked_mut(list) = tail;
            } else {
                let head = self.slots().link(tail).read();
                slot = head + 1;
                if slot & Self::LINK == Self::LINK {
                    slot = self.take_block() - Self::LINK;
                    self.slots().link(slot).write(head);
                }
            }
            let slots = self.slots();
            slots.link(tail).write(slot);
            slots.value(slot).write(value);
        }
        self.pool.len += usize::from(mem::needs_drop::<V>());
        was_empty
    }

    /// Takes a list's first value, with whether it was also the last.
    #[inline]
    pub(crate) fn pop_front(&mut self, list: usize) -> Option<(V, bool)> {
        let slots = self.slots();
        let place = self.pool.tails.get_mut(list).filter(|tail| **tail != 0)?;
        let tail = *place;
        self.pool.len -= usize::from(mem::needs_drop::<V>());
        // SAFETY: `tail` and every slot that its links lead to are in this list. The value's slot leaves the list.
        unsafe {
            let head = slots.link(tail).read();
            let value = slots.value(head).read();
            if head == tail {
                *place = 0;
                slots.link(tail).write(mem::replace(&mut self.pool.free, tail | Self::LINK));
            } else if head & Self::LINK == 0 {
                let next = slots.link(head).replace(mem::replace(&mut self.pool.free, head | Self::LINK));
                slots.link(tail).write(next);
                prefetch(slots.value(slots.link(next).read()));
            } else {
                slots.link(tail).write(head - 1);
            }
            Some((value, head == tail))
        }
    }

    pub(crate) fn front_mut(&mut self, list: usize) -> Option<&mut V> {
        self.claim_values();
        let mut cursor = self.iter(list).cursor;
        // SAFETY: the cursor is new, and `self` is borrowed exclusively for as long as the value is.
        unsafe { cursor.next().map(|value| &mut *value) }
    }

    /// A list's values from the front. A list that does not exist has none.
    #[inline]
    pub(crate) fn iter(&self, list: usize) -> Iter<'_, V, SCALE> {
        let tail = self.pool.tails.get(list).copied().unwrap_or(0);
        // SAFETY: `tail` is from this pool's table, and the pool is for `V`.
        Iter { cursor: unsafe { Cursor::new(self.pool.slots(), tail) }, lists: PhantomData }
    }
}

impl Pool {
    #[inline]
    fn slots<V, const SCALE: u32>(&self) -> Slots<V, SCALE> {
        Slots(self.slots.cast())
    }
}

/// Turns slot numbers into addresses, until the pool is next reallocated.
struct Slots<V, const SCALE: u32>(NonNull<Slot<V>>);

impl<V, const SCALE: u32> Slots<V, SCALE> {
    #[inline]
    fn at(&self, slot: u32) -> *mut Slot<V> {
        self.0.as_ptr().wrapping_add(slot as usize).wrapping_sub(Lists::<V, SCALE>::BLOCK as usize)
    }

    #[inline]
    fn value(&self, slot: u32) -> *mut V {
        self.at(slot).cast()
    }

    /// The link of the block that `slot` lies in.
    #[inline]
    fn link(&self, slot: u32) -> *mut u32 {
        self.at(slot | Lists::<V, SCALE>::LINK).cast()
    }
}

/// Asks for the next block of a long list while this one is being popped.
#[inline]
fn prefetch<V>(_address: *mut V) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch reads nothing.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}
