//! Changing a node's layout or the size of its buffer, as `policy` decides. None of this runs the user's code.

use core::cell::Cell;
use core::ops::Range;
use core::{iter, mem};

use super::policy::{self, Kind, Shape};
use super::{Dense, Layout, Node, Packed, Page, split_out};
use crate::raw::{Buffer, Spread};
use crate::{CHUNK_LEN, base_of, number_of, position_of};

impl<T> Layout<T> {
    /// As `collect`, with the first values of a buffer, which it can move as one block. It asks for each
    /// one's index at most once, in order.
    pub(super) fn from_buffer<K: Copy>(
        kind: Kind,
        shape: Shape,
        slots: usize,
        buffer: &mut Buffer<K, T>,
        index_of: impl Fn(K) -> u64,
    ) -> Self {
        let (offsets, position_of) = (0..shape.count, |key| position_of(index_of(key)));
        match kind {
            Kind::Dense => Self::Dense(Dense { first: shape.first, values: buffer.move_out(offsets, drop) }),
            Kind::Packed => Self::Packed(Packed::new(buffer.move_out(offsets, |key| position_of(key) as u16))),
            Kind::Spread => {
                let mut spread = Spread::with_capacity(slots);
                buffer.sift(offsets, |key, slot| drop(slot.take().map(|value| spread.insert(position_of(key), value))));
                Self::Spread(spread)
            }
            Kind::Page => Self::Page(buffer.move_out(offsets, index_of)),
        }
    }

    /// Takes `shape.count` ascending entries. A spread layout gets `slots`, and the others no room to spare.
    pub(super) fn collect(kind: Kind, shape: Shape, slots: usize, entries: impl Iterator<Item = (u64, T)>) -> Self {
        fn buffer<K: Copy, T>(count: usize, entries: impl Iterator<Item = (K, T)>) -> Buffer<K, T> {
            let mut buffer = Buffer::with_room(count, 0);
            buffer.fill(entries);
            buffer
        }

        let Shape { count, first, .. } = shape;
        match kind {
            Kind::Dense => Self::Dense(Dense { first, values: buffer(count, entries.map(|(_, value)| ((), value))) }),
            Kind::Spread => {
                let mut spread = Spread::with_capacity(slots);
                entries.take(count).for_each(|(index, value)| drop(spread.insert(position_of(index), value)));
                Self::Spread(spread)
            }
            Kind::Packed => Self::Packed(Packed::new(buffer(
                count,
                entries.map(|(index, value)| (position_of(index) as u16, value)),
            ))),
            Kind::Page => Self::Page(buffer(count, entries)),
        }
    }
}

impl<T> Node<T> {
    pub(crate) fn kind(&self) -> Kind {
        match self.layout {
            Layout::Dense(_) => Kind::Dense,
            Layout::Spread(_) => Kind::Spread,
            Layout::Packed(_) => Kind::Packed,
            Layout::Page(_) => Kind::Page,
        }
    }

    fn capacity(&self) -> usize {
        match &self.layout {
            Layout::Dense(dense) => dense.values.capacity(),
            Layout::Spread(spread) => spread.capacity(),
            Layout::Packed(packed) => packed.entries.capacity(),
            Layout::Page(page) => page.capacity(),
        }
    }

    pub(super) fn shape(&self) -> Shape {
        Shape { count: self.count(), first: self.first_index(), last: self.last_index() }
    }

    /// Gives the values another layout, with `slots` if that is spread. There must be a value.
    fn convert(&mut self, kind: Kind, slots: usize) {
        let (shape, base) = (self.shape(), base_of(self.key));
        self.layout = match &mut self.layout {
            Layout::Dense(dense) if kind == Kind::Spread => {
                dense.values.reshape(slots, position_of(dense.first));
                Layout::Spread(Spread::from_buffer(mem::replace(&mut dense.values, Buffer::new())))
            }
            Layout::Dense(Dense { first, values }) => {
                let next = Cell::new(*first);
                Layout::from_buffer(kind, shape, slots, values, |()| next.replace(next.get() + 1))
            }
            Layout::Packed(packed) => {
                Layout::from_buffer(kind, shape, slots, &mut packed.entries, |position| base + u64::from(position))
            }
            Layout::Page(page) => Layout::from_buffer(kind, shape, slots, page, |index| index),
            _ => Layout::collect(kind, shape, slots, iter::from_fn(|| self.pop(false))),
        };
    }

