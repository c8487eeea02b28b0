//! The iterator of [`IndexedQueue`].

use super::SlotTable;
use crate::iter::visits_entries;
use crate::storage::links::{Bucket, Id, Links};
use crate::{IndexedQueue, Priority, engine};
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// The priorities and ids of an [`IndexedQueue`] in any order, from [`IndexedQueue::iter`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Iter<'a, P> {
    slots: engine::Iter<'a, Id, Links, Bucket<'a>>,
    table: &'a SlotTable,
    priority: PhantomData<P>,
}

impl<'a, P> Iter<'a, P> {
    pub(super) fn new(queue: &'a IndexedQueue<P>) -> Self {
        Self { slots: queue.engine.iter(), table: &queue.table, priority: PhantomData }
    }
}

impl<P: Priority> Iterator for Iter<'_, P> {
    type Item = (P, usize);

    fn next(&mut self) -> Option<Self::Item> {
        self.slots.next().map(|(key, &slot)| (P::from_ordinal(key), self.table.id(slot)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.slots.size_hint()
    }
}

visits_entries!(IndexedQueue<P>, (P, usize));
