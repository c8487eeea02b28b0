//! Views of one chunk, and the iterators that give them.

use core::fmt;
use core::iter::FusedIterator;

use crate::directory::{ALL, Entries, EntriesMut};
use crate::iter::{Counted, opaque_debug};
use crate::store::{Mut, Ref};
use crate::{CHUNK_LEN, InfArray, base_of, chunk, locate};

/// The slots of a chunk that lie below the array's length.
fn slots_below(len: u64, base: u64) -> usize {
    (len - base).min(CHUNK_LEN as u64) as usize
}

/// A view of up to [`CHUNK_LEN`] consecutive slots, addressed by their position in the chunk.
pub struct Chunk<'a, T> {
    base: u64,
    len: usize,
    store: Ref<'a, T>,
}

#[expect(clippy::len_without_is_empty, reason = "a chunk that exists has at least one slot")]
impl<'a, T> Chunk<'a, T> {
    /// Returns the index of position 0.
    pub fn base(&self) -> u64 {
        self.base
    }

    /// Returns the number of slots below the array's length, holes included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns the number of values.
    pub fn count(&self) -> usize {
        self.store.count()
    }

    /// Returns the value at a position, or `None` for a hole or a position past the chunk.
    #[inline]
    pub fn get(&self, position: usize) -> Option<&'a T> {
        if position < self.len { self.store.get(position) } else { None }
    }

    /// Iterates over the positions and values, ascending.
    #[inline]
    pub fn iter(&self) -> chunk::Iter<'a, T> {
        let items = self.store.items(0, 0..CHUNK_LEN);
        chunk::Iter(Counted { items, left: self.count() as u64 })
    }

    /// Returns all [`len`](Self::len) values, exactly when the chunk has no hole.
    pub fn as_slice(&self) -> Option<&'a [T]> {
        if self.count() == self.len { self.runs().next().map(|(_, run)| run) } else { None }
    }

    /// Iterates over the maximal stretches of values, each with its first position.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([Some(1), Some(2), None, Some(4)]);
    /// assert!(array.chunk(0).unwrap().runs().eq([(0, &[1, 2][..]), (3, &[4][..])]));
    /// ```
    pub fn runs(&self) -> chunk::Runs<'a, T> {
        chunk::Runs(self.store.runs())
    }
}

impl<T> Clone for Chunk<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Chunk<'_, T> {}

impl<'a, T> IntoIterator for Chunk<'a, T> {
    type Item = (usize, &'a T);
    type IntoIter = chunk::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// A view of a chunk whose values can be changed. Holes stay where they are.
pub struct ChunkMut<'a, T> {
    base: u64,
    len: usize,
    store: Mut<'a, T>,
}

#[expect(clippy::len_without_is_empty, reason = "a chunk that exists has at least one slot")]
impl<'a, T> ChunkMut<'a, T> {
    /// Returns the index of position 0.
    pub fn base(&self) -> u64 {
        self.base
    }

    /// Returns the number of slots below the array's length, holes included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns the number of values.
    pub fn count(&self) -> usize {
        self.store.count()
    }

    /// Returns the value at a position, or `None` for a hole or a position past the chunk.
    #[inline]
    pub fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        if position < self.len { self.store.reborrow().get(position) } else { None }
    }

    /// Iterates over the positions and values, ascending.
    #[inline]
    pub fn iter_mut(&mut self) -> chunk::IterMut<'_, T> {
        self.reborrow().into_iter()
    }

    /// Returns all [`len`](Self::len) values, exactly when the chunk has no hole.
    pub fn as_mut_slice(&mut self) -> Option<&mut [T]> {
        if self.count() == self.len { self.runs_mut().next().map(|(_, run)| run) } else { None }
    }

    /// Iterates over the maximal stretches of values, each with its first position.
    pub fn runs_mut(&mut self) -> chunk::RunsMut<'_, T> {
        self.reborrow().into_runs_mut()
    }

    /// As [`runs_mut`](Self::runs_mut), but the slices borrow from the array and outlive this view.
    pub fn into_runs_mut(self) -> chunk::RunsMut<'a, T> {
        chunk::RunsMut(self.store.runs())
    }

    fn reborrow(&mut self) -> ChunkMut<'_, T> {
        ChunkMut { base: self.base, len: self.len, store: self.store.reborrow() }
    }
}

