//! The stored forms of [`AddressableQueue`] and [`Handle`].

use super::spelled::{Spelled, needs_spelling};
use super::{List, StoredOrder, load_config, store_config};
use crate::addressable::slots::Slots;
use crate::{AddressableQueue, Handle, Priority};
use alloc::vec::Vec;
use core::num::NonZeroU32;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "AddressableQueue", deny_unknown_fields)]
enum Stored<Generations, Entries, SpelledEntries> {
    V1 {
        span: Option<u64>,
        initial_bucket_capacity: u64,
        pop_order: StoredOrder,
        generations: Generations,
        entries: Entries,
    },
    V2 {
        span: Option<u64>,
        initial_bucket_capacity: u64,
        pop_order: StoredOrder,
        generations: Generations,
        entries: SpelledEntries,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Handle", deny_unknown_fields)]
enum StoredHandle {
    V1 { slot: u32, generation: NonZeroU32 },
}

/// See [saving a queue](crate::saving). It takes *O*(*n* log *n* + *m*) time, where *m* is the most entries held at
/// once.
impl<P: Priority + Serialize, V: Serialize> Serialize for AddressableQueue<P, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (span, initial_bucket_capacity, pop_order) = store_config(self.config());
        let entry = |(key, &slot)| Some((slot, P::from_ordinal(key), self.slots.get(slot as usize)?));
        let entries: Vec<(u32, P, &V)> = self.engine.sorted().into_iter().filter_map(entry).collect();
        let generations = self.slots.generations();
        let stored = if needs_spelling(&serializer, entries.iter().map(|entry| entry.1)) {
            let entries =
                Vec::from_iter(entries.into_iter().map(|(slot, priority, value)| (slot, Spelled(priority), value)));
            Stored::V2 { span, initial_bucket_capacity, pop_order, generations, entries }
        } else {
            Stored::V1 { span, initial_bucket_capacity, pop_order, generations, entries }
        };
        stored.serialize(serializer)
    }
}

/// See [saving a queue](crate::saving). It takes *O*(*n* log *n* + *m*) time, where *m* is the most entries held at
/// once.
impl<'de, P: Priority + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for AddressableQueue<P, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        type Form<P, V> = Stored<List<NonZeroU32>, List<(u32, P, V)>, List<(u32, Spelled<P>, V)>>;
        let (config, generations, entries) = match Form::<P, V>::deserialize(deserializer)? {
            Stored::V1 { span, initial_bucket_capacity, pop_order, generations, entries } => {
                ((span, initial_bucket_capacity, pop_order), generations, entries.0)
            }
            Stored::V2 { span, initial_bucket_capacity, pop_order, generations, entries } => {
                let entries = entries.0.into_iter().map(|(slot, Spelled(priority), value)| (slot, priority, value));
                ((span, initial_bucket_capacity, pop_order), generations, entries.collect())
            }
        };
        let mut queue = Self::with_config(load_config(config)?);
        let (keys, values) =
            entries.into_iter().map(|(slot, priority, value)| ((priority.to_ordinal(), slot), (slot, value))).unzip();
        queue.slots = Slots::load(generations.0, values).map_err(D::Error::custom)?;
        queue.engine.load_ids(keys);
        Ok(queue)
    }
}

/// A stored handle reaches its entry in a queue that was saved after the entry was pushed.
impl Serialize for Handle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredHandle::V1 { slot: self.slot, generation: self.generation }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Handle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredHandle::V1 { slot, generation } = StoredHandle::deserialize(deserializer)?;
        Ok(Self { slot, generation })
    }
}
