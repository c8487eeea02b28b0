//! The packed layout: the values side by side, and a sorted list of their positions.
//!
//! Invariant: `positions` ascends strictly and is as long as `values`.

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use crate::CHUNK_LEN;

/// Eight positions fit in the room of a pointer and a length, so a tiny chunk costs one allocation.
pub(super) type Positions = SmallVec<[u16; 8]>;

const _: () = assert!(CHUNK_LEN <= 1 << u16::BITS);

#[derive(Clone)]
pub(crate) struct Packed<T> {
    pub(super) values: Vec<T>,
    pub(super) positions: Positions,
}

impl<T> Packed<T> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { values: Vec::with_capacity(capacity), positions: Positions::with_capacity(capacity) }
    }

    /// Takes over a buffer, whose values get the first positions.
    pub(super) fn from_vec(values: Vec<T>) -> Self {
        let mut positions = Positions::new();
        if !values.is_empty() {
            positions.reserve_exact(values.capacity().min(2 * values.len()));
            positions.extend((0..values.len()).map(|position| position as u16));
        }
        Self { values, positions }
    }

    /// The offset of a position's value, or else where it would go.
    #[inline]
    pub(super) fn search(&self, position: usize) -> Result<usize, usize> {
        self.positions.binary_search(&(position as u16))
    }

    /// The offset of the first value at or after `position`, which may be `CHUNK_LEN`.
    #[inline]
    fn offset_from(&self, position: usize) -> usize {
        match position {
            0 => 0,
            CHUNK_LEN.. => self.values.len(),
            _ => self.positions.partition_point(|&other| usize::from(other) < position),
        }
    }

    /// The offsets of the values in a range of positions.
    #[inline]
    pub(super) fn offsets(&self, range: Range<usize>) -> Range<usize> {
        self.offset_from(range.start)..self.offset_from(range.end)
    }

    /// One past the last position in use.
    #[inline]
    pub(super) fn extent(&self) -> usize {
        self.positions.last().map_or(0, |&last| usize::from(last) + 1)
    }

    /// The capacity of the larger buffer that takes memory.
    pub(super) fn capacity(&self) -> usize {
        self.positions.capacity().max(if size_of::<T>() == 0 { 0 } else { self.values.capacity() })
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.values.len() == self.values.capacity() || self.positions.len() == self.positions.capacity()
    }

    /// Grows by half rather than doubling, since most chunks of a sparse array stay near the size they first reach.
    pub(super) fn grow(&mut self) {
        let extra = match self.values.len() {
            0 => 1,
            len @ 1..4 => 4 - len,
            len @ 4..8 => 8 - len,
            len => (len / 2).max(8),
        };
        self.values.reserve_exact(extra);
        self.positions.reserve_exact(extra);
    }

    pub(super) fn shrink_to(&mut self, capacity: usize) {
        self.values.shrink_to(capacity);
        if self.positions.capacity() > capacity.max(self.positions.inline_size()) {
            self.positions.grow(capacity);
        }
    }

    pub(super) fn remove(&mut self, offset: usize) -> T {
        self.positions.remove(offset);
        self.values.remove(offset)
    }

    pub(super) fn truncate(&mut self, from: usize) {
        let kept = self.offset_from(from);
        self.positions.truncate(kept);
        self.values.truncate(kept);
    }

    pub(super) fn next_hole(&self, from: usize) -> usize {
        self.search(from).map_or(from, |offset| from + run_len(&self.positions[offset..]))
    }
}

/// How many consecutive numbers `positions` starts with. It gallops, so short runs and long ones are both quick.
#[inline]
pub(super) fn run_len(positions: &[u16]) -> usize {
    let in_run = |offset: usize| positions.get(offset).is_some_and(|&at| usize::from(at - positions[0]) == offset);
    let mut stride = 1;
    while in_run(stride) {
        stride *= 2;
    }
    let mut last = stride / 2;
    stride /= 4;
    while stride > 0 {
        last += if in_run(last + stride) { stride } else { 0 };
        stride /= 2;
    }
    positions.len().min(last + 1)
}
