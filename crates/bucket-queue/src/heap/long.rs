//! A heap that has outgrown the sorted vector: an engine that orders items by key, and a plain binary heap beside it.
//! An item's key is its hint turned round, so that the greatest pops first.
//!
//! The plain heap takes what the engine would be slow for: pushes into a long run of one key, and many items that
//! arrive at once, of which perhaps only a few will be popped. A pop takes from whichever has the greater item.
//!
//! Invariants, of which only the last must hold after a panic in the user's code:
//! - Items with equal keys in the engine's front are sorted, and no item behind the front has the smallest key.
//! - `is_next` is whether both have items, and the plain heap's greatest is at least the engine's.
//! - While the engine's smallest key is below `watch`, it has the greatest item, and no equals behind the front.
//! - If `is_next`, the plain heap has an item.

use super::ties;
use crate::OrderHint;
use crate::tiers;
use crate::tuning::{FEWEST_MOVED, LONG_RUN, POPS_BEFORE_MOVING};
use crate::unwind::OnExit;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;

pub(super) type Long<T> = tiers::Long<T, Plain<T>>;

#[inline]
pub(super) fn key_of(item: &impl OrderHint) -> u64 {
    !item.order_hint()
}

#[derive(Clone)]
pub(super) struct Plain<T> {
    /// `None` until it is needed, since older versions of Rust make none without `Ord`.
    pub(super) heap: Option<BinaryHeap<T>>,
    /// The key that its greatest item had when last seen. Pushes with this key join it.
    key: Option<u64>,
    is_next: bool,
    watch: u64,
    /// After this many pops, the items that arrived at once have paid for their move to the engine. 0 is never.
    pops_until_move: usize,
}

impl<T> Default for Plain<T> {
    fn default() -> Self {
        Self { heap: None, key: None, is_next: false, watch: 0, pops_until_move: 0 }
    }
}

impl<T> Plain<T> {
    /// Forgets all but the items and their memory.
    pub(super) fn restart(&mut self) {
        *self = Self { heap: self.heap.take(), ..Self::default() };
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.heap.as_ref().map_or(0, BinaryHeap::len)
    }

    #[inline]
    fn peek(&self) -> Option<&T> {
        self.heap.as_ref()?.peek()
    }

    /// Takes out all items, and keeps the memory.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = T> {
        self.restart();
        self.heap.as_mut().map(BinaryHeap::drain).into_iter().flatten()
    }
}

impl<T> Long<T> {
    #[inline]
    pub(super) fn peek(&self) -> Option<&T> {
        match self.engine.levels().peek() {
            Some((_, item)) if !self.extra.is_next => Some(item),
            _ => self.extra.peek(),
        }
    }

    /// Drops every item, even if one's `Drop` panics.
    pub(super) fn clear(&mut self) {
        OnExit::new(self, |long| drop(long.extra.drain())).engine.clear();
    }
}

