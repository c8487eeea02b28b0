//! The page layout: the values of any number of thin chunks, each beside its whole index.
//!
//! Invariant: the indices ascend strictly. In the directory, a page has at most `page_len` values, and all or none of
//! each chunk's. A longer one serves to gather values that are then carved into nodes.

use core::ops::Range;

use super::policy::{self, Shape};
use super::{Layout, Node};
use crate::raw::Buffer;
use crate::search::partition_point;
use crate::{CHUNK_LEN, number_of};

pub(crate) type Page<T> = Buffer<u64, T>;

impl<T> Page<T> {
    /// The offset of an index's value, or else where it would go.
    #[inline(always)]
    pub(super) fn search(&self, index: u64) -> Result<usize, usize> {
        let offset = partition_point(self.keys(), |&other| other < index);
        if self.keys().get(offset) == Some(&index) { Ok(offset) } else { Err(offset) }
    }

    /// The offsets of the values that share a chunk with the one at `offset`.
    pub(crate) fn chunk_around(&self, offset: usize) -> Range<usize> {
        let (indices, number) = (self.keys(), number_of(self.keys()[offset]));
        let start = indices[..offset].partition_point(|&index| number_of(index) < number);
        start..offset + indices[offset..].partition_point(|&index| number_of(index) == number)
    }

    /// Makes sure of room at the back, as much as there are values. It holds no more than two chunks' worth.
    pub(crate) fn reserve_as_many(&mut self) {
        if self.back_room() <= self.len() {
            self.reshape((2 * self.len()).max(self.capacity()).clamp(32, 2 * CHUNK_LEN), 0);
        }
    }

    /// Moves the first values into a node of just their size: one chunk if it has enough of them, or else as many whole
    /// chunks as fit in a page. There must be a value.
    pub(crate) fn carve(&mut self) -> Node<T> {
        let indices = self.keys();
        let (first, key) = (indices[0], number_of(indices[0]));
        let stands_alone = number_of(indices[policy::fewest_alone::<T>().min(indices.len()) - 1]) == key;
        let layout = if stands_alone {
            let count = self.chunk_around(0).end;
            let shape = Shape { count, first, last: indices[count - 1] };
            Layout::from_buffer(shape.kind::<T>(), shape, shape.slots(), self, |index| index)
        } else {
            let limit = policy::page_len::<T>();
            let count = match indices.get(limit) {
                Some(&next) if number_of(indices[limit - 1]) < number_of(next) => limit,
                Some(&next) => indices[..limit].partition_point(|&index| number_of(index) < number_of(next)),
                None => indices.len(),
            };
            Layout::Page(self.move_out(0..count, |index| index))
        };
        Node { key, layout }
    }
}
