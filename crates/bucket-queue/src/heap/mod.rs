//! [`BucketHeap`], which takes the place of `BinaryHeap`, and its iterators.

mod capacity;
mod iter;
mod long;
mod peek_mut;
mod ties;
mod traits;

pub use iter::{Drain, IntoIter, Iter};
pub use peek_mut::PeekMut;

use crate::keyed::{End, Keyed};
use crate::raw::sorted;
use crate::tiers::Tiers;
use crate::{Config, OrderHint};
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::mem;
use long::{Plain, key_of};

/// A `BinaryHeap` that is faster. The greatest item comes first.
///
/// It has the methods and traits of `BinaryHeap`, but not `as_slice`. Where that asks for `Ord`, this also asks for
/// [`OrderHint`]: a number by which it sorts items into buckets, so that it compares only those with equal hints.
///
/// ```
/// use bucket_queue::BucketHeap;
/// use std::cmp::Reverse;
///
/// let mut timers = BucketHeap::new();
/// timers.push(Reverse((30, "lunch")));
/// timers.push(Reverse((10, "tea")));
/// timers.push(Reverse((10, "post")));
/// assert_eq!(timers.pop(), Some(Reverse((10, "post"))));
/// assert_eq!(timers.peek(), Some(&Reverse((10, "tea"))));
/// ```
///
/// Items that compare equal come out in no promised order, but the same calls always give the same order. It compares
/// with `<` and `<=`. An order that is not total gives some order, and no panic or lost item.
#[derive(Clone)]
pub struct BucketHeap<T> {
    /// Items with equal keys in its vector are sorted.
    tiers: Tiers<T, Plain<T>>,
}

impl<T> BucketHeap<T> {
    const MOST_SHORT: usize = Tiers::<T, Plain<T>>::MOST_SHORT;

    /// An empty heap. It allocates nothing until the first push. *O*(1).
    #[must_use]
    pub const fn new() -> Self {
        Self { tiers: Tiers::new() }
    }

    /// The greatest item. Always *O*(1).
    #[inline]
    #[must_use]
    pub fn peek(&self) -> Option<&T> {
        match &self.tiers.long {
            Some(long) => long.peek(),
            None => self.tiers.short.last().map(|keyed| &keyed.item),
        }
    }

    /// The number of items. Always *O*(1).
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.tiers.len() + self.tiers.long.as_ref().map_or(0, |long| long.extra.len())
    }

    /// Whether there is no item. Always *O*(1).
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.peek().is_none()
    }

    /// Visits the items in any order. *O*(*n*) for all of them.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert_eq!(BucketHeap::from([1, 2, 4]).iter().sum::<i32>(), 7);
    /// ```
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(self)
    }

    /// Takes out all items, in any order. Dropping the iterator drops the rest. *O*(*n*).
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([1, 2, 4]);
    /// assert_eq!(heap.drain().sum::<i32>(), 7);
    /// assert!(heap.is_empty());
    /// ```
    pub fn drain(&mut self) -> Drain<'_, T> {
        let len = self.len();
        if let Some(long) = &mut self.tiers.long {
            let mut items = Vec::with_capacity(len);
            items.extend(long.extra.drain().map(|item| Keyed::new(0, item)));
            long.engine.take_each(|key, item| items.push(Keyed::new(key, item)));
            self.shorten();
            self.tiers.short = items;
        }
        Drain(self.tiers.short.drain(..))
    }

    /// Drops every item, and keeps the memory for the next search. *O*(*n*).
    #[inline]
    pub fn clear(&mut self) {
        if let Some(long) = &mut self.tiers.long {
            long.clear();
        }
        self.tiers.clear();
    }

    /// The items in any order. *O*(*n*).
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let items = BucketHeap::from([1, 2]).into_vec();
    /// assert!(items == [1, 2] || items == [2, 1]);
    /// ```
    #[must_use = "this drops the heap"]
    pub fn into_vec(self) -> Vec<T> {
        let Some(mut long) = self.tiers.long else {
            return self.tiers.short.into_iter().map(|keyed| keyed.item).collect();
        };
        let mut items = long.extra.heap.take().map_or_else(Vec::new, BinaryHeap::into_vec);
        items.reserve_exact(long.engine.len());
        long.engine.take_each(|_, item| items.push(item));
        items
    }

    /// Makes a heap short whose items are all in the engine's front.
    #[cold]
    fn shorten(&mut self) {
        if let Some(long) = &mut self.tiers.long {
            long.extra.restart();
        }
        self.tiers.shorten();
    }
}

