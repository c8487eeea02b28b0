//! Runs random operations on an array and on a `BTreeMap` with a length, and compares the two after each.
//!
//! It lives inside the crate so that it can see which layouts were reached.

mod compare;
mod ops;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;
use std::{iter, thread_local};

use ops::Op;
use quickcheck::{Arbitrary, Gen};

use crate::directory::ALL;
use crate::store::Ref;
use crate::{CHUNK_LEN, InfArray, MAX_LEN, locate};

const C: u64 = CHUNK_LEN as u64;

trait Element: Clone + Debug + PartialEq {
    fn new(serial: u64) -> Self;
}

impl Element for () {
    fn new(_: u64) {}
}

thread_local! {
    /// The sum of the serial numbers of the `Tracked` values that are alive.
    static ALIVE: Cell<u64> = const { Cell::new(0) };
}

#[derive(Debug, PartialEq)]
struct Tracked(u64);

impl Element for Tracked {
    fn new(serial: u64) -> Self {
        ALIVE.set(ALIVE.get() + serial);
        Self(serial)
    }
}

impl Clone for Tracked {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get().wrapping_sub(self.0));
    }
}

struct Pair<T> {
    array: InfArray<T>,
    map: BTreeMap<u64, T>,
    len: u64,
    serial: u64,
}

impl<T: Element> Pair<T> {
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

    fn apply(&mut self, op: &Op) {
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
                let mut array = core::mem::take(&mut self.array);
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
                let mut array = core::mem::take(&mut self.array);
                let mut written = Vec::new();
                for (index, value) in array.range_mut(start..=end).rev() {
                    *value = self.model_insert(index).0;
                    written.push(index);
                }
                self.array = array;
                assert!(self.map.keys().rev().filter(|index| (start..=end).contains(index)).eq(&written));
            }
            Op::WriteChunks => {
                let mut array = core::mem::take(&mut self.array);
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
                let old = core::mem::replace(&mut self.array, copy);
                compare::from_both_ends(old.into_iter(), self.map.clone().into_iter());
            }
            Op::Clear => {
                self.array.clear();
                self.map.clear();
                self.len = 0;
            }
        }
    }

    fn layouts(&self) -> BTreeMap<u64, Layout> {
        let layout = |store: Ref<T>| match store {
            Ref::Dense(_) => Layout::Dense,
            Ref::Spread(_) => Layout::Spread,
            Ref::Packed(_) => Layout::Packed,
        };
        let held = self.array.directory.range(ALL).filter(|(_, store)| store.count() > 0);
        held.map(|(base, store)| {
            assert!(store.count() >= CHUNK_LEN / 64 || layout(store) != Layout::Spread);
            (locate(base).0, layout(store))
        })
        .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Layout {
    Dense,
    Spread,
    Packed,
}

/// What a set of runs reached.
#[derive(Default)]
struct Coverage {
    changes: BTreeSet<(Layout, Layout)>,
    in_the_last_chunk: BTreeSet<Layout>,
    most_pages: usize,
}

fn run<T: Element>(seed: u64, coverage: &mut Coverage) {
    let g = &mut Gen::from_size_and_seed(100, seed);
    let mut pair = Pair::<T> { array: InfArray::new(), map: BTreeMap::new(), len: 0, serial: 0 };
    let mut before = BTreeMap::new();
    for step in 0..40 {
        let op = Op::arbitrary(g);
        let after = catch_unwind(AssertUnwindSafe(|| {
            pair.apply(&op);
            pair.compare(g);
            coverage.most_pages = coverage.most_pages.max(pair.array.directory.check());
            pair.layouts()
        }));
        let Ok(after) = after else { panic!("seed {seed} failed at step {step}: {op:?}") };
        coverage.changes.extend(after.iter().filter_map(|(number, &to)| Some((*before.get(number)?, to))));
        coverage.in_the_last_chunk.extend(after.get(ALL.end()));
        before = after;
    }
}

fn run_all<T: Element>(seeds: core::ops::Range<u64>) {
    let mut coverage = Coverage::default();
    for seed in seeds {
        run::<T>(seed, &mut coverage);
        assert_eq!(ALIVE.get(), 0, "seed {seed} leaked a value or dropped one twice");
    }
    assert_eq!(coverage.changes.len(), 3 * 3, "each layout turns into each other: {:?}", coverage.changes);
    assert_eq!(coverage.in_the_last_chunk.len(), 3, "the last chunk takes each layout");
    assert!(coverage.most_pages > 4);
}

#[test]
fn agrees_with_a_map_and_drops_each_value_once() {
    run_all::<Tracked>(0..100);
}

#[test]
fn agrees_with_a_map_on_a_zero_sized_type() {
    run_all::<()>(100..200);
}

#[test]
#[ignore = "the same on many more seeds"]
fn agrees_with_a_map_at_length() {
    run_all::<Tracked>(200..700);
}
