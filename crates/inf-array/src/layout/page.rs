//! The page layout: the values of any number of thin chunks, each beside its whole index.
//!
//! Invariant: the indices ascend strictly. In the directory, a page has at most `page_len` values, and all or none of
//! each chunk's. A longer one serves to gather values that are then carved into nodes.

use core::iter;
use core::ops::Range;

use super::contents::Room;
use super::policy::{self, Plan, Shape};
use super::sweep::{Stride, Update};
use super::{Contents, ExclusiveSheaf, Layout, Node, Part, SharedSheaf};
use crate::raw::Buffer;
use crate::search::partition_point;
use crate::{CHUNK_LEN, number_of, position_of};

pub(crate) type Page<T> = Buffer<u64, T>;

impl<T> Page<T> {
    /// The offsets of the values that share a chunk with the one at `offset`.
    pub(crate) fn chunk_around(&self, offset: usize) -> Range<usize> {
        let (indices, number) = (self.keys(), number_of(self.keys()[offset]));
        let start = indices[..offset].partition_point(|&index| number_of(index) < number);
        start..offset + indices[offset..].partition_point(|&index| number_of(index) == number)
    }

    /// Makes sure of room at the back, as much as there are values. It holds no more than two chunks' worth.
    pub(crate) fn reserve_as_many(&mut self) {
        if self.back_room() <= self.len() {
            self.reshape((2 * self.len()).max(self.capacity()).clamp(32, 2 * CHUNK_LEN), 0);
        }
    }

    /// Moves the first values into a node of just their size: one chunk if it has enough of them, or else as many whole
    /// chunks as fit in a page. There must be a value.
    pub(crate) fn carve(&mut self) -> Node<T> {
        let indices = self.keys();
        let (first, key) = (indices[0], number_of(indices[0]));
        let stands_alone = number_of(indices[policy::fewest_alone::<T>().min(indices.len()) - 1]) == key;
        let layout = if stands_alone {
            let count = self.chunk_around(0).end;
            let shape = Shape { count, first, last: indices[count - 1] };
            Layout::from_buffer(shape.plan::<T>(), self, |index| index)
        } else {
            let limit = policy::page_len::<T>();
            let count = match indices.get(limit) {
                Some(&next) if number_of(indices[limit - 1]) < number_of(next) => limit,
                Some(&next) => indices[..limit].partition_point(|&index| number_of(index) < number_of(next)),
                None => indices.len(),
            };
            Layout::Page(self.move_out(0..count, |index| index))
        };
        Node { key, layout }
    }
}

impl<T> Contents<T> for Page<T> {
    fn collect(plan: Plan, entries: impl Iterator<Item = (u64, T)>) -> Self {
        Self::of(plan.shape.count, entries)
    }

    fn from_buffer<K: Copy>(plan: Plan, buffer: &mut Buffer<K, T>, index_of: impl Fn(K) -> u64) -> Self {
        buffer.move_out(0..plan.shape.count, index_of)
    }

    fn convert(&mut self, _: u64, plan: Plan) -> Layout<T> {
        Layout::from_buffer(plan, self, |index| index)
    }

    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.capacity()
    }

    #[inline]
    fn index_at(&self, _: u64, offset: usize) -> u64 {
        self.keys()[offset]
    }

    #[inline]
    fn value_at(&self, offset: usize) -> Option<&T> {
        self.values().get(offset)
    }

    #[inline]
    fn value_at_mut(&mut self, offset: usize) -> Option<&mut T> {
        self.columns_mut().1.get_mut(offset)
    }

    #[inline(always)]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let offset = partition_point(self.keys(), |&other| other < index);
        if self.keys().get(offset) == Some(&index) { Ok(offset) } else { Err(offset) }
    }

    #[inline(always)]
    fn search_from_ends(&self, index: u64) -> Result<usize, usize> {
        match self.keys() {
            [.., last] if *last < index => Err(self.len()),
            _ => self.search(index),
        }
    }

    #[inline]
    fn lend(&self, _: u64) -> SharedSheaf<'_, T> {
        Part::Page { indices: self.keys(), values: self.values() }.into()
    }

    #[inline]
    fn lend_mut(&mut self, _: u64) -> ExclusiveSheaf<'_, T> {
        let (indices, values) = self.columns_mut();
        Part::Page { indices, values }.into()
    }

    #[inline]
    fn has_room(&self, offset: usize, _: u64) -> bool {
        self.has_room(offset)
    }

    fn make_room(&mut self, offset: usize, _: u64, _: Shape, _: bool) -> Room {
        policy::make_room(self, offset, policy::page_len::<T>());
        Room::Made
    }

    #[inline]
    fn insert_at(&mut self, offset: usize, index: u64, value: T) {
        self.insert(offset, index, value);
    }

    #[inline]
    fn remove_at(&mut self, offset: usize) -> T {
        self.remove(offset)
    }

    #[inline]
    fn pop_end(&mut self, _: u64, from_back: bool) -> Option<(u64, T)> {
        self.pop(from_back)
    }

    fn split_out(&mut self, _: u64, offsets: Range<usize>) -> Option<Layout<T>> {
        Some(Layout::Page(self.cut(offsets)))
    }

    #[inline]
    fn retain(&mut self, _: u64, offsets: Range<usize>, mut keep: impl FnMut(u64, &mut T) -> bool) -> Option<usize> {
        self.sift(offsets, |index, slot| drop(slot.take_if(|value| !keep(index, value))));
        None
    }

    #[inline]
    fn transform(&mut self, stride: &mut Stride<'_, T, impl Update<T>>) {
        let end = stride.end_of_pass();
        let [from, to] = [stride.at, end].map(|at| self.keys().partition_point(|&it| it < stride.base + at as u64));
        self.sift(from..to, |index, slot| stride.pass(position_of(index), slot));
        stride.fill_holes_below(end);
    }

    fn release_slack(&mut self, _: usize) -> bool {
        policy::release_slack(self);
        true
    }

    /// It is asked only when its values are all of one chunk, which may do better alone.
    fn fit(&mut self, _: Plan) -> bool {
        false
    }

    #[cfg(test)]
    fn check(&self) {
        assert!(self.keys().is_sorted_by(|a, b| a < b) && self.capacity() <= policy::page_len::<T>());
    }
}

impl<T> Node<T> {
    /// Makes this a page, and appends the values of `next`, which lie above its own. Without one, it leaves room for a
    /// value.
    pub(crate) fn merge_into_page(&mut self, mut next: Option<Self>) {
        let mut page = Page::with_room(self.count() + next.as_ref().map_or(1, Self::count), 0);
        for node in iter::once(&mut *self).chain(&mut next) {
            node.convert_to_page();
            let Layout::Page(values) = &mut node.layout else { unreachable!("it was converted") };
            values.move_to(0..values.len(), &mut page, |index| index);
        }
        self.layout = Layout::Page(page);
    }
}
