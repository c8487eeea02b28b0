//! The sorted layout: values side by side, each with a key. The keys ascend strictly.

use core::ops::Range;

use super::lookup::LookupTable;
use super::room::{front_share, is_at_an_end};
use super::{Layout, Shape};
use crate::index::{CHUNK_LEN, End, chunk_at};
use crate::raw::{Buffer, Keys, Part};
use crate::search::partition_point;
use crate::tuning::{few, longest_shift};

const _: () = assert!(CHUNK_LEN <= 1 << 14, "a buffer of twice this many slots must have a `u16` capacity");

/// An index less its node's base: a `u16` in a narrow node, and a `u64` in a wide one.
pub(crate) trait Key: Copy + Ord + Into<u64> {
    const MAX: u64;

    fn of(difference: u64) -> Self;

    fn all(keys: &[Self]) -> Keys<'_>;

    /// The keys, if they are positions.
    #[inline]
    fn positions(keys: &[Self]) -> Option<&[u16]> {
        if let Keys::Short(positions) = Self::all(keys) { Some(positions) } else { None }
    }
}

impl Key for u16 {
    const MAX: u64 = CHUNK_LEN as u64 - 1;

    #[inline]
    fn of(difference: u64) -> Self {
        difference as u16
    }

    #[inline]
    fn all(keys: &[u16]) -> Keys<'_> {
        Keys::Short(keys)
    }
}

impl Key for u64 {
    const MAX: u64 = u64::MAX;

    #[inline]
    fn of(difference: u64) -> Self {
        difference
    }

    #[inline]
    fn all(keys: &[u64]) -> Keys<'_> {
        Keys::Long(keys)
    }
}

#[derive(Clone)]
pub(crate) struct Sorted<K: Key, T> {
    /// The first index of a narrow node's chunk.
    base: u64,
    pub(crate) entries: Buffer<K, T>,
    /// Only a narrow node has one.
    table: Option<LookupTable>,
}

impl<K: Key, T> Sorted<K, T> {
    pub(super) const fn of(entries: Buffer<K, T>) -> Self {
        Self { base: 0, entries, table: None }
    }

    #[inline]
    pub(super) fn base(&self) -> u64 {
        self.base & !K::MAX
    }

    /// The key of an index, if it can have one.
    #[inline]
    fn key(&self, index: u64) -> Option<K> {
        Some(index.wrapping_sub(self.base())).filter(|&difference| difference <= K::MAX).map(K::of)
    }

    #[inline]
    fn table_mut(&mut self) -> Option<(&mut LookupTable, &[u16])> {
        K::positions(self.entries.keys()).and_then(|positions| Some((self.table.as_mut()?, positions)))
    }

    /// As `search`, if the lookup table leads to the answer.
    #[inline]
    pub(crate) fn search_by_table(&self, index: u64) -> Option<Result<usize, usize>> {
        let (positions, key) = (K::positions(self.entries.keys())?, self.key(index)?.into());
        self.table.as_ref()?.search(positions, key as u16)
    }

