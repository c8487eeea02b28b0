//! Many lists of values that share one pool of fixed-size blocks. All of the crate's `unsafe` is here.
//!
//! A safe pool would hold `Option<V>`, which doubles the size of a `u32`, and a `VecDeque` per list would keep every
//! list's largest size for good.
//!
//! Invariants, which hold whatever is called in whatever order:
//! - `slots` has room for `capacity` blocks, and `links.len() <= capacity`. Slot `s` lies in block `s / BLOCK`.
//! - A block below `links.len()` is on the chain of one list or on the chain that starts at `free`. `links` holds the
//!   next block of that chain; in a list's last block it means nothing.
//! - A list's ends are `[head, tail]`: its first slot, and one more than its last. A `tail` of 0 marks an empty list.
//! - The slots along a list's chain from its first to its last hold values, `len` in all, and no other slot does.
#![allow(unsafe_code)]

use crate::unwind::finish_despite_panic;
use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error, realloc};
use alloc::{vec, vec::Vec};
use core::marker::PhantomData;
use core::mem;
use core::ptr::NonNull;

type Ends = [u32; 2];
const EMPTY: Ends = [0, 0];
const NO_BLOCK: u32 = u32::MAX;
const BLOCK_BYTES: usize = 64;

pub(super) struct Lists<V> {
    pool: Pool,
    values: PhantomData<V>,
}

/// Has the `Drop` impl and does not name `V`, so that a borrowed value may die before its queue, as with `Vec`.
struct Pool {
    ends: Vec<Ends>,
    links: Vec<u32>,
    slots: NonNull<u8>,
    capacity: usize,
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
        // SAFETY: `Lists::new` chose `release` for the type in the slots, and the pool is not used again.
        unsafe { (self.release)(self) }
    }
}

impl<V> Lists<V> {
    /// Slots in a block: a power of two, and about a cache line.
    const BLOCK: u32 = match size_of::<V>() {
        0 => BLOCK_BYTES as u32,
        size @ 1..=BLOCK_BYTES => 1 << (BLOCK_BYTES / size).ilog2(),
        _ => 1,
    };
    /// Keeps every `tail` within `u32`, and every block below `NO_BLOCK`.
    const MAX_BLOCKS: usize = (u32::MAX / Self::BLOCK) as usize;

    pub(super) const fn new() -> Self {
        let slots = NonNull::<V>::dangling().cast();
        let release = Self::release;
        let pool = Pool { ends: Vec::new(), links: Vec::new(), slots, capacity: 0, free: NO_BLOCK, len: 0, release };
        Self { pool, values: PhantomData }
    }

    /// The values in all lists.
    pub(super) fn len(&self) -> usize {
        self.pool.len
    }

    pub(super) fn list_count(&self) -> usize {
        self.pool.ends.len()
    }

    /// Adds empty lists until there are `count`.
    pub(super) fn add_lists(&mut self, count: usize) {
        // Zeroed memory comes untouched from the system, so the part of a wide ring that is never used costs nothing.
        let mut ends = vec![EMPTY; count];
        ends[..self.list_count()].copy_from_slice(&self.pool.ends);
        self.pool.ends = ends;
    }

    pub(super) fn swap_lists(&mut self, a: usize, b: usize) {
        self.pool.ends.swap(a, b);
    }

    /// Appends to a list, and returns whether it was empty.
    #[inline]
    pub(super) fn push_back(&mut self, list: usize, value: V) -> bool {
        let [_, tail] = self.pool.ends[list];
        let mut slot = tail;
        if tail % Self::BLOCK == 0 {
            let block = self.take_block();
            slot = block * Self::BLOCK;
            if tail == 0 {
                self.pool.ends[list][0] = slot;
            } else {
                *self.link(tail - 1) = block;
            }
        }
        self.pool.ends[list][1] = slot + 1;
        self.pool.len += 1;
        // SAFETY: the slot is vacant, in a block of this list.
        unsafe { self.pool.slot::<V>(slot).write(value) };
        tail == 0
    }

