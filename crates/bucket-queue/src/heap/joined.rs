//! One iterator over the items of several vectors. Unlike `Flatten`, it knows its length and is covariant.

use core::fmt;

/// The items of `head`, of each part in `middle`, and of `tail`.
#[derive(Clone, Default)]
pub(super) struct Joined<I, P> {
    head: I,
    middle: P,
    tail: Option<I>,
    in_middle: usize,
}

impl<I: ExactSizeIterator, P: DoubleEndedIterator<Item: IntoIterator<IntoIter = I>>> Joined<I, P> {
    /// `len` counts the items of both.
    #[inline]
    pub(super) fn new(head: I, middle: P, len: usize) -> Self {
        Self { in_middle: len - head.len(), head, middle, tail: None }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.head.len() + self.in_middle + self.tail.as_ref().map_or(0, I::len)
    }

    /// Drops the head, and puts the next part in its place.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        let part = self.middle.next().map(IntoIterator::into_iter).inspect(|part| self.in_middle -= part.len());
        self.head = part.or_else(|| self.tail.take())?;
        Some(())
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<I::Item> {
        loop {
            match self.head.next() {
                None => self.advance()?,
                item => return item,
            }
        }
    }

    #[inline]
    pub(super) fn nth(&mut self, mut skipped: usize) -> Option<I::Item> {
        while let Some(left) = skipped.checked_sub(self.head.len())
            && self.advance().is_some()
        {
            skipped = left;
        }
        self.head.nth(skipped)
    }

    #[inline]
    pub(super) fn nth_back(&mut self, mut skipped: usize) -> Option<I::Item>
    where
        I: DoubleEndedIterator,
    {
        loop {
            match &mut self.tail {
                Some(tail) if skipped < tail.len() => return tail.nth_back(skipped),
                tail => skipped -= tail.take().map_or(0, |tail| tail.len()),
            }
            let Some(part) = self.middle.next_back() else { return self.head.nth_back(skipped) };
            self.in_middle -= self.tail.insert(part.into_iter()).len();
        }
    }

    #[inline]
    pub(super) fn fold<B>(mut self, mut state: B, mut fold: impl FnMut(B, I::Item) -> B) -> B {
        loop {
            state = self.head.fold(state, &mut fold);
            match self.middle.next().map(IntoIterator::into_iter).or_else(|| self.tail.take()) {
                Some(part) => self.head = part,
                None => return state,
            }
        }
    }
}

impl<I, P> Joined<I, P> {
    /// Lists the items that are left.
    pub(super) fn fmt<T: fmt::Debug, Part: AsRef<[T]>>(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result
    where
        I: AsRef<[T]>,
        P: AsRef<[Part]>,
    {
        let (middle, tail) = (self.middle.as_ref().iter().flat_map(Part::as_ref), self.tail.iter().flat_map(I::as_ref));
        f.debug_list().entries(self.head.as_ref()).entries(middle).entries(tail).finish()
    }
}
