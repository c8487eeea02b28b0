//! The stored form of a [`Snapshot`], which `docs/formats.md` specifies.

use core::{fmt, marker::PhantomData, num::NonZeroU32};

use arrayvec::ArrayVec;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
};

use crate::{Snapshot, snapshot::Saved};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Snapshot", deny_unknown_fields)]
enum Stored<Entries> {
    V1 { ticks_per_second: u32, entries: Entries },
}

impl<D: Serialize, P: Serialize, const N: usize> Serialize for Snapshot<D, P, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::V1 { ticks_per_second: self.ticks_per_second.get(), entries: &self.entries[..] }.serialize(serializer)
    }
}

impl<'de, D: Deserialize<'de>, P: Deserialize<'de> + Ord, const N: usize> Deserialize<'de> for Snapshot<D, P, N> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        let Stored::V1 { ticks_per_second, entries: Sorted(entries) } = Stored::deserialize(deserializer)?;
        let ticks_per_second =
            NonZeroU32::new(ticks_per_second).ok_or_else(|| Error::custom("the snapshot's ticks_per_second is 0"))?;
        Ok(Self { ticks_per_second, entries })
    }
}

/// Entries that were checked and put in order as they were read.
struct Sorted<D, P, const N: usize>(ArrayVec<Saved<D, P>, N>);

impl<'de, D: Deserialize<'de>, P: Deserialize<'de> + Ord, const N: usize> Deserialize<'de> for Sorted<D, P, N> {
    fn deserialize<De: Deserializer<'de>>(deserializer: De) -> Result<Self, De::Error> {
        deserializer.deserialize_seq(SortedVisitor(PhantomData))
    }
}

struct SortedVisitor<D, P, const N: usize>(PhantomData<(D, P)>);

impl<'de, D: Deserialize<'de>, P: Deserialize<'de> + Ord, const N: usize> Visitor<'de> for SortedVisitor<D, P, N> {
    type Value = Sorted<D, P, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of at most {N} entries")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut entries = ArrayVec::<Saved<D, P>, N>::new();
        while let Some(entry) = seq.next_element::<Saved<D, P>>()? {
            let Err(rank) = entries.binary_search_by(|earlier| entry.prio.cmp(&earlier.prio)) else {
                let number = entries.len() + 1;
                return Err(Error::custom(format_args!("entry {number} of the snapshot repeats an earlier priority")));
            };
            if entries.try_insert(rank, entry).is_err() {
                return Err(Error::custom(format_args!("the snapshot has more entries than the capacity of {N}")));
            }
        }
        Ok(Sorted(entries))
    }
}
