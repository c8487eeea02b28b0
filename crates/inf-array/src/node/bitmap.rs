//! The bitmap layout: a slot and a bit for each index of a stretch of one chunk.
//!
//! Slots of a block that it kept, or took over from a dense node, may lie outside the chunk, and are never used.

use alloc::boxed::Box;
use core::mem;
use core::ops::Range;

use super::{Dense, Layout, Node};
use crate::index::{CHUNK_LEN, End, Shape, number_of, position_of};
use crate::raw::{Buffer, Part, SparseVec};
use crate::tuning::{KEPT_BLOCK_FACTOR, bitmap_room};

#[derive(Clone)]
pub(crate) struct Bitmap<T> {
    /// The index of slot 0, wrapping.
    base: u64,
    pub(crate) slots: SparseVec<T>,
}

impl<T> Bitmap<T> {
    /// Takes the buffer of a dense node, whose values stay where they are.
    pub(super) fn from_dense(dense: &mut Dense<T>) -> Self {
        let base = dense.first.wrapping_sub(dense.values.front_room() as u64);
        Self { base, slots: SparseVec::from_buffer(mem::replace(&mut dense.values, Buffer::new())) }
    }

    /// The offset that an index has, if it has a slot.
    #[inline]
    pub(crate) fn offset(&self, index: u64) -> usize {
        usize::try_from(index.wrapping_sub(self.base)).unwrap_or(usize::MAX)
    }

    /// Whether an index lies from the first value to the last, where no other node can have it.
    #[inline]
    pub(crate) fn covers(&self, index: u64) -> bool {
        self.offsets().contains(&self.offset(index))
    }

    /// Shows `visit` each of `offsets` that has a value, which it may remove.
    #[inline]
    pub(super) fn visit(&mut self, offsets: Range<usize>, mut visit: impl FnMut(&mut Self, usize)) {
        for start in offsets.clone().step_by(64) {
            let mut mask = self.slots.bits().word_of(start..offsets.end);
            while mask != 0 {
                visit(self, start + mask.trailing_zeros() as usize);
                mask &= mask - 1;
            }
        }
    }

    /// Grows to have a slot for `index`, and some beyond. With `trims`, it gives up most free slots at the other end,
    /// and otherwise those that are too far off to suit a value.
    pub(super) fn reserve(&mut self, index: u64, grown: Shape, trims: bool) {
        let (span, offsets) = (grown.span(), self.offsets());
        let (room, kept) = bitmap_room::<T>(grown.count, span, trims);
        let (front, back) = match index == grown.first {
            true => (room, kept.min(self.capacity() - offsets.end)),
            false => (kept.min(offsets.start), room),
        };
        let (front, back) = (front.min(position_of(grown.first)), back.min(CHUNK_LEN - 1 - position_of(grown.last)));
        let base = grown.first - front as u64;
        let wanted = front + span + back;
        let capacity =
            if (wanted..KEPT_BLOCK_FACTOR * wanted).contains(&self.capacity()) { self.capacity() } else { wanted };
        self.slots.reshape(capacity, (self.index_at(offsets.start) - base) as usize);
        self.base = base;
    }
}

impl Node<()> {
    /// A bitmap node whose first bit is for the index `base`. Some bit must be set, and all must lie in one chunk.
    #[inline]
    pub(crate) fn from_bits(base: u64, words: Box<[u64]>) -> Self {
        Self::Bitmap(Bitmap { base, slots: SparseVec::from_words(words) })
    }
}

impl<T> Layout<T> for Bitmap<T> {
    fn for_shape(shape: Shape) -> Self {
        Self { base: shape.first, slots: SparseVec::with_capacity(shape.span()) }
    }

    #[inline]
    fn count(&self) -> usize {
        self.slots.bits().count()
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.slots.bits().len()
    }

    #[inline]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let offset = self.offset(index);
        if self.slots.bits().contains(offset) { Ok(offset) } else { Err(offset) }
    }

    #[inline]
    fn part(&self) -> Part<'_, &[T]> {
        self.slots.part(self.base)
    }

    #[inline]
    fn part_mut(&mut self) -> Part<'_, &mut [T]> {
        self.slots.part_mut(self.base)
    }

    #[inline]
    fn has_room(&self, offset: usize, index: u64) -> bool {
        offset < self.capacity() && number_of(index) == number_of(self.index_at(self.offsets().start))
    }

    #[inline]
    fn insert(&mut self, offset: usize, _: u64, value: T) {
        self.slots.insert(offset, value);
    }

    #[inline]
    fn can_push(&self, index: u64) -> bool {
        self.offset(index) >= self.offsets().end && self.has_room(self.offset(index), index)
    }

    #[inline]
    fn push(&mut self, index: u64, value: T) {
        self.slots.insert(self.offset(index), value);
    }

    #[inline]
    fn can_remove(&self, _: usize) -> bool {
        true
    }

    #[inline]
    fn remove(&mut self, offset: usize) -> T {
        self.slots.remove(offset).expect("the offset is that of a value")
    }

    #[inline]
    fn pop(&mut self, side: End) -> Option<(u64, T)> {
        let offset = if side == End::Back { self.offsets().next_back() } else { self.offsets().next() }?;
        Some((self.index_at(offset), self.slots.remove(offset)?))
    }
}
