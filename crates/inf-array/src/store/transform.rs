//! Passing slots of one chunk through a closure.

use core::mem;
use core::ops::Range;

use super::{Packed, Store, layout, raw};

/// While values are rewritten in place, this stands ready to record the hole if one does not come back.
struct Rewrite<'a, T> {
    store: &'a mut Store<T>,
    count: usize,
    offsets: Range<usize>,
}

impl<T> Drop for Rewrite<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.store.count() < self.count {
            self.store.record_hole(self.offsets.start);
        }
    }
}

impl<T> Store<T> {
    /// Updates the slots at `positions.start`, `+ step` and so on, and returns the first position that it did not
    /// reach, which is past the range. `step` is at most `CHUNK_LEN`.
    #[inline]
    pub(crate) fn transform(
        &mut self,
        positions: Range<usize>,
        step: usize,
        mut update: impl FnMut(usize, Option<T>) -> Option<T>,
    ) -> usize {
        let Range { start: mut at, end } = positions;
        while at < end {
            match self {
                Self::Dense(values) if at < values.len() => {
                    at = self.rewrite(at..end, step, |at, value| update(at, Some(value)));
                }
                Self::Spread(spread) if at < spread.capacity() => {
                    let end = end.min(spread.capacity());
                    while at < end {
                        if let Some(value) = update(at, spread.remove(at)) {
                            spread.insert(at, value);
                        }
                        at += step;
                    }
                }
                Self::Packed(packed) if packed.extent() > at => match packed.search(at) {
                    Ok(offset) => {
                        self.rewrite(offset..offset + 1, 1, |_, value| update(at, Some(value)));
                        at += step;
                    }
                    Err(offset) => {
                        let next_value = packed.positions[offset].into();
                        at = self.fill(at..end.min(next_value), step, &mut update);
                    }
                },
                _ => at = self.fill(at..end, step, &mut update),
            }
        }
        at
    }

    /// Updates slots that are known to be holes, and returns the next position.
    #[inline]
    fn fill(
        &mut self,
        holes: Range<usize>,
        step: usize,
        mut update: impl FnMut(usize, Option<T>) -> Option<T>,
    ) -> usize {
        let mut at = holes.start;
        while at < holes.end {
            if let Some(value) = update(at, None) {
                self.insert(at, value);
            }
            at += step;
        }
        at
    }

    /// Updates values of a dense or packed chunk by their offsets, up to the first that is removed, and returns the
    /// next offset.
    #[inline]
    fn rewrite(&mut self, offsets: Range<usize>, step: usize, update: impl FnMut(usize, T) -> Option<T>) -> usize {
        let mut guard = Rewrite { count: self.count(), store: self, offsets };
        let (Self::Dense(values) | Self::Packed(Packed { values, .. })) = guard.store else {
            unreachable!("a spread chunk has no offsets");
        };
        raw::rewrite(values, &mut guard.offsets, step, update);
        guard.offsets.start + if values.len() < guard.count { step } else { 0 }
    }

    /// Brings the positions in line with a buffer that has lost the value at `offset`.
    #[inline(never)]
    pub(crate) fn record_hole(&mut self, offset: usize) {
        match self {
            Self::Dense(values) if offset == values.len() => return,
            Self::Dense(values) => {
                let mut packed = Packed::from_vec(mem::take(values));
                packed.positions[offset..].iter_mut().for_each(|position| *position += 1);
                *self = Self::Packed(packed);
            }
            Self::Packed(packed) => _ = packed.positions.remove(offset),
            Self::Spread(_) => unreachable!("a spread chunk has no offsets"),
        }
        if matches!(self, Self::Packed(packed) if !layout::may_shift(packed)) {
            self.allow_inner_hole();
        }
    }
}
