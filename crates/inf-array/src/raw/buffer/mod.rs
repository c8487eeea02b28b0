//! A vector with room at both ends, and a label beside each value.
//!
//! One allocation holds `capacity` slots for values and then as many for labels. With `()` for a label, it is laid out
//! as the buffer of a `Vec<T>`.
//!
//! Invariants:
//! - `values` and `labels` point at slot `front` of their columns, in a block of `layout::<L, T>(capacity)`.
//! - `front + len <= capacity`, and exactly the `len` slots from `front` on are initialized, in both columns.
//! - `release` drops those values and frees the block.

mod in_place;

use alloc::alloc::Layout;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::{self, ManuallyDrop, MaybeUninit};
use core::ops::Range;
use core::ptr::NonNull;
use core::slice;

use super::block::{Address, Block, short};
use super::note_moves;
use crate::index::End;
use crate::tuning::shifted_side;

pub(crate) struct Buffer<L, T> {
    raw: Erased,
    owns: PhantomData<(L, T)>,
}

struct Erased {
    values: Address,
    labels: Address,
    len: u32,
    front: u16,
    /// The capacity less `front`.
    reach: u16,
    release: unsafe fn(&mut Erased),
}

impl Drop for Erased {
    #[inline]
    fn drop(&mut self) {
        if self.front + self.reach > 0 {
            // SAFETY: `release` was made for the types of the contents, and this is the last use of `self`.
            unsafe { (self.release)(self) }
        }
    }
}

/// The layout of a block, and where its labels start.
#[inline]
fn layout<L, T>(capacity: u16) -> (Layout, usize) {
    let both =
        Layout::array::<T>(capacity.into()).and_then(|values| values.extend(Layout::array::<L>(capacity.into())?));
    both.expect("capacity overflow")
}

/// # Safety
/// `raw` belongs to a `Buffer<L, T>` and is not used again.
unsafe fn release<L, T>(raw: &mut Erased) {
    let values = raw.values.cast::<T>();
    // SAFETY: the invariants. The block is freed even if a destructor panics.
    unsafe {
        let _block = Block::new(Address::of(values.sub(raw.front.into())), layout::<L, T>(raw.front + raw.reach).0);
        NonNull::slice_from_raw_parts(values, raw.len as usize).drop_in_place();
    }
}

impl<L: Copy, T> Buffer<L, T> {
    pub(crate) const ENTRY_BYTES: usize = size_of::<L>() + size_of::<T>();

    #[inline]
    pub(crate) const fn new() -> Self {
        Self::at(NonNull::dangling(), NonNull::dangling(), 0, 0)
    }

    /// A buffer without values, for which the caller keeps the invariants.
    #[inline]
    const fn at(values: NonNull<T>, labels: NonNull<L>, front: u16, reach: u16) -> Self {
        let (values, labels) = (Address::of(values), Address::of(labels));
        Self { raw: Erased { values, labels, len: 0, front, reach, release: release::<L, T> }, owns: PhantomData }
    }

    /// An empty buffer that has `front` of its slots before the first value. Panics past `u16::MAX` slots.
    #[inline]
    pub(crate) fn with_room(capacity: usize, front: usize) -> Self {
        assert!(front <= capacity, "the front lies in the block");
        let (layout, labels_at) = layout::<L, T>(short(capacity));
        let start = Address::allocate(layout).cast::<u8>();
        // SAFETY: slot `front` is in each column, or at its end.
        let (values, labels) = unsafe { (start.cast::<T>().add(front), start.add(labels_at).cast::<L>().add(front)) };
        Self::at(values, labels, front as u16, (capacity - front) as u16)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.raw.len as usize
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.front_room() + usize::from(self.raw.reach)
    }

    #[inline]
    pub(crate) fn front_room(&self) -> usize {
        self.raw.front.into()
    }

    #[inline]
    pub(crate) fn back_room(&self) -> usize {
        usize::from(self.raw.reach) - self.len()
    }

    #[inline]
    fn first_label(&self) -> NonNull<L> {
        self.raw.labels.cast()
    }

    #[inline]
    fn first_value(&self) -> NonNull<T> {
        self.raw.values.cast()
    }

    /// As `first_value`, for writing values of today's `T`.
    #[inline]
    fn first_value_mut(&mut self) -> NonNull<T> {
        if mem::needs_drop::<T>() {
            self.raw.release = release::<L, T>;
        }
        self.first_value()
    }

