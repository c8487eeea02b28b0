//! The stored forms, and the parts that they share.

mod addressable;
mod heap;
mod queue;
mod spelled;

use crate::{Config, PopOrder};
use alloc::vec::Vec;
use core::fmt;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "PopOrder")]
enum StoredOrder {
    Fifo,
    Lifo,
}

/// The span, the initial bucket capacity and the pop order.
type StoredConfig = (Option<u64>, u64, StoredOrder);

fn store_config(config: Config) -> StoredConfig {
    let order = match config.pop_order {
        PopOrder::Fifo => StoredOrder::Fifo,
        PopOrder::Lifo => StoredOrder::Lifo,
    };
    (config.get_span(), config.initial_bucket_capacity as u64, order)
}

fn load_config<E: Error>((span, initial_bucket_capacity, order): StoredConfig) -> Result<Config, E> {
    let config = match span {
        Some(0) => return Err(E::custom("the stored span is 0, but a span must be at least 1")),
        Some(span) => Config::new().span(span),
        None => Config::new(),
    };
    // Only a hint, so a number from a 64-bit machine need not keep a 32-bit one from loading the queue.
    let config = config.initial_bucket_capacity(initial_bucket_capacity.try_into().unwrap_or(usize::MAX));
    Ok(config.pop_order(match order {
        StoredOrder::Fifo => PopOrder::Fifo,
        StoredOrder::Lifo => PopOrder::Lifo,
    }))
}

/// A list that, unlike `Vec`, reserves nothing for the length that its input claims.
struct List<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(element) = list.next_element()? {
            self.0.push(element);
        }
        Ok(self)
    }
}
