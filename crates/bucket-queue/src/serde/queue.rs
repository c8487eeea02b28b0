//! The stored form of [`BucketQueue`].

use super::{List, StoredOrder, load_config, store_config};
use crate::queue::with_priority;
use crate::{BucketQueue, Priority};
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "BucketQueue", deny_unknown_fields)]
enum Stored<Entries> {
    V1 { span: Option<u64>, initial_bucket_capacity: u64, pop_order: StoredOrder, entries: Entries },
}

/// See [saving a queue](crate#saving-a-queue). *O*(*n* log *n*).
impl<P: Priority + Serialize, V: Serialize> Serialize for BucketQueue<P, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (span, initial_bucket_capacity, pop_order) = store_config(self.config());
        let entries: Vec<(P, &V)> = match &self.tiers.long {
            Some(long) => long.sorted().into_iter().map(with_priority).collect(),
            None => self.tiers.short.iter().rev().map(|keyed| with_priority(keyed.as_pair())).collect(),
        };
        Stored::V1 { span, initial_bucket_capacity, pop_order, entries }.serialize(serializer)
    }
}

/// See [saving a queue](crate#saving-a-queue). *O*(*n*) if the entries are in pop order, as they are when saved.
impl<'de, P: Priority + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for BucketQueue<P, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::V1 { span, initial_bucket_capacity, pop_order, entries: List::<(P, V)>(entries) } =
            Stored::deserialize(deserializer)?;
        let config = load_config((span, initial_bucket_capacity, pop_order))?;
        let mut entries = Vec::from_iter(entries.into_iter().map(|(priority, value)| (priority.to_ordinal(), value)));
        let mut queue = Self::with_config(config);
        if entries.len() <= queue.most_short() {
            entries.sort_by_key(|&(key, _)| key);
            return Ok(Self::from_pop_order(config, entries));
        }
        queue.tiers.lengthen(config).load(entries);
        Ok(queue)
    }
}
