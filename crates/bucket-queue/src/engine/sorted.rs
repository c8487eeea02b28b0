//! An engine's items as a list in pop order, which is how they are stored.

use super::{Engine, misses};
use crate::PopOrder;
use crate::levels::Tally;
use crate::storage::Storage;
use crate::tuning::earned_width;
use alloc::vec::Vec;

impl<T, S: Storage<T>> Engine<T, S> {
    pub(crate) fn sorted(&self) -> Vec<(u64, &T)> {
        let older = self.levels.items(&self.storage);
        let mut items: Vec<_> = match self.config.pop_order {
            PopOrder::Fifo => older.chain(self.in_ring()).collect(),
            PopOrder::Lifo => self.in_ring().chain(older).collect(),
        };
        items.sort_by_key(|&(key, _)| key);
        items
    }

    /// Fills a new engine, so that equal keys pop as they stand in `items`.
    ///
    /// The window goes over the middle of the keys, if those that it covers are enough to pay for its memory.
    pub(crate) fn load(&mut self, mut items: Vec<(u64, T)>) {
        items.sort_by_key(|&(key, _)| key);
        let Some(&(middle, _)) = items.get(items.len() / 2) else { return };
        let widest = misses::given_width(self.config.span).unwrap_or(earned_width(items.len())) as u64;
        let start = items.partition_point(|&(key, _)| middle.saturating_sub(key) >= widest);
        let mut covered = start..items.partition_point(|&(key, _)| key.saturating_sub(items[start].0) < widest);
        let width = ((items[covered.end - 1].0 - items[start].0) as usize + 1).next_power_of_two();
        if misses::is_sparse(width, covered.len()) {
            covered = 0..0;
        } else {
            self.resize_ring(width);
        }

        if self.config.pop_order == PopOrder::Lifo {
            items.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::reverse);
        }
        self.levels.tally = Tally::of(items.len());
        for (index, (key, item)) in items.into_iter().enumerate() {
            if covered.contains(&index) && self.window.slide_to_cover(key) {
                self.push_to_ring(key, item);
            } else {
                self.levels.push(&mut self.storage, key, item);
            }
        }
    }
}
