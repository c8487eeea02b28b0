//! The dense layout: one run, and nothing else.

use super::Layout;
use super::room::{front_share, side_with_room};
use crate::index::{CHUNK_LEN, End, Shape, position_of};
use crate::raw::{Buffer, Labels, Part};
use crate::tuning::dense_capacity;

#[derive(Clone)]
pub(crate) struct Dense<T> {
    /// The index of the first value.
    pub(super) first: u64,
    pub(crate) values: Buffer<(), T>,
}

impl<T> Dense<T> {
    /// The offset that an index has, if it is one of these.
    #[inline]
    pub(super) fn offset(&self, index: u64) -> usize {
        usize::try_from(index.wrapping_sub(self.first)).unwrap_or(usize::MAX)
    }

    #[inline]
    pub(crate) fn get(&self, index: u64) -> Option<&T> {
        self.values.values().get(self.offset(index))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: u64) -> Option<&mut T> {
        let offset = self.offset(index);
        self.part_mut().get(offset)
    }

    /// Whether `index` is the one after the last value, in the same chunk.
    #[inline]
    pub(crate) fn ends_at(&self, index: u64) -> bool {
        self.offset(index) == self.values.len() && position_of(index) > 0
    }

    /// Makes room for `extra` values at `offset`, which is one of the ends, as far as the chunk reaches.
    pub(crate) fn reserve(&mut self, offset: usize, extra: usize) {
        let len = self.values.len();
        let capacity = dense_capacity(len, self.values.capacity(), extra);
        let (free, before) = (capacity - len, position_of(self.first));
        let front = if offset == 0 { free } else { free.saturating_sub(extra) };
        let front = front.min(front_share(&self.values, offset, free));
        // Room outside the chunk would be of no use.
        self.values.reshape(capacity, front.min(before).max(free.saturating_sub(CHUNK_LEN - before - len)));
    }
}

impl<T> Layout<T> for Dense<T> {
    fn for_shape(shape: Shape) -> Self {
        Self { first: shape.first, values: Buffer::with_room(shape.count, 0) }
    }

    #[inline]
    fn count(&self) -> usize {
        self.values.len()
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.values.capacity()
    }

    #[inline]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let (offset, len) = (self.offset(index), self.values.len());
        if offset < len { Ok(offset) } else { Err(if index < self.first { 0 } else { len }) }
    }

    #[inline]
    fn part(&self) -> Part<'_, &[T]> {
        Part::new(self.first, Labels::Plain, self.values.values())
    }

    #[inline]
    fn part_mut(&mut self) -> Part<'_, &mut [T]> {
        Part::new(self.first, Labels::Plain, self.values.columns_mut().1)
    }

    #[inline]
    fn has_room(&self, offset: usize, index: u64) -> bool {
        let comes_first = index.wrapping_add(1) == self.first && position_of(self.first) > 0;
        (self.ends_at(index) || comes_first) && side_with_room(&self.values, offset).is_some()
    }

    #[inline]
    fn insert(&mut self, offset: usize, index: u64, value: T) {
        let side = side_with_room(&self.values, offset).expect("there is room");
        self.values.insert(offset, side, (), value);
        if offset == 0 {
            self.first = index;
        }
    }

    #[inline]
    fn can_push(&self, index: u64) -> bool {
        self.ends_at(index) && self.values.back_room() > 0
    }

    #[inline]
    fn push(&mut self, _: u64, value: T) {
        self.values.push((), value);
    }

    #[inline]
    fn can_remove(&self, offset: usize) -> bool {
        offset == 0 || offset + 1 == self.values.len()
    }

    #[inline]
    fn remove(&mut self, offset: usize) -> T {
        self.pop(if offset > 0 { End::Back } else { End::Front }).expect("the offset is that of a value").1
    }

    #[inline]
    fn pop(&mut self, side: End) -> Option<(u64, T)> {
        let ((), value) = self.values.pop(side)?;
        let index = self.index_at(if side == End::Back { self.values.len() } else { 0 });
        self.first = self.first.wrapping_add((side == End::Front).into());
        Some((index, value))
    }
}
