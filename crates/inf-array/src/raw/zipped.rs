//! The state of a `for` loop over pairs of borrowed values. One counter serves both sides.
//!
//! Invariants: `left` has values that may be borrowed as `S`, and `right` as `R`, at the offsets of one of these:
//! - Both sides, at each offset in `at..end`.
//! - Both sides, at each offset whose bit is set in `mask`.
//! - One side at each offset in `at..listed_end`, for which there are strictly ascending `positions`, and the other
//!   side at those positions less the `first_position`.

use core::iter;
use core::marker::PhantomData;
use core::num::NonZero;

use super::block::Address;
use super::{Labels, Part, Slice};
use crate::tuning::rarely;

#[derive(Clone)]
pub(crate) struct Zipped<'a, S, R> {
    left: Address,
    right: Address,
    /// The number of the pair at offset 0.
    first: u64,
    at: usize,
    end: usize,
    mask: u64,
    listed_end: usize,
    positions: Address,
    first_position: u16,
    is_left_listed: bool,
    borrows: PhantomData<(&'a [u16], S, R)>,
}

impl<S: Slice, R: Slice> Default for Zipped<'_, S, R> {
    #[inline]
    fn default() -> Self {
        Self::take_from(0, &mut Part::default(), &mut Part::default())
    }
}

impl<'a, S: Slice, R: Slice> Zipped<'a, S, R> {
    /// Takes as many slots from each part: all that one has, or at most 64 if either has bits.
    #[inline]
    pub(crate) fn take_from(first: u64, left: &mut Part<'_, S>, right: &mut Part<'_, R>) -> Self {
        let has_bits = matches!((left.labels(), right.labels()), (Labels::Bits(_), _) | (_, Labels::Bits(_)));
        let len = left.width().min(right.width()).min(if has_bits { 64 } else { usize::MAX });
        let ((left, ours), (right, theirs)) = (left.take_slots(len).into_raw(), right.take_slots(len).into_raw());
        let (end, mask) = if has_bits { (0, ours.unwrap_or(!0) & theirs.unwrap_or(!0)) } else { (len, 0) };
        let (listed_end, positions, first_position, is_left_listed) = (0, left, 0, false);
        Self {
            left,
            right,
            first,
            at: 0,
            end,
            mask,
            listed_end,
            positions,
            first_position,
            is_left_listed,
            borrows: PhantomData,
        }
    }

    /// Whether one part has short labels and the other is plain.
    #[inline]
    pub(crate) fn can_list(left: &Part<'_, S>, right: &Part<'_, R>) -> bool {
        matches!((left.labels(), right.labels()), (Labels::Short(_), Labels::Plain) | (Labels::Plain, Labels::Short(_)))
    }

    /// Pairs each labelled value with the plain one that lies as far from the first. Panics unless `can_list` holds,
    /// the labels ascend, and the plain part reaches as far as they do.
    pub(crate) fn of_listed(first: u64, left: Part<'a, S>, right: Part<'a, R>) -> Self {
        let (labels, width, is_left_listed) = match (left.labels(), right.labels()) {
            (Labels::Short(labels), Labels::Plain) => (labels, right.width(), true),
            (Labels::Plain, Labels::Short(labels)) => (labels, left.width(), false),
            _ => panic!("one part is listed and one is plain"),
        };
        // With no early exit, this is vectorized.
        assert!(labels.iter().zip(&labels[1..]).fold(true, |all, (low, high)| all & (low < high)), "the labels ascend");
        assert!(usize::from(labels[labels.len() - 1] - labels[0]) < width, "each label has a partner");
        let ((positions, listed_end), first_position) = (labels.into_raw(), labels[0]);
        let (left, right) = (left.into_raw().0, right.into_raw().0);
        Self { left, right, first, listed_end, positions, first_position, is_left_listed, ..Self::default() }
    }

    pub(crate) fn shared(&self) -> Zipped<'_, &[S::Value], &[R::Value]> {
        let Self { left, right, first, at, end, mask, listed_end, positions, first_position, is_left_listed, .. } =
            *self;
        Zipped {
            left,
            right,
            first,
            at,
            end,
            mask,
            listed_end,
            positions,
            first_position,
            is_left_listed,
            borrows: PhantomData,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.end.max(self.listed_end) - self.at + self.mask.count_ones() as usize
    }

    /// Gives up `n` pairs, or else all.
    pub(crate) fn skip(&mut self, n: usize) {
        self.at += n.min(self.end.max(self.listed_end) - self.at);
        (0..n.min(self.mask.count_ones() as usize)).for_each(|_| self.mask &= self.mask - 1);
    }

    /// Takes the first pair, with its number.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<(u64, S::Item, R::Item)> {
        let mut at = self.at;
        if at < self.end {
            self.at += 1;
        } else {
            rarely();
            let Some(mask) = NonZero::new(self.mask) else { return self.next_listed() };
            at = mask.trailing_zeros() as usize;
            self.mask &= self.mask - 1;
        }
        // SAFETY: the offset was in the range or the mask, and has now left it.
        Some(unsafe { (self.first + at as u64, S::item_at(self.left, at), R::item_at(self.right, at)) })
    }

    #[inline]
    fn next_listed(&mut self) -> Option<(u64, S::Item, R::Item)> {
        let at = Some(self.at).filter(|&at| at < self.listed_end)?;
        self.at += 1;
        // SAFETY: the offset was in the listed range and has left it. The positions ascend, so none comes again.
        Some(unsafe {
            let distance = usize::from(self.positions.cast::<u16>().add(at).read() - self.first_position);
            let (left, right) = if self.is_left_listed { (at, distance) } else { (distance, at) };
            (self.first + distance as u64, S::item_at(self.left, left), R::item_at(self.right, right))
        })
    }

    /// The range goes as two slices, which the compiler can vectorize.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fold<A>(mut self, init: A, mut f: impl FnMut(A, (u64, S::Item, R::Item)) -> A) -> A {
        let (first, offsets) = (self.first, self.at.min(self.end)..self.end);
        self.at = self.at.max(self.end);
        // SAFETY: the offsets were the range, which is now empty. An empty one is at the start or end of the slots.
        let (left, right) = unsafe { (S::at(self.left, offsets.clone()), R::at(self.right, offsets.clone())) };
        let zipped = offsets.zip(left.into_iter().zip(right));
        let acc = zipped.map(|(at, (left, right))| (first + at as u64, left, right)).fold(init, &mut f);
        iter::from_fn(|| self.next()).fold(acc, f)
    }
}
