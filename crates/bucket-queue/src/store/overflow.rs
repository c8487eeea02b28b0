//! The entries that do not fit the ring: a binary heap that keeps equal keys in pop order.
//!
//! Invariant: among equal keys, a smaller rank pops first. Ranks come from a count of arrivals, which 64 bits never
//! run out of: as it is for `Fifo`, and inverted for `Lifo`.

use crate::PopOrder;
use alloc::collections::{BinaryHeap, binary_heap};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

#[derive(Clone)]
pub(super) struct Overflow<V> {
    heap: BinaryHeap<Entry<V>>,
    arrivals: u64,
}

impl<V> Overflow<V> {
    pub(super) const fn new() -> Self {
        Self { heap: BinaryHeap::new(), arrivals: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.heap.len()
    }

    #[inline]
    pub(super) fn push(&mut self, key: u64, value: V, order: PopOrder) {
        let rank = self.take_ranks(1, order);
        self.heap.push(Entry { key, rank, value });
    }

    /// Adds `count` entries that come in pop order, and are all newer than those held with the same key.
    pub(super) fn push_run(&mut self, count: usize, mut next: impl FnMut() -> Option<(u64, V)>, order: PopOrder) {
        let mut rank = self.take_ranks(count as u64, order);
        while let Some((key, value)) = next() {
            self.heap.push(Entry { key, rank, value });
            rank += 1;
        }
    }

    /// The first of `count` ranks in a row for new arrivals.
    fn take_ranks(&mut self, count: u64, order: PopOrder) -> u64 {
        self.arrivals += count;
        match order {
            PopOrder::Fifo => self.arrivals - count,
            PopOrder::Lifo => !self.arrivals,
        }
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<(u64, &V)> {
        self.heap.peek().map(Entry::as_pair)
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u64, V)> {
        let Entry { key, value, .. } = self.heap.pop()?;
        Some((key, value))
    }

    pub(super) fn clear(&mut self) {
        self.heap.clear();
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.heap.shrink_to_fit();
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        /// A heap lends out no `&mut`, so its entries are filtered as a `Vec`, and go back even after a panic.
        struct Lent<'a, V>(Vec<Entry<V>>, &'a mut BinaryHeap<Entry<V>>);
        impl<V> Drop for Lent<'_, V> {
            fn drop(&mut self) {
                *self.1 = mem::take(&mut self.0).into();
            }
        }
        let mut lent = Lent(mem::take(&mut self.heap).into_vec(), &mut self.heap);
        lent.0.retain_mut(|entry| keep(entry.key, &mut entry.value));
    }

    /// The entries in any order.
    pub(super) fn iter(&self) -> Iter<'_, V> {
        Iter(self.heap.iter())
    }

    /// The entries in pop order.
    #[cfg(feature = "serde")]
    pub(super) fn sorted(&self) -> impl Iterator<Item = (u64, &V)> {
        let mut entries = Vec::from_iter(&self.heap);
        entries.sort_unstable_by_key(|entry| entry.place());
        entries.into_iter().map(Entry::as_pair)
    }
}

#[derive(Clone)]
struct Entry<V> {
    key: u64,
    rank: u64,
    value: V,
}

impl<V> Entry<V> {
    /// One number, so that a comparison has no branch.
    #[inline]
    fn place(&self) -> u128 {
        u128::from(self.key) << 64 | u128::from(self.rank)
    }

    fn as_pair(&self) -> (u64, &V) {
        (self.key, &self.value)
    }
}

/// Reversed, because `BinaryHeap` pops its largest.
impl<V> Ord for Entry<V> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.place().cmp(&self.place())
    }
}

impl<V> PartialOrd for Entry<V> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<V> PartialEq for Entry<V> {
    fn eq(&self, other: &Self) -> bool {
        self.place() == other.place()
    }
}

impl<V> Eq for Entry<V> {}

pub(super) struct Iter<'a, V>(binary_heap::Iter<'a, Entry<V>>);

impl<'a, V> Iterator for Iter<'a, V> {
    type Item = (u64, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(Entry::as_pair)
    }
}

impl<V> Clone for Iter<'_, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
