//! What the layouts share when they are borrowed: everything that leaves the holes where they are.
//!
//! A part has some or all of a node's slots, at the node's own offsets. Only that of a bitmap has slots without a
//! value.

use core::ops::{Range, RangeInclusive};
use core::{iter, mem};

use crate::index::{CHUNK_LEN, End, Shape, position_of};
use crate::raw::{Labels, Part, Slice, contains};
use crate::search::count_below;
use crate::tuning::{EQUAL_BLOCK, FIND_BLOCK, SLICED_RUN};

impl<S: Slice> Part<'_, S> {
    /// Whether it has a slot for every index from its first to its last.
    #[inline]
    pub(crate) fn is_by_index(&self) -> bool {
        matches!(self.labels(), Labels::Plain | Labels::Bits(_))
    }

    /// The number of values.
    #[inline]
    pub(crate) fn count(&self) -> usize {
        if let Labels::Bits(bits) = self.labels() { bits.count_in(self.offsets()) } else { self.width() }
    }

    /// The indices of the first and the last slot, if there are any.
    #[inline]
    pub(crate) fn bounds(&self) -> Option<(u64, u64)> {
        Some((self.index_at(self.offsets().next()?), self.index_at(self.offsets().end - 1)))
    }

    /// That of the values, if there are any.
    pub(crate) fn shape(&self) -> Option<Shape> {
        Some(Shape { count: self.count(), first: self.shared().pop_first()?.0, last: self.shared().pop_last()?.0 })
    }

    /// The number of slots below an index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn count_below(&self, index: u64) -> usize {
        match self.labels() {
            Labels::Long(labels) => count_below(labels, index),
            Labels::Short(labels) => count_below(labels, index.saturating_sub(self.base()).min(u16::MAX.into()) as u16),
            _ => index.saturating_sub(self.index_at(self.offsets().start)).min(self.width() as u64) as usize,
        }
    }

    /// The offset of an index's value.
    #[inline]
    pub(crate) fn search(&self, index: u64) -> Option<usize> {
        let offset = self.offsets().start + self.count_below(index);
        (self.shared().get(offset).is_some() && self.index_at(offset) == index).then_some(offset)
    }

    /// The offset of an index's slot, if it has one that needs no search.
    #[inline]
    pub(crate) fn slot_of(&self, index: u64) -> Option<usize> {
        let offset = usize::try_from(index.wrapping_sub(self.base())).ok()?;
        (self.is_by_index() && self.offsets().contains(&offset)).then_some(offset)
    }

    /// Gives up the slots below an index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn skip_below(&mut self, index: u64) {
        if index > 0 {
            self.take_slots(self.count_below(index));
        }
    }

    /// Takes the slots at or below an index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_through(&mut self, index: u64) -> Self {
        self.take_slots(if index == u64::MAX { usize::MAX } else { self.count_below(index + 1) })
    }

    /// The slots in a range of indices.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn within(mut self, indices: RangeInclusive<u64>) -> Self {
        self.skip_below(*indices.start());
        self.take_through(*indices.end())
    }

    /// Takes the slots at some of its offsets, and gives up those before them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_at(&mut self, offsets: Range<usize>) -> Self {
        self.take_slots(offsets.start - self.offsets().start);
        self.take_slots(offsets.len())
    }

    /// Takes the first run, with its first index.
    #[inline]
    pub(crate) fn take_run(&mut self) -> Option<(u64, S)> {
        if let Labels::Bits(bits) = self.labels() {
            self.take_slots(bits.first_one(self.offsets()).map_or(usize::MAX, |first| first - self.offsets().start));
        }
        let first = self.index_at(self.offsets().next()?);
        Some(match self.labels() {
            Labels::Short(labels) => (first, self.take_slots(run_len(labels)).take_values()),
            Labels::Long(labels) => {
                (first, self.take_slots(run_len(labels).min(CHUNK_LEN - position_of(first))).take_values())
            }
            _ => (first, self.take_values()),
        })
    }

    /// Gives up `n` values at one end, or else all of them, and returns how many were lacking.
    pub(crate) fn skip(&mut self, mut n: u64, side: End) -> u64 {
        while n > 0 && self.width() > 0 {
            // So many slots cannot have too many values, and the single step passes any holes after them.
            let slots = n.min(self.width() as u64) as usize;
            let low = self.take_slots(if side == End::Back { self.width() - slots } else { slots });
            n -= if side == End::Back { mem::replace(self, low) } else { low }.count() as u64;
            n -= u64::from(n > 0 && self.pop(side).is_some());
        }
        n
    }

    /// It runs over slices where it can, which the compiler can vectorize.
    #[inline]
    pub(crate) fn fold<A>(mut self, mut acc: A, mut f: impl FnMut(A, (u64, S::Item)) -> A) -> A {
        let base = self.base();
        let numbered = |mut part: Self| {
            let first = base.wrapping_add(part.offsets().start as u64);
            part.take_values().into_iter().enumerate().map(move |(at, value)| (first + at as u64, value))
        };
        match self.labels() {
            Labels::Plain => numbered(self).fold(acc, f),
            Labels::Short(labels) => {
                labels.iter().map(|&label| base + u64::from(label)).zip(self.take_values()).fold(acc, f)
            }
            Labels::Long(labels) => labels.iter().copied().zip(self.take_values()).fold(acc, f),
            Labels::Bits(bits) => {
                while self.width() > 0 {
                    acc = match bits.word_of(self.offsets()) {
                        u64::MAX => numbered(self.take_slots(64)).fold(acc, &mut f),
                        _ => self.take_word().fold(acc, &mut f),
                    };
                }
                acc
            }
        }
    }
}

