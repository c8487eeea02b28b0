//! Taking memory and giving it back.
//!
//! Each bucket grows by itself and keeps its memory when it is split, so together they could hold many times what the
//! items need. One rule prevents that: after memory was taken, the total is held against a budget that follows the
//! capacity, and while it is over, the part with the most spare memory gives that back.

use super::{Buckets, QuickHeap};
use crate::tuning::{
    LONG_FRONT, first_bucket_capacity, first_front_capacity, fitted_capacity, grown, memory_budget, trimmed_capacity,
};
use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::{iter, mem};

/// Gives the front or a bucket room for `more` items, and returns whether that took memory.
#[inline]
pub(super) fn grow<T>(part: &mut Vec<T>, more: usize) -> bool {
    #[cold]
    #[inline(never)]
    fn reallocate<T>(part: &mut Vec<T>, more: usize) {
        let usual = first_bucket_capacity(size_of::<T>()).max(grown(part.capacity()));
        part.reserve_exact(more.max(usual - part.len()));
    }

    let is_full = part.capacity() - part.len() < more;
    if is_full {
        reallocate(part, more);
    }
    is_full
}

/// Appends one part to another, or swaps them where that saves an allocation. Returns whether it took memory.
#[inline(never)]
pub(super) fn move_all<T>(from: &mut Vec<T>, to: &mut Vec<T>) -> bool {
    if to.is_empty() && to.capacity() < from.len() {
        mem::swap(from, to);
        return false;
    }
    let has_grown = grow(to, from.len());
    to.append(from);
    has_grown
}

impl<T> QuickHeap<T> {
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The capacity that a `Vec` takes for `more` items when it grows by doubling.
    #[inline]
    pub(crate) fn capacity_for(&self, more: usize) -> usize {
        match self.len.saturating_add(more) {
            needed if needed <= self.capacity => self.capacity,
            needed => needed.max(self.capacity.saturating_mul(2)).max(4),
        }
    }

    /// Prepares for the first item.
    #[cold]
    pub(super) fn start_front(&mut self) {
        self.restart();
        if self.front.capacity() == 0 {
            self.front.reserve_exact(first_front_capacity(size_of::<T>()));
        }
    }

    /// Raises the capacity. The memory goes to the part that most pushes will land in.
    pub(crate) fn try_raise_capacity(&mut self, capacity: usize) -> Result<(), TryReserveError> {
        if capacity > self.capacity {
            let part = match capacity {
                ..=LONG_FRONT => &mut self.front,
                _ => &mut self.buckets.get_or_insert_with(Buckets::new).all_mut()[0],
            };
            part.try_reserve_exact(capacity - self.len)?;
            self.capacity = capacity;
            self.trim();
        }
        Ok(())
    }

    /// Lowers the capacity as far as the length allows. With no room to spare, nearly all spare memory goes.
    #[inline]
    pub(crate) fn lower_capacity(&mut self, capacity: usize) {
        if capacity <= self.len {
            self.shrink_to_fit();
        } else if capacity < self.capacity {
            self.set_capacity(capacity);
        }
    }

    /// Exchanges the items of two heaps, ahead of moving the shorter one's to this one. The capacities stay where they
    /// are, but this one's grows if both heaps' items need it.
    pub(crate) fn swap_for_append(&mut self, longer: &mut Self) {
        let (ours, theirs) = (self.capacity_for(longer.len), longer.capacity);
        mem::swap(self, longer);
        self.set_capacity(ours);
        longer.set_capacity(theirs);
    }

    #[inline]
    fn set_capacity(&mut self, capacity: usize) {
        if mem::replace(&mut self.capacity, capacity) > capacity {
            self.trim();
        }
    }

    fn shrink_to_fit(&mut self) {
        self.capacity = self.len;
        if self.is_all_in_front() {
            self.buckets = None;
        }
        self.parts_with_memory().for_each(|part| part.shrink_to(fitted_capacity(part.len())));
    }

    fn parts_with_memory(&mut self) -> impl Iterator<Item = &mut Vec<T>> {
        iter::once(&mut self.front).chain(self.buckets.as_deref_mut().map(Buckets::all_mut).unwrap_or_default())
    }

    /// Brings the memory within its budget.
    #[inline(never)]
    pub(super) fn trim(&mut self) {
        self.has_grown = false;
        let budget = memory_budget(self.capacity, size_of::<T>()).saturating_sub(size_of::<Buckets<T>>());
        let spare = |part: &Vec<T>| part.capacity().saturating_sub(trimmed_capacity(part.len())) * size_of::<T>();
        while self.parts_with_memory().map(|part| part.capacity() * size_of::<T>()).sum::<usize>() > budget
            && let Some(part) = self.parts_with_memory().max_by_key(|part| spare(part)).filter(|part| spare(part) > 0)
        {
            part.shrink_to(trimmed_capacity(part.len()));
        }
    }
}
