//! The core of the three queues with priorities: items under `u64` keys, in the window's ring where they fit and in the
//! levels where not.
//!
//! Invariants:
//! - A bucket of the ring is occupied in the window exactly when it has items. A spare one follows the last.
//! - Where both parts have a key, the levels' items are the older ones. That holds because the window always covers a
//!   key that it holds, and because items move only from the ring to the levels, all at once. So the pop order alone
//!   settles a tie between the two.
//! - The levels' `tally` counts the items in both parts.

mod ids;
mod iter;
mod misses;
#[cfg(feature = "serde")]
mod sorted;
mod values;

pub(crate) use ids::Ids;
pub(crate) use iter::Iter;
pub(crate) use misses::given_width;

use crate::keyed::End;
use crate::levels::Levels;
use crate::storage::Storage;
use crate::unwind::finish_despite_panic;
use crate::window::Window;
use crate::{Config, PopOrder};
use misses::{Miss, Misses, Remedy};

#[derive(Clone)]
pub(crate) struct Engine<T, S> {
    storage: S,
    window: Window,
    levels: Levels<T>,
    misses: Misses,
    config: Config,
}

impl<T, S: Storage<T>> Engine<T, S> {
    pub(crate) const fn new(config: Config, storage: S) -> Self {
        Self {
            storage,
            window: Window::new(),
            levels: Levels::new(End::of_newest(config.pop_order)),
            misses: Misses::new(config.span.is_some()),
            config,
        }
    }

    pub(crate) fn config(&self) -> Config {
        self.config
    }

    pub(crate) fn len(&self) -> usize {
        self.levels.tally.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn push(&mut self, key: u64, item: T) {
        if self.window.slide_to_cover(key) || (self.misses.count() && self.review_window(key)) {
            self.push_to_ring(key, item);
        } else {
            self.levels.push(&mut self.storage, key, item);
        }
        self.levels.tally.add();
    }

    /// Adds an item whose key the window covers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn push_to_ring(&mut self, key: u64, item: T) {
        let bucket = self.window.bucket(key);
        if self.storage.push_to_ring(bucket, key, item, End::of_newest(self.config.pop_order)) {
            self.window.occupy(key, bucket);
        }
    }

    /// Returns whether the window now covers the key that missed it.
    #[cold]
    #[inline(never)]
    fn review_window(&mut self, key: u64) -> bool {
        let (window, horizon, span) = (&self.window, self.levels.horizon(), self.config.span);
        match self.misses.sample(&Miss {
            key,
            window,
            horizon,
            span,
            entries: self.len(),
            pushes: self.levels.tally.pushes(),
        }) {
            Some(Remedy::Widen(width)) => self.widen_ring(width),
            Some(Remedy::Evict) => self.evict_ring(),
            Some(Remedy::Close) => {
                self.evict_ring();
                self.window.close();
            }
            None => return false,
        }
        self.window.slide_to_cover(key)
    }

    fn resize_ring(&mut self, width: usize) {
        let with_spare = width + usize::from(width > 0);
        self.storage.resize_ring(with_spare, |moved| self.window.resize(width, moved));
    }

    fn widen_ring(&mut self, width: usize) {
        if self.window.reopen(width) {
            return;
        }
        self.resize_ring(width);
        if misses::given_width(self.config.span).is_some() {
            self.storage.reserve_in_ring(width.saturating_mul(self.config.initial_bucket_capacity));
        }
    }

    /// Moves the ring's items to the levels, oldest first among equals.
    fn evict_ring(&mut self) {
        while let Some(key) = self.move_first_to_spare() {
            if self.config.pop_order == PopOrder::Fifo || self.window.first_key() != Some(key) {
                self.move_spare_to_levels(key);
            }
        }
    }

    /// Newest-first equals are turned round on their way through the spare bucket. Gives the item's key.
    fn move_first_to_spare(&mut self) -> Option<u64> {
        let (key, item) = self.pop_from_ring()?;
        self.storage.push_to_ring(self.window.width(), key, item, End::of_newest(self.config.pop_order));
        Some(key)
    }

    fn move_spare_to_levels(&mut self, key: u64) {
        while let Some((item, _)) = self.storage.pop_from_ring(self.window.width()) {
            self.levels.push(&mut self.storage, key, item);
        }
    }

    #[inline]
    fn ring_is_next(&self) -> bool {
        let (min, horizon) = (self.window.min(), self.levels.horizon());
        min < horizon || (min == horizon && self.ring_wins_tie())
    }

    /// Also settles `u64::MAX`, which is both a key and the mark of an empty part.
    #[cold]
    fn ring_wins_tie(&self) -> bool {
        self.levels.is_empty() || (self.config.pop_order == PopOrder::Lifo && self.window.first_key().is_some())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self) -> Option<(u64, T)> {
        let popped = if self.ring_is_next() { self.pop_from_ring() } else { self.levels.pop(&mut self.storage) }?;
        self.levels.tally.take(1);
        Some(popped)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pop_from_ring(&mut self) -> Option<(u64, T)> {
        let key = self.window.min();
        let bucket = self.window.bucket(key);
        let (item, was_last) = self.storage.pop_from_ring(bucket)?;
        if was_last {
            self.window.vacate_min(key, bucket);
        }
        Some((key, item))
    }

    /// Hands every item to `dispose`, even if that panics once.
    fn clear_with(&mut self, mut dispose: impl FnMut(&mut S, T)) {
        finish_despite_panic(|| {
            while let Some((_, item)) = self.pop_from_ring() {
                dispose(&mut self.storage, item);
            }
            while let Some((_, item)) = self.levels.take_any(&mut self.storage) {
                dispose(&mut self.storage, item);
            }
            self.restart();
        });
    }

    /// Makes an engine without items act as a new one does. A repeated search then takes the same path, and so needs
    /// no more memory.
    fn restart(&mut self) {
        self.misses = Misses::new(self.config.span.is_some() || self.window.capacity() > 0);
        self.window.close();
        self.levels.restart(&mut self.storage);
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        if misses::is_sparse(self.window.least_width(), self.in_ring().count()) {
            self.evict_ring();
        }
        self.resize_ring(self.window.least_width());
        self.levels.shrink_to_fit(&mut self.storage);
        self.storage.shrink_to_fit();
    }
}

#[cfg(test)]
impl<T, S: Storage<T>> Engine<T, S> {
    pub(crate) fn parts(&self) -> crate::model_tests::Parts {
        let ring = self.in_ring().map(|(key, _)| key).collect();
        crate::model_tests::Parts { width: self.window.width(), ring, ..self.levels.parts(&self.storage) }
    }
}
