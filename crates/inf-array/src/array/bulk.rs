//! Loading many values at once.

use alloc::vec::Vec;
use core::mem;

use super::too_long;
use crate::store::{Ref, Store};
use crate::{CHUNK_LEN, ChunkError, InfArray, MAX_LEN, base_of, locate};

/// # Loading in bulk
impl<T> InfArray<T> {
    /// Creates an array of `len` clones of a value.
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
        let mut array = Self::with_len(len);
        let chunks = len.div_ceil(CHUNK_LEN as u64);
        let fits = len.checked_mul(size_of::<T>() as u64).is_some_and(|bytes| isize::try_from(bytes).is_ok())
            && usize::try_from(chunks).is_ok_and(|chunks| array.directory.try_reserve(chunks));
        assert!(fits, "capacity overflow: {len} values of {} bytes do not fit in memory", size_of::<T>());
        if let Some(last) = chunks.checked_sub(1) {
            for number in 0..last {
                array.replace_chunk(number, Store::Dense(alloc::vec![value.clone(); CHUNK_LEN]));
            }
            array.replace_chunk(last, Store::Dense(alloc::vec![value; (len - base_of(last)) as usize]));
        }
        array
    }

    /// Creates an array with one slot for each item, where `None` is a hole.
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

    /// Creates an array without holes, with the values at 0, 1, 2 and so on.
    pub fn from_values(values: impl IntoIterator<Item = T>) -> Self {
        let mut array = Self::new();
        array.extend_values(values);
        array
    }

    /// If the array ends inside a dense chunk, right after a value, reserves room there for up to `wanted` more, and
    /// gives `append` the buffer and the number that it can take.
    fn append_to_dense(&mut self, wanted: usize, append: impl FnOnce(&mut Vec<T>, usize)) {
        let (number, position) = locate(self.len);
        if !matches!(self.directory.get(number), Some(Ref::Dense(values)) if values.len() == position && position > 0) {
            return;
        }
        let limit = (MAX_LEN - base_of(number)).min(CHUNK_LEN as u64) as usize;
        self.edit(number, |store| {
            store.reserve_dense(position.saturating_add(wanted).min(limit));
            if let Store::Dense(values) = store {
                append(values, values.capacity().min(limit) - position);
            }
            // An iterator may have promised more than it gave.
            store.release_slack();
        });
    }

    /// Appends clones of the values, as [`push`](Self::push) would one by one.
    ///
    /// # Panics
    /// If the length would pass [`MAX_LEN`], before anything changes.
    #[track_caller]
    pub fn extend_from_slice(&mut self, mut values: &[T])
    where
        T: Clone,
    {
        if self.len.checked_add(values.len() as u64).is_none() {
            too_long();
        }
        while let Some(first) = values.split_off_first() {
            // This finds or starts the last chunk.
            self.push(first.clone());
            self.append_to_dense(values.len(), |buffer, room| {
                let (now, later) = values.split_at(room.min(values.len()));
                buffer.extend_from_slice(now);
                values = later;
            });
        }
    }

    /// Appends the values, as [`push`](Self::push) would one by one.
    ///
    /// # Panics
    /// If the length would pass [`MAX_LEN`]. The values before that one stay.
    #[track_caller]
    pub fn extend_values(&mut self, values: impl IntoIterator<Item = T>) {
        let mut values = values.into_iter().fuse();
        while let Some(first) = values.next() {
            // This finds or starts the last chunk.
            self.push(first);
            self.append_to_dense(values.size_hint().0, |buffer, room| buffer.extend(values.by_ref().take(room)));
        }
    }

    /// Replaces a whole chunk, at any number. Its slots past those given become holes, and the array grows to hold
    /// those given.
    ///
    /// # Errors
    /// There are more than [`CHUNK_LEN`] slots, or they would end past [`MAX_LEN`]. Nothing changes, and the error
    /// hands them back.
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
        let mut store = Store::new();
        for (position, slot) in slots.into_iter().enumerate() {
            if let Some(value) = slot {
                store.insert(position, value);
            }
        }
        store.shrink_to_fit();
        self.grow_to(end);
        self.replace_chunk(number, store);
        Ok(())
    }

    /// As [`set_chunk`](Self::set_chunk) without holes. It takes the buffer over instead of moving each value.
    ///
    /// # Errors
    /// As [`set_chunk`](Self::set_chunk).
    pub fn set_chunk_values(&mut self, number: u64, mut values: Vec<T>) -> Result<(), ChunkError<T>> {
        let Some(end) = chunk_end(number, values.len()) else { return Err(ChunkError { number, slots: values }) };
        values.shrink_to(CHUNK_LEN);
        self.grow_to(end);
        self.replace_chunk(number, Store::Dense(values));
        Ok(())
    }

    /// The new values must lie below the array's length.
    fn replace_chunk(&mut self, number: u64, store: Store<T>) {
        // The old values are dropped last, when the array is in order again.
        let _old = self.edit(number, |old| mem::replace(old, store));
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

impl<T> Extend<(u64, T)> for InfArray<T> {
    /// Inserts each value at its index, in any order. The last value for an index wins.
    ///
    /// # Panics
    /// At index `u64::MAX`. The values before that one stay.
    #[track_caller]
    fn extend<I: IntoIterator<Item = (u64, T)>>(&mut self, entries: I) {
        for (index, value) in entries {
            self.insert(index, value);
        }
    }
}

impl<T> FromIterator<(u64, T)> for InfArray<T> {
    /// Inserts each value at its index, in any order, then frees the room left over. The last value for an index wins.
    ///
    /// # Panics
    /// At index `u64::MAX`.
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (u64, T)>>(entries: I) -> Self {
        let mut array = Self::new();
        array.extend(entries);
        array.shrink_to_fit();
        array
    }
}
