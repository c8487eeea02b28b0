//! The home of the keys that the window does not cover: a short sorted front, with levels of buckets behind it.
//!
//! ```text
//!  front (sorted)    heap (seldom used)    buckets (unsorted, wider with each level)
//!  ---------------|----------------------|------------------------------------------> keys
//!               limit                   base
//! ```
//!
//! A push appends to a bucket. When the front runs out, the first buckets are sorted into it, and a bucket that is too
//! large for that is first distributed over a lower level, which uses up at least two of an item's 64 bits.
//!
//! Distributing raises the buckets' base, and lowering it again would undo that work. So a key below the base waits in the
//! heap if the front has no room, until so many have come that they pay for the lowering.
//!
//! Invariants:
//! - The front is in reverse pop order, and its items pop before all others. It is empty only if all else is.
//! - No key in the front is above `limit`, and no other key is below it. With no items, `limit` is `u64::MAX`.
//! - The keys in the heap are below the buckets' base.
//! - `horizon` is the smallest key, or `u64::MAX` if there is none.

mod buckets;
mod heap;

use crate::keyed::{End, Keyed};
use crate::raw::sorted;
use crate::storage::Storage;
use crate::tuning::{FRONT_ROOM, HEAP_BATCH};
use alloc::vec::Vec;
use buckets::Buckets;
use heap::Heap;

#[derive(Clone)]
pub(crate) struct Levels<T> {
    front: Vec<Keyed<T>>,
    /// At this length the front gives up the half that pops last.
    front_capacity: usize,
    horizon: u64,
    limit: u64,
    buckets: Buckets,
    heap: Heap<T>,
    /// The pushes to the heap since it was last empty.
    strays: usize,
    /// Empty between calls. It holds the items that are being sorted into the front.
    unsorted: Vec<Keyed<T>>,
}

