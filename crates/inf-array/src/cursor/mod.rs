//! Walking over the values of many nodes, in order. Each public iterator wraps one of these cursors.

mod items;
mod join;
mod macros;
mod matcher;
mod owned;
mod parts;
mod words;

pub(crate) use items::{Counted, ExclusiveItems, Items, Runs, SharedItems, into_item};
pub(crate) use join::{ExclusivePairs, Pairs, SharedPairs};
pub(crate) use macros::{debug_list, iterator, shared_clone};
pub(crate) use owned::Owned;
pub(crate) use parts::{ExclusiveParts, NodeSlice, Parts, SharedParts};
pub(crate) use words::{Combined, Difference, Intersection, SymmetricDifference, Union, Word};
