//! The standard traits, which see the keys and values and never the layout.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::Index;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::{Id, IdMap};

impl<K, V> Default for IdMap<K, V> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<K, V: Clone> Clone for IdMap<K, V> {
    fn clone(&self) -> Self {
        Self::of(self.store.clone())
    }
}

impl<K: Id + fmt::Debug, V: fmt::Debug> fmt::Debug for IdMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<K, V: PartialEq> PartialEq for IdMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.store == other.store
    }
}

impl<K, V: Eq> Eq for IdMap<K, V> {}

/// Compares the lists of keys and values, item by item.
impl<K, V: PartialOrd> PartialOrd for IdMap<K, V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let mut orders = self.store.iter().zip(other.store.iter()).map(|(ours, theirs)| ours.partial_cmp(&theirs));
        orders.find(|&order| order != Some(Ordering::Equal)).unwrap_or(self.len().partial_cmp(&other.len()))
    }
}

impl<K, V: Ord> Ord for IdMap<K, V> {
    fn cmp(&self, other: &Self) -> Ordering {
        let mut orders = self.store.iter().zip(other.store.iter()).map(|(ours, theirs)| ours.cmp(&theirs));
        orders.find(|order| order.is_ne()).unwrap_or(self.len().cmp(&other.len()))
    }
}

/// Hashes the length, and then each key and value.
impl<K: Id + Hash, V: Hash> Hash for IdMap<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.len().hash(state);
        self.iter().for_each(|entry| entry.hash(state));
    }
}

impl<K: Id, V> Index<&K> for IdMap<K, V> {
    type Output = V;

    /// Returns a key's value. One search.
    ///
    /// # Panics
    /// If the key has none.
    #[inline]
    #[track_caller]
    fn index(&self, key: &K) -> &V {
        self.get(key).expect("no entry found for key")
    }
}

// A type that holds a `BTreeMap` keeps these two when it takes an `IdMap`. Pinning the map pins no value.
impl<K, V> Unpin for IdMap<K, V> {}
impl<K, V: RefUnwindSafe> UnwindSafe for IdMap<K, V> {}
