//! The memory of the lists: taking a block, growing, and dropping what is left.

use super::{Cursor, Lists, Pool, Slot};
use crate::tuning::pool_growth;
use crate::unwind::finish_despite_panic;
use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error, realloc};
use core::mem;
use core::ptr::NonNull;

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

impl<V, const SCALE: u32> Lists<V, SCALE> {
    /// The values that there is room for, if they fill their blocks.
    pub(crate) fn capacity(&self) -> usize {
        self.pool.capacity as usize * Self::LINK as usize
    }

    /// The capacity of a pool of this size.
    pub(crate) fn capacity_in(bytes: usize) -> usize {
        bytes / size_of::<Slot<V>>() / Self::BLOCK as usize * Self::LINK as usize
    }

    /// Makes the capacity at least `values`, and returns whether it could.
    pub(crate) fn try_reserve(&mut self, values: usize) -> bool {
        let blocks = u32::try_from(values.div_ceil(Self::LINK as usize)).unwrap_or(u32::MAX);
        blocks <= self.pool.capacity || (Self::try_layout(blocks).is_some() && self.try_reallocate(blocks))
    }

    /// Gives back the blocks that were never used.
    pub(crate) fn shrink_to_fit(&mut self) {
        if self.pool.used > 0 {
            self.reallocate(self.pool.used);
        }
    }

    /// Comes before each write of a value. Covariance may have made `V` a supertype since `release` was chosen, and the
    /// new value needs that type's destructor.
    #[inline]
    pub(super) fn claim_values(&mut self) {
        if mem::needs_drop::<V>() {
            self.pool.release = Self::release;
        }
    }

    /// Gives the link slot of a block that is in no list. The slots may move.
    #[inline]
    #[track_caller]
    pub(super) fn take_block(&mut self) -> u32 {
        if self.pool.free == 0 {
            return self.new_block();
        }
        // SAFETY: `free` is the link slot of a used block, and was written when that was freed.
        let next = unsafe { self.slots().at(self.pool.free).cast::<u32>().read() };
        mem::replace(&mut self.pool.free, next)
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn new_block(&mut self) -> u32 {
        let used = self.pool.used;
        assert!(used < Self::MAX_BLOCKS, "the queue is full: its buckets have 2^32 slots");
        if used == self.pool.capacity {
            self.reallocate(used.saturating_add(pool_growth(used)).min(Self::MAX_BLOCKS));
        }
        self.pool.used += 1;
        self.pool.used * Self::BLOCK + Self::LINK
    }

    /// It has no more than the values' own alignment. With more, the allocator would copy the pool each time it grows.
    fn try_layout(blocks: u32) -> Option<Layout> {
        Layout::array::<Slot<V>>(blocks.checked_mul(Self::BLOCK)? as usize).ok()
    }

    fn layout(blocks: u32) -> Layout {
        Self::try_layout(blocks).expect("the queue is full: its values would take more than isize::MAX bytes")
    }

    fn reallocate(&mut self, blocks: u32) {
        if !self.try_reallocate(blocks) {
            handle_alloc_error(Self::layout(blocks));
        }
    }

    /// Returns whether the allocator had the memory.
    fn try_reallocate(&mut self, blocks: u32) -> bool {
        assert!(blocks >= self.pool.used.max(1));
        let (old, new) = (Self::layout(self.pool.capacity), Self::layout(blocks));
        // SAFETY: `new` is a valid layout with a size. If `old` has a size too, `slots` was allocated with it.
        let slots =
            unsafe { if old.size() == 0 { alloc(new) } else { realloc(self.pool.slots.as_ptr(), old, new.size()) } };
        let Some(slots) = NonNull::new(slots) else { return false };
        (self.pool.slots, self.pool.capacity) = (slots, blocks);
        true
    }

    /// Drops the values and frees the slots, all of them even if one value's `Drop` panics.
    ///
    /// # Safety
    ///
    /// The slots are for `V`, and the pool is not used afterwards.
    pub(super) unsafe fn release(pool: &mut Pool) {
        let mut cursor = Cursor::<V, SCALE> { slots: pool.slots(), next: 0, tail: 0 };
        // SAFETY: each list is walked once. Nothing panics after the slots are freed, so they are freed once.
        finish_despite_panic(|| unsafe {
            while mem::needs_drop::<V>() && pool.len > 0 {
                if let Some(value) = cursor.next() {
                    pool.len -= 1;
                    value.drop_in_place();
                } else {
                    let Some(tail) = pool.tails.pop() else { break };
                    cursor = Cursor::new(pool.slots(), tail);
                }
            }
            if pool.capacity > 0 {
                dealloc(pool.slots.as_ptr(), Self::layout(pool.capacity));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::Lists;
    use core::any::TypeId;
    use core::marker::PhantomData;
    use std::sync::mpsc::{Sender, channel};

    /// Reports the type that it is dropped as.
    struct Typed<T: 'static>(Sender<TypeId>, PhantomData<T>);

    impl<T> Drop for Typed<T> {
        fn drop(&mut self) {
            _ = self.0.send(TypeId::of::<T>());
        }
    }

    type Subtype = for<'a> fn(&'a u8);
    type Supertype = fn(&'static u8);

    #[test]
    fn a_value_written_after_a_coercion_is_dropped_as_its_own_type() {
        let writes: [fn(&mut Lists<Typed<Supertype>, 1>, _); 3] = [
            |lists, value| _ = lists.push_back(0, value),
            |lists, value| _ = lists.push_front(0, value),
            |lists, value| *lists.front_mut(0).unwrap() = value,
        ];
        for write in writes {
            let mut lists = Lists::<Typed<Subtype>, 1>::new();
            lists.renumber(1, |_| {});
            lists.push_back(0, Typed(channel().0, PhantomData));

            let (sender, dropped) = channel();
            let mut lists: Lists<Typed<Supertype>, 1> = lists;
            write(&mut lists, Typed(sender, PhantomData));
            drop(lists);
            assert_eq!(dropped.try_recv(), Ok(TypeId::of::<Supertype>()));
        }
    }

    #[test]
    #[should_panic = "blocks >= self.pool.used"]
    fn the_pool_cannot_shrink_below_its_used_blocks() {
        let mut lists = Lists::<u8, 1>::new();
        lists.renumber(2, |_| {});
        (0..2).for_each(|list| _ = lists.push_back(list, 0));
        lists.reallocate(1);
    }

    #[test]
    #[should_panic = "the queue is full: its buckets have 2^32 slots"]
    fn no_block_is_given_whose_slots_have_no_number() {
        let mut lists = Lists::<u8, 1>::new();
        lists.pool.used = Lists::<u8, 1>::MAX_BLOCKS;
        lists.new_block();
    }

    #[test]
    fn a_list_that_does_not_exist_is_empty_and_takes_no_push() {
        let mut lists = Lists::<u8, 1>::new();
        assert_eq!((lists.pop_front(0), lists.iter(0).count()), (None, 0));
        for push in [Lists::<u8, 1>::push_back, Lists::push_front] {
            assert!(std::panic::catch_unwind(|| push(&mut Lists::new(), 0, 0)).is_err());
        }
    }

    #[test]
    fn the_pool_is_aligned_as_a_vec_is_so_that_it_can_grow_in_place() {
        assert_eq!(Lists::<u64, 1>::layout(1 << 20).align(), align_of::<u64>());
    }
}
