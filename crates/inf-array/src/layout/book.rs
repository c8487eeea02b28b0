//! The book layout: one chunk in several short packed *leaves*, so that an insert shifts part of just one.
//!
//! It is for a chunk that changes in the middle, has too many bytes to shift, and is too empty to be spread.
//!
//! Invariants:
//! - A *fence* is a position that has no value. One lies between each two leaves, so no run is divided.
//! - There is a leaf, and none is empty but the only one, or one at an end of a book that is being used up.
//! - `count` is the number of values in all.
//! - A leaf is longer than `leaf_len` only while it lacks a hole at which to split, or until it next needs room.
//!
//! An offset is the number of a leaf, followed by `OFFSET_BITS` of an offset in that leaf.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::contents::Room;
use super::packed::count_below;
use super::policy::{self, Plan, Shape, leaf_len};
use super::sweep::{Stride, Update};
use super::{Contents, ExclusiveSheaf, Kind, Layout, Packed, SharedSheaf, Sheaf};
use crate::raw::Buffer;
use crate::{CHUNK_LEN, position_of};

const OFFSET_BITS: u32 = CHUNK_LEN.ilog2() + 1;

type Leaf<T> = Buffer<u16, T>;

#[derive(Clone)]
pub(crate) struct Book<T> {
    /// Each is packed and has no guide. As a `Layout`, iterators can borrow it as they do a node.
    leaves: Vec<Layout<T>>,
    fences: Box<[u16]>,
    count: usize,
}

#[inline]
fn locate(offset: usize) -> (usize, usize) {
    (offset >> OFFSET_BITS, offset & ((1 << OFFSET_BITS) - 1))
}

/// The offset nearest to `near` that follows a hole, with that hole. The hole at `filled` is not to be had.
fn find_fence(positions: &[u16], near: usize, filled: Option<u16>) -> Option<(usize, u16)> {
    (0..positions.len()).flat_map(|distance| [near + distance, near.wrapping_sub(distance)]).find_map(|offset| {
        let mut holes = positions.get(offset.wrapping_sub(1))? + 1..*positions.get(offset)?;
        holes.find(|&hole| Some(hole) != filled).map(|hole| (offset, hole))
    })
}

fn offsets_in<T>(leaf: &Leaf<T>, positions: Range<usize>) -> Range<usize> {
    count_below(leaf.keys(), positions.start)..count_below(leaf.keys(), positions.end)
}

fn wrap<T>(leaf: Leaf<T>) -> Layout<T> {
    Layout::Packed(Packed::without_guide(leaf))
}

fn unwrap<T>(leaf: Layout<T>) -> Leaf<T> {
    if let Layout::Packed(packed) = leaf { packed.entries } else { unreachable!("each leaf is packed") }
}

impl<T> Book<T> {
    /// Divides values among leaves that have a little room to grow.
    fn new(mut values: Leaf<T>) -> Self {
        let (count, mut leaves, mut fences) = (values.len(), Vec::new(), Vec::new());
        while values.len() > 0 {
            let fence = (values.len() > leaf_len::<T>()).then(|| find_fence(values.keys(), leaf_len::<T>() / 2, None));
            let len = fence.flatten().map_or(values.len(), |(offset, _)| offset);
            let mut leaf = Leaf::with_room(len + leaf_len::<T>() / 8, 0);
            values.move_to(0..len, &mut leaf, |position| position);
            leaves.push(wrap(leaf));
            fences.extend(fence.flatten().map(|(_, fence)| fence));
        }
        Self { leaves, fences: fences.into(), count }
    }

    #[inline]
    fn leaf(&self, number: usize) -> &Leaf<T> {
        let Layout::Packed(packed) = &self.leaves[number] else { unreachable!("each leaf is packed") };
        &packed.entries
    }

    #[inline]
    fn leaf_mut(&mut self, number: usize) -> &mut Leaf<T> {
        let Layout::Packed(packed) = &mut self.leaves[number] else { unreachable!("each leaf is packed") };
        &mut packed.entries
    }

    /// The number of the leaf for a position. For a fence, that is the leaf before it.
    #[inline]
    fn leaf_for(&self, position: usize) -> usize {
        count_below(&self.fences, position)
    }

