//! One slot of an array, found once and then read, filled or emptied.

use core::{fmt, mem};

use super::{InfArray, grow_past};
use crate::store::{Occupied, Vacant};

/// A slot of an array, from [`InfArray::entry`]. It works as a `BTreeMap`'s entry does, with `index` for `key`.
///
/// No method searches again, unless an insert or a removal changes the nodes. The costs are amortized.
pub enum Entry<'a, T> {
    /// A hole, or an index past the end.
    Vacant(VacantEntry<'a, T>),
    /// An index that holds a value.
    Occupied(OccupiedEntry<'a, T>),
}

/// A hole, or an index past the end. It is one kind of [`Entry`].
pub struct VacantEntry<'a, T> {
    slot: Vacant<'a, T>,
    len: &'a mut u64,
}

/// An index that holds a value. It is one kind of [`Entry`].
pub struct OccupiedEntry<'a, T>(Occupied<'a, T>);

/// # Entries
impl<T> InfArray<T> {
    /// Finds the slot at an index, to be read, filled or emptied. One search, and nothing changes yet.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut visits = InfArray::new();
    /// for id in [7, 1 << 50, 7] {
    ///     visits.entry(id).and_modify(|count| *count += 1).or_insert(1);
    /// }
    /// assert!(visits.iter().eq([(7, &2), (1 << 50, &1)]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn entry(&mut self, index: u64) -> Entry<'_, T> {
        match self.store.entry(index) {
            Ok(slot) => Entry::Occupied(OccupiedEntry(slot)),
            Err(slot) => Entry::Vacant(VacantEntry { slot, len: &mut self.len }),
        }
    }
}

impl<'a, T> Entry<'a, T> {
    /// Returns the index. O(1).
    #[doc(alias = "key")]
    pub fn index(&self) -> u64 {
        match self {
            Self::Vacant(entry) => entry.index(),
            Self::Occupied(entry) => entry.index(),
        }
    }

    /// Returns the value, after storing `value` if there was none. At most one shift.
    ///
    /// # Panics
    /// If the index is `u64::MAX`.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(1, 'a')]);
    /// assert_eq!([*array.entry(1).or_insert('x'), *array.entry(2).or_insert('x')], ['a', 'x']);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn or_insert(self, value: T) -> &'a mut T {
        self.or_insert_with_index(|_| value)
    }

    /// Returns the value, after storing `make()` if there was none. If `make` panics, nothing changes.
    /// At most one shift.
    ///
    /// # Panics
    /// If the index is `u64::MAX`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn or_insert_with(self, make: impl FnOnce() -> T) -> &'a mut T {
        self.or_insert_with_index(|_| make())
    }

    /// As [`or_insert_with`](Self::or_insert_with), and `make` gets the index. At most one shift.
    ///
    /// # Panics
    /// If the index is `u64::MAX`.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut squares = InfArray::new();
    /// assert_eq!(*squares.entry(12).or_insert_with_index(|index| index * index), 144);
    /// ```
    #[doc(alias = "or_insert_with_key")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn or_insert_with_index(self, make: impl FnOnce(u64) -> T) -> &'a mut T {
        match self {
            Self::Occupied(entry) => entry.into_mut(),
            Self::Vacant(entry) => {
                let value = make(entry.index());
                entry.insert(value)
            }
        }
    }

    /// Returns the value, after storing the default if there was none. At most one shift.
    ///
    /// # Panics
    /// If the index is `u64::MAX`.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut children = InfArray::<Vec<u64>>::new();
    /// children.entry(9).or_default().push(12);
    /// assert_eq!(children[9], [12]);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn or_default(self) -> &'a mut T
    where
        T: Default,
    {
        self.or_insert_with(T::default)
    }

    /// Lets `change` work on the value, if there is one. O(1).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(1, 10)]);
    /// array.entry(1).and_modify(|value| *value += 1);
    /// array.entry(2).and_modify(|value| *value += 1);
    /// assert!(array.iter().eq([(1, &11)]));
    /// ```
    #[inline]
    pub fn and_modify(mut self, change: impl FnOnce(&mut T)) -> Self {
        if let Self::Occupied(entry) = &mut self {
            change(entry.get_mut());
        }
        self
    }

    /// Stores a value in place of any old one, and returns the entry. At most one shift.
    ///
    /// # Panics
    /// If the index is `u64::MAX`.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::new();
    /// assert_eq!(array.entry(3).insert_entry('a').remove_entry(), (3, 'a'));
    /// ```
    #[track_caller]
    pub fn insert_entry(self, value: T) -> OccupiedEntry<'a, T> {
        match self {
            Self::Vacant(entry) => entry.insert_entry(value),
            Self::Occupied(mut entry) => {
                entry.insert(value);
                entry
            }
        }
    }
}

