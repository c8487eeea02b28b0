//! An entry of the flat table.
//!
//! A dense chunk's buffer is kept out of its `Store`, in a field that is empty for any other chunk. One bounds check
//! then stands in for the tests of presence and layout too.

use alloc::vec::Vec;
use core::mem;

use crate::store::{Mut, Ref, Store};

/// Invariant: `dense` has values or is a new `Vec`, and in the first case `store` is `None`.
#[derive(Clone)]
pub(crate) struct Entry<T> {
    pub(crate) dense: Vec<T>,
    pub(crate) store: Option<Store<T>>,
}

impl<T> Entry<T> {
    pub(super) const VACANT: Self = Self { dense: Vec::new(), store: None };

    #[inline]
    pub(super) fn is_held(&self) -> bool {
        self.store.is_some() || !self.dense.is_empty()
    }

    /// Whether a value for `position` can be pushed onto `dense` without allocating.
    #[inline]
    pub(crate) fn has_room_at(&self, position: usize) -> bool {
        // A new `Vec` of a zero-sized type claims to have room.
        position == self.dense.len() && position != self.dense.capacity() && (size_of::<T>() > 0 || position > 0)
    }

    /// Gives the chunk as a `Store`. Until `close`, access to it is as correct, but slower.
    #[inline]
    pub(super) fn open(&mut self) -> &mut Store<T> {
        self.store.get_or_insert_with(|| Store::Dense(mem::take(&mut self.dense)))
    }

    #[inline]
    pub(super) fn close(&mut self) {
        if let Some(Store::Dense(values)) = &mut self.store
            && !values.is_empty()
        {
            self.dense = mem::take(values);
            self.store = None;
        }
    }

    pub(super) fn take(&mut self) -> Option<Store<T>> {
        if self.is_held() {
            self.open();
        }
        self.store.take()
    }
}

impl<'a, T> From<&'a Entry<T>> for Option<Ref<'a, T>> {
    #[inline(always)]
    fn from(entry: &'a Entry<T>) -> Self {
        if entry.dense.is_empty() { entry.store.as_ref().map(Ref::from) } else { Some(Ref::Dense(&entry.dense)) }
    }
}

impl<'a, T> From<&'a mut Entry<T>> for Option<Mut<'a, T>> {
    #[inline(always)]
    fn from(entry: &'a mut Entry<T>) -> Self {
        if entry.dense.is_empty() { entry.store.as_mut().map(Mut::from) } else { Some(Mut::Dense(&mut entry.dense)) }
    }
}
