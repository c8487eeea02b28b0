//! Views of one chunk, and the iterators that give them.

use core::iter::FusedIterator;
use core::{fmt, mem};

use crate::cursor::{Counted, ExclusiveParts, Items, NodeSlice, Parts, Runs, SharedParts, debug_list};
use crate::index::{CHUNK_LEN, End, base_of, chunk_at, locate};
use crate::node::{Lookup, View};
use crate::raw::Slice;
use crate::{InfArray, chunk};

/// A view of up to [`CHUNK_LEN`] consecutive slots, addressed by their position in the chunk.
pub struct Chunk<'a, T> {
    base: u64,
    len: usize,
    count: usize,
    values: SharedParts<'a, T>,
    /// If it has one, all values are in `values.front`.
    lookup: Option<Lookup<'a>>,
}

#[expect(clippy::len_without_is_empty, reason = "a chunk that exists has at least one slot")]
impl<'a, T> Chunk<'a, T> {
    /// Returns the index of position 0. O(1).
    pub fn base(&self) -> u64 {
        self.base
    }

    /// Returns the number of slots below the array's length, holes included. O(1).
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns the number of values. O(1).
    pub fn count(&self) -> usize {
        self.count
    }

    /// Returns the value at a position, or `None` for a hole or a position past the chunk. One search.
    ///
    /// ```
    /// # use inf_array::{CHUNK_LEN, InfArray};
    /// let array = InfArray::from([(CHUNK_LEN as u64 + 3, 'a')]);
    /// let chunk = array.chunk(1).unwrap();
    /// assert_eq!((chunk.get(3), chunk.len(), chunk.count()), (Some(&'a'), 4, 1));
    /// ```
    #[inline]
    pub fn get(&self, position: usize) -> Option<&'a T> {
        self.values.get(self.base.wrapping_add(position as u64), self.lookup)
    }

    /// Iterates over the positions and values, ascending. O(1) for each.
    ///
    /// ```
    /// # use inf_array::{CHUNK_LEN, InfArray};
    /// let array = InfArray::from([(CHUNK_LEN as u64 + 3, 'a')]);
    /// let chunk = array.chunk(1).unwrap();
    /// assert_eq!(chunk.base(), CHUNK_LEN as u64);
    /// assert!(chunk.iter().eq([(3, &'a')]));
    /// ```
    #[inline]
    pub fn iter(&self) -> chunk::Iter<'a, T> {
        chunk::Iter(Counted { items: Items::from(self.values), left: self.count as u64 })
    }

    /// Returns all [`len`](Self::len) values, exactly when the chunk has no hole. One search.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec![1, 2]);
    /// assert_eq!(array.chunk(0).unwrap().as_slice(), Some(&[1, 2][..]));
    /// array.push_hole();
    /// assert_eq!(array.chunk(0).unwrap().as_slice(), None);
    /// ```
    pub fn as_slice(&self) -> Option<&'a [T]> {
        if self.count() == self.len { self.runs().next().map(|(_, run)| run) } else { None }
    }

    /// Iterates over the maximal stretches of values, each with its first position. O(count) in all.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([Some(1), Some(2), None, Some(4)]);
    /// assert!(array.chunk(0).unwrap().runs().eq([(0, &[1, 2][..]), (3, &[4][..])]));
    /// ```
    pub fn runs(&self) -> chunk::Runs<'a, T> {
        chunk::Runs(Runs(self.values))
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
    count: usize,
    values: ExclusiveParts<'a, T>,
    lookup: Option<Lookup<'a>>,
}

#[expect(clippy::len_without_is_empty, reason = "a chunk that exists has at least one slot")]
impl<'a, T> ChunkMut<'a, T> {
    /// Returns the index of position 0. O(1).
    pub fn base(&self) -> u64 {
        self.base
    }

    /// Returns the number of slots below the array's length, holes included. O(1).
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns the number of values. O(1).
    pub fn count(&self) -> usize {
        self.count
    }

