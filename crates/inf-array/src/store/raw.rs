//! All the `unsafe` of the crate: the spread layout, passing a `Vec`'s values through a closure in place, and a search
//! with wider vectors.
//!
//! In safe code a spread chunk would be a `Vec<Option<T>>`, which doubles the size of a `u64` and cannot lend a run of
//! values as a slice.
//!
//! Invariants of a `Spread<T>`:
//! - `slots` and `capacity` are the parts of a `Vec<MaybeUninit<T>>`.
//! - A bit is set exactly when its slot is below `capacity` and holds a value. `count` is the number of set bits.
//! - `release` drops those values and frees the buffer.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop, MaybeUninit};
use core::ops::Range;
use core::ptr::{self, NonNull};
use core::slice;

use super::bitmap::{Bitmap, Ones};
use crate::CHUNK_LEN;

/// Each value in the slot of its position, and a bitmap of the slots in use.
pub(crate) struct Spread<T> {
    raw: Erased,
    owns: PhantomData<T>,
}

/// The destructor lives on a type without `T`. An `impl<T> Drop` would make the borrow checker insist that whatever
/// the values borrow outlives the array, which it does not ask of a `Vec`. `PhantomData<T>` still tells it that values
/// of `T` are dropped.
struct Erased {
    slots: NonNull<u8>,
    bits: Box<Bitmap>,
    count: usize,
    capacity: usize,
    release: unsafe fn(&mut Erased),
}

// SAFETY: `Erased` owns its buffer and occurs only in `Spread<T>`, whose `PhantomData<T>` demands `T: Send`.
unsafe impl Send for Erased {}
// SAFETY: as above for `T: Sync`, and nothing is written through a shared reference.
unsafe impl Sync for Erased {}

impl Drop for Erased {
    fn drop(&mut self) {
        // SAFETY: `release` was made for the type of the values, and this is the last use of `self`.
        unsafe { (self.release)(self) }
    }
}

/// # Safety
/// `raw` belongs to a `Spread<T>` and is not used again.
unsafe fn release<T>(raw: &mut Erased) {
    // SAFETY: these are a `Vec`'s parts. With length 0 it only frees the buffer, even if a destructor panics below.
    let _buffer = unsafe { Vec::from_raw_parts(raw.slots.cast::<T>().as_ptr(), 0, raw.capacity) };
    if mem::needs_drop::<T>() {
        Sweep::<T> { raw, from: 0, values: PhantomData }.run();
    }
}

/// Drops the values of a `Spread<T>` from a position on. If one panics, its own destructor goes on with the rest.
struct Sweep<'a, T> {
    raw: &'a mut Erased,
    from: usize,
    values: PhantomData<T>,
}

impl<T> Sweep<'_, T> {
    fn run(&mut self) {
        while let Some(position) = self.raw.bits.next_one(self.from) {
            self.raw.bits.flip(position);
            self.raw.count -= 1;
            self.from = position;
            // SAFETY: the bit was set, so the slot holds a value, and it is now clear, so nothing reads it again.
            unsafe { self.raw.slots.cast::<T>().add(position).drop_in_place() };
        }
        self.from = CHUNK_LEN;
    }
}

impl<T> Drop for Sweep<'_, T> {
    fn drop(&mut self) {
        self.run();
    }
}

impl<T> Spread<T> {
    /// Takes over a buffer, whose values get the first positions.
    pub(super) fn from_vec(values: Vec<T>) -> Self {
        assert!(values.len() <= CHUNK_LEN);
        let bits = Box::new(Bitmap::with_prefix(values.len()));
        let mut values = ManuallyDrop::new(values);
        let (count, capacity) = (values.len(), values.capacity());
        let slots = NonNull::new(values.as_mut_ptr().cast()).expect("a Vec's pointer is not null");
        Self { raw: Erased { slots, bits, count, capacity, release: release::<T> }, owns: PhantomData }
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.raw.count
    }

