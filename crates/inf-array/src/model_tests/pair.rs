//! An array beside its model, a `BTreeMap` with a length, and what each operation does to both.

use std::collections::BTreeMap;
use std::vec::Vec;
use std::{iter, mem};

use super::compare::{self, from_both_ends};
use super::script::{Op, Series};
use super::{C, Element};
use crate::index::{CHUNK_LEN, MAX_LEN};
use crate::{Entry, InfArray};

pub(super) struct Pair<T> {
    pub(super) array: InfArray<T>,
    pub(super) map: BTreeMap<u64, T>,
    pub(super) len: u64,
    serial: u64,
}

impl<T: Element> Pair<T> {
    pub(super) fn new() -> Self {
        Self { array: InfArray::new(), map: BTreeMap::new(), len: 0, serial: 0 }
    }

    /// Another pair, with values at a series of indices.
    fn sibling(&mut self, series: &Series) -> Self {
        let mut other = Self { serial: self.serial, ..Self::new() };
        other.apply(&Op::Insert(series.clone()));
        self.serial = other.serial;
        other
    }

    fn fresh(&mut self) -> T {
        self.serial += 1;
        T::new(self.serial)
    }

    /// Stores a new value in the model alone. Gives a clone of it, and the old value.
    fn model_insert(&mut self, index: u64) -> (T, Option<T>) {
        let value = self.fresh();
        self.len = self.len.max(index + 1);
        (value.clone(), self.map.insert(index, value))
    }

    /// Appends up to `count` values to the model alone.
    fn model_append(&mut self, count: usize) -> Vec<T> {
        (self.len..MAX_LEN).take(count).map(|index| self.model_insert(index).0).collect()
    }

    /// Replaces a chunk in the model alone, or gives `None` if that must be refused.
    fn model_set_chunk(&mut self, number: u64, len: usize, has: impl Fn(u64) -> bool) -> Option<Vec<Option<T>>> {
        let base = number * C;
        let end = base.checked_add(len as u64).filter(|_| len <= CHUNK_LEN)?;
        self.map.retain(|index, _| index / C != number);
        self.len = self.len.max(end);
        Some((base..end).map(|index| has(index).then(|| self.model_insert(index).0)).collect())
    }

