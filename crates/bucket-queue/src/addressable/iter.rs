//! The iterators of [`AddressableQueue`].

use super::entries::{Entries, Ticket};
use crate::iter::{pops_in_order, visits_entries};
use crate::{AddressableQueue, Handle, Priority, store};
use core::fmt;
use core::iter::FusedIterator;

/// The entries of an [`AddressableQueue`] with their handles, in any order, from [`AddressableQueue::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, P, V> {
    entries: &'a Entries<(P, V)>,
    // Not the slab's own iterator, which would also walk every vacant slot.
    tickets: store::Iter<'a, Ticket>,
    left: usize,
}

impl<'a, P, V> Iter<'a, P, V> {
    pub(super) fn new(queue: &'a AddressableQueue<P, V>) -> Self {
        Self { entries: &queue.entries, tickets: queue.tickets.iter(), left: queue.entries.len() }
    }
}

impl<'a, P: Priority, V> Iterator for Iter<'a, P, V> {
    type Item = (Handle, P, &'a V);

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let (_, &ticket) = self.tickets.find(|&(_, &ticket)| self.entries.is_valid(ticket))?;
        let handle = self.entries.holder(ticket);
        self.entries.get(handle).map(|(priority, value)| (handle, *priority, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<P, V> Clone for Iter<'_, P, V> {
    fn clone(&self) -> Self {
        Self { tickets: self.tickets.clone(), ..*self }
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