    /// The number of slots, which is `usize::MAX` for a zero-sized type.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.raw.capacity
    }

    #[inline]
    pub(super) fn bits(&self) -> &Bitmap {
        &self.raw.bits
    }

    /// Panics if a value lies at or past `capacity`.
    pub(super) fn set_capacity(&mut self, capacity: usize) {
        assert!(self.raw.bits.next_one(capacity).is_none());
        let (old, kept) = (self.raw.capacity, self.raw.capacity.min(capacity));
        // SAFETY: these are a `Vec`'s parts and `MaybeUninit` is always valid. If reserving panics, they stay ours.
        let mut slots = ManuallyDrop::new(unsafe { Vec::from_raw_parts(self.slots().as_ptr(), kept, old) });
        slots.reserve_exact(capacity - kept);
        slots.shrink_to(capacity);
        self.raw.capacity = slots.capacity();
        self.raw.slots = NonNull::new(slots.as_mut_ptr().cast()).expect("a Vec's pointer is not null");
    }

    #[inline]
    fn slots(&self) -> NonNull<MaybeUninit<T>> {
        self.raw.slots.cast()
    }

    /// The slots, for writing. Covariance may have turned `T` into a supertype since `release` was chosen, and values
    /// written from now on need that type's destructor.
    #[inline]
    fn slots_mut(&mut self) -> NonNull<MaybeUninit<T>> {
        if mem::needs_drop::<T>() {
            self.raw.release = release::<T>;
        }
        self.slots()
    }

    #[inline]
    pub(crate) fn get(&self, position: usize) -> Option<&T> {
        let slot = self.slots().as_ptr().wrapping_add(position);
        // SAFETY: the bit is set, so the slot holds a value.
        self.raw.bits.contains(position).then(|| unsafe { (*slot).assume_init_ref() })
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        // SAFETY: the bit is set, so the slot holds a value, and `self` is borrowed exclusively.
        self.raw.bits.contains(position).then(|| unsafe { self.slots_mut().add(position).cast().as_mut() })
    }

    /// Panics if `position` is not below the capacity.
    #[inline]
    pub(crate) fn insert(&mut self, position: usize, value: T) -> Option<T> {
        assert!(position < self.raw.capacity);
        if let Some(old) = self.get_mut(position) {
            return Some(mem::replace(old, value));
        }
        self.raw.bits.flip(position);
        self.raw.count += 1;
        // SAFETY: the slot is inside the buffer, and was free.
        unsafe { self.slots_mut().add(position).cast().write(value) };
        None
    }

    #[inline]
    pub(crate) fn remove(&mut self, position: usize) -> Option<T> {
        if !self.raw.bits.contains(position) {
            return None;
        }
        self.raw.bits.flip(position);
        self.raw.count -= 1;
        // SAFETY: the bit was set, so the slot holds a value, and it is now clear, so nothing reads it again.
        Some(unsafe { self.slots().add(position).cast().read() })
    }

    /// Drops the values at and past `from`, all of them even if one panics.
    pub(super) fn truncate(&mut self, from: usize) {
        Sweep::<T> { raw: &mut self.raw, from, values: PhantomData }.run();
    }

    #[inline]
    pub(super) fn iter(&self, range: Range<usize>) -> Iter<'_, &T> {
        Iter { slots: self.raw.slots, ones: self.raw.bits.ones(range), lends: PhantomData }
    }

    #[inline]
    pub(super) fn iter_mut(&mut self, range: Range<usize>) -> Iter<'_, &mut T> {
        Iter { slots: self.slots_mut().cast(), ones: self.raw.bits.ones(range), lends: PhantomData }
    }

    pub(super) fn runs(&self) -> Runs<'_, &[T]> {
        Runs { slots: self.raw.slots, bits: &self.raw.bits, from: 0, lends: PhantomData }
    }

    pub(super) fn runs_mut(&mut self) -> Runs<'_, &mut [T]> {
        Runs { slots: self.slots_mut().cast(), bits: &self.raw.bits, from: 0, lends: PhantomData }
    }
}

/// A reference into the slots of a `Spread`.
pub(crate) trait Lend {
    /// # Safety
    /// The slots at `positions`, of which there is at least one, hold values that may be borrowed as `Self`.
    unsafe fn lend(slots: NonNull<u8>, positions: Range<usize>) -> Self;
}

macro_rules! lend {
    ($reference:ty, |$first:ident, $len:pat_param| $body:expr) => {
        impl<T> Lend for $reference {
            #[inline]
            unsafe fn lend(slots: NonNull<u8>, positions: Range<usize>) -> Self {
                // SAFETY: the caller's promise.
                unsafe {
                    let ($first, $len) = (slots.cast::<T>().add(positions.start).as_ptr(), positions.len());
                    $body
                }
            }
        }
    };
}
lend!(&T, |first, _| &*first);
lend!(&mut T, |first, _| &mut *first);
lend!(&[T], |first, len| slice::from_raw_parts(first, len));
lend!(&mut [T], |first, len| slice::from_raw_parts_mut(first, len));

/// Positions with their values. `R` is `&'a T` or `&'a mut T`, so only the first kind can be cloned.
#[derive(Clone)]
pub(crate) struct Iter<'a, R> {
    slots: NonNull<u8>,
    ones: Ones<'a>,
    lends: PhantomData<R>,
}