impl<T: Ord + OrderHint> BucketHeap<T> {
    /// Adds an item. [*O*(1) amortised](crate#what-each-call-costs) as a rule, and *O*(log *n*) amortised at worst.
    ///
    /// # Panics
    ///
    /// If the heap is full, which takes at least 2<sup>31</sup> items or `isize::MAX` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, item: T) {
        let key = key_of(&item);
        loop {
            if let Some(long) = &mut self.tiers.long {
                return long.push(key, item);
            } else if self.tiers.short_has_room(Self::MOST_SHORT) {
                let end = ties::end_for(&self.tiers.short, key);
                let index = sorted::insert(&mut self.tiers.short, Keyed::new(key, item), end);
                return ties::place_newest(&mut self.tiers.short, index, end);
            }
            self.grow();
        }
    }

    #[inline(never)]
    fn grow(&mut self) {
        self.tiers.grow(Self::MOST_SHORT, Config::new());
        self.tiers.long.iter_mut().for_each(|long| long.settle_after_push());
    }

    /// Removes the greatest item. [*O*(1) amortised](crate#what-each-call-costs) as a rule, and *O*(log *n*) amortised
    /// at worst.
    ///
    /// # Panics
    ///
    /// With debug assertions, if it finds that the hints run against the order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn pop(&mut self) -> Option<T> {
        let popped = match &mut self.tiers.long {
            None => self.tiers.short.pop().map(|keyed| keyed.item),
            Some(long) => long.pop().or_else(|| {
                self.shorten();
                None
            }),
        };
        debug_assert!(
            popped.as_ref().zip(self.peek()).is_none_or(|(a, b)| a.order_hint() <= b.order_hint() || !a.lt(b)),
            "the hints of {} run against their order: `a <= b` must imply `a.order_hint() <= b.order_hint()`",
            core::any::type_name::<T>()
        );
        popped
    }

    /// The greatest item, open to change. *O*(1), and a pop and a push if the item is changed.
    ///
    /// If the guard is forgotten after a change, items may leak, and the heap stays usable.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([4, 9]);
    /// if let Some(mut greatest) = heap.peek_mut() {
    ///     *greatest = 1;
    /// }
    /// assert_eq!(heap.into_sorted_vec(), [1, 4]);
    /// ```
    #[inline]
    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        PeekMut::new(self)
    }

    /// The items from the least to the greatest. Each costs a [`pop`](Self::pop).
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert_eq!(BucketHeap::from([2, 3, 1]).into_sorted_vec(), [1, 2, 3]);
    /// ```
    #[must_use = "this drops the heap"]
    pub fn into_sorted_vec(mut self) -> Vec<T> {
        let mut items = Vec::with_capacity(self.len());
        items.extend(core::iter::from_fn(|| self.pop()));
        items.reverse();
        items
    }

    /// Moves all items of `other` to this heap. Each item of the shorter one costs a [`push`](Self::push).
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let (mut heap, mut other) = (BucketHeap::from([1, 3]), BucketHeap::from([2]));
    /// heap.append(&mut other);
    /// assert_eq!((heap.into_sorted_vec(), other.len()), (vec![1, 2, 3], 0));
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        if self.len() < other.len() {
            mem::swap(self, other);
        }
        // No user's code runs until all items have moved, so a panic in it loses none.
        let is_short = self.tiers.long.is_none() && self.len() + other.len() <= Self::MOST_SHORT;
        match &mut other.tiers.long {
            Some(other) => self.tiers.lengthen(Config::new()).append(other),
            None if is_short => {
                let short = &mut self.tiers.short;
                short.reserve(other.tiers.short.len());
                other.tiers.short.drain(..).rev().for_each(|keyed| _ = sorted::insert(short, keyed, End::Back));
                ties::sort(short);
            }
            None => {
                let long = self.tiers.lengthen(Config::new());
                other
                    .tiers
                    .short
                    .drain(..)
                    .rev()
                    .for_each(|keyed| long.engine.push_hinted(keyed.key.get(), keyed.item));
                long.repair();
            }
        }
    }

    /// Keeps the items that `keep` agrees to. It sees each item once, in any order. *O*(*n*) as a rule, and
    /// *O*(*n* log *n*) at worst.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([1, 2, 3, 4]);
    /// heap.retain(|item| item % 2 == 1);
    /// assert_eq!(heap.into_sorted_vec(), [1, 3]);
    /// ```
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        match &mut self.tiers.long {
            Some(long) => long.retain(keep),
            None => self.tiers.short.retain(|keyed| keep(&keyed.item)),
        }
    }
}

/// How many items are in each part.
#[cfg(test)]
pub(crate) struct Shape {
    pub(crate) is_long: bool,
    pub(crate) short: usize,
    pub(crate) in_engine: usize,
    /// Of those in the engine.
    pub(crate) front: usize,
    pub(crate) plain: usize,
}

#[cfg(test)]
impl<T> BucketHeap<T> {
    pub(crate) fn shape(&self) -> Shape {
        let (short, keyed) = (self.tiers.short.len(), self.tiers.len());
        let front = self.tiers.long.as_ref().map_or(0, |long| long.engine.levels().front().len());
        Shape { is_long: self.tiers.long.is_some(), front, short, in_engine: keyed - short, plain: self.len() - keyed }
    }
}
