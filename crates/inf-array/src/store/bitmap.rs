//! One bit for each position of a chunk.
//!
//! The `raw` module trusts these bits to say which slots are initialized.

use core::ops::Range;
use core::slice;

use crate::CHUNK_LEN;
use crate::flatten::{Flatten, Numbered};

const WORDS: usize = CHUNK_LEN / 64;

pub(super) struct Bitmap([u64; WORDS]);

/// The positions of the set bits, ascending.
pub(super) type Ones<'a> = Flatten<Numbered<slice::Iter<'a, u64>>, Word>;

impl Bitmap {
    /// A bitmap with the first `len` bits set.
    pub(super) fn with_prefix(len: usize) -> Self {
        let mut words = [0; WORDS];
        words[..len / 64].fill(u64::MAX);
        if let Some(word) = words.get_mut(len / 64) {
            *word = !(u64::MAX << (len % 64));
        }
        Self(words)
    }

    #[inline]
    pub(super) fn contains(&self, position: usize) -> bool {
        self.0[position / 64] & (1 << (position % 64)) != 0
    }

    #[inline]
    pub(super) fn flip(&mut self, position: usize) {
        self.0[position / 64] ^= 1 << (position % 64);
    }

    /// The first set bit at or after `from`.
    #[inline]
    pub(super) fn next_one(&self, from: usize) -> Option<usize> {
        self.next_unlike(0, from)
    }

    /// The first clear bit at or after `from`, or `CHUNK_LEN`.
    #[inline]
    pub(super) fn next_zero(&self, from: usize) -> usize {
        self.next_unlike(u64::MAX, from).unwrap_or(CHUNK_LEN)
    }

    #[inline]
    fn next_unlike(&self, blank: u64, from: usize) -> Option<usize> {
        let mut at = from / 64;
        let mut bits = (self.0.get(at)? ^ blank) & (u64::MAX << (from % 64));
        while bits == 0 {
            at += 1;
            bits = self.0.get(at)? ^ blank;
        }
        Some(at * 64 + bits.trailing_zeros() as usize)
    }

    /// The first stretch of set bits at or after `from`.
    #[inline]
    pub(super) fn next_run(&self, from: usize) -> Option<Range<usize>> {
        let start = self.next_one(from)?;
        Some(start..self.next_zero(start))
    }

    #[inline]
    pub(super) fn ones(&self, range: Range<usize>) -> Ones<'_> {
        if range.is_empty() {
            return Ones::default();
        }
        let (first, last) = (range.start / 64, (range.end - 1) / 64);
        let head = self.0[first] & (u64::MAX << (range.start % 64));
        let tail_mask = u64::MAX >> (63 - (range.end - 1) % 64);
        if first == last {
            return Flatten { front: Word { base: first * 64, bits: head & tail_mask }, ..Ones::default() };
        }
        Flatten {
            front: Word { base: first * 64, bits: head },
            middle: Numbered { first: first + 1, items: self.0[first + 1..last].iter() },
            back: Word { base: last * 64, bits: self.0[last] & tail_mask },
        }
    }
}

/// The set bits of one word, as positions.
#[derive(Clone, Default)]
pub(super) struct Word {
    base: usize,
    bits: u64,
}

impl From<(usize, &u64)> for Word {
    #[inline]
    fn from((number, &bits): (usize, &u64)) -> Self {
        Self { base: number * 64, bits }
    }
}

impl Iterator for Word {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let bit = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.base + bit as usize)
    }

    #[inline]
    fn fold<A, F: FnMut(A, usize) -> A>(self, mut acc: A, mut f: F) -> A {
        // A counted loop can be vectorized.
        if self.bits == u64::MAX {
            return (0..64).fold(acc, |acc, bit| f(acc, self.base + bit));
        }
        for position in self {
            acc = f(acc, position);
        }
        acc
    }
}

impl DoubleEndedIterator for Word {
    #[inline(always)]
    fn next_back(&mut self) -> Option<usize> {
        let bit = self.bits.checked_ilog2()?;
        self.bits ^= 1 << bit;
        Some(self.base + bit as usize)
    }
}
