//! The stored form: a plain map, as a `BTreeMap`'s is.

use core::marker::PhantomData;
use core::{fmt, iter};

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Id, IdMap, storable};

/// Stores the keys and values as a map, ascending, just as a `BTreeMap` does.
impl<K: Id + Serialize, V: Serialize> Serialize for IdMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

/// Loads a map whose keys may come in any order. The last value of a key stays.
impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for IdMap<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MapVisitor(PhantomData))
    }
}

struct MapVisitor<K, V>(PhantomData<IdMap<K, V>>);

impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for MapVisitor<K, V> {
    type Value = IdMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    /// The input's length hint is never read.
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<IdMap<K, V>, A::Error> {
        let entries = iter::from_fn(|| entries.next_entry().transpose());
        entries.map(|entry| entry.and_then(|(key, value)| Ok((storable(key)?, value)))).collect()
    }
}
