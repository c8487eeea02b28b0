//! The calls that a `Vec` and its slices have.

use core::ops::{Range, RangeBounds};

use super::bulk::store_for;
use super::{InfArray, too_long};
use crate::cursor::{self, ExclusiveParts, SharedParts, debug_list, iterator, shared_clone};
use crate::index::{CHUNK_LEN, indices_in};
use crate::store::{Placed, Repeat};

/// The iterator of [`InfArray::runs`].
#[must_use = "iterators are lazy"]
pub struct Runs<'a, T>(cursor::Runs<SharedParts<'a, T>>);
iterator!(['a, T] Runs<'a, T>, (u64, &'a [T]), |run| run);
debug_list!([T] Runs<'_, T>, named Runs, |this| spans(this.0.0));
shared_clone!([T] Runs<'_, T>);

/// The iterator of [`InfArray::runs_mut`].
#[must_use = "iterators are lazy"]
pub struct RunsMut<'a, T>(cursor::Runs<ExclusiveParts<'a, T>>);
iterator!(['a, T] RunsMut<'a, T>, (u64, &'a mut [T]), |run| run);
debug_list!([T] RunsMut<'_, T>, named RunsMut, |this| spans(this.0.0.shared()));

/// The indices of each run.
fn spans<T>(parts: SharedParts<'_, T>) -> impl Iterator<Item = Range<u64>> {
    cursor::Runs(parts).map(|(first, run)| first..first + run.len() as u64)
}

#[cold]
#[track_caller]
fn past_the_end(index: u64, len: u64) -> ! {
    panic!("index {index} is past the end of an InfArray of length {len}")
}

/// # The calls of a `Vec`
impl<T> InfArray<T> {
    /// Takes the last value, and shortens the array so that the next `push` lands at its index. Any holes after the
    /// value go too. An array without values stays as it is. Amortized O(1).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut stack = InfArray::from_slots([Some('a'), None, Some('c'), None]);
    /// assert_eq!((stack.pop(), stack.len()), (Some('c'), 2));
    /// assert_eq!(stack.push('d'), 2);
    /// ```
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let (index, value) = self.store.pop_pushed()?;
        self.len = index;
        Some(value)
    }

    /// Exchanges two slots, either of which may be a hole. It takes two searches, or a `remove` and an `insert` if one
    /// slot is a hole.
    ///
    /// # Panics
    /// If an index is not below [`len`](Self::len).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_slots([Some('a'), Some('b'), None]);
    /// array.swap(0, 1);
    /// array.swap(1, 2);
    /// assert!(array.slots(0..3).eq([Some(&'b'), None, Some(&'a')]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, a: u64, b: u64) {
        if a.max(b) >= self.len {
            past_the_end(a.max(b), self.len);
        }
        self.store.swap(a, b);
    }

    /// Iterates over the values in a range as slices, each with the index of its first value.
    ///
    /// A slice is never empty. It ends at the next hole, at the end of its chunk or at the end of the range, whichever
    /// comes first. An empty or backward range gives nothing. It takes a search for each bound. After that, a slice
    /// takes O(1) in a chunk that was filled without holes, and at most a step for each value elsewhere.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([Some(1), Some(2), Some(3), None, Some(5)]);
    /// assert!(array.runs(1..).eq([(1, &[2, 3][..]), (4, &[5][..])]));
    /// ```
    #[inline]
    pub fn runs(&self, range: impl RangeBounds<u64>) -> Runs<'_, T> {
        Runs(cursor::Runs(self.store.range(indices_in(range)).parts))
    }

    /// As [`runs`](Self::runs), at the same cost, with mutable slices.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_slots([Some(2), Some(1), None, Some(0)]);
    /// array.runs_mut(..).for_each(|(_, run)| run.sort());
    /// assert!(array.values().eq(&[1, 2, 0]));
    /// ```
    #[inline]
    pub fn runs_mut(&mut self, range: impl RangeBounds<u64>) -> RunsMut<'_, T> {
        RunsMut(cursor::Runs(self.store.range_mut(indices_in(range)).parts))
    }
}

/// # Storing clones
///
/// These take time proportional to the slots that they write. If a `clone` or a destructor panics, some of those slots
/// have their new value, and the others are as they were.
impl<T: Clone> InfArray<T> {
    /// Sets the length. A shorter array loses its values from `len` on, and a longer one gets a clone of `value` in
    /// each new slot. Existing holes stay. To add holes, use [`grow_to`](Self::grow_to).
    ///
    /// # Panics
    /// Before anything changes, if the new values cannot fit in memory, as in [`filled`](Self::filled).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_slots([Some('a'), None]);
    /// array.resize(3, 'z');
    /// assert!(array.slots(0..9).eq([Some(&'a'), None, Some(&'z')]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn resize(&mut self, len: u64, value: T) {
        let Some(added) = len.checked_sub(self.len) else { return self.truncate(len) };
        check_room::<T>(added);
        let indices = self.len..len;
        self.growing(|store| store.write(indices, &Repeat(&value)));
    }

    /// Stores a clone of `value` in every slot of a range that lies below the length, holes included. The length stays.
    /// An empty or backward range changes nothing.
    ///
    /// # Panics
    /// Before anything changes, if the new values cannot fit in memory, as in [`filled`](Self::filled).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_slots([Some(1), None, Some(3)]);
    /// array.fill(1.., 0);
    /// assert!(array.values().eq(&[1, 0, 0]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn fill(&mut self, range: impl RangeBounds<u64>, value: T) {
        let (first, last) = indices_in(range).into_inner();
        let end = last.saturating_add(1).min(self.len);
        check_room::<T>(end.saturating_sub(first).saturating_sub(self.count()));
        self.store.write(first..end, &Repeat(&value));
    }

    /// Stores clones of the values from `start` on, over whatever is there. As with [`insert`](Self::insert), no other
    /// value changes its index, and the array grows to hold the last one. An empty slice changes nothing.
    ///
    /// # Panics
    /// Before anything changes, if the length would pass [`MAX_LEN`](crate::MAX_LEN).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut file = InfArray::new();
    /// file.insert_slice(6, b"world");
    /// assert_eq!((file.len(), file.first_hole()), (11, Some(0)));
    /// file.insert_slice(0, b"hello ");
    /// assert!(file.values().eq(b"hello world"));
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert_slice(&mut self, start: u64, values: &[T]) {
        let Some(end) = start.checked_add(values.len() as u64) else { too_long() };
        self.growing(|store| store.write(start..end, &Placed { start, values }));
    }
}

/// Panics where `filled` would for so many values. Memory is taken a chunk at a time, so a mistaken length would
/// otherwise use all of it up before anything failed.
#[inline]
#[track_caller]
fn check_room<T>(values: u64) {
    if values > CHUNK_LEN as u64 {
        drop(store_for::<T>(values));
    }
}
