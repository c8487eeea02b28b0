//! When a chunk changes its layout or the size of its buffer.
//!
//! Every way back lies well clear of the way there, so inserting and removing at a threshold never converts twice.

use alloc::vec::Vec;
use core::mem;

use super::{Packed, Spread, Store};
use crate::CHUNK_LEN;

/// With fewer values than this, a chunk with holes between them is always packed.
const FEWEST_SPREAD: usize = CHUNK_LEN / 64;

/// A spread chunk is packed once it has more than this many slots for each value.
const MOST_SLOTS_PER_VALUE: usize = 16;

/// A spread chunk with more than this many slots for each value takes more memory than a map would. It does not grow
/// into that state, and is not left in it by a call that removed most of its values.
const THIN: usize = 4;

/// With this many values, a packed chunk is spread instead of shifted. Appending does not shift, so ids that arrive
/// in order stay packed well past it.
const TOO_MANY_TO_SHIFT: usize = CHUNK_LEN / 8;

/// A buffer this small is not worth shrinking.
const SMALL_BUFFER: usize = 32;

/// Whether `count` values in the first `extent` positions should get a slot for every position.
fn worth_spreading(count: usize, extent: usize) -> bool {
    count >= 2 * FEWEST_SPREAD && count * 8 >= extent * 3
}

#[inline]
pub(super) fn may_shift<T>(packed: &Packed<T>) -> bool {
    packed.values.len() < TOO_MANY_TO_SHIFT
}

/// Whether runs average some 64 values or more, so that a scan does better by slices than by bits.
pub(super) fn has_long_runs<T>(spread: &Spread<T>) -> bool {
    let slots = spread.capacity().min(CHUNK_LEN);
    (slots - spread.count()) * 64 <= slots
}

/// The capacity that a dense or spread buffer grows to, to reach `extent`.
fn slots_for(extent: usize) -> usize {
    if extent == 1 { 1 } else { extent.next_power_of_two().max(4) }
}

/// The capacity that a dense or packed buffer should shrink to, if it is mostly unused.
fn shrunk(len: usize, capacity: usize) -> Option<usize> {
    (capacity > SMALL_BUFFER && capacity / 4 > len).then(|| (2 * len).max(SMALL_BUFFER))
}

impl<T> Spread<T> {
    /// Whether this layout suits the chunk even with one value fewer.
    #[inline]
    pub(crate) fn can_spare_one(&self) -> bool {
        self.count() > CHUNK_LEN / MOST_SLOTS_PER_VALUE
    }

    fn extent(&self) -> usize {
        self.bits().ones(0..CHUNK_LEN).next_back().map_or(0, |last| last + 1)
    }

    /// Moves the values out, into a packed chunk with room for `extra` more.
    pub(super) fn drain(&mut self, extra: usize) -> Packed<T> {
        let mut packed = Packed::with_capacity(self.count() + extra);
        packed.positions.extend(self.bits().ones(0..CHUNK_LEN).map(|position| position as u16));
        for &position in &packed.positions {
            if let Some(value) = self.remove(position.into()) {
                packed.values.push(value);
            }
        }
        packed
    }
}

impl<T> Packed<T> {
    /// Moves the values out, into a spread chunk of `capacity` slots.
    fn spread(&mut self, capacity: usize) -> Spread<T> {
        let mut spread = Spread::from_vec(Vec::with_capacity(capacity));
        while let Some(position) = self.positions.pop()
            && let Some(value) = self.values.pop()
        {
            spread.insert(position.into(), value);
        }
        spread
    }
}

impl<T> Store<T> {
    /// Takes a step towards a layout and a capacity that can hold a new value at `position`.
    #[inline(never)]
    pub(super) fn make_room(&mut self, position: usize) {
        let (count, extent) = (self.count() + 1, position + 1);
        match self {
            Self::Dense(_) if count == extent => self.reserve_dense(extent),
            Self::Dense(values) if worth_spreading(count, extent) => {
                *self = Self::Spread(Spread::from_vec(mem::take(values)));
            }
            Self::Dense(values) if values.capacity() == 0 => *self = Self::Packed(Packed::with_capacity(1)),
            Self::Dense(values) => {
                *self = Self::Packed(Packed::from_vec(mem::take(values)));
                self.release_slack();
            }
            Self::Spread(spread) if count * THIN >= extent => spread.set_capacity(slots_for(extent)),
            Self::Spread(spread) => *self = Self::Packed(spread.drain(count / 4)),
            Self::Packed(packed) => {
                let shifts = position < packed.extent();
                let extent = extent.max(packed.extent());
                if count == extent && packed.extent() == position {
                    *self = Self::Dense(mem::take(&mut packed.values));
                } else if shifts && !may_shift(packed) {
                    *self = Self::Spread(packed.spread(CHUNK_LEN));
                } else if worth_spreading(count, extent) {
                    *self = Self::Spread(packed.spread(slots_for(extent)));
                } else {
                    packed.grow();
                }
            }
        }
    }

    /// Lets a dense chunk reach `extent` values without another allocation.
    pub(crate) fn reserve_dense(&mut self, extent: usize) {
        if let Self::Dense(values) = self
            && extent > values.capacity()
        {
            let capacity = if values.is_empty() { extent } else { slots_for(extent) };
            values.reserve_exact(capacity - values.len());
        }
    }

    /// Moves a dense chunk, or a packed one that is too large to shift, to a layout that can lose an inner value.
    pub(super) fn allow_inner_hole(&mut self) {
        match self {
            Self::Dense(values) if values.len() > FEWEST_SPREAD => {
                *self = Self::Spread(Spread::from_vec(mem::take(values)));
            }
            Self::Dense(values) => *self = Self::Packed(Packed::from_vec(mem::take(values))),
            Self::Packed(packed) => *self = Self::Spread(packed.spread(CHUNK_LEN)),
            Self::Spread(_) => {}
        }
    }

    /// Gives memory back after removals, once most of it is unused.
    #[inline]
    pub(crate) fn release_slack(&mut self) {
        let count = self.count();
        match self {
            Self::Dense(values) => {
                if let Some(capacity) = shrunk(count, values.capacity()) {
                    values.shrink_to(capacity);
                }
            }
            Self::Packed(packed) => {
                if let Some(capacity) = shrunk(count, packed.capacity()) {
                    packed.shrink_to(capacity);
                }
            }
            Self::Spread(spread) => {
                if count < FEWEST_SPREAD || count * MOST_SLOTS_PER_VALUE < spread.capacity().min(CHUNK_LEN) {
                    *self = Self::Packed(spread.drain(count / 4));
                }
            }
        }
    }

    /// As `release_slack`, after one call that took the chunk down from `count_before` values.
    #[inline]
    pub(crate) fn release_slack_after(&mut self, count_before: usize) {
        if let Self::Spread(spread) = self
            && spread.count() * 2 <= count_before
            && spread.count() * THIN < spread.capacity().min(CHUNK_LEN)
        {
            *self = Self::Packed(spread.drain(spread.count() / 4));
        }
        self.release_slack();
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        let count = self.count();
        if let Self::Spread(spread) = self {
            let extent = spread.extent();
            if count < extent && worth_spreading(count, extent) {
                return spread.set_capacity(extent);
            }
            *self = Self::Packed(spread.drain(0));
        }
        if let Self::Packed(packed) = self {
            if count < packed.extent() {
                return packed.shrink_to(count);
            }
            *self = Self::Dense(mem::take(&mut packed.values));
        }
        if let Self::Dense(values) = self {
            values.shrink_to_fit();
        }
    }
}
