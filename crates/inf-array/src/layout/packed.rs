//! The packed layout: the values of one chunk side by side, each beside its position.
//!
//! Invariant: the positions ascend strictly.

use core::ops::Range;

use super::contents::Room;
use super::guide::Guide;
use super::policy::{self, Plan, Shape};
use super::sweep::{Stride, Update};
use super::{Contents, ExclusiveSheaf, Kind, Layout, Part, SharedSheaf};
use crate::raw::Buffer;
use crate::search::partition_point;
use crate::{CHUNK_LEN, position_of};

const _: () = assert!(CHUNK_LEN <= 1 << 14, "a buffer of twice this many slots must have a `u16` capacity");

#[derive(Clone)]
pub(crate) struct Packed<T> {
    pub(super) entries: Buffer<u16, T>,
    guide: Guide,
}

/// How many of some ascending positions are below `wanted`, which may be `CHUNK_LEN`.
#[inline]
pub(super) fn count_below(positions: &[u16], wanted: usize) -> usize {
    partition_point(positions, |&position| position < wanted as u16)
}

impl<T> Packed<T> {
    pub(super) fn without_guide(entries: Buffer<u16, T>) -> Self {
        Self { guide: Guide::default(), entries }
    }

    pub(super) fn new(entries: Buffer<u16, T>) -> Self {
        Self { guide: Guide::new(entries.keys()), entries }
    }

    /// As `search`, if the guide leads to the answer.
    #[inline]
    pub(super) fn search_by_guide(&self, position: usize) -> Option<Result<usize, usize>> {
        self.guide.search(self.entries.keys(), position as u16)
    }

    /// Whether a value for `position` would come last, and has room there.
    #[inline]
    pub(super) fn can_push(&self, position: usize) -> bool {
        self.entries.keys().last().is_some_and(|&last| usize::from(last) < position) && self.entries.back_room() > 0
    }

    /// `can_push` must allow it.
    #[inline]
    pub(super) fn push(&mut self, position: usize, value: T) {
        let offset = self.entries.len();
        let before = self.entries.keys()[offset - 1];
        self.entries.push(position as u16, value);
        self.guide.note_push(offset, before, position as u16);
    }

    /// Lets `change` remove any of the values at `offsets`, which must not be empty.
    fn thin<R>(&mut self, offsets: Range<usize>, change: impl FnOnce(&mut Buffer<u16, T>) -> R) -> R {
        let positions = self.entries.keys();
        let (before, changed) = (positions.len(), (positions[offsets.start], positions[offsets.end - 1]));
        let result = change(&mut self.entries);
        if self.entries.len() < before {
            self.guide.update(self.entries.keys(), offsets.start, changed, self.entries.len() as i16 - before as i16);
        }
        result
    }

    #[inline]
    fn sift(&mut self, offsets: Range<usize>, visit: impl FnMut(u16, &mut Option<T>)) {
        if !offsets.is_empty() {
            self.thin(offsets.clone(), |entries| entries.sift(offsets, visit));
        }
    }
}

impl<T> Contents<T> for Packed<T> {
    fn collect(plan: Plan, entries: impl Iterator<Item = (u64, T)>) -> Self {
        Self::new(Buffer::of(plan.shape.count, entries.map(|(index, value)| (position_of(index) as u16, value))))
    }

    fn from_buffer<K: Copy>(plan: Plan, buffer: &mut Buffer<K, T>, index_of: impl Fn(K) -> u64) -> Self {
        Self::new(buffer.move_out(0..plan.shape.count, |key| position_of(index_of(key)) as u16))
    }

    fn convert(&mut self, base: u64, plan: Plan) -> Layout<T> {
        Layout::from_buffer(plan, &mut self.entries, |position| base + u64::from(position))
    }

