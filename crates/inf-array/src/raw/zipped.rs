//! The state of a `for` loop over pairs of borrowed values that have the same offset. One counter serves both sides.
//!
//! Invariant: at each offset in `at..end`, and at each whose bit is set in `mask`, `left` has a value that may be
//! borrowed as `S`, and `right` one as `R`. Either the range or the mask is empty.

use core::marker::PhantomData;

use super::block::Address;
use super::{Masked, Slice};
use crate::rarely;

#[derive(Clone)]
pub(crate) struct Zipped<S, R> {
    left: Address,
    right: Address,
    at: usize,
    end: usize,
    mask: u64,
    borrows: PhantomData<(S, R)>,
}

impl<S: Slice, R: Slice> Default for Zipped<S, R> {
    #[inline]
    fn default() -> Self {
        Self::of_slices(S::default(), R::default())
    }
}

impl<S: Slice, R: Slice> Zipped<S, R> {
    #[inline]
    pub(crate) fn of_slices(left: S, right: R) -> Self {
        let end = left.shared().len().min(right.shared().len());
        Self { left: left.into_address(), right: right.into_address(), at: 0, end, mask: 0, borrows: PhantomData }
    }

    #[inline]
    pub(crate) fn of_words(left: Masked<S>, right: Masked<R>) -> Self {
        let ((left, mask), (right, other)) = (left.into_raw(), right.into_raw());
        Self { left, right, at: 0, end: 0, mask: mask & other, borrows: PhantomData }
    }

    pub(crate) fn shared(&self) -> Zipped<&[S::Value], &[R::Value]> {
        let Self { left, right, at, end, mask, .. } = *self;
        Zipped { left, right, at, end, mask, borrows: PhantomData }
    }

    pub(crate) fn len(&self) -> usize {
        self.end - self.at + self.mask.count_ones() as usize
    }

    /// Gives up `n` pairs, or else all.
    pub(crate) fn skip(&mut self, n: usize) {
        self.at += n.min(self.end - self.at);
        (0..n.min(self.mask.count_ones() as usize)).for_each(|_| self.mask &= self.mask - 1);
    }

    /// Takes the first pair, with its offset.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<(usize, S::Item, R::Item)> {
        let mut at = self.at;
        if at < self.end {
            self.at += 1;
        } else {
            rarely();
            at = core::num::NonZero::new(self.mask)?.trailing_zeros() as usize;
            self.mask &= self.mask - 1;
        }
        // SAFETY: the offset was in the range or the mask, and has now left it.
        Some(unsafe { (at, S::item_at(self.left, at), R::item_at(self.right, at)) })
    }

    /// Takes what is left of the slices that it was made of, with their first offset.
    #[inline]
    pub(crate) fn take_slices(&mut self) -> (usize, S, R) {
        let offsets = core::mem::replace(&mut self.at, self.end)..self.end;
        // SAFETY: the offsets were the range, which is now empty. An empty one is at the start or end of the slots.
        unsafe { (offsets.start, S::at(self.left, offsets.clone()), R::at(self.right, offsets)) }
    }
}