impl<T> Levels<T> {
    pub(crate) const fn new() -> Self {
        Self {
            front: Vec::new(),
            front_capacity: FRONT_ROOM,
            horizon: u64::MAX,
            limit: u64::MAX,
            buckets: Buckets::new(),
            heap: Heap::new(),
            strays: 0,
            unsorted: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.front.is_empty()
    }

    /// The smallest key held, or `u64::MAX` if there is none.
    #[inline]
    pub(crate) fn horizon(&self) -> u64 {
        self.horizon
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<(u64, &T)> {
        self.front.last().map(Keyed::as_pair)
    }

    /// `held` is at least the number of items here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn push(&mut self, storage: &mut impl Storage<T>, key: u64, item: T, end: End, held: usize) {
        if key > self.limit && key >= self.buckets.base() {
            self.buckets.push(storage, key, item, end);
        } else {
            self.push_near(storage, key, item, end, held);
        }
    }

    /// Inlined, it would take the registers that the ring's pushes need. Its usual path calls nothing, and so saves
    /// none.
    #[inline(never)]
    fn push_near(&mut self, storage: &mut impl Storage<T>, key: u64, item: T, end: End, held: usize) {
        if key < self.limit && self.front.len() < self.front_capacity && self.front.len() < self.front.capacity() {
            self.push_to_front(storage, key, item, end);
        } else {
            self.push_anywhere(storage, key, item, end, held);
        }
    }

    #[inline(never)]
    fn push_anywhere(&mut self, storage: &mut impl Storage<T>, key: u64, item: T, end: End, held: usize) {
        if self.belongs_in_front(key, end) && self.front.len() >= self.front_capacity {
            self.spill(storage);
        }
        if self.belongs_in_front(key, end) {
            self.front.reserve(1);
            self.push_to_front(storage, key, item, end);
        } else {
            self.push_behind(storage, key, item, end);
        }
        if self.heap.len() > 0 && self.strays > held / 4 + 2 * FRONT_ROOM {
            self.lower_base(storage);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_to_front(&mut self, storage: &mut impl Storage<T>, key: u64, item: T, end: End) {
        storage.note_in_front(key, &item);
        self.horizon = self.horizon.min(key);
        sorted::insert(&mut self.front, Keyed::new(key, item), end);
    }

    #[inline]
    fn belongs_in_front(&self, key: u64, end: End) -> bool {
        key < self.limit || (key == self.limit && (end == End::Front || self.is_all_in_front()))
    }

    #[inline]
    fn is_all_in_front(&self) -> bool {
        self.buckets.is_empty() && self.heap.len() == 0
    }

    #[inline]
    #[track_caller]
    fn push_behind(&mut self, storage: &mut impl Storage<T>, key: u64, item: T, end: End) {
        if key >= self.buckets.base() {
            self.buckets.push(storage, key, item, end);
        } else {
            self.strays = if self.heap.len() == 0 { 1 } else { self.strays.saturating_add(1) };
            self.heap.push(storage, key, item, end);
        }
    }

    /// Gives the heap's items buckets.
    #[cold]
    fn lower_base(&mut self, storage: &mut impl Storage<T>) {
        self.buckets.lower_base_to_zero(storage);
        self.heap.drain_sorted(|key, item| self.buckets.push(storage, key, item, End::Back));
    }

    /// Makes room in a full front.
    #[inline(never)]
    fn spill(&mut self, storage: &mut impl Storage<T>) {
        self.buckets.open(storage);
        let mut front = core::mem::take(&mut self.front);
        for Keyed { key, item } in front.drain(..self.front_capacity / 2) {
            self.limit = key.get();
            self.push_behind(storage, key.get(), item, End::Front);
        }
        self.front = front;
        self.front_capacity = (self.front.len() + FRONT_ROOM / 2).max(FRONT_ROOM);
    }

    #[inline]
    pub(crate) fn pop(&mut self, storage: &mut impl Storage<T>, held: usize) -> Option<(u64, T)> {
        let Keyed { key, item } = self.front.pop()?;
        self.settle(storage, held);
        Some((key.get(), item))
    }

    /// Restores the invariants after items have left the front.
    #[inline]
    fn settle(&mut self, storage: &mut impl Storage<T>, held: usize) {
        match self.front.last() {
            Some(first) => self.horizon = first.key.get(),
            None => self.refill(storage, held),
        }
    }

    #[inline(never)]
    fn refill(&mut self, storage: &mut impl Storage<T>, held: usize) {
        if self.heap.len() > 0 {
            for (key, item) in core::iter::from_fn(|| self.heap.remove(storage, 0)).take(HEAP_BATCH) {
                self.front.push(Keyed::new(key, item));
            }
            self.front.iter().for_each(|keyed| storage.note_in_front(keyed.key.get(), &keyed.item));
            self.front.reverse();
        } else if !self.buckets.is_empty() {
            self.buckets.take_first(storage, &mut self.unsorted, held);
            sorted::fill(&mut self.front, &mut self.unsorted);
        }
        self.horizon = self.front.last().map_or(u64::MAX, |first| first.key.get());
        self.front_capacity = self.front.len() + FRONT_ROOM;
        if self.is_all_in_front() {
            self.limit = u64::MAX;
            self.buckets.lower_base_to_zero(storage);
        } else {
            self.limit = self.front[0].key.get();
        }
    }

    /// Takes out any one item, without sorting others. Once all are taken, [`restart`](Self::restart) must follow.
    pub(crate) fn take_any(&mut self, storage: &mut impl Storage<T>) -> Option<T> {
        // The heap gives up its last item without moving another.
        (self.front.pop().map(|keyed| keyed.item))
            .or_else(|| Some(self.heap.remove(storage, self.heap.len().checked_sub(1)?)?.1))
            .or_else(|| self.buckets.take_any(storage))
    }

    /// Makes levels without items act as new ones do.
    pub(crate) fn restart(&mut self, storage: &mut impl Storage<T>) {
        self.refill(storage, 0);
        self.buckets.forget_digits();
    }

    /// Takes out an item that is in the front.
    #[inline(never)]
    pub(crate) fn remove_from_front(&mut self, storage: &mut impl Storage<T>, item: &T, held: usize)
    where
        T: PartialEq,
    {
        if let Some(position) = self.front.iter().rposition(|keyed| keyed.item == *item) {
            self.front.remove(position);
            self.settle(storage, held);
        }
    }

    #[cold]
    pub(crate) fn remove_from_heap(&mut self, storage: &mut impl Storage<T>, position: usize) {
        self.heap.remove(storage, position);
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
        self.heap.retain(keep);
    }

    pub(crate) fn repair(&mut self, storage: &mut impl Storage<T>, held: usize) {
        self.heap.repair(storage);
        self.settle(storage, held);
    }

    /// The items that are in no bucket, by any numbering from 0.
    pub(crate) fn loose(&self, index: usize) -> Option<(u64, &T)> {
        self.front.get(index).map(Keyed::as_pair).or_else(|| self.heap.get(index - self.front.len()))
    }

    /// All items, with equal keys in pop order.
    #[cfg(feature = "serde")]
    pub(crate) fn items<'a>(&'a self, storage: &'a impl Storage<T>) -> impl Iterator<Item = (u64, &'a T)> {
        self.front.iter().rev().map(Keyed::as_pair).chain(self.heap.sorted()).chain(self.in_buckets(storage))
    }

    #[cfg(any(test, feature = "serde"))]
    fn in_buckets<'a>(&'a self, storage: &'a impl Storage<T>) -> impl Iterator<Item = (u64, &'a T)> {
        let buckets = core::iter::successors(self.occupied_from(0), |bucket| self.occupied_from(bucket + 1));
        buckets.flat_map(|bucket| storage.level_bucket(bucket))
    }

    #[cfg(test)]
    pub(crate) fn parts(&self, storage: &impl Storage<T>) -> crate::model_tests::Parts {
        crate::model_tests::Parts {
            width: 0,
            ring: Vec::new(),
            front: self.front.iter().map(|keyed| keyed.key.get()).collect(),
            heap: (0..).map_while(|position| Some(self.heap.get(position)?.0)).collect(),
            buckets: self.in_buckets(storage).map(|(key, _)| key).collect(),
            base: self.buckets.base(),
        }
    }

    pub(crate) fn shrink_to_fit(&mut self, storage: &mut impl Storage<T>) {
        // Pushed anew, a few items need no buckets at all.
        let items = Vec::from_iter(core::iter::from_fn(|| self.pop(storage, usize::MAX)));
        *self = Self::new();
        storage.resize_levels(0);
        items.into_iter().for_each(|(key, item)| self.push(storage, key, item, End::Back, usize::MAX));
        self.front.shrink_to_fit();
    }
}
