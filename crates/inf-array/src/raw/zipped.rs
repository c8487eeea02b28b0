//! Two slices that are walked in step with one counter. Unlike `Zip`, it can show what it has left.
//!
//! Invariant: the slots of both from `at` to `end` hold values that may be borrowed, on the left as `S` is.

use core::marker::PhantomData;
use core::ptr::NonNull;

use super::Slice;

#[derive(Clone)]
pub(crate) struct Zipped<S, R> {
    left: NonNull<u8>,
    right: NonNull<u8>,
    /// The index of offset 0.
    first: u64,
    at: usize,
    end: usize,
    lends: PhantomData<(S, R)>,
}

// SAFETY: it stands for the two slices.
unsafe impl<S: Send, R: Send> Send for Zipped<S, R> {}
// SAFETY: as above.
unsafe impl<S: Sync, R: Sync> Sync for Zipped<S, R> {}

impl<S: Slice, R: Slice> Zipped<S, R> {
    #[inline(always)]
    pub(crate) fn new(first: u64, left: S, right: R) -> Self {
        let end = left.shared().len().min(right.shared().len());
        Self { left: left.into_raw(), right: right.into_raw(), first, at: 0, end, lends: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<(u64, S::Item, R::Item)> {
        let at = self.at;
        if at == self.end {
            return None;
        }
        self.at += 1;
        // SAFETY: the offset was left, and is no longer.
        unsafe { Some((self.first + at as u64, S::lend_one(self.left, at), R::lend_one(self.right, at))) }
    }

    /// What is left, after the index of its first pair.
    #[inline]
    pub(crate) fn into_slices(self) -> (u64, S, R) {
        let Self { left, right, first, at, end, .. } = self;
        // SAFETY: these slots are left, and `self` is consumed.
        unsafe { (first + at as u64, S::lend(left, at..end), R::lend(right, at..end)) }
    }

    /// Lends what is left, while this one lends nothing.
    pub(crate) fn shared(&self) -> Zipped<&[S::Value], &[R::Value]> {
        let Self { left, right, first, at, end, .. } = *self;
        Zipped { left, right, first, at, end, lends: PhantomData }
    }
}
