//! The state of a `for` loop over borrowed values, each of which has a number.
//!
//! A slice iterator for each way to number them would not fit in the registers, and an enum would be matched for each
//! value. Here the ways share one offset, and each has an end of its own, so a step over consecutive numbers makes one
//! comparison, as a `Vec`'s does.
//!
//! Invariants: at most one end is above 0. The slots after `passed` and below that end may be borrowed as `S`, and
//! `keys` points at their keys, or at the bits that tell which hold a value. `word` has those bits that are left of the
//! word at `word_at`, and none are left before it.

use core::marker::PhantomData;

use super::bits::Bits;
use super::block::Address;
use super::{Slice, SparseSlice};
use crate::rarely;

/// Values, and what gives their numbers. All but long keys count from a base.
pub(crate) enum Numbered<'a, S> {
    Consecutive(S),
    Sparse(SparseSlice<'a, S>),
    ShortKeys(&'a [u16], S),
    LongKeys(&'a [u64], S),
}

/// `S` is a shared or exclusive slice. Only a shared one can be copied.
#[derive(Clone)]
pub(crate) struct Cursor<'a, S> {
    values: Address,
    keys: Address,
    base: u64,
    /// The offset before the first that is left, wrapping. A step stores the offset that it uses, to save a register.
    passed: usize,
    plain_end: usize,
    sparse_end: usize,
    short_end: usize,
    long_end: usize,
    word: u64,
    word_at: usize,
    borrows: PhantomData<(&'a Bits, S)>,
}

impl<S: Slice> Default for Cursor<'_, S> {
    #[inline]
    fn default() -> Self {
        let none = S::default().into_address();
        let (plain_end, sparse_end, short_end, long_end, base, word, word_at, borrows) = Default::default();
        let (values, keys, passed) = (none, none, usize::MAX);
        Self { values, keys, base, passed, plain_end, sparse_end, short_end, long_end, word, word_at, borrows }
    }
}

impl<'a, S: Slice> Cursor<'a, S> {
    #[inline(always)]
    pub(crate) fn new(base: u64, values: Numbered<'a, S>) -> Self {
        let none = Self { base, ..Self::default() };
        match values {
            Numbered::Consecutive(all) => Self { plain_end: all.shared().len(), values: all.into_address(), ..none },
            Numbered::ShortKeys(keys, all) => {
                let short_end = keys.len().min(all.shared().len());
                Self { short_end, keys: keys.into_address(), values: all.into_address(), ..none }
            }
            Numbered::LongKeys(keys, all) => {
                let long_end = keys.len().min(all.shared().len());
                Self { long_end, keys: keys.into_address(), values: all.into_address(), ..none }
            }
            Numbered::Sparse(slots) if slots.range().is_empty() => none,
            Numbered::Sparse(slots) => {
                let (range, keys) = (slots.range(), Address::of(slots.bits().into()));
                let (passed, word_at, sparse_end) = (range.start.wrapping_sub(1), range.start & !63, range.end);
                let word = slots.bits().first_word(range);
                Self { keys, passed, sparse_end, word, word_at, values: slots.into_address(), ..none }
            }
        }
    }

    /// The values that are left, and their base.
    #[inline(always)]
    pub(crate) fn into_rest(self) -> (u64, Numbered<'a, S>) {
        let Self { values, keys, base, plain_end, sparse_end, short_end, long_end, .. } = self;
        let at = self.passed.wrapping_add(1);
        // SAFETY: in each case these are the slots and keys that are left, and the cursor is consumed.
        unsafe {
            if at < plain_end {
                (base + at as u64, Numbered::Consecutive(S::at(values, at..plain_end)))
            } else if at < short_end {
                (base, Numbered::ShortKeys(Slice::at(keys, at..short_end), S::at(values, at..short_end)))
            } else if at < long_end {
                (base, Numbered::LongKeys(Slice::at(keys, at..long_end), S::at(values, at..long_end)))
            } else if at < sparse_end {
                (base, Numbered::Sparse(SparseSlice::new(values, keys.cast().as_ref(), at..sparse_end)))
            } else {
                (0, Numbered::Consecutive(S::default()))
            }
        }
    }

    #[inline]
    pub(crate) fn shared(&self) -> Cursor<'_, &[S::Value]> {
        let Self { values, keys, base, passed, plain_end, sparse_end, short_end, long_end, word, word_at, .. } = *self;
        let borrows = PhantomData;
        Cursor { values, keys, base, passed, plain_end, sparse_end, short_end, long_end, word, word_at, borrows }
    }

    /// Whether it surely has nothing left, as a default one has.
    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.plain_end | self.sparse_end | self.short_end | self.long_end == 0
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<(u64, S::Item)> {
        let next = self.passed.wrapping_add(1);
        // SAFETY: `at` is the offset of the first value that is left, and is passed before that is given.
        unsafe {
            let (number, at) = 'found: {
                if next < self.plain_end {
                    break 'found (self.base + next as u64, next);
                }
                rarely();
                if self.word == 0 {
                    if next < self.short_end {
                        break 'found (self.base + u64::from(self.keys.cast::<u16>().add(next).read()), next);
                    }
                    if next < self.long_end {
                        break 'found (self.keys.cast::<u64>().add(next).read(), next);
                    }
                    while self.word == 0 {
                        if self.word_at + 64 >= self.sparse_end {
                            return None;
                        }
                        self.word_at += 64;
                        self.word = self.keys.cast::<Bits>().as_ref().first_word(self.word_at..self.sparse_end);
                    }
                }
                let at = self.word_at + self.word.trailing_zeros() as usize;
                self.word &= self.word - 1;
                (self.base.wrapping_add(at as u64), at)
            };
            self.passed = at;
            Some((number, S::item_at(self.values, at)))
        }
    }

    #[inline(always)]
    pub(crate) fn next_back(&mut self) -> Option<(u64, S::Item)> {
        let first = self.passed.wrapping_add(1);
        // SAFETY: `at` is the offset of the last value that is left, and becomes the end before that is given.
        unsafe {
            let (number, at) = if first < self.plain_end {
                self.plain_end -= 1;
                (self.base + self.plain_end as u64, self.plain_end)
            } else if first < self.short_end {
                self.short_end -= 1;
                (self.base + u64::from(self.keys.cast::<u16>().add(self.short_end).read()), self.short_end)
            } else if first < self.long_end {
                self.long_end -= 1;
                (self.keys.cast::<u64>().add(self.long_end).read(), self.long_end)
            } else if first < self.sparse_end {
                // A branch for the neighbour spares a full stretch the wait for each bit's number.
                let (bits, last) = (self.keys.cast::<Bits>().as_ref(), self.sparse_end - 1);
                let at = if bits.contains(last) { last } else { bits.last_one(first..last)? };
                self.sparse_end = at;
                if at & !63 == self.word_at {
                    self.word &= !(1 << (at % 64));
                }
                (self.base.wrapping_add(at as u64), at)
            } else {
                return None;
            };
            Some((number, S::item_at(self.values, at)))
        }
    }
}