/// Maximal runs with their first positions. `R` is `&'a [T]` or `&'a mut [T]`.
#[derive(Clone)]
pub(crate) struct Runs<'a, R> {
    slots: NonNull<u8>,
    bits: &'a Bitmap,
    from: usize,
    lends: PhantomData<R>,
}

// SAFETY: it stands for the references `R` that it has yet to give out.
unsafe impl<R: Send> Send for Iter<'_, R> {}
// SAFETY: as above.
unsafe impl<R: Sync> Sync for Iter<'_, R> {}
// SAFETY: as above.
unsafe impl<R: Send> Send for Runs<'_, R> {}
// SAFETY: as above.
unsafe impl<R: Sync> Sync for Runs<'_, R> {}

impl<R> Default for Iter<'_, R> {
    #[inline]
    fn default() -> Self {
        Self { slots: NonNull::dangling(), ones: Ones::default(), lends: PhantomData }
    }
}

impl<R: Lend> Iterator for Iter<'_, R> {
    type Item = (usize, R);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: `ones` gives each set bit once, and the `Spread` is borrowed as `R` requires.
        self.ones.next().map(|at| (at, unsafe { R::lend(self.slots, at..at + 1) }))
    }

    #[inline]
    fn fold<A, F: FnMut(A, Self::Item) -> A>(self, init: A, mut f: F) -> A {
        // SAFETY: as in `next`.
        self.ones.fold(init, |acc, at| f(acc, (at, unsafe { R::lend(self.slots, at..at + 1) })))
    }
}

impl<R: Lend> DoubleEndedIterator for Iter<'_, R> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        // SAFETY: as in `next`.
        self.ones.next_back().map(|at| (at, unsafe { R::lend(self.slots, at..at + 1) }))
    }
}

impl<R: Lend> Iterator for Runs<'_, R> {
    type Item = (usize, R);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let run = self.bits.next_run(self.from)?;
        self.from = run.end;
        // SAFETY: every bit of the run is set, runs do not overlap, and the `Spread` is borrowed as `R` requires.
        Some((run.start, unsafe { R::lend(self.slots, run) }))
    }
}

/// Moves every `step`th value of `values[offsets]` through `update` and back, and leaves `offsets.start` at the first
/// offset not finished. When `update` gives `None` or panics, that value is gone: the rest shift down, as after
/// `Vec::remove`, and the walk stops with `offsets.start` on it.
#[inline]
pub(crate) fn rewrite<T>(
    values: &mut Vec<T>,
    offsets: &mut Range<usize>,
    step: usize,
    mut update: impl FnMut(usize, T) -> Option<T>,
) {
    /// While this lives, the value at `at` may have been moved out.
    struct Gap<'a, T> {
        values: &'a mut Vec<T>,
        at: usize,
        report: &'a mut usize,
    }

    impl<T> Drop for Gap<'_, T> {
        fn drop(&mut self) {
            *self.report = self.at;
            let len = self.values.len() - 1;
            // SAFETY: `at <= len` is the one slot without a value. The copy closes it, and the length drops the
            // duplicate that this leaves at the end.
            unsafe {
                let gap = self.values.as_mut_ptr().add(self.at);
                ptr::copy(gap.add(1), gap, len - self.at);
                self.values.set_len(len);
            }
        }
    }

    let (mut at, end) = (offsets.start, offsets.end.min(values.len()));
    let first = values.as_mut_ptr();
    while at < end {
        let gap = Gap { values, at, report: &mut offsets.start };
        // SAFETY: `at` is in bounds. Either a value is written back, or `gap` is dropped and closes the slot.
        let Some(value) = update(at, unsafe { first.add(at).read() }) else { return };
        mem::forget(gap);
        // SAFETY: the slot was emptied just above, and `update` cannot reach the vector.
        unsafe { first.add(at).write(value) };
        at += step;
    }
    offsets.start = at;
}

/// `values.contains(needle)`, with AVX2 where the processor has it. Baseline x86-64 cannot compare 64-bit lanes.
#[inline]
pub(super) fn contains<T: PartialEq>(values: &[T], needle: &T) -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        cpufeatures::new!(avx2, "avx2");

        #[target_feature(enable = "avx2")]
        fn with_avx2<T: PartialEq>(values: &[T], needle: &T) -> bool {
            values.contains(needle)
        }

        // A short slice would not repay the call.
        if values.len() >= 64 && avx2::get() {
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(values, needle) };
        }
    }
    values.contains(needle)
}
