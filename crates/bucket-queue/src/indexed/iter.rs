//! The iterator of [`IndexedQueue`].

use super::with_priority;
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
    ids: engine::Iter<'a, Id, Links, Bucket<'a>>,
    priority: PhantomData<P>,
}

impl<'a, P> Iter<'a, P> {
    pub(super) fn new(queue: &'a IndexedQueue<P>) -> Self {
        Self { ids: queue.engine.iter(), priority: PhantomData }
    }
}

impl<P: Priority> Iterator for Iter<'_, P> {
    type Item = (P, usize);

    fn next(&mut self) -> Option<Self::Item> {
        self.ids.next().map(|(key, &id)| with_priority((key, id)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
    }
}

visits_entries!(IndexedQueue<P>, (P, usize));
