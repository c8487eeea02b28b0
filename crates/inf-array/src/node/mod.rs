//! A *node* holds the values of a stretch of indices, in one of three layouts. The layout changes costs, never results.
//!
//! They follow the three containers of Roaring bitmaps, with a value for each member: *dense* is a run, *bitmap* is a
//! bitmap, and *sorted* is an array. A sorted node keeps a *label* beside each value. It is *narrow*, with 16-bit
//! positions for labels, or *wide*, with whole indices. Only a wide node reaches across chunks.
//!
//! A *slot* is the room for one value, and an *offset* counts the slots of a node. This file has the calls that leave
//! the layout as it is.

/// Writes an expression once for every layout.
macro_rules! each {
    ($node:expr, $layout:ident => $body:expr) => {
        match $node {
            Node::Dense($layout) => $body,
            Node::Bitmap($layout) => $body,
            Node::Narrow($layout) => $body,
            Node::Wide($layout) => $body,
        }
    };
}

mod bitmap;
mod convert;
mod dense;
mod layout;
mod lookup;
mod part;
mod room;
mod sorted;
mod sweep;

use core::ops::{Range, RangeInclusive};
use core::{iter, mem};

use bitmap::Bitmap;
use dense::Dense;
pub(crate) use layout::Layout;
pub(crate) use lookup::Lookup;
use sorted::Sorted;
pub(crate) use sweep::Stride;

use crate::index::{End, Shape, number_of};
use crate::policy::{self, Kind};
use crate::raw::{Buffer, Part};
use crate::tuning::rarely;

#[derive(Clone)]
#[repr(u8)] // A plain tag is quicker to test than one that hides in a field.
pub(crate) enum Node<T> {
    Dense(Dense<T>) = Kind::Dense as u8,
    Bitmap(Bitmap<T>) = Kind::Bitmap as u8,
    Narrow(Sorted<u16, T>) = Kind::Narrow as u8,
    Wide(Sorted<u64, T>) = Kind::Wide as u8,
}

/// All of a node's slots, and the way to search them if it is narrow.
pub(crate) type View<'a, S> = (Part<'a, S>, Option<Lookup<'a>>);

impl<T> Default for Node<T> {
    #[inline]
    fn default() -> Self {
        Self::wide(Buffer::new())
    }
}

/// Reading. What speaks of the first or last value needs one.
impl<T> Node<T> {
    #[inline]
    pub(crate) const fn wide(entries: Buffer<u64, T>) -> Self {
        Self::Wide(Sorted::of(entries))
    }

    #[inline]
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Dense(_) => Kind::Dense,
            Self::Bitmap(_) => Kind::Bitmap,
            Self::Narrow(_) => Kind::Narrow,
            Self::Wide(_) => Kind::Wide,
        }
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        each!(self, layout => layout.count())
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        each!(self, layout => layout.capacity())
    }

    /// The number of its chunk. A wide node has none.
    #[inline]
    pub(crate) fn chunk_number(&self) -> Option<u64> {
        (self.kind() != Kind::Wide).then(|| number_of(self.end_index(End::Front)))
    }

    /// From the offset of the first value to that of the last.
    #[inline]
    pub(crate) fn offsets(&self) -> Range<usize> {
        each!(self, layout => layout.offsets())
    }

    /// The offsets of the values in a range that is not empty, and of any holes among them that have one.
    pub(crate) fn offsets_in(&self, indices: &RangeInclusive<u64>) -> Range<usize> {
        self.part().within(indices.clone()).offsets()
    }

    /// The offset of the first value at or after an index, which must not be above the last.
    pub(crate) fn first_from(&self, index: u64) -> usize {
        let mut rest = self.part().within(index..=u64::MAX);
        rest.pop_first();
        rest.offsets().start - 1
    }

    #[inline]
    pub(crate) fn index_at(&self, offset: usize) -> u64 {
        each!(self, layout => layout.index_at(offset))
    }

    /// The offset of the first or last value.
    #[inline]
    pub(crate) fn end_offset(&self, side: End) -> usize {
        each!(self, layout => layout.end_offset(side))
    }

    /// The index of the first or last value.
    #[inline]
    pub(crate) fn end_index(&self, side: End) -> u64 {
        each!(self, layout => layout.index_at(layout.end_offset(side)))
    }

    #[inline(never)]
    pub(crate) fn shape(&self) -> Shape {
        Shape { count: self.count(), first: self.end_index(End::Front), last: self.end_index(End::Back) }
    }

    /// Whether this is a node of one chunk, with values on both sides of an index or at it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn covers(&self, index: u64) -> bool {
        match self {
            Self::Dense(dense) => dense.get(index).is_some(),
            Self::Bitmap(bitmap) => bitmap.covers(index),
            Self::Narrow(narrow) => (narrow.index_at(0)..=narrow.index_at(narrow.count() - 1)).contains(&index),
            Self::Wide(_) => false,
        }
    }

    #[inline]
    pub(crate) fn value_at(&self, offset: usize) -> &T {
        each!(self, layout => layout.part().get(offset)).expect("the offset is that of a value")
    }

    #[inline]
    pub(crate) fn value_at_mut(&mut self, offset: usize) -> &mut T {
        each!(self, layout => layout.part_mut().get(offset)).expect("the offset is that of a value")
    }

    #[inline]
    pub(crate) fn get(&self, index: u64) -> Option<&T> {
        each!(self, layout => layout.part().get(layout.search(index).ok()?))
    }

    /// The value at an index, unless it would have to be searched for.
    #[inline]
    pub(crate) fn get_mut_directly(&mut self, index: u64) -> Option<&mut T> {
        if let Self::Dense(dense) = self {
            return dense.get_mut(index);
        }
        rarely();
        if let Self::Bitmap(bitmap) = self { bitmap.slots.get_mut(bitmap.offset(index)) } else { None }
    }

    /// The offset of an index's value, or else the one to pass to `has_room` and `insert`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn search(&self, index: u64) -> Result<usize, usize> {
        each!(self, layout => layout.search(index))
    }

    /// As `search`, for the many callers that are too rare to repay a copy of it.
    #[inline(never)]
    pub(crate) fn find(&self, index: u64) -> Result<usize, usize> {
        self.search(index)
    }

    /// The offset that a new index would get, and whether there is room for it.
    #[inline(never)]
    pub(crate) fn vacancy(&self, index: u64) -> (usize, bool) {
        let offset = self.find(index).expect_err("the index is new");
        (offset, self.has_room(offset, index))
    }

    #[inline]
    pub(crate) fn part(&self) -> Part<'_, &[T]> {
        each!(self, layout => layout.part())
    }

    #[inline]
    pub(crate) fn part_mut(&mut self) -> Part<'_, &mut [T]> {
        each!(self, layout => layout.part_mut())
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_, &[T]> {
        if let Self::Narrow(narrow) = self { narrow.view() } else { (self.part(), None) }
    }

    #[inline]
    pub(crate) fn view_mut(&mut self) -> View<'_, &mut [T]> {
        if let Self::Narrow(narrow) = self { narrow.view_mut() } else { (self.part_mut(), None) }
    }

    #[inline]
    pub(crate) fn is_slack(&self) -> bool {
        policy::is_slack::<T>(self.kind(), self.count(), self.capacity())
    }

    #[inline]
    pub(crate) fn is_reusable(&self) -> bool {
        policy::is_reusable(self.kind(), self.capacity())
    }

    #[cfg(test)]
    pub(crate) fn check(&self) {
        match self {
            Self::Wide(wide) => assert!(wide.count() <= policy::wide_limit::<T>(1), "a wide node is short"),
            _ => assert!(self.shape().is_in_one_chunk() && self.capacity() <= crate::index::CHUNK_LEN),
        }
        match self {
            Self::Narrow(narrow) => narrow.check(),
            Self::Wide(wide) => wide.check(),
            _ => {}
        }
    }
}

