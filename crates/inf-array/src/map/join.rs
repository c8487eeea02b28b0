//! The keys that two maps share.

use core::fmt::Debug;
use core::marker::PhantomData;

use super::{Id, IdMap, Makes};
use crate::cursor::{ExclusivePairs, SharedPairs, debug_list, iterator, shared_clone};

/// The iterator of [`IdMap::join`].
#[must_use = "iterators are lazy"]
pub struct Join<'a, K, V, U>(SharedPairs<'a, V, U>, Makes<K>);

/// The iterator of [`IdMap::join_mut`].
#[must_use = "iterators are lazy"]
pub struct JoinMut<'a, K, V, U>(ExclusivePairs<'a, V, U>, Makes<K>);

#[inline]
fn keyed_pair<K: Id, L, R>((index, left, right): (u64, L, R)) -> (K, L, R) {
    (K::from_index(index), left, right)
}

iterator!(['a, K: Id, V, U] Join<'a, K, V, U>, (K, &'a V, &'a U), keyed_pair);
iterator!(['a, K: Id, V, U] JoinMut<'a, K, V, U>, (K, &'a mut V, &'a U), keyed_pair);
debug_list!([K: Id + Debug, V: Debug, U: Debug] Join<'_, K, V, U>, |this| this.0.shared().map(keyed_pair::<K, _, _>));
debug_list!([K: Id + Debug, V: Debug, U: Debug] JoinMut<'_, K, V, U>, |it| it.0.shared().map(keyed_pair::<K, _, _>));
shared_clone!([K, V, U] Join<'_, K, V, U>);

/// # Joining two maps
impl<K: Id, V> IdMap<K, V> {
    /// Iterates over the keys that are in both maps, ascending, each with its two values.
    ///
    /// Like [`InfArray::join`](crate::InfArray::join), it takes at most a search for each value of the smaller map.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let grades = IdMap::from([(1, 'a'), (2, 'b')]);
    /// let ages = IdMap::from([(2, 31), (3, 45)]);
    /// assert!(grades.join(&ages).eq([(2, &'b', &31)]));
    /// ```
    #[inline]
    pub fn join<'a, U>(&'a self, other: &'a IdMap<K, U>) -> Join<'a, K, V, U> {
        Join(self.store.join(&other.store), PhantomData)
    }

    /// As [`join`](Self::join), at the same cost, with this map's values mutable.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut stock = IdMap::from([(1, 10), (2, 20)]);
    /// for (_, left, sold) in stock.join_mut(&IdMap::from([(2, 5)])) {
    ///     *left -= sold;
    /// }
    /// assert!(stock.values().eq(&[10, 15]));
    /// ```
    #[inline]
    pub fn join_mut<'a, U>(&'a mut self, other: &'a IdMap<K, U>) -> JoinMut<'a, K, V, U> {
        JoinMut(self.store.join_mut(&other.store), PhantomData)
    }
}