    /// Returns the value at a position, or `None` for a hole or a position past the chunk. One search.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec![1, 2]);
    /// let mut chunk = array.chunk_mut(0).unwrap();
    /// *chunk.get_mut(1).unwrap() += chunk.get(0).copied().unwrap();
    /// assert!(chunk.iter().eq([(0, &1), (1, &3)]));
    /// ```
    #[inline]
    pub fn get(&self, position: usize) -> Option<&T> {
        self.values.get(self.base.wrapping_add(position as u64), self.lookup)
    }

    /// Iterates over the positions and values, ascending. O(1) for each.
    #[inline]
    pub fn iter(&self) -> chunk::Iter<'_, T> {
        self.shared().iter()
    }

    /// As [`get`](Self::get), with a mutable value. One search.
    #[inline]
    pub fn get_mut(&mut self, position: usize) -> Option<&mut T> {
        self.values.get_mut(self.base.wrapping_add(position as u64), self.lookup)
    }

    /// As [`iter`](Self::iter), with mutable values. O(1) for each.
    #[inline]
    pub fn iter_mut(&mut self) -> chunk::IterMut<'_, T> {
        self.reborrow().into_iter()
    }

    /// Returns all [`len`](Self::len) values, exactly when the chunk has no hole. One search.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec![2, 1]);
    /// array.chunk_mut(0).unwrap().as_mut_slice().unwrap().sort();
    /// assert!(array.values().eq(&[1, 2]));
    /// ```
    pub fn as_mut_slice(&mut self) -> Option<&mut [T]> {
        if self.count() == self.len { self.runs_mut().next().map(|(_, run)| run) } else { None }
    }

    /// Iterates over the maximal stretches of values, each with its first position. O(count) in all.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_slots([Some(2), Some(1), None, Some(0)]);
    /// array.chunk_mut(0).unwrap().runs_mut().for_each(|(_, run)| run.sort());
    /// assert!(array.values().eq(&[1, 2, 0]));
    /// ```
    pub fn runs_mut(&mut self) -> chunk::RunsMut<'_, T> {
        self.reborrow().into_runs_mut()
    }

    /// As [`runs_mut`](Self::runs_mut), but the slices borrow from the array and outlive this view. O(count) in all.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(0, 'a'), (1, 'b'), (1 << 40, 'c')]);
    /// let runs = Vec::from_iter(array.chunks_mut().flat_map(|chunk| chunk.into_runs_mut()));
    /// assert_eq!(runs.len(), 2);
    /// ```
    pub fn into_runs_mut(self) -> chunk::RunsMut<'a, T> {
        chunk::RunsMut(Runs(self.values))
    }

    fn reborrow(&mut self) -> ChunkMut<'_, T> {
        ChunkMut { values: self.values.reborrow(), ..*self }
    }

    fn shared(&self) -> Chunk<'_, T> {
        let Self { base, len, count, lookup, .. } = *self;
        Chunk { base, len, count, values: self.values.shared(), lookup }
    }
}

impl<'a, T> IntoIterator for ChunkMut<'a, T> {
    type Item = (usize, &'a mut T);
    type IntoIter = chunk::IterMut<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        chunk::IterMut(Counted { items: Items::from(self.values), left: self.count as u64 })
    }
}

/// The iterator of [`InfArray::chunks`].
#[must_use = "iterators are lazy"]
pub struct Chunks<'a, T> {
    parts: SharedParts<'a, T>,
    len: u64,
}

/// The iterator of [`InfArray::chunks_mut`].
#[must_use = "iterators are lazy"]
pub struct ChunksMut<'a, T> {
    parts: ExclusiveParts<'a, T>,
    len: u64,
}

impl<T> Clone for Chunks<'_, T> {
    fn clone(&self) -> Self {
        Self { parts: self.parts, len: self.len }
    }
}

