//! The home of the keys that the window does not cover: a short sorted front, with a radix heap's buckets behind it.
//!
//! ```text
//!  front (sorted)    overflow (unsorted), or backlog  buckets (unsorted, wider with each level)
//!  ---------------|---------------------------------|-----------------------------------------> keys
//!               limit                              base
//! ```
//!
//! A push appends to the overflow or to a bucket. When the front runs out, the next keys are sorted into it. A bucket
//! that is too large for that is first distributed over a lower level, which uses up at least two of a key's 64 bits.
//!
//! A few hundred items do not pay for buckets, so those stay *closed* until the overflow is full. Distributing raises
//! their base, and lowering it again would undo that work. So keys below the base wait in the overflow too, or in a
//! binary heap called the *backlog* once they are too many for it, until so many have come that they pay for the
//! lowering.
//!
//! Invariants:
//! - The front is in reverse pop order, and its items pop before all others. It is empty only if all else is.
//! - No key in the front is above `limit`, and no other key is below it. With no items, `limit` is `u64::MAX`.
//! - The overflow or the backlog is empty. While the buckets are closed, they and the backlog are empty. While they are
//!   open, exactly the keys behind the front that are not below their base are in them.
//! - `horizon` is the smallest key, or `u64::MAX` if there is none.

mod backlog;
mod buckets;
mod overflow;
mod upkeep;

use crate::keyed::{End, Keyed};
use crate::raw::sorted;
use crate::storage::Storage;
use crate::tuning::{BACKLOG_BATCH, ITEMS_PER_STRAY, front_room};
use alloc::vec::Vec;
use backlog::Backlog;
use buckets::Buckets;
use overflow::Overflow;

#[derive(Clone)]
pub(crate) struct Levels<T> {
    front: Vec<Keyed<T>>,
    /// At this length the front gives up the half that pops last.
    front_capacity: usize,
    horizon: u64,
    limit: u64,
    /// Every key above this one belongs in a bucket.
    last_near: u64,
    /// False only if no item behind the front has the key `limit`.
    is_limit_shared: bool,
    /// Where a push joins its equals.
    newest: End,
    overflow: Overflow<T>,
    buckets: Buckets,
    backlog: Backlog<T>,
    /// The pushes to the backlog since it was last empty.
    strays: usize,
    /// Kept by the engine. The sizes of batches and the price of new buckets follow it.
    pub(crate) tally: Tally,
}

/// Counts the items of a whole engine, since an id that leaves a bucket cannot tell whether that was in the ring. Both
/// counts wrap.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pushed: usize,
    taken: usize,
}

impl Tally {
    pub(crate) const fn of(items: usize) -> Self {
        Self { pushed: items, taken: 0 }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.pushed.wrapping_sub(self.taken)
    }

    #[inline]
    pub(crate) fn pushes(self) -> usize {
        self.pushed
    }

    #[inline]
    pub(crate) fn add(&mut self) {
        self.pushed = self.pushed.wrapping_add(1);
    }

    #[inline]
    pub(crate) fn take(&mut self, items: usize) {
        self.taken = self.taken.wrapping_add(items);
    }
}

impl<T> Levels<T> {
    const FRONT_ROOM: usize = front_room(size_of::<Keyed<T>>());

