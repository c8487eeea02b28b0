//! Which layout suits some values.

use crate::index::number_of;
use crate::tuning::{fewest_alone, most_slots};

/// The numbers lie far apart so that a `match` becomes two comparisons, which are quicker than a jump table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Dense = 0,
    Bitmap = 1,
    Narrow = 64,
    Wide = 65,
}

impl Kind {
    #[inline]
    pub(crate) fn is_sorted(self) -> bool {
        matches!(self, Self::Narrow | Self::Wide)
    }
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

    pub(crate) fn suits_a_bitmap<T>(self) -> bool {
        self.is_in_one_chunk() && self.count >= fewest_alone::<T>() && self.span() <= most_slots::<T>(self.count)
    }

    pub(crate) fn sorted_kind<T>(self) -> Kind {
        if self.is_in_one_chunk() && self.count >= fewest_alone::<T>() { Kind::Narrow } else { Kind::Wide }
    }

    /// The layout for values that are changing.
    pub(crate) fn kind<T>(self) -> Kind {
        if self.is_in_one_chunk() && self.span() == self.count {
            Kind::Dense
        } else if self.suits_a_bitmap::<T>() {
            Kind::Bitmap
        } else {
            self.sorted_kind::<T>()
        }
    }

    /// The layout for values that may not change again. A `BTreeMap` of such is a quarter smaller.
    pub(crate) fn kind_at_rest<T>(self) -> Kind {
        match self.kind::<T>() {
            Kind::Bitmap if 4 * self.span() > 3 * most_slots::<T>(self.count) => Kind::Narrow,
            kind => kind,
        }
    }
}
