//! The cases that take constant time, and are small enough to inline in the user's loops. They accept any node and any
//! index, and give `None` or `false` where the directory has to be asked. A layout needs none of them to work.

use super::{Contents, Layout, Node, policy};
use crate::raw::{Buffer, Spread};
use crate::{CHUNK_LEN, MAX_LEN, base_of, number_of, position_of};

impl<T> Node<T> {
    /// The answer to a lookup, if this node has it.
    #[inline]
    pub(crate) fn get_directly(&self, index: u64) -> Option<Option<&T>> {
        if let Layout::Dense(dense) = &self.layout {
            return dense.get(index).map(Some);
        }
        match &self.layout {
            Layout::Spread(spread) if self.key == number_of(index) => Some(spread.get(position_of(index))),
            _ => None,
        }
    }

    /// The answer to a lookup, if this is the index's packed chunk and its guide leads there.
    #[inline]
    pub(crate) fn get_by_guide(&self, index: u64) -> Option<Option<&T>> {
        let Layout::Packed(packed) = &self.layout else { return None };
        let found = packed.search_by_guide(position_in(self.key, index)?)?;
        Some(found.ok().and_then(|offset| packed.value_at(offset)))
    }

    #[inline]
    pub(crate) fn is_dense_at(&self, index: u64) -> bool {
        matches!(&self.layout, Layout::Dense(dense) if dense.get(index).is_some())
    }

    #[inline]
    pub(crate) fn dense_value_mut(&mut self, index: u64) -> Option<&mut T> {
        if let Layout::Dense(dense) = &mut self.layout { dense.get_mut(index) } else { None }
    }

    /// The spread chunk that has a slot for `index`.
    #[inline]
    pub(crate) fn spread_with_slot(&mut self, index: u64) -> Option<&mut Spread<T>> {
        let Layout::Spread(spread) = &mut self.layout else { return None };
        (self.key == number_of(index) && position_of(index) < spread.capacity() && index != MAX_LEN).then_some(spread)
    }

    /// The spread chunk of `index`, if the layout would still suit it with one value fewer.
    #[inline]
    pub(crate) fn spread_with_plenty(&mut self, index: u64) -> Option<&mut Spread<T>> {
        let Layout::Spread(spread) = &mut self.layout else { return None };
        (self.key == number_of(index) && spread.bits().count() > CHUNK_LEN / policy::MOST_WASTE).then_some(spread)
    }

    /// The buffer of a dense chunk that ends right before `index` and has room for it.
    #[inline]
    pub(crate) fn dense_ending_at(&mut self, index: u64) -> Option<&mut Buffer<(), T>> {
        if let Layout::Dense(dense) = &mut self.layout { dense.ending_at(index) } else { None }
    }

    /// Whether `index` comes after the values of this dense or packed chunk, and has room there.
    #[inline]
    pub(crate) fn can_push(&mut self, index: u64) -> bool {
        match &self.layout {
            Layout::Packed(packed) => self.key == number_of(index) && packed.can_push(position_of(index)),
            _ => self.dense_ending_at(index).is_some(),
        }
    }

    /// `can_push` must allow it.
    #[inline]
    pub(crate) fn push(&mut self, index: u64, value: T) {
        match &mut self.layout {
            Layout::Dense(dense) => dense.push(value),
            Layout::Packed(packed) => packed.push(position_of(index), value),
            _ => unreachable!("only these take a push"),
        }
    }
}

/// The position of an index in a chunk, if it lies there.
#[inline]
fn position_in(number: u64, index: u64) -> Option<usize> {
    let position = index.wrapping_sub(base_of(number));
    (position < CHUNK_LEN as u64).then_some(position as usize)
}
