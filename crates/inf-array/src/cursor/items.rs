//! The loops over borrowed values: one at a time, or a run at a time.

use super::{NodeSlice, Parts};
use crate::index::End;
use crate::node::Node;
use crate::raw::Slice;

/// The item that `take` gives. The rest go before it is returned, so that a panic among their destructors still drops
/// it.
#[inline]
pub(crate) fn into_item<I, V>(mut items: I, take: impl FnOnce(&mut I) -> V) -> V {
    let item = take(&mut items);
    drop(items);
    item
}

/// For `Iterator::count`. Only zero-sized values on a 32-bit target can be too many.
pub(super) fn as_usize(count: u64) -> usize {
    usize::try_from(count).expect("there are more values than a usize can count")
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

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.parts.pass(n, End::Front);
        self.next()
    }

    fn count(self) -> usize {
        as_usize(self.parts.count_values())
    }

    #[inline]
    fn last(mut self) -> Option<Self::Item> {
        self.next_back()
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> DoubleEndedIterator for Items<'a, N, S> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.has_any { self.parts.pop(End::Back) } else { None }
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        self.parts.pass(n, End::Back);
        self.next_back()
    }
}

impl<T, N: Slice<Value = Node<T>>, S: Slice<Value = T>> Items<'_, N, S> {
    /// The items that are left, shared.
    pub(crate) fn remaining(&self) -> SharedItems<'_, T> {
        self.parts.shared().into()
    }
}

/// Items that know how many of them are left.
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

    #[inline]
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.left = self.left.saturating_sub(n as u64).saturating_sub(1);
        self.items.nth(n)
    }

    fn count(self) -> usize {
        as_usize(self.left)
    }

    #[inline]
    fn last(self) -> Option<I::Item> {
        self.items.last()
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Counted<I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<I::Item> {
        let item = self.items.next_back()?;
        self.left -= 1;
        Some(item)
    }

    #[inline]
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        self.left = self.left.saturating_sub(n as u64).saturating_sub(1);
        self.items.nth_back(n)
    }
}

impl<T, N: Slice<Value = Node<T>>, S: Slice<Value = T>> Counted<Items<'_, N, S>> {
    pub(crate) fn remaining(&self) -> SharedItems<'_, T> {
        self.items.remaining()
    }
}

/// The values of some `Parts` as slices, each with its first index.
#[derive(Clone)]
pub(crate) struct Runs<P>(pub(crate) P);

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> Iterator for Runs<Parts<'a, N, S>> {
    type Item = (u64, S);

    #[inline]
    fn next(&mut self) -> Option<(u64, S)> {
        loop {
            if let Some(run) = self.0.front.take_run() {
                return Some(run);
            }
            (self.0.end(End::Front).width() > 0).then_some(())?;
        }
    }
}
