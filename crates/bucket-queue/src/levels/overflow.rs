//! A few hundred items in no order. A push appends, and one pass over all of them picks out those that pop next. That
//! takes one allocation, where buckets take a table and a block each.
//!
//! Invariant: items with equal keys stand from the oldest to the newest.

use crate::keyed::{End, Keyed};
use crate::raw::sorted::{self, MAX_SORTED};
use crate::storage::Storage;
use crate::tuning::{OVERFLOW_LIMITS, front_room, largest_overflow_batch, most_in_overflow, overflow_batch};
use alloc::vec::{Drain, Vec};

#[derive(Clone)]
pub(super) struct Overflow<T>(Vec<Keyed<T>>);

impl<T> Overflow<T> {
    const MOST: usize = most_in_overflow(size_of::<Keyed<T>>());

    pub(super) const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn items(&self) -> &[Keyed<T>] {
        &self.0
    }

    pub(super) fn capacity(&self) -> usize {
        self.0.capacity()
    }

    /// Whether a push neither allocates nor makes it full.
    #[inline]
    pub(super) fn has_room(&self) -> bool {
        self.len() < self.0.capacity() && self.len() < Self::MOST - 1
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.len() >= Self::MOST
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, storage: &mut impl Storage<T>, key: u64, item: T) {
        storage.note_in_list(key, &item);
        self.0.push(Keyed::new(key, item));
    }

    /// Adds items that come from the front, in reverse pop order. `has_equals` is whether any may have equals here.
    pub(super) fn take_back(&mut self, spilled: Drain<'_, Keyed<T>>, newest: End, has_equals: bool) {
        let count = spilled.len();
        // Powers of two end at the most that it holds.
        self.0.reserve_exact((self.len() + count).next_power_of_two() - self.len());
        match newest {
            End::Front => self.0.extend(spilled),
            End::Back => {
                self.0.extend(spilled.rev());
                self.0.rotate_right(if has_equals { count } else { 0 });
            }
        }
    }

    /// Sorts the items that pop first into the empty `front`, with all their equals. Returns false, and moves nothing,
    /// if it finds no few enough for one sort.
    #[inline]
    pub(super) fn fill(&mut self, front: &mut Vec<Keyed<T>>, newest: End) -> bool {
        let mut start = 0;
        if self.len() > front_room(size_of::<Keyed<T>>()) {
            let wanted = overflow_batch(size_of::<Keyed<T>>(), self.len());
            let most = largest_overflow_batch(wanted).min(MAX_SORTED);
            let mut limits = self.least_of_sample(wanted / OVERFLOW_LIMITS).into_iter().rev();
            if !limits.any(|limit| sorted::take_up_to(&mut self.0, front, limit, most)) {
                return false;
            }
            start = self.len();
            self.0.append(front);
        }
        if newest == End::Front {
            self.0[start..].reverse();
        }
        sorted::fill(front, &mut self.0, start);
        true
    }

    /// The few smallest among every `step`th key, ascending. About `step` keys lie between each and the next.
    #[inline]
    fn least_of_sample(&self, step: usize) -> [u64; OVERFLOW_LIMITS] {
        let mut least = [u64::MAX; OVERFLOW_LIMITS];
        for mut key in self.0.iter().step_by(step).map(|keyed| keyed.key.get()) {
            for kept in &mut least {
                (*kept, key) = (key.min(*kept), key.max(*kept));
            }
        }
        least
    }

    /// The memory of an empty overflow, which must be left empty again.
    #[inline]
    pub(super) fn as_scratch(&mut self) -> &mut Vec<Keyed<T>> {
        debug_assert!(self.0.is_empty());
        &mut self.0
    }

    /// Takes out all items, the oldest first among equals.
    pub(super) fn drain(&mut self) -> Drain<'_, Keyed<T>> {
        self.0.drain(..)
    }

    pub(super) fn take_any(&mut self) -> Option<Keyed<T>> {
        self.0.pop()
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        self.0.retain_mut(|keyed| keep(keyed.key.get(), &mut keyed.item));
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }
}
