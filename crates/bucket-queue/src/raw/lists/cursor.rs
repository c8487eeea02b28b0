//! Visiting a list's values one by one.

use super::{Lists, Slots};
use core::marker::PhantomData;

/// The part of a list that is still to be visited: none if `next` is 0.
pub(super) struct Cursor<V, const SCALE: u32> {
    pub(super) slots: Slots<V, SCALE>,
    pub(super) next: u32,
    pub(super) tail: u32,
}

impl<V, const SCALE: u32> Cursor<V, SCALE> {
    /// # Safety
    ///
    /// `tail` is 0, or the last slot of a list in `slots`.
    #[inline]
    pub(super) unsafe fn new(slots: Slots<V, SCALE>, tail: u32) -> Self {
        // SAFETY: the last block of a list has a link.
        let next = if tail == 0 { 0 } else { unsafe { slots.link(tail).read() } };
        Self { slots, next, tail }
    }

    /// # Safety
    ///
    /// The list's slots and links have not moved or changed since the cursor began.
    #[inline]
    pub(super) unsafe fn next(&mut self) -> Option<*mut V> {
        let slot = Some(self.next).filter(|&slot| slot != 0)?;
        self.next = if slot == self.tail {
            0
        } else if slot & Lists::<V, SCALE>::LINK == 0 {
            // SAFETY: `slot` is in a block of the list.
            unsafe { self.slots.link(slot).read() }
        } else {
            slot - 1
        };
        Some(self.slots.value(slot))
    }
}

pub(crate) struct Iter<'a, V, const SCALE: u32> {
    pub(super) cursor: Cursor<V, SCALE>,
    pub(super) lists: PhantomData<&'a Lists<V, SCALE>>,
}

// SAFETY: it gives nothing but `&V`.
unsafe impl<V: Sync, const SCALE: u32> Send for Iter<'_, V, SCALE> {}
// SAFETY: as for `Send`.
unsafe impl<V: Sync, const SCALE: u32> Sync for Iter<'_, V, SCALE> {}

impl<'a, V, const SCALE: u32> Iterator for Iter<'a, V, SCALE> {
    type Item = &'a V;

    #[inline]
    fn next(&mut self) -> Option<&'a V> {
        // SAFETY: the lists are borrowed for `'a`.
        unsafe { self.cursor.next().map(|value| &*value) }
    }
}

impl<V, const SCALE: u32> Clone for Iter<'_, V, SCALE> {
    fn clone(&self) -> Self {
        Self { cursor: Cursor { slots: Slots(self.cursor.slots.0), ..self.cursor }, lists: PhantomData }
    }
}
