//! Adding and removing many values at once.

use core::marker::PhantomData;
use core::mem;
use core::ops::RangeBounds;

use super::{Drain, Id, IdMap, indexed, indices_of};
use crate::store::Store;

/// # Many keys
impl<K: Id, V> IdMap<K, V> {
    /// Drops the values that `keep` refuses. It sees each once, by ascending key. O(n).
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut map = IdMap::from([(-1, 'a'), (0, 'b'), (1, 'c')]);
    /// map.retain(|&key, _| key != 0);
    /// assert!(map.keys().eq([-1, 1]));
    /// ```
    #[inline]
    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        self.store.retain(|index, value| keep(&K::from_index(index), value));
    }

    /// Takes out the keys in a range, and iterates over them and their values, ascending.
    ///
    /// They leave the map at once, whatever becomes of the iterator. A backward range takes nothing, as in
    /// [`extract_if`](Self::extract_if). A step for each node that leaves, plus the values of the two that may be cut.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut unacked = IdMap::from([(1, 'a'), (2, 'b'), (4, 'c')]);
    /// assert!(unacked.drain(..=2).eq([(1, 'a'), (2, 'b')]));
    /// assert_eq!(unacked.len(), 1);
    /// ```
    pub fn drain(&mut self, range: impl RangeBounds<K>) -> Drain<'_, K, V> {
        Drain(self.store.drain(indices_of(&range)), PhantomData)
    }

    /// Moves `key` and all greater keys to a new map, with their values.
    ///
    /// A step for each node on the smaller side, plus the values of the one that may be cut.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut low = IdMap::from([(-1, 'a'), (0, 'b'), (1, 'c')]);
    /// let high = low.split_off(&0);
    /// assert!(low.keys().eq([-1]) && high.keys().eq([0, 1]));
    /// ```
    pub fn split_off(&mut self, key: &K) -> Self {
        Self::of(self.store.split_off(key.to_index()))
    }
}

impl<K, V> IdMap<K, V> {
    /// Moves all values of `other` here. Where both have a key, the value of `other` stays.
    ///
    /// A step for each node of the smaller map, plus the values of the nodes that overlap.
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut map = IdMap::from([(1, 'a'), (2, 'b')]);
    /// let mut other = IdMap::from([(2, 'B'), (3, 'C')]);
    /// map.append(&mut other);
    /// assert!(map.values().eq(&['a', 'B', 'C']) && other.is_empty());
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        self.store.append(mem::take(&mut other.store));
    }

    /// Frees the room that is kept for growth, and gives the values the layout that suits them best. O(n).
    ///
    /// ```
    /// # use inf_array::IdMap;
    /// let mut map = IdMap::from_iter((0..1000).map(|key| (key, 'a')));
    /// map.retain(|key, _| key % 4 == 0);
    /// map.shrink_to_fit();
    /// assert_eq!(map.len(), 250);
    /// ```
    pub fn shrink_to_fit(&mut self) {
        self.store.shrink_to_fit();
    }
}

/// The last value of a key stays. O(1) for each key while they ascend. Any that come after that are sorted.
impl<K: Id, V> FromIterator<(K, V)> for IdMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self::of(Store::collect(entries.into_iter().map(indexed)))
    }
}

/// As `FromIterator`.
impl<K: Id, V, const N: usize> From<[(K, V); N]> for IdMap<K, V> {
    fn from(entries: [(K, V); N]) -> Self {
        Self::from_iter(entries)
    }
}

/// As an `insert` of each, and quicker where the keys ascend.
impl<K: Id, V> Extend<(K, V)> for IdMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        self.store.extend(entries.into_iter().map(indexed));
    }
}

impl<'a, K: Id, V: Copy> Extend<(&'a K, &'a V)> for IdMap<K, V> {
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(&key, &value)| (key, value)));
    }
}

/// Takes what another map's [`iter`](IdMap::iter) gives, so that `map.extend(&other)` works.
impl<'a, K: Id, V: Copy> Extend<(K, &'a V)> for IdMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(key, &value)| (key, value)));
    }
}
