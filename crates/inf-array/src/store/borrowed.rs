//! A borrowed chunk: everything that leaves its holes where they are.

use super::{Packed, Spread, Store, layout, raw};
use crate::CHUNK_LEN;

pub(crate) enum Ref<'a, T> {
    Dense(&'a [T]),
    Spread(&'a Spread<T>),
    Packed(&'a Packed<T>),
}

pub(crate) enum Mut<'a, T> {
    Dense(&'a mut [T]),
    Spread(&'a mut Spread<T>),
    Packed(&'a mut Packed<T>),
}

impl<T> Clone for Ref<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ref<'_, T> {}

/// A chunk of holes.
impl<T> Default for Ref<'_, T> {
    fn default() -> Self {
        Self::Dense(&[])
    }
}

/// A chunk of holes.
impl<T> Default for Mut<'_, T> {
    fn default() -> Self {
        Self::Dense(&mut [])
    }
}

impl<'a, T> From<&'a Store<T>> for Ref<'a, T> {
    #[inline(always)]
    fn from(store: &'a Store<T>) -> Self {
        match store {
            Store::Dense(values) => Self::Dense(values),
            Store::Spread(spread) => Self::Spread(spread),
            Store::Packed(packed) => Self::Packed(packed),
        }
    }
}

impl<'a, T> From<&'a mut Store<T>> for Mut<'a, T> {
    #[inline(always)]
    fn from(store: &'a mut Store<T>) -> Self {
        match store {
            Store::Dense(values) => Self::Dense(values),
            Store::Spread(spread) => Self::Spread(spread),
            Store::Packed(packed) => Self::Packed(packed),
        }
    }
}

impl<'a, T> Ref<'a, T> {
    #[inline]
    pub(crate) fn count(self) -> usize {
        match self {
            Self::Dense(values) => values.len(),
            Self::Spread(spread) => spread.count(),
            Self::Packed(packed) => packed.values.len(),
        }
    }

    #[inline]
    pub(crate) fn get(self, position: usize) -> Option<&'a T> {
        match self {
            Self::Dense(values) => values.get(position),
            Self::Spread(spread) => spread.get(position),
            Self::Packed(packed) => packed.values.get(packed.search(position).ok()?),
        }
    }

    /// The first position without a value at or after `from`, or `CHUNK_LEN`.
    pub(crate) fn next_hole(self, from: usize) -> usize {
        match self {
            Self::Dense(values) => values.len().max(from),
            Self::Spread(spread) if spread.count() == CHUNK_LEN => CHUNK_LEN,
            Self::Spread(spread) => spread.bits().next_zero(from),
            Self::Packed(packed) => packed.next_hole(from),
        }
    }

    pub(crate) fn find(self, needle: &T) -> Option<usize>
    where
        T: PartialEq,
    {
        match self {
            Self::Dense(values) => find_in_slice(values, needle),
            Self::Packed(packed) => find_in_slice(&packed.values, needle).map(|at| packed.positions[at].into()),
            Self::Spread(spread) if layout::has_long_runs(spread) => {
                spread.runs().find_map(|(start, run)| Some(start + find_in_slice(run, needle)?))
            }
            Self::Spread(spread) => spread.iter(0..CHUNK_LEN).find(|&(_, value)| value == needle).map(|(at, _)| at),
        }
    }
}

/// `contains` compares primitive types by whole blocks and `position` does not, so the first picks a block for the
/// second.
fn find_in_slice<T: PartialEq>(values: &[T], needle: &T) -> Option<usize> {
    const BLOCK: usize = 1024;
    let (number, block) = values.chunks(BLOCK).enumerate().find(|(_, block)| raw::contains(block, needle))?;
    Some(number * BLOCK + block.iter().position(|value| value == needle)?)
}

impl<'a, T> Mut<'a, T> {
    #[inline]
    pub(crate) fn count(&self) -> usize {
        match self {
            Self::Dense(values) => values.len(),
            Self::Spread(spread) => spread.count(),
            Self::Packed(packed) => packed.values.len(),
        }
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> Mut<'_, T> {
        match self {
            Self::Dense(values) => Mut::Dense(values),
            Self::Spread(spread) => Mut::Spread(spread),
            Self::Packed(packed) => Mut::Packed(packed),
        }
    }

    #[inline]
    pub(crate) fn get(self, position: usize) -> Option<&'a mut T> {
        match self {
            Self::Dense(values) => values.get_mut(position),
            Self::Spread(spread) => spread.get_mut(position),
            Self::Packed(packed) => packed.search(position).ok().and_then(|offset| packed.values.get_mut(offset)),
        }
    }
}
