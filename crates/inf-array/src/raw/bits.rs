//! A fixed number of bits, which knows how many are set and where those start and end.
//!
//! It has no `unsafe` itself, but the rest of `raw` trusts these bits to say which slots are initialized.
//!
//! Invariants: no bit at or past `len` is set. `count` is the number of set bits, `start` is the first of them, and
//! `end` is one past the last. Without any, both are 0.

use alloc::boxed::Box;
use core::ops::Range;

use super::block::short;

#[derive(Default)]
pub(crate) struct Bits {
    words: Box<[u64]>,
    len: u16,
    count: u16,
    start: u16,
    end: u16,
}

impl Bits {
    /// `len` bits, of which those in `ones` are set. Panics if that reaches past them, or past `u16::MAX` bits.
    pub(super) fn new(len: usize, ones: Range<usize>) -> Self {
        assert!(ones.end <= len, "the values fit");
        let mut bits = Self { len: short(len), words: alloc::vec![0; len.div_ceil(64)].into(), ..Self::default() };
        if !ones.is_empty() {
            let (first, last) = (ones.start / 64, (ones.end - 1) / 64);
            bits.words[first..=last].fill(u64::MAX);
            bits.words[first] &= from_bit(ones.start);
            bits.words[last] &= up_to_bit(ones.end - 1);
            (bits.count, bits.start, bits.end) = (ones.len() as u16, ones.start as u16, ones.end as u16);
        }
        bits
    }

    /// The bits of some words. Panics past `u16::MAX` bits.
    pub(super) fn from_words(words: Box<[u64]>) -> Self {
        let len = short(64 * words.len());
        let count = words.iter().map(|word| word.count_ones() as u16).sum();
        let bits = Self { words, len, count, start: 0, end: 0 };
        let start = bits.first_one(0..bits.len()).unwrap_or(0);
        let end = bits.last_ones(0..bits.len()).map_or(0, |(at, word)| at + word.ilog2() as usize + 1);
        Self { start: start as u16, end: end as u16, ..bits }
    }

    /// The same pattern among `len` bits, with its first at `start`. Panics if it does not fit.
    pub(super) fn moved(&self, len: usize, start: usize) -> Self {
        let mut bits = Self::new(len, start..start.saturating_add(self.extent().len()));
        let (mut from, mut to) = (self.extent(), start);
        while !from.is_empty() {
            bits.words[to / 64] = self.word_of(from.clone()) << (to % 64);
            (from.start, to) = (from.start + 64 - to % 64, to + 64 - to % 64);
        }
        Self { count: self.count, ..bits }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count.into()
    }

    /// From the first set bit to the last.
    #[inline]
    pub(crate) fn extent(&self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    #[inline]
    pub(crate) fn contains(&self, at: usize) -> bool {
        self.words.get(at / 64).is_some_and(|word| word & (1 << (at % 64)) != 0)
    }

    /// Sets a bit, and tells whether it was clear. Panics if there is no such bit.
    #[inline(always)]
    pub(super) fn set(&mut self, at: usize) -> bool {
        if at >= self.end.into() {
            assert!(at < self.len(), "the slot is in the block");
            (self.start, self.end) = (if self.count == 0 { at as u16 } else { self.start }, at as u16 + 1);
        } else if self.contains(at) {
            return false;
        } else if at < self.start.into() {
            self.start = at as u16;
        }
        self.words[at / 64] |= 1 << (at % 64);
        self.count += 1;
        true
    }

    /// Clears a bit, and tells whether it was set.
    #[inline]
    pub(super) fn clear(&mut self, at: usize) -> bool {
        if !self.contains(at) {
            return false;
        }
        self.words[at / 64] &= !(1 << (at % 64));
        self.count -= 1;
        if at == self.start.into() || at + 1 == self.end.into() {
            self.narrow_extent(at);
        }
        true
    }

    /// Follows the clearing of the first or last bit.
    #[inline(never)]
    fn narrow_extent(&mut self, at: usize) {
        let mut number = at / 64;
        if self.count == 0 {
            (self.start, self.end) = (0, 0);
        } else if at == self.start.into() {
            while self.words[number] == 0 {
                number += 1;
            }
            self.start = (64 * number) as u16 + self.words[number].trailing_zeros() as u16;
        } else {
            while self.words[number] == 0 {
                number -= 1;
            }
            self.end = (64 * number) as u16 + self.words[number].ilog2() as u16 + 1;
        }
    }

    /// The first 64 bits of a range, or all that it has.
    #[inline]
    pub(crate) fn word_of(&self, range: Range<usize>) -> u64 {
        let word = |later| u128::from(self.words.get(range.start / 64 + later).copied().unwrap_or(0u64));
        ((word(0) | word(1) << 64) >> (range.start % 64)) as u64 & !u64::MAX.unbounded_shl(range.len() as u32)
    }

    /// The word that holds `range.start`, without its bits outside `range`, which must not be empty.
    #[inline]
    fn first_word(&self, range: Range<usize>) -> u64 {
        let word = self.words[range.start / 64] & from_bit(range.start);
        if range.end <= range.start | 63 { word & up_to_bit(range.end - 1) } else { word }
    }

    /// The words that cover `range`, without their bits outside it, each after the place of its bit 0.
    #[inline]
    fn words(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        let numbers = if range.is_empty() { 0..0 } else { range.start / 64..range.end.div_ceil(64) };
        numbers.map(move |number| (64 * number, self.first_word(range.start.max(64 * number)..range.end)))
    }

    /// The first of `words` that has a bit set.
    #[inline]
    pub(super) fn first_ones(&self, range: Range<usize>) -> Option<(usize, u64)> {
        self.words(range).find(|&(_, word)| word != 0)
    }

    #[inline]
    pub(crate) fn first_one(&self, range: Range<usize>) -> Option<usize> {
        self.first_ones(range).map(|(at, word)| at + word.trailing_zeros() as usize)
    }

    /// As `first_ones`, from the other end.
    #[inline]
    pub(super) fn last_ones(&self, range: Range<usize>) -> Option<(usize, u64)> {
        self.words(range).rfind(|&(_, word)| word != 0)
    }

    /// The first clear bit of a range, or else its end.
    #[inline]
    pub(super) fn end_of_ones(&self, Range { start, end }: Range<usize>) -> usize {
        if self.count() == self.extent().len() && self.extent().contains(&start) {
            return end.min(self.end.into());
        }
        let mut number = start / 64;
        let mut zeros = !self.words.get(number).unwrap_or(&0) & from_bit(start);
        while zeros == 0 && 64 * (number + 1) < end {
            number += 1;
            zeros = !self.words[number];
        }
        end.min(64 * number + zeros.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn count_in(&self, range: Range<usize>) -> usize {
        if range.start <= self.start.into() && range.end >= self.end.into() {
            return self.count();
        }
        self.words(range).map(|(_, word)| word.count_ones() as usize).sum()
    }
}

/// The bits of a word from one on.
#[inline]
fn from_bit(at: usize) -> u64 {
    u64::MAX << (at % 64)
}

/// The bits of a word up to and including one.
#[inline]
fn up_to_bit(at: usize) -> u64 {
    u64::MAX >> (63 - at % 64)
}
