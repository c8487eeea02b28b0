//! The dense layout: the values of consecutive indices in one chunk, and nothing else.

use core::ops::Range;

use super::{policy, split_out};
use crate::raw::Buffer;
use crate::{CHUNK_LEN, position_of};

#[derive(Clone)]
pub(crate) struct Dense<T> {
    /// The index of the first value.
    pub(super) first: u64,
    pub(super) values: Buffer<(), T>,
}

impl<T> Dense<T> {
    /// The offset that an index has, if it is one of these.
    #[inline]
    pub(super) fn offset(&self, index: u64) -> usize {
        usize::try_from(index.wrapping_sub(self.first)).unwrap_or(usize::MAX)
    }

    /// The index after the last value.
    #[inline]
    pub(super) fn end(&self) -> u64 {
        self.first + self.values.len() as u64
    }

    #[inline]
    pub(super) fn get(&self, index: u64) -> Option<&T> {
        self.values.values().get(self.offset(index))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: u64) -> Option<&mut T> {
        let offset = self.offset(index);
        self.values.columns_mut().1.get_mut(offset)
    }

    #[inline]
    pub(super) fn search(&self, index: u64) -> Result<usize, usize> {
        let (offset, len) = (self.offset(index), self.values.len());
        if offset < len { Ok(offset) } else { Err(if index < self.first { 0 } else { len }) }
    }

    /// Whether a value at `index` would leave no hole.
    #[inline]
    pub(super) fn adjoins(&self, index: u64) -> bool {
        index == self.end() || index + 1 == self.first
    }

    /// Makes room for `extra` values at `offset`, which is one of the ends, as far as the chunk reaches.
    pub(super) fn make_room(&mut self, offset: usize, extra: usize) {
        let (len, mut capacity) = (self.values.len(), self.values.capacity());
        if capacity - len < extra.max(len / 2) {
            capacity = if len == 0 { extra } else { (capacity + extra).next_power_of_two().max(4) }.min(CHUNK_LEN);
        }
        let (free, before) = (capacity - len, position_of(self.first));
        let front = policy::front_share(&self.values, offset, free, true).min(free.saturating_sub(extra - 1));
        // Room outside the chunk would be of no use.
        self.values.reshape(capacity, front.min(before).max(free.saturating_sub(CHUNK_LEN - before - len)));
    }

    #[inline]
    pub(super) fn insert(&mut self, offset: usize, index: u64, value: T) {
        self.values.insert(offset, (), value);
        self.first = self.first.min(index);
    }

    /// Whether losing the values at `offsets` would leave no hole.
    #[inline]
    pub(super) fn is_at_an_end(&self, offsets: Range<usize>) -> bool {
        offsets.start == 0 || offsets.end == self.values.len()
    }

    #[inline]
    pub(super) fn pop(&mut self, from_back: bool) -> Option<(u64, T)> {
        let ((), value) = self.values.pop(from_back)?;
        let index = if from_back { self.end() } else { self.first };
        self.first += u64::from(!from_back);
        Some((index, value))
    }

    /// `offsets` must be at an end.
    pub(super) fn split_out(&mut self, offsets: Range<usize>) -> Self {
        let first = self.first + offsets.start as u64;
        if offsets.start == 0 {
            self.first += offsets.end as u64;
        }
        Self { first, values: split_out(&mut self.values, offsets) }
    }
}