impl<'a, T> VacantEntry<'a, T> {
    /// Returns the index. O(1).
    #[doc(alias = "key", alias = "into_key")]
    pub fn index(&self) -> u64 {
        self.slot.index()
    }

    /// Stores a value, and returns it. An index past the end extends the array. At most one shift.
    ///
    /// # Panics
    /// If the index is `u64::MAX`.
    ///
    /// ```
    /// # use inf_array::{Entry, InfArray};
    /// let mut array = InfArray::new();
    /// if let Entry::Vacant(entry) = array.entry(8) {
    ///     entry.insert('a');
    /// }
    /// assert_eq!(array.len(), 9);
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert(self, value: T) -> &'a mut T {
        self.insert_entry(value).into_mut()
    }

    /// As [`insert`](Self::insert), but returns the entry. At most one shift.
    ///
    /// # Panics
    /// If the index is `u64::MAX`.
    #[inline]
    #[track_caller]
    pub fn insert_entry(self, value: T) -> OccupiedEntry<'a, T> {
        grow_past(self.len, self.slot.index());
        OccupiedEntry(self.slot.insert(value))
    }
}

impl<'a, T> OccupiedEntry<'a, T> {
    /// Returns the index. O(1).
    #[doc(alias = "key")]
    pub fn index(&self) -> u64 {
        self.0.index()
    }

    /// Returns the value. O(1).
    #[inline]
    pub fn get(&self) -> &T {
        self.0.get()
    }

    /// Returns the value, for as long as the entry is borrowed. O(1).
    #[inline]
    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }

    /// Returns the value, for as long as the array is borrowed. O(1).
    #[inline]
    pub fn into_mut(self) -> &'a mut T {
        self.0.into_mut()
    }

    /// Stores a value, and returns the old one. O(1).
    ///
    /// ```
    /// # use inf_array::{Entry, InfArray};
    /// let mut array = InfArray::from([(3, 'a')]);
    /// if let Entry::Occupied(mut entry) = array.entry(3) {
    ///     assert_eq!((entry.insert('b'), entry.get()), ('a', &'b'));
    /// }
    /// ```
    #[inline]
    pub fn insert(&mut self, value: T) -> T {
        mem::replace(self.get_mut(), value)
    }

    /// Takes the value and leaves a hole. The array's length stays. At most one shift.
    ///
    /// ```
    /// # use inf_array::{Entry, InfArray};
    /// let mut users = InfArray::from_iter([(4, 1)]);
    /// if let Entry::Occupied(mut entry) = users.entry(4) {
    ///     *entry.get_mut() -= 1;
    ///     if *entry.get() == 0 {
    ///         entry.remove();
    ///     }
    /// }
    /// assert_eq!(users.count(), 0);
    /// ```
    #[inline]
    pub fn remove(self) -> T {
        self.0.remove()
    }

    /// As [`remove`](Self::remove), with the index. At most one shift.
    #[inline]
    pub fn remove_entry(self) -> (u64, T) {
        (self.index(), self.remove())
    }
}

impl<T: fmt::Debug> fmt::Debug for Entry<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Vacant(entry) => f.debug_tuple("Entry").field(entry).finish(),
            Self::Occupied(entry) => f.debug_tuple("Entry").field(entry).finish(),
        }
    }
}

impl<T> fmt::Debug for VacantEntry<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VacantEntry").field(&self.index()).finish()
    }
}

impl<T: fmt::Debug> fmt::Debug for OccupiedEntry<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OccupiedEntry").field("index", &self.index()).field("value", self.get()).finish()
    }
}
