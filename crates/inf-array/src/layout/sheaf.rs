//! A borrowed node: one part, or a book's leaves.

use core::mem;

use super::{Contents, Layout, Part};
use crate::raw::Slice;
use crate::{base_of, number_of};

/// `&[Layout<T>]` or `&mut [Layout<T>]`, which stand for the two ways to borrow nodes.
pub(crate) trait Layouts<'a>: Slice {
    type Values: Slice;

    fn sheaf(key: u64, layout: Self::Item) -> Sheaf<'a, Self, Self::Values>;

    /// The positions in a leaf.
    fn positions(leaf: &Self::Value) -> &[u16];
}

macro_rules! borrowed {
    ($lend:ident $(, $mut:tt)?) => {
        impl<'a, T> Layouts<'a> for &'a $($mut)? [Layout<T>] {
            type Values = &'a $($mut)? [T];

            #[inline(always)]
            fn sheaf(key: u64, layout: Self::Item) -> Sheaf<'a, Self, Self::Values> {
                each!(layout, contents => contents.$lend(base_of(key)))
            }

            fn positions(leaf: &Layout<T>) -> &[u16] {
                if let Layout::Packed(packed) = leaf { packed.entries.keys() } else { &[] }
            }
        }
    };
}
borrowed!(lend);
borrowed!(lend_mut, mut);

/// Some leaves of the book whose chunk starts at `base`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leaves<N> {
    pub(crate) base: u64,
    leaves: N,
}

impl<'a, N: Layouts<'a>> Leaves<N> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.leaves.shared().is_empty()
    }

    pub(crate) fn shared(&self) -> Leaves<&[N::Value]> {
        Leaves { base: self.base, leaves: self.leaves.shared() }
    }

    /// Takes the leaf at one end.
    #[inline(never)]
    pub(crate) fn take(&mut self, from_back: bool) -> Option<Part<'a, N::Values>> {
        let last = self.leaves.shared().len().checked_sub(1)?;
        let (low, high) = mem::take(&mut self.leaves).split(if from_back { last } else { 1 });
        let leaf;
        (self.leaves, leaf) = if from_back { (low, high) } else { (high, low) };
        Some(N::sheaf(number_of(self.base), leaf.into_iter().next()?).part)
    }

    /// The number of leaves whose value at one end is below an index.
    fn count_below(&self, index: u64, end: fn(&[u16]) -> Option<&u16>) -> usize {
        let is_below = |&position: &u16| self.base + u64::from(position) < index;
        self.leaves.shared().partition_point(|leaf| end(N::positions(leaf)).is_some_and(is_below))
    }

    /// Gives up the leaves that have no value at or after `start`.
    pub(crate) fn skip_below(&mut self, start: u64) {
        let skipped = self.count_below(start, <[u16]>::last);
        self.leaves = mem::take(&mut self.leaves).split(skipped).1;
    }

    /// Gives up the leaves that have no value below `end`.
    pub(crate) fn skip_from(&mut self, end: u64) {
        let kept = self.count_below(end, <[u16]>::first);
        self.leaves = mem::take(&mut self.leaves).split(kept).0;
    }
}

/// The values of `part`, and then those of `leaves`. A whole node has only one of the two.
#[derive(Clone, Copy)]
pub(crate) struct Sheaf<'a, N, S> {
    pub(crate) part: Part<'a, S>,
    pub(crate) leaves: Leaves<N>,
    /// The number of values that `leaves` had when they were lent.
    in_leaves: usize,
}

pub(crate) type SharedSheaf<'a, T> = Sheaf<'a, &'a [Layout<T>], &'a [T]>;
pub(crate) type ExclusiveSheaf<'a, T> = Sheaf<'a, &'a mut [Layout<T>], &'a mut [T]>;

impl<'a, N: Slice, S> From<Part<'a, S>> for Sheaf<'a, N, S> {
    #[inline]
    fn from(part: Part<'a, S>) -> Self {
        Self { part, leaves: Leaves::default(), in_leaves: 0 }
    }
}

impl<'a, N: Layouts<'a, Values = S>, S: Slice> Sheaf<'a, N, S> {
    #[inline]
    pub(super) fn of_leaves(base: u64, leaves: N, count: usize) -> Self {
        Self { part: Part::default(), leaves: Leaves { base, leaves }, in_leaves: count }
    }

    #[inline]
    pub(crate) fn has_leaves(&self) -> bool {
        !self.leaves.is_empty()
    }

    /// The number of values, if none has been taken.
    #[inline]
    pub(crate) fn value_count(&self) -> usize {
        self.part.count() + self.in_leaves
    }

    pub(crate) fn shared(&self) -> Sheaf<'_, &[N::Value], &[S::Value]> {
        Sheaf { part: self.part.shared(), leaves: self.leaves.shared(), in_leaves: self.in_leaves }
    }

    /// The only part that may have an index. Those before it are given up.
    #[inline]
    pub(crate) fn part_for(&mut self, index: u64) -> &mut Part<'a, S> {
        if self.has_leaves() && self.part.bounds().is_none_or(|bounds| bounds.end <= index) {
            self.leaves.skip_below(index);
            self.part = self.leaves.take(false).unwrap_or_default();
        }
        &mut self.part
    }

    /// Takes the first stretch of values at consecutive indices, with the first of those.
    #[inline]
    pub(crate) fn take_run(&mut self) -> Option<(u64, S)> {
        if self.has_leaves() && self.part.width() == 0 {
            self.part = self.leaves.take(false)?;
        }
        self.part.take_run()
    }
}

impl<T> ExclusiveSheaf<'_, T> {
    #[inline]
    pub(crate) fn reborrow(&mut self) -> ExclusiveSheaf<'_, T> {
        Sheaf {
            part: self.part.reborrow(),
            leaves: Leaves { base: self.leaves.base, leaves: self.leaves.leaves },
            in_leaves: self.in_leaves,
        }
    }
}

impl<'a, N: Layouts<'a, Values = S>, S: Slice> Iterator for Sheaf<'a, N, S> {
    type Item = Part<'a, S>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.part.width() > 0 { Some(mem::take(&mut self.part)) } else { self.leaves.take(false) }
    }
}
