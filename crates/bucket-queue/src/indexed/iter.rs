//! The iterators of [`IndexedQueue`].

use super::SlotTable;
use crate::iter::{pops_in_order, visits_entries};
use crate::{IndexedQueue, Priority, engine};
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// The priorities and ids of an [`IndexedQueue`] in any order, from [`IndexedQueue::iter`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a, P> {
    slots: engine::Ids<'a>,
    table: &'a SlotTable,
    priority: PhantomData<P>,
}

impl<'a, P> Iter<'a, P> {
    pub(super) fn new(queue: &'a IndexedQueue<P>) -> Self {
        Self { slots: queue.engine.ids(), table: &queue.table, priority: PhantomData }
    }
}

impl<P: Priority> Iterator for Iter<'_, P> {
    type Item = (P, usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.slots.next().map(|(key, slot)| (P::from_ordinal(key), self.table.id(slot)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

visits_entries!(IndexedQueue<P>, (P, usize));

/// The entries of an [`IndexedQueue`] in pop order, from [`IndexedQueue::drain`]. Dropping it empties the queue.
pub struct Drain<'a, P>(&'a mut IndexedQueue<P>);

pops_in_order!(<P> Drain<'_, P>, usize);

impl<'a, P> Drain<'a, P> {
    pub(super) fn new(queue: &'a mut IndexedQueue<P>) -> Self {
        Self(queue)
    }
}

impl<P> Drop for Drain<'_, P> {
    fn drop(&mut self) {
        self.0.remove_all();
    }
}