    /// The first position that belongs to a later leaf.
    #[inline]
    fn end_of(&self, number: usize) -> usize {
        self.fences.get(number).map_or(CHUNK_LEN, |&fence| usize::from(fence) + 1)
    }

    #[inline]
    fn is_fence_after(&self, number: usize, index: u64) -> bool {
        self.fences.get(number).is_some_and(|&fence| usize::from(fence) == position_of(index))
    }

    fn edit_fences(&mut self, edit: impl FnOnce(&mut Vec<u16>)) {
        let mut fences = mem::take(&mut self.fences).into_vec();
        fences.reserve_exact(1);
        edit(&mut fences);
        self.fences = fences.into();
    }

    /// Splits a leaf at the hole nearest to an offset, and returns whether it has one.
    fn split(&mut self, number: usize, near: usize, filled: Option<u16>) -> bool {
        let leaf = self.leaf_mut(number);
        let Some((offset, fence)) = find_fence(leaf.keys(), near, filled) else { return false };
        let mut upper = leaf.cut(offset..leaf.len());
        policy::release_slack(leaf);
        policy::release_slack(&mut upper);
        self.leaves.insert(number + 1, wrap(upper));
        self.edit_fences(|fences| fences.insert(number, fence));
        true
    }

    /// Joins a leaf and the next. The shorter one's values move, since the other may hold a long run.
    fn merge(&mut self, number: usize) {
        self.edit_fences(|fences| _ = fences.remove(number));
        let mut other = unwrap(self.leaves.remove(number + 1));
        let leaf = self.leaf_mut(number);
        let prepends = leaf.len() < other.len();
        if prepends {
            mem::swap(leaf, &mut other);
        }
        // Only a long run gets room to spare.
        let total = leaf.len() + other.len();
        let limit = if total <= 2 * leaf_len::<T>() { total + 1 } else { CHUNK_LEN };
        while let Some((position, value)) = other.pop(prepends) {
            let offset = if prepends { 0 } else { leaf.len() };
            if !leaf.has_room(offset) {
                policy::make_room(leaf, offset, limit);
            }
            leaf.insert(offset, position, value);
        }
    }

    /// Whether a change at an offset may shift its leaf. Only a long run makes one too long.
    #[inline]
    fn may_shift(&self, offset: usize) -> bool {
        let (number, offset) = locate(offset);
        self.count < policy::TOO_MANY_TO_SHIFT || policy::may_shift::<T>(self.leaf(number).len(), offset)
    }

    /// Merges or shrinks a leaf that has few values, as is due. One that could empty next is always merged.
    fn mend(&mut self, number: usize) {
        let len = self.leaf(number).len();
        let fits = |&other: &usize| {
            len <= 1 || 4 * len <= leaf_len::<T>() && 4 * (len + self.leaf(other).len()) <= 3 * leaf_len::<T>()
        };
        let neighbours = [number + 1, number.wrapping_sub(1)].into_iter().filter(|&other| other < self.leaves.len());
        match { neighbours }.find(fits) {
            Some(other) => self.merge(number.min(other)),
            None => policy::release_slack(self.leaf_mut(number)),
        }
    }

    /// Lets `change` remove values from a leaf, and keeps the invariants even if it panics. Leaves may then merge.
    fn thin<R>(&mut self, number: usize, change: impl FnOnce(&mut Leaf<T>) -> R) -> R {
        struct Thinning<'a, T>(&'a mut Book<T>, usize, usize);

        impl<T> Drop for Thinning<'_, T> {
            fn drop(&mut self) {
                let Self(ref mut book, number, len_before) = *self;
                let lost = len_before - book.leaf(number).len();
                if lost > 0 {
                    book.count -= lost;
                    book.mend(number);
                }
            }
        }

        let len = self.leaf(number).len();
        let thinning = Thinning(self, number, len);
        change(thinning.0.leaf_mut(number))
    }

    /// Calls `change` on each leaf that has some of the positions, ascending, with the offsets of those.
    fn thin_range(&mut self, mut positions: Range<usize>, mut change: impl FnMut(&mut Leaf<T>, Range<usize>)) {
        while !positions.is_empty() {
            let number = self.leaf_for(positions.start);
            let next = self.end_of(number);
            self.thin(number, |leaf| change(leaf, offsets_in(leaf, positions.clone())));
            positions.start = next;
        }
    }

    /// A range of positions that has just the values at `offsets`.
    fn positions_at(&self, offsets: Range<usize>) -> Range<usize> {
        let [start, end] = [offsets.start, offsets.end].map(locate).map(|(number, offset)| {
            self.leaf(number).keys().get(offset).map_or(self.end_of(number), |&position| position.into())
        });
        start..end
    }
}

