//! The iterators of a [`Chunk`](crate::Chunk) and a [`ChunkMut`](crate::ChunkMut).

pub(crate) mod view;

use core::iter::FusedIterator;

use crate::cursor::{
    Counted, ExclusiveItems, ExclusiveParts, SharedItems, SharedParts, Source, debug_indices, delegate, shared_clone,
};
use crate::index::position_of;

/// The iterator of [`Chunk::iter`](crate::Chunk::iter).
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T>(Counted<SharedItems<'a, T>>);
delegate!(['a, T] Iter<'a, T>, (usize, &'a T), |(index, value)| (position_of(index), value), exact, ascending);
debug_indices!(Iter<'a, T>, |this| this.0.indices().map(position_of));

/// The iterator of [`ChunkMut::iter_mut`](crate::ChunkMut::iter_mut).
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(Counted<ExclusiveItems<'a, T>>);
delegate!(['a, T] IterMut<'a, T>, (usize, &'a mut T), |(index, value)| (position_of(index), value), exact, ascending);
debug_indices!(IterMut<'a, T>, |this| this.0.indices().map(position_of));

/// The iterator of [`Chunk::runs`](crate::Chunk::runs).
#[must_use = "iterators are lazy"]
pub struct Runs<'a, T>(SharedParts<'a, T>);
debug_indices!(Runs<'a, T>, |this| Runs(this.0).map(|(start, run)| start..start + run.len()));

/// The iterator of [`ChunkMut::runs_mut`](crate::ChunkMut::runs_mut).
#[must_use = "iterators are lazy"]
pub struct RunsMut<'a, T>(ExclusiveParts<'a, T>);
debug_indices!(RunsMut<'a, T>, |this| Runs(this.0.shared()).map(|(start, run)| start..start + run.len()));

shared_clone!(Iter, Runs);

impl<'a, T> Iterator for Runs<'a, T> {
    type Item = (usize, &'a [T]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.take_run().map(|(first, run)| (position_of(first), run))
    }
}

impl<'a, T> Iterator for RunsMut<'a, T> {
    type Item = (usize, &'a mut [T]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.take_run().map(|(first, run)| (position_of(first), run))
    }
}

impl<T> FusedIterator for Runs<'_, T> {}
impl<T> FusedIterator for RunsMut<'_, T> {}