/// Adding and removing values.
impl<T> Node<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_room(&self, offset: usize, index: u64) -> bool {
        each!(self, layout => layout.has_room(offset, index))
    }

    /// There must be room.
    #[inline(never)]
    pub(crate) fn insert(&mut self, offset: usize, index: u64, value: T) {
        each!(self, layout => layout.insert(offset, index, value));
    }

    /// Whether `index` is above the values, and has room there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn can_push(&self, index: u64) -> bool {
        each!(self, layout => layout.can_push(index))
    }

    /// `can_push` must allow it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, index: u64, value: T) {
        each!(self, layout => layout.push(index, value));
    }

    /// Replaces an index's value and gives the old one, or adds it if `may_add` and there is room, or hands it back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn try_insert(&mut self, index: u64, value: T, may_add: bool) -> Result<Option<T>, T> {
        each!(self, layout => match layout.search(index) {
            Ok(offset) => Ok(layout.part_mut().get(offset).map(|old| mem::replace(old, value))),
            Err(offset) if may_add && layout.has_room(offset, index) => {
                layout.insert(offset, index, value);
                Ok(None)
            }
            Err(_) => Err(value),
        })
    }

    /// Removes an index's value if `can_remove` allows it. Or else gives its offset, if it has one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn try_remove(&mut self, index: u64) -> Result<T, Option<usize>> {
        each!(self, layout => {
            // Queues and windows remove their first value, which needs no search.
            let first = layout.offsets().next().filter(|&first| layout.index_at(first) == index);
            let offset = if let Some(first) = first { first } else { layout.search(index).map_err(|_| None)? };
            if layout.can_remove(offset) { Ok(layout.remove(offset)) } else { Err(Some(offset)) }
        })
    }

    #[inline]
    pub(crate) fn can_remove(&self, offset: usize) -> bool {
        each!(self, layout => layout.can_remove(offset))
    }

    /// `can_remove` must allow it.
    #[inline]
    pub(crate) fn remove(&mut self, offset: usize) -> T {
        each!(self, layout => layout.remove(offset))
    }

    /// Removes the first or last value, which is always cheap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remove_end(&mut self, side: End) -> (u64, T) {
        each!(self, layout => {
            let offset = layout.end_offset(side);
            (layout.index_at(offset), layout.remove(offset))
        })
    }

    /// Takes the value at one end of a node that is being used up, and is not searched again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, side: End) -> Option<(u64, T)> {
        each!(self, layout => layout.pop(side))
    }

    /// Gives up all values, ascending.
    #[inline]
    pub(crate) fn fold<A>(mut self, init: A, f: impl FnMut(A, (u64, T)) -> A) -> A {
        each!(&mut self, layout => iter::from_fn(|| layout.pop(End::Front)).fold(init, f))
    }
}
