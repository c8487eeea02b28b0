//! The loops under every iterator: over borrowed values, and over those that were taken out.

use core::{iter, mem};

use crate::directory::{NodeSlice, Nodes, Parts};
use crate::layout::{Node, Part};
use crate::rarely;
use crate::raw::{Cursor, Slice};
use crate::store::Owned;

/// A double-ended iterator that can pass over many items at once, and show those that are left.
pub(crate) trait Source: DoubleEndedIterator {
    type Value;

    /// Gives up `n` items at one end, or else all.
    fn skip_items(&mut self, n: usize, from_back: bool);

    fn count_items(&self) -> u64;

    fn remaining(&self) -> impl Iterator<Item = (u64, &Self::Value)>;

    fn indices(&self) -> impl Iterator<Item = u64> {
        self.remaining().map(|(index, _)| index)
    }

    /// The item at one end. The rest go before it is given, so that a panic among their destructors still drops it.
    fn into_end(mut self, from_back: bool) -> Option<Self::Item>
    where
        Self: Sized,
    {
        let item = if from_back { self.next_back() } else { self.next() };
        drop(self);
        item
    }
}

/// The values of some `Parts`, with their indices.
///
/// Every `next` from a cursor up to a public iterator is `#[inline(always)]`: one call that took the address of a field
/// would keep them all in memory.
#[derive(Clone)]
pub(crate) struct Items<'a, N, S> {
    front: Cursor<'a, S>,
    middle: Nodes<'a, N>,
    back: Cursor<'a, S>,
}

pub(crate) type SharedItems<'a, T> = Items<'a, &'a [Node<T>], &'a [T]>;
pub(crate) type ExclusiveItems<'a, T> = Items<'a, &'a mut [Node<T>], &'a mut [T]>;

impl<N: Slice, S: Slice> Default for Items<'_, N, S> {
    #[inline]
    fn default() -> Self {
        Part::default().into()
    }
}

impl<'a, N: Slice, S: Slice> From<Part<'a, S>> for Items<'a, N, S> {
    #[inline(always)]
    fn from(part: Part<'a, S>) -> Self {
        Self { front: part.into(), middle: Nodes::default(), back: Cursor::default() }
    }
}

impl<'a, N: Slice, S: Slice> From<Parts<'a, N, S>> for Items<'a, N, S> {
    #[inline(always)]
    fn from(Parts { front, middle, back }: Parts<'a, N, S>) -> Self {
        Self { front: front.into(), middle, back: back.into() }
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> Items<'a, N, S> {
    #[inline(always)]
    fn into_parts(self) -> Parts<'a, N, S> {
        Parts { front: self.front.into(), middle: self.middle, back: self.back.into() }
    }

    fn shared(&self) -> Items<'_, &[N::Value], &[S::Value]> {
        Items { front: self.front.shared(), middle: self.middle.shared(), back: self.back.shared() }
    }
}

/// The next cursor for one end: a node from the middle, or else what the `far` end has left.
///
/// A node is taken out of line, from a copy of the middle. That leaves the registers to the cursor in use, and yet takes
/// the address of no field.
#[inline(always)]
fn refill<'a, N: NodeSlice<'a, Values = S>, S: Slice>(
    middle: &mut Nodes<'a, N>,
    far: &mut Cursor<'a, S>,
    from_back: bool,
) -> Option<Cursor<'a, S>> {
    #[inline(never)]
    fn take<'a, N: NodeSlice<'a>>(middle: &mut Nodes<'a, N>, from_back: bool) -> Cursor<'a, N::Values> {
        middle.take(from_back).unwrap_or_default().into()
    }

    if middle.is_empty() {
        return if far.is_spent() { None } else { Some(mem::take(far)) };
    }
    let mut copy = mem::take(middle);
    let next = take(&mut copy, from_back);
    *middle = copy;
    Some(next)
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> Iterator for Items<'a, N, S> {
    type Item = (u64, S::Item);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.front.next() {
                return Some(item);
            }
            rarely();
            self.front = refill(&mut self.middle, &mut self.back, false)?;
        }
    }

    #[inline]
    fn fold<A, F: FnMut(A, Self::Item) -> A>(self, init: A, mut f: F) -> A {
        self.into_parts().fold(init, |acc, part| part.fold(acc, &mut f))
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> DoubleEndedIterator for Items<'a, N, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_back(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.back.next_back() {
                return Some(item);
            }
            rarely();
            self.back = refill(&mut self.middle, &mut self.front, true)?;
        }
    }
}

impl<'a, T: 'a, N: NodeSlice<'a, Value = Node<T>, Values = S>, S: Slice<Value = T>> Source for Items<'a, N, S> {
    type Value = T;

    #[inline]
    fn skip_items(&mut self, n: usize, from_back: bool) {
        // Stepping over a few is quicker, as in `step_by(2)`.
        if n <= 8 {
            return (0..n).for_each(|_| _ = if from_back { self.next_back() } else { self.next() });
        }
        let (mut parts, mut lacking) = (mem::take(self).into_parts(), n as u64);
        while lacking > 0 && parts.end(from_back).width() > 0 {
            lacking = parts.end(from_back).skip(lacking, from_back);
        }
        *self = parts.into();
    }

    fn count_items(&self) -> u64 {
        self.shared().into_parts().count_values()
    }

    fn remaining(&self) -> impl Iterator<Item = (u64, &T)> {
        self.shared()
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
    fn skip_items(&mut self, n: usize, from_back: bool) {
        self.left = self.left.saturating_sub(n as u64);
        self.items.skip_items(n, from_back);
    }

    fn count_items(&self) -> u64 {
        self.left
    }

    fn remaining(&self) -> impl Iterator<Item = (u64, &I::Value)> {
        self.items.remaining()
    }
}

/// The values of nodes that have left their store.
pub(crate) struct OwnedItems<T>(pub(crate) Owned<T>);

impl<T> Default for OwnedItems<T> {
    fn default() -> Self {
        Self(Owned::default())
    }
}

impl<T> Iterator for OwnedItems<T> {
    type Item = (u64, T);

    #[inline]
    fn next(&mut self) -> Option<(u64, T)> {
        self.0.pop(false)
    }

    #[inline]
    fn fold<A, F: FnMut(A, (u64, T)) -> A>(self, init: A, mut f: F) -> A {
        self.0.into_nodes().fold(init, |acc, node| node.fold(acc, &mut f))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0..self.0.count).size_hint()
    }
}

impl<T> DoubleEndedIterator for OwnedItems<T> {
    #[inline]
    fn next_back(&mut self) -> Option<(u64, T)> {
        self.0.pop(true)
    }
}

impl<T> Source for OwnedItems<T> {
    type Value = T;

    fn skip_items(&mut self, mut n: usize, from_back: bool) {
        while let Some(count) = self.0.drop_node_within(n, from_back) {
            n -= count;
        }
        while n > 0 && self.0.pop(from_back).is_some() {
            n -= 1;
        }
    }

    fn count_items(&self) -> u64 {
        self.0.count
    }

    fn remaining(&self) -> impl Iterator<Item = (u64, &T)> {
        self.0.nodes().map(Node::part).flat_map(|mut part: Part<&[T]>| iter::from_fn(move || part.pop(false)))
    }
}
