//! Uninitialized memory that frees itself.

use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error};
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