impl<T: PartialEq> Part<'_, &[T]> {
    /// Whether its runs are so long that slices are quicker than bits.
    fn has_long_runs(&self) -> bool {
        self.is_by_index() && (self.width() - self.count()) * SLICED_RUN <= self.width()
    }

    /// Whether both have the same values at the same indices.
    pub(crate) fn equals(mut self, mut other: Self) -> bool {
        let is_alike = match (self.labels(), other.labels()) {
            (Labels::Long(_), Labels::Long(_)) => true,
            (Labels::Short(_), Labels::Short(_)) => self.base() == other.base(),
            _ if self.has_long_runs() => {
                return iter::from_fn(|| self.take_run()).eq(iter::from_fn(|| other.take_run()));
            }
            _ => false,
        };
        if !is_alike {
            return self.count() == other.count()
                && iter::from_fn(|| self.pop_first()).all(|item| other.pop_first() == Some(item));
        }
        self.width() == other.width()
            && self.offsets().step_by(EQUAL_BLOCK).all(|_| {
                let (mut ours, mut theirs) = (self.take_slots(EQUAL_BLOCK), other.take_slots(EQUAL_BLOCK));
                let has_same_labels = match (ours.labels(), theirs.labels()) {
                    (Labels::Long(ours), Labels::Long(theirs)) => ours == theirs,
                    (Labels::Short(ours), Labels::Short(theirs)) => ours == theirs,
                    _ => false,
                };
                has_same_labels && ours.take_values() == theirs.take_values()
            })
    }

    /// The lowest index whose value equals `needle`.
    pub(crate) fn find(mut self, needle: &T) -> Option<u64> {
        if !self.is_by_index() {
            return Some(self.index_at(self.offsets().start + find_in_slice({ self }.take_values(), needle)?));
        }
        if self.has_long_runs() {
            return iter::from_fn(|| self.take_run())
                .find_map(|(first, run)| Some(first + find_in_slice(run, needle)? as u64));
        }
        self.offsets().step_by(64).find_map(|_| self.take_word().find(|&(_, value)| value == needle)).map(|it| it.0)
    }
}

/// `contains` compares primitive types by whole blocks and `position` does not, so the first picks a block for the
/// second.
fn find_in_slice<T: PartialEq>(values: &[T], needle: &T) -> Option<usize> {
    let (number, block) = values.chunks(FIND_BLOCK).enumerate().find(|(_, block)| contains(block, needle))?;
    Some(number * FIND_BLOCK + block.iter().position(|value| value == needle)?)
}

/// How many consecutive numbers `labels` starts with. It gallops, so short runs and long ones are both quick.
#[inline]
fn run_len<L: Copy + Into<u64>>(labels: &[L]) -> usize {
    let in_run =
        |offset: usize| labels.get(offset).is_some_and(|&label| label.into() - labels[0].into() == offset as u64);
    let mut stride = 1;
    while in_run(stride) {
        stride *= 2;
    }
    let mut last = stride / 2;
    stride /= 4;
    while stride > 0 {
        last += if in_run(last + stride) { stride } else { 0 };
        stride /= 2;
    }
    labels.len().min(last + 1)
}
