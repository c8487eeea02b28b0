//! The adapters that words of bits, pages of chunks and chunks of values are walked with.
//!
//! Every `next` under a public iterator is `#[inline(always)]`. One call that took the address of a part would keep
//! the whole iterator in memory.

use crate::rarely;

/// Yields `front`, then each item of `middle` turned into an `I`, then `back`.
///
/// `core::iter::Flatten` would not do: it cannot start with two ends that are already clipped to a range, and it is
/// invariant in its items.
#[derive(Clone, Default)]
pub(crate) struct Flatten<M, I> {
    pub(crate) front: I,
    pub(crate) middle: M,
    pub(crate) back: I,
}

impl<M: Iterator, I: Iterator + From<M::Item>> Iterator for Flatten<M, I> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        loop {
            if let Some(item) = self.front.next() {
                return Some(item);
            }
            rarely();
            match self.middle.next() {
                Some(inner) => self.front = inner.into(),
                None => return self.back.next(),
            }
        }
    }

    #[inline]
    fn fold<A, F: FnMut(A, I::Item) -> A>(self, init: A, mut f: F) -> A {
        let acc = self.front.fold(init, &mut f);
        let acc = self.middle.fold(acc, |acc, inner| I::from(inner).fold(acc, &mut f));
        self.back.fold(acc, f)
    }
}

impl<M: DoubleEndedIterator, I: DoubleEndedIterator + From<M::Item>> DoubleEndedIterator for Flatten<M, I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<I::Item> {
        loop {
            if let Some(item) = self.back.next_back() {
                return Some(item);
            }
            rarely();
            match self.middle.next_back() {
                Some(inner) => self.back = inner.into(),
                None => return self.front.next_back(),
            }
        }
    }
}

/// `Enumerate` from any first number, with a `Default`, in half the words of a `Zip`.
#[derive(Clone, Default)]
pub(crate) struct Numbered<I> {
    pub(crate) first: usize,
    pub(crate) items: I,
}

impl<I: Iterator> Iterator for Numbered<I> {
    type Item = (usize, I::Item);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let item = self.items.next()?;
        self.first += 1;
        Some((self.first - 1, item))
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Numbered<I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        let item = self.items.next_back()?;
        Some((self.first + self.items.len(), item))
    }
}
