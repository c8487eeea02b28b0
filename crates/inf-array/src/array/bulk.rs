//! Loading many values at once.

use alloc::vec::Vec;

use super::too_long;
use crate::layout::Node;
use crate::layout::policy::{few, is_gathered};
use crate::{CHUNK_LEN, ChunkError, InfArray, base_of, chunk_at, number_of, position_of};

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
        let mut array = Self::with_len(len);
        let chunks = len.div_ceil(CHUNK_LEN as u64);
        let fits = len.checked_mul(size_of::<T>() as u64).is_some_and(|bytes| isize::try_from(bytes).is_ok())
            && usize::try_from(chunks).is_ok_and(|chunks| array.directory.try_reserve(chunks));
        assert!(fits, "capacity overflow: {len} values of {} bytes do not fit in memory", size_of::<T>());
        if let Some(last) = chunks.checked_sub(1) {
            for number in 0..last {
                array.absorb(Node::from_vec(number, alloc::vec![value.clone(); CHUNK_LEN]));
            }
            array.absorb(Node::from_vec(last, alloc::vec![value; (len - base_of(last)) as usize]));
        }
        array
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
    pub fn from_values(values: impl IntoIterator<Item = T>) -> Self {
        let mut array = Self::new();
        array.extend_values(values);
        array
    }

    /// If the array ends inside a dense chunk, right after a value, appends values there while they fit. It reserves
    /// room for as many as their size hint promises.
    fn append_to_dense(&mut self, values: impl Iterator<Item = T>) {
        let (end, Some(last)) = (self.len, self.directory.last()) else { return };
        let room = (chunk_at(end - 1).end - end) as usize;
        let promised = values.size_hint().0.min(room);
        self.edit(last.slot, |node| {
            if let Some(buffer) = node.reserve_dense(end, promised) {
                buffer.fill(values.take(room).map(|value| ((), value)));
            }
        });
    }

    /// Appends clones of the values, as [`push`](Self::push) would one by one. O(values).
    ///
    /// # Panics
    /// If the length would pass [`MAX_LEN`](crate::MAX_LEN), before anything changes.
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
            let before = self.len;
            self.append_to_dense(values.iter().cloned());
            values = &values[(self.len - before) as usize..];
            // `to_vec` is one `memcpy` for `Copy` values, which is quicker than any loop.
            while position_of(self.len) == 0
                && let Some(chunk) = values.split_off(..CHUNK_LEN)
            {
                self.absorb(Node::from_vec(number_of(self.len), chunk.to_vec()));
            }
        }
    }

    /// Appends the values, as [`push`](Self::push) would one by one. O(values).
    ///
    /// # Panics
    /// If the length would pass [`MAX_LEN`](crate::MAX_LEN). The values before that one stay.
    #[track_caller]
    pub fn extend_values(&mut self, values: impl IntoIterator<Item = T>) {
        let mut values = values.into_iter().fuse();
        while let Some(first) = values.next() {
            // This finds or starts the last chunk.
            self.push(first);
            self.append_to_dense(values.by_ref());
        }
    }

    /// Replaces a whole chunk, at any number. Its slots past those given become holes, and the array grows to hold
    /// those given. It costs by the slots given and the values dropped.
    ///
    /// # Errors
    /// There are more than [`CHUNK_LEN`] slots, or they would end past [`MAX_LEN`](crate::MAX_LEN). Nothing changes,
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
        let _dropped_last = self.cut(chunk_at(base));
        self.grow_to(end);
        self.extend((base..end).zip(slots).filter_map(|(index, slot)| Some((index, slot?))));
        Ok(())
    }

    /// As [`set_chunk`](Self::set_chunk) without holes. It takes the buffer over instead of moving each value, so it
    /// costs by the values dropped.
    ///
    /// # Errors
    /// As [`set_chunk`](Self::set_chunk).
    pub fn set_chunk_values(&mut self, number: u64, mut values: Vec<T>) -> Result<(), ChunkError<T>> {
        let Some(end) = chunk_end(number, values.len()) else { return Err(ChunkError { number, slots: values }) };
        values.shrink_to(CHUNK_LEN);
        let _dropped_last = self.cut(chunk_at(base_of(number)));
        self.grow_to(end);
        if !values.is_empty() {
            self.holes -= values.len() as u64;
            self.directory.link_between(Node::from_vec(number, values));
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

impl<T> Extend<(u64, T)> for InfArray<T> {
    /// Inserts each value at its index, in any order. The last value for an index wins. Stretches of ascending
    /// indices are added in bulk, at O(1) for each.
    ///
    /// # Panics
    /// At index `u64::MAX`. The values before that one stay.
    #[track_caller]
    fn extend<I: IntoIterator<Item = (u64, T)>>(&mut self, entries: I) {
        let entries = entries.into_iter();
        if !is_gathered::<T>() || entries.size_hint().1.is_some_and(|most| most <= few::<T>()) {
            for (index, value) in entries {
                self.insert(index, value);
            }
        } else {
            self.load(entries);
        }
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
        if is_gathered::<T>() {
            array.load_sorting(entries.into_iter());
        } else {
            array.extend(entries);
            array.shrink_to_fit();
        }
        array
    }
}
