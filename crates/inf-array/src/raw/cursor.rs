//! The state of a `for` loop within one node.
//!
//! Slice iterators for each layout would not fit in the registers, and an enum would be matched for each value. Here the
//! layouts share one offset, and each has an end of its own, so that a dense step makes one comparison, as a `Vec`'s
//! does. Every `next` from here up to a public iterator is `#[inline(always)]`: one call that took the address of a
//! field would keep them all in memory.
//!
//! Invariants: at most one end is above 0. The offsets from `at` to that end, and the bits of `word`, are what is left
//! of the `Part` that the cursor was made from. `values` and `keys` are that part's pointers.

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
    at: usize,
    dense_end: usize,
    spread_end: usize,
    packed_end: usize,
    page_end: usize,
    /// Bits that were read ahead from the bitmap. They all lie below `at`, and bit 0 stands for `word_at`.
    word: u64,
    word_at: usize,
    lends: PhantomData<(&'a Bitmap, S)>,
}

// SAFETY: it stands for a `Part<S>`.
unsafe impl<S: Send> Send for Cursor<'_, S> {}
// SAFETY: as above.
unsafe impl<S: Sync> Sync for Cursor<'_, S> {}

impl<S> Default for Cursor<'_, S> {
    #[inline(always)]
    fn default() -> Self {
        Self {
            values: NonNull::dangling(),
            keys: NonNull::dangling(),
            base: 0,
            at: 0,
            dense_end: 0,
            spread_end: 0,
            packed_end: 0,
            page_end: 0,
            word: 0,
            word_at: 0,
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
                Self { base, keys, at: positions.start, spread_end: positions.end, values: slots.into_raw(), ..none }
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
    #[inline(always)]
    unsafe fn bits(&self) -> &'a Bitmap {
        // SAFETY: the cursor was made from a spread part.
        unsafe { self.keys.cast().as_ref() }
    }

    /// The first position that is left of a spread part.
    #[inline(always)]
    fn spread_start(&self) -> usize {
        if self.word == 0 { self.at } else { self.word_at + self.word.trailing_zeros() as usize }
    }

    /// # Safety
    /// While the result lives, the cursor lends nothing that conflicts with a borrow as `R`, and `S` allows one.
    #[inline(always)]
    unsafe fn rest<R: Slice<Value = S::Value>>(&self) -> Part<'a, R> {
        let Self { values, keys, base, at, .. } = *self;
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
                Part::Spread {
                    base,
                    slots: SpreadSlice::new(values, self.bits(), self.spread_start()..self.spread_end),
                }
            } else {
                Part::Dense { first: 0, values: R::default() }
            }
        }
    }

    /// Whether it surely has nothing left. A new `default` one is spent.
    #[inline(always)]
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
        let at = self.at;
        // SAFETY: each offset or bit is one that is left, and it is left no longer once its value is lent.
        unsafe {
            if at < self.dense_end {
                self.at += 1;
                return Some((self.base + at as u64, S::lend_one(self.values, at)));
            }
            rarely();
            if self.word == 0 {
                if at < self.packed_end {
                    self.at += 1;
                    let position = self.keys.cast::<u16>().add(at).read();
                    return Some((self.base + u64::from(position), S::lend_one(self.values, at)));
                }
                if at < self.page_end {
                    self.at += 1;
                    return Some((self.keys.cast::<u64>().add(at).read(), S::lend_one(self.values, at)));
                }
                while self.word == 0 {
                    if self.at >= self.spread_end {
                        return None;
                    }
                    self.word = self.bits().first_word(self.at..self.spread_end);
                    self.word_at = self.at & !63;
                    self.at = self.word_at + 64;
                }
            }
            let position = self.word_at + self.word.trailing_zeros() as usize;
            self.word &= self.word - 1;
            Some((self.base + position as u64, S::lend_one(self.values, position)))
        }
    }

    #[inline(always)]
    pub(crate) fn next_back(&mut self) -> Option<(u64, S::Item)> {
        // SAFETY: as in `next`.
        unsafe {
            let (index, offset) = if self.at < self.dense_end {
                self.dense_end -= 1;
                (self.base + self.dense_end as u64, self.dense_end)
            } else if self.at < self.packed_end {
                self.packed_end -= 1;
                (self.base + u64::from(self.keys.cast::<u16>().add(self.packed_end).read()), self.packed_end)
            } else if self.at < self.page_end {
                self.page_end -= 1;
                (self.keys.cast::<u64>().add(self.page_end).read(), self.page_end)
            } else if self.spread_end > 0 {
                let position = self.bits().last_one(self.spread_start()..self.spread_end)?;
                self.spread_end = position;
                if position < self.at {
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
