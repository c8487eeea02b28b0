//! The state of a `for` loop within one node.
//!
//! Slice iterators for each layout would not fit in the registers, and an enum would be matched for each value. Here
//! the layouts share one offset, and each has an end of its own, so that a dense step makes one comparison, as a
//! `Vec`'s does. Every `next` from here up to a public iterator is `#[inline(always)]`: one call that took the address
//! of a field would keep them all in memory.
//!
//! Invariants: at most one end is above 0. The offsets after `passed` and below that end are what is left of the `Part`
//! that the cursor was made from, and `values` and `keys` are that part's pointers. `word` has those bits that are left
//! of the bitmap's word at `word_at`. None are left before it.

use core::marker::PhantomData;
use core::ptr::NonNull;

use super::bitmap::Bitmap;
use super::{Slice, SpreadSlice};
use crate::rarely;

/// Some or all of the values of one node, with their indices, borrowed as `S` is.
#[derive(Clone, Copy)]
pub(crate) enum Part<'a, S> {
    Dense { first: u64, values: S },
    Spread { base: u64, slots: SpreadSlice<'a, S> },
    Packed { base: u64, positions: &'a [u16], values: S },
    Page { indices: &'a [u64], values: S },
}

#[derive(Clone)]
pub(crate) struct Cursor<'a, S> {
    values: NonNull<u8>,
    /// The bitmap, the positions or the indices.
    keys: NonNull<u8>,
    base: u64,
    /// The offset before the first that is left, wrapping. A step lends the offset that it stores, which saves a
    /// register.
    passed: usize,
    dense_end: usize,
    spread_end: usize,
    packed_end: usize,
    page_end: usize,
    word: u64,
    word_at: usize,
    /// 0, or the bits below `spread_end` of the word that has the last position before it, reversed.
    back_word: u64,
    lends: PhantomData<(&'a Bitmap, S)>,
}

// SAFETY: it stands for a `Part<S>`.
unsafe impl<S: Send> Send for Cursor<'_, S> {}
// SAFETY: as above.
unsafe impl<S: Sync> Sync for Cursor<'_, S> {}

impl<S> Default for Cursor<'_, S> {
    #[inline]
    fn default() -> Self {
        Self {
            values: NonNull::dangling(),
            keys: NonNull::dangling(),
            base: 0,
            passed: usize::MAX,
            dense_end: 0,
            spread_end: 0,
            packed_end: 0,
            page_end: 0,
            word: 0,
            word_at: 0,
            back_word: 0,
            lends: PhantomData,
        }
    }
}

impl<'a, S: Slice> From<Part<'a, S>> for Cursor<'a, S> {
    #[inline(always)]
    fn from(part: Part<'a, S>) -> Self {
        let none = Self::default();
        match part {
            Part::Dense { first, values } => {
                Self { base: first, dense_end: values.shared().len(), values: values.into_raw(), ..none }
            }
            Part::Spread { base, slots } => {
                let (keys, positions) = (NonNull::from(slots.bits()).cast(), slots.positions());
                let word = if positions.is_empty() { 0 } else { slots.bits().first_word(positions.clone()) };
                let (passed, word_at) = (positions.start.wrapping_sub(1), positions.start & !63);
                Self { base, keys, passed, spread_end: positions.end, word, word_at, values: slots.into_raw(), ..none }
            }
            Part::Packed { base, positions, values } => {
                let packed_end = positions.len().min(values.shared().len());
                Self { base, keys: positions.into_raw(), packed_end, values: values.into_raw(), ..none }
            }
            Part::Page { indices, values } => {
                let page_end = indices.len().min(values.shared().len());
                Self { keys: indices.into_raw(), page_end, values: values.into_raw(), ..none }
            }
        }
    }
}

