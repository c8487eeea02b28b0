//! Short vectors in reverse pop order. Only keys are compared, so no user's code runs while an item is between places.

use crate::storage::End;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// The most items that [`fill`] sorts.
pub(crate) const MAX_SORTED: usize = 128;

/// Aligned as a `u32`, so that a key and a 4-byte item take 12 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Key(u64);

impl Key {
    #[inline]
    pub(crate) fn get(self) -> u64 {
        self.0
    }
}

#[derive(Clone)]
pub(crate) struct Keyed<T> {
    pub(crate) key: Key,
    pub(crate) item: T,
}

impl<T> Keyed<T> {
    #[inline]
    pub(crate) fn new(key: u64, item: T) -> Self {
        Self { key: Key(key), item }
    }

    #[inline]
    pub(crate) fn as_pair(&self) -> (u64, &T) {
        (self.key.get(), &self.item)
    }
}

/// Adds an item in its place, at this end of its equals.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn insert<T>(sorted: &mut Vec<Keyed<T>>, new: Keyed<T>, end: End) {
    sorted.reserve(1);
    let (key, len) = (new.key.get(), sorted.len());
    // SAFETY: there is room for one more. The gap moves down from there, stays within the vector, and is filled.
    unsafe {
        let gap = match end {
            End::Front => open_gap(sorted.as_mut_ptr(), len, |held| held < key),
            End::Back => open_gap(sorted.as_mut_ptr(), len, |held| held <= key),
        };
        gap.write(new);
        sorted.set_len(len + 1);
    }
}

/// Moves up by one place the last items whose keys pop sooner, and gives the gap below them.
///
/// # Safety
///
/// `len` items lie at `items`, with room for one more.
#[inline(always)]
unsafe fn open_gap<T>(items: *mut Keyed<T>, len: usize, pops_sooner: impl Fn(u64) -> bool) -> *mut Keyed<T> {
    // SAFETY: `gap` goes down from `len` to no less than 0.
    unsafe {
        let mut gap = items.add(len);
        while gap != items && pops_sooner((*gap.sub(1)).key.get()) {
            gap.copy_from_nonoverlapping(gap.sub(1), 1);
            gap = gap.sub(1);
        }
        gap
    }
}

/// Moves all items of `unsorted` to the empty `sorted`. Equal keys will pop in the order in which they stood.
#[inline]
pub(crate) fn fill<T>(sorted: &mut Vec<Keyed<T>>, unsorted: &mut Vec<Keyed<T>>) {
    let len = unsorted.len();
    assert!(sorted.is_empty() && len <= MAX_SORTED);
    sorted.reserve(len);
    let order = rough_order(unsorted);
    // SAFETY: `order` starts with each index below `len` once, so each item moves once, into the room reserved.
    unsafe {
        unsorted.set_len(0);
        for (placed, &index) in order[..len].iter().enumerate() {
            let item = unsorted.as_ptr().add(index.into());
            let key = (*item).key.get();
            open_gap(sorted.as_mut_ptr(), placed, |held| held < key).copy_from_nonoverlapping(item, 1);
        }
        sorted.set_len(len);
    }
}

/// The indices of the items, last to pop first, but for a few neighbours that may be the wrong way round.
///
/// It is a counting sort into two to four slots for each item. A sort by comparisons mispredicts a branch for each.
#[inline]
fn rough_order<T>(items: &[Keyed<T>]) -> [u8; MAX_SORTED] {
    const ONES: u64 = u64::MAX / 255;
    const CROWDED: u8 = 8;

    let keys = items.iter().map(|keyed| keyed.key.get());
    let (least, greatest) = keys.clone().fold((u64::MAX, 0), |(min, max), key| (key.min(min), key.max(max)));
    let slot_bits = ((items.len() | 8).ilog2() + 2).min(8);
    let shift = ((greatest.wrapping_sub(least) | 1).ilog2() + 1).saturating_sub(slot_bits);
    let slot_of = |key: u64| usize::from(((greatest - key) >> shift) as u8);

    let mut counts = [0u8; 256];
    keys.clone().for_each(|key| counts[slot_of(key)] += 1);

    // One multiplication gives the running sums of eight counts. None carries, as the total fits a byte.
    let (mut ends, mut total, mut all_counts) = ([0u8; 256], 0u64, 0);
    let words = ends.as_chunks_mut().0.iter_mut().zip(counts.as_chunks().0).take(1 << (slot_bits - 3));
    for (ends, &counts) in words {
        let counts = u64::from_le_bytes(counts);
        let sums = (counts + total).wrapping_mul(ONES);
        (*ends, total, all_counts) = (sums.to_le_bytes(), sums >> 56, all_counts | counts);
    }

    let mut order = [0; MAX_SORTED];
    for (key, index) in keys.zip(0..) {
        let end = &mut ends[slot_of(key)];
        *end -= 1;
        order[usize::from(*end) % MAX_SORTED] = index;
    }

    if all_counts & (ONES * u64::from(!(CROWDED - 1))) != 0 && shift > 0 {
        let slots = ends.iter().zip(&counts).take(1 << slot_bits);
        for (&start, &count) in slots.filter(|&(_, &count)| count >= CROWDED) {
            let place = |&index: &u8| Reverse(u128::from(items[usize::from(index)].key.get()) << 8 | u128::from(index));
            order[start.into()..][..count.into()].sort_unstable_by_key(place);
        }
    }
    order
}
