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
//! - The value slots from a list's first to its last are initialised. `len` counts them.

use crate::unwind::finish_despite_panic;
use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error, realloc};
use alloc::{vec, vec::Vec};
use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop};
use core::ptr::NonNull;

#[repr(C)]
union Slot<V> {
    value: ManuallyDrop<V>,
    link: u32,
}

pub(crate) struct Lists<V> {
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

// SAFETY: a pool owns its slots alone. The `PhantomData` in `Lists` adds the bound on the values.
unsafe impl Send for Pool {}
// SAFETY: as for `Send`, and nothing is written through a shared reference.
unsafe impl Sync for Pool {}

impl Drop for Pool {
    fn drop(&mut self) {
        // SAFETY: `release` was chosen for the type in the slots, and the pool is not used again.
        unsafe { (self.release)(self) }
    }
}

impl<V> Lists<V> {
    /// Longer blocks are quicker in crowded buckets, and waste more in those that hold one value.
    const BLOCK: u32 = match size_of::<Slot<V>>() {
        ..=4 | 12 => 16,
        5..=16 => 8,
        17..=64 => 4,
        _ => 2,
    };
    /// The link's place in a block, and the mask for a slot's place.
    const LINK: u32 = Self::BLOCK - 1;
    /// Keeps every slot's number within `u32`.
    const MAX_BLOCKS: u32 = u32::MAX / Self::BLOCK;

    pub(crate) const fn new() -> Self {
        let (slots, release) = (NonNull::dangling(), Self::release);
        Self {
            pool: Pool { tails: Vec::new(), slots, capacity: 0, used: 0, free: 0, len: 0, release },
            values: PhantomData,
        }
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn push_back(&mut self, list: usize, value: V) -> bool {
        self.claim_values();
        let tail = self.pool.tails[list];
        let slot = if tail & Self::LINK == 0 { self.take_block() } else { tail } - 1;
        // SAFETY: `tail` is in this list if it is not 0, and `slot` is vacant: below it, or first in a new block.
        unsafe {
            let slots = self.pool.slots::<V>();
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
    #[cfg_attr(not(debug_assertions), inline(always))]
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
                let head = self.pool.slots::<V>().link(tail).read();
                slot = head + 1;
                if slot & Self::LINK == Self::LINK {
                    slot = self.take_block() - Self::LINK;
                    self.pool.slots::<V>().link(slot).write(head);
                }
            }
            let slots = self.pool.slots::<V>();
            slots.link(tail).write(slot);
            slots.value(slot).write(value);
        }
        self.pool.len += usize::from(mem::needs_drop::<V>());
        was_empty
    }

    /// Takes a list's first value, with whether it was also the last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop_front(&mut self, list: usize) -> Option<(V, bool)> {
        let slots = self.pool.slots::<V>();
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

    /// Moves a list's values to the end of a vector.
    #[inline]
    pub(crate) fn drain(&mut self, list: usize, into: &mut Vec<V>) {
        self.take_runs(list, |lists, first, count| {
            into.reserve(count);
            // SAFETY: there is room for the run, and each of its values moves once.
            unsafe {
                let (from, to) = (lists.pool.slots::<V>().at(first), into.as_mut_ptr().add(into.len()));
                (0..count).for_each(|step| to.add(step).copy_from_nonoverlapping(from.sub(step).cast(), 1));
                into.set_len(into.len() + count);
            }
        });
    }

    /// Moves each of a list's values to the back of the list that `choose` gives for it.
    #[inline]
    pub(crate) fn deal(&mut self, list: usize, choose: impl Fn(&V) -> usize, mut filled: impl FnMut(usize)) {
        self.take_runs(list, |lists, first, count| {
            for step in 0..count as u32 {
                // SAFETY: each value of the run is read once. A push may move the slots, so they are found anew.
                let value = unsafe { lists.pool.slots::<V>().value(first - step).read() };
                let to = choose(&value);
                if lists.push_back(to, value) {
                    filled(to);
                }
            }
        });
    }

