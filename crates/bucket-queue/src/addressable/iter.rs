//! The iterators of [`AddressableQueue`].

use super::linked::Slots;
use crate::iter::{pops_in_order, visits_entries};
use crate::{AddressableQueue, Handle, Priority};
use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// The entries of an [`AddressableQueue`] with their handles, in any order, from [`AddressableQueue::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, P, V> {
    slots: Slots<'a, V>,
    left: usize,
    priority: PhantomData<P>,
}

impl<'a, P, V> Iter<'a, P, V> {
    pub(super) fn new(queue: &'a AddressableQueue<P, V>) -> Self {
        Self { slots: queue.linked.slots(), left: queue.linked.entries().len(), priority: PhantomData }
    }
}

impl<'a, P: Priority, V> Iterator for Iter<'a, P, V> {
    type Item = (Handle, P, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let entries = self.slots.entries();
        let handle = entries.handle(self.slots.next()?);
        entries.get(handle).map(|(key, value)| (handle, P::from_ordinal(key), value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<P, V> Clone for Iter<'_, P, V> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), ..*self }
    }
}

visits_entries!(AddressableQueue, (Handle, P, &'a V));

/// The entries of an owned [`AddressableQueue`] in pop order.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct IntoIter<P, V>(AddressableQueue<P, V>);

pops_in_order!(IntoIter<P, V>);

impl<P: Priority, V> IntoIterator for AddressableQueue<P, V> {
    type Item = (P, V);
    type IntoIter = IntoIter<P, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter(self)
    }
}