impl<T> Contents<T> for Book<T> {
    fn collect(plan: Plan, entries: impl Iterator<Item = (u64, T)>) -> Self {
        Self::new(Leaf::of(plan.shape.count, entries.map(|(index, value)| (position_of(index) as u16, value))))
    }

    fn from_buffer<K: Copy>(plan: Plan, buffer: &mut Buffer<K, T>, index_of: impl Fn(K) -> u64) -> Self {
        Self::new(buffer.move_out(0..plan.shape.count, |key| position_of(index_of(key)) as u16))
    }

    fn convert(&mut self, base: u64, plan: Plan) -> Layout<T> {
        let mut values = Leaf::with_room(self.count, 0);
        for mut leaf in self.leaves.drain(..).map(unwrap) {
            leaf.move_to(0..leaf.len(), &mut values, |position| position);
        }
        Layout::from_buffer(plan, &mut values, |position| base + u64::from(position))
    }

    #[inline]
    fn count(&self) -> usize {
        self.count
    }

    /// Its leaves see to their own room.
    #[inline]
    fn capacity(&self) -> usize {
        self.count
    }

    #[inline(never)]
    fn offsets(&self) -> Range<usize> {
        0..(self.fences.len() << OFFSET_BITS) + self.leaf(self.fences.len()).len()
    }

    #[inline(never)]
    fn index_at(&self, base: u64, offset: usize) -> u64 {
        let (number, offset) = locate(offset);
        base + u64::from(self.leaf(number).keys()[offset])
    }

    #[inline]
    fn value_at(&self, offset: usize) -> Option<&T> {
        let (number, offset) = locate(offset);
        self.leaf(number).values().get(offset)
    }

    #[inline]
    fn value_at_mut(&mut self, offset: usize) -> Option<&mut T> {
        let (number, offset) = locate(offset);
        self.leaf_mut(number).columns_mut().1.get_mut(offset)
    }

