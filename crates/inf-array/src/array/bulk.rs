//! Loading many values at once.

use alloc::vec::Vec;

use super::too_long;
use crate::index::{CHUNK_LEN, MAX_LEN, base_of, chunk_at};
use crate::node::Node;
use crate::store::Store;
use crate::unwind::finally;
use crate::{ChunkError, InfArray};

/// An empty store with seats for so many consecutive values. Panics if it is plain that those cannot fit in memory.
#[track_caller]
pub(super) fn store_for<T>(values: u64) -> Store<T> {
    let fits = values.checked_mul(size_of::<T>() as u64).is_some_and(|bytes| isize::try_from(bytes).is_ok());
    let chunks = usize::try_from(values.div_ceil(CHUNK_LEN as u64)).ok().filter(|_| fits);
    let Some(store) = chunks.and_then(Store::try_with_capacity) else {
        panic!("capacity overflow: {values} values of {} bytes do not fit in memory", size_of::<T>());
    };
    store
}

/// # Loading in bulk
impl<T> InfArray<T> {
    /// Creates an array of `len` clones of a value. O(len).
    ///
    /// # Panics
    /// At once, if that would take more than `isize::MAX` bytes, or if the allocator refuses even the directory.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::filled(100_000, 1u8);
    /// assert_eq!((array.count(), array[99_999]), (100_000, 1));
    /// ```
    #[track_caller]
    pub fn filled(len: u64, value: T) -> Self
    where
        T: Clone,
    {
        let mut store = store_for(len);
        if let Some(last) = len.checked_sub(1).map(|last| *chunk_at(last).start()) {
            for base in (0..last).step_by(CHUNK_LEN) {
                store.link_chunks(Node::from_vec(base, alloc::vec![value.clone(); CHUNK_LEN]));
            }
            store.link_chunks(Node::from_vec(last, alloc::vec![value; (len - last) as usize]));
        }
        Self { store, len }
    }

    /// Creates an array with one slot for each item, where `None` is a hole. O(items).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([None, Some('a'), None]);
    /// assert_eq!((array.len(), array.count()), (3, 1));
    /// ```
    pub fn from_slots(slots: impl IntoIterator<Item = Option<T>>) -> Self {
        let mut array = Self::new();
        for slot in slots {
            match slot {
                Some(value) => array.push(value),
                None => array.push_hole(),
            };
        }
        array
    }

    /// Creates an array without holes, with the values at 0, 1, 2 and so on. O(values).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_values("ab".chars());
    /// assert!(array.iter().eq([(0, &'a'), (1, &'b')]));
    /// ```
    pub fn from_values(values: impl IntoIterator<Item = T>) -> Self {
        let mut array = Self::new();
        array.extend_values(values);
        array
    }

    /// Lets `add` store values at any indices. The length then takes them in, even after a panic.
    #[inline]
    pub(super) fn growing(&mut self, add: impl FnOnce(&mut Store<T>)) {
        finally(
            self,
            |array| add(&mut array.store),
            |array| array.grow_to(array.last().map_or(0, |(last, _)| last + 1)),
        );
    }

    /// Appends clones of the values, as [`push`](Self::push) would one by one. O(values).
    ///
    /// # Panics
    /// If the length would pass [`MAX_LEN`], before anything changes.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::with_len(10);
    /// array.extend_from_slice(&['a', 'b']);
    /// assert!(array.indices().eq([10, 11]));
    /// ```
    #[track_caller]
    pub fn extend_from_slice(&mut self, values: &[T])
    where
        T: Clone,
    {
        self.insert_slice(self.len, values);
    }

    /// Appends the values, as [`push`](Self::push) would one by one. O(values).
    ///
    /// # Panics
    /// If the length would pass [`MAX_LEN`]. The values before that one stay.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(4, 0)]);
    /// array.extend_values(1..3);
    /// assert_eq!(array.last(), Some((6, &2)));
    /// ```
    #[track_caller]
    pub fn extend_values(&mut self, values: impl IntoIterator<Item = T>) {
        let mut values = values.into_iter().fuse();
        while let Some(first) = values.next() {
            // This finds or starts the last chunk.
            self.push(first);
            let (index, most) = (self.len, (MAX_LEN - self.len).min(CHUNK_LEN as u64));
            self.growing(|store| store.fill_dense(index, values.by_ref().take(most as usize)));
        }
    }

