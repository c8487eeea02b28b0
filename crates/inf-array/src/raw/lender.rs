//! Borrowing the nodes of a table in the order of their keys, which is not the order of their slots.
//!
//! Invariant: `nodes` is a table of `len` nodes, and the layout of each whose key is in `keys` may be borrowed as `S`.
//! Lending one takes its key out of `keys`, so no node is lent twice, whatever slots are asked for.

use core::marker::PhantomData;
use core::ops::Range;
use core::ptr::NonNull;

use super::Slice;

/// A node of the table. Only its layout is ever lent, so its key can be read at any time.
#[derive(Clone)]
pub(crate) struct Keyed<L> {
    pub(crate) key: u64,
    pub(crate) layout: L,
}

/// `S` is a shared or exclusive slice of layouts. Only a shared one can be cloned.
#[derive(Clone)]
pub(crate) struct Lender<S> {
    nodes: NonNull<u8>,
    len: usize,
    keys: Range<u64>,
    lends: PhantomData<S>,
}

// SAFETY: it stands for the references that it can give out.
unsafe impl<S: Send> Send for Lender<S> {}
// SAFETY: as above.
unsafe impl<S: Sync> Sync for Lender<S> {}

impl<'a, L> From<&'a [Keyed<L>]> for Lender<&'a [L]> {
    #[inline]
    fn from(nodes: &'a [Keyed<L>]) -> Self {
        Self { len: nodes.len(), nodes: nodes.into_raw(), keys: 0..u64::MAX, lends: PhantomData }
    }
}

impl<'a, L> From<&'a mut [Keyed<L>]> for Lender<&'a mut [L]> {
    #[inline]
    fn from(nodes: &'a mut [Keyed<L>]) -> Self {
        Self { len: nodes.len(), nodes: nodes.into_raw(), keys: 0..u64::MAX, lends: PhantomData }
    }
}

impl<S> Default for Lender<S> {
    #[inline]
    fn default() -> Self {
        Self { nodes: NonNull::dangling(), len: 0, keys: 0..0, lends: PhantomData }
    }
}

impl<S: Slice> Lender<S> {
    /// Lends the nodes that are left, while this one lends nothing.
    pub(crate) fn shared(&self) -> Lender<&[S::Value]> {
        Lender { nodes: self.nodes, len: self.len, keys: self.keys.clone(), lends: PhantomData }
    }

    /// Lends a node, and gives up those with lower keys, or with higher ones if `from_back`. Panics if there is no such
    /// slot, or its node was lent or given up.
    #[inline]
    pub(crate) fn take(&mut self, slot: usize, from_back: bool) -> (u64, S::Item) {
        assert!(slot < self.len);
        // SAFETY: the slot is in the table. The key is read without borrowing the layout, which is then lent only if
        // the invariant allows it.
        unsafe {
            let node = self.nodes.cast::<Keyed<S::Value>>().add(slot).as_ptr();
            let key = (*node).key;
            assert!(self.keys.contains(&key));
            if from_back {
                self.keys.end = key;
            } else {
                self.keys.start = key + 1;
            }
            (key, S::lend_one(NonNull::new_unchecked(&raw mut (*node).layout).cast(), 0))
        }
    }
}
