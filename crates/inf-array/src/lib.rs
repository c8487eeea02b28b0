#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod array;
pub mod chunk;
mod directory;
mod error;
mod flatten;
mod iter;
#[cfg(feature = "rayon")]
pub mod rayon;
#[cfg(feature = "serde")]
mod serde;
mod store;
mod view;

pub use array::InfArray;
pub use error::{ChunkError, SetError};
pub use iter::{Indices, IntoIter, Iter, IterMut, Range, RangeMut, Slots, Values, ValuesMut};
pub use view::{Chunk, ChunkMut, Chunks, ChunksMut};

/// The number of slots in a chunk.
#[doc(alias = "LIMIT")]
pub const CHUNK_LEN: usize = 1 << 14;

/// The greatest length of an array. The last possible index is one less.
pub const MAX_LEN: u64 = u64::MAX;

/// Splits an index into its chunk's number and its position in that chunk.
///
/// ```
/// use inf_array::{CHUNK_LEN, locate};
/// assert_eq!(locate(2 * CHUNK_LEN as u64 + 5), (2, 5));
/// ```
#[inline]
pub const fn locate(index: u64) -> (u64, usize) {
    (index / CHUNK_LEN as u64, (index % CHUNK_LEN as u64) as usize)
}

/// The index of a chunk's position 0.
#[inline]
const fn base_of(number: u64) -> u64 {
    number * CHUNK_LEN as u64
}
