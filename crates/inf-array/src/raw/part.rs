//! A stretch of borrowed slots, each of which has a number. It is also the state of a `for` loop over their values.
//!
//! An enum of slices would be matched in every call. Here all ways to number the slots share one range of offsets, so
//! to divide a part is to copy it. Each way has an end of its own too, so a step over consecutive numbers makes one
//! comparison, as a `Vec`'s does.
//!
//! Invariants:
//! - `labels` points at what `numbering` names: a bit or a label for each offset below `end`.
//! - Each slot in `start..end` holds a value that may be borrowed as `S`, unless there are bits and its own is clear.
//! - Of `plain_end`, `short_end` and `long_end`, the one that `numbering` names is `end`, and the others are 0.
//! - `word` is 0, or those bits of `start..end` that share a word with `start`. `back_word` is the same for `end - 1`,
//!   with the bits in reverse order.

use core::marker::PhantomData;
use core::num::NonZero;
use core::ops::Range;
use core::{iter, mem};

use super::Slice;
use super::bits::Bits;
use super::block::Address;
use crate::index::End;
use crate::tuning::rarely;

/// What gives each slot its number: its offset or its short label, counted from a base, or else its long label.
#[derive(Clone, Copy)]
pub(crate) enum Labels<'a> {
    Plain,
    /// As `Plain`, where only the slots whose bit is set hold a value.
    Bits(&'a Bits),
    Short(&'a [u16]),
    Long(&'a [u64]),
}

#[derive(Clone, Copy, PartialEq)]
enum Numbering {
    Plain,
    Bits,
    Short,
    Long,
}

/// `S` is a shared or exclusive slice. Only a shared one can be copied, or can shorten the borrows in its values:
///
/// ```
/// use inf_array::{Chunk, Iter, Join};
/// type Shared<'a, T> = (Iter<'a, T>, Chunk<'a, T>, Join<'a, T, T>);
/// fn shorten<'a>(view: Shared<'a, &'static u8>) -> Shared<'a, &'a u8> { view }
/// ```
/// ```compile_fail
/// fn shorten<'a>(view: inf_array::IterMut<'a, &'static u8>) -> inf_array::IterMut<'a, &'a u8> { view }
/// ```
/// ```compile_fail
/// fn shorten<'a>(view: inf_array::ChunkMut<'a, &'static u8>) -> inf_array::ChunkMut<'a, &'a u8> { view }
/// ```
/// ```compile_fail
/// fn shorten<'a>(view: inf_array::RunsMut<'a, &'static u8>) -> inf_array::RunsMut<'a, &'a u8> { view }
/// ```
/// ```compile_fail
/// fn shorten<'a>(view: inf_array::JoinMut<'a, &'static u8, u8>) -> inf_array::JoinMut<'a, &'a u8, u8> { view }
/// ```
#[derive(Clone, Copy)]
pub(crate) struct Part<'a, S> {
    slots: Address,
    labels: Address,
    numbering: Numbering,
    base: u64,
    start: usize,
    end: usize,
    plain_end: usize,
    short_end: usize,
    long_end: usize,
    word: u64,
    back_word: u64,
    borrows: PhantomData<(&'a Bits, S)>,
}

impl<S: Slice> Default for Part<'_, S> {
    #[inline]
    fn default() -> Self {
        Self::new(0, Labels::Plain, S::default())
    }
}

impl<'a, S: Slice> Part<'a, S> {
    /// As many of the values as have a label or a bit.
    #[inline]
    pub(crate) fn new(base: u64, labels: Labels<'a>, values: S) -> Self {
        let (slots, len) = values.into_raw();
        let len = if let Labels::Bits(bits) = labels { len.min(bits.len()) } else { len };
        // SAFETY: every slot holds a value, and has a bit if there are bits.
        unsafe { Self::of_slots(base, labels, slots, 0..len) }
    }

    /// # Safety
    /// The invariant on slots holds for these offsets, which do not run backward, or past any bits.
    #[inline]
    pub(super) unsafe fn of_slots(base: u64, labels: Labels<'a>, slots: Address, offsets: Range<usize>) -> Self {
        let (numbering, (labels, most)) = match labels {
            Labels::Plain => (Numbering::Plain, (slots, usize::MAX)),
            Labels::Bits(bits) => (Numbering::Bits, (Address::of(bits.into()), usize::MAX)),
            Labels::Short(labels) => (Numbering::Short, labels.into_raw()),
            Labels::Long(labels) => (Numbering::Long, labels.into_raw()),
        };
        debug_assert!(offsets.start <= offsets.end);
        let (start, end) = (offsets.start.min(most), offsets.end.min(most));
        let end_if = |wanted| if numbering == wanted { end } else { 0 };
        let (plain_end, short_end, long_end) =
            (end_if(Numbering::Plain), end_if(Numbering::Short), end_if(Numbering::Long));
        Self {
            slots,
            labels,
            numbering,
            base,
            start,
            end,
            plain_end,
            short_end,
            long_end,
            word: 0,
            back_word: 0,
            borrows: PhantomData,
        }
    }

    /// # Safety
    /// The caller ties the result to a borrow of `self` that allows `R`, or else gives up what the result has.
    #[inline]
    unsafe fn borrowed_as<R>(&self) -> Part<'a, R> {
        let Self {
            slots, labels, numbering, base, start, end, plain_end, short_end, long_end, word, back_word, ..
        } = *self;
        Part {
            slots,
            labels,
            numbering,
            base,
            start,
            end,
            plain_end,
            short_end,
            long_end,
            word,
            back_word,
            borrows: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn shared(&self) -> Part<'_, &[S::Value]> {
        // SAFETY: the result is shared, and borrows `self`.
        unsafe { self.borrowed_as() }
    }

    #[inline]
    pub(crate) fn base(&self) -> u64 {
        self.base
    }

    #[inline]
    pub(crate) fn offsets(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The number of slots.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.end - self.start
    }

    /// Its own labels, or the bits of all slots.
    #[inline]
    pub(crate) fn labels(&self) -> Labels<'a> {
        // SAFETY: the first invariant.
        unsafe {
            match self.numbering {
                Numbering::Plain => Labels::Plain,
                Numbering::Bits => Labels::Bits(self.labels.cast().as_ref()),
                Numbering::Short => Labels::Short(Slice::at(self.labels, self.offsets())),
                Numbering::Long => Labels::Long(Slice::at(self.labels, self.offsets())),
            }
        }
    }

    /// The number of one of its slots.
    #[inline]
    pub(crate) fn index_at(&self, offset: usize) -> u64 {
        match self.labels() {
            Labels::Plain | Labels::Bits(_) => self.base.wrapping_add(offset as u64),
            Labels::Short(labels) => self.base + u64::from(labels[offset - self.start]),
            Labels::Long(labels) => labels[offset - self.start],
        }
    }

    /// The value at an offset, if it has one there.
    #[inline]
    pub(crate) fn get(self, offset: usize) -> Option<S::Item> {
        let is_hole = matches!(self.labels(), Labels::Bits(bits) if !bits.contains(offset));
        // SAFETY: the slot holds a value, and the part is consumed.
        (self.offsets().contains(&offset) && !is_hole).then(|| unsafe { S::item_at(self.slots, offset) })
    }

    /// Checks the invariants that can be seen, in a debug build.
    #[inline]
    fn debug_check(&self) {
        let end_if = |wanted| if self.numbering == wanted { self.end } else { 0 };
        debug_assert!(self.start <= self.end && self.plain_end == end_if(Numbering::Plain));
        debug_assert!(self.short_end == end_if(Numbering::Short) && self.long_end == end_if(Numbering::Long));
        let bits_in = |offsets: Range<usize>| match self.labels() {
            Labels::Bits(bits) if self.end <= bits.len() => bits.word_of(offsets.clone()) << (offsets.start % 64),
            _ => 0,
        };
        debug_assert!(self.word == 0 || self.word == bits_in(self.start..self.end.min((self.start | 63) + 1)));
        let last_word = || self.start.max((self.end - 1) & !63)..self.end;
        debug_assert!(self.back_word == 0 || self.back_word.reverse_bits() == bits_in(last_word()));
    }

    /// Takes the first `count` slots, or all if there are fewer.
    #[inline]
    pub(crate) fn take_slots(&mut self, count: usize) -> Self {
        self.debug_check();
        let end = self.start + count.min(self.width());
        (self.word, self.back_word) = (0, 0);
        // SAFETY: the copy keeps only the slots below `end`, and `self` only the others.
        let copy = unsafe { self.borrowed_as() };
        self.start = end;
        let (plain_end, short_end, long_end) =
            (copy.plain_end.min(end), copy.short_end.min(end), copy.long_end.min(end));
        Self { end, plain_end, short_end, long_end, ..copy }
    }

    /// Takes the values before the first slot that has none.
    #[inline]
    pub(crate) fn take_values(&mut self) -> S {
        let end = if let Labels::Bits(bits) = self.labels() { bits.end_of_ones(self.offsets()) } else { self.end };
        // SAFETY: these slots hold values, and have left the range.
        unsafe { S::at(self.slots, self.take_slots(end - self.start).offsets()) }
    }

    /// The address of the first slot, and a bit for each of the first 64 that holds a value, unless all do.
    #[inline]
    pub(super) fn into_raw(self) -> (Address, Option<u64>) {
        // SAFETY: the slot is in the block, or at its end.
        let first = Address::of(unsafe { self.slots.cast::<S::Value>().add(self.start) });
        (first, if let Labels::Bits(bits) = self.labels() { Some(bits.word_of(self.offsets())) } else { None })
    }

    /// Takes up to 64 slots of a part that has bits, and iterates over their values. It is quicker than `pop_first`.
    #[inline]
    pub(crate) fn take_word(&mut self) -> impl Iterator<Item = (u64, S::Item)> + use<S> {
        let first = self.base.wrapping_add(self.start as u64);
        let (slots, mask) = self.take_slots(64).into_raw();
        let mut mask = mask.expect("the part has bits");
        iter::from_fn(move || {
            let at = NonZero::new(mask)?.trailing_zeros() as usize;
            mask &= mask - 1;
            // SAFETY: the slot has left the range. Its bit in the mask was set, and is now clear.
            Some((first + at as u64, unsafe { S::item_at(slots, at) }))
        })
    }

    /// Takes the value at one end. Without one, no slots are left.
    #[inline(always)]
    pub(crate) fn pop(&mut self, side: End) -> Option<(u64, S::Item)> {
        if side == End::Back { self.pop_last() } else { self.pop_first() }
    }

    /// Takes the first value, with its number. Without one, no slots are left.
    #[inline(always)]
    pub(crate) fn pop_first(&mut self) -> Option<(u64, S::Item)> {
        self.debug_check();
        let mut at = self.start;
        // SAFETY: the end that is above `at` tells the numbering, and `at` leaves the range before its value is given.
        unsafe {
            let number = 'found: {
                if at < self.plain_end {
                    break 'found self.base + at as u64;
                }
                rarely();
                if self.word == 0 {
                    if at < self.short_end {
                        break 'found self.base + u64::from(self.labels.cast::<u16>().add(at).read());
                    } else if at < self.long_end {
                        break 'found self.labels.cast::<u64>().add(at).read();
                    }
                    self.start = self.end;
                    (at, self.word) =
                        (at < self.end).then(|| self.labels.cast::<Bits>().as_ref().first_ones(at..self.end))??;
                }
                at = (at & !63) + self.word.trailing_zeros() as usize;
                (self.word, self.back_word) = (self.word & (self.word - 1), 0);
                self.base.wrapping_add(at as u64)
            };
            self.start = at + 1;
            Some((number, S::item_at(self.slots, at)))
        }
    }

    /// As `pop_first`, from the other end. Nothing after the check may panic, since the ends disagree until it returns.
    #[inline(always)]
    pub(crate) fn pop_last(&mut self) -> Option<(u64, S::Item)> {
        self.debug_check();
        let mut at = self.end.wrapping_sub(1);
        // SAFETY: the end that is above `start` tells the numbering, and `at` leaves the range before its value is
        // given.
        unsafe {
            let number = 'found: {
                if self.start < self.plain_end {
                    self.plain_end = at;
                    break 'found self.base.wrapping_add(at as u64);
                }
                rarely();
                if self.back_word == 0 {
                    if self.start < self.short_end {
                        self.short_end = at;
                        break 'found self.base.wrapping_add(self.labels.cast::<u16>().add(at).read().into());
                    } else if self.start < self.long_end {
                        self.long_end = at;
                        break 'found self.labels.cast::<u64>().add(at).read();
                    }
                    let offsets = self.start..mem::replace(&mut self.end, self.start);
                    let found = (!offsets.is_empty()).then(|| self.labels.cast::<Bits>().as_ref().last_ones(offsets));
                    (at, self.back_word) = found?.map(|(at, word)| (at, word.reverse_bits()))?;
                }
                at = (at | 63) - self.back_word.trailing_zeros() as usize;
                (self.word, self.back_word) = (0, self.back_word & (self.back_word - 1));
                self.base.wrapping_add(at as u64)
            };
            self.end = at;
            Some((number, S::item_at(self.slots, at)))
        }
    }
}

impl<T> Part<'_, &mut [T]> {
    #[inline]
    pub(crate) fn reborrow(&mut self) -> Part<'_, &mut [T]> {
        // SAFETY: the result borrows `self` exclusively.
        unsafe { self.borrowed_as() }
    }
}
