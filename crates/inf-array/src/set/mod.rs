//! [`IdSet`] and its iterators.
//!
//! This module takes the place of `std::collections::btree_set`.

mod algebra;
mod iter;
#[cfg(feature = "rayon")]
mod rayon;
#[cfg(feature = "serde")]
mod serde;
mod traits;

pub use algebra::{Difference, Intersection, SymmetricDifference, Union};
pub use iter::{ExtractIf, IntoIter, Iter, Range};

#[cfg(feature = "rayon")]
pub use self::rayon::{IntoParIter, ParIter};
use crate::map::{Id, IdMap};

/// An ordered set of ids. It takes the place of a `BTreeSet<K>`.
///
/// It has `BTreeSet`'s methods, traits and operators, with their meanings. Where `BTreeSet` returns `&K`, this returns
/// `K`, since consecutive ids are not stored. An id is an integer, or any other type that implements [`Id`]. Ids that
/// lie close together take about a bit each, and the set operations handle up to 64 of them in one step.
///
/// ```
/// use inf_array::IdSet;
///
/// let online = IdSet::from([3, 7, 20]);
/// let mut friends = IdSet::from([7, 8]);
/// friends.insert(20);
///
/// assert!(friends.contains(&8));
/// assert_eq!(&online & &friends, IdSet::from([7, 20]));
/// assert!(friends.difference(&online).eq([8]));
/// ```
///
/// It is an [`IdMap`] without values, and its calls take as long as the map's. The page [`costs`](crate::costs)
/// explains *nodes*, *searches* and *shifts*, and [`migrating`](crate::migrating) lists the few differences from
/// `BTreeSet`.
#[doc(alias = "BTreeSet")]
pub struct IdSet<K> {
    map: IdMap<K, ()>,
}

#[inline]
fn id_of<K, V>((id, _): (K, V)) -> K {
    id
}

impl<K> IdSet<K> {
    /// Makes an empty set. O(1), without allocating.
    #[inline]
    #[must_use]
    pub const fn new() -> Self {
        Self { map: IdMap::new() }
    }

    /// Returns the number of ids. O(1).
    #[inline]
    #[must_use]
    pub const fn len(&self) -> usize {
        self.map.len()
    }

    /// Tells whether there are no ids. O(1).
    #[inline]
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.map.is_empty()
    }

    /// Removes all ids, and frees their memory. A step for each node.
    pub fn clear(&mut self) {
        self.map.clear();
    }

    /// Moves all ids of `other` here. A step for each node of the smaller set, plus the ids of the nodes that overlap.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let (mut set, mut other) = (IdSet::from([1, 2]), IdSet::from([2, 3]));
    /// set.append(&mut other);
    /// assert!(set.iter().eq([1, 2, 3]) && other.is_empty());
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        self.map.append(&mut other.map);
    }
}

/// # One id
impl<K: Id> IdSet<K> {
    /// Tells whether an id is in the set. One search.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let set = IdSet::from([-1]);
    /// assert!(set.contains(&-1) && !set.contains(&1));
    /// ```
    #[inline]
    pub fn contains(&self, id: &K) -> bool {
        self.map.contains_key(id)
    }

    /// Returns an id if it is in the set. One search.
    #[inline]
    pub fn get(&self, id: &K) -> Option<K> {
        self.map.get_key_value(id).map(id_of)
    }

    /// Adds an id, and tells whether it is new. One search and at most one shift.
    ///
    /// # Panics
    /// If the id does not come back from its number, which breaks a rule of [`Id`].
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let mut seen = IdSet::new();
    /// assert_eq!([seen.insert(7), seen.insert(7)], [true, false]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, id: K) -> bool {
        self.map.insert(id, ()).is_none()
    }

    /// As [`insert`](Self::insert), but returns the id if it was in the set already.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let mut set = IdSet::from([7]);
    /// assert_eq!([set.replace(7), set.replace(8)], [Some(7), None]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn replace(&mut self, id: K) -> Option<K> {
        self.map.insert(id, ()).map(|()| id)
    }

    /// Removes an id, and tells whether it was in the set. One search and at most one shift.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let mut set = IdSet::from([7]);
    /// assert_eq!([set.remove(&7), set.remove(&7)], [true, false]);
    /// ```
    #[inline]
    pub fn remove(&mut self, id: &K) -> bool {
        self.map.remove(id).is_some()
    }

    /// As [`remove`](Self::remove), but returns the id if it was in the set.
    #[inline]
    pub fn take(&mut self, id: &K) -> Option<K> {
        self.map.remove_entry(id).map(id_of)
    }
}

/// # By order
impl<K: Id> IdSet<K> {
    /// Returns the least id. O(1).
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let set = IdSet::from([5, -5]);
    /// assert_eq!((set.first(), set.last()), (Some(-5), Some(5)));
    /// ```
    #[inline]
    pub fn first(&self) -> Option<K> {
        self.map.first_key_value().map(id_of)
    }

    /// Returns the greatest id. O(1).
    #[inline]
    pub fn last(&self) -> Option<K> {
        self.map.last_key_value().map(id_of)
    }

    /// Takes out the least id. O(1), amortized.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let mut free = IdSet::from([3, 1, 2]);
    /// assert_eq!((free.pop_first(), free.pop_last()), (Some(1), Some(3)));
    /// ```
    #[inline]
    pub fn pop_first(&mut self) -> Option<K> {
        self.map.pop_first().map(id_of)
    }

    /// Takes out the greatest id. O(1), amortized.
    #[inline]
    pub fn pop_last(&mut self) -> Option<K> {
        self.map.pop_last().map(id_of)
    }

    /// Counts the ids that are less than `id`, which need not be in the set. A step for each node below it.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let set = IdSet::from([-10, 0, 10]);
    /// assert_eq!((set.rank(&0), set.rank(&1)), (1, 2));
    /// ```
    pub fn rank(&self, id: &K) -> usize {
        self.map.rank(id)
    }

    /// Returns the id that has `n` others below it. A step for each node below it.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let set = IdSet::from([-10, 0, 10]);
    /// assert_eq!(set.select(set.len() / 2), Some(0));
    /// ```
    pub fn select(&self, n: usize) -> Option<K> {
        self.map.select(n).map(id_of)
    }

    /// Removes the ids that `keep` refuses. It sees each once, ascending. O(n).
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let mut set = IdSet::from_iter(0..5);
    /// set.retain(|&id| id % 2 == 0);
    /// assert!(set.iter().eq([0, 2, 4]));
    /// ```
    #[inline]
    pub fn retain<F: FnMut(&K) -> bool>(&mut self, mut keep: F) {
        self.map.retain(|id, ()| keep(id));
    }

    /// Moves `id` and all greater ids to a new set.
    ///
    /// A step for each node on the smaller side, plus the ids of the one that may be cut.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let mut low = IdSet::from([-1, 0, 1]);
    /// let high = low.split_off(&0);
    /// assert!(low.iter().eq([-1]) && high.iter().eq([0, 1]));
    /// ```
    pub fn split_off(&mut self, id: &K) -> Self {
        Self { map: self.map.split_off(id) }
    }
}