    /// A list's values, a block at a time. Each slice has its first value last.
    #[inline]
    pub(crate) fn runs(&self, list: usize) -> impl Iterator<Item = &[V]> {
        assert!(size_of::<V>() == size_of::<Slot<V>>());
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

    /// `take` may push, and must do nothing else to the lists. If it panics, the remaining values are leaked.
    #[inline(always)]
    fn take_runs(&mut self, list: usize, mut take: impl FnMut(&mut Self, u32, usize)) {
        let tail = mem::take(&mut self.pool.tails[list]);
        if tail == 0 {
            return;
        }
        // SAFETY: the list's blocks are in no list now, so pushes leave them alone until each is freed here, after its
        // values are read. A push may move the slots, so their address is read anew each time.
        unsafe {
            let mut slot = self.pool.slots::<V>().link(tail).read();
            loop {
                let is_last = slot | Self::LINK == tail | Self::LINK;
                let lowest = if is_last { tail } else { slot & !Self::LINK };
                let next = self.pool.slots::<V>().link(slot).read();
                prefetch(self.pool.slots::<V>().value(next));
                let count = (slot - lowest) as usize + 1;
                self.pool.len -= if mem::needs_drop::<V>() { count } else { 0 };
                take(self, slot, count);
                self.pool.slots::<V>().link(slot).write(mem::replace(&mut self.pool.free, slot | Self::LINK));
                if is_last {
                    return;
                }
                slot = next;
            }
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
    pub(crate) fn iter(&self, list: usize) -> Iter<'_, V> {
        let tail = self.pool.tails.get(list).copied().unwrap_or(0);
        // SAFETY: `tail` is from this pool's table, and the pool is for `V`.
        Iter { cursor: unsafe { Cursor::new(self.pool.slots(), tail) }, lists: PhantomData }
    }

    /// Makes room for `values` in all if they fill their blocks, but in no more than `most_bytes`.
    pub(crate) fn reserve(&mut self, values: usize, most_bytes: usize) {
        let affordable = most_bytes / size_of::<Slot<V>>() / Self::BLOCK as usize;
        let blocks = values.div_ceil(Self::LINK as usize).min(affordable).min(Self::MAX_BLOCKS as usize) as u32;
        if blocks > self.pool.capacity {
            self.reallocate(blocks);
        }
    }

    /// Gives back the blocks that were never used.
    pub(crate) fn shrink_to_fit(&mut self) {
        if self.pool.used > 0 {
            self.reallocate(self.pool.used);
        }
    }

    /// Comes before each write of a value. Covariance may have made `V` a supertype since `release` was chosen, and the
    /// new value needs that type's destructor.
    #[inline(always)]
    fn claim_values(&mut self) {
        if mem::needs_drop::<V>() {
            self.pool.release = Self::release;
        }
    }

    /// Gives the link slot of a block that is in no list. The slots may move.
    #[inline(always)]
    #[track_caller]
    fn take_block(&mut self) -> u32 {
        if self.pool.free == 0 {
            return self.new_block();
        }
        // SAFETY: `free` is the link slot of a used block, and was written when that was freed.
        let next = unsafe { self.pool.slots::<V>().at(self.pool.free).cast::<u32>().read() };
        mem::replace(&mut self.pool.free, next)
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn new_block(&mut self) -> u32 {
        let used = self.pool.used;
        assert!(used < Self::MAX_BLOCKS, "the queue is full: its buckets have 2^32 slots");
        if used == self.pool.capacity {
            // Growing by half keeps a queue of 4-byte values under 8 bytes an entry, which doubling does not.
            self.reallocate((used + used / 2 + 1).min(Self::MAX_BLOCKS));
        }
        self.pool.used += 1;
        self.pool.used * Self::BLOCK + Self::LINK
    }

    fn layout(blocks: u32) -> Layout {
        Layout::array::<Slot<V>>((blocks * Self::BLOCK) as usize)
            .expect("the queue is full: its values would take more than isize::MAX bytes")
    }

    fn reallocate(&mut self, blocks: u32) {
        assert!(blocks >= self.pool.used.max(1));
        let (old, new) = (Self::layout(self.pool.capacity), Self::layout(blocks));
        // SAFETY: `new` is a valid layout with a size. If `old` has a size too, `slots` was allocated with it.
        let slots =
            unsafe { if old.size() == 0 { alloc(new) } else { realloc(self.pool.slots.as_ptr(), old, new.size()) } };
        self.pool.slots = NonNull::new(slots).unwrap_or_else(|| handle_alloc_error(new));
        self.pool.capacity = blocks;
    }

    /// Drops the values and frees the slots, all of them even if one value's `Drop` panics.
    ///
    /// # Safety
    ///
    /// The slots are for `V`, and the pool is not used afterwards.
    unsafe fn release(pool: &mut Pool) {
        let mut cursor = Cursor::<V> { slots: pool.slots(), next: 0, tail: 0 };
        // SAFETY: each list is walked once. Nothing panics after the slots are freed, so they are freed once.
        finish_despite_panic(|| unsafe {
            while mem::needs_drop::<V>() && pool.len > 0 {
                if let Some(value) = cursor.next() {
                    pool.len -= 1;
                    value.drop_in_place();
                } else {
                    cursor = Cursor::new(pool.slots(), pool.tails.pop().expect("a list holds each value counted"));
                }
            }
            if pool.capacity > 0 {
                dealloc(pool.slots.as_ptr(), Self::layout(pool.capacity));
            }
        });
    }
}

impl Pool {
    #[inline(always)]
    fn slots<V>(&self) -> Slots<V> {
        Slots(self.slots.cast())
    }
}

/// Turns slot numbers into addresses, until the pool is next reallocated.
struct Slots<V>(NonNull<Slot<V>>);

impl<V> Slots<V> {
    #[inline(always)]
    fn at(&self, slot: u32) -> *mut Slot<V> {
        self.0.as_ptr().wrapping_add(slot as usize).wrapping_sub(Lists::<V>::BLOCK as usize)
    }

    #[inline(always)]
    fn value(&self, slot: u32) -> *mut V {
        self.at(slot).cast()
    }

    /// The link of the block that `slot` lies in.
    #[inline(always)]
    fn link(&self, slot: u32) -> *mut u32 {
        self.at(slot | Lists::<V>::LINK).cast()
    }
}

/// Asks for the next block of a long list while this one is being popped.
#[inline(always)]
fn prefetch<V>(_address: *mut V) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: SSE is enabled, and a prefetch reads nothing.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// The part of a list that is still to be visited: none if `next` is 0.
struct Cursor<V> {
    slots: Slots<V>,
    next: u32,
    tail: u32,
}

impl<V> Cursor<V> {
    /// # Safety
    ///
    /// `tail` is 0, or the last slot of a list in `slots`.
    #[inline]
    unsafe fn new(slots: Slots<V>, tail: u32) -> Self {
        // SAFETY: the last block of a list has a link.
        let next = if tail == 0 { 0 } else { unsafe { slots.link(tail).read() } };
        Self { slots, next, tail }
    }

    /// # Safety
    ///
    /// The list's slots and links have not moved or changed since the cursor began.
    #[inline]
    unsafe fn next(&mut self) -> Option<*mut V> {
        let slot = Some(self.next).filter(|&slot| slot != 0)?;
        self.next = if slot == self.tail {
            0
        } else if slot & Lists::<V>::LINK == 0 {
            // SAFETY: `slot` is in a block of the list.
            unsafe { self.slots.link(slot).read() }
        } else {
            slot - 1
        };
        Some(self.slots.value(slot))
    }
}

pub(crate) struct Iter<'a, V> {
    cursor: Cursor<V>,
    lists: PhantomData<&'a Lists<V>>,
}

// SAFETY: it gives nothing but `&V`.
unsafe impl<V: Sync> Send for Iter<'_, V> {}
// SAFETY: as for `Send`.
unsafe impl<V: Sync> Sync for Iter<'_, V> {}

impl<'a, V> Iterator for Iter<'a, V> {
    type Item = &'a V;

    #[inline]
    fn next(&mut self) -> Option<&'a V> {
        // SAFETY: the lists are borrowed for `'a`.
        unsafe { self.cursor.next().map(|value| &*value) }
    }
}

impl<V> Clone for Iter<'_, V> {
    fn clone(&self) -> Self {
        Self { cursor: Cursor { slots: Slots(self.cursor.slots.0), ..self.cursor }, lists: PhantomData }
    }
}
