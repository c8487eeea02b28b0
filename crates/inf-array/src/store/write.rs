//! What the calls of a `Vec` need: writing clones over a range of indices, popping, and exchanging two slots.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use super::{Spot, Store};
use crate::cursor::SharedParts;
use crate::index::{CHUNK_LEN, End, chunk_at, number_of, position_of};
use crate::node::{Layout, Node};
use crate::policy::{self, Kind};
use crate::tuning::rarely;

/// Makes the values for `count` indices from `first` on. The last two ways use `memset` or `memcpy` where they can.
pub(crate) trait Source<T> {
    fn values(&self, first: u64, count: usize) -> impl Iterator<Item = T>;

    fn to_vec(&self, first: u64, count: usize) -> Vec<T>;

    fn overwrite(&self, first: u64, slots: &mut [T]);
}

/// The same value for every index.
pub(crate) struct Repeat<'a, T>(pub(crate) &'a T);

impl<T: Clone> Source<T> for Repeat<'_, T> {
    #[inline]
    fn values(&self, _: u64, count: usize) -> impl Iterator<Item = T> {
        (0..count).map(|_| self.0.clone())
    }

    #[inline]
    fn to_vec(&self, _: u64, count: usize) -> Vec<T> {
        alloc::vec![self.0.clone(); count]
    }

    #[inline]
    fn overwrite(&self, _: u64, slots: &mut [T]) {
        slots.fill(self.0.clone());
    }
}

/// A slice whose first value is for the index `start`.
pub(crate) struct Placed<'a, T> {
    pub(crate) start: u64,
    pub(crate) values: &'a [T],
}

impl<T> Placed<'_, T> {
    #[inline]
    fn slice(&self, first: u64, count: usize) -> &[T] {
        &self.values[(first - self.start) as usize..][..count]
    }
}

impl<T: Clone> Source<T> for Placed<'_, T> {
    #[inline]
    fn values(&self, first: u64, count: usize) -> impl Iterator<Item = T> {
        self.slice(first, count).iter().cloned()
    }

    #[inline]
    fn to_vec(&self, first: u64, count: usize) -> Vec<T> {
        self.slice(first, count).to_vec()
    }

    #[inline]
    fn overwrite(&self, first: u64, slots: &mut [T]) {
        slots.clone_from_slice(self.slice(first, slots.len()));
    }
}

impl<T> Store<T> {
    /// Gives every index of a range a value from `source`, a chunk at a time.
    #[inline]
    pub(crate) fn write(&mut self, Range { mut start, end }: Range<u64>, source: &impl Source<T>) {
        let last = self.last_index();
        while start < end {
            let last_ahead = last.filter(|&last| start <= last);
            let stop = last_ahead.map_or(end, |last| end.min(last.saturating_add(1)));
            let count = (stop - start).min((CHUNK_LEN - position_of(start)) as u64) as usize;
            if last_ahead.is_none() {
                self.write_above(start, count, source);
            } else if let Some(slots) = self.run_mut(start, count) {
                source.overwrite(start, slots);
            } else {
                self.write_among_holes(start, count, source);
            }
            start += count as u64;
        }
    }

    #[inline]
    fn last_index(&self) -> Option<u64> {
        self.directory.end(End::Back).map(|seat| self.directory.node(seat).end_index(End::Back))
    }

    /// The values at some indices of one chunk, unless there is a hole among those.
    #[inline]
    fn run_mut(&mut self, first: u64, count: usize) -> Option<&mut [T]> {
        let Spot { seat, offset } = self.search(first).ok()?;
        let (_, run) = self.directory.node_mut(seat).part_mut().take_at(offset..offset + count).take_run()?;
        (run.len() == count).then_some(run)
    }

    /// Writes at some indices of one chunk, which lie above all values.
    fn write_above(&mut self, first: u64, count: usize, source: &impl Source<T>) {
        if self.last_index().is_none_or(|last| number_of(last) < number_of(first)) && !policy::is_few::<T>(count) {
            self.link(Node::from_vec(first, source.to_vec(first, count)));
            return;
        }
        let before = self.count;
        self.fill_dense(first, source.values(first, count));
        let done = (self.count - before) as usize;
        let rest = first + done as u64..first + count as u64;
        rest.clone().zip(source.values(rest.start, count - done)).for_each(|(index, value)| self.push(index, value));
    }

    /// Writes at some indices of one chunk. If they take in all its values, a dense node replaces those.
    #[inline(never)]
    fn write_among_holes(&mut self, first: u64, count: usize, source: &impl Source<T>) {
        let indices = first..=first + (count as u64 - 1);
        let held = |indices| SharedParts::of(&self.directory, indices).count_values();
        if !policy::is_few::<T>(count) && held(indices.clone()) == held(chunk_at(first)) {
            let node = Node::from_vec(first, source.to_vec(first, count));
            let _dropped_last = self.drain(indices);
            self.link_chunks(node);
        } else {
            indices.zip(source.values(first, count)).for_each(|(index, value)| drop(self.insert(index, value)));
        }
    }

    /// As `pop` at the back, and quicker where that is the end of a dense node which needs no tidying afterwards.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop_pushed(&mut self) -> Option<(u64, T)> {
        if let Some(Node::Dense(dense)) = self.directory.last_mut()
            && let Some(left) = dense.count().checked_sub(1)
            && !policy::may_merge::<T>(Kind::Dense, left)
            && !policy::is_slack::<T>(Kind::Dense, left, dense.capacity())
        {
            self.count -= 1;
            return dense.pop(End::Back);
        }
        rarely();
        self.pop_and_tidy()
    }

    #[inline(never)]
    fn pop_and_tidy(&mut self) -> Option<(u64, T)> {
        self.pop(End::Back)
    }

    /// Exchanges two slots, either of which may be a hole.
    #[inline]
    pub(crate) fn swap(&mut self, a: u64, b: u64) {
        if number_of(a) == number_of(b) {
            if let Some(Node::Dense(dense)) = self.directory.home_mut(a)
                && let (Ok(a), Ok(b)) = (dense.search(a), dense.search(b))
            {
                return dense.values.columns_mut().1.swap(a, b);
            }
        } else if let Some([one, other]) = self.directory.homes_mut([a, b])
            && let (Some(a), Some(b)) = (one.get_mut_directly(a), other.get_mut_directly(b))
        {
            return mem::swap(a, b);
        }
        rarely();
        self.swap_by_search(a, b);
    }

    #[inline(never)]
    fn swap_by_search(&mut self, a: u64, b: u64) {
        let (spot, hole) = match (self.search(a.min(b)), self.search(a.max(b))) {
            (Ok(low), Ok(high)) if a != b => {
                let values = if low.seat == high.seat {
                    let mut part = self.directory.node_mut(low.seat).part_mut();
                    part.take_at(low.offset..high.offset).get(low.offset).zip(part.get(high.offset))
                } else {
                    let nodes = self.directory.pair_mut([low.seat, high.seat]);
                    nodes.map(|[one, other]| (one.value_at_mut(low.offset), other.value_at_mut(high.offset)))
                };
                let (low, high) = values.expect("both spots have a value");
                return mem::swap(low, high);
            }
            (Ok(low), Err(_)) => (low, a.max(b)),
            (Err(_), Ok(high)) => (high, a.min(b)),
            _ => return,
        };
        let value = self.remove_at(spot);
        self.insert(hole, value);
    }
}
