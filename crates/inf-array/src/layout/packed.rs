//! The packed layout: the values of one chunk side by side, each beside its position.
//!
//! A guide divides the positions into equal stretches, and tells at which offset each starts. A search then looks at
//! `WINDOW` positions from there, without a branch. It checks what it finds, and otherwise searches all the positions.
//! So a wrong guide costs time and never changes a result.
//!
//! Invariants: the positions ascend strictly. For each stretch from the first value's to the last's, its start less
//! the bias is the number of values before it, unless the user's code panicked in `sift`.

use alloc::boxed::Box;
use core::ops::Range;

use super::{policy, split_out};
use crate::CHUNK_LEN;
use crate::raw::{Buffer, first_not_below};

const WINDOW: usize = 32;

/// The starts are changed this many at a time.
const ROW: usize = 16;

const _: () = assert!(CHUNK_LEN <= 1 << 14, "a buffer of twice this many slots must have a `u16` capacity");

#[derive(Clone)]
pub(crate) struct Packed<T> {
    pub(super) entries: Buffer<u16, T>,
    guide: Guide,
}

#[derive(Clone, Default)]
struct Guide {
    starts: Box<[u16]>,
}

impl Guide {
    /// About one stretch for every four values. A stretch of `WINDOW` positions cannot overflow the window.
    fn len_for(count: usize) -> usize {
        if count < WINDOW { 0 } else { (count / 4).next_power_of_two().clamp(ROW, CHUNK_LEN / WINDOW) }
    }

    fn new(positions: &[u16]) -> Self {
        let mut guide = Self { starts: alloc::vec![0; Self::len_for(positions.len())].into() };
        if !guide.starts.is_empty() {
            for (offset, &position) in positions.iter().enumerate() {
                if let Some(next) = guide.starts.get_mut(guide.stretch(position) + 1) {
                    *next = offset as u16 + 1;
                }
            }
            // That left out the stretches that follow an empty one.
            guide.starts.iter_mut().fold(0, |before, start| {
                *start = before.max(*start);
                *start
            });
        }
        guide
    }

    /// What stands for offset 0, which is where stretch 0 starts. Changing it moves every other start, so that a change
    /// near the front touches only the starts before it.
    #[inline]
    fn bias(&self) -> u16 {
        self.starts.first().copied().unwrap_or(0)
    }

    #[inline]
    fn stretch(&self, position: u16) -> usize {
        usize::from(position) * self.starts.len() / CHUNK_LEN
    }

    /// Follows a change by `gained` values, all from position `low` to `high`. The first of them is or was at `offset`.
    #[inline(always)]
    fn update(&mut self, positions: &[u16], mut offset: usize, (low, high): (u16, u16), gained: i16) {
        let (Some(&first), false) = (positions.first(), self.starts.is_empty()) else { return };
        let [first, low, high] = [first, low, high].map(|position| self.stretch(position));
        // Taking from the starts up to `low`, and so from the bias, does as much as adding to those after it.
        let (rows, is_low) = (self.starts.len() / ROW, 2 * low < self.starts.len());
        let (row, column) = (low / ROW, (low % ROW) as i16);
        let (whole_rows, amount) = if is_low { (0..row, -gained) } else { (row + 1..rows, gained) };
        let rows = self.starts.as_chunks_mut::<ROW>().0;
        for (at, start) in (0..).zip(&mut rows[row]) {
            *start = start.wrapping_add_signed(if (at <= column) == is_low { amount } else { 0 });
        }
        for row in &mut rows[whole_rows] {
            *row = row.map(|start| start.wrapping_add_signed(amount));
        }
        for stretch in low + 1..high + 1 {
            offset += positions[offset..].iter().take_while(|&&position| self.stretch(position) < stretch).count();
            self.starts[stretch] = self.starts[0].wrapping_add(offset as u16);
        }
        self.starts[first] = self.starts[0];
    }
}

impl<T> Packed<T> {
    pub(super) fn new(entries: Buffer<u16, T>) -> Self {
        Self { guide: Guide::new(entries.keys()), entries }
    }

