//! The core of every queue: items under `u64` keys, in the window's ring where they fit and in a heap where not.
//!
//! Invariants:
//! - A bucket of the ring is occupied in the window exactly when it has items. A spare one follows the last.
//! - `len` counts the items in both parts.

mod ids;
mod iter;
mod misses;
#[cfg(feature = "serde")]
mod sorted;
mod values;

pub(crate) use iter::Iter;

use crate::heap::Heap;
use crate::storage::{End, Storage};
use crate::unwind::finish_despite_panic;
use crate::window::Window;
use crate::{Config, PopOrder};
use misses::{Misses, Remedy};

#[derive(Clone)]
pub(crate) struct Engine<T, S> {
    storage: S,
    window: Window,
    heap: Heap<T>,
    len: usize,
    misses: Misses,
    config: Config,
}

impl<T, S: Storage<T>> Engine<T, S> {
    pub(crate) const fn new(config: Config, storage: S) -> Self {
        Self { storage, window: Window::new(), heap: Heap::new(), len: 0, misses: Misses::new(), config }
    }

    pub(crate) fn config(&self) -> Config {
        self.config
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn push(&mut self, key: u64, item: T) {
        if self.window.slide_to_cover(key) {
            self.push_to_ring(key, item, End::of_newest(self.config.pop_order));
        } else {
            self.push_missed(key, item);
        }
        self.len += 1;
    }

    /// Adds an item whose key the window covers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn push_to_ring(&mut self, key: u64, item: T, end: End) {
        if self.storage.push_to_ring(self.window.bucket(key), key, item, end) {
            self.window.occupy(key);
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn push_missed(&mut self, key: u64, item: T) {
        match self.misses.remedy(key, &self.window, self.config.span, self.len - self.heap.len(), self.len) {
            Some(Remedy::Widen(width)) => self.widen_ring(width),
            Some(Remedy::Evict) => self.evict_ring(),
            None => {}
        }
        self.place(key, item, End::of_newest(self.config.pop_order));
    }

    /// Adds an item without widening or emptying the ring.
    #[track_caller]
    fn place(&mut self, key: u64, item: T, end: End) {
        if self.window.slide_to_cover(key) {
            self.push_to_ring(key, item, end);
        } else {
            self.heap.push(&mut self.storage, key, item, end);
        }
    }

    fn resize_ring(&mut self, width: usize) {
        let with_spare = width + usize::from(width > 0);
        self.storage.resize_ring(with_spare, |moved| self.window.resize(width, moved));
    }

    fn widen_ring(&mut self, width: usize) {
        self.resize_ring(width);
        if self.config.span.is_some() {
            self.storage.reserve_in_ring(width.saturating_mul(self.config.initial_bucket_capacity));
        }
    }

    /// Moves the ring's items to the heap, oldest first among equals.
    fn evict_ring(&mut self) {
        let (order, spare) = (self.config.pop_order, self.window.width());
        while let Some((key, item)) = self.pop_from_ring() {
            // Newest-first equals are turned round on their way through the spare bucket.
            self.storage.push_to_ring(spare, key, item, End::of_newest(order));
            if order == PopOrder::Fifo || self.window.first_key() != Some(key) {
                while let Some((item, _)) = self.storage.pop_from_ring(spare) {
                    self.heap.push(&mut self.storage, key, item, End::of_newest(order));
                }
            }
        }
    }

    #[inline(always)]
    fn ring_is_next(&self) -> bool {
        let horizon = self.heap.get(0).map_or(u64::MAX, |(key, _)| key);
        self.window.is_next(horizon, || (self.heap.len(), self.config.pop_order))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self) -> Option<(u64, T)> {
        let popped = if self.ring_is_next() { self.pop_from_ring() } else { self.heap.remove(&mut self.storage, 0) }?;
        self.len -= 1;
        Some(popped)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pop_from_ring(&mut self) -> Option<(u64, T)> {
        let key = self.window.min();
        let (item, was_last) = self.storage.pop_from_ring(self.window.bucket(key))?;
        if was_last {
            self.window.vacate_min();
        }
        Some((key, item))
    }

    /// Hands every item to `dispose`, even if that panics once.
    fn clear_with(&mut self, mut dispose: impl FnMut(&mut S, T)) {
        // With the same history, a repeated search takes the same path, and so needs no more memory.
        self.misses = Misses::new();
        self.len = 0;
        finish_despite_panic(|| {
            while let Some((_, item)) = self.pop_from_ring() {
                dispose(&mut self.storage, item);
            }
            // The heap gives up its last item without moving another.
            while let Some((_, item)) = self.heap.remove(&mut self.storage, self.heap.len().wrapping_sub(1)) {
                dispose(&mut self.storage, item);
            }
        });
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        if misses::is_sparse(self.window.least_width(), self.len - self.heap.len()) {
            self.evict_ring();
        }
        self.resize_ring(self.window.least_width());
        self.heap.shrink_to_fit();
        self.storage.shrink_to_fit();
    }

    #[cfg(test)]
    pub(crate) fn parts(&self) -> crate::model_tests::Parts {
        let keys = (0..self.heap.len()).filter_map(|position| Some(self.heap.get(position)?.0));
        crate::model_tests::Parts::of(&self.window, self.len - self.heap.len(), keys)
    }
}
