//! An iterator over iterators, for words of bits, pages of chunks and chunks of values.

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
            match self.middle.next_back() {
                Some(inner) => self.back = inner.into(),
                None => return self.front.next_back(),
            }
        }
    }
}
