//! Passing many slots of one node through the user's closure. No value shifts more than once in a call.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::sorted::Label;
use super::{Layout, Node, Sorted};
use crate::index::End;
use crate::policy::{self, Kind};
use crate::tuning::LONG_STEP;
use crate::unwind::finally;

/// A transform on its way through a stretch of one chunk. It has yet to visit the indices from `base + at` to
/// `base + end` that lie `step` apart.
pub(crate) struct Stride<'a, T, F> {
    pub(crate) base: u64,
    pub(crate) at: usize,
    pub(crate) end: usize,
    pub(crate) step: usize,
    pub(crate) update: F,
    /// The new values that have no slot yet.
    pub(crate) fresh: &'a mut Vec<(u64, T)>,
}

impl<T, F: FnMut(u64, Option<T>) -> Option<T>> Stride<'_, T, F> {
    #[inline]
    fn index(&self) -> u64 {
        self.base + self.at as u64
    }

    /// Visits its places below `end`, which are known to be holes.
    #[inline]
    pub(crate) fn fill_holes_below(&mut self, end: usize) {
        let (mut at, end) = (self.at, self.end.min(end));
        while at < end {
            if let Some(value) = (self.update)(self.base + at as u64, None) {
                self.fresh.push((self.base + at as u64, value));
            }
            at += self.step;
        }
        self.at = at;
    }

    /// Visits the holes before the next value, and then that value if a step lands on it.
    #[inline]
    fn pass(&mut self, index: u64, slot: &mut Option<T>) {
        let at = (index - self.base) as usize;
        self.fill_holes_below(at);
        if self.at == at {
            self.at += self.step;
            *slot = (self.update)(index, slot.take());
        }
    }
}

impl<L: Label, T> Sorted<L, T> {
    #[inline]
    fn sift(&mut self, offsets: Range<usize>, mut visit: impl FnMut(u64, &mut Option<T>)) {
        let base = self.base();
        if !offsets.is_empty() {
            self.thin(offsets.clone(), |entries| entries.sift(offsets, |label, slot| visit(base + label.into(), slot)));
        }
    }

    /// The values stay where they are until one is refused.
    #[inline]
    fn retain(&mut self, mut offsets: Range<usize>, mut keep: impl FnMut(u64, &mut T) -> bool) {
        let (base, (labels, values)) = (self.base(), self.entries.columns_mut());
        let Some(refused) = offsets.find(|&at| !keep(base + labels[at].into(), &mut values[at])) else { return };
        let mut is_first = true;
        self.sift(refused..offsets.end, |index, slot| {
            drop(slot.take_if(|value| mem::take(&mut is_first) || !keep(index, value)));
        });
    }

    #[inline]
    fn transform(&mut self, stride: &mut Stride<'_, T, impl FnMut(u64, Option<T>) -> Option<T>>) {
        // A long step lands only a few times here, so it does not pay to pass the values between.
        if stride.step >= LONG_STEP {
            stride.end = 1;
        }
        let offsets = self.part().within(stride.index()..=stride.base + (stride.end - 1) as u64).offsets();
        self.sift(offsets, |index, slot| stride.pass(index, slot));
    }
}

impl<T> Node<T> {
    /// Drops the values at and after an index that `keep` refuses.
    pub(crate) fn retain(&mut self, from: u64, mut keep: impl FnMut(u64, &mut T) -> bool) {
        let mut offsets = self.offsets_in(&(from..=u64::MAX));
        match self {
            Self::Narrow(narrow) => narrow.retain(offsets, keep),
            Self::Wide(wide) => wide.retain(offsets, keep),
            Self::Bitmap(bitmap) => bitmap.visit(offsets, |bitmap, offset| {
                let index = bitmap.index_at(offset);
                if bitmap.slots.get_mut(offset).is_some_and(|it| !keep(index, it)) {
                    bitmap.remove(offset);
                }
            }),
            Self::Dense(dense) => {
                while let Some(offset) =
                    offsets.find(|&at| !keep(dense.index_at(at), &mut dense.values.columns_mut().1[at]))
                {
                    if !dense.can_remove(offset) {
                        let index = dense.index_at(offset);
                        self.convert(Kind::Bitmap, self.shape());
                        self.remove(self.first_from(index));
                        return self.retain(index, keep);
                    }
                    offsets = offset..dense.count() - 1;
                    dense.remove(offset);
                }
            }
        }
    }

    /// Takes a stride that starts among the values past the last of them, or until it has made a hole in a dense node.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn transform(&mut self, stride: &mut Stride<'_, T, impl FnMut(u64, Option<T>) -> Option<T>>) {
        stride.end = (self.end_index(End::Back) - stride.base).min(stride.end as u64 - 1) as usize + 1;
        match self {
            Self::Narrow(narrow) => narrow.transform(stride),
            Self::Wide(wide) => wide.transform(stride),
            Self::Bitmap(bitmap) => {
                while stride.at < stride.end {
                    let (index, offset) = (stride.index(), bitmap.offset(stride.index()));
                    stride.at += stride.step;
                    if let Some(value) = (stride.update)(index, bitmap.slots.remove(offset)) {
                        bitmap.slots.insert(offset, value);
                    }
                }
            }
            Self::Dense(dense) => {
                let (first, count, start) = (dense.first, dense.count(), dense.offset(stride.index()));
                let mut offsets = start..start + (stride.end - stride.at);
                let rewrite = |(node, offsets): &mut (&mut Self, &mut Range<usize>)| {
                    let Self::Dense(dense) = node else { unreachable!("it was dense just now") };
                    let update = |offset, value| (stride.update)(first + offset as u64, Some(value));
                    dense.values.rewrite(offsets, stride.step, update);
                    dense.count() < count
                };
                let has_hole = finally((self, &mut offsets), rewrite, |(node, offsets)| {
                    if node.count() < count {
                        record_hole(node, offsets.start);
                    }
                });
                stride.at += offsets.start - start + if has_hole { stride.step } else { 0 };
                return;
            }
        }
        stride.fill_holes_below(stride.end);
    }
}

/// Brings the indices of a dense node in line with a buffer that has closed up over the value at `offset`.
#[cold]
fn record_hole<T>(node: &mut Node<T>, offset: usize) {
    let count = node.count();
    let mut above = if offset == 0 { Some(mem::take(node)) } else { node.move_out(offset..count) };
    let Some(Node::Dense(dense)) = &mut above else { return };
    dense.first += 1;
    *node = match above {
        Some(above) if offset > 0 => {
            let shape = node.shape().and(above.shape());
            Node::unite(policy::kind_in_use::<T>(shape), shape, [mem::take(node), above])
        }
        above => above.unwrap_or_default(),
    };
}
