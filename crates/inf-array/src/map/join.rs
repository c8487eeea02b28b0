//! The keys that two maps share.

use core::fmt::{self, Debug};
use core::marker::PhantomData;

use super::{Id, IdMap, Makes};
use crate::cursor::{ExclusivePairs, SharedPairs, delegate_pairs};

/// The iterator of [`IdMap::join`].
#[must_use = "iterators are lazy"]
pub struct Join<'a, K, V, U>(SharedPairs<'a, V, U>, Makes<K>);

/// The iterator of [`IdMap::join_mut`].
#[must_use = "iterators are lazy"]
pub struct JoinMut<'a, K, V, U>(ExclusivePairs<'a, V, U>, Makes<K>);

impl<K, V, U> Clone for Join<'_, K, V, U> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

#[inline]
fn keyed_pair<K: Id, L, R>((index, left, right): (u64, L, R)) -> (K, L, R) {
    (K::from_index(index), left, right)
}

macro_rules! keyed_pairs {
    ($($name:ident of $left:ty),*) => {$(
        delegate_pairs!(['a, K: Id, V, U] $name<'a, K, V, U>, (K, $left, &'a U), keyed_pair);

        impl<K: Id + Debug, V: Debug, U: Debug> Debug for $name<'_, K, V, U> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(self.0.shared().map(keyed_pair::<K, _, _>)).finish()
            }
        }
    )*};
}
keyed_pairs!(Join of &'a V, JoinMut of &'a mut V);

/// # Joining two maps
impl<K: Id, V> IdMap<K, V> {
    /// Iterates over the keys that are in both maps, ascending, each with its two values.
    ///
    /// It costs as [`InfArray::join`](crate::InfArray::join) does: by the values of the smaller map, with a search for
    /// each at worst.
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
