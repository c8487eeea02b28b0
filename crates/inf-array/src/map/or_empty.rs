//! An iterator that an empty map need not build.
//!
//! A program with a map for each connection or entity has mostly empty ones, and asks them for a first or nearest key.
//! Filling the fields of an iterator would take several times as long as `BTreeMap`'s whole answer.

use crate::iter::items::Source;

#[derive(Clone, Default)]
pub(super) struct OrEmpty<I>(pub(super) Option<I>);

impl<I: Iterator> Iterator for OrEmpty<I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        self.0.as_mut()?.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.as_ref().map_or((0, Some(0)), I::size_hint)
    }

    #[inline]
    fn fold<A, F: FnMut(A, I::Item) -> A>(self, init: A, f: F) -> A {
        let Some(items) = self.0 else { return init };
        items.fold(init, f)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for OrEmpty<I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<I::Item> {
        self.0.as_mut()?.next_back()
    }
}

impl<I: Source> Source for OrEmpty<I> {
    type Value = I::Value;

    #[inline]
    fn skip_items(&mut self, n: usize, from_back: bool) {
        if let Some(items) = &mut self.0 {
            items.skip_items(n, from_back);
        }
    }

    fn count_items(&self) -> u64 {
        self.0.as_ref().map_or(0, I::count_items)
    }

    fn remaining(&self) -> impl Iterator<Item = (u64, &I::Value)> {
        self.0.iter().flat_map(I::remaining)
    }
}
