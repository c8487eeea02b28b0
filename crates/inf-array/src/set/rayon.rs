//! The parallel iterators that rayon gives a `BTreeSet`.

use core::fmt::Debug;

use rayon::iter::plumbing::UnindexedConsumer;
use rayon::iter::{FromParallelIterator, IntoParallelIterator, ParallelExtend, ParallelIterator};

use super::{IdSet, id_of};
use crate::cursor::debug_list;
use crate::map::{Id, gather};

/// The ids of a set, from rayon's `par_iter`. It first lists the nodes, at O(1) for each.
///
/// ```
/// use inf_array::IdSet;
/// use rayon::prelude::*;
///
/// let odd: IdSet<u32> = (0..100u32).into_par_iter().filter(|id| id % 2 == 1).collect();
/// assert_eq!(odd.par_iter().sum::<u32>(), 2500);
/// ```
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct ParIter<'a, K>(&'a IdSet<K>);

/// As [`ParIter`], for a set that rayon's `into_par_iter` consumed.
#[must_use = "iterators are lazy"]
pub struct IntoParIter<K>(IdSet<K>);

/// Implements the traits once for a borrowed and once for an owned set.
macro_rules! parallel {
    ([$($lt:lifetime)?] $name:ty, $set:ty, $make:path) => {
        impl<$($lt,)? K: Id + Send> ParallelIterator for $name {
            type Item = K;

            fn drive_unindexed<C: UnindexedConsumer<K>>(self, consumer: C) -> C::Result {
                (&self.0.map).into_par_iter().map(id_of).drive_unindexed(consumer)
            }
        }

        impl<$($lt,)? K: Id + Send> IntoParallelIterator for $set {
            type Item = K;
            type Iter = $name;

            fn into_par_iter(self) -> $name {
                $make(self)
            }
        }

        debug_list!([$($lt,)? K: Id + Debug] $name, |this| this.0.iter());
    };
}
parallel!(['a] ParIter<'a, K>, &'a IdSet<K>, ParIter);
parallel!([] IntoParIter<K>, IdSet<K>, IntoParIter);

/// The ids are made in parallel, and one thread stores them.
impl<K: Id + Send> FromParallelIterator<K> for IdSet<K> {
    fn from_par_iter<I: IntoParallelIterator<Item = K>>(ids: I) -> Self {
        gather(ids).collect()
    }
}

/// Takes whatever `extend` does. The ids are made in parallel, and one thread stores them.
impl<K, Item: Send> ParallelExtend<Item> for IdSet<K>
where
    Self: Extend<Item>,
{
    fn par_extend<I: IntoParallelIterator<Item = Item>>(&mut self, ids: I) {
        self.extend(gather(ids));
    }
}
