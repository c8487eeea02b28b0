//! The stored form of [`BucketQueue`].

use super::spelled::{Spelled, needs_spelling};
use super::{List, StoredOrder, load_config, store_config};
use crate::queue::with_priority;
use crate::{BucketQueue, Priority};
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "BucketQueue", deny_unknown_fields)]
enum Stored<Entries, SpelledEntries> {
    V1 { span: Option<u64>, initial_bucket_capacity: u64, pop_order: StoredOrder, entries: Entries },
    V2 { span: Option<u64>, initial_bucket_capacity: u64, pop_order: StoredOrder, entries: SpelledEntries },
}

/// See [saving a queue](crate::saving). It takes *O*(*n* log *n*) time.
impl<P: Priority + Serialize, V: Serialize> Serialize for BucketQueue<P, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (span, initial_bucket_capacity, pop_order) = store_config(self.config());
        let entries: Vec<(P, &V)> = match &self.tiers.long {
            Some(long) => long.sorted().into_iter().map(with_priority).collect(),
            None => self.tiers.short.iter().rev().map(|keyed| with_priority(keyed.as_pair())).collect(),
        };
        let stored = if needs_spelling(&serializer, entries.iter().map(|entry| entry.0)) {
            let entries = Vec::from_iter(entries.into_iter().map(|(priority, value)| (Spelled(priority), value)));
            Stored::V2 { span, initial_bucket_capacity, pop_order, entries }
        } else {
            Stored::V1 { span, initial_bucket_capacity, pop_order, entries }
        };
        stored.serialize(serializer)
    }
}

/// See [saving a queue](crate::saving). It takes *O*(*n*) time if the entries are in pop order, as they are when saved.
impl<'de, P: Priority + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for BucketQueue<P, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (config, entries) = match Stored::<List<(P, V)>, List<(Spelled<P>, V)>>::deserialize(deserializer)? {
            Stored::V1 { span, initial_bucket_capacity, pop_order, entries } => {
                ((span, initial_bucket_capacity, pop_order), entries.0)
            }
            Stored::V2 { span, initial_bucket_capacity, pop_order, entries } => {
                let entries = entries.0.into_iter().map(|(Spelled(priority), value)| (priority, value));
                ((span, initial_bucket_capacity, pop_order), entries.collect())
            }
        };
        let config = load_config(config)?;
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
