//! Making nodes, and moving values between nodes of any layouts. None of this runs the user's code.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::sorted::Label;
use super::{Bitmap, Dense, Layout, Node, Sorted};
use crate::index::{CHUNK_LEN, Shape, position_of};
use crate::policy::{self, Kind};
use crate::raw::Buffer;
use crate::tuning::first_capacity;

impl<T> Node<T> {
    /// A node whose values from `first` on are `values`, in the same buffer. Its capacity must not pass a chunk's.
    pub(crate) fn from_vec(first: u64, values: Vec<T>) -> Self {
        Self::Dense(Dense { first, values: Buffer::from_vec(values) })
    }

    /// Gives an empty node one value, in its own buffer if it has one.
    #[inline]
    pub(crate) fn restart(&mut self, index: u64, value: T) {
        #[inline]
        fn refill<L: Copy, T>(buffer: &mut Buffer<L, T>, label: L, value: T) {
            match buffer.capacity() {
                0 => *buffer = Buffer::with_room(first_capacity::<T>(), 0),
                capacity => buffer.reshape(capacity, 0),
            }
            buffer.push(label, value);
        }
        if self.kind() != Kind::Dense && self.capacity() == 0 && policy::first_kind(index) == Kind::Dense {
            *self = Self::Dense(Dense { first: index, values: Buffer::new() });
        }
        match self {
            Self::Wide(wide) => refill(&mut wide.entries, index, value),
            Self::Dense(dense) => {
                dense.first = index;
                refill(&mut dense.values, (), value);
            }
            _ => unreachable!("no other layout is kept when it is empty"),
        }
    }

    /// A node with just the room for the values of a shape, which `fill` moves in, ascending.
    fn build(kind: Kind, shape: Shape, fill: impl FnOnce(&mut Self)) -> Self {
        let mut node = match kind {
            Kind::Dense => Self::Dense(Dense::for_shape(shape)),
            Kind::Bitmap => Self::Bitmap(Bitmap::for_shape(shape)),
            Kind::Narrow => Self::Narrow(Sorted::for_shape(shape)),
            Kind::Wide => Self::Wide(Sorted::for_shape(shape)),
        };
        fill(&mut node);
        if let Self::Narrow(narrow) = &mut node {
            narrow.review_table();
        }
        node
    }

    /// One node with the values of some that ascend, and have this shape together.
    pub(crate) fn unite(kind: Kind, shape: Shape, nodes: impl IntoIterator<Item = Self>) -> Self {
        Self::build(kind, shape, |target| nodes.into_iter().for_each(|mut node| node.move_to(node.offsets(), target)))
    }

    /// Moves the values at `offsets` to the back of a node that has the room. In a dense node they must be at an end.
    pub(crate) fn move_to(&mut self, offsets: Range<usize>, target: &mut Self) {
        match self {
            Self::Dense(dense) => {
                let mut index = dense.index_at(offsets.start).wrapping_sub(1);
                if offsets.start == 0 {
                    dense.first = dense.first.wrapping_add(offsets.end as u64);
                }
                target.take_from(&mut dense.values, offsets, |()| {
                    index = index.wrapping_add(1);
                    index
                });
            }
            Self::Bitmap(bitmap) => {
                bitmap.visit(offsets, |bitmap, offset| target.push(bitmap.index_at(offset), bitmap.remove(offset)));
            }
            Self::Narrow(narrow) => target.take_from_sorted(narrow, offsets),
            Self::Wide(wide) => target.take_from_sorted(wide, offsets),
        }
    }

    fn take_from_sorted<L: Label>(&mut self, source: &mut Sorted<L, T>, offsets: Range<usize>) {
        let base = source.base();
        source.thin(offsets.clone(), |entries| self.take_from(entries, offsets, |label| base + label.into()));
    }

    fn take_from<L: Copy>(
        &mut self,
        source: &mut Buffer<L, T>,
        offsets: Range<usize>,
        mut index: impl FnMut(L) -> u64,
    ) {
        match self {
            Self::Dense(dense) => {
                if dense.count() == 0 {
                    dense.first = index(source.labels()[offsets.start]);
                }
                source.move_to(offsets, &mut dense.values, drop);
            }
            Self::Bitmap(bitmap) => source.sift(offsets, |label, slot| {
                let offset = bitmap.offset(index(label));
                slot.take().into_iter().for_each(|value| _ = bitmap.slots.insert(offset, value));
            }),
            Self::Narrow(narrow) => {
                source.move_to(offsets, &mut narrow.entries, |label| position_of(index(label)) as u16)
            }
            Self::Wide(wide) => source.move_to(offsets, &mut wide.entries, index),
        }
    }

    /// Moves the values at `offsets`, if there are any, to a node of just their size. As `move_to`.
    pub(crate) fn move_out(&mut self, offsets: Range<usize>) -> Option<Self> {
        let shape = self.part().take_at(offsets.clone()).shape()?;
        Some(Self::build(policy::kind_at_rest::<T>(shape), shape, |target| self.move_to(offsets, target)))
    }

    /// Takes the values at any `offsets`, which leave out the first or the last value. At an end, it moves whichever
    /// side is shorter.
    pub(crate) fn cut(&mut self, offsets: Range<usize>) -> Option<Self> {
        let all = self.offsets();
        let rest = if offsets.start == all.start {
            offsets.end..all.end
        } else if offsets.end == all.end {
            all.start..offsets.start
        } else {
            if self.kind() == Kind::Dense && !offsets.is_empty() {
                self.convert(Kind::Bitmap, self.shape());
            }
            let shift = self.offsets().start - all.start;
            return self.move_out(offsets.start + shift..offsets.end + shift);
        };
        if offsets.len() <= rest.len() {
            return self.move_out(offsets);
        }
        self.move_out(rest).map(|rest| mem::replace(self, rest))
    }

    /// Changes the layout. The shape is that of the values, or of them and some that are to come.
    pub(crate) fn convert(&mut self, kind: Kind, shape: Shape) {
        *self = match self {
            Self::Dense(dense) if kind == Kind::Bitmap => Self::Bitmap(Bitmap::from_dense(dense)),
            _ => Self::build(kind, shape, |target| self.move_to(self.offsets(), target)),
        };
    }

    /// Gives the values the layout that suits them at rest, with no room to spare.
    pub(crate) fn shrink_to_fit(&mut self) {
        let shape = self.shape();
        let kind = policy::kind_at_rest::<T>(shape);
        if kind != self.kind() || self.capacity() > if kind == Kind::Bitmap { shape.span() } else { shape.count } {
            self.convert(kind, shape);
        }
    }

    /// Makes room for an index that the layout can hold. A wide node gets at most `wide_len` slots, and `may_trim` is
    /// asked before a bitmap gives up slots that it might need again.
    pub(crate) fn reserve(&mut self, index: u64, wide_len: usize, may_trim: impl FnOnce() -> bool) {
        let ((offset, has_room), grown) = (self.vacancy(index), self.shape().and(Shape::of_one(index)));
        match self {
            _ if has_room => {}
            Self::Dense(dense) => dense.reserve(offset, 1),
            Self::Bitmap(bitmap) => bitmap.reserve(index, grown, may_trim()),
            Self::Narrow(narrow) => narrow.reserve(offset, CHUNK_LEN),
            Self::Wide(wide) => wide.reserve(offset, wide_len.max(wide.capacity())),
        }
    }
}
