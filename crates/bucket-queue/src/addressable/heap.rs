//! The entries that the window cannot cover: a binary heap from which any entry can be taken.
//!
//! Invariants:
//! - Items are ordered by key, then rank. Ranks count arrivals: as they are for `Fifo`, and inverted for `Lifo`.
//! - The `Place` of each item's entry holds the item's position.

use super::entries::{Entries, Place, Slot};
use crate::PopOrder;
use alloc::vec::Vec;

#[derive(Clone, Copy)]
struct Item {
    key: u64,
    rank: u64,
    slot: Slot,
}

impl Item {
    /// One number, so that a comparison has no branch.
    fn order(&self) -> u128 {
        u128::from(self.key) << 64 | u128::from(self.rank)
    }
}

#[derive(Clone)]
pub(super) struct Heap {
    items: Vec<Item>,
    arrivals: u64,
}

impl Heap {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), arrivals: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// The smallest key held, or `u64::MAX` if there is none.
    #[inline(always)]
    pub(super) fn horizon(&self) -> u64 {
        self.items.first().map_or(u64::MAX, |item| item.key)
    }

    /// The slot at a position. Position 0 pops first.
    #[inline]
    pub(super) fn slot_at(&self, position: usize) -> Option<Slot> {
        self.items.get(position).map(|item| item.slot)
    }

    pub(super) fn push<V>(&mut self, entries: &mut Entries<V>, slot: Slot, order: PopOrder) {
        self.arrivals += 1;
        let rank = if order == PopOrder::Fifo { self.arrivals } else { !self.arrivals };
        let item = Item { key: entries[slot].key, rank, slot };
        entries[slot].previous = Place::IN_HEAP;
        self.items.push(item);
        self.sift_up(entries, self.len() - 1, item);
    }

    /// Takes out the item at `position`, without looking at its entry.
    #[cold]
    pub(super) fn remove<V>(&mut self, entries: &mut Entries<V>, mut position: usize) {
        let Some(last) = self.items.pop().filter(|_| position < self.len()) else { return };
        // The last item most likely belongs near the bottom, so the gap goes all the way down before it is compared.
        while let Some(children) = self.items.get(2 * position + 1..).filter(|children| !children.is_empty()) {
            let child = usize::from(children.get(1).is_some_and(|right| right.order() < children[0].order()));
            self.put(entries, position, children[child]);
            position = 2 * position + 1 + child;
        }
        self.sift_up(entries, position, last);
    }

    /// Fills the gap at `position` with `item`, or with the ancestors that pop after it.
    fn sift_up<V>(&mut self, entries: &mut Entries<V>, mut position: usize, item: Item) {
        while position > 0 && item.order() < self.items[(position - 1) / 2].order() {
            self.put(entries, position, self.items[(position - 1) / 2]);
            position = (position - 1) / 2;
        }
        self.put(entries, position, item);
    }

    fn put<V>(&mut self, entries: &mut Entries<V>, position: usize, item: Item) {
        self.items[position] = item;
        entries[item.slot].next = position as Slot;
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
    }
}
