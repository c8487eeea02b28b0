//! Calls that run the user's code, be it a closure or a destructor, over many slots.

use core::ops::Range;

use crate::directory::ALL;
use crate::store::{Store, rewrite};
use crate::{CHUNK_LEN, InfArray, base_of, locate};

/// Settles the array's books after a chunk was changed, even if that ended in a panic.
struct Edit<'a, T> {
    array: &'a mut InfArray<T>,
    number: u64,
    count_before: usize,
}

impl<T> Drop for Edit<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let store = self.array.directory.open_or_add(self.number);
        let count = store.count();
        if count < self.count_before || count == 0 {
            store.release_slack_after(self.count_before);
        }
        if let Store::Dense(_) = store
            && count > self.count_before
        {
            self.array.grow_to(base_of(self.number) + count as u64);
        }
        self.array.holes = self.array.holes.wrapping_add(self.count_before as u64).wrapping_sub(count as u64);
        self.array.directory.close(self.number, count == 0);
    }
}

/// While a low dense chunk is rewritten without being opened, this stands ready to record a hole in it. A long stride
/// touches each chunk only a few times, and an `Edit` for each would cost more than those.
struct DenseRewrite<'a, T> {
    array: &'a mut InfArray<T>,
    number: u64,
    count_before: usize,
    positions: Range<usize>,
}

impl<T> Drop for DenseRewrite<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.array.directory.near(self.number).is_some_and(|entry| entry.dense.len() < self.count_before) {
            self.array.record_hole(self.number, self.positions.start);
        }
    }
}

/// Cuts the array's last chunk down to its length when dropped.
struct Cut<'a, T>(&'a mut InfArray<T>);

impl<T> Drop for Cut<'_, T> {
    fn drop(&mut self) {
        let (number, position) = locate(self.0.len);
        self.0.truncate_chunk(number, position);
    }
}

/// # Changing many slots
impl<T> InfArray<T> {
    /// Lets `change` add and remove values of a chunk. Only those appended to a dense one may pass the array's length.
    #[inline]
    pub(super) fn edit<R>(&mut self, number: u64, change: impl FnOnce(&mut Store<T>) -> R) -> R {
        let mut edit = Edit { array: self, number, count_before: 0 };
        let store = edit.array.directory.open_or_add(number);
        edit.count_before = store.count();
        change(store)
    }

    /// Replaces the slots at `range.start`, `range.start + step` and so on, up to the end of the range or of the
    /// array, with what `update` makes of each. `None` is a hole, going in and coming out.
    ///
    /// It visits holes too, so it costs by the range, however few values that holds. For the values alone, use
    /// [`range_mut`](Self::range_mut) or [`retain`](Self::retain). A backward range visits nothing. If `update`
    /// panics, that slot is left a hole.
    ///
    /// # Panics
    /// If `step` is 0.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_slots([Some(1), Some(2), None, None, Some(5)]);
    /// array.transform(0..5, 2, |index, slot| if slot.is_some() { None } else { Some(index * 10) });
    /// assert!(array.iter().eq([(1, &2), (2, &20)]));
    /// ```
    #[doc(alias = "Transform", alias = "TransformRange")]
    #[track_caller]
    pub fn transform(&mut self, range: Range<u64>, step: u64, mut update: impl FnMut(u64, Option<T>) -> Option<T>) {
        assert!(step > 0, "the step of a transform must not be 0");
        let end = range.end.min(self.len);
        let mut index = range.start;
        // A longer step leaves the chunk just as surely.
        let stride = step.min(CHUNK_LEN as u64) as usize;
        while index < end {
            let (number, position) = locate(index);
            let base = base_of(number);
            let positions = position..(end - base).min(CHUNK_LEN as u64) as usize;
            let dense = self.directory.near(number).map_or(0, |entry| entry.dense.len());
            // A chunk that might lose its only value has to be opened.
            let last = if position < dense && dense > 1 {
                self.rewrite_dense(number, positions, stride, |position, value| {
                    update(base + position as u64, Some(value))
                })
            } else if self.directory.get(number).is_some() {
                let update = |position, slot| update(base + position as u64, slot);
                self.edit(number, |store| store.transform(positions, stride, update)) - stride
            } else {
                // No chunk is added until there is a value for it.
                let mut last = position;
                let mut holes = positions.step_by(stride).inspect(|&position| last = position);
                if let Some(value) = holes.find_map(|position| update(base + position as u64, None)) {
                    self.insert(base + last as u64, value);
                }
                last
            };
            index = (base + last as u64).saturating_add(step);
        }
    }

    /// Updates values of a low dense chunk, up to the first that is removed, and returns the last position visited.
    #[inline]
    fn rewrite_dense(
        &mut self,
        number: u64,
        positions: Range<usize>,
        stride: usize,
        update: impl FnMut(usize, T) -> Option<T>,
    ) -> usize {
        let mut guard = DenseRewrite { array: self, number, count_before: 0, positions };
        let values = &mut guard.array.directory.near_mut(number).expect("the chunk is in the flat table").dense;
        guard.count_before = values.len();
        rewrite(values, &mut guard.positions, stride, update);
        guard.positions.start - if values.len() < guard.count_before { 0 } else { stride }
    }

    #[cold]
    fn record_hole(&mut self, number: u64, position: usize) {
        self.holes += 1;
        self.edit(number, |store| store.record_hole(position));
    }

    /// Removes the values for which `keep` returns `false`, and leaves holes. It visits by ascending index.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_values(10..15);
    /// array.retain(|_, value| *value % 2 == 0);
    /// assert!(array.indices().eq([0, 2, 4]));
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        let mut from = 0;
        while from <= *ALL.end()
            && let Some((base, _)) = self.directory.range(from..=*ALL.end()).next()
        {
            let (number, _) = locate(base);
            self.edit(number, |store| store.retain(base, &mut keep));
            from = number + 1;
        }
    }

    /// Shortens the array to a length, and drops the values past it. It never lengthens it.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_iter([(1, 'a'), (1 << 40, 'b')]);
    /// array.truncate(10);
    /// assert_eq!((array.len(), array.count()), (10, 1));
    /// ```
    pub fn truncate(&mut self, len: u64) {
        if len >= self.len {
            return;
        }
        // The chunk after the cut is emptied, not taken out, so that it can stay as a spare.
        let next = locate(len).0 + 1;
        let above = self.directory.take_above(next);
        let count = self.count() - above.iter().map(|store| store.count() as u64).sum::<u64>();
        // This may wrap while the two chunks have their values. `edit` wraps it back as they go.
        self.holes = len.wrapping_sub(count);
        self.len = len;
        Cut(self).0.truncate_chunk(next, 0);
    }

    fn truncate_chunk(&mut self, number: u64, position: usize) {
        if self.directory.get(number).is_some() {
            self.edit(number, |store| store.truncate(position));
        }
    }
}