    pub(super) fn apply(&mut self, op: &Op) {
        match *op {
            Op::Insert(ref series) => {
                for index in series.indices() {
                    let (value, old) = self.model_insert(index);
                    assert_eq!(self.array.insert(index, value), old);
                }
            }
            Op::Remove(ref series) => {
                for index in series.indices() {
                    assert_eq!(self.array.remove(index), self.map.remove(&index));
                }
            }
            Op::Set(index, is_value) => {
                if index / C * C >= self.len || is_value && index == MAX_LEN {
                    let slot = is_value.then(|| self.fresh());
                    assert_eq!(self.array.set(index, slot.clone()).unwrap_err().into_inner(), slot);
                } else if is_value {
                    let (value, old) = self.model_insert(index);
                    assert_eq!(self.array.set(index, Some(value)), Ok(old));
                } else {
                    assert_eq!(self.array.set(index, None), Ok(self.map.remove(&index)));
                }
            }
            Op::GetOrInsert(index) => {
                let index = index.min(MAX_LEN - 1);
                let new = (!self.map.contains_key(&index)).then(|| self.model_insert(index).0);
                assert_eq!(*self.array.get_or_insert_with(index, || new.unwrap()), self.map[&index]);
            }
            Op::Entries(ref series, share) => {
                for index in series.indices() {
                    let (value, old) = self.model_insert(index);
                    match self.array.entry(index) {
                        Entry::Vacant(entry) => assert_eq!((&*entry.insert(value), old), (&self.map[&index], None)),
                        Entry::Occupied(entry) if share.has(index) => {
                            assert_eq!(Some(entry.remove_entry()), Some(index).zip(old));
                            self.map.remove(&index);
                        }
                        Entry::Occupied(mut entry) => assert_eq!(Some(entry.insert(value)), old),
                    }
                }
            }
            Op::Extend(ref series) => {
                let entries = Vec::from_iter(series.indices().into_iter().map(|at| (at, self.model_insert(at).0)));
                self.array.extend(entries);
            }
            Op::Slide(ref series, width) => {
                let indices = series.indices();
                for (step, &index) in indices.iter().enumerate() {
                    let (value, old) = self.model_insert(index);
                    assert_eq!(self.array.insert(index, value), old);
                    if let Some(oldest) = step.checked_sub(width) {
                        assert_eq!(self.array.remove(indices[oldest]), self.map.remove(&indices[oldest]));
                    }
                }
            }
            Op::PopFirst(count) => (0..count).for_each(|_| assert_eq!(self.array.pop_first(), self.map.pop_first())),
            Op::PopLast(count) => (0..count).for_each(|_| assert_eq!(self.array.pop_last(), self.map.pop_last())),
            Op::Drain(start, end) => {
                let mut drained = self.map.split_off(&start);
                self.map.append(&mut drained.split_off(&end));
                from_both_ends(self.array.drain(start..end), drained.into_iter());
            }
            Op::SplitOff(at, keeps_upper) => {
                let mut other = Self { array: self.array.split_off(at), map: self.map.split_off(&at), ..*self };
                self.len = self.len.min(at);
                if keeps_upper {
                    mem::swap(self, &mut other);
                }
                other.array.store.check();
                other.compare((at, at));
            }
            Op::Append(ref series, to_it) => {
                let mut other = self.sibling(series);
                if to_it {
                    mem::swap(self, &mut other);
                }
                self.array.append(&mut other.array);
                self.map.append(&mut other.map);
                self.len = self.len.max(other.len);
                assert_eq!(other.array, InfArray::new());
            }
            Op::Join(ref series, share) => {
                let picked = self.array.iter().filter(|&(index, _)| share.has(index));
                let picked = InfArray::from_iter(picked.map(|(index, value)| (index, value.clone())));
                for mut other in [self.sibling(series).array, picked, self.array.clone()] {
                    compare::joins(&mut self.array, &other);
                    compare::joins(&mut other, &self.array);
                }
            }
            Op::WriteDisjoint(ref series) => {
                let mut array = mem::take(&mut self.array);
                for indices in series.indices().as_chunks::<4>().0 {
                    for (&index, value) in indices.iter().zip(array.get_disjoint_mut(*indices)) {
                        assert_eq!(value.as_deref(), self.map.get(&index));
                        value.into_iter().for_each(|value| *value = self.model_insert(index).0);
                    }
                }
                self.array = array;
            }
            Op::Collect => {
                self.array = mem::take(&mut self.array).into_iter().collect();
                self.array.grow_to(self.len);
            }
            Op::Push(count) => {
                for (index, value) in (self.len..MAX_LEN).zip(self.model_append(count)) {
                    assert_eq!(self.array.push(value), index);
                }
            }
            Op::PushHole if self.len == MAX_LEN => {}
            Op::PushHole => {
                assert_eq!(self.array.push_hole(), self.len);
                self.len += 1;
            }
            Op::Pop(count) => (0..count).for_each(|_| {
                let last = self.map.pop_last().inspect(|&(index, _)| self.len = index);
                assert_eq!(self.array.pop(), last.map(|(_, value)| value));
            }),
            Op::Swap(ref series, distance) => {
                for a in series.indices().into_iter().filter(|a| a.saturating_add(distance) < self.len) {
                    self.array.swap(a + distance, a);
                    let moved = [(a + distance, self.map.remove(&a)), (a, self.map.remove(&(a + distance)))];
                    self.map.extend(moved.into_iter().filter_map(|(index, slot)| Some((index, slot?))));
                }
            }
            Op::Resize(count, shortens) => {
                let len = if shortens { self.len.saturating_sub(count) } else { self.len.saturating_add(count) };
                let value = self.fresh();
                self.map.split_off(&len);
                self.map.extend((self.len..len).map(|index| (index, value.clone())));
                self.len = len;
                self.array.resize(len, value);
            }
            Op::Fill(start, count) => {
                let (end, value) = (start.saturating_add(count), self.fresh());
                self.map.extend((start..end.min(self.len)).map(|index| (index, value.clone())));
                self.array.fill(start..end, value);
            }
            Op::InsertSlice(start, count) => {
                let values = Vec::from_iter((start..start.saturating_add(count)).map(|at| self.model_insert(at).0));
                self.array.insert_slice(start, &values);
            }
            Op::WriteRuns(start, end) => {
                let (mut array, before) = (mem::take(&mut self.array), self.serial);
                for (first, run) in array.runs_mut(start..end) {
                    run.iter_mut().zip(first..).for_each(|(value, index)| *value = self.model_insert(index).0);
                }
                self.array = array;
                assert_eq!(self.serial - before, self.map.range(start..end.max(start)).count() as u64);
            }
            Op::ExtendFromSlice(count) => {
                let values = self.model_append(count);
                self.array.extend_from_slice(&values);
            }
            Op::ExtendValues(count) => {
                // With and without a size hint.
                let mut values = self.model_append(count).into_iter();
                self.array.extend_values(values.by_ref().take(count / 2));
                self.array.extend_values(iter::from_fn(|| values.next()));
            }
            Op::GrowTo(len) => {
                self.array.grow_to(len);
                self.len = self.len.max(len);
            }
            Op::Truncate(len) => {
                self.array.truncate(len);
                self.map.split_off(&len);
                self.len = self.len.min(len);
            }
            Op::Retain(share) => {
                let mut expected = self.map.iter();
                self.array.retain(|index, value| {
                    assert_eq!(Some((&index, &*value)), expected.next());
                    share.has(index)
                });
                assert_eq!(expected.next(), None);
                self.map.retain(|&index, _| share.has(index));
            }
            Op::Transform(ref series, share) => {
                let end = series.start.saturating_add(series.len * series.step);
                let stop = end.min(self.len);
                let mut expected = iter::successors(Some(series.start), |index| index.checked_add(series.step))
                    .take_while(|&index| index < stop);
                let mut array = mem::take(&mut self.array);
                array.transform(series.start..end, series.step, |index, slot| {
                    assert_eq!((Some(index), slot), (expected.next(), self.map.remove(&index)));
                    share.has(index).then(|| self.model_insert(index).0)
                });
                self.array = array;
                assert_eq!(expected.next(), None);
            }
            Op::SetChunk(number, len, share) => match self.model_set_chunk(number, len, |index| share.has(index)) {
                Some(slots) => self.array.set_chunk(number, slots).unwrap(),
                None => assert!(self.array.set_chunk(number, std::vec![None; len]).is_err()),
            },
            Op::SetChunkValues(number, len) => match self.model_set_chunk(number, len, |_| true) {
                Some(slots) => self.array.set_chunk_values(number, slots.into_iter().flatten().collect()).unwrap(),
                None => assert!(self.array.set_chunk_values(number, std::vec![T::new(1); len]).is_err()),
            },
            Op::WriteRange(start, end) => {
                let mut array = mem::take(&mut self.array);
                let mut written = Vec::new();
                for (index, value) in array.range_mut(start..=end).rev() {
                    *value = self.model_insert(index).0;
                    written.push(index);
                }
                self.array = array;
                assert!(self.map.keys().rev().filter(|index| (start..=end).contains(index)).eq(&written));
            }
            Op::WriteChunks => {
                let mut array = mem::take(&mut self.array);
                let before = self.serial;
                for chunk in array.chunks_mut() {
                    let base = chunk.base();
                    for (position, run) in chunk.into_runs_mut() {
                        run.iter_mut()
                            .zip(position as u64..)
                            .for_each(|(value, at)| *value = self.model_insert(base + at).0);
                    }
                }
                self.array = array;
                assert_eq!(self.serial - before, self.map.len() as u64);
            }
            Op::ShrinkToFit => self.array.shrink_to_fit(),
            Op::Clone => {
                let copy = self.array.clone();
                assert!(copy == self.array);
                let old = mem::replace(&mut self.array, copy);
                from_both_ends(old.into_iter(), self.map.clone().into_iter());
            }
            Op::Clear => {
                self.array.clear();
                self.map.clear();
                self.len = 0;
            }
        }
    }
}
