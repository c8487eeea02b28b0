//! The buckets of a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan), with one level for each digit of a key. It knows
//! which bucket a key belongs in and which are occupied, and leaves their items to the storage.
//!
//! A digit starts as one bit. Distributing a bucket makes a wider one, with enough buckets that each gets about as many
//! items as one sort takes. Digits of a fixed width would often leave one or two items in each.
//!
//! Invariants:
//! - The digits divide a key's 64 bits among them, and `digits` has the one that each bit lies in.
//! - No key is below `base`. A key's level is that of the highest digit in which it differs from `base`, and its bucket
//!   there is that digit. So the buckets are numbered in order of their keys, and one on the lowest level has one key.
//! - A bit of `occupied` is set exactly when that bucket has items, and a bit of `summary` when that word is not 0.

use crate::keyed::{End, Keyed};
use crate::raw::sorted::MAX_SORTED;
use crate::storage::Storage;
use crate::tuning::{MAX_DIGIT_BITS, bucket_batch, expected_in_bucket, fewest_in_batch, wanted_bucket_len};
use alloc::vec::Vec;

/// Each bit of a digit brings this many bucket numbers, which is enough for the widest digit.
const BUCKETS_PER_BIT: usize = (1usize << MAX_DIGIT_BITS).div_ceil(MAX_DIGIT_BITS as usize);
const BUCKET_COUNT: usize = 64 * BUCKETS_PER_BIT;

/// The most items that are sorted at once.
#[inline]
fn batch_size<T>(len: usize) -> usize {
    bucket_batch(size_of::<Keyed<T>>(), len).min(MAX_SORTED)
}

#[derive(Clone, Copy)]
struct Digit {
    shift: u8,
    mask: u8,
    first_bucket: u16,
}

impl Digit {
    const fn new(shift: u32, bits: u32) -> Self {
        Self { shift: shift as u8, mask: u8::MAX >> (8 - bits), first_bucket: shift as u16 * BUCKETS_PER_BIT as u16 }
    }

    fn bits(self) -> core::ops::Range<usize> {
        self.shift.into()..usize::from(self.shift) + self.mask.trailing_ones() as usize
    }

    #[inline]
    fn first_bucket(self) -> usize {
        self.first_bucket.into()
    }

    #[inline]
    fn bucket(self, key: u64) -> usize {
        self.first_bucket() + usize::from((key >> self.shift) as u8 & self.mask)
    }
}

const SINGLE_BITS: [Digit; 64] = {
    let (mut digits, mut bit) = ([Digit::new(0, 1); 64], 0);
    while bit < 64 {
        digits[bit] = Digit::new(bit as u32, 1);
        bit += 1;
    }
    digits
};

#[derive(Clone)]
pub(super) struct Buckets {
    is_open: bool,
    base: u64,
    summary: u32,
    occupied: Vec<u64>,
    digits: [Digit; 64],
}

impl Buckets {
    pub(super) const fn new() -> Self {
        Self { is_open: false, base: 0, summary: 0, occupied: Vec::new(), digits: SINGLE_BITS }
    }

    /// Makes the buckets take every key. It gathers all levels below the base's highest digit in one bucket, which
    /// costs by their items.
    pub(super) fn open_from_zero<T>(&mut self, storage: &mut impl Storage<T>) {
        if self.occupied.is_empty() {
            self.occupied = alloc::vec![0; BUCKET_COUNT / 64];
            storage.resize_levels(BUCKET_COUNT);
        }
        self.is_open = true;
        let base = core::mem::take(&mut self.base);
        let level = self.level_of(base);
        while let Some(bucket) = self.first().filter(|&bucket| bucket < level.first_bucket()) {
            self.vacate(bucket);
            storage.distribute_level(bucket, |_| level.bucket(base), |bucket| self.occupy(bucket));
        }
    }

    /// Makes empty buckets take no key.
    #[inline]
    pub(super) fn close(&mut self) {
        debug_assert!(self.is_empty());
        (self.is_open, self.base) = (false, 0);
    }

    #[inline]
    pub(super) fn takes(&self, key: u64) -> bool {
        self.is_open && key >= self.base
    }

    /// The buckets take every key above this one.
    #[inline]
    pub(super) fn last_refused(&self) -> u64 {
        if self.is_open { self.base.saturating_sub(1) } else { u64::MAX }
    }

    pub(super) fn forget_digits(&mut self) {
        debug_assert!(self.is_empty());
        self.digits = SINGLE_BITS;
    }

    #[cfg(test)]
    pub(super) fn base(&self) -> u64 {
        self.base
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.summary == 0
    }

