//! The stored form, which `docs/formats.md` specifies.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::InfArray;
use crate::index::MAX_LEN;

#[derive(Serialize, Deserialize)]
#[serde(rename = "InfArray", deny_unknown_fields)]
enum Stored<R> {
    V1 { len: u64, runs: R },
}

impl<T: Serialize> Serialize for InfArray<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::V1 { len: self.len(), runs: SavedRuns(self) }.serialize(serializer)
    }
}

/// The first index and the length of each maximal run, across chunks.
fn spans<T>(array: &InfArray<T>) -> impl Iterator<Item = (u64, u64)> {
    let mut pieces = array
        .chunks()
        .flat_map(|chunk| chunk.runs().map(move |(position, run)| (chunk.base() + position as u64, run.len() as u64)))
        .peekable();
    core::iter::from_fn(move || {
        let (start, mut len) = pieces.next()?;
        while let Some((_, more)) = pieces.next_if(|&(next, _)| next == start + len) {
            len += more;
        }
        Some((start, len))
    })
}

struct SavedRuns<'a, T>(&'a InfArray<T>);

impl<T: Serialize> Serialize for SavedRuns<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats want a sequence's length before its items.
        let mut runs = serializer.serialize_seq(Some(spans(self.0).count()))?;
        for (start, len) in spans(self.0) {
            runs.serialize_element(&(start, SavedValues { array: self.0, start, len }))?;
        }
        runs.end()
    }
}

struct SavedValues<'a, T> {
    array: &'a InfArray<T>,
    start: u64,
    len: u64,
}

impl<T: Serialize> Serialize for SavedValues<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values = serializer.serialize_seq(usize::try_from(self.len).ok())?;
        for (_, value) in self.array.range(self.start..self.start + self.len) {
            values.serialize_element(value)?;
        }
        values.end()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for InfArray<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::V1 { len, runs: LoadedRuns(mut array) } = Stored::deserialize(deserializer)?;
        if array.len() > len {
            let last = array.len() - 1;
            return Err(de::Error::custom(format_args!("the value at index {last} lies past the length, {len}")));
        }
        array.grow_to(len);
        array.shrink_to_fit();
        Ok(array)
    }
}

/// An array that ends with its last value. Values are pushed as they are read, so no length hint is ever used.
struct LoadedRuns<T>(InfArray<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for LoadedRuns<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(RunsVisitor(PhantomData)).map(Self)
    }
}

struct RunsVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for RunsVisitor<T> {
    type Value = InfArray<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of runs")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut runs: A) -> Result<InfArray<T>, A::Error> {
        let mut array = InfArray::new();
        while runs.next_element_seed(Run(&mut array))?.is_some() {}
        Ok(array)
    }
}

/// Reads one run onto the end of an array.
struct Run<'a, T>(&'a mut InfArray<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Run<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_tuple(2, self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Run<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a run: its first index and its values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<(), A::Error> {
        let start: u64 = pair.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let end = self.0.len();
        if start < end {
            return Err(de::Error::custom(format_args!(
                "runs overlap or are out of order: one starts at index {start}, after one that reaches index {}",
                end - 1
            )));
        }
        self.0.grow_to(start);
        pair.next_element_seed(Values(self.0))?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
        if self.0.len() == start {
            return Err(de::Error::custom(format_args!("the run at index {start} is empty")));
        }
        Ok(())
    }
}

/// Reads a run's values onto the end of an array.
struct Values<'a, T>(&'a mut InfArray<T>);

impl<'de, T: Deserialize<'de>> DeserializeSeed<'de> for Values<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Values<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        while let Some(value) = values.next_element()? {
            if self.0.len() == MAX_LEN {
                return Err(de::Error::custom(format_args!("a run goes past the greatest length, {MAX_LEN}")));
            }
            self.0.push(value);
        }
        Ok(())
    }
}
