//! A node holds the values of one chunk, or of several thin ones, in one of four layouts.
//!
//! Each layout has a file, which for the spread one is in `raw`. This file dispatches to them, `policy` picks among
//! them, and `convert` moves values between them. The layout changes costs, never results.
//!
//! An *offset* says where a value is in its node. In a spread node it is the position in the chunk, and in the others
//! the number of values before it. A node's key is the number of its chunk. A page's may be lower than its first
//! chunk's.

mod convert;
mod dense;
mod matcher;
mod packed;
mod page;
mod part;
pub(crate) mod policy;
mod sweep;

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use dense::Dense;
pub(crate) use matcher::list_matches;
use packed::Packed;
pub(crate) use page::Page;
pub(crate) use part::{Layouts, Part};

use crate::raw::{Buffer, Keyed, Spread};
use crate::{CHUNK_LEN, base_of, number_of, position_of};

pub(crate) type Node<T> = Keyed<Layout<T>>;

#[derive(Clone)]
#[repr(u8)] // A plain tag is quicker to test than one that hides in a field.
pub(crate) enum Layout<T> {
    Dense(Dense<T>),
    Spread(Spread<T>),
    Packed(Packed<T>),
    Page(Page<T>),
}

/// The cases that take constant time, and are small enough to inline in the user's loops. They accept any node and any
/// index, and give `None` or `false` where the directory has to be asked.
impl<T> Node<T> {
    /// The answer to a lookup, if this node has it.
    #[inline(always)]
    pub(crate) fn get_directly(&self, index: u64) -> Option<Option<&T>> {
        if let Layout::Dense(dense) = &self.layout {
            return dense.get(index).map(Some);
        }
        match &self.layout {
            Layout::Spread(spread) => position_in(self.key, index).map(|position| spread.get(position)),
            _ => None,
        }
    }

    /// The answer to a lookup, if this is the index's packed chunk and its guide leads there.
    #[inline(always)]
    pub(crate) fn get_by_guide(&self, index: u64) -> Option<Option<&T>> {
        let Layout::Packed(packed) = &self.layout else { return None };
        let found = packed.search_by_guide(position_in(self.key, index)?)?;
        Some(found.ok().and_then(|offset| packed.entries.values().get(offset)))
    }

    #[inline(always)]
    pub(crate) fn is_dense_at(&self, index: u64) -> bool {
        matches!(&self.layout, Layout::Dense(dense) if dense.get(index).is_some())
    }

    #[inline(always)]
    pub(crate) fn dense_value_mut(&mut self, index: u64) -> Option<&mut T> {
        if let Layout::Dense(dense) = &mut self.layout { dense.get_mut(index) } else { None }
    }

    /// The spread chunk that has a slot for `index`, unless that is its last slot, which may be no index.
    #[inline(always)]
    pub(crate) fn spread_with_slot(&mut self, index: u64) -> Option<&mut Spread<T>> {
        let Layout::Spread(spread) = &mut self.layout else { return None };
        (index.wrapping_sub(base_of(self.key)) < (spread.capacity() as u64).wrapping_sub(1)).then_some(spread)
    }

    /// The spread chunk of `index`, if the layout would still suit it with one value fewer.
    #[inline(always)]
    pub(crate) fn spread_with_plenty(&mut self, index: u64) -> Option<&mut Spread<T>> {
        let Layout::Spread(spread) = &mut self.layout else { return None };
        (self.key == number_of(index) && spread.bits().count() > CHUNK_LEN / policy::MOST_WASTE).then_some(spread)
    }

    /// The buffer of a dense chunk that ends right before `index` and has room for it. The first and last slots of a
    /// chunk are left out, since the one belongs to another node and the other may be no index.
    #[inline(always)]
    pub(crate) fn dense_ending_at(&mut self, index: u64) -> Option<&mut Buffer<(), T>> {
        let Layout::Dense(dense) = &mut self.layout else { return None };
        (dense.end() == index && dense.values.back_room() > 0 && position_of(index.wrapping_add(1)) > 1)
            .then_some(&mut dense.values)
    }

