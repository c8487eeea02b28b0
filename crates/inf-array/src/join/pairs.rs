//! The indices that hold a value in both of two stores.
//!
//! Each side skips to where the other has its next value. Where two parts overlap, dense ones are zipped, and dense or
//! bitmap ones go by words of bits. For any others, all the matches are first listed.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{iter, mem};

use super::matcher::Matcher;
use crate::directory::{NodeSlice, Parts};
use crate::layout::{Node, Part};
use crate::rarely;
use crate::raw::{Masked, Slice, Zipped};
use crate::store::Store;

/// The pairs that a loop can take without a call.
#[derive(Clone)]
struct Stretch<S, R> {
    /// The index of offset 0.
    first: u64,
    pairs: Zipped<S, R>,
}

impl<S: Slice, R: Slice> Stretch<S, R> {
    #[inline]
    fn of_slices(first: u64, (left, right): (S, R)) -> Self {
        Self { first, pairs: Zipped::of_slices(left, right) }
    }

    #[inline]
    fn of_words(first: u64, left: Masked<S>, right: Masked<R>) -> Self {
        Self { first, pairs: Zipped::of_words(left, right) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<(u64, S::Item, R::Item)> {
        let (at, left, right) = self.pairs.next()?;
        Some((self.first + at as u64, left, right))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fold<A>(mut self, init: A, mut f: impl FnMut(A, (u64, S::Item, R::Item)) -> A) -> A {
        let (first, (start, left, right)) = (self.first, self.pairs.take_slices());
        let zipped = left.into_iter().zip(right).enumerate();
        let acc = zipped.map(|(at, (left, right))| (first + (start + at) as u64, left, right)).fold(init, &mut f);
        iter::from_fn(|| self.next()).fold(acc, f)
    }
}

/// All of a join but its current stretch. It is boxed, which lets the stretch stay in registers.
#[derive(Clone)]
struct Rest<'a, N, S, M, R> {
    left: Parts<'a, N, S>,
    right: Parts<'a, M, R>,
    /// What is left of the two parts that were matched last.
    matched: (Part<'a, S>, Part<'a, R>),
    /// For each match in them, how many slots of each part lie between it and the match before.
    gaps: Vec<[u16; 2]>,
    given: usize,
    matcher: Matcher,
}

#[derive(Clone)]
pub(crate) struct Pairs<'a, N, S, M, R> {
    stretch: Stretch<S, R>,
    rest: Box<Rest<'a, N, S, M, R>>,
}

pub(crate) type SharedPairs<'a, T, U> = Pairs<'a, &'a [Node<T>], &'a [T], &'a [Node<U>], &'a [U]>;
pub(crate) type ExclusivePairs<'a, T, U> = Pairs<'a, &'a mut [Node<T>], &'a mut [T], &'a [Node<U>], &'a [U]>;

#[cfg_attr(not(debug_assertions), inline(always))]
fn take_pair<S: Slice, R: Slice>(
    parts: (&mut Part<'_, S>, &mut Part<'_, R>),
    gaps: [u16; 2],
) -> Option<(u64, S::Item, R::Item)> {
    let (index, left) = parts.0.take_at(gaps[0].into())?;
    Some((index, left, parts.1.take_at(gaps[1].into())?.1))
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice, M: NodeSlice<'a, Values = R>, R: Slice> Rest<'a, N, S, M, R> {
    /// The next stretch, which may be empty.
    #[inline(never)]
    fn next_stretch(&mut self) -> Option<Stretch<S, R>> {
        let (left, right) = &mut self.matched;
        if let Some(&gaps) = self.gaps.get(self.given) {
            self.given += 1;
            let (index, left, right) = take_pair((left, right), gaps)?;
            return Some(Stretch::of_slices(index, (S::of_one(left), R::of_one(right))));
        }
        if left.is_by_index() && right.is_by_index() && left.width() > 0 {
            return Some(Stretch::of_words(left.index_at(0), left.take_word(), right.take_word()));
        }
        self.match_next_parts()
    }

    /// Goes on to the next parts that overlap.
    #[inline(never)]
    fn match_next_parts(&mut self) -> Option<Stretch<S, R>> {
        let last = loop {
            let (left, right) = (self.left.end(false).bounds()?, self.right.end(false).bounds()?);
            if left.0 < right.0 {
                self.left.seek(right.0);
            } else if right.0 < left.0 {
                self.right.seek(left.0);
            }
            let (left, right) = (self.left.end(false).bounds()?, self.right.end(false).bounds()?);
            let (first, last) = (left.0.max(right.0), left.1.min(right.1));
            let by_index = self.left.front.is_by_index() && self.right.front.is_by_index();
            // A part that is by index has a slot at `first`, to which it has yet to skip.
            if first > last || by_index && left.0 != right.0 {
                continue;
            }
            // Where one side is much the sparser, its values are met one at a time, and nothing is listed.
            let (ours, theirs) = (self.left.front.shared(), self.right.front.shared());
            if by_index || has_more_through(ours, last) && has_more_through(theirs, last) {
                break last;
            }
            if left.0 == right.0 {
                let mut words = (self.left.front.take_slots(1), self.right.front.take_slots(1));
                return Some(Stretch::of_words(first, words.0.take_word(), words.1.take_word()));
            }
        };
        self.matched = (self.left.front.take_through(last), self.right.front.take_through(last));
        self.given = 0;
        self.gaps.clear();
        match &mut self.matched {
            (Part::Dense { first, values: left }, Part::Dense { values: right, .. }) => {
                return Some(Stretch::of_slices(*first, (mem::take(left), mem::take(right))));
            }
            (left, right) if left.is_by_index() && right.is_by_index() => {}
            (left, right) => self.matcher.list(left.shared(), right.shared(), &mut self.gaps),
        }
        Some(Stretch::of_slices(0, Default::default()))
    }
}

/// Whether a part has a second slot at or below an index.
#[inline]
fn has_more_through<T>(part: Part<'_, &[T]>, index: u64) -> bool {
    part.width() > 1 && part.index_at(1) <= index
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice, M: NodeSlice<'a, Values = R>, R: Slice> Pairs<'a, N, S, M, R> {
    fn new(left: Parts<'a, N, S>, right: Parts<'a, M, R>) -> Self {
        let (matched, gaps, given, matcher) = Default::default();
        let rest = Box::new(Rest { left, right, matched, gaps, given, matcher });
        Self { stretch: Stretch::of_slices(0, Default::default()), rest }
    }

    /// The pairs that are left, shared.
    #[expect(clippy::type_complexity, reason = "it is this type, shared")]
    pub(crate) fn shared(&self) -> Pairs<'_, &[N::Value], &[S::Value], &[M::Value], &[R::Value]> {
        let Rest { left, right, matched, gaps, given, .. } = &*self.rest;
        let (left, right, matched) = (left.shared(), right.shared(), (matched.0.shared(), matched.1.shared()));
        let rest = Rest { left, right, matched, gaps: gaps.clone(), given: *given, matcher: Matcher::default() };
        Pairs {
            stretch: Stretch { first: self.stretch.first, pairs: self.stretch.pairs.shared() },
            rest: Box::new(rest),
        }
    }

    fn into_stretches(mut self) -> impl Iterator<Item = Stretch<S, R>> {
        iter::once(self.stretch).chain(iter::from_fn(move || self.rest.next_stretch()))
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice, M: NodeSlice<'a, Values = R>, R: Slice> Iterator
    for Pairs<'a, N, S, M, R>
{
    type Item = (u64, S::Item, R::Item);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(pair) = self.stretch.next() {
                return Some(pair);
            }
            rarely();
            self.stretch = self.rest.next_stretch()?;
        }
    }

    #[inline]
    fn fold<A, F: FnMut(A, Self::Item) -> A>(mut self, mut acc: A, mut f: F) -> A {
        let mut next = Some(self.stretch);
        while let Some(stretch) = next {
            acc = stretch.fold(acc, &mut f);
            let Rest { matched, gaps, given, .. } = &mut *self.rest;
            if *given < gaps.len() {
                let (mut left, mut right) = mem::take(matched);
                let pairs = gaps.drain(..).skip(*given).filter_map(|gaps| take_pair((&mut left, &mut right), gaps));
                acc = pairs.fold(acc, &mut f);
            }
            next = self.rest.next_stretch();
        }
        acc
    }

    fn nth(&mut self, mut n: usize) -> Option<Self::Item> {
        while n >= self.stretch.pairs.len() {
            n -= mem::take(&mut self.stretch.pairs).len();
            self.stretch = self.rest.next_stretch()?;
        }
        self.stretch.pairs.skip(n);
        self.stretch.next()
    }

    fn count(self) -> usize {
        self.into_stretches().map(|stretch| stretch.pairs.len()).sum()
    }

    fn last(self) -> Option<Self::Item> {
        let mut last = self.into_stretches().filter(|stretch| stretch.pairs.len() > 0).last()?;
        last.pairs.skip(last.pairs.len() - 1);
        last.next()
    }
}

impl<T> Store<T> {
    #[inline]
    pub(crate) fn join<'a, U>(&'a self, other: &'a Store<U>) -> SharedPairs<'a, T, U> {
        Pairs::new(self.parts(), other.parts())
    }

    #[inline]
    pub(crate) fn join_mut<'a, U>(&'a mut self, other: &'a Store<U>) -> ExclusivePairs<'a, T, U> {
        Pairs::new(self.parts_mut(), other.parts())
    }
}
