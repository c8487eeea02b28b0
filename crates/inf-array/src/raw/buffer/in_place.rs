//! Loops that run the user's code while a buffer is out of order. Each has a guard that restores the invariants.

use core::mem;
use core::ops::Range;

use super::Buffer;

impl<L: Copy, T> Buffer<L, T> {
    /// Appends items until they or the room at the back run out.
    #[inline]
    pub(crate) fn fill(&mut self, items: impl Iterator<Item = (L, T)>) {
        /// The length stays in a register meanwhile, which lets the loop be vectorized.
        struct Written<'a> {
            len: usize,
            report: &'a mut u32,
        }

        impl Drop for Written<'_> {
            #[inline]
            fn drop(&mut self) {
                *self.report = self.len as u32;
            }
        }

        let (labels, values, room) = (self.first_label(), self.first_value_mut(), self.back_room());
        let mut written = Written { len: self.len(), report: &mut self.raw.len };
        for (offset, (label, value)) in (written.len..written.len + room).zip(items) {
            // SAFETY: the offsets are those of the free slots at the back, in order.
            unsafe {
                labels.add(offset).write(label);
                values.add(offset).write(value);
            }
            written.len = offset + 1;
        }
    }

    /// Shows each value at `offsets` to `visit`, as a `Some`, and keeps whatever that leaves there, even if it panics.
    /// The gaps are closed in one pass. Panics if `offsets` reaches past the values.
    #[inline]
    pub(crate) fn sift(&mut self, offsets: Range<usize>, mut visit: impl FnMut(L, &mut Option<T>)) {
        /// The slots in `gap` are free. If `held` is a value, it came from the last of them.
        struct Sifting<'a, L: Copy, T> {
            buffer: &'a mut Buffer<L, T>,
            gap: Range<usize>,
            held: Option<T>,
        }

        impl<L: Copy, T> Sifting<'_, L, T> {
            #[inline]
            fn put_back(&mut self) {
                if let Some(value) = self.held.take() {
                    let labels = self.buffer.first_label();
                    // SAFETY: a value was held, so the gap is not empty, and its last slot still has that value's label.
                    unsafe {
                        labels.add(self.gap.start).write(labels.add(self.gap.end - 1).read());
                        self.buffer.first_value_mut().add(self.gap.start).write(value);
                    }
                    self.gap.start += 1;
                }
            }
        }

        impl<L: Copy, T> Drop for Sifting<'_, L, T> {
            #[inline]
            fn drop(&mut self) {
                self.put_back();
                if !self.gap.is_empty() {
                    // SAFETY: the gap lies within the length, and its values were moved out.
                    unsafe { self.buffer.close(self.gap.clone(), None) };
                }
            }
        }

        assert!(offsets.end <= self.len());
        let (labels, values) = (self.first_label(), self.first_value());
        let mut sifting = Sifting { buffer: self, gap: offsets.start..offsets.start, held: None };
        for offset in offsets {
            // SAFETY: the slot is the first after the gap, so it is initialized. It joins the gap at once.
            let label = unsafe {
                sifting.held = Some(values.add(offset).read());
                labels.add(offset).read()
            };
            sifting.gap.end = offset + 1;
            visit(label, &mut sifting.held);
            sifting.put_back();
        }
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
        /// While this lives, the value at `at` has been moved out.
        struct Gap<'a, L: Copy, T> {
            buffer: &'a mut Buffer<L, T>,
            at: usize,
            report: &'a mut usize,
        }

        impl<L: Copy, T> Drop for Gap<'_, L, T> {
            fn drop(&mut self) {
                *self.report = self.at;
                // SAFETY: `at < len` is the one slot without a value.
                unsafe { self.buffer.close(self.at..self.at + 1, None) };
            }
        }

        let (mut at, end) = (offsets.start, offsets.end.min(self.len()));
        let values = self.first_value_mut();
        while at < end {
            let gap = Gap { buffer: self, at, report: &mut offsets.start };
            // SAFETY: `at` is in bounds. Either a value is written back, or `gap` is dropped and closes the slot.
            let Some(value) = update(at, unsafe { values.add(at).read() }) else { return };
            mem::forget(gap);
            // SAFETY: the slot was emptied just above, and `update` cannot reach the buffer.
            unsafe { values.add(at).write(value) };
            at += step;
        }
        offsets.start = at;
    }
}
