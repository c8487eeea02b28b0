//! The iterators over one map.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::ops::Bound::{Excluded, Included};
use core::ops::{RangeBounds, RangeInclusive};

use super::{Id, IdMap, Makes, indices_of, keyed};
use crate::cursor::{Counted, ExclusiveItems, Owned, SharedItems, debug_list, iterator, shared_clone};

/// Declares iterators that give keys, values or both, each over a cursor, with `Default` and `Debug`.
macro_rules! iterators {
    ($($(#[$attr:meta])* $name:ident<$($lt:lifetime,)? K, V>($cursor:ty) gives $what:ident $item:ty $(, $flag:ident)*;)*) => {$(
        $(#[$attr])*
        #[must_use = "iterators are lazy"]
        pub struct $name<$($lt,)? K, V>($cursor, Makes<K>);

        impl<$($lt,)? K, V> Default for $name<$($lt,)? K, V> {
            fn default() -> Self {
                Self(Default::default(), PhantomData)
            }
        }

        iterators!(@$what [$($lt,)?] $name<$($lt,)? K, V>, $item $(, $flag)*);
    )*};
    (@entries [$($lt:tt)*] $name:ty, $item:ty $(, $flag:ident)*) => {
        iterator!([$($lt)* K: Id, V] $name, $item, keyed, both_ends, ascending $(, $flag)*);
        debug_list!([$($lt)* K: Id + Debug, V: Debug] $name, |this| this.0.remaining().map(keyed::<K, _>));
    };
    (@keys [$($lt:tt)*] $name:ty, $item:ty) => {
        iterator!([$($lt)* K: Id, V] $name, $item, |(index, _)| K::from_index(index), both_ends, ascending, exact);
        debug_list!([$($lt)* K: Id + Debug, V] $name, |this| this.0.remaining().map(|(index, _)| K::from_index(index)));
    };
    (@values [$($lt:tt)*] $name:ty, $item:ty) => {
        iterator!([$($lt)* K, V] $name, $item, |(_, value)| value, both_ends, exact);
        debug_list!([$($lt)* K, V: Debug] $name, |this| this.0.remaining().map(|(_, value)| value));
    };
}

iterators! {
    /// The iterator of [`IdMap::iter`].
    Iter<'a, K, V>(Counted<SharedItems<'a, V>>) gives entries (K, &'a V), exact;
    /// The iterator of [`IdMap::iter_mut`].
    IterMut<'a, K, V>(Counted<ExclusiveItems<'a, V>>) gives entries (K, &'a mut V), exact;
    /// The keys and values of a map that was consumed.
    IntoIter<K, V>(Owned<V>) gives entries (K, V), exact;
    /// The iterator of [`IdMap::range`].
    Range<'a, K, V>(SharedItems<'a, V>) gives entries (K, &'a V);
    /// The iterator of [`IdMap::range_mut`].
    RangeMut<'a, K, V>(ExclusiveItems<'a, V>) gives entries (K, &'a mut V);
    /// The iterator of [`IdMap::keys`].
    Keys<'a, K, V>(Counted<SharedItems<'a, V>>) gives keys K;
    /// The iterator of [`IdMap::into_keys`].
    IntoKeys<K, V>(Owned<V>) gives keys K;
    /// The iterator of [`IdMap::values`].
    Values<'a, K, V>(Counted<SharedItems<'a, V>>) gives values &'a V;
    /// The iterator of [`IdMap::values_mut`].
    ValuesMut<'a, K, V>(Counted<ExclusiveItems<'a, V>>) gives values &'a mut V;
    /// The iterator of [`IdMap::into_values`].
    IntoValues<K, V>(Owned<V>) gives values V;
}

