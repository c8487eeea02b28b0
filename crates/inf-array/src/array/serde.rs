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

/// Each maximal run, across chunks.
fn joined_runs<T>(array: &InfArray<T>) -> impl Iterator<Item = SavedValues<'_, T>> {
    let mut runs = array.runs(..).peekable();
    core::iter::from_fn(move || {
        let (start, head) = runs.next()?;
        let mut end = start + head.len() as u64;
        while let Some((_, more)) = runs.next_if(|&(next, _)| next == end) {
            end += more.len() as u64;
        }
        Some(SavedValues { array, start, end, head })
    })
}

struct SavedRuns<'a, T>(&'a InfArray<T>);

impl<T: Serialize> Serialize for SavedRuns<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats want a sequence's length before its items.
        let mut runs = serializer.serialize_seq(Some(joined_runs(self.0).count()))?;
        joined_runs(self.0).try_for_each(|values| runs.serialize_element(&(values.start, values)))?;
        runs.end()
    }
}

struct SavedValues<'a, T> {
    array: &'a InfArray<T>,
    start: u64,
    end: u64,
    /// The values in the chunk of `start`. Most runs have no others, and so need no search.
    head: &'a [T],
}

impl<T: Serialize> Serialize for SavedValues<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut values = serializer.serialize_seq(usize::try_from(self.end - self.start).ok())?;
        let mut save = |run: &[T]| run.iter().try_for_each(|value| values.serialize_element(value));
        save(self.head)?;
        let tail = self.start + self.head.len() as u64..self.end;
        if !tail.is_empty() {
            self.array.runs(tail).try_for_each(|(_, run)| save(run))?;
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
