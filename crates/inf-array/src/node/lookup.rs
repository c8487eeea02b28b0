//! Finds a position in a narrow node without a binary search.
//!
//! The table divides the positions into equal stretches, and tells at which offset each starts. A search then looks at
//! `WINDOW` positions from there, without a branch. It checks what it finds, and otherwise gives no answer. So a wrong
//! table costs time and never changes a result.
//!
//! The first start is the *bias*, which stands for offset 0. Changing it moves every other start, so that a change near
//! the front touches only the starts before it.
//!
//! Invariant: for each stretch from the first value's to the last's, its start less the bias is the number of values
//! before it, unless the user's code panicked while values were sifted.

use alloc::boxed::Box;

use crate::index::CHUNK_LEN;
use crate::raw::first_not_below;
use crate::tuning::{MOST_PER_STRETCH, TABLE_SLACK, VALUES_PER_STRETCH};

const WINDOW: usize = 32;

/// The starts are changed this many at a time.
const ROW: usize = 16;

#[derive(Clone)]
pub(super) struct LookupTable {
    starts: Box<[u16]>,
}

/// What a search of a narrow node reads. Without a table there are no `starts`.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    positions: &'a [u16],
    starts: &'a [u16],
}

impl<'a> Lookup<'a> {
    #[inline]
    pub(super) fn new(positions: &'a [u16], table: &'a Option<LookupTable>) -> Self {
        Self { positions, starts: table.as_ref().map_or(&[], |table| &table.starts) }
    }

    /// The offset of a position, or else where it would go, if the table leads to the answer.
    #[inline]
    pub(crate) fn by_table(self, wanted: u16) -> Option<Result<usize, usize>> {
        let Self { positions, starts } = self;
        let start = starts.get(stretch(wanted, starts.len()))?.wrapping_sub(starts[0]);
        let start = positions.len().checked_sub(WINDOW)?.min(start.into());
        let window = positions[start..].first_chunk::<WINDOW>()?;
        let at = first_not_below(window, wanted);
        if window[at] == wanted {
            return Some(Ok(start + at));
        }
        let follows_lower = positions.get((start + at).wrapping_sub(1)).is_none_or(|&before| before < wanted);
        (follows_lower && window[at] > wanted).then_some(Err(start + at))
    }

    /// The offset of a position. The call takes no address, so a caller's loop can keep its state in registers.
    #[inline]
    pub(crate) fn find(self, wanted: u64) -> Option<usize> {
        #[inline(never)]
        fn find(positions: &[u16], starts: &[u16], wanted: u16) -> Option<usize> {
            Lookup { positions, starts }.by_table(wanted).unwrap_or_else(|| positions.binary_search(&wanted)).ok()
        }
        find(self.positions, self.starts, wanted.try_into().ok()?)
    }
}

#[inline]
fn stretch(position: u16, stretches: usize) -> usize {
    usize::from(position) * stretches / CHUNK_LEN
}

impl LookupTable {
    #[inline]
    fn stretch(&self, position: u16) -> usize {
        stretch(position, self.starts.len())
    }

    /// A stretch of `WINDOW` positions cannot overflow the window.
    fn len_for(count: usize) -> usize {
        (count / VALUES_PER_STRETCH).next_power_of_two().clamp(ROW, CHUNK_LEN / WINDOW)
    }

    /// Positions get none if they do not fill a window, or lie in so few stretches that many of those would overflow
    /// it.
    pub(super) fn new(positions: &[u16]) -> Option<Self> {
        let (len, span) = (Self::len_for(positions.len()), usize::from(positions.last()? - positions[0]));
        if positions.len() < WINDOW || positions.len() > MOST_PER_STRETCH * (span * len).div_ceil(CHUNK_LEN) {
            return None;
        }
        let mut table = Self { starts: alloc::vec![0; len].into() };
        for (offset, &position) in positions.iter().enumerate() {
            if let Some(next) = table.starts.get_mut(table.stretch(position) + 1) {
                *next = offset as u16 + 1;
            }
        }
        // That left out the stretches that follow an empty one.
        table.starts.iter_mut().fold(0, |before, start| {
            *start = before.max(*start);
            *start
        });
        Some(table)
    }

    /// Whether its size still fits the number of values.
    pub(super) fn suits(&self, positions: &[u16]) -> bool {
        let wanted = Self::len_for(positions.len());
        (wanted..=TABLE_SLACK * wanted).contains(&self.starts.len())
    }

    /// Follows a change by `gained` values, all from position `low` to `high`. The first of them is or was at `offset`.
    pub(super) fn update(&mut self, positions: &[u16], mut offset: usize, (low, high): (u16, u16), gained: i16) {
        let Some(&first) = positions.first() else { return };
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

    /// Follows the insert of the value that now has this offset.
    #[inline]
    pub(super) fn note_insert(&mut self, positions: &[u16], offset: usize) {
        let Some(&next) = positions.get(offset + 1) else { return self.note_push(positions) };
        // A new first value brings the stretches between it and the next into use.
        self.update(positions, offset, (positions[offset], if offset == 0 { next } else { positions[offset] }), 1);
    }

    /// Follows the insert of the last value, which brings the stretches between it and the one before into use.
    #[inline]
    pub(super) fn note_push(&mut self, positions: &[u16]) {
        let (first_new, last) = match *positions {
            [.., before, last] => (self.stretch(before) + 1, self.stretch(last)),
            _ => (0, self.starts.len() - 1),
        };
        if first_new <= last {
            let start = self.starts[0].wrapping_add(positions.len() as u16 - 1);
            self.starts[first_new..=last].fill(start);
        }
    }

    /// Follows the removal of the value that had this offset and position.
    #[inline]
    pub(super) fn note_removal(&mut self, positions: &[u16], offset: usize, position: u16) {
        if offset == 0 {
            let (stretch, bias) = (self.stretch(position), self.starts[0].wrapping_add(1));
            (self.starts[0], self.starts[stretch]) = (bias, bias);
        } else if offset < positions.len() {
            self.update(positions, offset, (position, position), -1);
        }
    }

    #[cfg(test)]
    pub(super) fn check(&self, positions: &[u16]) {
        let used = self.stretch(positions[0])..=self.stretch(positions[positions.len() - 1]);
        for (stretch, start) in self.starts.iter().enumerate().filter(|(stretch, _)| used.contains(stretch)) {
            let before = positions.partition_point(|&position| self.stretch(position) < stretch);
            assert_eq!(usize::from(start.wrapping_sub(self.starts[0])), before, "the table is wrong");
        }
    }
}