    /// Prepends to a list, and returns whether it was empty.
    #[inline]
    pub(super) fn push_front(&mut self, list: usize, value: V) -> bool {
        let [mut head, tail] = self.pool.ends[list];
        if head % Self::BLOCK == 0 {
            let block = self.take_block();
            *self.link(block * Self::BLOCK) = head / Self::BLOCK;
            head = (block + 1) * Self::BLOCK;
            if tail == 0 {
                self.pool.ends[list][1] = head;
            }
        }
        self.pool.ends[list][0] = head - 1;
        self.pool.len += 1;
        // SAFETY: the slot is vacant, in a block of this list.
        unsafe { self.pool.slot::<V>(head - 1).write(value) };
        tail == 0
    }

    /// Takes a list's first value, with whether it was also the last.
    #[inline]
    pub(super) fn pop_front(&mut self, list: usize) -> Option<(V, bool)> {
        let [head, tail] = *self.pool.ends.get(list).filter(|ends| ends[1] != 0)?;
        let was_last = head + 1 == tail;
        if was_last {
            self.pool.ends[list] = EMPTY;
            self.free_block(head);
        } else if (head + 1) % Self::BLOCK == 0 {
            self.pool.ends[list][0] = *self.link(head) * Self::BLOCK;
            self.free_block(head);
        } else {
            self.pool.ends[list][0] = head + 1;
        }
        self.pool.len -= 1;
        // SAFETY: the slot held the list's first value, and now belongs to no list.
        Some((unsafe { self.pool.slot::<V>(head).read() }, was_last))
    }

    pub(super) fn front_mut(&mut self, list: usize) -> Option<&mut V> {
        let slot = self.pool.walk(list).next(&self.pool.links, Self::BLOCK)?;
        // SAFETY: the slot holds a value, and `self` is borrowed exclusively for as long as it is.
        Some(unsafe { self.pool.slot(slot).as_mut() })
    }

