//! A binary heap that keeps equal keys in pop order, and can give up any item.
//!
//! Invariants:
//! - Items are ordered by key, then rank. An item that joins its equals at the back gets a rank above all so far, and
//!   one that joins them at the front gets a rank below all.
//! - The storage has been told the position of each item.

use crate::keyed::End;
use crate::storage::Storage;
use alloc::vec::Vec;

#[derive(Clone)]
struct Ranked<T> {
    key: u64,
    rank: u64,
    item: T,
}

impl<T> Ranked<T> {
    /// One number, so that a comparison has no branch.
    #[inline]
    fn order(&self) -> u128 {
        u128::from(self.key) << 64 | u128::from(self.rank)
    }
}

#[derive(Clone)]
pub(super) struct Backlog<T> {
    items: Vec<Ranked<T>>,
    arrivals: u64,
}

impl<T> Backlog<T> {
    pub(super) const fn new() -> Self {
        Self { items: Vec::new(), arrivals: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// The key and item at a position. Position 0 pops first.
    #[inline]
    pub(super) fn get(&self, position: usize) -> Option<(u64, &T)> {
        self.items.get(position).map(|ranked| (ranked.key, &ranked.item))
    }

    pub(super) fn push(&mut self, storage: &mut impl Storage<T>, key: u64, item: T, end: End) {
        self.arrivals += 1;
        let rank = if end == End::Back { (1 << 63) + self.arrivals } else { (1 << 63) - self.arrivals };
        self.items.push(Ranked { key, rank, item });
        self.sift_up(storage, self.len() - 1);
    }

    /// Takes out the item at a position, if there is one.
    pub(super) fn remove(&mut self, storage: &mut impl Storage<T>, mut position: usize) -> Option<(u64, T)> {
        let removed = (position < self.len()).then(|| self.items.swap_remove(position))?;
        if position < self.len() {
            // The last item most likely belongs near the bottom, so it goes all the way down before it is compared.
            while let Some(children @ [left, ..]) = self.items.get(2 * position + 1..) {
                let child = 2 * position + 1 + usize::from(children.get(1).is_some_and(|it| it.order() < left.order()));
                self.items.swap(position, child);
                self.tell(storage, position);
                position = child;
            }
            self.sift_up(storage, position);
        }
        Some((removed.key, removed.item))
    }

    fn sift_up(&mut self, storage: &mut impl Storage<T>, mut position: usize) {
        while position > 0 && self.items[position].order() < self.items[(position - 1) / 2].order() {
            self.items.swap(position, (position - 1) / 2);
            self.tell(storage, position);
            position = (position - 1) / 2;
        }
        self.tell(storage, position);
    }

    #[inline]
    fn tell(&self, storage: &mut impl Storage<T>, position: usize) {
        let Ranked { key, item, .. } = &self.items[position];
        storage.note_in_backlog(*key, item, position);
    }

    /// Hands all items to `take` in pop order.
    pub(super) fn drain_sorted(&mut self, mut take: impl FnMut(u64, T)) {
        self.items.sort_unstable_by_key(Ranked::order);
        for Ranked { key, item, .. } in self.items.drain(..) {
            take(key, item);
        }
    }

    /// Keeps the items that `keep` agrees to. [`repair`](Self::repair) must follow, also after a panic.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        self.items.retain_mut(|ranked| keep(ranked.key, &mut ranked.item));
    }

    pub(super) fn repair(&mut self, storage: &mut impl Storage<T>) {
        (0..self.len()).for_each(|position| self.sift_up(storage, position));
    }

    /// The items in pop order.
    #[cfg(feature = "serde")]
    pub(super) fn sorted(&self) -> impl Iterator<Item = (u64, &T)> {
        let mut items = Vec::from_iter(&self.items);
        items.sort_unstable_by_key(|ranked| ranked.order());
        items.into_iter().map(|ranked| (ranked.key, &ranked.item))
    }
}
