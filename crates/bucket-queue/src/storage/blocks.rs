//! Buckets that hold their values side by side in blocks, for a queue that only ever takes a bucket's first value.
//! Linked nodes would cost a cache miss for each entry of a crowded bucket.

use super::Storage;
use crate::keyed::{End, Keyed};
use crate::raw::lists::{self, Lists};
use crate::tuning::MAX_RESERVED_BYTES;
use crate::unwind::OnExit;
use alloc::vec::Vec;

pub(crate) struct Blocks<V> {
    /// A bucket of the ring has one key, so none is stored.
    ring: Lists<V, 1>,
    /// Its buckets are few and crowded, so its blocks are longer.
    levels: Lists<Keyed<V>, 2>,
}

impl<V> Blocks<V> {
    pub(crate) const fn new() -> Self {
        Self { ring: Lists::new(), levels: Lists::new() }
    }

    #[inline]
    pub(crate) fn first_in_ring(&self, bucket: usize) -> Option<&V> {
        self.ring.iter(bucket).next()
    }

    pub(crate) fn capacity_of_levels(&self) -> usize {
        self.levels.capacity()
    }

    /// Makes room for this many values in all, and returns whether it could.
    pub(crate) fn try_reserve_in_levels(&mut self, values: usize) -> bool {
        self.levels.try_reserve(values)
    }

    /// Keeps the values that `keep` agrees to. Calls `emptied` just before the bucket's last value is dropped.
    pub(crate) fn retain_in_ring(&mut self, bucket: usize, keep: impl FnMut(&mut V) -> bool, emptied: impl FnMut()) {
        retain(&mut self.ring, bucket, keep, emptied);
    }

    pub(crate) fn retain_in_level(
        &mut self,
        bucket: usize,
        mut keep: impl FnMut(u64, &mut V) -> bool,
        emptied: impl FnMut(),
    ) {
        retain(&mut self.levels, bucket, |keyed| keep(keyed.key.get(), &mut keyed.item), emptied);
    }
}

impl<V> Storage<V> for Blocks<V> {
    type Bucket<'a>
        = Bucket<'a, V>
    where
        V: 'a;

    fn resize_ring(&mut self, width: usize, renumber: impl FnOnce(&mut dyn FnMut(usize, usize))) {
        self.ring.renumber(width, renumber);
    }

    fn reserve_in_ring(&mut self, items: usize) {
        // If the memory cannot be had now, the ring grows when it must.
        self.ring.try_reserve(items.min(Lists::<V, 1>::capacity_in(MAX_RESERVED_BYTES)));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn push_to_ring(&mut self, bucket: usize, _: u64, value: V, end: End) -> bool {
        match end {
            End::Back => self.ring.push_back(bucket, value),
            End::Front => self.ring.push_front(bucket, value),
        }
    }

    #[inline]
    fn pop_from_ring(&mut self, bucket: usize) -> Option<(V, bool)> {
        self.ring.pop_front(bucket)
    }

    fn ring_bucket(&self, bucket: usize, key: u64) -> Bucket<'_, V> {
        Bucket::Ring(key, self.ring.iter(bucket))
    }

    fn resize_levels(&mut self, buckets: usize) {
        self.levels.renumber(buckets, |_| {});
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn push_to_level(&mut self, bucket: usize, key: u64, value: V, end: End) -> bool {
        match end {
            End::Back => self.levels.push_back(bucket, Keyed::new(key, value)),
            End::Front => self.levels.push_front(bucket, Keyed::new(key, value)),
        }
    }

    #[inline]
    fn scan_level(&self, bucket: usize, more: impl FnMut(&[Keyed<V>]) -> bool) {
        self.levels.slices(bucket).all(more);
    }

    #[inline]
    fn pop_from_level(&mut self, bucket: usize) -> Option<(Keyed<V>, bool)> {
        self.levels.pop_front(bucket)
    }

    #[inline]
    fn drain_level(&mut self, bucket: usize, taken: &mut Vec<Keyed<V>>) {
        self.levels.drain(bucket, taken);
    }

    #[inline]
    fn distribute_level(&mut self, bucket: usize, choose: impl Fn(u64) -> usize, filled: impl FnMut(usize)) {
        self.levels.distribute(bucket, |keyed| choose(keyed.key.get()), filled);
    }

    #[inline]
    fn level_bucket(&self, bucket: usize) -> Bucket<'_, V> {
        Bucket::Level(self.levels.iter(bucket))
    }

    fn shrink_to_fit(&mut self) {
        compact(&mut self.ring);
        compact(&mut self.levels);
    }
}

impl<V: Clone> Clone for Blocks<V> {
    fn clone(&self) -> Self {
        Self { ring: copy(&self.ring), levels: copy(&self.levels) }
    }
}

/// Lists as many as `model` has, with no values.
fn empty_like<T, const SCALE: u32>(model: &Lists<T, SCALE>) -> Lists<T, SCALE> {
    let mut lists = Lists::new();
    lists.renumber(model.count(), |_| {});
    lists
}

fn copy<T: Clone, const SCALE: u32>(lists: &Lists<T, SCALE>) -> Lists<T, SCALE> {
    let mut copy = empty_like(lists);
    for list in 0..lists.count() {
        lists.iter(list).for_each(|value| _ = copy.push_back(list, value.clone()));
    }
    copy
}

/// Moves the values into the fewest blocks that hold them.
fn compact<T, const SCALE: u32>(lists: &mut Lists<T, SCALE>) {
    let mut old = core::mem::replace(lists, empty_like(lists));
    for list in 0..old.count() {
        while let Some((value, _)) = old.pop_front(list) {
            lists.push_back(list, value);
        }
    }
    lists.shrink_to_fit();
}

/// Filters a list by taking each value from its front, and putting the kept ones at its back.
fn retain<T, const SCALE: u32>(
    lists: &mut Lists<T, SCALE>,
    list: usize,
    mut keep: impl FnMut(&mut T) -> bool,
    mut emptied: impl FnMut(),
) {
    let unseen = lists.iter(list).count();
    // After a panic the turn is finished, so that the values are in their order again.
    let mut turn = OnExit::new((lists, unseen), |(lists, unseen)| {
        for _ in 0..*unseen {
            lists.pop_front(list).map(|(value, _)| lists.push_back(list, value));
        }
    });
    let (lists, unseen) = &mut *turn;
    while *unseen > 0 {
        let kept = lists.front_mut(list).is_some_and(&mut keep);
        *unseen -= 1;
        match lists.pop_front(list) {
            Some((value, _)) if kept => _ = lists.push_back(list, value),
            Some((_, true)) => emptied(),
            _ => {}
        }
    }
}

pub(crate) enum Bucket<'a, V> {
    Ring(u64, lists::Iter<'a, V, 1>),
    Level(lists::Iter<'a, Keyed<V>, 2>),
}

impl<'a, V> Iterator for Bucket<'a, V> {
    type Item = (u64, &'a V);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Ring(key, values) => Some((*key, values.next()?)),
            Self::Level(values) => values.next().map(Keyed::as_pair),
        }
    }
}

impl<V> Clone for Bucket<'_, V> {
    fn clone(&self) -> Self {
        match self {
            Self::Ring(key, values) => Self::Ring(*key, values.clone()),
            Self::Level(values) => Self::Level(values.clone()),
        }
    }
}
