//! The indices that hold a value in both of two arrays.
//!
//! Each side skips to where the other has its next value. Where two parts overlap, dense ones are zipped, and dense
//! or spread ones go by the words of their bitmaps. For any others, all the matches are first listed.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::{fmt, mem};

use crate::directory::{Parts, Shared};
use crate::layout::{Layout, Layouts, Matcher, Part};
use crate::raw::{Slice, Zipped};
use crate::{InfArray, position_of, rarely};

/// The pairs that a loop can take without a call.
type Run<'a, S, U> = Zipped<S, &'a [U]>;

/// All of a join but its current run. It is boxed, which lets the run stay in registers.
struct Rest<'a, N, S, U> {
    left: Parts<'a, N, S>,
    right: Shared<'a, U>,
    /// What is left of the two parts that were matched last.
    matched: (Part<'a, S>, Part<'a, &'a [U]>),
    /// For each match in them, how many slots of each part lie between it and the match before.
    gaps: Vec<[u16; 2]>,
    given: usize,
    matcher: Matcher,
}

struct Pairs<'a, N, S, U> {
    run: Run<'a, S, U>,
    rest: Box<Rest<'a, N, S, U>>,
}

#[inline(always)]
fn take_pair<'a, S: Slice, U>(
    parts: &mut (Part<'a, S>, Part<'a, &'a [U]>),
    gaps: [u16; 2],
) -> Option<(u64, S::Item, &'a U)> {
    let (index, left) = parts.0.take_at(gaps[0].into())?;
    Some((index, left, parts.1.take_at(gaps[1].into())?.1))
}

impl<'a, N: Layouts<'a, Values = S>, S: Slice, U> Rest<'a, N, S, U> {
    /// The next run, which may be empty.
    #[inline(never)]
    fn next_run(&mut self) -> Option<Run<'a, S, U>> {
        if let Some(&gaps) = self.gaps.get(self.given) {
            self.given += 1;
            let (index, left, right) = take_pair(&mut self.matched, gaps)?;
            return Some(Run::of_slices(index, S::of_one(left), Slice::of_one(right)));
        }
        let (left, right) = &mut self.matched;
        if !(left.is_by_index() && right.is_by_index() && left.width() > 0) {
            return self.match_next_parts();
        }
        let first = left.index_at(0);
        let width = left.width().min(64 - position_of(first) % 64);
        let (low, other_low);
        ((low, *left), (other_low, *right)) = (mem::take(left).split(width), mem::take(right).split(width));
        Some(Run::of_words(first, low, other_low))
    }

    /// Goes on to the next parts that overlap. Their run is empty unless both are dense.
    #[inline(never)]
    fn match_next_parts(&mut self) -> Option<Run<'a, S, U>> {
        let (first, end) = loop {
            let (left, right) = (self.left.end(false).bounds()?, self.right.end(false).bounds()?);
            if left.end <= right.start {
                self.left.seek(right.start);
            } else if right.end <= left.start {
                self.right.seek(left.start);
            } else {
                break (left.start.max(right.start), left.end.min(right.end));
            }
        };
        let (left, right) = (&mut self.left.front, &mut self.right.front);
        self.matched = (left.take_below(end).clip(first..end), right.take_below(end).clip(first..end));
        self.given = 0;
        self.gaps.clear();
        match &mut self.matched {
            (Part::Dense { values: left, .. }, Part::Dense { values: right, .. }) => {
                return Some(Run::of_slices(first, mem::take(left), mem::take(right)));
            }
            (left, right) if left.is_by_index() && right.is_by_index() => {}
            (left, right) => self.matcher.list(left.shared(), *right, &mut self.gaps),
        }
        Some(Run::of_slices(first, S::default(), &[]))
    }
}

impl<'a, N: Layouts<'a, Values = S>, S: Slice, U> Pairs<'a, N, S, U> {
    fn new(left: Parts<'a, N, S>, right: Shared<'a, U>) -> Self {
        let rest = Box::new(Rest {
            left,
            right,
            matched: Default::default(),
            gaps: Vec::new(),
            given: 0,
            matcher: Matcher::default(),
        });
        Self { run: Run::of_slices(0, S::default(), &[]), rest }
    }

    /// The pairs that are left, shared.
    fn shared(&self) -> Pairs<'_, &[N::Value], &[S::Value], U> {
        let Rest { left, right, matched, gaps, given, .. } = &*self.rest;
        let rest = Rest {
            left: left.shared(),
            right: right.clone(),
            matched: (matched.0.shared(), matched.1),
            gaps: gaps.clone(),
            given: *given,
            matcher: Matcher::default(),
        };
        Pairs { run: self.run.shared(), rest: Box::new(rest) }
    }
}