    /// A list's values from the front. A list that does not exist has none.
    #[inline]
    pub(super) fn iter(&self, list: usize) -> Iter<'_, V> {
        Iter { lists: self, walk: self.pool.walk(list) }
    }

    /// Makes room for `values` in all, if they fill their blocks.
    pub(super) fn reserve(&mut self, values: usize) {
        let blocks = values.div_ceil(Self::BLOCK as usize).min(Self::MAX_BLOCKS);
        if blocks > self.pool.capacity {
            self.reallocate(blocks);
        }
    }

    /// Gives back the blocks that were never used.
    pub(super) fn shrink_to_fit(&mut self) {
        if !self.pool.links.is_empty() {
            self.reallocate(self.pool.links.len());
            self.pool.links.shrink_to_fit();
        }
    }

    /// The link of the block that `slot` lies in.
    #[inline]
    fn link(&mut self, slot: u32) -> &mut u32 {
        &mut self.pool.links[(slot / Self::BLOCK) as usize]
    }

    #[inline]
    fn take_block(&mut self) -> u32 {
        let block = self.pool.free;
        match self.pool.links.get(block as usize) {
            Some(&next) => mem::replace(&mut self.pool.free, next),
            None => self.new_block(),
        }
    }

    /// Frees the block that `slot` lies in.
    #[inline]
    fn free_block(&mut self, slot: u32) {
        *self.link(slot) = self.pool.free;
        self.pool.free = slot / Self::BLOCK;
    }

    #[cold]
    fn new_block(&mut self) -> u32 {
        let block = self.pool.links.len();
        assert!(block < Self::MAX_BLOCKS, "the queue is full: its buckets hold about 2^32 entries at most");
        if block == self.pool.capacity {
            // Growing by half keeps a queue of 4-byte values under 8 bytes an entry, which doubling does not.
            self.reallocate(block.saturating_add(block / 2 + 1).min(Self::MAX_BLOCKS));
        }
        self.pool.links.push(NO_BLOCK);
        block as u32
    }

    fn layout(blocks: usize) -> Layout {
        Layout::array::<V>(blocks * Self::BLOCK as usize)
            .and_then(|layout| layout.align_to(BLOCK_BYTES))
            .expect("the queue is full: its values would take more than isize::MAX bytes")
    }

    fn reallocate(&mut self, blocks: usize) {
        assert!(blocks >= self.pool.links.len().max(1));
        let (old, new) = (Self::layout(self.pool.capacity), Self::layout(blocks));
        self.pool.links.reserve_exact(blocks - self.pool.links.len());
        if new.size() != 0 {
            // SAFETY: `new` is a valid layout with a size. If `old` has a size too, `slots` was allocated with it.
            let slots = unsafe {
                if old.size() == 0 { alloc(new) } else { realloc(self.pool.slots.as_ptr(), old, new.size()) }
            };
            self.pool.slots = NonNull::new(slots).unwrap_or_else(|| handle_alloc_error(new));
        }
        self.pool.capacity = blocks;
    }

    /// Drops the values and frees the slots, all of them even if one value's `Drop` panics.
    ///
    /// # Safety
    ///
    /// The slots are for `V`, and the pool is not used afterwards.
    unsafe fn release(pool: &mut Pool) {
        let mut walk = Walk(EMPTY);
        finish_despite_panic(|| {
            while mem::needs_drop::<V>() && pool.len > 0 {
                if let Some(slot) = walk.next(&pool.links, Self::BLOCK) {
                    pool.len -= 1;
                    // SAFETY: the slot holds a value, and no walk comes to it again.
                    unsafe { pool.slot::<V>(slot).drop_in_place() };
                } else {
                    walk = Walk(pool.ends.pop().expect("a list holds each value counted"));
                }
            }
            let layout = Self::layout(pool.capacity);
            if layout.size() != 0 {
                // SAFETY: `slots` was allocated with this layout. Nothing panics after this, so it happens once.
                unsafe { dealloc(pool.slots.as_ptr(), layout) };
            }
        });
    }
}

impl Pool {
    /// # Safety
    ///
    /// The slots are for `V`, and `slot` lies in a block below `capacity`.
    #[inline]
    unsafe fn slot<V>(&self, slot: u32) -> NonNull<V> {
        // SAFETY: the caller keeps the offset inside the allocation.
        unsafe { self.slots.cast::<V>().add(slot as usize) }
    }

    #[inline]
    fn walk(&self, list: usize) -> Walk {
        Walk(self.ends.get(list).copied().unwrap_or(EMPTY))
    }
}

/// The part of a list that is still to be visited.
#[derive(Clone, Copy)]
struct Walk(Ends);

impl Walk {
    #[inline]
    fn next(&mut self, links: &[u32], block_len: u32) -> Option<u32> {
        let [head, tail] = self.0;
        if tail == 0 {
            return None;
        }
        self.0 = if head + 1 == tail {
            EMPTY
        } else if (head + 1) % block_len == 0 {
            [links[(head / block_len) as usize] * block_len, tail]
        } else {
            [head + 1, tail]
        };
        Some(head)
    }
}

pub(super) struct Iter<'a, V> {
    lists: &'a Lists<V>,
    walk: Walk,
}

impl<'a, V> Iterator for Iter<'a, V> {
    type Item = &'a V;

    #[inline]
    fn next(&mut self) -> Option<&'a V> {
        let pool = &self.lists.pool;
        let slot = self.walk.next(&pool.links, Lists::<V>::BLOCK)?;
        // SAFETY: the slot holds a value, and the lists are borrowed for `'a`.
        Some(unsafe { pool.slot(slot).as_ref() })
    }
}

impl<V> Clone for Iter<'_, V> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}
