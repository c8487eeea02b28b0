#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod array;
pub mod chunk;
mod directory;
mod entry;
mod error;
mod iter;
mod join;
mod layout;
pub mod map;
#[cfg(test)]
mod model_tests;
#[allow(unsafe_code)]
mod raw;
#[cfg(feature = "rayon")]
pub mod rayon;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod store;
mod tuning;

pub use array::InfArray;
pub use chunk::view::{Chunk, ChunkMut, Chunks, ChunksMut};
pub use entry::{Entry, OccupiedEntry, VacantEntry};
pub use error::{ChunkError, SetError};
pub use iter::{Drain, Indices, IntoIter, IntoValues, Iter, IterMut, Range, RangeMut, Slots, Values, ValuesMut};
pub use join::{Join, JoinMut};
#[doc(inline)]
pub use map::IdMap;

/// The number of slots in a chunk.
///
/// A chunk is the most that is ever moved as one, and the longest slice that the array gives out.
#[doc(alias = "LIMIT")]
pub const CHUNK_LEN: usize = 1 << 14;

/// The greatest length of an array. The last possible index is one less.
pub const MAX_LEN: u64 = u64::MAX;

/// Splits an index into its chunk's number and its position in that chunk. O(1).
///
/// ```
/// use inf_array::{CHUNK_LEN, locate};
/// assert_eq!(locate(2 * CHUNK_LEN as u64 + 5), (2, 5));
/// ```
#[inline]
pub const fn locate(index: u64) -> (u64, usize) {
    (number_of(index), position_of(index))
}

/// Marks a branch as rare, so that the compiler gives the registers and the straight path to the other.
#[cold]
#[inline]
fn rarely() {}

/// The index of a chunk's position 0.
#[inline]
const fn base_of(number: u64) -> u64 {
    number * CHUNK_LEN as u64
}

/// The number of an index's chunk.
#[inline]
const fn number_of(index: u64) -> u64 {
    index / CHUNK_LEN as u64
}

/// The position of an index in its chunk.
#[inline]
const fn position_of(index: u64) -> usize {
    (index % CHUNK_LEN as u64) as usize
}

/// The indices of the chunk that has `index`.
#[inline]
const fn chunk_at(index: u64) -> core::ops::RangeInclusive<u64> {
    base_of(number_of(index))..=index | (CHUNK_LEN as u64 - 1)
}

/// Whether one index comes right before another, in the same chunk.
#[inline]
const fn adjoin(low: u64, high: u64) -> bool {
    low.wrapping_add(1) == high && position_of(high) > 0
}
