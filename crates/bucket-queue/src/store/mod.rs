//! The core of both queues: values under `u64` keys, in a ring of buckets where they fit and in a heap where not.
//!
//! Invariant: where both parts hold a key, the overflow's entries are the older ones. It holds because a key that the
//! ring has always fits it, and because entries move only from the ring to the overflow, all at once. So a tie between
//! the two is settled by the pop order alone, and an entry pays for the heap at most once.

mod bitmap;
mod lists;
mod misses;
mod overflow;
mod ring;
#[cfg(test)]
mod tests;

use crate::unwind::finish_despite_panic;
use crate::{Config, PopOrder};
use misses::Misses;
use overflow::Overflow;
use ring::Ring;

/// The most that a span and a bucket capacity reserve for values. With the widest ring, and the links between the
/// blocks, it stays under 16 MiB.
const MAX_RESERVED_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub(crate) struct Store<V> {
    ring: Ring<V>,
    overflow: Overflow<V>,
    misses: Misses,
    config: Config,
}

impl<V> Store<V> {
    pub(crate) const fn new(config: Config) -> Self {
        Self { ring: Ring::new(), overflow: Overflow::new(), misses: Misses::new(), config }
    }

    pub(crate) fn config(&self) -> Config {
        self.config
    }

    pub(crate) fn len(&self) -> usize {
        self.ring.len() + self.overflow.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, key: u64, value: V) {
        if self.ring.fits(key) {
            self.ring.push(key, value, self.config.pop_order);
        } else {
            self.push_missed(key, value);
        }
    }

    #[cold]
    #[inline(never)]
    fn push_missed(&mut self, key: u64, value: V) {
        self.adapt_ring(key);
        self.place(key, value);
    }

    /// Adds an entry, leaving the ring as wide as it is and where it is.
    #[inline]
    fn place(&mut self, key: u64, value: V) {
        if self.ring.fits(key) {
            self.ring.push(key, value, self.config.pop_order);
        } else {
            self.overflow.push(key, value, self.config.pop_order);
        }
    }

    /// Widens or empties the ring for a key that missed it, if that is worth while.
    #[inline]
    fn adapt_ring(&mut self, key: u64) {
        let width = match self.config.span {
            Some(span) => Some(misses::width_for(span)),
            None => self.misses.earned_width(self.ring.spread_with(key), self.len()),
        };
        if let Some(width) = width.filter(|&width| width > self.ring.width()) {
            self.widen_ring(width);
        } else if key < self.ring.min() && self.misses.ring_is_stalled(self.ring.min(), self.ring.len()) {
            self.overflow.push_run(self.ring.len(), || self.ring.pop(), self.config.pop_order);
        }
    }

    #[cold]
    fn widen_ring(&mut self, width: usize) {
        self.ring.widen(width);
        if self.config.span.is_some() {
            let wanted = width.saturating_mul(self.config.initial_bucket_capacity);
            self.ring.reserve(wanted.min(MAX_RESERVED_BYTES / size_of::<V>().max(1)));
        }
    }

    #[inline]
    fn overflow_is_next(&self) -> bool {
        self.overflow.peek().is_some_and(|(key, _)| {
            let min = self.ring.min();
            key < min || (key == min && (self.config.pop_order == PopOrder::Fifo || self.ring.len() == 0))
        })
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<(u64, &V)> {
        if self.overflow_is_next() { self.overflow.peek() } else { self.ring.peek() }
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u64, V)> {
        if self.overflow_is_next() { self.pop_overflow() } else { self.ring.pop() }
    }

    #[cold]
    #[inline(never)]
    fn pop_overflow(&mut self) -> Option<(u64, V)> {
        self.overflow.pop()
    }

    /// Drops every entry, even if one's `Drop` panics.
    pub(crate) fn clear(&mut self) {
        // With the same history, a repeated search takes the same path, and so needs no more memory.
        self.misses = Misses::new();
        finish_despite_panic(|| {
            while self.ring.pop().is_some() {}
            self.overflow.clear();
        });
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.ring.shrink_to_fit();
        self.overflow.shrink_to_fit();
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        self.ring.retain(&mut keep);
        self.overflow.retain(keep);
    }

    pub(crate) fn iter(&self) -> Iter<'_, V> {
        Iter { entries: self.ring.iter().chain(self.overflow.iter()), left: self.len() }
    }
}

#[cfg(feature = "serde")]
impl<V> Store<V> {
    /// The entries in pop order.
    pub(crate) fn sorted(&self) -> alloc::vec::Vec<(u64, &V)> {
        let (ring, overflow) = (self.ring.iter(), self.overflow.sorted());
        let mut entries: alloc::vec::Vec<_> = match self.config.pop_order {
            PopOrder::Fifo => overflow.chain(ring).collect(),
            PopOrder::Lifo => ring.chain(overflow).collect(),
        };
        entries.sort_by_key(|&(key, _)| key);
        entries
    }

    /// A store that pops equal keys as they stand in `entries`. Its ring is sized by their number, not by the span.
    pub(crate) fn from_sorted(
        config: Config,
        entries: impl DoubleEndedIterator<Item = (u64, V)> + ExactSizeIterator,
    ) -> Self {
        let mut store = Self::new(config);
        if let Some(count) = core::num::NonZeroU64::new(entries.len() as u64) {
            store.ring.widen(misses::width_for(config.span.map_or(count, |span| span.min(count))));
        }
        let place = |(key, value)| store.place(key, value);
        match config.pop_order {
            PopOrder::Fifo => entries.for_each(place),
            PopOrder::Lifo => entries.rev().for_each(place),
        }
        store
    }
}

/// The entries in any order.
pub(crate) struct Iter<'a, V> {
    entries: core::iter::Chain<ring::Iter<'a, V>, overflow::Iter<'a, V>>,
    left: usize,
}

impl<'a, V> Iterator for Iter<'a, V> {
    type Item = (u64, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        self.entries.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<V> Clone for Iter<'_, V> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), left: self.left }
    }
}
