//! Walking one chunk, by values or by runs, whatever its layout.

use alloc::vec;
use core::borrow::Borrow;
use core::iter::{self, Empty};
use core::ops::Range;
use core::slice;

use super::packed::{Packed, Positions, run_len};
use super::{Mut, Ref, Store, raw};
use crate::CHUNK_LEN;

/// The values of a chunk with their indices.
///
/// It has fields for every layout, and those of the others are empty. Unlike an enum, that needs no dispatch for each
/// value and stays in registers.
#[derive(Clone, Default)]
pub(crate) struct Walk<V, P, S> {
    /// The index of position 0, or of the next value if the chunk is dense.
    base: u64,
    /// The values of a dense or packed chunk.
    values: V,
    /// Their positions, if it is packed.
    positions: P,
    spread: S,
}

pub(crate) type Items<'a, T> = Walk<slice::Iter<'a, T>, slice::Iter<'a, u16>, raw::Iter<'a, &'a T>>;
pub(crate) type ItemsMut<'a, T> = Walk<slice::IterMut<'a, T>, slice::Iter<'a, u16>, raw::Iter<'a, &'a mut T>>;
pub(crate) type IntoItems<T> = Walk<vec::IntoIter<T>, smallvec::IntoIter<[u16; 8]>, Empty<(usize, T)>>;

impl<'a, T> Ref<'a, T> {
    #[inline(always)]
    pub(crate) fn items(self, base: u64, range: Range<usize>) -> Items<'a, T> {
        match self {
            Self::Dense(values) => {
                let offsets = clip(range, values.len());
                Walk { base: base + offsets.start as u64, values: values[offsets].iter(), ..Walk::default() }
            }
            Self::Packed(packed) => {
                let offsets = packed.offsets(range);
                let positions = packed.positions.as_slice()[offsets.clone()].iter();
                Walk { base, values: packed.values[offsets].iter(), positions, ..Walk::default() }
            }
            Self::Spread(spread) => {
                Walk { base, spread: spread.iter(clip(range, spread.capacity())), ..Walk::default() }
            }
        }
    }

    pub(crate) fn runs(self) -> Runs<'a, T> {
        match self {
            Self::Dense(values) => RunWalk::Listed { values, positions: &[] },
            Self::Packed(Packed { values, positions }) => RunWalk::Listed { values, positions },
            Self::Spread(spread) => RunWalk::Spread(spread.runs()),
        }
    }
}

impl<'a, T> Mut<'a, T> {
    #[inline(always)]
    pub(crate) fn items(self, base: u64, range: Range<usize>) -> ItemsMut<'a, T> {
        match self {
            Self::Dense(values) => {
                let offsets = clip(range, values.len());
                Walk { base: base + offsets.start as u64, values: values[offsets].iter_mut(), ..Walk::default() }
            }
            Self::Packed(packed) => {
                let offsets = packed.offsets(range);
                let positions = packed.positions.as_slice()[offsets.clone()].iter();
                Walk { base, values: packed.values[offsets].iter_mut(), positions, ..Walk::default() }
            }
            Self::Spread(spread) => {
                Walk { base, spread: spread.iter_mut(clip(range, spread.capacity())), ..Walk::default() }
            }
        }
    }

    pub(crate) fn runs(self) -> RunsMut<'a, T> {
        match self {
            Self::Dense(values) => RunWalk::Listed { values, positions: &[] },
            Self::Packed(Packed { values, positions }) => RunWalk::Listed { values, positions },
            Self::Spread(spread) => RunWalk::Spread(spread.runs_mut()),
        }
    }
}

impl<T> Store<T> {
    pub(crate) fn into_items(self, base: u64) -> IntoItems<T> {
        let Packed { values, positions } = match self {
            Self::Dense(values) => Packed { values, positions: Positions::new() },
            Self::Packed(packed) => packed,
            Self::Spread(mut spread) => spread.drain(0),
        };
        Walk { base, values: values.into_iter(), positions: positions.into_iter(), spread: iter::empty() }
    }
}

