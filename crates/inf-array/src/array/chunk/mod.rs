//! The iterators of a [`Chunk`](crate::Chunk) and a [`ChunkMut`](crate::ChunkMut).

pub(crate) mod view;

use crate::cursor;
use crate::cursor::{
    Counted, ExclusiveItems, ExclusiveParts, SharedItems, SharedParts, debug_list, iterator, shared_clone,
};
use crate::index::position_of;

#[inline]
fn positioned<V>((index, value): (u64, V)) -> (usize, V) {
    (position_of(index), value)
}

/// The iterator of [`Chunk::iter`](crate::Chunk::iter).
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T>(Counted<SharedItems<'a, T>>);
iterator!(['a, T] Iter<'a, T>, (usize, &'a T), positioned, both_ends, exact, ascending);
debug_list!([T] Iter<'_, T>, named Iter, |this| this.0.remaining().map(|(index, _)| position_of(index)));

/// The iterator of [`ChunkMut::iter_mut`](crate::ChunkMut::iter_mut).
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(Counted<ExclusiveItems<'a, T>>);
iterator!(['a, T] IterMut<'a, T>, (usize, &'a mut T), positioned, both_ends, exact, ascending);
debug_list!([T] IterMut<'_, T>, named IterMut, |this| this.0.remaining().map(|(index, _)| position_of(index)));

/// The iterator of [`Chunk::runs`](crate::Chunk::runs).
#[must_use = "iterators are lazy"]
pub struct Runs<'a, T>(cursor::Runs<SharedParts<'a, T>>);
iterator!(['a, T] Runs<'a, T>, (usize, &'a [T]), positioned);
debug_list!([T] Runs<'_, T>, named Runs, |this| spans(this.0.0));

/// The iterator of [`ChunkMut::runs_mut`](crate::ChunkMut::runs_mut).
#[must_use = "iterators are lazy"]
pub struct RunsMut<'a, T>(cursor::Runs<ExclusiveParts<'a, T>>);
iterator!(['a, T] RunsMut<'a, T>, (usize, &'a mut [T]), positioned);
debug_list!([T] RunsMut<'_, T>, named RunsMut, |this| spans(this.0.0.shared()));

shared_clone!([T] Iter<'_, T>, Runs<'_, T>);

/// The positions of each run.
fn spans<T>(parts: SharedParts<'_, T>) -> impl Iterator<Item = core::ops::Range<usize>> {
    cursor::Runs(parts).map(positioned).map(|(start, run)| start..start + run.len())
}