    #[inline(never)]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let position = position_of(index);
        let number = self.leaf_for(position);
        let positions = self.leaf(number).keys();
        let offset = count_below(positions, position);
        let in_book = (number << OFFSET_BITS) + offset;
        if positions.get(offset) == Some(&(position as u16)) { Ok(in_book) } else { Err(in_book) }
    }

    #[inline]
    fn lend(&self, base: u64) -> SharedSheaf<'_, T> {
        Sheaf::of_leaves(base, &self.leaves, self.count)
    }

    #[inline]
    fn lend_mut(&mut self, base: u64) -> ExclusiveSheaf<'_, T> {
        Sheaf::of_leaves(base, &mut self.leaves, self.count)
    }

    #[inline]
    fn has_room(&self, offset: usize, index: u64) -> bool {
        let (number, inner) = locate(offset);
        self.leaf(number).has_room(inner) && !self.is_fence_after(number, index) && self.may_shift(offset)
    }

    fn make_room(&mut self, offset: usize, index: u64, grown: Shape, _: bool) -> Room {
        let (number, inner) = locate(offset);
        let len = self.leaf(number).len();
        if grown.plan_without_shifts::<T>().kind == Kind::Spread {
            return Room::Convert(grown.plan_as(Kind::Spread));
        }
        if self.is_fence_after(number, index) {
            self.merge(number);
            return Room::Moved;
        }
        // Appending leaves the leaf nearly full.
        if len >= leaf_len::<T>()
            && self.split(number, if inner == len { len - 1 } else { len / 2 }, Some(position_of(index) as u16))
        {
            return Room::Moved;
        }
        if !self.may_shift(offset) {
            return Room::Convert(grown.plan_as(Kind::Spread));
        }
        let limit = if len < leaf_len::<T>() { leaf_len::<T>() } else { CHUNK_LEN };
        policy::make_room(self.leaf_mut(number), inner, limit);
        Room::Made
    }

    #[inline]
    fn insert_at(&mut self, offset: usize, index: u64, value: T) {
        let (number, offset) = locate(offset);
        self.leaf_mut(number).insert(offset, position_of(index) as u16, value);
        self.count += 1;
    }

    #[inline]
    fn can_remove(&self, offset: usize) -> bool {
        let (number, offset) = locate(offset);
        let (len, capacity) = (self.leaf(number).len(), self.leaf(number).capacity());
        4 * len > leaf_len::<T>() && !policy::is_slack(len, capacity) && policy::may_shift::<T>(len, offset)
    }

    fn allow_removal(&mut self, offset: usize, shape: Shape) -> Room {
        let (number, inner) = locate(offset);
        if policy::may_shift::<T>(self.leaf(number).len(), inner) {
            self.mend(number);
        } else if !self.split(number, inner, None) && !self.may_shift(offset) {
            return Room::Convert(shape.plan_as(Kind::Spread));
        }
        Room::Moved
    }

    #[inline]
    fn remove_at(&mut self, offset: usize) -> T {
        let (number, offset) = locate(offset);
        self.count -= 1;
        self.leaf_mut(number).remove(offset)
    }

    #[inline]
    fn pop_end(&mut self, base: u64, from_back: bool) -> Option<(u64, T)> {
        self.count = self.count.checked_sub(1)?;
        let end = |book: &Self| if from_back { book.leaves.len() - 1 } else { 0 };
        if self.leaf(end(self)).len() == 0 {
            self.mend(end(self));
        }
        let (position, value) = self.leaf_mut(end(self)).pop(from_back)?;
        Some((base + u64::from(position), value))
    }

    fn split_out(&mut self, _: u64, offsets: Range<usize>) -> Option<Layout<T>> {
        let positions = self.positions_at(offsets.clone());
        let leaves = locate(offsets.start).0..=locate(offsets.end).0;
        let mut moved = Leaf::with_room(leaves.map(|at| offsets_in(self.leaf(at), positions.clone()).len()).sum(), 0);
        self.thin_range(positions, |leaf, offsets| leaf.move_to(offsets, &mut moved, |position| position));
        (moved.len() > 0).then(|| Layout::Packed(Packed::new(moved)))
    }

    fn retain(&mut self, base: u64, offsets: Range<usize>, mut keep: impl FnMut(u64, &mut T) -> bool) -> Option<usize> {
        self.thin_range(self.positions_at(offsets), |leaf, offsets| {
            leaf.sift(offsets, |position, slot| drop(slot.take_if(|value| !keep(base + u64::from(position), value))));
        });
        None
    }

    fn transform(&mut self, stride: &mut Stride<'_, T, impl Update<T>>) {
        let end = stride.end_of_pass();
        self.thin_range(stride.at..end, |leaf, offsets| leaf.sift(offsets, |at, slot| stride.pass(at.into(), slot)));
        stride.fill_holes_below(end);
    }

    /// With this few values, it does better packed.
    #[inline]
    fn is_slack(&self) -> bool {
        self.count <= policy::longest_shift::<T>()
    }

    fn release_slack(&mut self, _: usize) -> bool {
        !self.is_slack()
    }

    fn fit(&mut self, _: Plan) -> bool {
        false
    }

    #[cfg(test)]
    fn check(&self) {
        let leaves = Vec::from_iter((0..self.leaves.len()).map(|number| self.leaf(number).keys()));
        assert_eq!((leaves.concat().len(), leaves.len()), (self.count, self.fences.len() + 1));
        assert!(leaves.concat().is_sorted_by(|a, b| a < b) && leaves.iter().all(|leaf| !leaf.is_empty()));
        for (pair, &fence) in leaves.windows(2).zip(&self.fences) {
            assert!((pair[0][pair[0].len() - 1] + 1..pair[1][0]).contains(&fence));
        }
    }
}
