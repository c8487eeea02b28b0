//! A *node* holds the values of a stretch of indices, in one of three layouts. The layout changes costs, never results.
//!
//! They follow the three containers of Roaring bitmaps, with a value for each member: *dense* is a run, *bitmap* is a
//! bitmap, and *sorted* is an array. A sorted node is *narrow*, with 16-bit positions for keys, or *wide*, with whole
//! indices. Only a wide node reaches across chunks.
//!
//! An *index* is a user's `u64`, a *position* is an index's place in its chunk, and an *offset* counts the slots of a
//! node. A *run* is a stretch of values at consecutive indices of one chunk.

/// Writes an expression once for every layout.
macro_rules! each {
    ($node:expr, $layout:ident => $body:expr) => {
        match $node {
            Node::Dense($layout) => $body,
            Node::Bitmap($layout) => $body,
            Node::Narrow($layout) => $body,
            Node::Wide($layout) => $body,
        }
    };
}

mod bitmap;
mod convert;
mod dense;
mod lookup;
mod node;
mod part;
mod room;
mod shape;
mod sorted;
mod sweep;

use core::ops::Range;

use bitmap::Bitmap;
use dense::Dense;
pub(crate) use node::Node;
pub(crate) use shape::{Kind, Shape};
use sorted::Sorted;
pub(crate) use sweep::Stride;

pub(crate) use crate::raw::Part;

/// What each layout does. Any index may be passed.
pub(crate) trait Layout<T> {
    /// One without values, with just the room for those of a shape.
    fn for_shape(shape: Shape) -> Self;

    fn count(&self) -> usize;

    fn capacity(&self) -> usize;

    /// The offset of an index's value, or else what `has_room` and `insert` need to know of where it would go.
    fn search(&self, index: u64) -> Result<usize, usize>;

    fn part(&self) -> Part<'_, &[T]>;

    fn part_mut(&mut self) -> Part<'_, &mut [T]>;

    #[inline]
    fn offsets(&self) -> Range<usize> {
        self.part().offsets()
    }

    #[inline]
    fn index_at(&self, offset: usize) -> u64 {
        self.part().index_at(offset)
    }

    /// Whether a new value can go where a search for `index` led, at little cost.
    fn has_room(&self, offset: usize, index: u64) -> bool;

    /// There must be room.
    fn insert(&mut self, offset: usize, index: u64, value: T);

    /// Whether `index` is above the values, and `push` can add it.
    fn can_push(&self, index: u64) -> bool;

    /// A quicker `insert`, which `can_push` must allow.
    fn push(&mut self, index: u64, value: T);

    /// Whether the value at an offset can be removed, at little cost.
    fn can_remove(&self, offset: usize) -> bool;

    fn remove(&mut self, offset: usize) -> T;

    /// Takes the value at one end of a node that is being used up, and is not searched again.
    fn pop(&mut self, from_back: bool) -> Option<(u64, T)>;
}