    /// As `search`, if the guide leads to the answer.
    #[inline(always)]
    pub(super) fn search_by_guide(&self, position: usize) -> Option<Result<usize, usize>> {
        let (positions, wanted) = (self.entries.keys(), position as u16);
        let start = self.guide.starts.get(self.guide.stretch(wanted))?.wrapping_sub(self.guide.bias());
        let start = positions.len().checked_sub(WINDOW)?.min(start.into());
        let window = positions[start..].first_chunk::<WINDOW>()?;
        let at = first_not_below(window, wanted);
        if window[at] == wanted {
            return Some(Ok(start + at));
        }
        let follows_lower = positions.get((start + at).wrapping_sub(1)).is_none_or(|&before| before < wanted);
        (follows_lower && window[at] > wanted).then_some(Err(start + at))
    }

    /// The offset of a position's value, or else where it would go.
    #[inline]
    pub(super) fn search(&self, position: usize) -> Result<usize, usize> {
        self.search_by_guide(position).unwrap_or_else(|| self.entries.keys().binary_search(&(position as u16)))
    }

    /// Fits the guide to the number of values, if that has changed much.
    pub(super) fn review_guide(&mut self) {
        let wanted = Guide::len_for(self.entries.len());
        if !(wanted..=2 * wanted).contains(&self.guide.starts.len()) {
            self.guide = Guide::new(self.entries.keys());
        }
    }

    pub(super) fn make_room(&mut self, offset: usize) {
        policy::make_room(&mut self.entries, offset, CHUNK_LEN);
        self.review_guide();
    }

    /// Whether a value for `position` would come last, and has room there.
    #[inline(always)]
    pub(super) fn can_push(&self, position: usize) -> bool {
        self.entries.keys().last().is_some_and(|&last| usize::from(last) < position) && self.entries.back_room() > 0
    }

    /// `can_push` must allow it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, position: usize, value: T) {
        let (offset, guide) = (self.entries.len(), &mut self.guide);
        let (before, stretch) = (guide.stretch(self.entries.keys()[offset - 1]), guide.stretch(position as u16));
        self.entries.push(position as u16, value);
        if before < stretch {
            let start = guide.bias().wrapping_add(offset as u16);
            guide.starts[before + 1..=stretch].fill(start);
        }
    }

    pub(super) fn insert(&mut self, offset: usize, position: usize, value: T) {
        // A value past an end brings the stretches between it and that end into use.
        let (position, positions) = (position as u16, self.entries.keys());
        let low = positions.last().map_or(position, |&last| position.min(last));
        let high = positions.first().map_or(position, |&first| position.max(first));
        self.entries.insert(offset, position, value);
        self.guide.update(self.entries.keys(), offset, (low, high), 1);
    }

    #[inline]
    pub(super) fn remove(&mut self, offset: usize) -> (u16, T) {
        let (position, value) = self.entries.remove(offset);
        if offset == 0 && !self.guide.starts.is_empty() {
            let (stretch, bias) = (self.guide.stretch(position), self.guide.starts[0].wrapping_add(1));
            (self.guide.starts[0], self.guide.starts[stretch]) = (bias, bias);
        } else if offset < self.entries.len() {
            self.guide.update(self.entries.keys(), offset, (position, position), -1);
        }
        (position, value)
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

    pub(super) fn split_out(&mut self, offsets: Range<usize>) -> Self {
        Self::new(self.thin(offsets.clone(), |entries| split_out(entries, offsets)))
    }

    #[inline]
    pub(super) fn sift(&mut self, offsets: Range<usize>, visit: impl FnMut(u16, &mut Option<T>)) {
        if !offsets.is_empty() {
            self.thin(offsets.clone(), |entries| entries.sift(offsets, visit));
        }
    }

    #[cfg(test)]
    pub(super) fn check(&self) {
        let (positions, Guide { starts }) = (self.entries.keys(), &self.guide);
        assert!(positions.is_sorted_by(|a, b| a < b));
        let used = self.guide.stretch(positions[0])..=self.guide.stretch(positions[positions.len() - 1]);
        for (stretch, start) in starts.iter().enumerate().filter(|(stretch, _)| used.contains(stretch)) {
            let before = positions.partition_point(|&position| self.guide.stretch(position) < stretch);
            assert_eq!(usize::from(start.wrapping_sub(starts[0])), before, "the guide is wrong");
        }
    }
}
