//! The sorted layout: values side by side, each with a label. The labels ascend strictly.

use core::ops::Range;

use super::lookup::{Lookup, LookupTable};
use super::room::{front_share, is_at_an_end, side_with_room};
use super::{Layout, View};
use crate::index::{CHUNK_LEN, End, Shape, chunk_at};
use crate::policy;
use crate::raw::{Buffer, Labels, Part};
use crate::search::{offset_of, partition_point};
use crate::tuning::sorted_capacity;

const _: () = assert!(CHUNK_LEN <= 1 << 14, "a buffer of twice this many slots must have a `u16` capacity");

/// An index less its node's base: a `u16` in a narrow node, and a `u64` in a wide one.
pub(crate) trait Label: Copy + Ord + Into<u64> {
    const MAX: u64;

    fn of(difference: u64) -> Self;

    fn all(labels: &[Self]) -> Labels<'_>;

    /// The labels, if they are positions.
    #[inline]
    fn positions(labels: &[Self]) -> Option<&[u16]> {
        if let Labels::Short(positions) = Self::all(labels) { Some(positions) } else { None }
    }
}

impl Label for u16 {
    const MAX: u64 = CHUNK_LEN as u64 - 1;

    #[inline]
    fn of(difference: u64) -> Self {
        difference as u16
    }

    #[inline]
    fn all(labels: &[u16]) -> Labels<'_> {
        Labels::Short(labels)
    }
}

impl Label for u64 {
    const MAX: u64 = u64::MAX;

    #[inline]
    fn of(difference: u64) -> Self {
        difference
    }

    #[inline]
    fn all(labels: &[u64]) -> Labels<'_> {
        Labels::Long(labels)
    }
}

#[derive(Clone)]
pub(crate) struct Sorted<L: Label, T> {
    /// The first index of a narrow node's chunk.
    base: u64,
    pub(crate) entries: Buffer<L, T>,
    /// Only a narrow node has one.
    table: Option<LookupTable>,
}

impl<L: Label, T> Sorted<L, T> {
    pub(super) const fn of(entries: Buffer<L, T>) -> Self {
        Self { base: 0, entries, table: None }
    }

    #[inline]
    pub(super) fn base(&self) -> u64 {
        self.base & !L::MAX
    }

    /// The label of an index, if it can have one.
    #[inline]
    fn label(&self, index: u64) -> Option<L> {
        Some(index.wrapping_sub(self.base())).filter(|&difference| difference <= L::MAX).map(L::of)
    }

    #[inline]
    fn table_mut(&mut self) -> Option<(&mut LookupTable, &[u16])> {
        L::positions(self.entries.labels()).and_then(|positions| Some((self.table.as_mut()?, positions)))
    }

    /// As `search`, if the lookup table leads to the answer.
    #[inline]
    pub(crate) fn search_by_table(&self, index: u64) -> Option<Result<usize, usize>> {
        let (positions, label) = (L::positions(self.entries.labels())?, self.label(index)?.into());
        Lookup::new(positions, &self.table).by_table(label as u16)
    }

    /// No call that is left after inlining gets the address of `self`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get_mut(&mut self, index: u64) -> Option<&mut T> {
        let label = self.label(index)?;
        let (labels, values) = self.entries.columns_mut();
        values.get_mut(match L::positions(labels) {
            Some(positions) => Lookup::new(positions, &self.table).find(label.into())?,
            None => offset_of(labels, label)?,
        })
    }

    /// Whether an insert at an offset would shift few enough values. A wide node is always short enough.
    #[inline]
    pub(crate) fn can_insert(&self, offset: usize) -> bool {
        L::MAX == u64::MAX || policy::is_short_shift::<T>(offset, self.count(), self.table.is_some())
    }

    /// Fits the lookup table to the number of values, if that has changed much.
    pub(super) fn review_table(&mut self) {
        if let Some(positions) = L::positions(self.entries.labels())
            && !self.table.as_ref().is_some_and(|table| table.suits(positions))
        {
            self.table = LookupTable::new(positions);
        }
    }

    /// Makes room for an insert at `offset`, with no more than `limit` slots.
    pub(super) fn reserve(&mut self, offset: usize, limit: usize) {
        let len = self.count();
        let capacity = limit.min(sorted_capacity::<T>(len, self.capacity(), is_at_an_end(offset, len)));
        self.entries.reshape(capacity, front_share(&self.entries, offset, capacity - len));
        self.review_table();
    }

    /// Lets `change` remove any of the values at `offsets`, which must not be empty.
    #[inline]
    pub(super) fn thin(&mut self, offsets: Range<usize>, change: impl FnOnce(&mut Buffer<L, T>)) {
        let (labels, before) = (self.entries.labels(), self.count());
        let [low, high] = [offsets.start, offsets.end - 1].map(|offset| labels[offset].into() as u16);
        change(&mut self.entries);
        if let Some((table, positions)) = self.table_mut().filter(|(_, positions)| positions.len() < before) {
            table.update(positions, offsets.start, (low, high), positions.len() as i16 - before as i16);
        }
    }

    #[cfg(test)]
    pub(super) fn check(&self) {
        assert!(self.entries.labels().is_sorted_by(|a, b| a < b));
        self.table.iter().for_each(|table| table.check(L::positions(self.entries.labels()).unwrap()));
    }
}

