//! The calls on all items at once.

use super::{Buckets, Order, QuickHeap, sort};
use crate::OrderHint;
use crate::tuning::{BATCH, TINY_HEAP};
use crate::unwind::{OnExit, finish_despite_panic};
use alloc::vec::Vec;
use core::mem;

impl<T> QuickHeap<T> {
    /// The front and the buckets.
    #[inline]
    pub(crate) fn parts(&self) -> (&[T], &[Vec<T>]) {
        (&self.front, self.buckets.as_deref().map(Buckets::used).unwrap_or_default())
    }

    /// Counts the heap as empty, and gives the front and the buckets. The caller must leave them empty.
    #[inline]
    pub(crate) fn take_parts(&mut self) -> (&mut Vec<T>, &mut [Vec<T>]) {
        self.len = 0;
        self.restart()
    }

    /// Drops every item, even if one's `Drop` panics.
    #[inline]
    pub(crate) fn clear(&mut self) {
        let (front, buckets) = self.take_parts();
        finish_despite_panic(|| {
            front.clear();
            buckets.iter_mut().for_each(Vec::clear);
        });
    }

    /// Moves all items to the front, and counts them anew. It runs none of the user's code.
    #[cold]
    pub(super) fn gather(&mut self, order: Order) {
        let (front, buckets) = self.restart();
        let behind = buckets.iter().map(Vec::len).sum::<usize>();
        let len = front.len() + behind;
        if let Some(roomiest) = buckets.iter_mut().max_by_key(|bucket| bucket.capacity())
            && roomiest.capacity() > front.capacity()
        {
            mem::swap(roomiest, front);
        }
        front.reserve_exact(len - front.len());
        buckets.iter_mut().for_each(|bucket| front.append(bucket));
        (self.len, self.capacity, self.has_grown) = (len, self.capacity.max(len), true);
        self.set_order(order, 0);
    }

    #[inline]
    pub(crate) fn into_vec(mut self) -> Vec<T> {
        if !self.is_all_in_front() {
            self.gather(Order::Unknown);
        }
        self.front
    }
}

impl<T: Clone> Clone for QuickHeap<T> {
    fn clone(&self) -> Self {
        let buckets = self.buckets.as_deref().filter(|_| !self.is_all_in_front()).map(|source| {
            let mut buckets = Buckets::new();
            buckets.copy(source);
            buckets
        });
        Self { front: self.front.clone(), buckets, capacity: self.len, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.clear();
        self.rearrange(|heap| {
            heap.front.extend_from_slice(&source.front);
            if let Some(buckets) = source.buckets.as_deref().filter(|_| !source.is_all_in_front()) {
                heap.buckets.get_or_insert_with(Buckets::new).copy(buckets);
            }
            let (front, buckets) = (mem::take(&mut heap.front), heap.buckets.take());
            *heap = Self { front, buckets, capacity: heap.capacity.max(source.len), has_grown: true, ..*source };
        });
    }
}

impl<T: Ord + OrderHint> QuickHeap<T> {
    pub(crate) fn from_vec(items: Vec<T>) -> Self {
        let mut heap = Self { capacity: items.capacity(), front: items, ..Self::new() };
        heap.load();
        heap
    }

    /// Counts and arranges the items that were put in the front of an empty heap.
    #[inline]
    fn load(&mut self) {
        (self.capacity, self.len) = (self.capacity_for(self.front.len()), self.front.len());
        if self.len <= BATCH {
            self.set_order(Order::Sorted, 0);
            self.rearrange(|heap| sort::sort_batch_in_place(&mut heap.front));
        } else {
            self.rearrange(Self::sort_out_front);
        }
    }

    /// A few dozen items for an empty heap are sorted at once, which is quicker than pushing each.
    #[inline]
    pub(crate) fn extend(&mut self, items: impl Iterator<Item = T>) {
        if self.len == 0 && (TINY_HEAP..=BATCH).contains(&items.size_hint().0) {
            OnExit::new(self, |heap| heap.load()).restart().0.extend(items);
        } else {
            items.for_each(|item| self.push(item));
        }
    }

    /// Pushes each item. If the user's code panics, the items that are left still join the heap.
    #[inline]
    pub(crate) fn push_all(&mut self, items: impl ExactSizeIterator<Item = T>) {
        let mut rest = OnExit::new((self, items), |(heap, items)| {
            if items.len() > 0 {
                heap.front.extend(items);
                heap.gather(Order::Unknown);
            }
        });
        let (heap, items) = &mut *rest;
        items.for_each(|item| heap.push(item));
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let mut heap = OnExit::new(self, |heap| heap.rearrange(Self::mend_after_removals));
        heap.front.retain(&mut keep);
        for bucket in heap.buckets.as_deref_mut().map(Buckets::used_mut).unwrap_or_default() {
            bucket.retain(&mut keep);
        }
    }

    fn mend_after_removals(&mut self) {
        let len = self.parts().1.iter().map(Vec::len).sum::<usize>() + self.front.len();
        if mem::replace(&mut self.len, len) == len {
            return;
        }
        if self.front.is_empty() {
            self.fill_front();
        } else if self.order != Order::Sorted {
            sort::heapify(&mut self.front);
            self.check_first();
        } else {
            self.check_first_hint();
        }
    }
}

#[cfg(test)]
impl<T> QuickHeap<T> {
    pub(crate) fn order(&self) -> Order {
        self.order
    }
}
