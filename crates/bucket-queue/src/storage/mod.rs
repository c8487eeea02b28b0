//! How a bucket holds its items. The engine decides which bucket an item belongs in, and a storage keeps it there.
//!
//! Invariant: among equal keys, a bucket's items are in pop order from its front.

pub(crate) mod blocks;
pub(crate) mod links;

use crate::keyed::{End, Keyed};
use alloc::vec::Vec;

/// Buckets of items of type `T`. The item is a parameter, as an associated type would make the queues invariant in it.
pub(crate) trait Storage<T> {
    /// The keys and items of one bucket, from its front.
    type Bucket<'a>: Iterator<Item = (u64, &'a T)> + Clone
    where
        Self: 'a,
        T: 'a;

    /// Gives the ring `width` buckets. `renumber` is given a function that moves a bucket from its old number to its
    /// new one, and calls it for each bucket that has items.
    fn resize_ring(&mut self, width: usize, renumber: impl FnOnce(&mut dyn FnMut(usize, usize)));

    /// Makes room in the ring for about this many items, if items take room there.
    fn reserve_in_ring(&mut self, _items: usize) {}

    /// Returns whether the bucket was empty.
    fn push_to_ring(&mut self, bucket: usize, key: u64, item: T, end: End) -> bool;

    /// Takes a bucket's first item, with whether it was also the last.
    fn pop_from_ring(&mut self, bucket: usize) -> Option<(T, bool)>;

    /// The bucket of `key`. One that does not exist has no items.
    fn ring_bucket(&self, bucket: usize, key: u64) -> Self::Bucket<'_>;

    /// Gives the levels this many buckets. They have no items.
    fn resize_levels(&mut self, buckets: usize);

    /// Returns whether the bucket was empty.
    fn push_to_level(&mut self, bucket: usize, key: u64, item: T, end: End) -> bool;

    /// Shows `more` a bucket's items, a few at a time and in any order, until it returns false.
    fn scan_level(&self, bucket: usize, more: impl FnMut(&[Keyed<T>]) -> bool);

    /// Whether a bucket has at most this many items. It costs by `most`.
    #[inline]
    fn level_fits(&self, bucket: usize, most: usize) -> bool {
        let mut count = 0;
        self.scan_level(bucket, |items| {
            count += items.len();
            count <= most
        });
        count <= most
    }

    /// Takes a bucket's first item for the front, with whether it was also the last.
    fn pop_from_level(&mut self, bucket: usize) -> Option<(Keyed<T>, bool)>;

    /// Takes all of a bucket's items for the front.
    fn drain_level(&mut self, bucket: usize, taken: &mut Vec<Keyed<T>>);

    /// Moves each of a bucket's items to the back of the bucket that `choose` gives for its key. Tells `filled`
    /// of each bucket that was empty.
    fn distribute_level(&mut self, bucket: usize, choose: impl Fn(u64) -> usize, filled: impl FnMut(usize));

    fn level_bucket(&self, bucket: usize) -> Self::Bucket<'_>;

    /// Is told of each item that joins the front or the overflow from anywhere but those or a bucket.
    fn note_in_list(&mut self, _key: u64, _item: &T) {}

    /// Is told of each item that takes a new position in the backlog.
    fn note_in_backlog(&mut self, _key: u64, _item: &T, _position: usize) {}

    /// Gives back the memory that the items do not need.
    fn shrink_to_fit(&mut self);
}