/// Takes the values of the chunk at one end, and gives them with its base.
fn take_chunk<'a, N: NodeSlice<'a, Values = S>, S: Slice>(
    parts: &mut Parts<'a, N, S>,
    side: End,
) -> Option<(u64, Parts<'a, N, S>)> {
    let (first, last) = parts.end(side).bounds()?;
    let (base, end) = chunk_at(side.pick(first, last)).into_inner();
    let chunk;
    match (side, base.checked_sub(1)) {
        (End::Front, _) => (chunk, *parts) = mem::take(parts).split(end, End::Front),
        (End::Back, Some(below)) => (*parts, chunk) = mem::take(parts).split(below, End::Back),
        (End::Back, None) => chunk = mem::take(parts),
    }
    Some((base, chunk))
}

/// The number of slots of the chunk at `base`, in an array of some length.
#[inline]
fn len_from(base: u64, array_len: u64) -> usize {
    (array_len - base).min(CHUNK_LEN as u64) as usize
}

macro_rules! view_traits {
    ($view:ident of $parts:ident and $slice:ty, $iterator:ident) => {
        impl<'a, T> $view<'a, T> {
            /// The view of the values of a chunk, in an array of some length.
            #[inline]
            fn new(base: u64, array_len: u64, mut values: $parts<'a, T>) -> Self {
                // Most chunks lie in one node, which each `get` then finds at hand.
                values.end(End::Front);
                let count = values.shared().count_values() as usize;
                Self { base, len: len_from(base, array_len), count, values, lookup: None }
            }

            /// A quicker `new`, for values that lie in one node.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn of_part(base: u64, array_len: u64, (part, lookup): View<'a, $slice>) -> Self {
                Self { base, len: len_from(base, array_len), count: part.count(), values: Parts::of_part(part), lookup }
            }
        }

        impl<T> fmt::Debug for $view<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = f.debug_struct(stringify!($view));
                fields.field("base", &self.base).field("len", &self.len).field("count", &self.count()).finish()
            }
        }

        #[cfg(feature = "rayon")]
        impl<T> $view<'_, T> {
            pub(crate) fn indices(&self) -> impl Iterator<Item = u64> {
                Items::from(self.values.shared()).map(|(index, _)| index)
            }
        }

        debug_list!([T] $iterator<'_, T>, named $iterator, |this| Chunks { parts: this.parts.shared(), len: this.len });

        impl<'a, T> Iterator for $iterator<'a, T> {
            type Item = $view<'a, T>;

            fn next(&mut self) -> Option<Self::Item> {
                let (base, last) = chunk_at(self.parts.end(End::Front).bounds()?.0).into_inner();
                if let Some(part) = self.parts.take_front_through(last) {
                    return Some($view::of_part(base, self.len, (part, None)));
                }
                let (base, values) = take_chunk(&mut self.parts, End::Front)?;
                Some($view::new(base, self.len, values))
            }

            fn last(mut self) -> Option<Self::Item> {
                self.next_back()
            }
        }

        impl<T> DoubleEndedIterator for $iterator<'_, T> {
            fn next_back(&mut self) -> Option<Self::Item> {
                let (base, values) = take_chunk(&mut self.parts, End::Back)?;
                Some($view::new(base, self.len, values))
            }
        }

        impl<T> FusedIterator for $iterator<'_, T> {}
    };
}
view_traits!(Chunk of SharedParts and &'a [T], Chunks);
view_traits!(ChunkMut of ExclusiveParts and &'a mut [T], ChunksMut);

/// # Chunks
///
/// A chunk *exists* when it starts below [`len`](Self::len), whether or not it holds a value or any memory.
///
/// Making a view counts the chunk's values. For a sparse chunk that is divided among several nodes, that adds a step
/// for each of them to the costs below.
impl<T> InfArray<T> {
    /// The base of a chunk that exists.
    pub(crate) fn existing_base(&self, number: u64) -> Option<u64> {
        (number < self.len().div_ceil(CHUNK_LEN as u64)).then(|| base_of(number))
    }

    /// Returns a view of a chunk, if it exists. One search.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from(vec![1, 2, 3]);
    /// assert_eq!(array.chunk(0).unwrap().as_slice(), Some(&[1, 2, 3][..]));
    /// assert!(array.chunk(1).is_none());
    /// ```
    #[doc(alias = "GetChunk")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn chunk(&self, number: u64) -> Option<Chunk<'_, T>> {
        let base = self.existing_base(number)?;
        let Some(seat) = self.store.whole_chunk(base) else { return self.chunk_by_search(base) };
        Some(Chunk::of_part(base, self.len(), self.store.view(seat)))
    }

    #[inline(never)]
    fn chunk_by_search(&self, base: u64) -> Option<Chunk<'_, T>> {
        Some(Chunk::new(base, self.len(), self.store.range(chunk_at(base)).parts))
    }

    /// As [`chunk`](Self::chunk), with mutable values. One search.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec![3, 1, 2]);
    /// array.chunk_mut(0).unwrap().as_mut_slice().unwrap().sort();
    /// assert!(array.values().eq(&[1, 2, 3]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn chunk_mut(&mut self, number: u64) -> Option<ChunkMut<'_, T>> {
        let base = self.existing_base(number)?;
        let Some(seat) = self.store.whole_chunk(base) else { return self.chunk_mut_by_search(base) };
        Some(ChunkMut::of_part(base, self.len(), self.store.view_mut(seat)))
    }

    #[inline(never)]
    fn chunk_mut_by_search(&mut self, base: u64) -> Option<ChunkMut<'_, T>> {
        Some(ChunkMut::new(base, self.len(), self.store.range_mut(chunk_at(base)).parts))
    }

    /// Returns the chunk of an index, if it exists, and the index's position in it. One search.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from([(1 << 40, 'a')]);
    /// let (chunk, position) = array.chunk_and_position(1 << 40);
    /// assert_eq!(chunk.unwrap().get(position), Some(&'a'));
    /// ```
    #[doc(alias = "GetChunkAndPosition")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn chunk_and_position(&self, index: u64) -> (Option<Chunk<'_, T>>, usize) {
        let (number, position) = locate(index);
        (self.chunk(number), position)
    }

    /// As [`chunk_and_position`](Self::chunk_and_position), with mutable values. One search.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(1 << 40, 1)]);
    /// let (chunk, position) = array.chunk_and_position_mut(1 << 40);
    /// *chunk.unwrap().get_mut(position).unwrap() += 1;
    /// assert_eq!(array[1 << 40], 2);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn chunk_and_position_mut(&mut self, index: u64) -> (Option<ChunkMut<'_, T>>, usize) {
        let (number, position) = locate(index);
        (self.chunk_mut(number), position)
    }

    /// Iterates over the chunks that hold a value, ascending. O(1) for each.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(0, 'a'), (1 << 53, 'b')]);
    /// assert!(array.chunks().map(|chunk| chunk.base()).eq([0, 1 << 53]));
    /// ```
    #[doc(alias = "IterateChunks")]
    pub fn chunks(&self) -> Chunks<'_, T> {
        Chunks { len: self.len(), parts: self.store.parts() }
    }

    /// As [`chunks`](Self::chunks), with mutable values. O(1) for each.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(1, 0), (2, 0), (1 << 40, 0)]);
    /// for mut chunk in array.chunks_mut() {
    ///     let count = chunk.count();
    ///     chunk.iter_mut().for_each(|(_, value)| *value = count);
    /// }
    /// assert!(array.values().eq(&[2, 2, 1]));
    /// ```
    pub fn chunks_mut(&mut self) -> ChunksMut<'_, T> {
        ChunksMut { len: self.len(), parts: self.store.parts_mut() }
    }
}
