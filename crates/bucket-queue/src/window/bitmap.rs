//! A set of up to 2^20 bucket numbers that finds the next member without visiting the buckets between.
//!
//! Invariants:
//! - A bit of `summary` is set exactly when that word of `words` is not 0.
//! - If the summary is long, a bit of `top` is set exactly when that word of it is not 0. A short one is quicker to
//!   scan than `top` is to keep.

use crate::tuning::SHORT_SUMMARY;
use alloc::{vec, vec::Vec};

const TOP_WORDS: usize = 4;

#[derive(Clone)]
pub(super) struct Bitmap {
    words: Vec<u64>,
    summary: Vec<u64>,
    top: [u64; TOP_WORDS],
}

impl Bitmap {
    pub(super) const MAX_BUCKETS: usize = TOP_WORDS * 64 * 64 * 64;

    pub(super) const fn new() -> Self {
        Self { words: Vec::new(), summary: Vec::new(), top: [0; TOP_WORDS] }
    }

    pub(super) fn with_buckets(buckets: usize) -> Self {
        debug_assert!(buckets == 0 || (buckets.is_power_of_two() && buckets <= Self::MAX_BUCKETS));
        Self { words: vec![0; buckets.div_ceil(64)], summary: vec![0; buckets.div_ceil(64 * 64)], ..Self::new() }
    }

    #[inline]
    fn has_top(&self) -> bool {
        self.summary.len() > SHORT_SUMMARY
    }

    pub(super) fn has_buckets(&self) -> bool {
        !self.words.is_empty()
    }

    #[inline]
    pub(super) fn insert(&mut self, bucket: usize) {
        let (word, group) = (bucket / 64, bucket / 64 / 64);
        self.words[word] |= bit(bucket);
        self.summary[group] |= bit(word);
        if self.has_top() {
            self.top[group / 64 % TOP_WORDS] |= bit(group);
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, bucket: usize) {
        self.words[bucket / 64] ^= bit(bucket);
        self.summarise_removal(bucket / 64);
    }

    /// Follows the removal of a bit from this word.
    #[inline]
    fn summarise_removal(&mut self, word: usize) {
        let group = word / 64;
        self.summary[group] ^= u64::from(self.words[word] == 0) << (word % 64);
        if self.has_top() {
            self.top[group / 64 % TOP_WORDS] ^= u64::from(self.summary[group] == 0) << (group % 64);
        }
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
        self.summarise_removal(bucket / 64);
        if is_last() { None } else { self.first_after_word(bucket / 64) }
    }

    /// The first member from `bucket` on, going round to 0 after the last.
    pub(super) fn next_from(&self, bucket: usize) -> Option<usize> {
        first_from(*self.words.get(bucket / 64)?, bucket).or_else(|| self.first_after_word(bucket / 64))
    }

    /// The last member before `bucket`, going round to the end from 0.
    pub(super) fn last_before(&self, bucket: usize) -> Option<usize> {
        let (word, group) = (bucket / 64, bucket / 64 / 64);
        last_before(self.words[word], bucket).or_else(|| {
            let word = if self.has_top() {
                last_before(self.summary[group], word).or_else(|| {
                    let group = last_around(&self.top, group)?;
                    last_of(self.summary[group], group)
                })
            } else {
                last_around(&self.summary, word)
            }?;
            last_of(self.words[word], word)
        })
    }

    /// The first member in the words that follow `word`, and at last in `word` itself.
    #[inline]
    fn first_after_word(&self, word: usize) -> Option<usize> {
        let found = match first_from(self.summary[word / 64] >> 1, word) {
            Some(before) => before + 1,
            None => self.first_word_after_group(word / 64)?,
        };
        Some(found * 64 + self.words[found].trailing_zeros() as usize)
    }

    #[inline]
    fn first_word_after_group(&self, group: usize) -> Option<usize> {
        if !self.has_top() {
            return first_after(&self.summary, group);
        }
        let in_same_word = first_from(self.top[group / 64] >> 1, group).map(|before| before + 1);
        let group = in_same_word.or_else(|| first_after(&self.top, group / 64))?;
        first_from(self.summary[group], group * 64)
    }
}

/// The first set bit in the words that follow this one, going round to end with it.
#[inline]
fn first_after(words: &[u64], word: usize) -> Option<usize> {
    (word + 1..=word + words.len())
        .map(|word| word & (words.len() - 1))
        .find_map(|word| first_from(words[word], word * 64))
}

/// The last set bit before `index`, going round to the end from 0.
fn last_around(words: &[u64], index: usize) -> Option<usize> {
    let mut others = (1..=words.len()).map(|step| (index / 64 + words.len() - step) % words.len());
    last_before(words[index / 64], index).or_else(|| others.find_map(|word| last_of(words[word], word)))
}

#[inline]
fn bit(index: usize) -> u64 {
    1 << (index % 64)
}

/// The index of the first set bit from `index` on, in the word that `index` lies in.
#[inline]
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

#[cfg(test)]
mod tests {
    use super::Bitmap;

    /// The words between the members are filled with false bits, so a search that read one would go wrong.
    #[test]
    fn a_search_reads_nothing_in_the_gap_that_it_crosses() {
        let (near, far) = (5, Bitmap::MAX_BUCKETS - 70);
        let mut bitmap = Bitmap::with_buckets(Bitmap::MAX_BUCKETS);
        [near, 500_000, far].into_iter().for_each(|bucket| bitmap.insert(bucket));
        bitmap.remove(500_000);
        bitmap.summary[1..far / 64 / 64].fill(!0);
        bitmap.words[1..far / 64].fill(!0);
        assert_eq!([bitmap.next_from(near + 1), bitmap.last_before(near)], [Some(far); 2]);
        assert_eq!([bitmap.next_from(far + 1), bitmap.last_before(far)], [Some(near); 2]);
    }
}
