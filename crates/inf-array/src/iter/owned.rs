//! The iterators that give up values.

use core::fmt;
use core::marker::PhantomData;

use super::items::{Source, entries_of, indices_of};
use super::{debug_indices, delegate};
use crate::InfArray;
use crate::directory::Owned;

/// The values of nodes that have left their array. `left` stays true even if a destructor panics.
pub(crate) struct OwnedItems<T> {
    nodes: Owned<T>,
    left: u64,
}

impl<T> OwnedItems<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pop(&mut self, from_back: bool) -> Option<(u64, T)> {
        self.nodes.pop(from_back).inspect(|_| self.left -= 1)
    }
}

impl<T> Iterator for OwnedItems<T> {
    type Item = (u64, T);

    #[inline]
    fn next(&mut self) -> Option<(u64, T)> {
        self.pop(false)
    }

    #[inline]
    fn fold<A, F: FnMut(A, (u64, T)) -> A>(self, init: A, mut f: F) -> A {
        self.nodes.into_nodes().fold(init, |acc, node| node.fold(acc, &mut f))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0..self.left).size_hint()
    }
}

impl<T> DoubleEndedIterator for OwnedItems<T> {
    #[inline]
    fn next_back(&mut self) -> Option<(u64, T)> {
        self.pop(true)
    }
}

impl<T> Source for OwnedItems<T> {
    fn skip_items(&mut self, mut n: usize, from_back: bool) {
        while let Some(node) = self.nodes.pop_node_within(n, from_back) {
            n -= node.count();
            self.left -= node.count() as u64;
        }
        while n > 0 && self.pop(from_back).is_some() {
            n -= 1;
        }
    }

    fn count_items(&self) -> u64 {
        self.left
    }

    fn indices(&self) -> impl Iterator<Item = u64> {
        indices_of(self.nodes.parts())
    }
}

/// The indices and values of an array that was consumed.
#[must_use = "iterators are lazy"]
pub struct IntoIter<T>(OwnedItems<T>);
delegate!(IntoIter<T>, (u64, T), |item| item, ExactSizeIterator);
debug_indices!(IntoIter<T>);

impl<T> IntoIterator for InfArray<T> {
    type Item = (u64, T);
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(OwnedItems { left: self.count(), nodes: self.directory.into_owned() })
    }
}

/// The iterator of [`InfArray::drain`].
pub struct Drain<'a, T>(OwnedItems<T>, PhantomData<&'a ()>);
delegate!(Drain<'a, T>, (u64, T), |item| item, ExactSizeIterator);

impl<T> Drain<'_, T> {
    pub(crate) fn new(nodes: Owned<T>, count: u64) -> Self {
        Self(OwnedItems { nodes, left: count }, PhantomData)
    }
}

impl<T: fmt::Debug> fmt::Debug for Drain<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Drain ")?;
        f.debug_list().entries(entries_of(self.0.nodes.parts())).finish()
    }
}
