//! Borrowed slots of which only some hold a value. `S` says how they are borrowed, and only shared ones can be copied.

use core::marker::PhantomData;
use core::ops::Range;

use super::Slice;
use super::bits::Bits;
use super::block::Address;

/// A range of the slots of a `SparseVec`.
///
/// Invariants: `start <= end <= bits.len()`, and each slot between the two whose bit is set holds a value that may be
/// borrowed as `S`. `word` is 0, or else has those bits of the word that `start` is in.
#[derive(Clone, Copy)]
pub(crate) struct SparseSlice<'a, S> {
    slots: Address,
    bits: &'a Bits,
    start: usize,
    end: usize,
    word: u64,
    borrows: PhantomData<S>,
}

impl<'a, S: Slice> SparseSlice<'a, S> {
    /// # Safety
    /// Each slot whose bit is set holds a value that may be borrowed as `S`.
    #[inline]
    pub(super) unsafe fn new(slots: Address, bits: &'a Bits) -> Self {
        let Range { start, end } = bits.extent();
        Self { slots, bits, start, end, word: 0, borrows: PhantomData }
    }

    #[inline]
    pub(crate) fn bits(&self) -> &'a Bits {
        self.bits
    }

    #[inline]
    pub(crate) fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The caller must tie the result to a borrow of `self` that allows `R`.
    #[inline]
    fn borrowed_as<R>(&self) -> SparseSlice<'_, R> {
        let Self { slots, bits, start, end, word, .. } = *self;
        SparseSlice { slots, bits, start, end, word, borrows: PhantomData }
    }

    #[inline]
    pub(crate) fn shared(&self) -> SparseSlice<'_, &[S::Value]> {
        self.borrowed_as()
    }

    /// Splits it `offset` slots from its start. Panics if it has fewer.
    #[inline]
    pub(crate) fn split(self, offset: usize) -> (Self, Self) {
        assert!(offset <= self.end - self.start);
        let middle = self.start + offset;
        (Self { end: middle, word: 0, ..self }, Self { start: middle, word: 0, ..self })
    }

    /// Takes the value at one end, with its slot's number. Without one, no slots are left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, from_back: bool) -> Option<(usize, S::Item)> {
        let at;
        if from_back {
            let last = self.bits.last_one(self.range());
            (self.end, self.word) = (last.unwrap_or(self.start), 0);
            at = last?;
        } else {
            while self.word == 0 {
                if self.start == self.end {
                    return None;
                }
                self.word = self.bits.first_word(self.range());
                if self.word == 0 {
                    self.start = self.end.min((self.start | 63) + 1);
                }
            }
            at = self.start & !63 | self.word.trailing_zeros() as usize;
            (self.start, self.word) = (at + 1, self.word & (self.word - 1));
        }
        // SAFETY: the slot was in the range and its bit is set. It has now left the range.
        Some((at, unsafe { S::item_at(self.slots, at) }))
    }

    /// Takes the first stretch of values, with its first slot's number.
    #[inline]
    pub(crate) fn take_run(&mut self) -> Option<(usize, S)> {
        let first = self.bits.first_one(self.range());
        (self.start, self.word) = (first.map_or(self.end, |first| self.bits.end_of_ones(first, self.end)), 0);
        // SAFETY: the slots were in the range and their bits are set. They have now left the range.
        first.map(|first| (first, unsafe { S::at(self.slots, first..self.start) }))
    }

    /// Takes the first 64 slots, or all if there are fewer.
    #[inline]
    pub(crate) fn take_word(&mut self) -> Masked<S> {
        let (start, len) = (self.start, (self.end - self.start).min(64));
        (self.start, self.word) = (start + len, 0);
        // SAFETY: the slot is in the block, or at its end.
        let slots = Address::of(unsafe { self.slots.cast::<S::Value>().add(start) });
        Masked { slots, mask: self.bits.word_from(start) & low_bits(len), borrows: PhantomData }
    }
}

impl<T> SparseSlice<'_, &mut [T]> {
    #[inline]
    pub(crate) fn reborrow(&mut self) -> SparseSlice<'_, &mut [T]> {
        self.borrowed_as()
    }
}

#[inline]
fn low_bits(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}

/// Up to 64 slots. Invariant: each whose bit is set in `mask` holds a value that may be borrowed as `S`.
#[derive(Clone)]
pub(crate) struct Masked<S> {
    slots: Address,
    mask: u64,
    borrows: PhantomData<S>,
}

impl<S: Slice> Masked<S> {
    /// The first 64 values, or all if there are fewer.
    #[inline]
    pub(crate) fn of(values: S) -> Self {
        Self { mask: low_bits(values.shared().len()), slots: values.into_address(), borrows: PhantomData }
    }

    #[inline]
    pub(crate) fn mask(&self) -> u64 {
        self.mask
    }

    /// Gives up the values whose bits are clear in `mask`.
    #[inline]
    pub(crate) fn keep(&mut self, mask: u64) {
        self.mask &= mask;
    }

    pub(crate) fn shared(&self) -> Masked<&[S::Value]> {
        Masked { slots: self.slots, mask: self.mask, borrows: PhantomData }
    }

    /// Takes the first value, with its offset.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self) -> Option<(usize, S::Item)> {
        let at = core::num::NonZero::new(self.mask)?.trailing_zeros() as usize;
        self.mask &= self.mask - 1;
        // SAFETY: the slot's bit was set, and is now clear.
        Some((at, unsafe { S::item_at(self.slots, at) }))
    }

    /// All 64 values as a slice, or else itself.
    #[inline]
    pub(crate) fn into_slice(self) -> Result<S, Self> {
        // SAFETY: every bit is set.
        if self.mask == u64::MAX { Ok(unsafe { S::at(self.slots, 0..64) }) } else { Err(self) }
    }
}