    #[inline]
    pub(crate) fn labels(&self) -> &[L] {
        // SAFETY: these slots are initialized.
        unsafe { slice::from_raw_parts(self.first_label().as_ptr(), self.len()) }
    }

    #[inline]
    pub(crate) fn values(&self) -> &[T] {
        // SAFETY: these slots are initialized.
        unsafe { slice::from_raw_parts(self.first_value().as_ptr(), self.len()) }
    }

    #[inline]
    pub(crate) fn columns_mut(&mut self) -> (&[L], &mut [T]) {
        // SAFETY: these slots are initialized, `self` is borrowed exclusively, and the columns do not overlap.
        let values = unsafe { slice::from_raw_parts_mut(self.first_value_mut().as_ptr(), self.len()) };
        (self.labels(), values)
    }

    /// Copies `count` slots of both columns. Offsets count from the first value.
    ///
    /// # Safety
    /// Both stretches lie in the block.
    #[inline]
    unsafe fn shift(&mut self, from: usize, to: isize, count: usize) {
        if count > 0 {
            note_moves(0, count);
            // SAFETY: the caller's promise.
            unsafe {
                self.first_value().add(from).copy_to(self.first_value().offset(to), count);
                self.first_label().add(from).copy_to(self.first_label().offset(to), count);
            }
        }
    }

    /// Moves `front`, and no value.
    ///
    /// # Safety
    /// It stays within `0..=capacity`, and the caller restores the invariants.
    #[inline]
    unsafe fn move_front(&mut self, by: isize) {
        debug_assert!(self.front_room().checked_add_signed(by).is_some_and(|front| front <= self.capacity()));
        // SAFETY: the caller's promise.
        unsafe {
            self.raw.values = Address::of(self.first_value().offset(by));
            self.raw.labels = Address::of(self.first_label().offset(by));
        }
        self.raw.front = self.raw.front.wrapping_add(by as u16);
        self.raw.reach = self.raw.reach.wrapping_sub(by as u16);
    }

    /// Closes a gap by shifting the side that an insert there would shift back.
    ///
    /// # Safety
    /// `gap` lies in `0..=len`, is not backward, and its values have been moved out.
    #[inline]
    unsafe fn close(&mut self, gap: Range<usize>) {
        debug_assert!(gap.start <= gap.end && gap.end <= self.len());
        let (width, after) = (gap.end - gap.start, self.len() - gap.end);
        // SAFETY: every slot named is below `len`, and the values end up side by side from `front` on.
        unsafe {
            if shifted_side(Self::ENTRY_BYTES, gap.start, after) == End::Front {
                self.shift(0, width as isize, gap.start);
                self.move_front(width as isize);
            } else {
                self.shift(gap.end, gap.start as isize, after);
            }
        }
        self.raw.len -= width as u32;
    }

    /// Shifts the values on one side of `offset`. Panics unless `offset <= len` and that side has room.
    #[inline]
    pub(crate) fn insert(&mut self, offset: usize, side: End, label: L, value: T) {
        assert!(offset <= self.len(), "the offset is among the values");
        assert!(side.pick(self.front_room(), self.back_room()) > 0, "there is room");
        note_moves(1, 0);
        // SAFETY: the side that shifts has a free slot, and the shift leaves the slot at `offset` free.
        unsafe {
            if side == End::Front {
                self.shift(0, -1, offset);
                self.move_front(-1);
            } else {
                self.shift(offset, offset as isize + 1, self.len() - offset);
            }
            self.raw.len += 1;
            self.first_label().add(offset).write(label);
            self.first_value_mut().add(offset).write(value);
        }
    }

    /// Panics if there is no room at the back.
    #[inline]
    pub(crate) fn push(&mut self, label: L, value: T) {
        assert!(self.back_room() > 0, "there is room");
        let offset = self.len();
        self.raw.len += 1;
        // SAFETY: the slot is in the block, and was free.
        unsafe {
            self.first_label().add(offset).write(label);
            self.first_value_mut().add(offset).write(value);
        }
    }

