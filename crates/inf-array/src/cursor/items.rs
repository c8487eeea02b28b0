//! What every iterator is made of, and the loop over borrowed values.

use super::{NodeSlice, Parts};
use crate::index::End;
use crate::node::Node;
use crate::raw::Slice;
use crate::tuning::MOST_STEPPED;

/// A double-ended iterator that can pass over many items at once, and show those that are left.
pub(crate) trait Source: DoubleEndedIterator {
    type Value;

    /// Gives up `n` items at one end, or else all.
    fn skip_items(&mut self, n: usize, side: End);

    fn count_items(&self) -> u64;

    fn remaining(&self) -> impl Iterator<Item = (u64, &Self::Value)>;

    fn indices(&self) -> impl Iterator<Item = u64> {
        self.remaining().map(|(index, _)| index)
    }

    /// The item at one end. The rest go before it is given, so that a panic among their destructors still drops it.
    fn into_end(mut self, side: End) -> Option<Self::Item>
    where
        Self: Sized,
    {
        let item = if side == End::Back { self.next_back() } else { self.next() };
        drop(self);
        item
    }
}

/// The values of some `Parts`, with their indices.
#[derive(Clone)]
pub(crate) struct Items<'a, N, S> {
    pub(crate) parts: Parts<'a, N, S>,
    /// It never changes, so a loop tests it once. It lets the compiler answer for an empty array without any set-up.
    has_any: bool,
}

pub(crate) type SharedItems<'a, T> = Items<'a, &'a [Node<T>], &'a [T]>;
pub(crate) type ExclusiveItems<'a, T> = Items<'a, &'a mut [Node<T>], &'a mut [T]>;

impl<N: Slice, S: Slice> Default for Items<'_, N, S> {
    #[inline]
    fn default() -> Self {
        Self { parts: Parts::default(), has_any: false }
    }
}

impl<'a, N, S> From<Parts<'a, N, S>> for Items<'a, N, S> {
    #[inline]
    fn from(parts: Parts<'a, N, S>) -> Self {
        Self { parts, has_any: true }
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> Iterator for Items<'a, N, S> {
    type Item = (u64, S::Item);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_any { self.parts.pop(End::Front) } else { None }
    }

    #[inline]
    fn fold<A, F: FnMut(A, Self::Item) -> A>(self, init: A, mut f: F) -> A {
        self.parts.fold(init, |acc, part| part.fold(acc, &mut f))
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> DoubleEndedIterator for Items<'a, N, S> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.has_any { self.parts.pop(End::Back) } else { None }
    }
}

impl<'a, T: 'a, N: NodeSlice<'a, Value = Node<T>, Values = S>, S: Slice<Value = T>> Source for Items<'a, N, S> {
    type Value = T;

    #[inline]
    fn skip_items(&mut self, n: usize, side: End) {
        if n <= MOST_STEPPED {
            return (0..n).for_each(|_| _ = self.parts.pop(side));
        }
        let mut lacking = n as u64;
        while lacking > 0 && self.parts.end(side).width() > 0 {
            lacking = self.parts.end(side).skip(lacking, side);
        }
    }

    fn count_items(&self) -> u64 {
        self.parts.shared().count_values()
    }

    fn remaining(&self) -> impl Iterator<Item = (u64, &T)> {
        Items::from(self.parts.shared())
    }
}

/// A source that knows how many items it has left.
#[derive(Clone, Default)]
pub(crate) struct Counted<I> {
    pub(crate) items: I,
    pub(crate) left: u64,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        let item = self.items.next()?;
        self.left -= 1;
        Some(item)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0..self.left).size_hint()
    }

    #[inline]
    fn fold<A, F: FnMut(A, I::Item) -> A>(self, init: A, f: F) -> A {
        self.items.fold(init, f)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Counted<I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<I::Item> {
        let item = self.items.next_back()?;
        self.left -= 1;
        Some(item)
    }
}

impl<I: Source> Source for Counted<I> {
    type Value = I::Value;

    #[inline]
    fn skip_items(&mut self, n: usize, side: End) {
        self.left = self.left.saturating_sub(n as u64);
        self.items.skip_items(n, side);
    }

    fn count_items(&self) -> u64 {
        self.left
    }

    fn remaining(&self) -> impl Iterator<Item = (u64, &I::Value)> {
        self.items.remaining()
    }
}
