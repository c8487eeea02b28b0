//! Parallel iterators, with the `rayon` feature.
//!
//! ```
//! use inf_array::InfArray;
//! use rayon::prelude::*;
//!
//! let mut array = InfArray::filled(100_000, 0);
//! array.par_iter_mut().for_each(|(index, value)| *value = index % 2);
//! assert_eq!(array.par_iter().map(|(_, value)| value).sum::<u64>(), 50_000);
//! ```

use alloc::vec::Vec;

use rayon::iter::plumbing::{Consumer, ProducerCallback, UnindexedConsumer};
use rayon::iter::{Either, IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

use crate::cursor::{debug_list, shared_clone};
use crate::{Chunk, ChunkMut, InfArray};

/// The parallel iterator of [`InfArray::par_chunks`].
#[must_use = "iterators are lazy"]
pub struct ParChunks<'a, T>(Vec<Chunk<'a, T>>);

/// The parallel iterator of [`InfArray::par_chunks_mut`].
#[must_use = "iterators are lazy"]
pub struct ParChunksMut<'a, T>(Vec<ChunkMut<'a, T>>);

/// The indices and values of an array, from rayon's `par_iter`.
#[must_use = "iterators are lazy"]
pub struct ParIter<'a, T>(ParChunks<'a, T>);

/// The indices and mutable values of an array, from rayon's `par_iter_mut`.
#[must_use = "iterators are lazy"]
pub struct ParIterMut<'a, T>(ParChunksMut<'a, T>);

shared_clone!([T] ParChunks<'_, T>, ParIter<'_, T>);

/// # In parallel
///
/// `par_iter` and `par_iter_mut` come from rayon's prelude, and give indices and values.
impl<T> InfArray<T> {
    /// As [`chunks`](Self::chunks), in parallel. It first lists the chunks, at O(1) for each.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// use rayon::prelude::*;
    ///
    /// let array = InfArray::filled(100_000, 'a');
    /// assert_eq!(array.par_chunks().map(|chunk| chunk.count()).sum::<usize>(), 100_000);
    /// ```
    pub fn par_chunks(&self) -> ParChunks<'_, T>
    where
        T: Sync,
    {
        ParChunks(self.chunks().collect())
    }

    /// As [`chunks_mut`](Self::chunks_mut), in parallel. It first lists the chunks, at O(1) for each.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// use rayon::prelude::*;
    ///
    /// let mut array = InfArray::filled(100_000, 0);
    /// array.par_chunks_mut().for_each(|mut chunk| chunk.runs_mut().for_each(|(_, run)| run.fill(1)));
    /// assert_eq!(array[99_999], 1);
    /// ```
    pub fn par_chunks_mut(&mut self) -> ParChunksMut<'_, T>
    where
        T: Send,
    {
        ParChunksMut(self.chunks_mut().collect())
    }
}

/// Implements the traits once for shared and once for mutable access.
macro_rules! parallel {
    ($chunks:ident of $view:ident by $par_chunks:ident, $iter:ident by $runs:ident, T: $bound:ident $(, $mut:tt)?) => {
        debug_list!([T] $chunks<'_, T>, named $chunks, |this| &this.0);
        debug_list!([T] $iter<'_, T>, named $iter, |this| this.0.0.iter().flat_map($view::indices));

        impl<'a, T: $bound> ParallelIterator for $chunks<'a, T> {
            type Item = $view<'a, T>;

            fn drive_unindexed<C: UnindexedConsumer<Self::Item>>(self, consumer: C) -> C::Result {
                self.drive(consumer)
            }

            fn opt_len(&self) -> Option<usize> {
                Some(self.0.len())
            }
        }

        impl<T: $bound> IndexedParallelIterator for $chunks<'_, T> {
            fn len(&self) -> usize {
                self.0.len()
            }

            fn drive<C: Consumer<Self::Item>>(self, consumer: C) -> C::Result {
                self.0.into_par_iter().drive(consumer)
            }

            fn with_producer<C: ProducerCallback<Self::Item>>(self, callback: C) -> C::Output {
                self.0.into_par_iter().with_producer(callback)
            }
        }

        impl<'a, T: $bound> ParallelIterator for $iter<'a, T> {
            type Item = (u64, &'a $($mut)? T);

            fn drive_unindexed<C: UnindexedConsumer<Self::Item>>(self, consumer: C) -> C::Result {
                // Chunks are split further, so that a small array of costly values still uses every thread.
                let values = self.0.flat_map(|chunk| {
                    let base = chunk.base();
                    let values = if chunk.count() == chunk.len() {
                        let whole = chunk.$runs().next().unwrap_or_default().1;
                        Either::Left(whole.into_par_iter().enumerate())
                    } else {
                        Either::Right(Vec::from_iter(chunk).into_par_iter())
                    };
                    values.map(move |(position, value)| (base + position as u64, value))
                });
                values.drive_unindexed(consumer)
            }
        }

        impl<'a, T: $bound> IntoParallelIterator for &'a $($mut)? InfArray<T> {
            type Item = (u64, &'a $($mut)? T);
            type Iter = $iter<'a, T>;

            fn into_par_iter(self) -> Self::Iter {
                $iter(self.$par_chunks())
            }
        }
    };
}
parallel!(ParChunks of Chunk by par_chunks, ParIter by runs, T: Sync);
parallel!(ParChunksMut of ChunkMut by par_chunks_mut, ParIterMut by into_runs_mut, T: Send, mut);
