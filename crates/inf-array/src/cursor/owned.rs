//! Nodes that were taken out of a store, as an iterator over their values.

use alloc::collections::VecDeque;
use core::{iter, mem};

use super::items::{as_usize, into_item};
use crate::index::End;
use crate::node::Node;
use crate::tuning::rarely;

/// The nodes ascend. Only those at the ends may be empty.
pub(crate) struct Owned<T> {
    /// It stands apart so that one node needs no allocation.
    first: Node<T>,
    rest: VecDeque<Node<T>>,
    /// It stays true even if a destructor panics.
    count: u64,
}

impl<T> Default for Owned<T> {
    #[inline]
    fn default() -> Self {
        Self::with_capacity(1)
    }
}

impl<T> Owned<T> {
    #[inline]
    pub(crate) fn with_capacity(nodes: usize) -> Self {
        Self { first: Node::default(), rest: VecDeque::with_capacity(nodes.saturating_sub(1)), count: 0 }
    }

    pub(crate) fn push(&mut self, node: Node<T>) {
        let is_first = self.count == 0;
        self.count += node.count() as u64;
        if is_first { self.first = node } else { self.rest.push_back(node) }
    }

    pub(crate) fn into_nodes(self) -> impl Iterator<Item = Node<T>> {
        Some(self.first).filter(|first| first.count() > 0).into_iter().chain(self.rest)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end(&mut self, side: End) -> &mut Node<T> {
        if side == End::Back { self.rest.back_mut() } else { None }.unwrap_or(&mut self.first)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, side: End) -> Option<(u64, T)> {
        while self.count > 0 {
            if let Some(entry) = self.end(side).pop(side) {
                self.count -= 1;
                return Some(entry);
            }
            rarely();
            self.drop_node(side);
        }
        None
    }

    /// Takes the value that has `n` others beyond it at one end, and drops those.
    fn pop_nth(&mut self, mut n: usize, side: End) -> Option<(u64, T)> {
        while self.count > 0 && self.end(side).count() <= n {
            n -= self.end(side).count();
            self.drop_node(side);
        }
        iter::from_fn(|| self.pop(side)).nth(n)
    }

    pub(crate) fn len(&self) -> u64 {
        self.count
    }

    pub(crate) fn remaining(&self) -> impl Iterator<Item = (u64, &T)> {
        let parts = iter::once(&self.first).chain(&self.rest).map(Node::part);
        parts.flat_map(|mut part| iter::from_fn(move || part.pop_first()))
    }

    #[inline(never)]
    fn drop_node(&mut self, side: End) {
        self.count -= self.end(side).count() as u64;
        if side == End::Back && !self.rest.is_empty() {
            self.rest.pop_back();
        } else {
            drop(mem::replace(&mut self.first, self.rest.pop_front().unwrap_or_default()));
        }
    }
}

impl<T> Iterator for Owned<T> {
    type Item = (u64, T);

    #[inline]
    fn next(&mut self) -> Option<(u64, T)> {
        self.pop(End::Front)
    }

    #[inline]
    fn fold<A, F: FnMut(A, (u64, T)) -> A>(self, init: A, mut f: F) -> A {
        self.into_nodes().fold(init, |acc, node| node.fold(acc, &mut f))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0..self.count).size_hint()
    }

    fn nth(&mut self, n: usize) -> Option<(u64, T)> {
        self.pop_nth(n, End::Front)
    }

    fn count(self) -> usize {
        as_usize(self.count)
    }

    fn last(self) -> Option<(u64, T)> {
        into_item(self, Self::next_back)
    }
}

impl<T> DoubleEndedIterator for Owned<T> {
    #[inline]
    fn next_back(&mut self) -> Option<(u64, T)> {
        self.pop(End::Back)
    }

    fn nth_back(&mut self, n: usize) -> Option<(u64, T)> {
        self.pop_nth(n, End::Back)
    }
}
