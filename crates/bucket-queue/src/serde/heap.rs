//! The stored form of [`BucketHeap`], which is `BinaryHeap`'s and so has no version.

use super::List;
use crate::{BucketHeap, OrderHint};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A plain sequence of the items in any order, which a `BinaryHeap` can load. It takes *O*(*n*) time.
impl<T: Serialize> Serialize for BucketHeap<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// Loads any sequence, such as one that a `BinaryHeap` stored. It takes *O*(*n*) time.
impl<'de, T: Ord + OrderHint + Deserialize<'de>> Deserialize<'de> for BucketHeap<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        List::deserialize(deserializer).map(|List(items)| Self::from(items))
    }
}
