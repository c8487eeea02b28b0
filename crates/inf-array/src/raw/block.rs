//! Uninitialized memory that frees itself.

use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error, realloc};
use core::mem::ManuallyDrop;
use core::ptr::{self, NonNull};

/// Invariant: `start` is aligned for `layout`, and was allocated with it unless its size is 0.
pub(super) struct Block {
    start: NonNull<u8>,
    layout: Layout,
}

impl Block {
    #[inline]
    pub(super) fn new(layout: Layout) -> Self {
        let start = match layout.size() {
            0 => ptr::without_provenance_mut(layout.align()),
            // SAFETY: the size is not 0.
            _ => unsafe { alloc(layout) },
        };
        Self { start: NonNull::new(start).unwrap_or_else(|| handle_alloc_error(layout)), layout }
    }

    /// # Safety
    /// Unless the size is 0, `start` was allocated with `layout`, and nothing else frees it.
    #[inline]
    pub(super) unsafe fn from_raw(start: NonNull<u8>, layout: Layout) -> Self {
        Self { start, layout }
    }

    /// Moves a block to one of another size, which starts with the same bytes. If that fails, the old block stays.
    ///
    /// # Safety
    /// As `from_raw` for `start` and `old`. Both layouts have the same alignment, and neither size is 0.
    pub(super) unsafe fn resize(start: NonNull<u8>, old: Layout, new: Layout) -> NonNull<u8> {
        // SAFETY: the caller's promise.
        NonNull::new(unsafe { realloc(start.as_ptr(), old, new.size()) }).unwrap_or_else(|| handle_alloc_error(new))
    }

    #[inline]
    pub(super) fn into_raw(self) -> NonNull<u8> {
        ManuallyDrop::new(self).start
    }
}

impl Drop for Block {
    #[inline]
    fn drop(&mut self) {
        if self.layout.size() > 0 {
            // SAFETY: the invariant.
            unsafe { dealloc(self.start.as_ptr(), self.layout) };
        }
    }
}
