//! The entries that do not fit the ring: a binary heap that keeps equal keys in pop order.
//!
//! Invariant: among equal keys, a smaller rank pops first. Ranks count arrivals: upwards for `Fifo`, and down from the
//! top for `Lifo`. They have 32 bits, so that an entry with a 4-byte value takes 16, and are dealt anew when they run out.

use crate::PopOrder;
use alloc::collections::{BinaryHeap, binary_heap};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

#[derive(Clone)]
pub(super) struct Overflow<V> {
    heap: BinaryHeap<Entry<V>>,
    arrivals: u32,
    horizon: u64,
}

impl<V> Overflow<V> {
    pub(super) const fn new() -> Self {
        Self { heap: BinaryHeap::new(), arrivals: 0, horizon: u64::MAX }
    }

    pub(super) fn len(&self) -> usize {
        self.heap.len()
    }

    /// The smallest key held, or `u64::MAX` if there is none. It is kept at hand, as every pop asks for it.
    pub(super) fn horizon(&self) -> u64 {
        self.horizon
    }

    fn update_horizon(&mut self) {
        self.horizon = self.heap.peek().map_or(u64::MAX, |entry| entry.key);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) fn push(&mut self, key: u64, value: V, order: PopOrder) {
        let rank = self.take_ranks(1, order);
        self.heap.push(Entry { key, rank, value });
        self.horizon = self.horizon.min(key);
    }

    /// Adds `count` entries that come in pop order, and are all newer than those held with the same key.
    pub(super) fn push_run(&mut self, count: usize, mut next: impl FnMut() -> Option<(u64, V)>, order: PopOrder) {
        let mut rank = self.take_ranks(count, order);
        while let Some((key, value)) = next() {
            self.heap.push(Entry { key, rank, value });
            self.horizon = self.horizon.min(key);
            rank = rank.wrapping_add(1);
        }
    }

    /// The first of `count` ranks in a row for new arrivals.
    #[inline]
    #[track_caller]
    fn take_ranks(&mut self, count: usize, order: PopOrder) -> u32 {
        if count > (u32::MAX - self.arrivals) as usize {
            self.deal_ranks(count, order);
        }
        self.arrivals += count as u32;
        match order {
            PopOrder::Fifo => self.arrivals - count as u32,
            PopOrder::Lifo => !self.arrivals,
        }
    }

    /// Ranks the entries as if they were the only ones that ever arrived, with room left for `count` more.
    #[cold]
    #[track_caller]
    fn deal_ranks(&mut self, count: usize, order: PopOrder) {
        assert!(self.len() + count <= (u32::MAX / 2) as usize, "the queue is full: 2^31 entries lie outside its span");
        self.arrivals = 0;
        let first = self.take_ranks(self.len(), order);
        let mut entries = mem::take(&mut self.heap).into_vec();
        entries.sort_unstable_by_key(Entry::place);
        entries.iter_mut().zip(0..).for_each(|(entry, index)| entry.rank = first + index);
        self.heap = entries.into();
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<(u64, &V)> {
        self.heap.peek().map(Entry::as_pair)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pop(&mut self) -> Option<(u64, V)> {
        Some((self.horizon, self.pop_value()?))
    }

    /// Leaves out the key, so that a small value comes back in a register. A pair would come back through memory, and
    /// the compiler would send the ring's pops the same way.
    #[cold]
    #[inline(never)]
    fn pop_value(&mut self) -> Option<V> {
        let entry = self.heap.pop()?;
        self.update_horizon();
        Some(entry.value)
    }

    pub(super) fn clear(&mut self) {
        self.horizon = u64::MAX;
        self.heap.clear();
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.heap.shrink_to_fit();
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        /// A heap lends out no `&mut`, so its entries are filtered as a `Vec`, and go back even after a panic.
        struct Lent<'a, V>(Vec<Entry<V>>, &'a mut Overflow<V>);
        impl<V> Drop for Lent<'_, V> {
            fn drop(&mut self) {
                self.1.heap = mem::take(&mut self.0).into();
                self.1.update_horizon();
            }
        }
        let mut lent = Lent(mem::take(&mut self.heap).into_vec(), self);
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
    rank: u32,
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_keep_their_order_when_the_ranks_run_out() {
        for (order, expected) in
            [(PopOrder::Fifo, [0, 2, 4, 6, 1, 3, 5, 7]), (PopOrder::Lifo, [6, 4, 2, 0, 7, 5, 3, 1])]
        {
            for ranks_left in 0..9 {
                let mut overflow = Overflow { arrivals: u32::MAX - ranks_left, ..Overflow::new() };
                (0..8).for_each(|value| overflow.push(value % 2, value, order));
                assert!(core::iter::from_fn(|| overflow.pop()).map(|(_, value)| value).eq(expected));
            }
        }
    }
}