impl<'a, N: Layouts<'a, Values = S>, S: Slice, U> Iterator for Pairs<'a, N, S, U> {
    type Item = (u64, S::Item, &'a U);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(pair) = self.run.next() {
                return Some(pair);
            }
            rarely();
            self.run = self.rest.next_run()?;
        }
    }

    #[inline]
    fn fold<A, F: FnMut(A, Self::Item) -> A>(mut self, mut acc: A, mut f: F) -> A {
        let mut next = Some(self.run);
        while let Some(run) = next {
            acc = run.fold(acc, &mut f);
            let Rest { matched, gaps, given, .. } = &mut *self.rest;
            if *given < gaps.len() {
                let mut matched = mem::take(matched);
                acc = gaps.drain(..).skip(*given).filter_map(|gaps| take_pair(&mut matched, gaps)).fold(acc, &mut f);
            }
            next = self.rest.next_run();
        }
        acc
    }
}

/// The iterator of [`InfArray::join`].
#[must_use = "iterators are lazy"]
pub struct Join<'a, T, U>(Pairs<'a, &'a [Layout<T>], &'a [T], U>);

/// The iterator of [`InfArray::join_mut`].
#[must_use = "iterators are lazy"]
pub struct JoinMut<'a, T, U>(Pairs<'a, &'a mut [Layout<T>], &'a mut [T], U>);

impl<T, U> Clone for Join<'_, T, U> {
    fn clone(&self) -> Self {
        let Rest { left, right, gaps, .. } = &*self.0.rest;
        let (left, right, gaps) = (left.clone(), right.clone(), gaps.clone());
        Self(Pairs {
            run: self.0.run.clone(),
            rest: Box::new(Rest { left, right, gaps, matcher: Matcher::default(), ..*self.0.rest }),
        })
    }
}

macro_rules! join {
    ($name:ident, $left:ty) => {
        impl<'a, T, U> Iterator for $name<'a, T, U> {
            type Item = (u64, $left, &'a U);

            #[inline(always)]
            fn next(&mut self) -> Option<Self::Item> {
                self.0.next()
            }

            #[inline]
            fn fold<A, F: FnMut(A, Self::Item) -> A>(self, init: A, f: F) -> A {
                self.0.fold(init, f)
            }
        }

        impl<T, U> FusedIterator for $name<'_, T, U> {}

        impl<T: fmt::Debug, U: fmt::Debug> fmt::Debug for $name<'_, T, U> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($name), " "))?;
                f.debug_list().entries(self.0.shared()).finish()
            }
        }
    };
}
join!(Join, &'a T);
join!(JoinMut, &'a mut T);

/// # Joining two arrays
impl<T> InfArray<T> {
    /// Iterates over the indices that hold a value in both arrays, ascending, each with its two values.
    ///
    /// It costs by the values of the smaller array, with a search for each at worst, and runs over slices where both
    /// are dense. Its working space takes under 100 KiB.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let names = InfArray::from_iter([(1, "ada"), (2, "bob"), (1 << 40, "zoe")]);
    /// let ages = InfArray::from_iter([(2, 31), (3, 45), (1 << 40, 27)]);
    /// assert!(names.join(&ages).eq([(2, &"bob", &31), (1 << 40, &"zoe", &27)]));
    /// ```
    #[inline]
    pub fn join<'a, U>(&'a self, other: &'a InfArray<U>) -> Join<'a, T, U> {
        Join(Pairs::new(self.directory.parts(), other.directory.parts()))
    }

    /// As [`join`](Self::join), at the same cost, with this array's values mutable.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut positions = InfArray::from(vec![10, 20, 30]);
    /// let speeds = InfArray::from_iter([(1, 5)]);
    /// for (_, position, speed) in positions.join_mut(&speeds) {
    ///     *position += speed;
    /// }
    /// assert!(positions.values().eq(&[10, 25, 30]));
    /// ```
    #[inline]
    pub fn join_mut<'a, U>(&'a mut self, other: &'a InfArray<U>) -> JoinMut<'a, T, U> {
        JoinMut(Pairs::new(self.directory.parts_mut(), other.directory.parts()))
    }
}