    #[inline]
    fn count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.entries.capacity()
    }

    #[inline]
    fn index_at(&self, base: u64, offset: usize) -> u64 {
        base + u64::from(self.entries.keys()[offset])
    }

    #[inline]
    fn value_at(&self, offset: usize) -> Option<&T> {
        self.entries.values().get(offset)
    }

    #[inline]
    fn value_at_mut(&mut self, offset: usize) -> Option<&mut T> {
        self.entries.columns_mut().1.get_mut(offset)
    }

    #[inline]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let position = position_of(index);
        self.search_by_guide(position).unwrap_or_else(|| self.entries.keys().binary_search(&(position as u16)))
    }

    #[inline]
    fn search_from_ends(&self, index: u64) -> Result<usize, usize> {
        match *self.entries.keys() {
            [.., last] if usize::from(last) < position_of(index) => Err(self.entries.len()),
            [first, ..] if usize::from(first) == position_of(index) => Ok(0),
            _ => self.search(index),
        }
    }

    #[inline]
    fn lend(&self, base: u64) -> SharedSheaf<'_, T> {
        Part::Packed { base, positions: self.entries.keys(), values: self.entries.values() }.into()
    }

    #[inline]
    fn lend_mut(&mut self, base: u64) -> ExclusiveSheaf<'_, T> {
        let (positions, values) = self.entries.columns_mut();
        Part::Packed { base, positions, values }.into()
    }

    #[inline]
    fn has_room(&self, offset: usize, _: u64) -> bool {
        self.entries.has_room(offset) && self.can_remove(offset)
    }

    fn make_room(&mut self, offset: usize, _: u64, grown: Shape, _: bool) -> Room {
        let plan =
            if self.can_remove(offset) { grown.plan_for_growth::<T>() } else { grown.plan_without_shifts::<T>() };
        if matches!(plan.kind, Kind::Spread | Kind::Book) {
            return Room::Convert(plan);
        }
        policy::make_room(&mut self.entries, offset, CHUNK_LEN);
        self.guide.review(self.entries.keys());
        Room::Made
    }

    fn insert_at(&mut self, offset: usize, index: u64, value: T) {
        // A value past an end brings the stretches between it and that end into use.
        let (position, positions) = (position_of(index) as u16, self.entries.keys());
        let low = positions.last().map_or(position, |&last| position.min(last));
        let high = positions.first().map_or(position, |&first| position.max(first));
        self.entries.insert(offset, position, value);
        self.guide.update(self.entries.keys(), offset, (low, high), 1);
    }

    #[inline]
    fn can_remove(&self, offset: usize) -> bool {
        policy::may_shift::<T>(self.entries.len(), offset)
    }

    fn allow_removal(&mut self, _: usize, shape: Shape) -> Room {
        Room::Convert(shape.plan_without_shifts::<T>())
    }

    #[inline]
    fn remove_at(&mut self, offset: usize) -> T {
        let position = self.entries.keys()[offset];
        let value = self.entries.remove(offset);
        self.guide.note_removal(self.entries.keys(), offset, position);
        value
    }

    #[inline]
    fn pop_end(&mut self, base: u64, from_back: bool) -> Option<(u64, T)> {
        self.entries.pop(from_back).map(|(position, value)| (base + u64::from(position), value))
    }

    fn split_out(&mut self, _: u64, offsets: Range<usize>) -> Option<Layout<T>> {
        Some(Layout::Packed(Self::new(self.thin(offsets.clone(), |entries| entries.cut(offsets)))))
    }

    #[inline]
    fn retain(&mut self, base: u64, offsets: Range<usize>, mut keep: impl FnMut(u64, &mut T) -> bool) -> Option<usize> {
        self.sift(offsets, |position, slot| drop(slot.take_if(|value| !keep(base + u64::from(position), value))));
        None
    }

    #[inline]
    fn transform(&mut self, stride: &mut Stride<'_, T, impl Update<T>>) {
        let end = stride.end_of_pass();
        let [from, to] = [stride.at, end].map(|position| count_below(self.entries.keys(), position));
        self.sift(from..to, |at, slot| stride.pass(at.into(), slot));
        stride.fill_holes_below(end);
    }

    fn release_slack(&mut self, _: usize) -> bool {
        policy::release_slack(&mut self.entries);
        self.guide.review(self.entries.keys());
        true
    }

    /// It is never spread to save room.
    fn fit(&mut self, plan: Plan) -> bool {
        let stays = matches!(plan.kind, Kind::Packed | Kind::Spread);
        if stays {
            self.entries.reshape(plan.shape.count, 0);
            self.guide.review(self.entries.keys());
        }
        stays
    }

    #[cfg(test)]
    fn check(&self) {
        assert!(self.entries.keys().is_sorted_by(|a, b| a < b));
        self.guide.check(self.entries.keys());
    }
}
