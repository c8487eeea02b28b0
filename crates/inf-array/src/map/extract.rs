//! Taking out the values that a closure chooses, one at a time.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use core::ops::RangeBounds;

use super::{Id, IdMap, indices_of, keyed};
use crate::store::Spot;

/// The iterator of [`IdMap::extract_if`].
#[must_use = "iterators are lazy: to drop values without reading them, use `retain`"]
pub struct ExtractIf<'a, K, V, R, F> {
    map: &'a mut IdMap<K, V>,
    /// The first value that the closure has not seen.
    next: Option<Spot>,
    last: u64,
    choose: F,
    /// `R` is there so that the type is written as `BTreeMap`'s is.
    range: PhantomData<fn() -> R>,
}

impl<K: Id, V> IdMap<K, V> {
    /// Shows `choose` the values in a range, ascending, and takes out and gives those for which it returns true.
    ///
    /// Values that the iterator has not reached when it is dropped stay in the map, and so does one at which `choose`
    /// panics. A backward range gives nothing. O(1) for each value that stays, and a `remove` for each that leaves.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut map = IdMap::from([(1, 'a'), (2, 'B'), (3, 'c'), (4, 'D')]);
    /// assert!(map.extract_if(..4, |_, letter| letter.is_uppercase()).eq([(2, 'B')]));
    /// assert!(map.keys().eq([1, 3, 4]));
    /// ```
    #[inline]
    pub fn extract_if<F, R>(&mut self, range: R, choose: F) -> ExtractIf<'_, K, V, R, F>
    where
        R: RangeBounds<K>,
        F: FnMut(&K, &mut V) -> bool,
    {
        ExtractIf::new(self, range, choose)
    }
}

/// The set's iterator shares these, with a closure that takes no value.
impl<'a, K: Id, V, R, F> ExtractIf<'a, K, V, R, F> {
    #[inline]
    pub(crate) fn new(map: &'a mut IdMap<K, V>, range: impl RangeBounds<K>, choose: F) -> Self {
        let (first, last) = indices_of(&range).into_inner();
        Self { next: map.store.first_from(first), map, last, choose, range: PhantomData }
    }

    #[inline]
    pub(crate) fn next_by(&mut self, ask: impl Fn(&mut F, &K, &mut V) -> bool) -> Option<(K, V)> {
        let choose = |index, value: &mut V| ask(&mut self.choose, &K::from_index(index), value);
        self.map.store.extract(&mut self.next, self.last, choose).map(keyed)
    }

    pub(crate) fn bounds(&self) -> (usize, Option<usize>) {
        (0, Some(self.map.len()))
    }

    pub(crate) fn upcoming(&self) -> Option<(K, &V)> {
        self.next.map(|spot| keyed(self.map.store.item(spot)))
    }
}

impl<K: Id, V, R, F: FnMut(&K, &mut V) -> bool> Iterator for ExtractIf<'_, K, V, R, F> {
    type Item = (K, V);

    #[inline]
    fn next(&mut self) -> Option<(K, V)> {
        self.next_by(|choose, key, value| choose(key, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.bounds()
    }
}

impl<K: Id, V, R, F: FnMut(&K, &mut V) -> bool> FusedIterator for ExtractIf<'_, K, V, R, F> {}

impl<K: Id + fmt::Debug, V: fmt::Debug, R, F> fmt::Debug for ExtractIf<'_, K, V, R, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtractIf").field("peek", &self.upcoming()).finish_non_exhaustive()
    }
}
