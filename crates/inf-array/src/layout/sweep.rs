//! Passing many slots of one node through the user's closure. No value shifts more than once in a call.

use alloc::vec::Vec;
use core::ops::Range;

use super::policy::Shape;
use super::{Layout, Node};
use crate::base_of;

/// While a dense node is rewritten in place, this stands ready to record the hole if a value does not come back.
struct Rewrite<'a, T> {
    node: &'a mut Node<T>,
    count: usize,
    offsets: Range<usize>,
}

impl<T> Drop for Rewrite<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.node.count() < self.count {
            self.node.record_hole(self.offsets.start);
        }
    }
}

impl<T> Node<T> {
    /// Brings the indices of a dense node in line with a buffer that has closed up over the value at `offset`.
    #[cold]
    fn record_hole(&mut self, offset: usize) {
        let Layout::Dense(dense) = &mut self.layout else { unreachable!("only a dense node is rewritten") };
        if offset == 0 {
            dense.first += 1;
        } else if offset < dense.values.len() {
            let hole = dense.first + offset as u64;
            let shape = Shape { count: dense.values.len(), first: dense.first, last: dense.end() };
            let entries = core::iter::from_fn(|| dense.pop(false));
            let entries = entries.map(|(index, value)| (index + u64::from(index >= hole), value));
            let kind = shape.kind_with_holes::<T>(shape.slots());
            self.layout = Layout::collect(kind, shape, shape.roomy_slots(), entries);
        }
    }

    /// Shows each value in a range of indices to `visit`, and keeps what that leaves. The node is packed or a page.
    #[inline]
    fn sift(&mut self, indices: Range<u64>, mut visit: impl FnMut(u64, &mut Option<T>)) {
        let (offsets, base) = (self.offsets_in(indices), base_of(self.key));
        match &mut self.layout {
            Layout::Packed(packed) => packed.sift(offsets, |position, slot| visit(base + u64::from(position), slot)),
            Layout::Page(page) => page.sift(offsets, visit),
            Layout::Dense(_) | Layout::Spread(_) => unreachable!("these have no list of keys"),
        }
    }

    /// Drops the values at and after index `from` that `keep` refuses.
    pub(crate) fn retain(&mut self, mut from: u64, mut keep: impl FnMut(u64, &mut T) -> bool) {
        loop {
            let (mut offsets, base) = (self.offsets_in(from..u64::MAX), base_of(self.key));
            match &mut self.layout {
                Layout::Dense(dense) => {
                    let (first, values) = (dense.first, dense.values.columns_mut().1);
                    let Some(offset) = offsets.find(|&at| !keep(first + at as u64, &mut values[at])) else { return };
                    from = self.remove(offset).0 + 1;
                }
                Layout::Spread(spread) => {
                    while !offsets.is_empty() {
                        let (at, mut word) = (offsets.start & !63, spread.bits().first_word(offsets.clone()));
                        while word != 0 {
                            let position = at + word.trailing_zeros() as usize;
                            if spread.get_mut(position).is_some_and(|value| !keep(base + position as u64, value)) {
                                spread.remove(position);
                            }
                            word &= word - 1;
                        }
                        offsets.start = at + 64;
                    }
                    return;
                }
                Layout::Packed(_) | Layout::Page(_) => {
                    return self.sift(from..u64::MAX, |index, slot| drop(slot.take_if(|value| !keep(index, value))));
                }
            }
        }
    }

    /// Updates the slots of the chunk at `base` from `positions.start` on, `step` apart, and returns the first position
    /// that it did not reach, which is past the range. New values that have no slot yet go to `fresh`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn transform(
        &mut self,
        base: u64,
        Range { start: mut at, end }: Range<usize>,
        step: usize,
        fresh: &mut Vec<(u64, T)>,
        mut update: impl FnMut(u64, Option<T>) -> Option<T>,
    ) -> usize {
        while at < end {
            let index = base + at as u64;
            let mut holes_end = end;
            match &mut self.layout {
                Layout::Dense(dense) if dense.get(index).is_some() => {
                    let (first, count) = (dense.first, dense.values.len());
                    let start = (first - base) as usize;
                    let mut guard = Rewrite { node: self, count, offsets: at - start..end - start };
                    let Layout::Dense(dense) = &mut guard.node.layout else { unreachable!("it was dense just now") };
                    let update = |offset, value| update(first + offset as u64, Some(value));
                    dense.values.rewrite(&mut guard.offsets, step, update);
                    at = start + guard.offsets.start + if dense.values.len() < count { step } else { 0 };
                    continue;
                }
                Layout::Dense(dense) if index < dense.first => holes_end = end.min((dense.first - base) as usize),
                Layout::Dense(_) => {}
                Layout::Spread(spread) => {
                    let end = end.min(spread.capacity());
                    while at < end {
                        if let Some(value) = update(base + at as u64, spread.remove(at)) {
                            spread.insert(at, value);
                        }
                        at += step;
                    }
                }
                Layout::Packed(_) | Layout::Page(_) => {
                    // A long step lands a few times in a chunk, so it does not pay to pass the values between.
                    holes_end = if step >= crate::CHUNK_LEN / 16 { at + 1 } else { end };
                    self.sift(index..base + holes_end as u64, |index, slot| {
                        let position = (index - base) as usize;
                        at = Self::fill_holes(base, at..position, step, fresh, &mut update);
                        if at == position {
                            at += step;
                            *slot = update(index, slot.take());
                        }
                    });
                }
            }
            at = Self::fill_holes(base, at..holes_end, step, fresh, &mut update);
        }
        at
    }

    /// As `transform`, for slots that are known to be holes.
    #[inline]
    pub(crate) fn fill_holes(
        base: u64,
        Range { start: mut at, end }: Range<usize>,
        step: usize,
        fresh: &mut Vec<(u64, T)>,
        mut update: impl FnMut(u64, Option<T>) -> Option<T>,
    ) -> usize {
        while at < end {
            if let Some(value) = update(base + at as u64, None) {
                fresh.push((base + at as u64, value));
            }
            at += step;
        }
        at
    }
}