impl<'a, S: Slice> Cursor<'a, S> {
    /// # Safety
    /// `spread_end` is above 0.
    #[inline]
    unsafe fn bits(&self) -> &'a Bitmap {
        // SAFETY: the cursor was made from a spread part.
        unsafe { self.keys.cast().as_ref() }
    }

    /// The first offset that is left.
    #[inline]
    fn at(&self) -> usize {
        self.passed.wrapping_add(1)
    }

    /// # Safety
    /// While the result lives, the cursor lends nothing that conflicts with a borrow as `R`, and `S` allows one.
    #[inline(always)]
    unsafe fn rest<R: Slice<Value = S::Value>>(&self) -> Part<'a, R> {
        let (values, keys, base, at) = (self.values, self.keys, self.base, self.at());
        // SAFETY: in each case, these are the slots and keys that are left.
        unsafe {
            if at < self.dense_end {
                Part::Dense { first: base + at as u64, values: R::lend(values, at..self.dense_end) }
            } else if at < self.packed_end {
                let offsets = at..self.packed_end;
                Part::Packed { base, positions: Slice::lend(keys, offsets.clone()), values: R::lend(values, offsets) }
            } else if at < self.page_end {
                Part::Page { indices: Slice::lend(keys, at..self.page_end), values: R::lend(values, at..self.page_end) }
            } else if self.spread_end > 0 {
                Part::Spread { base, slots: SpreadSlice::new(values, self.bits(), at..self.spread_end) }
            } else {
                Part::Dense { first: 0, values: R::default() }
            }
        }
    }

    /// Whether it surely has nothing left. A new `default` one is spent.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.dense_end | self.spread_end | self.packed_end | self.page_end == 0
    }

    #[inline(always)]
    pub(crate) fn into_part(self) -> Part<'a, S> {
        // SAFETY: the cursor is consumed.
        unsafe { self.rest() }
    }

    pub(crate) fn shared(&self) -> Part<'_, &[S::Value]> {
        // SAFETY: the cursor lends nothing while it is borrowed.
        unsafe { self.rest() }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<(u64, S::Item)> {
        let next = self.at();
        // SAFETY: the offset is that of the first value that is left, and it is left no longer once that is lent.
        unsafe {
            let (index, at) = 'found: {
                if next < self.dense_end {
                    break 'found (self.base + next as u64, next);
                }
                rarely();
                if self.word == 0 {
                    if next < self.packed_end {
                        break 'found (self.base + u64::from(self.keys.cast::<u16>().add(next).read()), next);
                    }
                    if next < self.page_end {
                        break 'found (self.keys.cast::<u64>().add(next).read(), next);
                    }
                    while self.word == 0 {
                        if self.word_at + 64 >= self.spread_end {
                            return None;
                        }
                        self.word_at += 64;
                        self.word = self.bits().first_word(self.word_at..self.spread_end);
                    }
                }
                let at = self.word_at + self.word.trailing_zeros() as usize;
                self.word &= self.word - 1;
                (self.base + at as u64, at)
            };
            self.passed = at;
            Some((index, S::lend_one(self.values, at)))
        }
    }

    #[inline(always)]
    pub(crate) fn next_back(&mut self) -> Option<(u64, S::Item)> {
        let at = self.at();
        // SAFETY: as in `next`, for the last.
        unsafe {
            let (index, offset) = if at < self.dense_end {
                self.dense_end -= 1;
                (self.base + self.dense_end as u64, self.dense_end)
            } else if at < self.packed_end {
                self.packed_end -= 1;
                (self.base + u64::from(self.keys.cast::<u16>().add(self.packed_end).read()), self.packed_end)
            } else if at < self.page_end {
                self.page_end -= 1;
                (self.keys.cast::<u64>().add(self.page_end).read(), self.page_end)
            } else if self.spread_end > 0 {
                if self.back_word == 0 {
                    let last = self.bits().last_one(at..self.spread_end)?;
                    self.back_word = self.bits().first_word(last & !63..last + 1).reverse_bits();
                    self.spread_end = last + 1;
                }
                let position = ((self.spread_end - 1) | 63) - self.back_word.trailing_zeros() as usize;
                if position < at {
                    return None;
                }
                self.back_word &= self.back_word - 1;
                self.spread_end = position;
                if position & !63 == self.word_at {
                    self.word &= !(1 << (position % 64));
                }
                (self.base + position as u64, position)
            } else {
                return None;
            };
            Some((index, S::lend_one(self.values, offset)))
        }
    }
}
