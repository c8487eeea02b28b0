//! The state of a `for` loop over the values that two parts have at the same offsets.
//!
//! It is either two whole slices, or up to 64 slots of each with a word that says where both have a value. Like a
//! `Cursor`, it keeps one counter.
//!
//! Invariant: `end` or `word` is 0. On both sides, the slots after `passed` and below `end`, and those of the bits of
//! `word`, hold values that may be borrowed as `S` and `R` are.

use core::marker::PhantomData;
use core::ptr::NonNull;

use super::{Part, Slice};
use crate::rarely;

#[derive(Clone)]
pub(crate) struct Zipped<S, R> {
    left: NonNull<u8>,
    right: NonNull<u8>,
    /// The index of offset 0.
    first: u64,
    passed: usize,
    end: usize,
    word: u64,
    lends: PhantomData<(S, R)>,
}

// SAFETY: it stands for the two slices.
unsafe impl<S: Send, R: Send> Send for Zipped<S, R> {}
// SAFETY: as above.
unsafe impl<S: Sync, R: Sync> Sync for Zipped<S, R> {}

/// The first slot of a part, and a bit for each slot from there that holds a value. It goes no further than 64 slots,
/// or the end of a bitmap's word.
#[inline(always)]
fn first_slots<S: Slice>(part: Part<'_, S>) -> (NonNull<u8>, u64) {
    match part {
        Part::Spread { slots, .. } if slots.positions().is_empty() => (slots.into_raw(), 0),
        Part::Spread { slots, .. } => {
            let start = slots.positions().start;
            let word = slots.bits().first_word(slots.positions()) >> (start % 64);
            // SAFETY: a spread slice lies within its block.
            (unsafe { slots.into_raw().cast::<S::Value>().add(start).cast() }, word)
        }
        Part::Dense { values, .. } | Part::Packed { values, .. } | Part::Page { values, .. } => {
            let word = !u64::MAX.unbounded_shl(values.shared().len().min(64) as u32);
            (values.into_raw(), word)
        }
    }
}

impl<S: Slice, R: Slice> Zipped<S, R> {
    #[inline]
    pub(crate) fn of_slices(first: u64, left: S, right: R) -> Self {
        let (end, passed) = (left.shared().len().min(right.shared().len()), usize::MAX);
        Self { left: left.into_raw(), right: right.into_raw(), first, passed, end, word: 0, lends: PhantomData }
    }

    /// Pairs the values in the first slots of two parts, as far as one word of their bitmaps reaches.
    #[inline(always)]
    pub(crate) fn of_words(first: u64, left: Part<'_, S>, right: Part<'_, R>) -> Self {
        let ((left, word), (right, other)) = (first_slots(left), first_slots(right));
        Self { left, right, first, passed: usize::MAX, end: 0, word: word & other, lends: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<(u64, S::Item, R::Item)> {
        let mut at = self.passed.wrapping_add(1);
        if at >= self.end {
            rarely();
            if self.word == 0 {
                return None;
            }
            at = self.word.trailing_zeros() as usize;
            self.word &= self.word - 1;
        }
        self.passed = at;
        // SAFETY: the offset was left, and is no longer.
        unsafe { Some((self.first + at as u64, S::lend_one(self.left, at), R::lend_one(self.right, at))) }
    }

    #[inline(always)]
    pub(crate) fn fold<A>(self, init: A, mut f: impl FnMut(A, (u64, S::Item, R::Item)) -> A) -> A {
        let Self { left, right, first, passed, end, mut word, .. } = self;
        // SAFETY: below, this is called once for each offset that is left.
        let mut step = |acc, at| f(acc, unsafe { (first + at as u64, S::lend_one(left, at), R::lend_one(right, at)) });
        let mut acc = (passed.wrapping_add(1)..end).fold(init, &mut step);
        while word != 0 {
            acc = step(acc, word.trailing_zeros() as usize);
            word &= word - 1;
        }
        acc
    }

    /// Lends what is left, while this one lends nothing.
    pub(crate) fn shared(&self) -> Zipped<&[S::Value], &[R::Value]> {
        let Self { left, right, first, passed, end, word, .. } = *self;
        Zipped { left, right, first, passed, end, word, lends: PhantomData }
    }
}
