//! A fixed number of slots, and a bit for each that tells whether it holds a value.
//!
//! In safe code it would be a `Vec<Option<T>>`, which doubles the size of a `u64` and cannot give a run as a slice.
//!
//! Invariants:
//! - `slots` is a block with a slot for a `T` for each of the bits.
//! - A bit is set exactly when its slot holds a value.
//! - `release` drops those values and frees the block.

use alloc::alloc::Layout;
use alloc::boxed::Box;
use core::marker::PhantomData;
use core::mem;
use core::ptr::NonNull;

use super::bits::Bits;
use super::block::{Address, Block};
use super::{Buffer, Labels, Part, note_moves};
use crate::unwind::finally;

pub(crate) struct SparseVec<T> {
    raw: Erased,
    owns: PhantomData<T>,
}

struct Erased {
    slots: Address,
    bits: Bits,
    release: unsafe fn(&mut Erased),
}

impl Drop for Erased {
    fn drop(&mut self) {
        // SAFETY: `release` was made for the type of the values, and this is the last use of `self`.
        unsafe { (self.release)(self) }
    }
}

/// # Safety
/// `raw` belongs to a `SparseVec<T>` and is not used again.
unsafe fn release<T>(raw: &mut Erased) {
    let drop_values = |raw: &mut &mut Erased| {
        while let Some(at) = raw.bits.extent().next() {
            raw.bits.clear(at);
            // SAFETY: the bit was set, so the slot holds a value, and it is now clear, so nothing reads it again.
            unsafe { raw.slots.cast::<T>().add(at).drop_in_place() };
        }
    };
    // SAFETY: the invariants.
    let _block = unsafe { Block::new(raw.slots, Layout::array::<T>(raw.bits.len()).expect("it was allocated")) };
    if mem::needs_drop::<T>() {
        // If one destructor panics, the second loop goes on with the rest.
        finally(raw, drop_values, drop_values);
    }
}

impl<T> SparseVec<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self::from_buffer(Buffer::with_room(capacity, 0))
    }

    /// Takes over a buffer, whose values stay in their slots.
    pub(crate) fn from_buffer(buffer: Buffer<(), T>) -> Self {
        let bits = Bits::new(buffer.capacity(), buffer.front_room()..buffer.front_room() + buffer.len());
        Self { raw: Erased { slots: buffer.into_block(), bits, release: release::<T> }, owns: PhantomData }
    }

    #[inline]
    pub(crate) fn bits(&self) -> &Bits {
        &self.raw.bits
    }

    /// Sets the number of slots, and how many of them lie before the first value. Panics if the values would not fit.
    pub(crate) fn reshape(&mut self, capacity: usize, front: usize) {
        let (extent, bits) = (self.raw.bits.extent(), self.raw.bits.moved(capacity, front));
        let [old, new] =
            [self.bits().len(), capacity].map(|slots| Layout::array::<T>(slots).expect("capacity overflow"));
        note_moves(extent.len(), 0);
        // Should a failed allocation unwind, the block and its values are leaked.
        self.raw.bits = Bits::default();
        // SAFETY: `moved` checked that the values fit at their new place. They move while the block has the larger of
        // its two sizes.
        unsafe {
            if new.size() > old.size() {
                self.raw.slots = self.raw.slots.resize(old, new);
            }
            if front != extent.start {
                self.slots().add(extent.start).copy_to(self.slots().add(front), extent.len());
            }
            if new.size() < old.size() {
                self.raw.slots = self.raw.slots.resize(old, new);
            }
        }
        self.raw.bits = bits;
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
    pub(crate) fn get(&self, at: usize) -> Option<&T> {
        // SAFETY: the bit is set, so the slot holds a value.
        self.raw.bits.contains(at).then(|| unsafe { self.slots().add(at).as_ref() })
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, at: usize) -> Option<&mut T> {
        // SAFETY: the bit is set, so the slot holds a value, and `self` is borrowed exclusively.
        self.raw.bits.contains(at).then(|| unsafe { self.slots_mut().add(at).as_mut() })
    }

    /// Panics if there is no such slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn insert(&mut self, at: usize, value: T) -> Option<T> {
        let is_new = self.raw.bits.set(at);
        note_moves(is_new.into(), 0);
        // SAFETY: the slot has a bit, so it is inside the block. It holds a value unless that bit was clear.
        unsafe {
            let slot = self.slots_mut().add(at);
            let old = (!is_new).then(|| slot.read());
            slot.write(value);
            old
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, at: usize) -> Option<T> {
        // SAFETY: the bit was set, so the slot holds a value, and it is now clear, so nothing reads it again.
        self.raw.bits.clear(at).then(|| unsafe { self.slots().add(at).read() })
    }

    /// The slots from the first value to the last, numbered from `base` at slot 0.
    #[inline]
    pub(crate) fn part(&self, base: u64) -> Part<'_, &[T]> {
        // SAFETY: the bits describe the slots, which are borrowed with `self`.
        unsafe { Part::of_slots(base, Labels::Bits(self.bits()), self.raw.slots, self.bits().extent()) }
    }

    #[inline]
    pub(crate) fn part_mut(&mut self, base: u64) -> Part<'_, &mut [T]> {
        let slots = Address::of(self.slots_mut());
        // SAFETY: the bits describe the slots, which are borrowed exclusively with `self`.
        unsafe { Part::of_slots(base, Labels::Bits(self.bits()), slots, self.bits().extent()) }
    }
}

impl SparseVec<()> {
    /// Has a value for each bit that is set. A `()` needs no writing, and a block of them no memory.
    #[inline]
    pub(crate) fn from_words(words: Box<[u64]>) -> Self {
        let mut units = Self::with_capacity(0);
        units.raw.bits = Bits::from_words(words);
        units
    }
}

impl<T: Clone> Clone for SparseVec<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_capacity(self.bits().len());
        let mut values = self.part(0);
        while let Some((at, value)) = values.pop_first() {
            copy.insert(at as usize, value.clone());
        }
        copy
    }
}