    /// Converts to a layout in which values of this shape may have holes between them.
    pub(super) fn allow_holes(&mut self, shape: Shape) {
        self.convert(shape.kind_with_holes::<T>(shape.slots()), shape.roomy_slots());
    }

    /// Converts to a layout that can cheaply lose the value at `offset`, and gives its new offset.
    #[cold]
    pub(super) fn allow_hole_at(&mut self, offset: usize) -> usize {
        let (index, shape) = (self.index_at(offset), self.shape());
        if policy::may_shift(shape.count, offset) {
            self.allow_holes(shape);
        } else {
            self.convert(Kind::Spread, shape.roomy_slots());
        }
        self.search(index).expect("the value is still there")
    }

    /// Takes a step towards a layout and a buffer with room for `index`, for which a search gave `offset`. A page must
    /// not be full. `follows_full_chunk` tells that this chunk is likely to fill as well.
    pub(crate) fn make_room(&mut self, offset: usize, index: u64, follows_full_chunk: bool) {
        match &mut self.layout {
            Layout::Page(page) => return policy::make_room(page, offset, policy::page_len::<T>()),
            Layout::Dense(dense) if dense.adjoins(index) => {
                let skips_doubling = follows_full_chunk && offset >= 64;
                return dense.make_room(offset, if skips_doubling { CHUNK_LEN - offset } else { 1 });
            }
            _ => {}
        }
        let shape = self.shape().with(index);
        let slots = shape.roomy_slots();
        match &mut self.layout {
            Layout::Spread(_) if policy::packs_on_growth::<T>(shape.count, slots) => {
                self.convert(Kind::Packed, 0);
            }
            Layout::Spread(spread) => spread.set_capacity(slots),
            Layout::Packed(packed) => {
                if policy::may_shift(packed.entries.len(), offset) && shape.kind_with_holes::<T>(slots) != Kind::Spread
                {
                    packed.make_room(offset);
                } else {
                    self.convert(Kind::Spread, slots);
                }
            }
            _ => self.allow_holes(shape),
        }
    }

    /// If this is a dense chunk that ends right before `index`, gives its buffer with room for `extra` more values.
    pub(crate) fn reserve_dense(&mut self, index: u64, extra: usize) -> Option<&mut Buffer<(), T>> {
        let Layout::Dense(dense) = &mut self.layout else { return None };
        if dense.end() == index && dense.values.back_room() < extra {
            dense.make_room(dense.values.len(), extra);
        }
        (dense.end() == index).then_some(&mut dense.values)
    }

    /// Whether most of the node's memory is unused.
    #[inline]
    pub(crate) fn is_slack(&self) -> bool {
        match &self.layout {
            Layout::Spread(spread) => policy::wastes::<T>(self.count(), spread.capacity(), policy::MOST_WASTE),
            _ => policy::is_slack(self.count(), self.capacity()),
        }
    }

    /// Gives memory back if most of it is unused. The last call found `count_before` values, and left at least one.
    pub(crate) fn release_slack(&mut self, count_before: usize) {
        let count = self.count();
        match &mut self.layout {
            Layout::Dense(dense) => policy::release_slack(&mut dense.values),
            Layout::Spread(spread) => {
                let times = if 2 * count <= count_before { policy::WASTE_AFTER_THINNING } else { policy::MOST_WASTE };
                if policy::wastes::<T>(count, spread.capacity(), times) {
                    self.shrink_to_fit();
                }
            }
            Layout::Packed(packed) => {
                policy::release_slack(&mut packed.entries);
                packed.review_guide();
            }
            Layout::Page(page) => policy::release_slack(page),
        }
    }

    /// Gives the values the layout that suits them best, with no room to spare. They must be of one chunk, the key's.
    pub(crate) fn shrink_to_fit(&mut self) {
        let shape = self.shape();
        match (shape.kind::<T>(), &mut self.layout) {
            (Kind::Dense, Layout::Dense(dense)) => dense.values.reshape(shape.count, 0),
            (Kind::Spread, Layout::Spread(spread)) => spread.set_capacity(shape.slots()),
            (Kind::Packed | Kind::Spread, Layout::Packed(packed)) => {
                packed.entries.reshape(shape.count, 0);
                packed.review_guide();
            }
            (kind, _) => self.convert(kind, shape.slots()),
        }
    }

