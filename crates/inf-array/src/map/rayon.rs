//! The parallel iterators that rayon gives a `BTreeMap`.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::iter;
use core::marker::PhantomData;

use rayon::iter::plumbing::UnindexedConsumer;
use rayon::iter::{FromParallelIterator, IntoParallelIterator, ParallelExtend, ParallelIterator};

use super::{Id, IdMap, Makes, keyed};
use crate::cursor::{debug_list, shared_clone};
use crate::index::End;
use crate::raw::{Part, Slice};

/// The keys and values of a map, from rayon's `par_iter`. It first lists the nodes, at O(1) for each.
///
/// ```
/// use inf_array::IdMap;
/// use rayon::prelude::*;
///
/// let mut map: IdMap<i32, i32> = (-500..=500).into_par_iter().map(|key| (key, 0)).collect();
/// map.par_iter_mut().for_each(|(key, value)| *value = key.abs());
/// assert_eq!(map.par_iter().map(|(_, value)| value).sum::<i32>(), 250_500);
/// ```
#[must_use = "iterators are lazy"]
pub struct ParIter<'a, K, V>(Vec<Part<'a, &'a [V]>>, Makes<K>);

/// As [`ParIter`], with mutable values, from rayon's `par_iter_mut`.
#[must_use = "iterators are lazy"]
pub struct ParIterMut<'a, K, V>(Vec<Part<'a, &'a mut [V]>>, Makes<K>);

/// The keys and values of a map that rayon's `into_par_iter` consumed. It first lists them, at O(1) for each.
#[must_use = "iterators are lazy"]
pub struct IntoParIter<K, V>(Vec<(K, V)>);

shared_clone!([K, V] ParIter<'_, K, V>);

/// Divides the work. A lone node is divided too, so that a small map of costly values still uses every thread.
fn halve<S: Slice>(mut parts: Vec<Part<'_, S>>) -> (Vec<Part<'_, S>>, Option<Vec<Part<'_, S>>>) {
    if let [part] = &mut parts[..]
        && part.width() > 1
    {
        return (vec![part.take_slots(part.width() / 2)], Some(parts));
    }
    let high = (parts.len() > 1).then(|| parts.split_off(parts.len() / 2));
    (parts, high)
}

fn entries<K: Id, S: Slice>(mut part: Part<'_, S>) -> impl Iterator<Item = (K, S::Item)> {
    iter::from_fn(move || part.pop(End::Front)).map(keyed)
}

/// Implements the traits once for shared and once for mutable access.
macro_rules! borrowed {
    ($name:ident by $parts:ident, V: $bound:ident $(, $mut:tt)?) => {
        impl<'a, K: Id + Send, V: $bound> ParallelIterator for $name<'a, K, V> {
            type Item = (K, &'a $($mut)? V);

            fn drive_unindexed<C: UnindexedConsumer<Self::Item>>(self, consumer: C) -> C::Result {
                rayon::iter::split(self.0, halve).flatten_iter().flat_map_iter(entries).drive_unindexed(consumer)
            }
        }

        impl<'a, K: Id + Send, V: $bound> IntoParallelIterator for &'a $($mut)? IdMap<K, V> {
            type Item = (K, &'a $($mut)? V);
            type Iter = $name<'a, K, V>;

            fn into_par_iter(self) -> Self::Iter {
                $name(self.store.$parts().collect(), PhantomData)
            }
        }

        debug_list!([K: Id + Debug, V: Debug] $name<'_, K, V>, |this| {
            this.0.iter().map(Part::shared).flat_map(entries::<K, _>)
        });
    };
}
borrowed!(ParIter by parts, V: Sync);
borrowed!(ParIterMut by parts_mut, V: Send, mut);

impl<K: Send, V: Send> ParallelIterator for IntoParIter<K, V> {
    type Item = (K, V);

    fn drive_unindexed<C: UnindexedConsumer<(K, V)>>(self, consumer: C) -> C::Result {
        self.0.into_par_iter().drive_unindexed(consumer)
    }

    fn opt_len(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

impl<K: Id + Send, V: Send> IntoParallelIterator for IdMap<K, V> {
    type Item = (K, V);
    type Iter = IntoParIter<K, V>;

    fn into_par_iter(self) -> IntoParIter<K, V> {
        IntoParIter(self.into_iter().collect())
    }
}

debug_list!([K: Debug, V: Debug] IntoParIter<K, V>, |this| &this.0);

/// Makes the items in parallel, and gives them in their order.
pub(crate) fn gather<I: IntoParallelIterator>(items: I) -> impl Iterator<Item = I::Item> {
    items.into_par_iter().collect_vec_list().into_iter().flatten()
}

/// The items are made in parallel, and one thread stores them. The last value of a key stays.
impl<K: Id + Send, V: Send> FromParallelIterator<(K, V)> for IdMap<K, V> {
    fn from_par_iter<I: IntoParallelIterator<Item = (K, V)>>(entries: I) -> Self {
        gather(entries).collect()
    }
}

/// Takes whatever `extend` does. The items are made in parallel, and one thread stores them.
impl<K, V, Item: Send> ParallelExtend<Item> for IdMap<K, V>
where
    Self: Extend<Item>,
{
    fn par_extend<I: IntoParallelIterator<Item = Item>>(&mut self, entries: I) {
        self.extend(gather(entries));
    }
}
