//! One bit for each position of a chunk.
//!
//! It has no `unsafe` itself, but the rest of `raw` trusts these bits to say which slots are initialized.
//!
//! Invariants: `count` is the number of set bits. `start` is the first of them, or `CHUNK_LEN`, and `end` is one past
//! the last, or 0.

use alloc::boxed::Box;
use core::ops::Range;

use crate::CHUNK_LEN;

const WORDS: usize = CHUNK_LEN / 64;

pub(crate) struct Bitmap {
    words: Box<[u64; WORDS]>,
    count: u16,
    start: u16,
    end: u16,
}

impl Bitmap {
    /// A bitmap with one stretch of bits set. Panics if that reaches past the chunk.
    pub(super) fn with_ones(ones: Range<usize>) -> Self {
        let mut bitmap = Self { words: Box::new([0; WORDS]), count: 0, start: CHUNK_LEN as u16, end: 0 };
        if !ones.is_empty() {
            let (first, last) = (ones.start / 64, (ones.end - 1) / 64);
            bitmap.words[first..=last].fill(u64::MAX);
            bitmap.words[first] &= from_bit(ones.start);
            bitmap.words[last] &= up_to_bit(ones.end - 1);
            (bitmap.count, bitmap.start, bitmap.end) = (ones.len() as u16, ones.start as u16, ones.end as u16);
        }
        bitmap
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.count.into()
    }

    /// From the first set bit to the last.
    #[inline]
    pub(crate) fn extent(&self) -> Range<usize> {
        self.start.min(self.end).into()..self.end.into()
    }

    #[inline]
    pub(crate) fn contains(&self, position: usize) -> bool {
        self.words[position / 64] & (1 << (position % 64)) != 0
    }

    /// The bit must be clear.
    #[inline]
    pub(super) fn set(&mut self, position: usize) {
        self.words[position / 64] |= 1 << (position % 64);
        self.count += 1;
        if position < self.start.into() {
            self.start = position as u16;
        }
        if position >= self.end.into() {
            self.end = position as u16 + 1;
        }
    }

    /// The bit must be set.
    #[inline]
    pub(super) fn clear(&mut self, position: usize) {
        self.words[position / 64] &= !(1 << (position % 64));
        self.count -= 1;
        if position == self.start.into() || position + 1 == self.end.into() {
            crate::rarely();
            self.narrow(position);
        }
    }

    /// Moves the end whose bit was cleared in to the next that is set.
    #[inline]
    fn narrow(&mut self, cleared: usize) {
        let mut number = cleared / 64;
        if self.count == 0 {
            (self.start, self.end) = (CHUNK_LEN as u16, 0);
        } else if cleared == self.start.into() {
            while self.words[number] == 0 {
                number += 1;
            }
            self.start = (64 * number) as u16 + self.words[number].trailing_zeros() as u16;
        } else {
            while self.words[number] == 0 {
                number -= 1;
            }
            self.end = (64 * number + 64) as u16 - self.words[number].leading_zeros() as u16;
        }
    }

    /// The word that holds `range.start`, without its bits outside `range`, which must not be empty.
    #[inline]
    pub(crate) fn first_word(&self, range: Range<usize>) -> u64 {
        let word = self.words[range.start / 64] & from_bit(range.start);
        if range.end <= range.start | 63 { word & up_to_bit(range.end - 1) } else { word }
    }

    /// The words that cover `range`, without their bits outside it, each after the position of its bit 0.
    #[inline]
    pub(crate) fn words(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        let numbers = if range.is_empty() { 0..0 } else { range.start / 64..range.end.div_ceil(64) };
        numbers.map(move |number| (64 * number, self.first_word(range.start.max(64 * number)..range.end)))
    }

    #[inline]
    pub(crate) fn first_one(&self, range: Range<usize>) -> Option<usize> {
        self.words(range).find(|&(_, word)| word != 0).map(|(at, word)| at + word.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn last_one(&self, range: Range<usize>) -> Option<usize> {
        self.words(range).rev().find_map(|(at, word)| Some(at + word.checked_ilog2()? as usize))
    }

    /// The first clear bit in `range`, or else its end.
    #[inline]
    pub(crate) fn first_zero(&self, range: Range<usize>) -> usize {
        if self.count() == CHUNK_LEN || range.is_empty() {
            return range.end;
        }
        let mut number = range.start / 64;
        let mut zeros = !self.words[number] & from_bit(range.start);
        while zeros == 0 && 64 * (number + 1) < range.end {
            number += 1;
            zeros = !self.words[number];
        }
        range.end.min(64 * number + zeros.trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn count_in(&self, range: Range<usize>) -> usize {
        if range.start <= self.start.into() && range.end >= self.end.into() {
            return self.count();
        }
        self.words(range).map(|(_, word)| word.count_ones() as usize).sum()
    }
}

/// The bits of a word from a position's on.
#[inline]
fn from_bit(position: usize) -> u64 {
    u64::MAX << (position % 64)
}

/// The bits of a word up to and including a position's.
#[inline]
fn up_to_bit(position: usize) -> u64 {
    u64::MAX >> (63 - position % 64)
}
