//! The operations on two sets.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use super::IdSet;
use crate::cursor::{self, debug_list, iterator, shared_clone};
use crate::map::{Id, IdMap, Makes};
use crate::store::Store;

/// Declares the iterator of each operation, and the operator that collects it.
macro_rules! operations {
    ($($name:ident from $method:ident is $operator:ident::$call:ident;)*) => {$(
        #[doc = concat!("The iterator of [`IdSet::", stringify!($method), "`].")]
        #[must_use = "iterators are lazy"]
        pub struct $name<'a, K>(cursor::$name<'a>, Makes<K>);
        iterator!([K: Id] $name<'_, K>, K, K::from_index, ascending);
        debug_list!([K: Id + Debug] $name<'_, K>, |this| this.clone());
        shared_clone!([K] $name<'_, K>);

        impl<K: Id> $operator for &IdSet<K> {
            type Output = IdSet<K>;

            #[doc = concat!("Returns the [`", stringify!($method), "`](IdSet::", stringify!($method), ") as a new set.")]
            /// This is quicker than collecting the iterator.
            fn $call(self, other: Self) -> IdSet<K> {
                IdSet { map: IdMap::of(Store::from_combined(self.$method(other).0)) }
            }
        }
    )*};
}

operations! {
    Union from union is BitOr::bitor;
    Intersection from intersection is BitAnd::bitand;
    Difference from difference is Sub::sub;
    SymmetricDifference from symmetric_difference is BitXor::bitxor;
}

/// # Two sets
///
/// The iterators ascend, and the operators `|`, `&`, `-` and `^` on references make a new set of the same ids. Where a
/// set is dense, a step handles 64 ids. So does a step of the iterators' `count`.
impl<K: Id> IdSet<K> {
    /// Iterates over the ids that are in either set. It takes time proportional to both.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let (a, b) = (IdSet::from([1, 2]), IdSet::from([2, 3]));
    /// assert!(a.union(&b).eq([1, 2, 3]));
    /// assert_eq!(&a | &b, IdSet::from([1, 2, 3]));
    /// ```
    #[inline]
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, K> {
        Union(self.map.store.combine(&other.map.store), PhantomData)
    }

    /// Iterates over the ids that are in both sets. It takes at most a search for each id of the smaller set.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let (a, b) = (IdSet::from([1, 2]), IdSet::from([2, 3]));
    /// assert!(a.intersection(&b).eq([2]));
    /// assert_eq!(&a & &b, IdSet::from([2]));
    /// ```
    #[inline]
    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, K> {
        Intersection(self.map.store.combine(&other.map.store), PhantomData)
    }

    /// Iterates over the ids that are in this set and not in `other`. It takes at most a search for each id of this
    /// set.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let (a, b) = (IdSet::from([1, 2]), IdSet::from([2, 3]));
    /// assert!(a.difference(&b).eq([1]));
    /// assert_eq!(&a - &b, IdSet::from([1]));
    /// ```
    #[inline]
    pub fn difference<'a>(&'a self, other: &'a Self) -> Difference<'a, K> {
        Difference(self.map.store.combine(&other.map.store), PhantomData)
    }

    /// Iterates over the ids that are in just one of the sets. It takes time proportional to both.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let (a, b) = (IdSet::from([1, 2]), IdSet::from([2, 3]));
    /// assert!(a.symmetric_difference(&b).eq([1, 3]));
    /// assert_eq!(&a ^ &b, IdSet::from([1, 3]));
    /// ```
    #[inline]
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, K> {
        SymmetricDifference(self.map.store.combine(&other.map.store), PhantomData)
    }

    /// Tells whether the sets have no id in common. It stops at the first that they have.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// assert!(IdSet::from([1, 3]).is_disjoint(&IdSet::from([2])));
    /// ```
    #[must_use]
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.intersection(other).next().is_none()
    }

    /// Tells whether `other` has every id of this set. It stops at the first that `other` lacks.
    ///
    /// ```
    /// # use inf_array::IdSet;
    /// let (needed, granted) = (IdSet::from([1, 3]), IdSet::from([1, 2, 3]));
    /// assert!(needed.is_subset(&granted) && granted.is_superset(&needed));
    /// ```
    #[must_use]
    pub fn is_subset(&self, other: &Self) -> bool {
        let end = |set: &Self| set.last().map(K::to_index);
        self.len() <= other.len() && end(self) <= end(other) && self.difference(other).next().is_none()
    }

    /// Tells whether this set has every id of `other`. It stops at the first that it lacks.
    #[must_use]
    pub fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }
}
