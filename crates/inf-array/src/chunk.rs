//! The iterators of a [`Chunk`](crate::Chunk) and a [`ChunkMut`](crate::ChunkMut).

use core::iter::FusedIterator;

use crate::iter::{Counted, delegate, opaque_debug, shared_clone};
use crate::store::{self, Items, ItemsMut};

/// The iterator of [`Chunk::iter`](crate::Chunk::iter).
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T>(pub(crate) Counted<Items<'a, T>>);
delegate!(Iter<'a, T>, (usize, &'a T), |(position, value)| (position as usize, value), ExactSizeIterator);

/// The iterator of [`ChunkMut::iter_mut`](crate::ChunkMut::iter_mut).
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(pub(crate) Counted<ItemsMut<'a, T>>);
delegate!(IterMut<'a, T>, (usize, &'a mut T), |(position, value)| (position as usize, value), ExactSizeIterator);

/// The iterator of [`Chunk::runs`](crate::Chunk::runs).
#[must_use = "iterators are lazy"]
pub struct Runs<'a, T>(pub(crate) store::Runs<'a, T>);
opaque_debug!(Runs<'a, T>);

/// The iterator of [`ChunkMut::runs_mut`](crate::ChunkMut::runs_mut).
#[must_use = "iterators are lazy"]
pub struct RunsMut<'a, T>(pub(crate) store::RunsMut<'a, T>);
opaque_debug!(RunsMut<'a, T>);

shared_clone!(Iter, Runs);

impl<'a, T> Iterator for Runs<'a, T> {
    type Item = (usize, &'a [T]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<'a, T> Iterator for RunsMut<'a, T> {
    type Item = (usize, &'a mut [T]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<T> FusedIterator for Runs<'_, T> {}
impl<T> FusedIterator for RunsMut<'_, T> {}