    /// The search is not inlined, and does not get the address of `self`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get_mut(&mut self, index: u64) -> Option<&mut T> {
        #[inline(never)]
        fn find<K: Key>(keys: &[K], table: Option<LookupTable<&[u16]>>, key: K) -> Option<usize> {
            let by_table = K::positions(keys).and_then(|positions| table?.search(positions, key.into() as u16));
            by_table.unwrap_or_else(|| keys.binary_search(&key)).ok()
        }
        let offset = find(self.entries.keys(), self.table.as_ref().map(LookupTable::borrowed), self.key(index)?)?;
        self.entries.columns_mut().1.get_mut(offset)
    }

    /// Fits the lookup table to the number of values, if that has changed much.
    pub(super) fn review_table(&mut self) {
        if let Some(positions) = K::positions(self.entries.keys())
            && !self.table.as_ref().is_some_and(|table| table.suits(positions))
        {
            self.table = LookupTable::new(positions);
        }
    }

    /// Makes room for an insert at `offset`, with no more than `limit` slots. It grows by little, since most nodes of
    /// a sparse array stay near the size that they first reach.
    pub(super) fn reserve(&mut self, offset: usize, limit: usize) {
        let (len, mut capacity) = (self.count(), self.capacity());
        // A window that slides comes back for room again and again, so it gets more.
        let (least_free, step) =
            if is_at_an_end(offset, len) { (len / 2, 2 * few::<T>()) } else { (len / 8, few::<T>()) };
        if capacity - len <= least_free {
            capacity = limit.min(capacity + capacity.clamp(4, step).max(capacity / 4));
        }
        self.entries.reshape(capacity, front_share(&self.entries, offset, capacity - len));
        self.review_table();
    }

    /// Lets `change` remove any of the values at `offsets`, which must not be empty.
    #[inline]
    pub(super) fn thin(&mut self, offsets: Range<usize>, change: impl FnOnce(&mut Buffer<K, T>)) {
        let (keys, before) = (self.entries.keys(), self.count());
        let [low, high] = [offsets.start, offsets.end - 1].map(|offset| keys[offset].into() as u16);
        change(&mut self.entries);
        if let Some((table, positions)) = self.table_mut().filter(|(_, positions)| positions.len() < before) {
            table.update(positions, offsets.start, (low, high), positions.len() as i16 - before as i16);
        }
    }

    #[cfg(test)]
    pub(super) fn check(&self) {
        assert!(self.entries.keys().is_sorted_by(|a, b| a < b));
        self.table.iter().for_each(|table| table.check(K::positions(self.entries.keys()).unwrap()));
    }
}

impl<K: Key, T> Layout<T> for Sorted<K, T> {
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
        let keys = self.entries.keys();
        let Some(key) = self.key(index) else { return Err(if index < self.base() { 0 } else { keys.len() }) };
        let offset = match keys.last() {
            Some(&last) if last > key => match self.search_by_table(index) {
                Some(found) => return found,
                None => partition_point(keys, |&other| other < key),
            },
            Some(&last) if last == key => keys.len() - 1,
            _ => return Err(keys.len()),
        };
        if keys.get(offset) == Some(&key) { Ok(offset) } else { Err(offset) }
    }

    #[inline]
    fn part(&self) -> Part<'_, &[T]> {
        Part::new(self.base, K::all(self.entries.keys()), self.entries.values())
    }

    #[inline]
    fn part_mut(&mut self) -> Part<'_, &mut [T]> {
        let (keys, values) = self.entries.columns_mut();
        Part::new(self.base, K::all(keys), values)
    }

    #[inline]
    fn has_room(&self, offset: usize, index: u64) -> bool {
        self.entries.has_room(offset) && self.can_remove(offset) && self.key(index).is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn insert(&mut self, offset: usize, index: u64, value: T) {
        self.entries.insert(offset, K::of(index - self.base()), value);
        if let Some((table, positions)) = self.table_mut() {
            table.note_insert(positions, offset);
        }
    }

    #[inline]
    fn can_push(&self, index: u64) -> bool {
        self.key(index).is_some_and(|key| self.entries.keys().last() < Some(&key)) && self.entries.back_room() > 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, index: u64, value: T) {
        self.entries.push(K::of(index - self.base()), value);
        if let Some((table, positions)) = self.table_mut() {
            table.note_push(positions);
        }
    }

    /// A wide node is always short enough. A narrow one has a lookup table if it spans much of its chunk.
    #[inline]
    fn can_remove(&self, offset: usize) -> bool {
        K::MAX == u64::MAX || offset.min(self.count() - offset) <= longest_shift::<T>(self.table.is_some())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remove(&mut self, offset: usize) -> T {
        let key = self.entries.keys()[offset].into();
        let value = self.entries.remove(offset);
        if let Some((table, positions)) = self.table_mut() {
            table.note_removal(positions, offset, key as u16);
        }
        value
    }

    #[inline]
    fn pop(&mut self, side: End) -> Option<(u64, T)> {
        self.entries.pop(side).map(|(key, value)| (self.base() + key.into(), value))
    }
}
