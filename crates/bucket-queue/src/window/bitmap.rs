//! A set of bucket numbers that finds the next member without visiting the buckets between.
//!
//! Invariant: a bit of `summary` is set exactly when that word of `words` is not 0. There is no third level for
//! pushes to update, so a search over a long gap scans the summary: at most 256 words.

use alloc::{vec, vec::Vec};

#[derive(Clone)]
pub(super) struct Bitmap {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl Bitmap {
    pub(super) const fn new() -> Self {
        Self { words: Vec::new(), summary: Vec::new() }
    }

    pub(super) fn with_buckets(buckets: usize) -> Self {
        Self { words: vec![0; buckets.div_ceil(64)], summary: vec![0; buckets.div_ceil(64 * 64)] }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, bucket: usize) {
        self.words[bucket / 64] |= bit(bucket);
        self.summary[bucket / 64 / 64] |= bit(bucket / 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, bucket: usize) {
        let word = &mut self.words[bucket / 64];
        *word ^= bit(bucket);
        self.summary[bucket / 64 / 64] ^= u64::from(*word == 0) << (bucket / 64 % 64);
    }

    /// Removes a member, and gives the one after it, going round to 0 after the last. `is_last` saves the search for
    /// one when there is no other.
    #[inline(always)]
    pub(super) fn remove_and_find_next(&mut self, bucket: usize, is_last: impl FnOnce() -> bool) -> Option<usize> {
        let word = &mut self.words[bucket / 64];
        *word ^= bit(bucket);
        if let Some(next) = first_from(*word, bucket) {
            return Some(next);
        }
        self.summary[bucket / 64 / 64] ^= u64::from(*word == 0) << (bucket / 64 % 64);
        if is_last() { None } else { self.first_after_word(bucket / 64) }
    }

    /// The first member from `bucket` on, going round to 0 after the last.
    pub(super) fn next_from(&self, bucket: usize) -> Option<usize> {
        first_from(*self.words.get(bucket / 64)?, bucket).or_else(|| self.first_after_word(bucket / 64))
    }

    /// The last member before `bucket`, going round to the end from 0.
    pub(super) fn last_before(&self, bucket: usize) -> Option<usize> {
        let (word, count) = (bucket / 64, self.summary.len());
        last_before(self.words[word], bucket).or_else(|| {
            let mut indices = (1..=count).map(|step| (word / 64 + count - step) % count);
            let found = last_before(self.summary[word / 64], word)
                .or_else(|| indices.find_map(|index| last_of(self.summary[index], index)))?;
            last_of(self.words[found], found)
        })
    }

    /// The first member in the words that follow `word`, and at last in `word` itself.
    #[inline(always)]
    fn first_after_word(&self, word: usize) -> Option<usize> {
        let found = match first_from(self.summary[word / 64] >> 1, word) {
            Some(before) => before + 1,
            None => self.first_word_after_summary(word / 64)?,
        };
        Some(found * 64 + self.words[found].trailing_zeros() as usize)
    }

    #[inline]
    fn first_word_after_summary(&self, index: usize) -> Option<usize> {
        let later = first_used(&self.summary[index + 1..]).map(|skipped| index + 1 + skipped);
        let index = later.or_else(|| first_used(&self.summary))?;
        first_from(self.summary[index], index * 64)
    }
}

#[inline(always)]
fn bit(index: usize) -> u64 {
    1 << (index % 64)
}

/// The index of the first set bit from `index` on, in the word that `index` lies in.
#[inline(always)]
fn first_from(word: u64, index: usize) -> Option<usize> {
    let rest = word >> (index % 64);
    (rest != 0).then(|| index + rest.trailing_zeros() as usize)
}

/// The index of the last set bit before `index`, in the word that `index` lies in.
fn last_before(word: u64, index: usize) -> Option<usize> {
    last_of(word & (bit(index) - 1), index / 64)
}

/// The index of the last set bit in the word with this number.
fn last_of(word: u64, number: usize) -> Option<usize> {
    Some(number * 64 + word.checked_ilog2()? as usize)
}

/// The index of the first word that is not 0. Beyond the nearest it tests a cache line at a time.
#[inline]
fn first_used(words: &[u64]) -> Option<usize> {
    if *words.first()? != 0 {
        return Some(0);
    }
    let lines = words.as_chunks::<8>().0.iter();
    let skipped = 8 * lines.take_while(|line| line.iter().fold(0, |bits, word| bits | word) == 0).count();
    words[skipped..].iter().position(|&word| word != 0).map(|index| skipped + index)
}
