//! The stored form of [`BucketQueue`].

use crate::queue::with_priority;
use crate::{BucketQueue, Config, PopOrder, Priority};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "BucketQueue", deny_unknown_fields)]
enum Stored<Entries> {
    V1 { span: Option<u64>, initial_bucket_capacity: u64, pop_order: StoredOrder, entries: Entries },
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "PopOrder")]
enum StoredOrder {
    Fifo,
    Lifo,
}

/// Writes the [stored form](crate#stored-form).
impl<P: Priority + Serialize, V: Serialize> Serialize for BucketQueue<P, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let config = self.config();
        Stored::V1 {
            span: config.span.map(u64::from),
            initial_bucket_capacity: config.initial_bucket_capacity as u64,
            pop_order: match config.pop_order {
                PopOrder::Fifo => StoredOrder::Fifo,
                PopOrder::Lifo => StoredOrder::Lifo,
            },
            entries: self.engine.sorted().into_iter().map(with_priority).collect::<Vec<(P, &V)>>(),
        }
        .serialize(serializer)
    }
}

/// Reads the [stored form](crate#stored-form).
impl<'de, P: Priority + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for BucketQueue<P, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::V1 { span, initial_bucket_capacity, pop_order, entries } =
            Stored::<Entries<P, V>>::deserialize(deserializer)?;
        let config = match span {
            Some(0) => return Err(D::Error::custom("the stored span is 0, but a span must be at least 1")),
            Some(span) => Config::new().span(span),
            None => Config::new(),
        };
        // Only a hint, so a number from a 64-bit machine need not keep a 32-bit one from loading the queue.
        let config = config.initial_bucket_capacity(initial_bucket_capacity.try_into().unwrap_or(usize::MAX));
        let config = config.pop_order(match pop_order {
            StoredOrder::Fifo => PopOrder::Fifo,
            StoredOrder::Lifo => PopOrder::Lifo,
        });
        let mut queue = Self::with_config(config);
        queue.engine.load(entries.0);
        Ok(queue)
    }
}

/// Entries under their ordinals, checked to be in pop order. Unlike `Vec`, it reserves nothing for a claimed length.
struct Entries<P, V>(Vec<(u64, V)>, PhantomData<P>);

impl<'de, P: Priority + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<P, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new(), PhantomData))
    }
}

impl<'de, P: Priority + Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Entries<P, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of (priority, value) pairs in pop order")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some((priority, value)) = list.next_element::<(P, V)>()? {
            let (key, index) = (priority.to_ordinal(), self.0.len());
            if self.0.last().is_some_and(|&(last, _)| key < last) {
                return Err(A::Error::custom(format_args!(
                    "the stored entries are out of order: the priority of entry {index} pops before that of entry {}",
                    index - 1
                )));
            }
            self.0.push((key, value));
        }
        Ok(self)
    }
}
