//! An engine's items as a list in pop order, which is how they are stored.

use super::{Engine, misses};
use crate::PopOrder;
use crate::storage::{End, Storage};
use alloc::vec::Vec;
use core::num::NonZeroU64;

impl<T, S: Storage<T>> Engine<T, S> {
    pub(crate) fn sorted(&self) -> Vec<(u64, &T)> {
        let (ring, heap) = (self.iter().take(self.len - self.heap.len()), self.heap.sorted());
        let mut items: Vec<_> = match self.config.pop_order {
            PopOrder::Fifo => heap.chain(ring).collect(),
            PopOrder::Lifo => ring.chain(heap).collect(),
        };
        items.sort_by_key(|&(key, _)| key);
        items
    }

    /// Fills a new engine, so that equal keys pop as they stand in `items`. The ring is sized by their number.
    pub(crate) fn load(&mut self, items: Vec<(u64, T)>) {
        self.len = items.len();
        if let Some(count) = NonZeroU64::new(items.len() as u64) {
            self.resize_ring(misses::width_for(self.config.span.map_or(count, |span| span.min(count))));
        }
        items.into_iter().for_each(|(key, item)| self.place(key, item, End::Back));
    }
}