    /// Panics unless `offset < len`.
    #[inline]
    pub(crate) fn remove(&mut self, offset: usize) -> T {
        assert!(offset < self.len(), "the offset is among the values");
        // SAFETY: the slot holds a value, and is closed once that is moved out.
        unsafe {
            let value = self.first_value().add(offset).read();
            self.close(offset..offset + 1);
            value
        }
    }

    #[inline]
    pub(crate) fn pop(&mut self, side: End) -> Option<(L, T)> {
        let last = self.len().checked_sub(1)?;
        let offset = if side == End::Back { last } else { 0 };
        self.raw.len -= 1;
        // SAFETY: the slot holds a value, and is outside the buffer once that is moved out.
        unsafe {
            let entry = (self.first_label().add(offset).read(), self.first_value().add(offset).read());
            self.move_front((side == End::Front).into());
            Some(entry)
        }
    }

    /// Moves a stretch of values to the back of `target`, each with the label that `relabel` makes of its own. Panics
    /// if that lacks the room, or this the values.
    #[inline]
    pub(crate) fn move_to<J: Copy>(
        &mut self,
        offsets: Range<usize>,
        target: &mut Buffer<J, T>,
        mut relabel: impl FnMut(L) -> J,
    ) {
        let (labels, at) = (&self.labels()[offsets.clone()], target.len());
        let count = labels.len();
        assert!(count <= target.back_room(), "there is room");
        note_moves(count, 0);
        // SAFETY: the source slots hold values, and the target's are free and in another block. No value has moved when
        // `relabel` runs, and the gap is closed afterwards.
        unsafe {
            let new_labels =
                slice::from_raw_parts_mut(target.first_label().add(at).cast::<MaybeUninit<J>>().as_ptr(), count);
            new_labels.iter_mut().zip(labels).for_each(|(slot, &label)| _ = slot.write(relabel(label)));
            self.first_value().add(offsets.start).copy_to_nonoverlapping(target.first_value_mut().add(at), count);
            self.close(offsets);
        }
        target.raw.len += count as u32;
    }

    /// Sets the number of slots, and how many of them lie before the values. Panics if the values would not fit.
    pub(crate) fn reshape(&mut self, capacity: usize, front: usize) {
        assert!(front.saturating_add(self.len()) <= capacity, "the values fit");
        // A plain vector that grows may be able to stay where it is.
        if size_of::<L>() == 0 && front == 0 && self.front_room() == 0 && capacity > self.capacity() {
            let capacity = short(capacity);
            note_moves(self.len(), 0);
            let (old, new) = (layout::<L, T>(self.raw.reach).0, layout::<L, T>(capacity).0);
            // SAFETY: the block starts at the first value and holds only values, whose bytes are kept.
            self.raw.values = unsafe { self.raw.values.resize(old, new) };
            (self.raw.labels, self.raw.reach) = (Address::of(NonNull::<L>::dangling()), capacity);
        } else if capacity != self.capacity() {
            let mut old = mem::replace(self, Self::with_room(capacity, front));
            old.move_to(0..old.len(), self, |label| label);
        } else if front != self.front_room() {
            let by = front as isize - self.front_room() as isize;
            // SAFETY: the values fit at their new place, as was asserted.
            unsafe {
                self.shift(0, by, self.len());
                self.move_front(by);
            }
        }
    }
}

impl<T> Buffer<(), T> {
    /// Takes over a vector's buffer. Panics past `u16::MAX` slots.
    pub(crate) fn from_vec(values: Vec<T>) -> Self {
        let capacity = short(if size_of::<T>() == 0 { values.len() } else { values.capacity() });
        let mut values = ManuallyDrop::new(values);
        let first = NonNull::new(values.as_mut_ptr()).expect("a Vec's pointer is not null");
        let mut buffer = Self::at(first, NonNull::dangling(), 0, capacity);
        buffer.raw.len = values.len() as u32;
        buffer
    }

    /// Gives up the block, which is an array of `capacity` slots, and the values in it.
    pub(super) fn into_block(self) -> Address {
        let this = ManuallyDrop::new(self);
        // SAFETY: slot 0 is in the block.
        Address::of(unsafe { this.first_value().sub(this.front_room()) })
    }
}

impl<L: Copy, T: Clone> Clone for Buffer<L, T> {
    fn clone(&self) -> Self {
        let mut copy = Self::with_room(self.len(), 0);
        copy.fill(self.labels().iter().copied().zip(self.values().iter().cloned()));
        copy
    }
}