    /// Whether `index` comes after the values of this dense or packed chunk, and has room there.
    #[inline(always)]
    pub(crate) fn can_push(&mut self, index: u64) -> bool {
        match &self.layout {
            Layout::Packed(packed) => self.key == number_of(index) && packed.can_push(position_of(index)),
            _ => self.dense_ending_at(index).is_some(),
        }
    }

    /// `can_push` must allow it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, index: u64, value: T) {
        match &mut self.layout {
            Layout::Dense(dense) => dense.values.push((), value),
            Layout::Packed(packed) => packed.push(position_of(index), value),
            _ => unreachable!("only these take a push"),
        }
    }
}

/// An index that is passed to these must be in the node's chunk, unless the node is a page.
impl<T> Node<T> {
    /// A node without values that is to get one at `index`. It takes over the buffer of `spare`.
    pub(crate) fn for_index(index: u64, spare: Option<Layout<T>>) -> Self {
        let layout = match spare {
            Some(Layout::Page(page)) => Layout::Page(page),
            Some(Layout::Dense(dense)) => Layout::Dense(Dense { first: index, ..dense }),
            _ => Layout::Dense(Dense { first: index, values: Buffer::new() }),
        };
        Self { key: number_of(index), layout }
    }

    /// A chunk whose first slots are `values`, in the same buffer. Its capacity must not pass a chunk's.
    pub(crate) fn from_vec(number: u64, values: Vec<T>) -> Self {
        Self { key: number, layout: Layout::Dense(Dense { first: base_of(number), values: Buffer::from_vec(values) }) }
    }

    #[inline]
    pub(crate) fn is_page(&self) -> bool {
        matches!(self.layout, Layout::Page(_))
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        match &self.layout {
            Layout::Dense(dense) => dense.values.len(),
            Layout::Spread(spread) => spread.bits().count(),
            Layout::Packed(packed) => packed.entries.len(),
            Layout::Page(page) => page.len(),
        }
    }

    /// From the offset of the first value to that of the last.
    #[inline]
    pub(crate) fn offsets(&self) -> Range<usize> {
        if let Layout::Spread(spread) = &self.layout { spread.bits().extent() } else { 0..self.count() }
    }

    /// The index of the value at an offset.
    #[inline]
    pub(crate) fn index_at(&self, offset: usize) -> u64 {
        match &self.layout {
            Layout::Dense(dense) => dense.first + offset as u64,
            Layout::Spread(_) => base_of(self.key) + offset as u64,
            Layout::Packed(packed) => base_of(self.key) + u64::from(packed.entries.keys()[offset]),
            Layout::Page(page) => page.keys()[offset],
        }
    }

    /// There must be a value.
    #[inline]
    pub(crate) fn first_index(&self) -> u64 {
        self.index_at(self.offsets().start)
    }

    /// There must be a value.
    #[inline]
    pub(crate) fn last_index(&self) -> u64 {
        self.index_at(self.offsets().end - 1)
    }

    #[inline]
    pub(crate) fn value_at(&self, offset: usize) -> &T {
        match &self.layout {
            Layout::Dense(dense) => &dense.values.values()[offset],
            Layout::Spread(spread) => spread.get(offset).expect("the offset is that of a value"),
            Layout::Packed(packed) => &packed.entries.values()[offset],
            Layout::Page(page) => &page.values()[offset],
        }
    }

