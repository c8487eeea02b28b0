//! Borrowed slots of which only some hold a value. `S` says how they are borrowed, and only shared ones can be copied.

use core::marker::PhantomData;
use core::ops::Range;

use super::Slice;
use super::bits::Bits;
use super::block::Address;

/// A range of the slots of a `SparseVec`.
///
/// Invariants: `start <= end <= bits.len()`, and each slot between the two whose bit is set holds a value that may be
/// borrowed as `S`.
#[derive(Clone, Copy)]
pub(crate) struct SparseSlice<'a, S> {
    slots: Address,
    bits: &'a Bits,
    start: usize,
    end: usize,
    borrows: PhantomData<S>,
}

impl<'a, S: Slice> SparseSlice<'a, S> {
    /// # Safety
    /// The invariants hold for this range.
    #[inline]
    pub(super) unsafe fn new(slots: Address, bits: &'a Bits, Range { start, end }: Range<usize>) -> Self {
        Self { slots, bits, start, end, borrows: PhantomData }
    }

    /// The address of slot 0, which may lie before the range.
    #[inline]
    pub(super) fn into_address(self) -> Address {
        self.slots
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
        let Self { slots, bits, start, end, .. } = *self;
        SparseSlice { slots, bits, start, end, borrows: PhantomData }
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
        (Self { end: middle, ..self }, Self { start: middle, ..self })
    }

    /// Takes the value at one end, with its slot's number. Without one, no slots are left.
    #[inline]
    pub(crate) fn pop(&mut self, from_back: bool) -> Option<(usize, S::Item)> {
        let found = if from_back { self.bits.last_one(self.range()) } else { self.bits.first_one(self.range()) };
        match found {
            Some(at) if from_back => self.end = at,
            Some(at) => self.start = at + 1,
            None => self.start = self.end,
        }
        let at = found?;
        // SAFETY: the slot was in the range and its bit is set. It has now left the range.
        Some((at, unsafe { S::item_at(self.slots, at) }))
    }

    /// Takes the first stretch of values, with its first slot's number.
    #[inline]
    pub(crate) fn take_run(&mut self) -> Option<(usize, S)> {
        let first = self.bits.first_one(self.range());
        self.start = first.map_or(self.end, |first| self.bits.end_of_ones(first, self.end));
        // SAFETY: the slots were in the range and their bits are set. They have now left the range.
        first.map(|first| (first, unsafe { S::at(self.slots, first..self.start) }))
    }

    /// Takes the first 64 slots, or all if there are fewer.
    #[inline]
    pub(crate) fn take_word(&mut self) -> Masked<S> {
        let (start, len) = (self.start, (self.end - self.start).min(64));
        self.start += len;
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
    pub(super) fn into_raw(self) -> (Address, u64) {
        (self.slots, self.mask)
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