    #[inline]
    fn level_of(&self, key: u64) -> Digit {
        self.digits[((key ^ self.base) | 1).ilog2() as usize]
    }

    #[inline]
    fn bucket(&self, key: u64) -> usize {
        self.level_of(key).bucket(key)
    }

    #[inline]
    fn first(&self) -> Option<usize> {
        let word = self.summary.trailing_zeros() as usize;
        Some(word * 64 + self.occupied.get(word)?.trailing_zeros() as usize)
    }

    pub(super) fn occupied_from(&self, bucket: usize) -> Option<usize> {
        (bucket / 64..self.occupied.len()).find_map(|word| {
            let skipped = bucket.saturating_sub(word * 64);
            let rest = self.occupied[word] >> skipped;
            (rest != 0).then(|| word * 64 + skipped + rest.trailing_zeros() as usize)
        })
    }

    /// Adds an item whose key the buckets take.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) fn push<T>(&mut self, storage: &mut impl Storage<T>, key: u64, item: T, end: End) {
        let bucket = self.bucket(key);
        if storage.push_to_level(bucket, key, item, end) {
            self.occupy(bucket);
        }
    }

    #[inline]
    fn occupy(&mut self, bucket: usize) {
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        self.summary |= 1 << (bucket / 64);
    }

    #[inline]
    pub(super) fn vacate(&mut self, bucket: usize) {
        let word = &mut self.occupied[bucket / 64];
        *word &= !(1 << (bucket % 64));
        self.summary &= !(u32::from(*word == 0) << (bucket / 64));
    }

    /// Moves the items that pop first to `taken`: at least one if there is any, and no more than one sort takes. Equal
    /// keys come in pop order. `len` is the number of items in the queue. Returns whether it took only some of one key.
    #[inline]
    pub(super) fn take_first<T>(
        &mut self,
        storage: &mut impl Storage<T>,
        taken: &mut Vec<Keyed<T>>,
        len: usize,
    ) -> bool {
        let most = batch_size::<T>(len);
        // Several buckets may be taken, since a sort has costs that do not depend on its size.
        while taken.len() < fewest_in_batch(most)
            && let Some(bucket) = self.first()
        {
            if storage.level_fits(bucket, most - taken.len()) {
                storage.drain_level(bucket, taken);
                self.vacate(bucket);
            } else if !taken.is_empty() {
                break;
            } else if bucket <= self.digits[0].mask.into() {
                // They have one key, so the rest can wait where they are.
                taken.extend((0..most).filter_map(|_| Some(storage.pop_from_level(bucket)?.0)));
                return true;
            } else {
                self.distribute(storage, bucket, len);
            }
        }
        false
    }

    /// Distributes the first bucket over a new digit, which starts at the highest bit in which its keys differ.
    ///
    /// If the new first bucket's digit is 0, its keys belong on lower levels still. So it must be taken or distributed
    /// next.
    #[inline(never)]
    fn distribute<T>(&mut self, storage: &mut impl Storage<T>, bucket: usize, len: usize) {
        let highest_possible = self.digits[bucket / BUCKETS_PER_BIT].shift - 1;
        let size = wanted_bucket_len(batch_size::<T>(len));
        let first = storage.level_bucket(bucket).next().map_or(0, |(key, _)| key);
        let (mut differing, mut count) = (1, 0);
        storage.scan_level(bucket, |items| {
            differing = items.iter().fold(differing, |bits, keyed| bits | (keyed.key.get() ^ first));
            count += items.len();
            count < size << (MAX_DIGIT_BITS - 1) || differing >> highest_possible == 0
        });

        let top = differing.ilog2() + 1;
        let bits = ((expected_in_bucket(count, len) / size).ilog2() + 1).min(MAX_DIGIT_BITS).min(top);
        let digit = Digit::new(top - bits, bits);
        for overlapped in [top - bits, top - 1].map(|bit| self.digits[bit as usize]) {
            self.digits[overlapped.bits()].copy_from_slice(&SINGLE_BITS[overlapped.bits()]);
        }
        self.digits[digit.bits()].fill(digit);
        self.base = first >> top << top;

        self.vacate(bucket);
        storage.distribute_level(bucket, |key| digit.bucket(key), |bucket| self.occupy(bucket));
    }

    pub(super) fn take_any<T>(&mut self, storage: &mut impl Storage<T>) -> Option<Keyed<T>> {
        let bucket = self.first()?;
        let (keyed, was_last) = storage.pop_from_level(bucket)?;
        if was_last {
            self.vacate(bucket);
        }
        Some(keyed)
    }
}