    #[inline]
    pub(crate) fn value_at_mut(&mut self, offset: usize) -> &mut T {
        match &mut self.layout {
            Layout::Dense(dense) => &mut dense.values.columns_mut().1[offset],
            Layout::Spread(spread) => spread.get_mut(offset).expect("the offset is that of a value"),
            Layout::Packed(packed) => &mut packed.entries.columns_mut().1[offset],
            Layout::Page(page) => &mut page.columns_mut().1[offset],
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: u64) -> Option<&T> {
        match &self.layout {
            Layout::Page(page) => page.values().get(page.search(index).ok()?),
            _ => self.get_in_chunk(index),
        }
    }

    #[inline(never)]
    fn get_in_chunk(&self, index: u64) -> Option<&T> {
        match &self.layout {
            Layout::Packed(packed) => packed.entries.values().get(packed.search(position_of(index)).ok()?),
            _ => self.get_directly(index).flatten(),
        }
    }

    /// The offset of an index's value, or else where it would go. It is quick past the end, where ascending ids land.
    #[inline(always)]
    pub(crate) fn search(&self, index: u64) -> Result<usize, usize> {
        let position = position_of(index);
        match &self.layout {
            Layout::Dense(dense) => dense.search(index),
            Layout::Spread(spread) if spread.bits().contains(position) => Ok(position),
            Layout::Spread(_) => Err(position),
            Layout::Packed(packed) => match *packed.entries.keys() {
                [.., last] if usize::from(last) < position => Err(packed.entries.len()),
                [first, ..] if usize::from(first) == position => Ok(0),
                _ => packed.search(position),
            },
            Layout::Page(page) => match page.keys() {
                [.., last] if *last < index => Err(page.len()),
                _ => page.search(index),
            },
        }
    }

    /// Whether a new value can go at the offset that a search for `index` gave.
    #[inline(always)]
    pub(crate) fn has_room(&self, offset: usize, index: u64) -> bool {
        match &self.layout {
            Layout::Dense(dense) => dense.adjoins(index) && dense.values.has_room(offset),
            Layout::Spread(spread) => offset < spread.capacity(),
            Layout::Packed(Packed { entries, .. }) => {
                entries.has_room(offset) && policy::may_shift(entries.len(), offset)
            }
            Layout::Page(page) => page.has_room(offset),
        }
    }

    /// Adds a value where `has_room` allows it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn insert(&mut self, offset: usize, index: u64, value: T) {
        match &mut self.layout {
            Layout::Dense(dense) => dense.insert(offset, index, value),
            Layout::Spread(spread) => drop(spread.insert(offset, value)),
            Layout::Packed(packed) => packed.insert(offset, position_of(index), value),
            Layout::Page(page) => page.insert(offset, index, value),
        }
    }

    /// Takes the value at an offset. If the layout cannot have a hole there, it changes first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remove(&mut self, mut offset: usize) -> (u64, T) {
        let is_cheap = match &self.layout {
            Layout::Dense(dense) => dense.is_at_an_end(offset..offset + 1),
            Layout::Packed(packed) => policy::may_shift(packed.entries.len(), offset),
            Layout::Spread(_) | Layout::Page(_) => true,
        };
        if !is_cheap {
            offset = self.allow_hole_at(offset);
        }
        let base = base_of(self.key);
        match &mut self.layout {
            Layout::Dense(dense) => dense.pop(offset > 0).expect("it is a value's offset"),
            Layout::Spread(spread) => (base + offset as u64, spread.remove(offset).expect("it is a value's offset")),
            Layout::Packed(packed) => {
                let (position, value) = packed.remove(offset);
                (base + u64::from(position), value)
            }
            Layout::Page(page) => page.remove(offset),
        }
    }

    /// Takes the value at one end of a node that is being used up. A packed node's guide is not kept up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, from_back: bool) -> Option<(u64, T)> {
        let base = base_of(self.key);
        match &mut self.layout {
            Layout::Dense(dense) => dense.pop(from_back),
            Layout::Spread(spread) => {
                let mut extent = spread.bits().extent();
                let position = if from_back { extent.next_back() } else { extent.next() }?;
                Some((base + position as u64, spread.remove(position)?))
            }
            Layout::Packed(packed) => packed.entries.pop(from_back).map(|(at, value)| (base + u64::from(at), value)),
            Layout::Page(page) => page.pop(from_back),
        }
    }
}

/// The position of an index in a chunk, if it lies there.
#[inline(always)]
fn position_in(number: u64, index: u64) -> Option<usize> {
    let position = index.wrapping_sub(base_of(number));
    (position < CHUNK_LEN as u64).then_some(position as usize)
}

/// Moves the values at `offsets` to a buffer of their own. At an end, it copies whichever side is shorter.
fn split_out<K: Copy, T>(buffer: &mut Buffer<K, T>, offsets: Range<usize>) -> Buffer<K, T> {
    let len = buffer.len();
    let moved = match offsets {
        Range { start: 0, end } if 2 * end > len => end..len,
        Range { start, end } if end == len && 2 * start < len => 0..start,
        _ => offsets.clone(),
    };
    let other = buffer.move_out(moved.clone(), |key| key);
    if moved == offsets { other } else { mem::replace(buffer, other) }
}
