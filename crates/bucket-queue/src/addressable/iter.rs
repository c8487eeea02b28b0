//! The iterators of [`AddressableQueue`].

use super::slots::Slots;
use crate::engine;
use crate::iter::{pops_in_order, visits_entries};
use crate::{AddressableQueue, Handle, Priority};
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// The entries of an [`AddressableQueue`] with their handles, in any order, from [`AddressableQueue::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, P, V> {
    ids: engine::Ids<'a>,
    slots: &'a Slots<V>,
    priority: PhantomData<P>,
}

impl<'a, P, V> Iter<'a, P, V> {
    pub(super) fn new(queue: &'a AddressableQueue<P, V>) -> Self {
        Self { ids: queue.engine.ids(), slots: &queue.slots, priority: PhantomData }
    }
}

impl<'a, P: Priority, V> Iterator for Iter<'a, P, V> {
    type Item = (Handle, P, &'a V);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (key, slot) = self.ids.next()?;
        Some((self.slots.handle(slot), P::from_ordinal(key), self.slots.get(slot as usize)?))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, start: B, fold: F) -> B {
        let Self { ids, slots, .. } = self;
        let entry = |(key, slot)| Some((slots.handle(slot), P::from_ordinal(key), slots.get(slot as usize)?));
        ids.filter_map(entry).fold(start, fold)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
    }
}

impl<P, V> Clone for Iter<'_, P, V> {
    fn clone(&self) -> Self {
        Self { ids: self.ids.clone(), ..*self }
    }
}

visits_entries!(AddressableQueue<P, V>, (Handle, P, &'a V));

/// The entries of an owned [`AddressableQueue`] in pop order.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct IntoIter<P, V>(AddressableQueue<P, V>);

pops_in_order!(<P, V> IntoIter<P, V>, V);

impl<P: Priority, V> IntoIterator for AddressableQueue<P, V> {
    type Item = (P, V);
    type IntoIter = IntoIter<P, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter(self)
    }
}

/// The entries of an [`AddressableQueue`] in pop order, from [`AddressableQueue::drain`]. Dropping it empties the
/// queue.
pub struct Drain<'a, P, V>(&'a mut AddressableQueue<P, V>);

pops_in_order!(<P, V> Drain<'_, P, V>, V);

impl<'a, P, V> Drain<'a, P, V> {
    pub(super) fn new(queue: &'a mut AddressableQueue<P, V>) -> Self {
        Self(queue)
    }
}

impl<P, V> Drop for Drain<'_, P, V> {
    fn drop(&mut self) {
        self.0.drop_entries();
    }
}
