//! The loop under every iterator that borrows values.

use core::mem;

use crate::directory::{Nodes, Parts};
use crate::layout::{Layout, Layouts, Part};
use crate::rarely;
use crate::raw::{Cursor, Slice};

/// The values of some `Parts`, with their indices.
#[derive(Clone)]
pub(crate) struct Items<'a, N, S> {
    front: Cursor<'a, S>,
    /// It is `None` only during `refill`.
    middle: Option<Nodes<'a, N>>,
    back: Cursor<'a, S>,
}

pub(crate) type SharedItems<'a, T> = Items<'a, &'a [Layout<T>], &'a [T]>;
pub(crate) type ExclusiveItems<'a, T> = Items<'a, &'a mut [Layout<T>], &'a mut [T]>;

/// A double-ended iterator that can pass over many items at once, and tell the indices of those that are left.
pub(crate) trait Source: DoubleEndedIterator {
    /// Gives up `n` items at one end, or else all.
    fn skip_items(&mut self, n: usize, from_back: bool);

    fn count_items(&self) -> u64;

    /// Drops what is left.
    fn finish(self)
    where
        Self: Sized,
    {
    }

    fn indices(&self) -> impl Iterator<Item = u64>;
}

/// The indices and values in some parts.
pub(crate) fn entries_of<'a, T: 'a>(
    parts: impl IntoIterator<Item = Part<'a, &'a [T]>>,
) -> impl Iterator<Item = (u64, &'a T)> {
    parts.into_iter().map(Cursor::from).flat_map(|mut cursor| core::iter::from_fn(move || cursor.next()))
}

pub(crate) fn indices_of<'a, T: 'a>(parts: impl IntoIterator<Item = Part<'a, &'a [T]>>) -> impl Iterator<Item = u64> {
    entries_of(parts).map(|(index, _)| index)
}

impl<'a, N, S: Slice> From<Parts<'a, N, S>> for Items<'a, N, S> {
    #[inline(always)]
    fn from(Parts { front, middle, back }: Parts<'a, N, S>) -> Self {
        Self { front: front.into(), middle: Some(middle), back: back.into() }
    }
}

/// The next cursor for one end: a node from the middle, or else what the `far` end has left.
///
/// The work is done out of line on a copy of both. That leaves the registers to the cursor in use, and yet takes the
/// address of no field.
#[inline(always)]
fn refill<'a, N: Layouts<'a, Values = S>, S: Slice>(
    middle: &mut Option<Nodes<'a, N>>,
    far: &mut Cursor<'a, S>,
    from_back: bool,
) -> Option<Cursor<'a, S>> {
    #[inline(never)]
    fn take<'a, N: Layouts<'a, Values = S>, S: Slice>(
        (middle, far): &mut (Option<Nodes<'a, N>>, Cursor<'a, S>),
        from_back: bool,
    ) -> Option<Cursor<'a, S>> {
        match middle.as_mut()?.take(from_back) {
            Some(part) => Some(part.into()),
            None => (!far.is_spent()).then(|| mem::take(far)),
        }
    }

    let mut copy = (middle.take(), mem::take(far));
    let next = take(&mut copy, from_back);
    (*middle, *far) = copy;
    next
}

impl<'a, N: Layouts<'a, Values = S>, S: Slice> Iterator for Items<'a, N, S> {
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
        let Some(middle) = self.middle else { return init };
        let parts = Parts { front: self.front.into_part(), middle, back: self.back.into_part() };
        parts.fold(init, |acc, part| part.fold(acc, &mut f))
    }
}

impl<'a, N: Layouts<'a, Values = S>, S: Slice> DoubleEndedIterator for Items<'a, N, S> {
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

impl<'a, N: Layouts<'a, Values = S>, S: Slice> Items<'a, N, S> {
    #[expect(clippy::type_complexity, reason = "it is this type's `Parts`, shared")]
    fn shared(&self) -> Option<Parts<'_, &[N::Value], &[S::Value]>> {
        Some(Parts { front: self.front.shared(), middle: self.middle.as_ref()?.shared(), back: self.back.shared() })
    }
}

macro_rules! source {
    ($items:ident) => {
        impl<T> Source for $items<'_, T> {
            #[inline]
            fn skip_items(&mut self, n: usize, from_back: bool) {
                // Stepping over a few is quicker, as in `step_by(2)`.
                if n <= 8 {
                    return (0..n).for_each(|_| _ = if from_back { self.next_back() } else { self.next() });
                }
                let (near, far) =
                    if from_back { (&mut self.back, &mut self.front) } else { (&mut self.front, &mut self.back) };
                let mut part = mem::take(near).into_part();
                let mut lacking = part.skip(n as u64, from_back);
                while lacking > 0 {
                    let Some(next) = refill(&mut self.middle, far, from_back) else { break };
                    part = next.into_part();
                    lacking = part.skip(lacking, from_back);
                }
                *near = part.into();
            }

            fn count_items(&self) -> u64 {
                self.shared().map_or(0, Parts::count_values)
            }

            fn indices(&self) -> impl Iterator<Item = u64> {
                indices_of(self.shared().into_iter().flatten())
            }
        }
    };
}
source!(SharedItems);
source!(ExclusiveItems);

/// A source that knows how many items it has left.
#[derive(Clone)]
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
    #[inline]
    fn skip_items(&mut self, n: usize, from_back: bool) {
        self.left = self.left.saturating_sub(n as u64);
        self.items.skip_items(n, from_back);
    }

    fn count_items(&self) -> u64 {
        self.left
    }

    fn indices(&self) -> impl Iterator<Item = u64> {
        self.items.indices()
    }
}