#[inline]
fn clip(range: Range<usize>, len: usize) -> Range<usize> {
    range.start.min(len)..range.end.min(len)
}

impl<'a, T> From<(u64, Ref<'a, T>)> for Items<'a, T> {
    #[inline(always)]
    fn from((base, store): (u64, Ref<'a, T>)) -> Self {
        store.items(base, 0..CHUNK_LEN)
    }
}

impl<'a, T> From<(u64, Mut<'a, T>)> for ItemsMut<'a, T> {
    #[inline(always)]
    fn from((base, store): (u64, Mut<'a, T>)) -> Self {
        store.items(base, 0..CHUNK_LEN)
    }
}

impl<T> From<(u64, Store<T>)> for IntoItems<T> {
    fn from((base, store): (u64, Store<T>)) -> Self {
        store.into_items(base)
    }
}

impl<V, P, S> Iterator for Walk<V, P, S>
where
    V: Iterator,
    P: ExactSizeIterator<Item: Borrow<u16>>,
    S: Iterator<Item = (usize, V::Item)>,
{
    type Item = (u64, V::Item);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Some(value) = self.values.next() else {
            return self.spread.next().map(|(position, value)| (self.base + position as u64, value));
        };
        if let Some(position) = self.positions.next() {
            return Some((self.base + u64::from(*position.borrow()), value));
        }
        self.base += 1;
        Some((self.base - 1, value))
    }

    #[inline(always)]
    fn fold<A, F: FnMut(A, Self::Item) -> A>(self, init: A, mut f: F) -> A {
        let Self { base, values, positions, spread } = self;
        if positions.len() > 0 {
            return positions
                .zip(values)
                .fold(init, |acc, (at, value)| f(acc, (base + u64::from(*at.borrow()), value)));
        }
        let acc = values.enumerate().fold(init, |acc, (offset, value)| f(acc, (base + offset as u64, value)));
        spread.fold(acc, |acc, (position, value)| f(acc, (base + position as u64, value)))
    }
}

impl<V, P, S> DoubleEndedIterator for Walk<V, P, S>
where
    V: DoubleEndedIterator + ExactSizeIterator,
    P: DoubleEndedIterator + ExactSizeIterator<Item: Borrow<u16>>,
    S: DoubleEndedIterator<Item = (usize, V::Item)>,
{
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        let (position, value) = match self.values.next_back() {
            Some(value) => (self.positions.next_back().map_or(self.values.len(), |at| (*at.borrow()).into()), value),
            None => self.spread.next_back()?,
        };
        Some((self.base + position as u64, value))
    }
}

/// The maximal runs of a chunk with their first positions. `S` is a shared or exclusive slice.
#[derive(Clone)]
pub(crate) enum RunWalk<'a, S> {
    /// A dense chunk has no positions.
    Listed {
        values: S,
        positions: &'a [u16],
    },
    Spread(raw::Runs<'a, S>),
}

pub(crate) type Runs<'a, T> = RunWalk<'a, &'a [T]>;
pub(crate) type RunsMut<'a, T> = RunWalk<'a, &'a mut [T]>;

/// Takes the next run off `positions`, and gives its first position and its length.
#[inline]
fn take_run(positions: &mut &[u16], values_left: usize) -> Option<(usize, usize)> {
    let Some(&start) = positions.first() else {
        return (values_left > 0).then_some((0, values_left));
    };
    Some((start.into(), positions.split_off(..run_len(positions))?.len()))
}

impl<'a, T> Iterator for Runs<'a, T> {
    type Item = (usize, &'a [T]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Listed { values, positions } => {
                let (start, len) = take_run(positions, values.len())?;
                Some((start, values.split_off(..len)?))
            }
            Self::Spread(runs) => runs.next(),
        }
    }
}

impl<'a, T> Iterator for RunsMut<'a, T> {
    type Item = (usize, &'a mut [T]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Listed { values, positions } => {
                let (start, len) = take_run(positions, values.len())?;
                Some((start, values.split_off_mut(..len)?))
            }
            Self::Spread(runs) => runs.next(),
        }
    }
}
