//! Borrowing the items of a slice in the order of their labels, which is not the order in which they lie.
//!
//! Invariant: `items` has an item for each of `labels`, and each whose label is in `low..high` may be borrowed as `S`.
//! Taking one takes its label out of that range, so no item is given twice, whatever is asked for.

use core::marker::PhantomData;

use super::Slice;
use super::block::Address;
use crate::index::End;

/// `S` is a shared or exclusive slice. Only a shared one can be copied.
#[derive(Clone, Copy)]
pub(crate) struct Disjoint<'a, S> {
    items: Address,
    labels: &'a [u64],
    low: u64,
    high: u64,
    borrows: PhantomData<S>,
}

impl<'a, S: Slice> Disjoint<'a, S> {
    /// Panics if there are more labels than items. An item whose label is `u64::MAX` cannot be taken.
    #[inline]
    pub(crate) fn new(items: S, labels: &'a [u64]) -> Self {
        let (items, len) = items.into_raw();
        assert!(labels.len() <= len, "each label has an item");
        Self { items, labels, low: 0, high: u64::MAX, borrows: PhantomData }
    }

    /// # Safety
    /// The caller ties the result to a borrow of `self` that allows `R`, or else gives up what the result has.
    #[inline]
    unsafe fn borrowed_as<R>(&self) -> Disjoint<'_, R> {
        Disjoint { items: self.items, labels: self.labels, low: self.low, high: self.high, borrows: PhantomData }
    }

    #[inline]
    pub(crate) fn shared(&self) -> Disjoint<'_, &[S::Value]> {
        // SAFETY: the result is shared, and borrows `self`.
        unsafe { self.borrowed_as() }
    }

    /// The items with labels below `label`, and the others.
    #[inline]
    pub(crate) fn split(self, label: u64) -> (Self, Self) {
        (Self { high: self.high.min(label), ..self }, Self { low: self.low.max(label), ..self })
    }

    /// Takes an item, and gives up those with lower labels, or with higher ones if from the back. Panics if there is no
    /// such item, or it was taken or given up.
    #[inline]
    pub(crate) fn take(&mut self, at: usize, side: End) -> S::Item {
        let label = self.labels[at];
        assert!(self.low <= label && label < self.high, "the item is still there");
        if side == End::Back {
            self.high = label;
        } else {
            self.low = label + 1;
        }
        // SAFETY: the item has a label, which was in the range and has now left it.
        unsafe { S::item_at(self.items, at) }
    }
}

impl<T> Disjoint<'_, &mut [T]> {
    #[inline]
    pub(crate) fn reborrow(&mut self) -> Disjoint<'_, &mut [T]> {
        // SAFETY: the result borrows `self` exclusively.
        unsafe { self.borrowed_as() }
    }
}
