//! The core of [`BucketHeap`](crate::BucketHeap): a quickheap (Navarro and Paredes) on the hints, behind a short
//! sorted front.
//!
//! ```text
//!  first bucket      ..      top bucket  |  front, sorted
//!  ---------------|-------|--------------|-----------------------> hints
//!               floor   floor          limit           ^ next pop
//! ```
//!
//! A push appends to the bucket of its hint, or joins the front. When the front runs out, the top bucket is split until
//! it is short, and is then sorted into the front. A *run* is a bucket whose items all have one hint. It cannot be
//! split, so it moves to the front whole. A long front becomes a binary heap when keeping it sorted would cost more.
//!
//! Hints are not trusted. An item is compared with the front on its way to a bucket, and each new front is compared
//! with an item that stays behind. If the hints prove wrong, all items move to the front, as one binary heap.
//!
//! Invariants:
//! - No item in a bucket is greater than one in the front. The front is empty only if the buckets are.
//! - No hint in a bucket is above `limit`, and none in the front is below it. Only a sorted front shares the hint
//!   `limit` with the top bucket. The top bucket's floor is not above `limit`.
//! - `len` counts all items, and `room` is 0 unless the front is sorted.

mod buckets;
mod memory;
mod sort;
mod top;
mod whole;

pub(crate) use top::OpenTop;

use crate::OrderHint;
use crate::raw::sift::{insert, sift_leaf_from_root, sift_up};
use crate::tuning::{
    BATCH, DEEP_PUSHES, FIRST_FRONT, FRONT_SLACK, KEPT_AT_SPILL, LONG_FRONT, TINY_HEAP, most_sorted, most_strays,
};
use crate::unwind::recover_from_panic;
use alloc::{boxed::Box, vec::Vec};
use buckets::{Buckets, move_from, pivot};
use core::mem;
use memory::grow;

/// How the front is arranged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    /// The greatest item is last.
    Sorted,
    /// The greatest item is first.
    BinaryHeap,
    /// A binary heap of all items, because the hints were wrong. It stays so until it is empty.
    Hintless,
    /// In no order, because the user's code panicked or forgot a guard. The next pop or push to the front makes it
    /// `Hintless`.
    Unknown,
}

pub(crate) struct QuickHeap<T> {
    front: Vec<T>,
    buckets: Option<Box<Buckets<T>>>,
    limit: u64,
    len: usize,
    /// What a `Vec` would have after the same calls. The real memory stays within a multiple of it.
    capacity: usize,
    /// Since the last refill: the pushes deep into a sorted front, or those to a binary heap that a bucket could have
    /// taken.
    strays: u32,
    /// A front of this length takes no push without a closer look.
    room: u8,
    order: Order,
    /// Whether memory was taken since it was last held against the capacity.
    has_grown: bool,
}

/// Where a push goes.
enum Place {
    Bucket,
    TopBucket,
    Sorted,
    BinaryHeap,
}

