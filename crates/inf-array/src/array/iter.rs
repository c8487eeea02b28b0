//! The iterators over a whole array.

use core::fmt::{self, Debug};
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::{self, RangeBounds};

use crate::InfArray;
use crate::cursor::{Counted, ExclusiveItems, Owned, SharedItems, debug_list, iterator, shared_clone};
use crate::index::indices_in;

/// Declares iterators whose `Debug` lists the indices that are left. Programs may rely on it asking nothing of `T`.
macro_rules! iterators {
    ($($(#[$doc:meta])* $name:ident<$($lt:lifetime,)? T>($cursor:ty)
        gives $item:ty, $map:expr $(, $flag:ident)*;)*) => {$(
        $(#[$doc])*
        #[must_use = "iterators are lazy"]
        pub struct $name<$($lt,)? T>($cursor);
        iterator!([$($lt,)? T] $name<$($lt,)? T>, $item, $map, both_ends $(, $flag)*);
        debug_list!([$($lt,)? T] $name<$($lt,)? T>, named $name, |this| this.0.remaining().map(|(index, _)| index));
    )*};
}

iterators! {
    /// The iterator of [`InfArray::iter`].
    Iter<'a, T>(Counted<SharedItems<'a, T>>) gives (u64, &'a T), |item| item, exact, ascending;
    /// The iterator of [`InfArray::iter_mut`].
    IterMut<'a, T>(Counted<ExclusiveItems<'a, T>>) gives (u64, &'a mut T), |item| item, exact, ascending;
    /// The indices and values of an array that was consumed.
    IntoIter<T>(Owned<T>) gives (u64, T), |item| item, exact, ascending;
    /// The iterator of [`InfArray::range`].
    Range<'a, T>(SharedItems<'a, T>) gives (u64, &'a T), |item| item, ascending;
    /// The iterator of [`InfArray::range_mut`].
    RangeMut<'a, T>(ExclusiveItems<'a, T>) gives (u64, &'a mut T), |item| item, ascending;
    /// The iterator of [`InfArray::values`].
    Values<'a, T>(Counted<SharedItems<'a, T>>) gives &'a T, |(_, value)| value, exact;
    /// The iterator of [`InfArray::values_mut`].
    ValuesMut<'a, T>(Counted<ExclusiveItems<'a, T>>) gives &'a mut T, |(_, value)| value, exact;
    /// The iterator of [`InfArray::into_values`].
    IntoValues<T>(Owned<T>) gives T, |(_, value)| value, exact;
    /// The iterator of [`InfArray::indices`].
    Indices<'a, T>(Counted<SharedItems<'a, T>>) gives u64, |(index, _)| index, exact, ascending;
}
shared_clone!([T] Iter<'_, T>, Range<'_, T>, Values<'_, T>, Indices<'_, T>);

/// The iterator of [`InfArray::drain`].
pub struct Drain<'a, T>(pub(super) Owned<T>, pub(super) PhantomData<&'a ()>);
iterator!([T] Drain<'_, T>, (u64, T), |item| item, both_ends, exact, ascending);
debug_list!([T: Debug] Drain<'_, T>, named Drain, |this| this.0.remaining());

/// The iterator of [`InfArray::slots`].
#[must_use = "iterators are lazy"]
pub struct Slots<'a, T> {
    array: &'a InfArray<T>,
    indices: ops::Range<u64>,
}

impl<T> Debug for Slots<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Slots").field(&self.indices).finish()
    }
}

impl<T> Clone for Slots<'_, T> {
    fn clone(&self) -> Self {
        Self { array: self.array, indices: self.indices.clone() }
    }
}

impl<'a, T> Iterator for Slots<'a, T> {
    type Item = Option<&'a T>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.indices.next().map(|index| self.array.get(index))
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        self.indices.nth(n).map(|index| self.array.get(index))
    }

    fn count(self) -> usize {
        self.indices.count()
    }

    fn last(mut self) -> Option<Self::Item> {
        self.next_back()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T> DoubleEndedIterator for Slots<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.indices.next_back().map(|index| self.array.get(index))
    }

    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        self.indices.nth_back(n).map(|index| self.array.get(index))
    }
}

impl<T> FusedIterator for Slots<'_, T> {}

