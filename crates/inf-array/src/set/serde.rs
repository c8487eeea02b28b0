//! The stored form: a plain sequence, as a `BTreeSet`'s is.

use core::marker::PhantomData;
use core::{fmt, iter};

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::IdSet;
use crate::map::{Id, storable};

/// Stores the ids as a sequence, ascending, just as a `BTreeSet` does.
impl<K: Id + Serialize> Serialize for IdSet<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// Loads a sequence whose ids may repeat, and may come in any order.
impl<'de, K: Id + Deserialize<'de>> Deserialize<'de> for IdSet<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(SetVisitor(PhantomData))
    }
}

struct SetVisitor<K>(PhantomData<K>);

impl<'de, K: Id + Deserialize<'de>> Visitor<'de> for SetVisitor<K> {
    type Value = IdSet<K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    /// The input's length hint is never read.
    fn visit_seq<A: SeqAccess<'de>>(self, mut ids: A) -> Result<IdSet<K>, A::Error> {
        iter::from_fn(|| ids.next_element().transpose()).map(|id| storable(id?)).collect()
    }
}