impl<T> QuickHeap<T> {
    pub(crate) const fn new() -> Self {
        Self {
            front: Vec::new(),
            buckets: None,
            limit: 0,
            len: 0,
            capacity: 0,
            strays: 0,
            room: FIRST_FRONT as u8,
            order: Order::Sorted,
            has_grown: false,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<&T> {
        if self.order == Order::Sorted { self.front.last() } else { self.front.first() }
    }

    #[inline]
    fn is_all_in_front(&self) -> bool {
        self.len == self.front.len()
    }

    /// Whether there are so few items that even a new least one joins the front.
    #[inline]
    fn is_tiny(&self) -> bool {
        self.front.len() < TINY_HEAP && self.is_all_in_front()
    }

    /// Runs a job that calls the user's code while the invariants do not hold, or that may take memory.
    #[inline]
    fn rearrange(&mut self, job: impl FnOnce(&mut Self)) {
        recover_from_panic(self, |heap| heap.gather(Order::Unknown), job);
        if self.has_grown {
            self.trim();
        }
    }

    #[inline]
    fn set_order(&mut self, order: Order, limit: u64) {
        let room = if order == Order::Sorted { (self.front.len() + FRONT_SLACK).min(LONG_FRONT) } else { 0 };
        (self.order, self.limit, self.room, self.strays) = (order, limit, room as u8, 0);
    }

    /// Makes the front take every hint, as in a new heap. Gives the buckets, which must be left empty.
    #[inline]
    fn restart(&mut self) -> (&mut Vec<T>, &mut [Vec<T>]) {
        (self.order, self.limit, self.room, self.strays) = (Order::Sorted, 0, FIRST_FRONT as u8, 0);
        (&mut self.front, self.buckets.as_deref_mut().map(Buckets::restart).unwrap_or_default())
    }
}

impl<T: Ord + OrderHint> QuickHeap<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, item: T) {
        let (hint, front_len) = (item.order_hint(), self.front.len());
        if self.len < self.capacity {
            if hint < self.limit {
                if let (Some(buckets), [first, ..]) = (&mut self.buckets, &self.front[..])
                    && !first.lt(&item)
                    && let bucket = buckets.find(hint)
                    && bucket.len() < bucket.capacity()
                {
                    bucket.push(item);
                    return self.len += 1;
                }
            } else if front_len < self.room.into()
                && front_len < self.front.capacity()
                && (self.is_tiny() || self.front.first().is_some_and(|least| !item.lt(least)))
            {
                self.len += 1;
                return insert(&mut self.front, item);
            }
        }
        self.push_slowly(hint, item);
    }

    #[inline(never)]
    fn push_slowly(&mut self, hint: u64, item: T) {
        self.rearrange(|heap| {
            heap.capacity = heap.capacity_for(1);
            let place = heap.prepare_place(hint, &item);
            let front_len = heap.front.len();
            let part = match place {
                Place::Bucket => heap.buckets.get_or_insert_with(Buckets::new).find(hint),
                Place::TopBucket => heap.buckets.get_or_insert_with(Buckets::new).top(),
                _ => &mut heap.front,
            };
            heap.has_grown |= grow(part, 1);
            heap.len += 1;
            match place {
                Place::Bucket | Place::TopBucket => part.push(item),
                Place::Sorted => insert(part, item),
                Place::BinaryHeap => {
                    part.push(item);
                    sift_up(&mut heap.front, front_len);
                    heap.count_stray(hint);
                }
            }
        });
    }

    /// Decides where an item goes, and rearranges the front if it must.
    #[inline]
    fn prepare_place(&mut self, hint: u64, item: &T) -> Place {
        loop {
            let front = &self.front;
            let Some(first) = front.first() else {
                self.start_front();
                return Place::Sorted;
            };
            if hint < self.limit {
                if !first.lt(item) {
                    return Place::Bucket;
                }
                self.give_up_hints();
            } else if self.order == Order::Unknown {
                self.give_up_hints();
            } else if self.order != Order::Sorted {
                return Place::BinaryHeap;
            } else if !self.is_tiny() && item < first {
                self.limit = first.order_hint();
                if hint <= self.limit {
                    return Place::TopBucket;
                }
                self.give_up_hints();
            } else if front.len() <= LONG_FRONT {
                if front.len() < self.room.into() {
                    return Place::Sorted;
                }
                self.spill();
            } else if !item.lt(&front[front.len() - LONG_FRONT]) {
                return Place::Sorted;
            } else if self.strays < DEEP_PUSHES {
                self.strays += 1;
                return Place::Sorted;
            } else {
                self.make_binary_heap();
            }
        }
    }

    /// Moves all but the greatest few items of a sorted front to the top bucket.
    #[inline(never)]
    fn spill(&mut self) {
        let count = self.front.len() - KEPT_AT_SPILL;
        let limit = self.front[count].order_hint();
        if self.front[..count].iter().any(|item| item.order_hint() > limit) {
            return self.give_up_hints();
        }
        let top = self.buckets.get_or_insert_with(Buckets::new).top();
        self.has_grown |= grow(top, count);
        top.extend(self.front.drain(..count));
        self.set_order(Order::Sorted, limit);
    }