/// The iterator of [`IdMap::drain`].
pub struct Drain<'a, K, V>(pub(super) Owned<V>, pub(super) PhantomData<(&'a (), Makes<K>)>);
iterators!(@entries ['a,] Drain<'a, K, V>, (K, V), exact);

shared_clone!([K, V] Iter<'_, K, V>, Range<'_, K, V>, Keys<'_, K, V>, Values<'_, K, V>);

// As for the map, pinning an iterator pins no value.
impl<K, V> Unpin for IntoIter<K, V> {}
impl<K, V> Unpin for IntoKeys<K, V> {}
impl<K, V> Unpin for IntoValues<K, V> {}

/// As `indices_of`, but it panics where a `BTreeMap` does, in its words and with the collection's `name`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
fn checked_indices_of<K: Id>(name: &str, range: &impl RangeBounds<K>) -> RangeInclusive<u64> {
    match (range.start_bound(), range.end_bound()) {
        (Included(start) | Excluded(start), Included(end) | Excluded(end)) if start > end => {
            panic!("range start is greater than range end in {name}")
        }
        (Excluded(start), Excluded(end)) if start == end => {
            panic!("range start and end are equal and excluded in {name}")
        }
        _ => indices_of(range),
    }
}

/// # Iterating
///
/// All of these go by ascending key, work from both ends, and take O(1) for each value. `nth`, `nth_back` and `count`
/// pass over a whole node in one step, and `last` takes an end. So do `min` and `max`, where the items start with the
/// key. `fold`, and with it `sum` and `for_each`, runs over slices where it can, so the compiler can vectorize it.
///
/// The first step costs several times a `BTreeMap`'s, so prefer [`first_key_value`](Self::first_key_value) to
/// `iter().next()`.
impl<K, V> IdMap<K, V> {
    /// Iterates over the keys and values.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let map = IdMap::from([(2, 'b'), (-1, 'a')]);
    /// assert!(map.iter().eq([(-1, &'a'), (2, &'b')]));
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(self.store.iter(), PhantomData)
    }

    /// As [`iter`](Self::iter), with mutable values.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut map = IdMap::from([(2, 10), (-1, 10)]);
    /// map.iter_mut().for_each(|(key, value)| *value *= key);
    /// assert!(map.values().eq(&[-10, 20]));
    /// ```
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        IterMut(self.store.iter_mut(), PhantomData)
    }

    /// Iterates over the keys and values in a range. It starts with a search for each bound.
    ///
    /// # Panics
    /// If the range starts above its end, or if both its ends are the same key and are excluded.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let grades = IdMap::from([(0, 'c'), (60, 'b'), (85, 'a')]);
    /// assert_eq!(grades.range(..=72).next_back(), Some((60, &'b')));
    /// assert_eq!(grades.range(1..85).count(), 1);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn range<R: RangeBounds<K>>(&self, range: R) -> Range<'_, K, V>
    where
        K: Id,
    {
        self.range_in("IdMap", range)
    }

    /// As `range`, for the collection that a panic should name.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn range_in(&self, name: &str, range: impl RangeBounds<K>) -> Range<'_, K, V>
    where
        K: Id,
    {
        Range(self.store.range(checked_indices_of(name, &range)), PhantomData)
    }

    /// As [`range`](Self::range), at the same cost, with mutable values.
    ///
    /// # Panics
    /// Where `range` does.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut map = IdMap::from([(1, 'a'), (2, 'b'), (3, 'c')]);
    /// map.range_mut(2..).for_each(|(_, letter)| letter.make_ascii_uppercase());
    /// assert_eq!(String::from_iter(map.values()), "aBC");
    /// ```
    #[inline]
    #[track_caller]
    pub fn range_mut<R: RangeBounds<K>>(&mut self, range: R) -> RangeMut<'_, K, V>
    where
        K: Id,
    {
        RangeMut(self.store.range_mut(checked_indices_of("IdMap", &range)), PhantomData)
    }

    /// Iterates over the keys.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let map = IdMap::from([(2, 'b'), (-1, 'a')]);
    /// assert_eq!(Vec::from_iter(map.keys()), [-1, 2]);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keys(&self) -> Keys<'_, K, V> {
        Keys(self.store.iter(), PhantomData)
    }

    /// Iterates over the values.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// assert_eq!(IdMap::from([(7, 1), (-7, 2)]).values().sum::<i32>(), 3);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn values(&self) -> Values<'_, K, V> {
        Values(self.store.iter(), PhantomData)
    }

    /// As [`values`](Self::values), with mutable values.
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> {
        ValuesMut(self.store.iter_mut(), PhantomData)
    }

    /// Consumes the map, and iterates over its keys.
    #[inline]
    pub fn into_keys(self) -> IntoKeys<K, V> {
        IntoKeys(self.store.into_owned(), PhantomData)
    }

    /// Consumes the map, and iterates over its values.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// assert_eq!(String::from_iter(IdMap::from([(2, 'b'), (-1, 'a')]).into_values()), "ab");
    /// ```
    #[inline]
    pub fn into_values(self) -> IntoValues<K, V> {
        IntoValues(self.store.into_owned(), PhantomData)
    }
}

impl<K: Id, V> IntoIterator for IdMap<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    #[inline]
    fn into_iter(self) -> IntoIter<K, V> {
        IntoIter(self.store.into_owned(), PhantomData)
    }
}

impl<'a, K: Id, V> IntoIterator for &'a IdMap<K, V> {
    type Item = (K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn into_iter(self) -> Iter<'a, K, V> {
        self.iter()
    }
}

impl<'a, K: Id, V> IntoIterator for &'a mut IdMap<K, V> {
    type Item = (K, &'a mut V);
    type IntoIter = IterMut<'a, K, V>;

    #[inline]
    fn into_iter(self) -> IterMut<'a, K, V> {
        self.iter_mut()
    }
}
