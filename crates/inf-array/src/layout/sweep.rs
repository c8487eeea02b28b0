//! Passing many slots of one node through the user's closure. No value shifts more than once in a call.

use alloc::vec::Vec;

use super::{Contents, Layout, Node};
use crate::CHUNK_LEN;

/// The user's closure in a transform.
pub(crate) trait Update<T>: FnMut(u64, Option<T>) -> Option<T> {}

impl<T, F: FnMut(u64, Option<T>) -> Option<T>> Update<T> for F {}

/// A transform on its way through the chunk at `base`. It has yet to visit the positions from `at` to `end` that lie
/// `step` apart.
pub(crate) struct Stride<'a, T, F> {
    pub(crate) base: u64,
    pub(crate) at: usize,
    pub(crate) end: usize,
    pub(crate) step: usize,
    pub(crate) update: F,
    /// The new values that have no slot yet.
    pub(crate) fresh: &'a mut Vec<(u64, T)>,
}

impl<T, F: Update<T>> Stride<'_, T, F> {
    #[inline]
    pub(super) fn index(&self) -> u64 {
        self.base + self.at as u64
    }

    /// Visits its positions below `end`, which are known to be holes.
    #[inline]
    pub(crate) fn fill_holes_below(&mut self, end: usize) {
        let (mut at, end) = (self.at, self.end.min(end));
        while at < end {
            if let Some(value) = (self.update)(self.base + at as u64, None) {
                self.fresh.push((self.base + at as u64, value));
            }
            at += self.step;
        }
        self.at = at;
    }

    /// How far a layout that lists its keys should `pass` each of its values in one go. A long step lands a few times
    /// in a chunk, so it does not pay to pass the values between.
    #[inline]
    pub(super) fn end_of_pass(&self) -> usize {
        if self.step >= CHUNK_LEN / 16 { self.at + 1 } else { self.end }
    }

    /// Visits the holes before the next value, and then that value if a step lands on it.
    #[inline]
    pub(super) fn pass(&mut self, position: usize, slot: &mut Option<T>) {
        self.fill_holes_below(position);
        if self.at == position {
            self.at += self.step;
            *slot = (self.update)(self.base + position as u64, slot.take());
        }
    }
}

impl<T> Node<T> {
    /// Drops the values at and after index `from` that `keep` refuses.
    pub(crate) fn retain(&mut self, mut from: u64, mut keep: impl FnMut(u64, &mut T) -> bool) {
        loop {
            let (offsets, base) = (self.offsets_in(from..u64::MAX), self.base());
            let refused = each!(&mut self.layout, contents => contents.retain(base, offsets, &mut keep));
            let Some(offset) = refused else { return };
            from = self.index_at(offset) + 1;
            self.remove(offset);
        }
    }

    /// Takes a stride to its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn transform(&mut self, stride: &mut Stride<'_, T, impl Update<T>>) {
        while stride.at < stride.end {
            if !self.rewrite_dense(stride) {
                each!(&mut self.layout, contents => contents.transform(stride));
            }
        }
    }
}
