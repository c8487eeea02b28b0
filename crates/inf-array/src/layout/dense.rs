//! The dense layout: the values of consecutive indices in one chunk, and nothing else.

use alloc::vec::Vec;
use core::cell::Cell;
use core::iter;
use core::ops::Range;

use super::contents::Room;
use super::policy::{self, Plan, Shape};
use super::sweep::{Stride, Update};
use super::{Contents, ExclusiveSheaf, Kind, Layout, Node, Part, SharedSheaf};
use crate::raw::{Buffer, Spread};
use crate::{CHUNK_LEN, base_of, position_of};

#[derive(Clone)]
pub(crate) struct Dense<T> {
    /// The index of the first value.
    first: u64,
    values: Buffer<(), T>,
}

impl<T> Dense<T> {
    pub(super) fn new() -> Self {
        Self { first: 0, values: Buffer::new() }
    }

    /// Readies one without values to get its first at `index`.
    pub(super) fn starting_at(self, index: u64) -> Self {
        Self { first: index, ..self }
    }

    /// The offset that an index has, if it is one of these.
    #[inline]
    fn offset(&self, index: u64) -> usize {
        usize::try_from(index.wrapping_sub(self.first)).unwrap_or(usize::MAX)
    }

    /// The index after the last value.
    #[inline]
    fn end(&self) -> u64 {
        self.first + self.values.len() as u64
    }

    /// Whether a value at `index` would leave no hole.
    #[inline]
    fn adjoins(&self, index: u64) -> bool {
        index == self.end() || index + 1 == self.first
    }

    #[inline]
    pub(super) fn get(&self, index: u64) -> Option<&T> {
        self.value_at(self.offset(index))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: u64) -> Option<&mut T> {
        self.value_at_mut(self.offset(index))
    }

    /// The buffer, if the values end right before `index` and there is room for it. The first and last slots of a chunk
    /// are left out, since the one belongs to another node and the other may be no index.
    #[inline]
    pub(super) fn ending_at(&mut self, index: u64) -> Option<&mut Buffer<(), T>> {
        (self.end() == index && self.values.back_room() > 0 && position_of(index.wrapping_add(1)) > 1)
            .then_some(&mut self.values)
    }

    #[inline]
    pub(super) fn push(&mut self, value: T) {
        self.values.push((), value);
    }

    /// Makes room for `extra` values at `offset`, which is one of the ends, as far as the chunk reaches.
    fn reserve(&mut self, offset: usize, extra: usize) {
        let (len, mut capacity) = (self.values.len(), self.values.capacity());
        if capacity - len < extra.max(len / 2) {
            capacity = if len == 0 { extra } else { (capacity + extra).next_power_of_two().max(4) }.min(CHUNK_LEN);
        }
        let (free, before) = (capacity - len, position_of(self.first));
        let front = policy::front_share(&self.values, offset, free, true).min(free.saturating_sub(extra - 1));
        // Room outside the chunk would be of no use.
        self.values.reshape(capacity, front.min(before).max(free.saturating_sub(CHUNK_LEN - before - len)));
    }
}

impl<T> Contents<T> for Dense<T> {
    fn collect(plan: Plan, entries: impl Iterator<Item = (u64, T)>) -> Self {
        let Shape { count, first, .. } = plan.shape;
        Self { first, values: Buffer::of(count, entries.map(|(_, value)| ((), value))) }
    }

    fn from_buffer<K: Copy>(plan: Plan, buffer: &mut Buffer<K, T>, _: impl Fn(K) -> u64) -> Self {
        Self { first: plan.shape.first, values: buffer.move_out(0..plan.shape.count, drop) }
    }

    fn convert(&mut self, _: u64, plan: Plan) -> Layout<T> {
        if plan.kind == Kind::Spread {
            // The values of a full chunk stay where they are.
            self.values.reshape(plan.slots, position_of(self.first));
            return Layout::Spread(Spread::from_buffer(core::mem::replace(&mut self.values, Buffer::new())));
        }
        let next = Cell::new(self.first);
        Layout::from_buffer(plan, &mut self.values, |()| next.replace(next.get() + 1))
    }

    #[inline]
    fn count(&self) -> usize {
        self.values.len()
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.values.capacity()
    }

    #[inline]
    fn index_at(&self, _: u64, offset: usize) -> u64 {
        self.first + offset as u64
    }

    #[inline]
    fn value_at(&self, offset: usize) -> Option<&T> {
        self.values.values().get(offset)
    }

    #[inline]
    fn value_at_mut(&mut self, offset: usize) -> Option<&mut T> {
        self.values.columns_mut().1.get_mut(offset)
    }

    #[inline]
    fn search(&self, index: u64) -> Result<usize, usize> {
        let (offset, len) = (self.offset(index), self.values.len());
        if offset < len { Ok(offset) } else { Err(if index < self.first { 0 } else { len }) }
    }

