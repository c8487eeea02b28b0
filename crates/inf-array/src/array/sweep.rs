//! Calls that run the user's closure over many slots.

use alloc::vec::Vec;
use core::ops::Range;

use crate::layout::{Node, Stride};
use crate::{CHUNK_LEN, InfArray, base_of, locate};

/// Settles the array's counts and tidies a node after that was changed, even if the change ended in a panic.
struct Edit<'a, T> {
    array: &'a mut InfArray<T>,
    slot: usize,
    count_before: usize,
}

impl<T> Drop for Edit<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let Self { ref mut array, slot, count_before } = *self;
        if array.directory.node(slot).count() != count_before {
            array.settle(slot, count_before);
        }
    }
}

/// New values, ascending, that join the array after each chunk, or as a panic unwinds.
struct Fresh<'a, T> {
    array: &'a mut InfArray<T>,
    entries: Vec<(u64, T)>,
}

impl<T> Drop for Fresh<'_, T> {
    fn drop(&mut self) {
        self.flush();
    }
}

impl<T> Fresh<'_, T> {
    #[inline(never)]
    fn flush(&mut self) {
        self.array.extend(self.entries.drain(..));
    }
}

/// # Changing many slots
impl<T> InfArray<T> {
    /// Lets `change` add and remove values of the node in a slot.
    #[inline]
    pub(super) fn edit<R>(&mut self, slot: usize, change: impl FnOnce(&mut Node<T>) -> R) -> R {
        let edit = Edit { count_before: self.directory.node(slot).count(), array: self, slot };
        change(edit.array.directory.node_mut(slot))
    }

    #[inline(never)]
    fn settle(&mut self, slot: usize, count_before: usize) {
        let node = self.directory.node(slot);
        let (count, is_slack) = (node.count(), node.is_slack());
        if count > count_before {
            self.grow_to(node.last_index() + 1);
        }
        self.holes = self.holes + count_before as u64 - count as u64;
        if count < count_before || is_slack {
            self.directory.tidy(slot, count_before);
        }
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
        let short_step = step.min(CHUNK_LEN as u64) as usize;
        let mut fresh = Fresh { array: self, entries: Vec::new() };
        while index < end {
            let (number, at) = locate(index);
            let base = base_of(number);
            let Fresh { array, entries } = &mut fresh;
            let end = (end - base).min(CHUNK_LEN as u64) as usize;
            let mut stride = Stride { base, at, end, step: short_step, update: &mut update, fresh: entries };
            match array.directory.find(number) {
                Some(slot) => array.edit(slot, |node| node.transform(&mut stride)),
                None => stride.fill_holes_below(end),
            }
            index = (base + (stride.at - short_step) as u64).saturating_add(step);
            if !fresh.entries.is_empty() {
                fresh.flush();
            }
        }
    }

    /// Removes the values for which `keep` returns `false`, and leaves holes. It visits by ascending index.
    /// O(count).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_values(10..15);
    /// array.retain(|_, value| *value % 2 == 0);
    /// assert!(array.indices().eq([0, 2, 4]));
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        let mut from = 0;
        while let Some(slot) = self.directory.first_from(from) {
            let end = self.directory.node(slot).last_index() + 1;
            self.edit(slot, |node| node.retain(from, &mut keep));
            from = end;
        }
    }
}
