//! The standard traits, which are the map's.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::IdSet;
use crate::map::Id;

impl<K> Default for IdSet<K> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<K> Clone for IdSet<K> {
    fn clone(&self) -> Self {
        Self { map: self.map.clone() }
    }
}

impl<K: Id + fmt::Debug> fmt::Debug for IdSet<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}

impl<K> PartialEq for IdSet<K> {
    fn eq(&self, other: &Self) -> bool {
        self.map == other.map
    }
}

impl<K> Eq for IdSet<K> {}

impl<K> PartialOrd for IdSet<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Compares the ascending lists of ids, item by item.
impl<K> Ord for IdSet<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.map.cmp(&other.map)
    }
}

/// Hashes the length, and then each id.
impl<K: Id + Hash> Hash for IdSet<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.map.hash(state);
    }
}

/// O(1) for each id while they ascend. Any that come after that are sorted.
impl<K: Id> FromIterator<K> for IdSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(ids: I) -> Self {
        Self { map: ids.into_iter().map(|id| (id, ())).collect() }
    }
}

/// As `FromIterator`.
impl<K: Id, const N: usize> From<[K; N]> for IdSet<K> {
    fn from(ids: [K; N]) -> Self {
        Self::from_iter(ids)
    }
}

/// As an `insert` of each, and quicker where the ids ascend.
impl<K: Id> Extend<K> for IdSet<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, ids: I) {
        self.map.extend(ids.into_iter().map(|id| (id, ())));
    }
}

impl<'a, K: Id> Extend<&'a K> for IdSet<K> {
    fn extend<I: IntoIterator<Item = &'a K>>(&mut self, ids: I) {
        self.extend(ids.into_iter().copied());
    }
}