impl<T: Ord + OrderHint> Long<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, key: u64, item: T) {
        if key > self.engine.levels().limit() { self.engine.push_hinted(key, item) } else { self.push_near(key, item) }
    }

    #[inline(never)]
    fn push_near(&mut self, key: u64, item: T) {
        if self.extra.key == Some(key) || self.is_slow_in_front(key, &item) {
            self.extra.heap.get_or_insert_default().push(item);
            if !self.engine.levels().is_empty() {
                self.choose_next();
            }
            return;
        }
        if !self.engine.levels().front_has_room() {
            self.engine.make_room_in_front();
            self.extra.watch = 0;
        }
        if key > self.engine.levels().limit() {
            self.engine.push_hinted(key, item);
        } else {
            let end = ties::end_for(self.engine.levels().front(), key);
            let index = self.engine.push_hinted_to_front(key, item, end);
            ties::place_newest(self.engine.front_mut(), index, end);
        }
        if self.extra.is_next || self.engine.levels().horizon() >= self.extra.watch {
            self.settle_after_push();
        }
    }

    /// Whether the front holds a long run, which the item would move much of or push out.
    #[inline]
    fn is_slow_in_front(&self, key: u64, item: &T) -> bool {
        let levels = self.engine.levels();
        let Some(deep) = levels.front().len().checked_sub(LONG_RUN).map(|index| &levels.front()[index]) else {
            return false;
        };
        let is_in_first_run = key == levels.horizon();
        !levels.front_has_room() || (key >= deep.key.get() && (!is_in_first_run || *item <= deep.item))
    }

    /// Restores the invariants. A run that pushes have made too long for the front will likely get more of them.
    #[inline(never)]
    pub(super) fn settle_after_push(&mut self) {
        if self.is_first_run_split() {
            self.extra.heap.get_or_insert_default().extend(self.engine.pop_first_run());
            self.repair();
        } else {
            self.choose_next();
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pop(&mut self) -> Option<T> {
        if self.extra.is_next || self.engine.levels().is_empty() {
            return self.pop_plain();
        }
        let is_refilled = self.engine.levels().front().len() == 1;
        let item = self.engine.pop_hinted();
        if is_refilled || self.engine.levels().horizon() >= self.extra.watch {
            self.settle_after_pop(is_refilled);
        }
        item
    }

    #[inline(never)]
    fn settle_after_pop(&mut self, is_refilled: bool) {
        if is_refilled || self.is_first_run_split() { self.repair() } else { self.choose_next() }
    }

    #[inline]
    fn pop_plain(&mut self) -> Option<T> {
        self.extra.is_next = false;
        let item = self.extra.heap.as_mut()?.pop();
        if self.extra.pops_until_move > 0 || !self.engine.levels().is_empty() {
            self.settle_after_plain_pop();
        }
        item
    }

    #[inline(never)]
    fn settle_after_plain_pop(&mut self) {
        if self.extra.pops_until_move == 1 {
            self.move_plain_to_engine();
        }
        self.extra.pops_until_move = self.extra.pops_until_move.saturating_sub(1);
        self.choose_next();
    }

    /// Restores the invariants, whatever has come to the engine or left it.
    #[inline(never)]
    pub(super) fn repair(&mut self) {
        if self.is_first_run_split() {
            self.engine.gather_first_run();
        }
        ties::sort(self.engine.front_mut());
        self.choose_next();
    }

    #[inline]
    fn is_first_run_split(&self) -> bool {
        self.engine.levels().shared_key() == Some(self.engine.levels().horizon())
    }

    #[inline]
    fn choose_next(&mut self) {
        let (plain, levels) = (&mut self.extra, self.engine.levels());
        plain.key = plain.peek().map(key_of);
        plain.is_next = match (plain.peek(), levels.peek()) {
            (Some(top), Some((key, item))) => plain.key < Some(key) || (plain.key == Some(key) && item <= top),
            _ => false,
        };
        // Beside an empty engine, `peek_mut` changes the plain heap unseen.
        let rival = if levels.is_empty() { Some(0) } else { plain.key };
        plain.watch = rival.unwrap_or(u64::MAX).min(levels.shared_key().unwrap_or(u64::MAX));
    }

    /// Gives an empty heap these items.
    pub(super) fn start_with(&mut self, items: Vec<T>) {
        self.extra.heap = Some(BinaryHeap::from(items));
        self.plan_move();
    }

    /// Moves all items of `other` to the plain heap, before any is compared.
    pub(super) fn append(&mut self, other: &mut Self) {
        let heap = self.extra.heap.get_or_insert_default();
        heap.reserve(other.engine.len() + other.extra.len());
        heap.extend(other.extra.drain().chain(other.engine.drain_hinted()));
        self.plan_move();
    }

    fn plan_move(&mut self) {
        let len = self.extra.len();
        self.extra.pops_until_move = if len < FEWEST_MOVED { 0 } else { len / POPS_BEFORE_MOVING };
        self.repair();
    }

    #[cold]
    fn move_plain_to_engine(&mut self) {
        // All hints come first, so that a panic in one leaves the items where they are.
        let keys = Vec::from_iter(self.extra.heap.iter().flatten().map(key_of));
        let items = self.extra.heap.take().into_iter().flatten();
        keys.into_iter().zip(items).for_each(|(key, item)| self.engine.push_hinted(key, item));
        self.repair();
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.extra.is_next = false;
        let mut long = OnExit::new(self, |long| long.repair());
        long.engine.retain(|_, item| keep(item));
        long.extra.heap.iter_mut().for_each(|heap| heap.retain(&mut keep));
    }
}