    /// Replaces a whole chunk, at any number. Its slots past those given become holes, and the array grows to hold
    /// those given. It takes time proportional to the slots given and the values dropped.
    ///
    /// # Errors
    /// There are more than [`CHUNK_LEN`] slots, or they would end past [`MAX_LEN`]. Nothing changes,
    /// and the error hands them back.
    ///
    /// ```
    /// # use inf_array::{CHUNK_LEN, InfArray};
    /// let mut array = InfArray::new();
    /// array.set_chunk(2, vec![None, Some('a')])?;
    /// assert_eq!(array.first(), Some((2 * CHUNK_LEN as u64 + 1, &'a')));
    /// # Ok::<(), inf_array::ChunkError<_>>(())
    /// ```
    #[doc(alias = "SetChunk")]
    pub fn set_chunk(&mut self, number: u64, slots: Vec<Option<T>>) -> Result<(), ChunkError<Option<T>>> {
        let Some(end) = chunk_end(number, slots.len()) else { return Err(ChunkError { number, slots }) };
        let base = base_of(number);
        let _dropped_last = self.store.drain(chunk_at(base));
        self.grow_to(end);
        self.extend((base..end).zip(slots).filter_map(|(index, slot)| Some((index, slot?))));
        Ok(())
    }

    /// As [`set_chunk`](Self::set_chunk) without holes. It takes the buffer over instead of moving each value, so its
    /// time depends only on the values dropped.
    ///
    /// # Errors
    /// As [`set_chunk`](Self::set_chunk).
    ///
    /// ```
    /// # use inf_array::{CHUNK_LEN, InfArray};
    /// let mut array = InfArray::new();
    /// array.set_chunk_values(1, vec!['a', 'b'])?;
    /// assert_eq!(array.first(), Some((CHUNK_LEN as u64, &'a')));
    /// # Ok::<(), inf_array::ChunkError<_>>(())
    /// ```
    pub fn set_chunk_values(&mut self, number: u64, mut values: Vec<T>) -> Result<(), ChunkError<T>> {
        let Some(end) = chunk_end(number, values.len()) else { return Err(ChunkError { number, slots: values }) };
        values.shrink_to(CHUNK_LEN);
        let _dropped_last = self.store.drain(chunk_at(base_of(number)));
        self.grow_to(end);
        if !values.is_empty() {
            self.store.link_chunks(Node::from_vec(base_of(number), values));
        }
        Ok(())
    }
}

/// The index after `len` slots of a chunk, if the chunk and the array can have them.
fn chunk_end(number: u64, len: usize) -> Option<u64> {
    number.checked_mul(CHUNK_LEN as u64)?.checked_add(len as u64).filter(|_| len <= CHUNK_LEN)
}

impl<T> From<Vec<T>> for InfArray<T> {
    /// Puts the values at 0, 1, 2 and so on. A vector that fits in one chunk is taken over as it is.
    fn from(values: Vec<T>) -> Self {
        let mut array = Self::new();
        if let Err(too_many) = array.set_chunk_values(0, values) {
            array.extend_values(too_many.into_inner());
        }
        array
    }
}

impl<T, const N: usize> From<[(u64, T); N]> for InfArray<T> {
    /// Puts each value at its index, as `collect` does.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from([(9, 'b'), (2, 'a')]);
    /// assert_eq!((array.len(), array[2]), (10, 'a'));
    /// ```
    #[track_caller]
    fn from(entries: [(u64, T); N]) -> Self {
        Self::from_iter(entries)
    }
}

/// Gives `load` the entries before any at index `u64::MAX`, and then panics if there was one.
#[inline]
#[track_caller]
fn load_checked<T, I: Iterator<Item = (u64, T)>>(entries: I, load: impl FnOnce(&mut UpToMax<I>)) {
    let mut entries = UpToMax { entries, has_met_it: false };
    load(&mut entries);
    if entries.has_met_it {
        too_long();
    }
}

struct UpToMax<I> {
    entries: I,
    has_met_it: bool,
}

impl<T, I: Iterator<Item = (u64, T)>> Iterator for UpToMax<I> {
    type Item = (u64, T);

    #[inline]
    fn next(&mut self) -> Option<(u64, T)> {
        let entry = self.entries.next()?;
        if entry.0 == MAX_LEN {
            self.has_met_it = true;
            return None;
        }
        Some(entry)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.entries.size_hint().1)
    }
}

impl<T> Extend<(u64, T)> for InfArray<T> {
    /// Inserts each value at its index, in any order. The last value for an index wins. Stretches of ascending
    /// indices are added in bulk, at O(1) for each.
    ///
    /// # Panics
    /// At index `u64::MAX`. The values before that one stay.
    #[track_caller]
    fn extend<I: IntoIterator<Item = (u64, T)>>(&mut self, entries: I) {
        load_checked(entries.into_iter(), |entries| self.growing(|store| store.extend(entries)));
    }
}

impl<T> FromIterator<(u64, T)> for InfArray<T> {
    /// Inserts each value at its index, in any order. The last value for an index wins. It is O(1) for each while
    /// the indices ascend, and sorts any that come after that, a batch at a time.
    ///
    /// # Panics
    /// At index `u64::MAX`.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (u64, T)>>(entries: I) -> Self {
        let mut array = Self::new();
        load_checked(entries.into_iter(), |entries| array.growing(|store| *store = Store::collect(entries)));
        array
    }
}
