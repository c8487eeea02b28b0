//! The slots of a spread chunk: each value in the slot of its position, and a bitmap of the slots in use.
//!
//! In safe code it would be a `Vec<Option<T>>`, which doubles the size of a `u64` and cannot lend a run as a slice.
//!
//! Invariants:
//! - `slots` is a block of `capacity` slots for a `T`.
//! - A bit is set exactly when its slot is below `capacity` and holds a value.
//! - `release` drops those values and frees the block.

use alloc::alloc::Layout;
use core::marker::PhantomData;
use core::mem;
use core::ptr::NonNull;

use super::bitmap::Bitmap;
use super::block::Block;
use super::{Buffer, SpreadSlice};
use crate::CHUNK_LEN;

pub(crate) struct Spread<T> {
    raw: Erased,
    owns: PhantomData<T>,
}

struct Erased {
    slots: NonNull<u8>,
    bits: Bitmap,
    capacity: usize,
    release: unsafe fn(&mut Erased),
}

// SAFETY: `Erased` owns its block and occurs only in `Spread<T>`, whose `PhantomData<T>` demands `T: Send`.
unsafe impl Send for Erased {}
// SAFETY: as above for `T: Sync`, and nothing is written through a shared reference.
unsafe impl Sync for Erased {}

impl Drop for Erased {
    fn drop(&mut self) {
        // SAFETY: `release` was made for the type of the values, and this is the last use of `self`.
        unsafe { (self.release)(self) }
    }
}

fn layout<T>(capacity: usize) -> Layout {
    Layout::array::<T>(capacity).expect("capacity overflow")
}

/// # Safety
/// `raw` belongs to a `Spread<T>` and is not used again.
unsafe fn release<T>(raw: &mut Erased) {
    /// Drops the values. If one panics, its own destructor goes on with the rest.
    struct Sweep<'a, T>(&'a mut Erased, PhantomData<T>);

    impl<T> Sweep<'_, T> {
        fn run(&mut self) {
            while let Some(position) = self.0.bits.extent().next() {
                self.0.bits.clear(position);
                // SAFETY: the bit was set, so the slot holds a value, and it is now clear, so nothing reads it again.
                unsafe { self.0.slots.cast::<T>().add(position).drop_in_place() };
            }
        }
    }

    impl<T> Drop for Sweep<'_, T> {
        fn drop(&mut self) {
            self.run();
        }
    }

    // SAFETY: the invariants. The block is freed even if a destructor panics.
    let _block = unsafe { Block::from_raw(raw.slots, layout::<T>(raw.capacity)) };
    if mem::needs_drop::<T>() {
        Sweep::<T>(raw, PhantomData).run();
    }
}

impl<T> Spread<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self::from_buffer(Buffer::with_room(capacity, 0))
    }

    /// Takes over a buffer, whose values stay in their slots. Panics if it is larger than a chunk.
    pub(crate) fn from_buffer(buffer: Buffer<(), T>) -> Self {
        let capacity = buffer.capacity();
        assert!(capacity <= CHUNK_LEN);
        let (slots, held) = buffer.into_raw();
        Self {
            raw: Erased { slots, bits: Bitmap::with_ones(held), capacity, release: release::<T> },
            owns: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.raw.capacity
    }

    #[inline]
    pub(crate) fn bits(&self) -> &Bitmap {
        &self.raw.bits
    }

    /// Panics if a value lies at or past `capacity`, if that is larger than a chunk, or if there are no values.
    pub(crate) fn set_capacity(&mut self, capacity: usize) {
        assert!((1..=capacity).contains(&self.raw.bits.extent().end) && capacity <= CHUNK_LEN);
        if size_of::<T>() > 0 {
            // SAFETY: both capacities reach past the last value, so neither size is 0, and the values' bytes are kept.
            self.raw.slots =
                unsafe { Block::resize(self.raw.slots, layout::<T>(self.raw.capacity), layout::<T>(capacity)) };
        }
        self.raw.capacity = capacity;
    }

    #[inline]
    fn slots(&self) -> NonNull<T> {
        self.raw.slots.cast()
    }

    /// As `slots`, for writing values of today's `T`.
    #[inline]
    fn slots_mut(&mut self) -> NonNull<T> {
        if mem::needs_drop::<T>() {
            self.raw.release = release::<T>;
        }
        self.slots()
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> Option<&T> {
        // SAFETY: the bit is set, so the slot holds a value.
        self.raw.bits.contains(position).then(|| unsafe { self.slots().add(position).as_ref() })
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        // SAFETY: the bit is set, so the slot holds a value, and `self` is borrowed exclusively.
        self.raw.bits.contains(position).then(|| unsafe { self.slots_mut().add(position).as_mut() })
    }

    /// Panics if `position` is not below the capacity.
    #[inline]
    pub(crate) fn insert(&mut self, position: usize, value: T) -> Option<T> {
        assert!(position < self.raw.capacity);
        if let Some(old) = self.get_mut(position) {
            return Some(mem::replace(old, value));
        }
        self.raw.bits.set(position);
        // SAFETY: the slot is inside the block, and was free.
        unsafe { self.slots_mut().add(position).write(value) };
        None
    }

    #[inline]
    pub(crate) fn remove(&mut self, position: usize) -> Option<T> {
        if !self.raw.bits.contains(position) {
            return None;
        }
        self.raw.bits.clear(position);
        // SAFETY: the bit was set, so the slot holds a value, and it is now clear, so nothing reads it again.
        Some(unsafe { self.slots().add(position).read() })
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> SpreadSlice<'_, &[T]> {
        // SAFETY: the bits describe the slots, which are borrowed with `self`.
        unsafe { SpreadSlice::new(self.raw.slots, &self.raw.bits, self.raw.bits.extent()) }
    }

    #[inline]
    pub(crate) fn as_mut_slice(&mut self) -> SpreadSlice<'_, &mut [T]> {
        // SAFETY: the bits describe the slots, which are borrowed exclusively with `self`.
        unsafe { SpreadSlice::new(self.slots_mut().cast(), &self.raw.bits, self.raw.bits.extent()) }
    }
}

impl<T: Clone> Clone for Spread<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.capacity());
        self.as_slice().fold((), |(), position, value| drop(copy.insert(position, value.clone())));
        copy
    }
}