impl<T> Sorted<u16, T> {
    #[inline]
    pub(super) fn view(&self) -> View<'_, &[T]> {
        (self.part(), Some(Lookup::new(self.entries.labels(), &self.table)))
    }

    #[inline]
    pub(super) fn view_mut(&mut self) -> View<'_, &mut [T]> {
        let (positions, values) = self.entries.columns_mut();
        (Part::new(self.base, Labels::Short(positions), values), Some(Lookup::new(positions, &self.table)))
    }
}

impl<L: Label, T> Layout<T> for Sorted<L, T> {
    fn for_shape(shape: Shape) -> Self {
        Self { base: *chunk_at(shape.first).start(), ..Self::of(Buffer::with_room(shape.count, 0)) }
    }

    #[inline]
    fn count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.entries.capacity()
    }

    /// It is quick at the last value and past it, where ascending ids land.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let labels = self.entries.labels();
        let Some(label) = self.label(index) else { return Err(if index < self.base() { 0 } else { labels.len() }) };
        let offset = match labels.last() {
            Some(&last) if last > label => match self.search_by_table(index) {
                Some(found) => return found,
                None => partition_point(labels, |&other| other < label),
            },
            Some(&last) if last == label => labels.len() - 1,
            _ => return Err(labels.len()),
        };
        if labels.get(offset) == Some(&label) { Ok(offset) } else { Err(offset) }
    }

    #[inline]
    fn part(&self) -> Part<'_, &[T]> {
        Part::new(self.base, L::all(self.entries.labels()), self.entries.values())
    }

    #[inline]
    fn part_mut(&mut self) -> Part<'_, &mut [T]> {
        let (labels, values) = self.entries.columns_mut();
        Part::new(self.base, L::all(labels), values)
    }

    #[inline]
    fn has_room(&self, offset: usize, index: u64) -> bool {
        side_with_room(&self.entries, offset).is_some() && self.can_insert(offset) && self.label(index).is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn insert(&mut self, offset: usize, index: u64, value: T) {
        let side = side_with_room(&self.entries, offset).expect("there is room");
        self.entries.insert(offset, side, L::of(index - self.base()), value);
        if let Some((table, positions)) = self.table_mut() {
            table.note_insert(positions, offset);
        }
    }

    #[inline]
    fn can_push(&self, index: u64) -> bool {
        self.label(index).is_some_and(|label| self.entries.labels().last() < Some(&label))
            && self.entries.back_room() > 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, index: u64, value: T) {
        self.entries.push(L::of(index - self.base()), value);
        if let Some((table, positions)) = self.table_mut() {
            table.note_push(positions);
        }
    }

    #[inline]
    fn can_remove(&self, offset: usize) -> bool {
        L::MAX == u64::MAX || policy::is_short_removal::<T>(offset, self.count(), self.table.is_some())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remove(&mut self, offset: usize) -> T {
        let label = self.entries.labels()[offset].into();
        let value = self.entries.remove(offset);
        if let Some((table, positions)) = self.table_mut() {
            table.note_removal(positions, offset, label as u16);
        }
        value
    }

    #[inline]
    fn pop(&mut self, side: End) -> Option<(u64, T)> {
        self.entries.pop(side).map(|(label, value)| (self.base() + label.into(), value))
    }
}