    pub(crate) const fn new(newest: End) -> Self {
        Self {
            front: Vec::new(),
            front_capacity: Self::FRONT_ROOM,
            horizon: u64::MAX,
            limit: u64::MAX,
            last_near: u64::MAX,
            is_limit_shared: false,
            newest,
            overflow: Overflow::new(),
            buckets: Buckets::new(),
            backlog: Backlog::new(),
            strays: 0,
            tally: Tally::of(0),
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn push(&mut self, storage: &mut impl Storage<T>, key: u64, item: T) {
        if key > self.last_near {
            self.buckets.push(storage, key, item, self.newest);
        } else {
            self.push_near(storage, key, item);
        }
    }

    /// Inlined, it would take the registers that the ring's pushes need. Its usual paths call nothing, and so save
    /// none.
    #[inline(never)]
    fn push_near(&mut self, storage: &mut impl Storage<T>, key: u64, item: T) {
        if key > self.limit && self.overflow.has_room() && self.backlog.len() == 0 {
            self.overflow.push(storage, key, item);
        } else if key < self.limit && self.front_has_room() {
            self.push_to_front(storage, key, item);
        } else {
            self.push_anywhere(storage, key, item);
        }
    }

    #[inline(never)]
    fn push_anywhere(&mut self, storage: &mut impl Storage<T>, key: u64, item: T) {
        if self.belongs_in_front(key) {
            if self.front.len() >= self.front_capacity {
                self.spill(storage, self.front.len() / 2);
            }
            self.front.reserve(1);
        }
        // A spill lowers the limit.
        if self.belongs_in_front(key) {
            self.push_to_front(storage, key, item);
        } else {
            self.is_limit_shared |= key == self.limit;
            self.push_behind(storage, key, item);
        }
    }

    #[inline]
    fn belongs_in_front(&self, key: u64) -> bool {
        key < self.limit || (key == self.limit && (self.newest == End::Front || self.is_all_in_front()))
    }

    #[inline]
    fn is_all_in_front(&self) -> bool {
        self.buckets.is_empty() && self.overflow.len() == 0 && self.backlog.len() == 0
    }

    #[inline]
    fn front_has_room(&self) -> bool {
        self.front.len() < self.front_capacity && self.front.len() < self.front.capacity()
    }

    /// Adds an item whose key is not above the limit to a front that has room.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push_to_front(&mut self, storage: &mut impl Storage<T>, key: u64, item: T) {
        storage.note_in_list(key, &item);
        self.horizon = self.horizon.min(key);
        sorted::insert(&mut self.front, Keyed::new(key, item), self.newest);
    }

    #[track_caller]
    fn push_behind(&mut self, storage: &mut impl Storage<T>, key: u64, item: T) {
        if self.buckets.takes(key) {
            return self.buckets.push(storage, key, item, self.newest);
        }
        if self.backlog.len() == 0 {
            self.overflow.push(storage, key, item);
        } else {
            self.strays = self.strays.saturating_add(1);
            self.backlog.push(storage, key, item, self.newest);
        }
        self.relieve(storage);
    }

    /// Moves about `count` items of the front behind it, and keeps some. Equals stay together, unless all are equal.
    fn spill(&mut self, storage: &mut impl Storage<T>, count: usize) {
        let is_between_keys = |&index: &usize| self.front[index - 1].key.get() != self.front[index].key.get();
        let count = (count..self.front.len()).chain((1..count).rev()).find(is_between_keys).unwrap_or(count);
        let [least_spilled, limit] = [count - 1, count].map(|index| self.front[index].key.get());
        let to_buckets = self.front[..count].partition_point(|keyed| self.buckets.takes(keyed.key.get()));
        let mut spilled = self.front.drain(..count);
        for Keyed { key, item } in spilled.by_ref().take(to_buckets) {
            self.buckets.push(storage, key.get(), item, End::Front);
        }
        if self.backlog.len() == 0 {
            self.overflow.take_back(spilled, self.newest, self.is_limit_shared);
        } else {
            self.strays = self.strays.saturating_add(spilled.len());
            spilled.for_each(|Keyed { key, item }| self.backlog.push(storage, key.get(), item, End::Front));
        }
        self.front_capacity = (self.front.len() + Self::FRONT_ROOM / 2).max(Self::FRONT_ROOM);
        self.set_limit(limit, least_spilled == limit);
        self.relieve(storage);
    }

    #[inline]
    fn set_limit(&mut self, limit: u64, is_shared: bool) {
        (self.limit, self.is_limit_shared) = (limit, is_shared);
        self.last_near = limit.max(self.buckets.last_refused());
    }

    /// Moves on the items of a full overflow, or of a backlog that has paid for buckets.
    #[inline]
    fn relieve(&mut self, storage: &mut impl Storage<T>) {
        if self.overflow.is_full() {
            self.empty_overflow(storage);
        } else if self.backlog.len() > 0 && self.strays > self.tally.len() / ITEMS_PER_STRAY {
            self.give_all_buckets(storage);
        }
    }

    #[cold]
    fn empty_overflow(&mut self, storage: &mut impl Storage<T>) {
        self.strays = self.overflow.len();
        if self.buckets.is_empty() || self.strays > self.tally.len() / ITEMS_PER_STRAY {
            self.give_all_buckets(storage);
        } else {
            self.overflow
                .drain()
                .for_each(|Keyed { key, item }| self.backlog.push(storage, key.get(), item, self.newest));
        }
    }

    #[cold]
    fn give_all_buckets(&mut self, storage: &mut impl Storage<T>) {
        self.buckets.open_from_zero(storage);
        self.last_near = self.limit;
        self.overflow.drain().for_each(|Keyed { key, item }| self.buckets.push(storage, key.get(), item, self.newest));
        self.backlog.drain_sorted(|key, item| self.buckets.push(storage, key, item, End::Back));
    }

    #[inline]
    pub(crate) fn pop(&mut self, storage: &mut impl Storage<T>) -> Option<(u64, T)> {
        let Keyed { key, item } = self.front.pop()?;
        self.settle(storage);
        Some((key.get(), item))
    }

    /// Restores the invariants after items have left the front.
    #[inline]
    fn settle(&mut self, storage: &mut impl Storage<T>) {
        match self.front.last() {
            Some(first) => self.horizon = first.key.get(),
            None => self.refill(storage),
        }
    }

    #[inline(never)]
    fn refill(&mut self, storage: &mut impl Storage<T>) {
        if self.overflow.len() > 0 && !self.overflow.fill(&mut self.front, self.newest) {
            self.empty_overflow(storage);
        }
        let is_limit_shared = if !self.front.is_empty() {
            false
        } else if self.backlog.len() > 0 {
            self.refill_from_backlog(storage)
        } else {
            !self.buckets.is_empty() && self.refill_from_buckets(storage)
        };
        self.horizon = self.front.last().map_or(u64::MAX, |first| first.key.get());
        self.front_capacity = self.front.len() + Self::FRONT_ROOM;
        if self.is_all_in_front() {
            self.buckets.close();
            self.set_limit(u64::MAX, false);
        } else {
            self.set_limit(self.front[0].key.get(), is_limit_shared);
        }
    }

    /// Returns whether equals of the greatest key that it took stay behind.
    fn refill_from_backlog(&mut self, storage: &mut impl Storage<T>) -> bool {
        for (key, item) in core::iter::from_fn(|| self.backlog.remove(storage, 0)).take(BACKLOG_BATCH) {
            self.front.push(Keyed::new(key, item));
        }
        self.front.iter().for_each(|keyed| storage.note_in_list(keyed.key.get(), &keyed.item));
        self.front.reverse();
        self.backlog.get(0).is_some_and(|(key, _)| key == self.front[0].key.get())
    }

    /// Returns whether equals of the greatest key that it took stay behind.
    #[inline]
    fn refill_from_buckets(&mut self, storage: &mut impl Storage<T>) -> bool {
        let taken = self.overflow.as_scratch();
        let is_partial = self.buckets.take_first(storage, taken, self.tally.len());
        sorted::fill(&mut self.front, taken, 0);
        is_partial
    }
}
