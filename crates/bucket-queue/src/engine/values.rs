//! The calls of an engine whose items are a user's values.

use super::{Engine, given_width};
use crate::keyed::Keyed;
use crate::raw::sorted::MAX_SORTED;
use crate::storage::blocks::Blocks;
use crate::tuning::{LARGEST_FRONT, grown};
use crate::unwind::OnExit;
use alloc::vec::Vec;
use core::mem;

impl<V> Engine<V, Blocks<V>> {
    /// Gives an engine without values these, which are in reverse pop order.
    pub(crate) fn start_with(&mut self, mut front: Vec<Keyed<V>>) {
        // No front grows this large, so the room was reserved, and the buckets can use it.
        if front.capacity() > LARGEST_FRONT && self.storage.try_reserve_in_levels(front.capacity()) {
            front.shrink_to(MAX_SORTED);
        }
        self.levels.start_with(&mut self.storage, front);
        if let Some(width) = given_width(self.config.span).filter(|_| self.len() > 0) {
            self.widen_ring(width);
        }
    }

    /// Takes all values, which must be in the front.
    pub(crate) fn take_front(&mut self) -> Vec<Keyed<V>> {
        let front = self.levels.take_front();
        self.restart();
        front
    }

    /// The values that the levels have memory for.
    pub(crate) fn capacity(&self) -> usize {
        self.levels.loose_capacity() + self.storage.capacity_of_levels()
    }

    /// Returns whether it could.
    pub(crate) fn try_add_capacity(&mut self, more: usize) -> bool {
        let capacity = self.storage.capacity_of_levels();
        self.storage.try_reserve_in_levels(capacity.saturating_add(more).max(grown(capacity)))
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<(u64, &V)> {
        if self.ring_is_next() {
            let key = self.window.min();
            Some((key, self.storage.first_in_ring(self.window.bucket(key))?))
        } else {
            self.levels.peek()
        }
    }

    /// Drops every value, even if one's `Drop` panics.
    pub(crate) fn clear(&mut self) {
        if !mem::needs_drop::<V>() {
            self.levels.clear_lists();
        }
        self.clear_with(|_, value| drop(value));
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        // A value is counted as taken before it is dropped, since that may panic.
        let mut state = OnExit::new((self, 0), |(engine, taken)| {
            engine.levels.tally.take(*taken);
            engine.levels.repair(&mut engine.storage);
        });
        let (Self { storage, window, levels, .. }, taken) = &mut *state;
        let mut keep = |key, value: &mut V| {
            let kept = keep(key, value);
            *taken += usize::from(!kept);
            kept
        };
        let mut next = window.first_key();
        while let Some(key) = next {
            next = window.key_after(key);
            storage.retain_in_ring(window.bucket(key), |value| keep(key, value), || window.vacate(key));
        }
        let mut unseen = 0;
        while let Some(bucket) = levels.occupied_from(unseen) {
            unseen = bucket + 1;
            storage.retain_in_level(bucket, &mut keep, || levels.vacate(bucket));
        }
        levels.retain_loose(keep);
    }
}
