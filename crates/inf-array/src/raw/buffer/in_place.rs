//! Loops that run the user's code while a buffer is out of order. Each restores the invariants, even after a panic.

use core::ops::Range;
use core::ptr::NonNull;

use super::Buffer;
use crate::unwind::finally;

impl<L: Copy, T> Buffer<L, T> {
    /// Appends items until they or the room at the back run out.
    #[inline]
    pub(crate) fn fill(&mut self, items: impl Iterator<Item = (L, T)>) {
        let (labels, values, room) = (self.first_label(), self.first_value_mut(), self.back_room());
        // The length stays in a register meanwhile, which lets the loop be vectorized.
        let write = |len: &mut usize| {
            for (offset, (label, value)) in (*len..*len + room).zip(items) {
                // SAFETY: the offsets are those of the free slots at the back, in order.
                unsafe {
                    labels.add(offset).write(label);
                    values.add(offset).write(value);
                }
                *len = offset + 1;
            }
        };
        finally(self.len(), write, |len| self.raw.len = *len as u32);
    }

    /// Drops the values from offset `len` on, if there are any.
    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        let Some(dropped) = self.len().checked_sub(len) else { return };
        self.raw.len = len as u32;
        // SAFETY: these slots hold values, and have just left the buffer.
        unsafe { NonNull::slice_from_raw_parts(self.first_value().add(len), dropped).drop_in_place() }
    }

    /// Shows each value at `offsets` to `visit`, as a `Some`, and keeps whatever that leaves there, even if it panics.
    /// The gaps are closed in one pass. Panics if `offsets` reaches past the values.
    #[inline]
    pub(crate) fn sift(&mut self, offsets: Range<usize>, mut visit: impl FnMut(L, &mut Option<T>)) {
        assert!(offsets.end <= self.len(), "the offset is among the values");
        let (labels, values) = (self.first_label(), self.first_value_mut());
        // The slots in `gap` are free. If `held` is a value, it came from the last of them.
        let put_back = |gap: &mut Range<usize>, held: &mut Option<T>| {
            if let Some(value) = held.take() {
                // SAFETY: a value was held, so the gap is not empty, and its last slot still has that value's label.
                unsafe {
                    labels.add(gap.start).write(labels.add(gap.end - 1).read());
                    values.add(gap.start).write(value);
                }
                gap.start += 1;
            }
        };
        let start = offsets.start;
        let pass = |(gap, held): &mut (Range<usize>, Option<T>)| {
            for offset in offsets {
                // SAFETY: the slot is the first after the gap, so it is initialized. It joins the gap at once.
                let label = unsafe {
                    *held = Some(values.add(offset).read());
                    labels.add(offset).read()
                };
                gap.end = offset + 1;
                visit(label, held);
                put_back(gap, held);
            }
        };
        finally((start..start, None), pass, |(gap, held)| {
            put_back(gap, held);
            if gap.start < gap.end {
                // SAFETY: the gap lies within the length, and its values were moved out.
                unsafe { self.close(gap.clone()) };
            }
        });
    }

    /// Moves every `step`th value at `offsets` through `update` and back, and leaves `offsets.start` at the first
    /// offset not finished. When `update` gives `None` or panics, that value is gone, as after `remove`, and the loop
    /// stops with `offsets.start` on it.
    #[inline]
    pub(crate) fn rewrite(
        &mut self,
        offsets: &mut Range<usize>,
        step: usize,
        mut update: impl FnMut(usize, T) -> Option<T>,
    ) {
        let (values, end) = (self.first_value_mut(), offsets.end.min(self.len()));
        let pass = |at: &mut usize| {
            while *at < end {
                // SAFETY: `at` is in bounds. Either a value is written back, or the loop stops and the slot is closed.
                let Some(value) = update(*at, unsafe { values.add(*at).read() }) else { return };
                // SAFETY: the slot was emptied just above, and `update` cannot reach the buffer.
                unsafe { values.add(*at).write(value) };
                *at = at.wrapping_add(step);
            }
        };
        finally(offsets.start, pass, |&mut at| {
            offsets.start = at;
            if at < end {
                // SAFETY: the loop stopped early, so this is the one slot without a value.
                unsafe { self.close(at..at + 1) };
            }
        });
    }
}
