//! The arithmetic of indices and chunks.
//!
//! An *index* is a user's `u64`, and a *position* is an index's place in its chunk. A *run* is a stretch of values at
//! consecutive indices of one chunk.

use core::ops::{Bound, RangeBounds, RangeInclusive};

/// The number of slots in a chunk.
///
/// A chunk is the most that is ever moved as one, and the longest slice that the array gives out.
#[doc(alias = "LIMIT")]
pub const CHUNK_LEN: usize = 1 << 14;

/// The greatest length of an array. The last possible index is one less.
pub const MAX_LEN: u64 = u64::MAX;

/// Splits an index into its chunk's number and its position in that chunk. O(1).
///
/// ```
/// use inf_array::{CHUNK_LEN, locate};
/// assert_eq!(locate(2 * CHUNK_LEN as u64 + 5), (2, 5));
/// ```
#[inline]
pub const fn locate(index: u64) -> (u64, usize) {
    (number_of(index), position_of(index))
}

/// The index of a chunk's position 0.
#[inline]
pub(crate) const fn base_of(number: u64) -> u64 {
    number * CHUNK_LEN as u64
}

/// The number of an index's chunk.
#[inline]
pub(crate) const fn number_of(index: u64) -> u64 {
    index / CHUNK_LEN as u64
}

/// The position of an index in its chunk.
#[inline]
pub(crate) const fn position_of(index: u64) -> usize {
    (index % CHUNK_LEN as u64) as usize
}

/// The indices of the chunk that has `index`.
#[inline]
pub(crate) const fn chunk_at(index: u64) -> RangeInclusive<u64> {
    base_of(number_of(index))..=index | (CHUNK_LEN as u64 - 1)
}

/// Whether one index comes right before another, in the same chunk.
#[inline]
pub(crate) const fn adjoin(low: u64, high: u64) -> bool {
    low.wrapping_add(1) == high && position_of(high) > 0
}

/// The number of some values, and their lowest and highest index.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) count: usize,
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl Shape {
    #[inline]
    pub(crate) fn of_one(index: u64) -> Self {
        Self { count: 1, first: index, last: index }
    }

    /// Together with other values.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { count: self.count + other.count, first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    #[inline]
    pub(crate) fn is_in_one_chunk(self) -> bool {
        number_of(self.first) == number_of(self.last)
    }

    /// The number of indices from the first to the last, which must be in one chunk.
    #[inline]
    pub(crate) fn span(self) -> usize {
        (self.last - self.first) as usize + 1
    }

    /// Whether a value at `index` would continue the first or last run.
    #[inline]
    pub(crate) fn adjoins(self, index: u64) -> bool {
        adjoin(index, self.first) || adjoin(self.last, index)
    }
}

/// One end of a sequence that ascends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Front,
    Back,
}

impl End {
    pub(crate) const BOTH: [Self; 2] = [Self::Front, Self::Back];

    /// The one of two things that belongs to this end.
    #[inline]
    pub(crate) fn pick<V>(self, front: V, back: V) -> V {
        if self == Self::Front { front } else { back }
    }
}

/// The indices between two bounds.
#[inline]
pub(crate) fn inclusive(start: Bound<u64>, end: Bound<u64>) -> RangeInclusive<u64> {
    let first = match start {
        Bound::Included(start) => Some(start),
        Bound::Excluded(start) => start.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let last = match end {
        Bound::Included(end) => Some(end),
        Bound::Excluded(end) => end.checked_sub(1),
        Bound::Unbounded => Some(u64::MAX),
    };
    let (first, last) = first.zip(last).unwrap_or((1, 0));
    first..=last
}

#[inline]
pub(crate) fn indices_in(range: impl RangeBounds<u64>) -> RangeInclusive<u64> {
    inclusive(range.start_bound().cloned(), range.end_bound().cloned())
}
