//! The iterators over one set.

use core::fmt::{self, Debug};
use core::iter::FusedIterator;
use core::ops::RangeBounds;

use super::{IdSet, id_of};
use crate::cursor::{debug_list, iterator, shared_clone};
use crate::map::{self, Id};

/// The iterator of [`IdSet::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, K>(map::Keys<'a, K, ()>);
iterator!([K: Id] Iter<'_, K>, K, |id| id, both_ends, ascending, exact);
debug_list!([K: Id + Debug] Iter<'_, K>, |this| this.clone());

/// The iterator of [`IdSet::range`].
#[must_use = "iterators are lazy"]
pub struct Range<'a, K>(map::Range<'a, K, ()>);
iterator!([K: Id] Range<'_, K>, K, id_of, both_ends, ascending);
debug_list!([K: Id + Debug] Range<'_, K>, |this| this.clone());

shared_clone!([K] Iter<'_, K>, Range<'_, K>);

/// The ids of a set that was consumed.
#[must_use = "iterators are lazy"]
pub struct IntoIter<K>(map::IntoKeys<K, ()>);
iterator!([K: Id] IntoIter<K>, K, |id| id, both_ends, ascending, exact);

impl<K: Id + Debug> Debug for IntoIter<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Deriving `Default` would ask it of the ids.
macro_rules! empty_by_default {
    ($($name:ty),*) => {$(
        impl<K> Default for $name {
            fn default() -> Self {
                Self(Default::default())
            }
        }
    )*};
}
empty_by_default!(Iter<'_, K>, Range<'_, K>, IntoIter<K>);

/// The iterator of [`IdSet::extract_if`].
#[must_use = "iterators are lazy: to remove ids without reading them, use `retain`"]
pub struct ExtractIf<'a, K, R, F>(map::ExtractIf<'a, K, (), R, F>);

impl<K: Id, R, F: FnMut(&K) -> bool> Iterator for ExtractIf<'_, K, R, F> {
    type Item = K;

    #[inline]
    fn next(&mut self) -> Option<K> {
        self.0.next_by(|choose, id, ()| choose(id)).map(id_of)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.bounds()
    }
}

impl<K: Id, R, F: FnMut(&K) -> bool> FusedIterator for ExtractIf<'_, K, R, F> {}

impl<K: Id + Debug, R, F> Debug for ExtractIf<'_, K, R, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtractIf").field("peek", &self.0.upcoming().map(id_of)).finish_non_exhaustive()
    }
}

/// # Iterating
impl<K> IdSet<K> {
    /// Iterates over the ids, ascending, from either end. O(1) for each id.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// assert_eq!(Vec::from_iter(IdSet::from([2, -1]).iter()), [-1, 2]);
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, K> {
        Iter(self.map.keys())
    }

    /// Iterates over the ids in a range. It starts with a search for each bound.
    ///
    /// # Panics
    /// If the range starts above its end, or if both its ends are the same id and are excluded.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let line_starts = IdSet::from([0, 40, 95]);
    /// assert_eq!(line_starts.range(..=72).next_back(), Some(40));
    /// ```
    #[inline]
    #[track_caller]
    pub fn range<R: RangeBounds<K>>(&self, range: R) -> Range<'_, K>
    where
        K: Id,
    {
        Range(self.map.range_in("IdSet", range))
    }

    /// Shows `choose` the ids in a range, ascending, and takes out and gives those for which it returns true.
    ///
    /// Ids that the iterator has not reached when it is dropped stay in the set, and so does one at which `choose`
    /// panics. A backward range gives nothing. O(1) for each id that stays, and a `remove` for each that leaves.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let mut set = IdSet::from_iter(1..=6);
    /// assert!(set.extract_if(..6, |id| id % 2 == 0).eq([2, 4]));
    /// assert!(set.iter().eq([1, 3, 5, 6]));
    /// ```
    #[inline]
    pub fn extract_if<F, R>(&mut self, range: R, choose: F) -> ExtractIf<'_, K, R, F>
    where
        K: Id,
        R: RangeBounds<K>,
        F: FnMut(&K) -> bool,
    {
        ExtractIf(map::ExtractIf::new(&mut self.map, range, choose))
    }
}

impl<K: Id> IntoIterator for IdSet<K> {
    type Item = K;
    type IntoIter = IntoIter<K>;

    #[inline]
    fn into_iter(self) -> IntoIter<K> {
        IntoIter(self.map.into_keys())
    }
}

impl<'a, K: Id> IntoIterator for &'a IdSet<K> {
    type Item = K;
    type IntoIter = Iter<'a, K>;

    #[inline]
    fn into_iter(self) -> Iter<'a, K> {
        self.iter()
    }
}
