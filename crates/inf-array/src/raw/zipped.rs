//! The state of a `for` loop over pairs of borrowed values that have the same offset. One counter serves both sides.
//!
//! Invariant: at each offset in `at..end`, and at each whose bit is set in `mask`, `left` has a value that may be
//! borrowed as `S`, and `right` one as `R`. Either the range or the mask is empty.

use core::iter;
use core::marker::PhantomData;

use super::block::Address;
use super::{Labels, Part, Slice};
use crate::tuning::rarely;

#[derive(Clone)]
pub(crate) struct Zipped<S, R> {
    left: Address,
    right: Address,
    /// The number of the pair at offset 0.
    first: u64,
    at: usize,
    end: usize,
    mask: u64,
    borrows: PhantomData<(S, R)>,
}

impl<S: Slice, R: Slice> Default for Zipped<S, R> {
    #[inline]
    fn default() -> Self {
        Self::take_from(0, &mut Part::default(), &mut Part::default())
    }
}

impl<S: Slice, R: Slice> Zipped<S, R> {
    /// Takes as many slots from each part: all that one has, or at most 64 if either has bits.
    #[inline]
    pub(crate) fn take_from(first: u64, left: &mut Part<'_, S>, right: &mut Part<'_, R>) -> Self {
        let has_bits = matches!((left.labels(), right.labels()), (Labels::Bits(_), _) | (_, Labels::Bits(_)));
        let len = left.width().min(right.width()).min(if has_bits { 64 } else { usize::MAX });
        let ((left, ours), (right, theirs)) = (left.take_slots(len).into_raw(), right.take_slots(len).into_raw());
        let (end, mask) = if has_bits { (0, ours.unwrap_or(!0) & theirs.unwrap_or(!0)) } else { (len, 0) };
        Self { left, right, first, at: 0, end, mask, borrows: PhantomData }
    }

    pub(crate) fn shared(&self) -> Zipped<&[S::Value], &[R::Value]> {
        let Self { left, right, first, at, end, mask, .. } = *self;
        Zipped { left, right, first, at, end, mask, borrows: PhantomData }
    }

    pub(crate) fn len(&self) -> usize {
        self.end - self.at + self.mask.count_ones() as usize
    }

    /// Gives up `n` pairs, or else all.
    pub(crate) fn skip(&mut self, n: usize) {
        self.at += n.min(self.end - self.at);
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
            at = core::num::NonZero::new(self.mask)?.trailing_zeros() as usize;
            self.mask &= self.mask - 1;
        }
        // SAFETY: the offset was in the range or the mask, and has now left it.
        Some(unsafe { (self.first + at as u64, S::item_at(self.left, at), R::item_at(self.right, at)) })
    }

    /// The range goes as two slices, which the compiler can vectorize.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fold<A>(mut self, init: A, mut f: impl FnMut(A, (u64, S::Item, R::Item)) -> A) -> A {
        let (first, offsets) = (self.first, core::mem::replace(&mut self.at, self.end)..self.end);
        // SAFETY: the offsets were the range, which is now empty. An empty one is at the start or end of the slots.
        let (left, right) = unsafe { (S::at(self.left, offsets.clone()), R::at(self.right, offsets.clone())) };
        let zipped = offsets.zip(left.into_iter().zip(right));
        let acc = zipped.map(|(at, (left, right))| (first + at as u64, left, right)).fold(init, &mut f);
        iter::from_fn(|| self.next()).fold(acc, f)
    }
}
