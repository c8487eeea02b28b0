//! The core of `BucketQueue`: values under `u64` keys, in a ring of buckets where they fit and in a heap where not.

mod lists;
mod overflow;
mod ring;

use crate::Config;
#[cfg(feature = "serde")]
use crate::PopOrder;
use crate::unwind::finish_despite_panic;
use crate::window::{Misses, Remedy};
use overflow::Overflow;
use ring::Ring;

/// The most that a span and a bucket capacity reserve for values. With the widest ring it stays under 16 MiB.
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn push(&mut self, key: u64, value: V) {
        if self.ring.window.admits(key) {
            self.ring.push(key, value, self.config.pop_order);
        } else {
            self.push_missed(key, value);
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn push_missed(&mut self, key: u64, value: V) {
        match self.misses.remedy(key, &self.ring.window, self.config.span, self.ring.len(), self.len()) {
            Some(Remedy::Widen(width)) => self.widen_ring(width),
            Some(Remedy::Evict) => self.evict_ring(),
            None => {}
        }
        self.place(key, value);
    }

    /// Adds an entry without widening or emptying the ring.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn place(&mut self, key: u64, value: V) {
        if self.ring.window.admits(key) {
            self.ring.push(key, value, self.config.pop_order);
        } else {
            self.overflow.push(key, value, self.config.pop_order);
        }
    }

    #[cold]
    fn widen_ring(&mut self, width: usize) {
        self.ring.resize(width);
        if self.config.span.is_some() {
            self.ring.reserve(width.saturating_mul(self.config.initial_bucket_capacity), MAX_RESERVED_BYTES);
        }
    }

    #[cold]
    fn evict_ring(&mut self) {
        self.overflow.push_run(self.ring.len(), || self.ring.pop(), self.config.pop_order);
    }

    #[inline(always)]
    fn ring_is_next(&self) -> bool {
        self.ring.window.is_next(self.overflow.horizon(), || (self.overflow.len(), self.config.pop_order))
    }

    #[inline(always)]
    pub(crate) fn peek(&self) -> Option<(u64, &V)> {
        if self.ring_is_next() { self.ring.peek() } else { self.overflow.peek() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self) -> Option<(u64, V)> {
        if self.ring_is_next() { self.ring.pop() } else { self.overflow.pop() }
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
        if self.ring.window.is_sparse(self.ring.len()) {
            self.evict_ring();
        }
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
            store.ring.resize(crate::window::width_for(config.span.map_or(count, |span| span.min(count))));
        }
        let place = |(key, value)| store.place(key, value);
        match config.pop_order {
            PopOrder::Fifo => entries.for_each(place),
            PopOrder::Lifo => entries.rev().for_each(place),
        }
        store
    }
}

#[cfg(test)]
impl<V> Store<V> {
    pub(crate) fn parts(&self) -> crate::model_tests::Parts {
        crate::model_tests::Parts::of(&self.ring.window, self.ring.len(), self.overflow.iter().map(|(key, _)| key))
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
