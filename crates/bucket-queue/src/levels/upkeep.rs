//! The levels' calls other than a push or a pop: starting and ending, removing, filtering, visiting and shrinking.

use super::{Levels, Tally};
use crate::keyed::{End, Keyed};
use crate::storage::Storage;
use crate::tuning::{KEPT_IN_FRONT, MOST_SEARCHED};
use alloc::vec::Vec;
use core::{iter, mem};

impl<T> Levels<T> {
    /// Gives levels without items these, which are in reverse pop order. The storage is not told of them.
    pub(crate) fn start_with(&mut self, storage: &mut impl Storage<T>, front: Vec<Keyed<T>>) {
        (self.tally, self.front) = (Tally::of(front.len()), front);
        self.settle(storage);
        if self.front.len() > Self::FRONT_ROOM {
            self.spill(storage, self.front.len() - KEPT_IN_FRONT);
        }
    }

    /// Takes the items and the memory of the front, where all items are.
    pub(crate) fn take_front(&mut self) -> Vec<Keyed<T>> {
        debug_assert!(self.is_all_in_front());
        mem::take(&mut self.front)
    }

    /// Takes out any one item, without sorting others. Once all are taken, [`restart`](Self::restart) must follow.
    #[inline]
    pub(crate) fn take_any(&mut self, storage: &mut impl Storage<T>) -> Option<(u64, T)> {
        let keyed = self.front.pop().or_else(|| self.overflow.take_any()).or_else(|| self.buckets.take_any(storage));
        // The backlog gives up its last item without moving another.
        keyed.map(Keyed::into_pair).or_else(|| self.backlog.remove(storage, self.backlog.len().checked_sub(1)?))
    }

    /// A quick start on taking out all items, which drops those of the front and the overflow.
    pub(crate) fn clear_lists(&mut self) {
        self.front.clear();
        self.overflow.drain();
    }

    /// Makes levels without items act as new ones do.
    pub(crate) fn restart(&mut self, storage: &mut impl Storage<T>) {
        self.tally = Tally::of(0);
        self.refill(storage);
        self.buckets.forget_digits();
    }

    /// Takes out an item that is in the front or the overflow.
    #[inline(never)]
    pub(crate) fn remove_from_list(&mut self, storage: &mut impl Storage<T>, key: u64, item: &T)
    where
        T: PartialEq,
    {
        if key <= self.limit
            && let Some(position) = self.front.iter().rposition(|keyed| keyed.item == *item)
        {
            self.front.remove(position);
            return self.settle(storage);
        }
        self.overflow.retain(|_, other| other != item);
        if self.overflow.len() > MOST_SEARCHED {
            self.empty_overflow(storage);
        }
    }

    #[cold]
    pub(crate) fn remove_from_backlog(&mut self, storage: &mut impl Storage<T>, position: usize) {
        self.backlog.remove(storage, position);
    }

    /// The first bucket from `bucket` on that has items.
    pub(crate) fn occupied_from(&self, bucket: usize) -> Option<usize> {
        self.buckets.occupied_from(bucket)
    }

    /// Notes that a bucket has lost its last item.
    #[inline]
    pub(crate) fn vacate(&mut self, bucket: usize) {
        self.buckets.vacate(bucket);
    }

    /// Filters the items that are in no bucket. [`repair`](Self::repair) must follow, also after a panic.
    pub(crate) fn retain_loose(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        self.front.retain_mut(|keyed| keep(keyed.key.get(), &mut keyed.item));
        self.overflow.retain(&mut keep);
        self.backlog.retain(keep);
    }

    pub(crate) fn repair(&mut self, storage: &mut impl Storage<T>) {
        self.backlog.repair(storage);
        self.settle(storage);
    }

    /// The items that are in no bucket, by any numbering from 0.
    pub(crate) fn loose(&self, index: usize) -> Option<(u64, &T)> {
        match index.checked_sub(self.front.len()) {
            None => Some(self.front[index].as_pair()),
            Some(index) => self.overflow.items().get(index).map(Keyed::as_pair).or_else(|| self.backlog.get(index)),
        }
    }

    /// The items that there is room for outside the buckets.
    pub(crate) fn loose_capacity(&self) -> usize {
        self.front.capacity() + self.overflow.capacity() + self.backlog.len()
    }

    /// All items, with equal keys in pop order.
    #[cfg(feature = "serde")]
    pub(crate) fn items<'a>(&'a self, storage: &'a impl Storage<T>) -> impl Iterator<Item = (u64, &'a T)> {
        let mut overflow = Vec::from_iter(self.overflow.items());
        if self.newest == End::Front {
            overflow.reverse();
        }
        let listed = self.front.iter().rev().chain(overflow).map(Keyed::as_pair);
        listed.chain(self.backlog.sorted()).chain(self.in_buckets(storage))
    }

    #[cfg(any(test, feature = "serde"))]
    fn in_buckets<'a>(&'a self, storage: &'a impl Storage<T>) -> impl Iterator<Item = (u64, &'a T)> {
        let buckets = iter::successors(self.occupied_from(0), |bucket| self.occupied_from(bucket + 1));
        buckets.flat_map(|bucket| storage.level_bucket(bucket))
    }

    #[cfg(test)]
    pub(crate) fn parts(&self, storage: &impl Storage<T>) -> crate::model_tests::Parts {
        let keys = |items: &[Keyed<T>]| items.iter().map(|keyed| keyed.key.get()).collect();
        crate::model_tests::Parts {
            front: keys(&self.front),
            overflow: keys(self.overflow.items()),
            backlog: (0..).map_while(|position| Some(self.backlog.get(position)?.0)).collect(),
            buckets: self.in_buckets(storage).map(|(key, _)| key).collect(),
            base: self.buckets.base(),
            ..Default::default()
        }
    }

    /// Leaves the items of the front as they stand.
    pub(crate) fn shrink_to_fit(&mut self, storage: &mut impl Storage<T>) {
        let (front, limit, is_limit_shared) = (mem::take(&mut self.front), self.limit, self.is_limit_shared);
        // Pushed anew, a few items need no buckets at all.
        self.settle(storage);
        let mut behind = Vec::from_iter(iter::from_fn(|| self.pop(storage)));
        if self.newest == End::Front {
            behind.reverse();
        }
        *self = Self { front, tally: self.tally, ..Self::new(self.newest) };
        storage.resize_levels(0);
        self.settle(storage);
        if !behind.is_empty() {
            self.set_limit(limit, is_limit_shared);
        }
        behind.into_iter().for_each(|(key, item)| self.push_behind(storage, key, item));
        self.front.shrink_to_fit();
        self.overflow.shrink_to_fit();
    }
}