    /// What is worth keeping of a node without values, for `for_index`.
    pub(crate) fn into_spare(self) -> Option<Layout<T>> {
        (matches!(self.kind(), Kind::Dense | Kind::Page) && self.capacity() <= policy::SMALL_BUFFER)
            .then_some(self.layout)
    }

    /// Makes this a page, and appends the values of `next`, which lie above its own. Without one, it leaves room for a
    /// value.
    pub(crate) fn merge_into_page(&mut self, mut next: Option<Self>) {
        let mut page = Page::with_room(self.count() + next.as_ref().map_or(1, Self::count), 0);
        for node in iter::once(&mut *self).chain(&mut next) {
            if !node.is_page() {
                node.convert(Kind::Page, 0);
            }
            let Layout::Page(values) = &mut node.layout else { unreachable!("it was converted") };
            values.move_to(0..values.len(), &mut page, |index| index);
        }
        self.layout = Layout::Page(page);
    }

    /// The offsets of the values in a range of any indices. For a spread node they include holes.
    pub(super) fn offsets_in(&self, indices: Range<u64>) -> Range<usize> {
        let all = self.offsets();
        let offset = |index| match index {
            _ if all.is_empty() || index <= self.index_at(all.start) => all.start,
            _ if index > self.index_at(all.end - 1) => all.end,
            _ => self.search(index).unwrap_or_else(|offset| offset),
        };
        offset(indices.start)..offset(indices.end)
    }

    /// Moves the values in a range of indices to a node of their own, if there are any.
    pub(crate) fn split_out(&mut self, indices: Range<u64>) -> Option<Self> {
        let (offsets, base) = (self.offsets_in(indices.clone()), base_of(self.key));
        if offsets.is_empty() {
            return None;
        }
        let layout = match &mut self.layout {
            Layout::Dense(dense) if dense.is_at_an_end(offsets.clone()) => Layout::Dense(dense.split_out(offsets)),
            Layout::Dense(_) => {
                self.allow_holes(self.shape());
                return self.split_out(indices);
            }
            Layout::Spread(spread) => {
                let bits = spread.bits();
                let (first, last) = (bits.first_one(offsets.clone())?, bits.last_one(offsets.clone())?);
                let shape =
                    Shape { count: bits.count_in(offsets), first: base + first as u64, last: base + last as u64 };
                let mut from = first;
                let entries = iter::from_fn(|| {
                    from = spread.bits().first_one(from..last + 1)?;
                    Some((base + from as u64, spread.remove(from)?))
                });
                Layout::collect(shape.kind::<T>(), shape, shape.slots(), entries)
            }
            Layout::Packed(packed) => Layout::Packed(packed.split_out(offsets)),
            Layout::Page(page) => Layout::Page(split_out(page, offsets)),
        };
        let mut piece = Self { key: self.key, layout };
        piece.key = number_of(piece.first_index());
        Some(piece)
    }

    #[cfg(test)]
    pub(crate) fn check(&self) {
        assert!(self.count() > 0 && self.key <= number_of(self.first_index()));
        assert!(self.is_page() || self.key == number_of(self.last_index()));
        match &self.layout {
            Layout::Dense(_) => {}
            Layout::Spread(spread) => {
                let bits = spread.bits();
                assert_eq!(
                    bits.words(0..CHUNK_LEN).map(|(_, word)| word.count_ones()).sum::<u32>(),
                    bits.count() as u32
                );
                assert_eq!(bits.first_one(0..CHUNK_LEN), bits.extent().next());
                assert_eq!(bits.last_one(0..CHUNK_LEN), bits.extent().next_back());
                assert!(!self.is_slack());
            }
            Layout::Packed(packed) => packed.check(),
            Layout::Page(page) => {
                assert!(page.keys().is_sorted_by(|a, b| a < b) && page.capacity() <= policy::page_len::<T>())
            }
        }
    }
}
