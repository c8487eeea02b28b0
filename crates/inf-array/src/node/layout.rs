//! What each layout does.

use core::ops::Range;

use crate::index::{End, Shape};
use crate::raw::Part;

/// Any index may be passed.
pub(crate) trait Layout<T> {
    /// One without values, with just the room for those of a shape.
    fn for_shape(shape: Shape) -> Self;

    fn count(&self) -> usize;

    fn capacity(&self) -> usize;

    /// The offset of an index's value, or else what `has_room` and `insert` need to know of where it would go.
    fn search(&self, index: u64) -> Result<usize, usize>;

    fn part(&self) -> Part<'_, &[T]>;

    fn part_mut(&mut self) -> Part<'_, &mut [T]>;

    #[inline]
    fn offsets(&self) -> Range<usize> {
        self.part().offsets()
    }

    #[inline]
    fn end_offset(&self, side: End) -> usize {
        if side == End::Back { self.offsets().end - 1 } else { self.offsets().start }
    }

    #[inline]
    fn index_at(&self, offset: usize) -> u64 {
        self.part().index_at(offset)
    }

    /// Whether a new value can go where a search for `index` led, at little cost.
    fn has_room(&self, offset: usize, index: u64) -> bool;

    /// There must be room.
    fn insert(&mut self, offset: usize, index: u64, value: T);

    /// Whether `index` is above the values, and `push` can add it.
    fn can_push(&self, index: u64) -> bool;

    /// A quicker `insert`, which `can_push` must allow.
    fn push(&mut self, index: u64, value: T);

    /// Whether the value at an offset can be removed, at little cost.
    fn can_remove(&self, offset: usize) -> bool;

    fn remove(&mut self, offset: usize) -> T;

    /// Takes the value at one end of a node that is being used up, and is not searched again.
    fn pop(&mut self, side: End) -> Option<(u64, T)>;
}
