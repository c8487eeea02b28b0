//! The indices that hold a value in both of two stores.
//!
//! Each side skips to where the other has its next value. Where two parts overlap, dense ones are zipped, dense or
//! bitmap ones go by words of bits, and a narrow one's positions lead into a dense one. For any others, all the matches
//! are first listed.
//!
//! A *stretch* is the pairs that a loop can take without a call.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::{iter, mem};

use super::matcher::Matcher;
use super::{NodeSlice, Parts};
use crate::index::End;
use crate::node::Node;
use crate::raw::{Part, Slice, Zipped};
use crate::tuning::rarely;

/// All of a join but its current stretch. It is boxed, which lets the stretch stay in registers.
#[derive(Clone)]
struct Rest<'a, N, S, M, R> {
    left: Parts<'a, N, S>,
    right: Parts<'a, M, R>,
    /// What is left of the two parts that were matched last.
    matched: (Part<'a, S>, Part<'a, R>),
    /// The two offsets of each match in them, unless both are by index.
    matches: Vec<[u16; 2]>,
    given: usize,
    matcher: Matcher,
}

#[derive(Clone)]
pub(crate) struct Pairs<'a, N, S, M, R> {
    stretch: Zipped<'a, S, R>,
    rest: Box<Rest<'a, N, S, M, R>>,
}

pub(crate) type SharedPairs<'a, T, U> = Pairs<'a, &'a [Node<T>], &'a [T], &'a [Node<U>], &'a [U]>;
pub(crate) type ExclusivePairs<'a, T, U> = Pairs<'a, &'a mut [Node<T>], &'a mut [T], &'a [Node<U>], &'a [U]>;

/// Takes the slot at an offset, and gives up those before it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_slot<'a, S: Slice>(part: &mut Part<'a, S>, offset: u16) -> Part<'a, S> {
    part.take_at(offset.into()..usize::from(offset) + 1)
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice, M: NodeSlice<'a, Values = R>, R: Slice> Rest<'a, N, S, M, R> {
    /// The next stretch, which may be empty.
    #[inline(never)]
    fn next_stretch(&mut self) -> Option<Zipped<'a, S, R>> {
        let (left, right) = &mut self.matched;
        if let Some(&[ours, theirs]) = self.matches.get(self.given) {
            self.given += 1;
            let index = left.index_at(ours.into());
            return Some(Zipped::take_from(index, &mut take_slot(left, ours), &mut take_slot(right, theirs)));
        }
        if left.is_by_index() && right.is_by_index() && left.width() > 0 {
            return Some(Zipped::take_from(left.index_at(left.offsets().start), left, right));
        }
        self.match_next_parts()
    }

    /// Goes on to the next parts that overlap.
    #[inline(never)]
    fn match_next_parts(&mut self) -> Option<Zipped<'a, S, R>> {
        let last = loop {
            let (left, right) = (self.left.end(End::Front).bounds()?, self.right.end(End::Front).bounds()?);
            if left.0 < right.0 {
                self.left.seek(right.0);
            } else if right.0 < left.0 {
                self.right.seek(left.0);
            }
            let (left, right) = (self.left.end(End::Front).bounds()?, self.right.end(End::Front).bounds()?);
            let (first, last) = (left.0.max(right.0), left.1.min(right.1));
            let by_index = self.left.front.is_by_index() && self.right.front.is_by_index();
            let can_list = Zipped::can_list(&self.left.front, &self.right.front);
            // A part that is by index has a slot at `first`, to which it has yet to skip.
            if first > last || (by_index || can_list) && left.0 != right.0 {
                continue;
            }
            if can_list {
                let (ours, theirs) = (self.left.front.take_through(last), self.right.front.take_through(last));
                return Some(Zipped::of_listed(first, ours, theirs));
            }
            // Where one side is much the sparser, its values are met one at a time, and nothing is listed.
            let (ours, theirs) = (self.left.front.shared(), self.right.front.shared());
            if by_index || has_more_through(ours, last) && has_more_through(theirs, last) {
                break last;
            }
            if left.0 == right.0 {
                return Some(Zipped::take_from(first, &mut self.left.front.take_slots(1), &mut self.right.front));
            }
        };
        self.matched = (self.left.front.take_through(last), self.right.front.take_through(last));
        self.given = 0;
        self.matches.clear();
        let (left, right) = &self.matched;
        if !(left.is_by_index() && right.is_by_index()) {
            self.matcher.list(left.shared(), right.shared(), &mut self.matches);
        }
        Some(Zipped::default())
    }
}

/// Whether a part has a second slot at or below an index.
#[inline]
fn has_more_through<T>(part: Part<'_, &[T]>, index: u64) -> bool {
    part.width() > 1 && part.index_at(part.offsets().start + 1) <= index
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice, M: NodeSlice<'a, Values = R>, R: Slice> Pairs<'a, N, S, M, R> {
    pub(crate) fn new(left: Parts<'a, N, S>, right: Parts<'a, M, R>) -> Self {
        let (matched, matches, given, matcher) = Default::default();
        let rest = Box::new(Rest { left, right, matched, matches, given, matcher });
        Self { stretch: Zipped::default(), rest }
    }

    /// The pairs that are left, shared.
    #[expect(clippy::type_complexity, reason = "it is this type, shared")]
    pub(crate) fn shared(&self) -> Pairs<'_, &[N::Value], &[S::Value], &[M::Value], &[R::Value]> {
        let Rest { left, right, matched, matches, given, .. } = &*self.rest;
        let (left, right, matched) = (left.shared(), right.shared(), (matched.0.shared(), matched.1.shared()));
        let rest = Rest { left, right, matched, matches: matches.clone(), given: *given, matcher: Matcher::default() };
        Pairs { stretch: self.stretch.shared(), rest: Box::new(rest) }
    }

    fn into_stretches(mut self) -> impl Iterator<Item = Zipped<'a, S, R>> {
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
            let Rest { matched, matches, given, .. } = &mut *self.rest;
            if *given < matches.len() {
                let (mut left, mut right) = mem::take(matched);
                let pairs = matches.drain(..).skip(*given).filter_map(|[ours, theirs]| {
                    let (index, ours) = (left.index_at(ours.into()), take_slot(&mut left, ours).get(ours.into())?);
                    Some((index, ours, take_slot(&mut right, theirs).get(theirs.into())?))
                });
                acc = pairs.fold(acc, &mut f);
            }
            next = self.rest.next_stretch();
        }
        acc
    }

    fn nth(&mut self, mut n: usize) -> Option<Self::Item> {
        while n >= self.stretch.len() {
            n -= mem::take(&mut self.stretch).len();
            self.stretch = self.rest.next_stretch()?;
        }
        self.stretch.skip(n);
        self.stretch.next()
    }

    fn count(self) -> usize {
        self.into_stretches().map(|stretch| stretch.len()).sum()
    }

    fn last(self) -> Option<Self::Item> {
        let mut last = self.into_stretches().filter(|stretch| stretch.len() > 0).last()?;
        last.skip(last.len() - 1);
        last.next()
    }
}