impl<'a, T> IntoIterator for ChunkMut<'a, T> {
    type Item = (usize, &'a mut T);
    type IntoIter = chunk::IterMut<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        let left = self.count() as u64;
        let items = self.store.items(0, 0..CHUNK_LEN);
        chunk::IterMut(Counted { items, left })
    }
}

/// The iterator of [`InfArray::chunks`].
#[must_use = "iterators are lazy"]
pub struct Chunks<'a, T> {
    entries: Entries<'a, T>,
    len: u64,
}

/// The iterator of [`InfArray::chunks_mut`].
#[must_use = "iterators are lazy"]
pub struct ChunksMut<'a, T> {
    entries: EntriesMut<'a, T>,
    len: u64,
}

impl<T> Clone for Chunks<'_, T> {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone(), len: self.len }
    }
}

macro_rules! view_traits {
    ($view:ident, $iterator:ident) => {
        impl<T> fmt::Debug for $view<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = f.debug_struct(stringify!($view));
                fields.field("base", &self.base).field("len", &self.len).field("count", &self.count()).finish()
            }
        }

        opaque_debug!($iterator<'a, T>);

        impl<'a, T> Iterator for $iterator<'a, T> {
            type Item = $view<'a, T>;

            fn next(&mut self) -> Option<Self::Item> {
                let (base, store) = self.entries.find(|(_, store)| store.count() > 0)?;
                Some($view { base, len: slots_below(self.len, base), store })
            }
        }

        impl<T> DoubleEndedIterator for $iterator<'_, T> {
            fn next_back(&mut self) -> Option<Self::Item> {
                let (base, store) = self.entries.rfind(|(_, store)| store.count() > 0)?;
                Some($view { base, len: slots_below(self.len, base), store })
            }
        }

        impl<T> FusedIterator for $iterator<'_, T> {}
    };
}
view_traits!(Chunk, Chunks);
view_traits!(ChunkMut, ChunksMut);

/// # Chunks
///
/// A chunk *exists* when it starts below [`len`](Self::len), whether or not it holds a value or any memory.
impl<T> InfArray<T> {
    /// The base of a chunk that exists.
    pub(crate) fn existing_base(&self, number: u64) -> Option<u64> {
        (number < self.len().div_ceil(CHUNK_LEN as u64)).then(|| base_of(number))
    }

    /// Returns a view of a chunk, if it exists.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from(vec![1, 2, 3]);
    /// assert_eq!(array.chunk(0).unwrap().as_slice(), Some(&[1, 2, 3][..]));
    /// assert!(array.chunk(1).is_none());
    /// ```
    #[doc(alias = "GetChunk")]
    pub fn chunk(&self, number: u64) -> Option<Chunk<'_, T>> {
        let base = self.existing_base(number)?;
        Some(Chunk { base, len: slots_below(self.len(), base), store: self.directory.get(number).unwrap_or_default() })
    }

    /// As [`chunk`](Self::chunk), with mutable values.
    pub fn chunk_mut(&mut self, number: u64) -> Option<ChunkMut<'_, T>> {
        let base = self.existing_base(number)?;
        Some(ChunkMut {
            base,
            len: slots_below(self.len(), base),
            store: self.directory.get_mut(number).unwrap_or_default(),
        })
    }

    /// Returns the chunk of an index, if it exists, and the index's position in it.
    #[doc(alias = "GetChunkAndPosition")]
    pub fn chunk_and_position(&self, index: u64) -> (Option<Chunk<'_, T>>, usize) {
        let (number, position) = locate(index);
        (self.chunk(number), position)
    }

    /// As [`chunk_and_position`](Self::chunk_and_position), with mutable values.
    pub fn chunk_and_position_mut(&mut self, index: u64) -> (Option<ChunkMut<'_, T>>, usize) {
        let (number, position) = locate(index);
        (self.chunk_mut(number), position)
    }

    /// Iterates over the chunks that hold a value, ascending.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(0, 'a'), (1 << 53, 'b')]);
    /// assert!(array.chunks().map(|chunk| chunk.base()).eq([0, 1 << 53]));
    /// ```
    #[doc(alias = "IterateChunks")]
    pub fn chunks(&self) -> Chunks<'_, T> {
        Chunks { len: self.len(), entries: self.directory.range(ALL) }
    }

    /// As [`chunks`](Self::chunks), with mutable values.
    pub fn chunks_mut(&mut self) -> ChunksMut<'_, T> {
        ChunksMut { len: self.len(), entries: self.directory.range_mut(ALL) }
    }
}
