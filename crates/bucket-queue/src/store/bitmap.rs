//! A set of bucket numbers that finds the next member in a few steps, however far away it is.
//!
//! Invariant: a bit of one level is set exactly when that word of the level below is not 0.

use alloc::{vec, vec::Vec};

/// The most buckets: four words of the top level.
pub(super) const MAX_BUCKETS: usize = 1 << 20;

pub(super) struct Bitmap {
    low: Vec<u64>,
    middle: Vec<u64>,
    top: [u64; MAX_BUCKETS >> 18],
}

impl Bitmap {
    pub(super) const fn new() -> Self {
        Self { low: Vec::new(), middle: Vec::new(), top: [0; MAX_BUCKETS >> 18] }
    }

    pub(super) fn with_buckets(buckets: usize) -> Self {
        Self { low: vec![0; buckets.div_ceil(1 << 6)], middle: vec![0; buckets.div_ceil(1 << 12)], ..Self::new() }
    }

    #[inline]
    pub(super) fn insert(&mut self, bucket: usize) {
        self.low[bucket >> 6] |= bit(bucket);
        self.middle[bucket >> 12] |= bit(bucket >> 6);
        self.top[bucket >> 18] |= bit(bucket >> 12);
    }

    #[inline]
    pub(super) fn remove(&mut self, bucket: usize) {
        let _ =
            clear(&mut self.low, bucket) && clear(&mut self.middle, bucket >> 6) && clear(&mut self.top, bucket >> 12);
    }

    /// The first member from `bucket` on, going round to 0 after the last.
    #[inline]
    pub(super) fn next_from(&self, bucket: usize) -> Option<usize> {
        if let Some(found) = next_in_word(&self.low, bucket) {
            return Some(found);
        }
        let word = after_in_word(&self.middle, bucket >> 6).or_else(|| self.first_word_after(bucket >> 12))?;
        next_in_word(&self.low, word << 6)
    }

    /// The first low word with a member under the middle words that follow `middle`, and at last under `middle` itself.
    fn first_word_after(&self, middle: usize) -> Option<usize> {
        let mut tops = (1..=self.top.len()).map(|step| ((middle >> 6) + step) % self.top.len());
        let middle =
            after_in_word(&self.top, middle).or_else(|| tops.find_map(|top| next_in_word(&self.top, top << 6)))?;
        next_in_word(&self.middle, middle << 6)
    }
}

#[inline]
fn bit(index: usize) -> u64 {
    1 << (index % 64)
}

/// Clears a bit, and returns whether its word is now 0.
#[inline]
fn clear(level: &mut [u64], index: usize) -> bool {
    let word = &mut level[index >> 6];
    *word &= !bit(index);
    *word == 0
}

/// The first set bit from `index` to the end of its word.
#[inline]
fn next_in_word(level: &[u64], index: usize) -> Option<usize> {
    let rest = level.get(index >> 6)? >> (index % 64);
    (rest != 0).then(|| index + rest.trailing_zeros() as usize)
}

/// The first set bit after `index` in its word.
#[inline]
fn after_in_word(level: &[u64], index: usize) -> Option<usize> {
    let rest = level.get(index >> 6)? >> (index % 64) >> 1;
    (rest != 0).then(|| index + 1 + rest.trailing_zeros() as usize)
}
