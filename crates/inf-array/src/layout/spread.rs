//! The spread layout: each value in the slot of its position, and a bitmap of the slots in use. `raw` owns the slots.

use core::iter;
use core::ops::Range;

use super::contents::Room;
use super::policy::{self, Plan, Shape};
use super::sweep::{Stride, Update};
use super::{Contents, ExclusiveSheaf, Kind, Layout, Part, SharedSheaf};
use crate::raw::{Buffer, Spread};
use crate::{CHUNK_LEN, position_of};

impl<T> Contents<T> for Spread<T> {
    fn collect(plan: Plan, entries: impl Iterator<Item = (u64, T)>) -> Self {
        let mut spread = Self::with_capacity(plan.slots);
        entries.take(plan.shape.count).for_each(|(index, value)| drop(spread.insert(position_of(index), value)));
        spread
    }

    fn from_buffer<K: Copy>(plan: Plan, buffer: &mut Buffer<K, T>, index_of: impl Fn(K) -> u64) -> Self {
        let mut spread = Self::with_capacity(plan.slots);
        buffer.sift(0..plan.shape.count, |key, slot| {
            drop(slot.take().map(|value| spread.insert(position_of(index_of(key)), value)));
        });
        spread
    }

    fn convert(&mut self, base: u64, plan: Plan) -> Layout<T> {
        Layout::collect(plan, iter::from_fn(|| self.pop_end(base, false)))
    }

    #[inline]
    fn count(&self) -> usize {
        self.bits().count()
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.capacity()
    }

    #[inline]
    fn offsets(&self) -> Range<usize> {
        self.bits().extent()
    }

    #[inline]
    fn index_at(&self, base: u64, offset: usize) -> u64 {
        base + offset as u64
    }

    #[inline]
    fn value_at(&self, offset: usize) -> Option<&T> {
        self.get(offset)
    }

    #[inline]
    fn value_at_mut(&mut self, offset: usize) -> Option<&mut T> {
        self.get_mut(offset)
    }

    #[inline]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let position = position_of(index);
        if self.bits().contains(position) { Ok(position) } else { Err(position) }
    }

    #[inline]
    fn lend(&self, base: u64) -> SharedSheaf<'_, T> {
        Part::Spread { base, slots: self.as_slice() }.into()
    }

    #[inline]
    fn lend_mut(&mut self, base: u64) -> ExclusiveSheaf<'_, T> {
        Part::Spread { base, slots: self.as_mut_slice() }.into()
    }

    #[inline]
    fn has_room(&self, offset: usize, _: u64) -> bool {
        offset < self.capacity()
    }

    fn make_room(&mut self, _: usize, _: u64, grown: Shape, _: bool) -> Room {
        if policy::packs_on_growth::<T>(grown) {
            return Room::Convert(grown.plan_as(Kind::Packed));
        }
        self.set_capacity(grown.roomy_slots());
        Room::Made
    }

    #[inline]
    fn insert_at(&mut self, offset: usize, _: u64, value: T) {
        self.insert(offset, value);
    }

    #[inline]
    fn remove_at(&mut self, offset: usize) -> T {
        self.remove(offset).expect("the offset is that of a value")
    }

    #[inline]
    fn pop_end(&mut self, base: u64, from_back: bool) -> Option<(u64, T)> {
        let mut extent = self.bits().extent();
        let position = if from_back { extent.next_back() } else { extent.next() }?;
        Some((base + position as u64, self.remove(position)?))
    }

    fn split_out(&mut self, base: u64, offsets: Range<usize>) -> Option<Layout<T>> {
        let bits = self.bits();
        let (mut from, last) = (bits.first_one(offsets.clone())?, bits.last_one(offsets.clone())?);
        let shape = Shape { count: bits.count_in(offsets), first: base + from as u64, last: base + last as u64 };
        let entries = iter::from_fn(|| {
            from = self.bits().first_one(from..last + 1)?;
            Some((base + from as u64, self.remove(from)?))
        });
        Some(Layout::collect(shape.plan::<T>(), entries))
    }

    #[inline]
    fn retain(
        &mut self,
        base: u64,
        mut offsets: Range<usize>,
        mut keep: impl FnMut(u64, &mut T) -> bool,
    ) -> Option<usize> {
        while !offsets.is_empty() {
            let (at, mut word) = (offsets.start & !63, self.bits().first_word(offsets.clone()));
            while word != 0 {
                let position = at + word.trailing_zeros() as usize;
                if self.get_mut(position).is_some_and(|value| !keep(base + position as u64, value)) {
                    self.remove(position);
                }
                word &= word - 1;
            }
            offsets.start = at + 64;
        }
        None
    }

    #[inline]
    fn transform(&mut self, stride: &mut Stride<'_, T, impl Update<T>>) {
        let (mut at, end) = (stride.at, stride.end.min(self.capacity()));
        while at < end {
            if let Some(value) = (stride.update)(stride.base + at as u64, self.remove(at)) {
                self.insert(at, value);
            }
            at += stride.step;
        }
        stride.at = at;
        stride.fill_holes_below(CHUNK_LEN);
    }

    #[inline]
    fn is_slack(&self) -> bool {
        policy::wastes::<T>(self.count(), self.capacity(), policy::MOST_WASTE)
    }

    fn release_slack(&mut self, count_before: usize) -> bool {
        let times = if 2 * self.count() <= count_before { policy::WASTE_AFTER_THINNING } else { policy::MOST_WASTE };
        !policy::wastes::<T>(self.count(), self.capacity(), times)
    }

    fn fit(&mut self, plan: Plan) -> bool {
        if plan.kind == Kind::Spread {
            self.set_capacity(plan.slots);
        }
        plan.kind == Kind::Spread
    }

    #[cfg(test)]
    fn check(&self) {
        let bits = self.bits();
        assert_eq!(bits.words(0..CHUNK_LEN).map(|(_, word)| word.count_ones() as usize).sum::<usize>(), bits.count());
        assert_eq!(bits.first_one(0..CHUNK_LEN), bits.extent().next());
        assert_eq!(bits.last_one(0..CHUNK_LEN), bits.extent().next_back());
        assert!(!self.is_slack());
    }
}
