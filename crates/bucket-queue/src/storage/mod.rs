//! How a bucket holds its items. The engine decides which bucket an item belongs in, and a storage keeps it there.
//!
//! Invariant: among equal keys, a bucket's items are in pop order from its front.

pub(crate) mod blocks;
pub(crate) mod links;

use crate::PopOrder;

/// Where an item joins those with the same key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    /// It pops before them.
    Front,
    /// It pops after them.
    Back,
}

impl End {
    /// The place of the newest item.
    #[inline]
    pub(crate) fn of_newest(order: PopOrder) -> Self {
        match order {
            PopOrder::Fifo => Self::Back,
            PopOrder::Lifo => Self::Front,
        }
    }
}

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

    /// Is told of each item that takes a new position in the heap.
    fn note_in_heap(&mut self, _key: u64, _item: &T, _position: usize) {}

    /// Gives back the memory that the items do not need.
    fn shrink_to_fit(&mut self);
}