/// # Iterating
///
/// All of these but [`slots`](Self::slots) skip holes, and take O(1) for each value. `nth`, `nth_back`, `count` and
/// `last` pass over a whole node in one step, and `min` and `max` take an end where the items start with the index.
/// `fold`, and with it `sum` and `for_each`, runs over slices where it can, so the compiler can vectorize it. `Debug`
/// lists the indices that are left, and asks nothing of `T`.
impl<T> InfArray<T> {
    /// Iterates over the indices and values, ascending. O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([Some('a'), None, Some('c')]);
    /// assert!(array.iter().eq([(0, &'a'), (2, &'c')]));
    /// ```
    #[doc(alias = "Iterate")]
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.store.iter())
    }

    /// As [`iter`](Self::iter), with mutable values. O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(2, 0), (5, 0)]);
    /// array.iter_mut().for_each(|(index, value)| *value = 10 * index);
    /// assert!(array.values().eq(&[20, 50]));
    /// ```
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(self.store.iter_mut())
    }

    /// Iterates over the indices and values in a range, ascending. An empty or backward range gives nothing.
    /// A search for each bound, then O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(10, 'a'), (20, 'b'), (1 << 40, 'c')]);
    /// assert_eq!(array.range(11..).next(), Some((20, &'b')));
    /// assert_eq!(array.range(..20).next_back(), Some((10, &'a')));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn range(&self, range: impl RangeBounds<u64>) -> Range<'_, T> {
        Range(self.store.range(indices_in(range)))
    }

    /// As [`range`](Self::range), at the same cost, with mutable values.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec![1, 2, 3]);
    /// array.range_mut(1..).for_each(|(_, value)| *value = 0);
    /// assert!(array.values().eq(&[1, 0, 0]));
    /// ```
    #[inline]
    pub fn range_mut(&mut self, range: impl RangeBounds<u64>) -> RangeMut<'_, T> {
        RangeMut(self.store.range_mut(indices_in(range)))
    }

    /// Iterates over the values, by ascending index. O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(7, 1), (1 << 60, 2)]);
    /// assert_eq!(array.values().sum::<i32>(), 3);
    /// ```
    #[inline]
    pub fn values(&self) -> Values<'_, T> {
        Values(self.iter().0)
    }

    /// As [`values`](Self::values), with mutable values. O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from([(2, 1), (1 << 40, 2)]);
    /// array.values_mut().for_each(|value| *value *= 2);
    /// assert!(array.values().eq(&[2, 4]));
    /// ```
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, T> {
        ValuesMut(self.iter_mut().0)
    }

    /// Consumes the array, and iterates over its values by ascending index. O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from([(1 << 40, 'b'), (3, 'a')]);
    /// assert_eq!(String::from_iter(array.into_values()), "ab");
    /// ```
    pub fn into_values(self) -> IntoValues<T> {
        IntoValues(self.store.into_owned())
    }

    /// Iterates over the indices that hold a value, ascending. O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from([(9, 'a'), (2, 'b')]);
    /// assert!(array.indices().eq([2, 9]));
    /// ```
    #[doc(alias = "keys")]
    #[inline]
    pub fn indices(&self) -> Indices<'_, T> {
        Indices(self.iter().0)
    }

    /// Gives one `Option` for each index that is in `range` and below [`len`](Self::len), holes too.
    ///
    /// Each is one [`get`](Self::get), so this takes time proportional to the range, however few values it holds. For
    /// the values alone, use [`range`](Self::range) or [`range_mut`](Self::range_mut).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([Some('a'), None, Some('c')]);
    /// assert!(array.slots(1..100).eq([None, Some(&'c')]));
    /// ```
    pub fn slots(&self, range: ops::Range<u64>) -> Slots<'_, T> {
        Slots { array: self, indices: range.start..range.end.min(self.len()) }
    }
}

impl<T> IntoIterator for InfArray<T> {
    type Item = (u64, T);
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self.store.into_owned())
    }
}

impl<'a, T> IntoIterator for &'a InfArray<T> {
    type Item = (u64, &'a T);
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut InfArray<T> {
    type Item = (u64, &'a mut T);
    type IntoIter = IterMut<'a, T>;

    #[inline]
    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}
