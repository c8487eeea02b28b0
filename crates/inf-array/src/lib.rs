#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod array;
pub mod chunk;
mod directory;
mod error;
mod flatten;
mod iter;
#[cfg(test)]
mod model;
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
///
/// Smaller chunks need more headers: at 2<sup>12</sup>, the sparsest real id set of the benchmarks takes more memory
/// than a `BTreeMap`. Larger ones shift more on an insert: from 2<sup>15</sup>, loading clustered ids in random order
/// is slower than a `BTreeMap`.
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

/// Marks a branch as rare, so that the compiler gives the registers and the straight path to the other.
#[cold]
#[inline]
fn rarely() {}

/// The index of a chunk's position 0.
#[inline]
const fn base_of(number: u64) -> u64 {
    number * CHUNK_LEN as u64
}
