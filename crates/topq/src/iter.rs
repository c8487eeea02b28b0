//! Iterators over the entries, highest priority first.

use core::{fmt, iter::FusedIterator, slice};

use crate::{Timer, TopqItem};

/// Every stored entry, expired ones included. Made by [`Topq::iter`](crate::Topq::iter).
// The slice's own iterators, because code written for topq 0.2.0 may name them.
pub type Iter<'a, D, P, T> = slice::Iter<'a, TopqItem<D, P, T>>;

/// Every stored entry, expired ones included. Made by [`Topq::iter_mut`](crate::Topq::iter_mut).
pub type IterMut<'a, D, P, T> = slice::IterMut<'a, TopqItem<D, P, T>>;

/// The entries that were valid at one reading of the clock. Made by [`Topq::iter_valid`](crate::Topq::iter_valid).
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct IterValid<'a, D, P, T: Timer> {
    pub(crate) stored: Iter<'a, D, P, T>,
    pub(crate) now: T::Time,
}

impl<'a, D, P, T: Timer> Iterator for IterValid<'a, D, P, T> {
    type Item = &'a TopqItem<D, P, T>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.stored.find(|entry| entry.is_valid_at(&self.now))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.stored.len()))
    }
}

impl<D, P, T: Timer> DoubleEndedIterator for IterValid<'_, D, P, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.stored.rfind(|entry| entry.is_valid_at(&self.now))
    }
}

impl<D, P, T: Timer> FusedIterator for IterValid<'_, D, P, T> {}

impl<D, P, T: Timer<Time: Clone>> Clone for IterValid<'_, D, P, T> {
    fn clone(&self) -> Self {
        Self { stored: self.stored.clone(), now: self.now.clone() }
    }
}

impl<D: fmt::Debug, P: fmt::Debug, T: Timer<Time: fmt::Debug>> fmt::Debug for IterValid<'_, D, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.stored.clone().filter(|entry| entry.is_valid_at(&self.now))).finish()
    }
}
