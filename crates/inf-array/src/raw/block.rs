//! Memory without a type: an address, and an allocation that frees itself.

use alloc::alloc::{Layout, alloc, dealloc, handle_alloc_error, realloc};
use core::ptr::{self, NonNull};

/// A pointer that leaves `Send` and `Sync` to the `PhantomData` beside it, which names what is owned or borrowed there.
/// So values that are bound to a thread stay there, in each type of this folder:
///
/// ```
/// use inf_array::{ChunkMut, InfArray, Iter, IterMut, JoinMut};
/// fn send<T: Send>() {}
/// fn sync<T: Sync>() {}
/// send::<(InfArray<u8>, Iter<u8>, IterMut<u8>, JoinMut<u8, u8>)>();
/// sync::<(InfArray<u8>, ChunkMut<u8>)>();
/// ```
/// ```compile_fail,E0277
/// fn send<T: Send>() {}
/// send::<inf_array::InfArray<std::rc::Rc<u8>>>();
/// ```
/// ```compile_fail,E0277
/// fn sync<T: Sync>() {}
/// sync::<inf_array::InfArray<std::cell::Cell<u8>>>();
/// ```
/// ```compile_fail,E0277
/// fn send<T: Send>() {}
/// send::<inf_array::Iter<std::cell::Cell<u8>>>();
/// ```
/// ```compile_fail,E0277
/// fn send<T: Send>() {}
/// send::<inf_array::IterMut<std::rc::Rc<u8>>>();
/// ```
/// ```compile_fail,E0277
/// fn send<T: Send>() {}
/// send::<inf_array::JoinMut<u8, std::cell::Cell<u8>>>();
/// ```
/// ```compile_fail,E0277
/// fn sync<T: Sync>() {}
/// sync::<inf_array::ChunkMut<std::cell::Cell<u8>>>();
/// ```
#[derive(Clone, Copy)]
pub(crate) struct Address(NonNull<u8>);

// SAFETY: an address alone gives no access. Each type that reads through one has a `PhantomData` of what it reaches.
unsafe impl Send for Address {}
// SAFETY: as above, and those types write nothing through a shared reference.
unsafe impl Sync for Address {}

impl Address {
    #[inline]
    pub(super) const fn of<T: ?Sized>(pointer: NonNull<T>) -> Self {
        Self(pointer.cast())
    }

    #[inline]
    pub(super) fn cast<T>(self) -> NonNull<T> {
        self.0.cast()
    }

    /// A new block, which is not allocated if its size is 0.
    #[inline]
    pub(super) fn allocate(layout: Layout) -> Self {
        let start = match layout.size() {
            0 => ptr::without_provenance_mut(layout.align()),
            // SAFETY: the size is not 0.
            _ => unsafe { alloc(layout) },
        };
        Self(NonNull::new(start).unwrap_or_else(|| handle_alloc_error(layout)))
    }

    /// Gives a block another size, and keeps the bytes that fit. The allocator can often do that without a copy.
    ///
    /// # Safety
    /// As `Block::new` with `old`, and both have the same alignment. The old address is not used again.
    pub(super) unsafe fn resize(self, old: Layout, new: Layout) -> Self {
        // SAFETY: the caller's promise, and `realloc` gets no size of 0.
        unsafe {
            if old.size() == 0 || new.size() == 0 {
                drop(Block::new(self, old));
                return Self::allocate(new);
            }
            Self(NonNull::new(realloc(self.0.as_ptr(), old, new.size())).unwrap_or_else(|| handle_alloc_error(new)))
        }
    }
}

/// The containers count their slots in 16 bits. Panics if there are more.
#[inline]
pub(super) fn short(slots: usize) -> u16 {
    u16::try_from(slots).expect("a block has under 2^16 slots")
}

/// Frees a block when it is dropped, so also if a destructor of its values panics.
pub(super) struct Block(Address, Layout);

impl Block {
    /// # Safety
    /// Unless the size is 0, `start` was allocated with `layout`, and nothing else frees it.
    #[inline]
    pub(super) unsafe fn new(start: Address, layout: Layout) -> Self {
        Self(start, layout)
    }
}

impl Drop for Block {
    #[inline]
    fn drop(&mut self) {
        if self.1.size() > 0 {
            // SAFETY: the promise that was made to `new`.
            unsafe { dealloc(self.0.0.as_ptr(), self.1) };
        }
    }
}