    /// Turns a sorted front into a binary heap. Its least item is then unknown, so it takes all that have the hint
    /// `limit`.
    #[cold]
    fn make_binary_heap(&mut self) {
        let len = self.front.len();
        self.front.reverse();
        self.buckets.iter_mut().for_each(|buckets| move_from(self.limit, buckets.top(), &mut self.front));
        if self.front.len() > len {
            sort::heapify(&mut self.front);
        }
        self.has_grown = true;
        self.set_order(Order::BinaryHeap, self.limit);
        self.check_first_hint();
    }

    /// Once enough items with other hints than the run's have joined a binary heap, all go back to the buckets.
    #[inline]
    fn count_stray(&mut self, hint: u64) {
        self.strays = self.strays.saturating_add(u32::from(hint != self.limit));
        if self.strays as usize > most_strays(self.front.len()) && self.order == Order::BinaryHeap {
            self.sort_out_front();
        }
    }

    /// Sends a front that is in any order through the buckets.
    #[inline(never)]
    fn sort_out_front(&mut self) {
        let Some(mut greatest) = self.front.first() else { return };
        let mut highest = 0;
        for item in &self.front {
            (greatest, highest) = (if *greatest < *item { item } else { greatest }, highest.max(item.order_hint()));
        }
        if greatest.order_hint() < highest {
            return self.give_up_hints();
        }
        self.has_grown |= memory::move_all(&mut self.front, self.buckets.get_or_insert_with(Buckets::new).top());
        self.fill_front();
    }

    #[cold]
    fn give_up_hints(&mut self) {
        self.gather(Order::Hintless);
        sort::heapify(&mut self.front);
    }

    /// Takes out the item that [`peek`](Self::peek) shows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self) -> Option<T> {
        if self.order != Order::Sorted {
            return self.pop_from_binary_heap();
        }
        let item = self.front.pop()?;
        self.len -= 1;
        if self.front.is_empty() && (self.len > 0 || self.limit > 0) {
            self.refill();
        }
        Some(item)
    }

    #[inline(never)]
    fn pop_from_binary_heap(&mut self) -> Option<T> {
        let mut item = self.front.pop()?;
        self.len -= 1;
        match self.front.first_mut() {
            Some(top) => {
                mem::swap(top, &mut item);
                sift_leaf_from_root(&mut self.front);
                self.check_first();
            }
            None => self.refill(),
        }
        Some(item)
    }

    /// Gives up the hints if the front's first item, which is its least or its top, is less than one in the buckets.
    #[inline]
    fn check_first(&mut self) {
        let behind = self.buckets.as_deref().and_then(Buckets::sample);
        if self.order == Order::Unknown || self.front.first().zip(behind).is_some_and(|(first, behind)| first < behind)
        {
            self.rearrange(Self::give_up_hints);
        }
    }

    /// Gives up the hints if the front has a new first item whose hint belongs in a bucket. Its equals would go there
    /// unnoticed, since a push is only compared with that item.
    fn check_first_hint(&mut self) {
        if self.front[0].order_hint() < self.limit {
            self.give_up_hints();
        }
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.rearrange(Self::fill_front);
    }

    /// Splits the top bucket until it is short or is a run, and moves it to the empty front.
    #[inline(never)]
    fn fill_front(&mut self) {
        let Some(buckets) = self.buckets.as_deref_mut().filter(|_| self.len > 0) else {
            self.restart();
            return;
        };
        let order = loop {
            let top = buckets.top();
            if top.is_empty() {
                buckets.drop_top();
            } else if top.len() <= BATCH {
                self.has_grown |= grow(&mut self.front, top.len());
                sort::sort_batch(top, &mut self.front);
                break Order::Sorted;
            } else if let Some(floor) = pivot(top) {
                if !buckets.split(floor, &mut self.has_grown) {
                    return self.give_up_hints();
                }
            } else {
                self.has_grown |= memory::move_all(top, &mut self.front);
                break sort::arrange_run(&mut self.front, most_sorted(buckets.served));
            }
        };
        buckets.served = buckets.served.saturating_add(self.front.len());
        buckets.drop_top_unless_useful();
        if self.len <= TINY_HEAP / 2 && self.is_all_in_front() {
            self.restart();
        } else {
            self.set_order(order, self.front[0].order_hint());
            self.check_first();
        }
    }
}