    #[inline]
    fn lend(&self, _: u64) -> SharedSheaf<'_, T> {
        Part::Dense { first: self.first, values: self.values.values() }.into()
    }

    #[inline]
    fn lend_mut(&mut self, _: u64) -> ExclusiveSheaf<'_, T> {
        Part::Dense { first: self.first, values: self.values.columns_mut().1 }.into()
    }

    #[inline]
    fn has_room(&self, offset: usize, index: u64) -> bool {
        self.adjoins(index) && self.values.has_room(offset)
    }

    fn make_room(&mut self, offset: usize, index: u64, grown: Shape, fills_up: bool) -> Room {
        if !self.adjoins(index) {
            return Room::Convert(grown.plan_with_holes::<T>());
        }
        self.reserve(offset, if fills_up && offset >= 64 { CHUNK_LEN - offset } else { 1 });
        Room::Made
    }

    #[inline]
    fn insert_at(&mut self, offset: usize, index: u64, value: T) {
        self.values.insert(offset, (), value);
        self.first = self.first.min(index);
    }

    #[inline]
    fn can_split_out(&self, offsets: Range<usize>) -> bool {
        offsets.start == 0 || offsets.end == self.values.len()
    }

    #[inline]
    fn remove_at(&mut self, offset: usize) -> T {
        self.first += u64::from(offset == 0);
        self.values.pop(offset > 0).expect("the offset is that of a value").1
    }

    #[inline]
    fn pop_end(&mut self, _: u64, from_back: bool) -> Option<(u64, T)> {
        let ((), value) = self.values.pop(from_back)?;
        let index = if from_back { self.end() } else { self.first };
        self.first += u64::from(!from_back);
        Some((index, value))
    }

    fn split_out(&mut self, _: u64, offsets: Range<usize>) -> Option<Layout<T>> {
        let first = self.first + offsets.start as u64;
        if offsets.start == 0 {
            self.first += offsets.end as u64;
        }
        Some(Layout::Dense(Self { first, values: self.values.cut(offsets) }))
    }

    #[inline]
    fn retain(
        &mut self,
        _: u64,
        mut offsets: Range<usize>,
        mut keep: impl FnMut(u64, &mut T) -> bool,
    ) -> Option<usize> {
        let values = self.values.columns_mut().1;
        offsets.find(|&offset| !keep(self.first + offset as u64, &mut values[offset]))
    }

    /// Only the holes around the values: those may need another layout afterwards, so `rewrite_dense` has them.
    #[inline]
    fn transform(&mut self, stride: &mut Stride<'_, T, impl Update<T>>) {
        stride.fill_holes_below(if stride.index() < self.first { position_of(self.first) } else { CHUNK_LEN });
    }

    fn release_slack(&mut self, _: usize) -> bool {
        policy::release_slack(&mut self.values);
        true
    }

    fn fit(&mut self, plan: Plan) -> bool {
        self.values.reshape(plan.shape.count, 0);
        true
    }
}

/// The calls that only a dense node has.
impl<T> Node<T> {
    /// A chunk whose first slots are `values`, in the same buffer. Its capacity must not pass a chunk's.
    pub(crate) fn from_vec(number: u64, values: Vec<T>) -> Self {
        Self { key: number, layout: Layout::Dense(Dense { first: base_of(number), values: Buffer::from_vec(values) }) }
    }

    /// If this is a dense chunk that ends right before `index`, gives its buffer with room for `extra` more values.
    pub(crate) fn reserve_dense(&mut self, index: u64, extra: usize) -> Option<&mut Buffer<(), T>> {
        let Layout::Dense(dense) = &mut self.layout else { return None };
        if dense.end() == index && dense.values.back_room() < extra {
            dense.reserve(dense.values.len(), extra);
        }
        (dense.end() == index).then_some(&mut dense.values)
    }

    /// If a stride stands on a dense value, updates its slots in place until the values end or one is gone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn rewrite_dense(&mut self, stride: &mut Stride<'_, T, impl Update<T>>) -> bool {
        let Layout::Dense(dense) = &self.layout else { return false };
        let (first, count, offset) = (dense.first, dense.values.len(), dense.offset(stride.index()));
        if offset >= count {
            return false;
        }
        let start = position_of(first);
        let mut guard = Rewrite { layout: &mut self.layout, count, offsets: offset..stride.end - start };
        let Layout::Dense(dense) = guard.layout else { unreachable!("it was dense just now") };
        let update = |offset, value| (stride.update)(first + offset as u64, Some(value));
        dense.values.rewrite(&mut guard.offsets, stride.step, update);
        stride.at = start + guard.offsets.start + if dense.values.len() < count { stride.step } else { 0 };
        true
    }
}

/// While a dense node is rewritten in place, this stands ready to record the hole if a value does not come back.
struct Rewrite<'a, T> {
    layout: &'a mut Layout<T>,
    count: usize,
    offsets: Range<usize>,
}

impl<T> Drop for Rewrite<'_, T> {
    #[inline]
    fn drop(&mut self) {
        if matches!(self.layout, Layout::Dense(dense) if dense.values.len() < self.count) {
            record_hole(self.layout, self.offsets.start);
        }
    }
}

/// Brings the indices of a dense node in line with a buffer that has closed up over the value at `offset`.
#[cold]
fn record_hole<T>(layout: &mut Layout<T>, offset: usize) {
    let Layout::Dense(dense) = layout else { unreachable!("only a dense node is rewritten") };
    if offset == 0 {
        dense.first += 1;
    } else if offset < dense.values.len() {
        let hole = dense.first + offset as u64;
        let shape = Shape { count: dense.values.len(), first: dense.first, last: dense.end() };
        let entries = iter::from_fn(|| dense.pop_end(0, false));
        let entries = entries.map(|(index, value)| (index + u64::from(index >= hole), value));
        *layout = Layout::collect(shape.plan_with_holes::<T>(), entries);
    }
}
