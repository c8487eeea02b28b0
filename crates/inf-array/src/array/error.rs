//! The errors that hand a refused value back.

use alloc::vec::Vec;
use core::error::Error;
use core::fmt;

use crate::index::{CHUNK_LEN, MAX_LEN, locate};

/// [`InfArray::set`](crate::InfArray::set) refused an index.
#[derive(Clone, PartialEq, Eq)]
pub struct SetError<T> {
    pub(crate) index: u64,
    pub(crate) len: u64,
    pub(crate) value: Option<T>,
}

impl<T> SetError<T> {
    /// Returns what was to be stored. O(1).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let refused = InfArray::new().set(7, Some('a')).unwrap_err();
    /// assert_eq!(refused.into_inner(), Some('a'));
    /// ```
    pub fn into_inner(self) -> Option<T> {
        self.value
    }
}

impl<T> fmt::Debug for SetError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SetError").field("index", &self.index).field("len", &self.len).finish_non_exhaustive()
    }
}

impl<T> fmt::Display for SetError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, len, .. } = *self;
        if index == MAX_LEN {
            write!(f, "index {index} is past the last possible index, {}", MAX_LEN - 1)
        } else {
            write!(f, "index {index} is in chunk {}, which does not exist in an array of length {len}", locate(index).0)
        }
    }
}

impl<T> Error for SetError<T> {}

/// [`InfArray::set_chunk`](crate::InfArray::set_chunk) or
/// [`set_chunk_values`](crate::InfArray::set_chunk_values) refused a chunk.
#[derive(Clone, PartialEq, Eq)]
pub struct ChunkError<S> {
    pub(crate) number: u64,
    pub(crate) slots: Vec<S>,
}

impl<S> ChunkError<S> {
    /// Returns the slots or values that were to be stored. O(1).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let refused = InfArray::new().set_chunk_values(u64::MAX, vec!['a']).unwrap_err();
    /// assert_eq!(refused.into_inner(), ['a']);
    /// ```
    pub fn into_inner(self) -> Vec<S> {
        self.slots
    }
}

impl<S> fmt::Debug for ChunkError<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChunkError")
            .field("number", &self.number)
            .field("len", &self.slots.len())
            .finish_non_exhaustive()
    }
}

impl<S> fmt::Display for ChunkError<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, len) = (self.number, self.slots.len());
        if len > CHUNK_LEN {
            write!(f, "chunk {number} was given {len} slots, but a chunk has {CHUNK_LEN}")
        } else {
            write!(f, "chunk {number} with {len} slots would end past the greatest length, {MAX_LEN}")
        }
    }
}

impl<S> Error for ChunkError<S> {}
