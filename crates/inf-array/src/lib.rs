#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

#[doc = include_str!("../docs/arrays.md")]
pub mod arrays {}
#[doc = include_str!("../docs/costs.md")]
pub mod costs {}
#[doc = include_str!("../docs/luau.md")]
pub mod luau {}
pub mod map;
#[doc = include_str!("../docs/migrating.md")]
pub mod migrating {}
pub mod set;

mod array;
mod cursor;
mod directory;
mod index;
#[cfg(test)]
mod model_tests;
mod node;
mod policy;
#[allow(unsafe_code)]
mod raw;
mod search;
mod store;
mod tuning;
mod unwind;

pub use array::chunk::view::{Chunk, ChunkMut, Chunks, ChunksMut};
pub use array::entry::{Entry, OccupiedEntry, VacantEntry};
pub use array::error::{ChunkError, SetError};
pub use array::iter::{Drain, Indices, IntoIter, IntoValues, Iter, IterMut, Range, RangeMut, Slots, Values, ValuesMut};
pub use array::join::{Join, JoinMut};
#[cfg(feature = "rayon")]
pub use array::rayon;
pub use array::slices::{Runs, RunsMut};
pub use array::{InfArray, chunk};
pub use index::{CHUNK_LEN, MAX_LEN, locate};
#[doc(inline)]
pub use map::IdMap;
#[doc(inline)]
pub use set::IdSet;
