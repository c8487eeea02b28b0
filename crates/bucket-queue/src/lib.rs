#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]

// The usual paths of pushes and pops are `inline(always)`, which halves their time. Those that pass a value along are
// so only in release builds: unoptimised, each inlined call would keep its own copies of the value on the caller's
// stack.

extern crate alloc;

pub mod addressable;
#[cfg(feature = "std")]
mod clocks;
mod config;
#[doc = include_str!("../docs/costs.md")]
pub mod costs {}
#[doc = include_str!("../docs/design.md")]
pub mod design {}
#[doc = include_str!("../docs/differences.md")]
pub mod differences {}
mod engine;
pub mod heap;
pub mod indexed;
mod iter;
mod keyed;
mod levels;
#[cfg(test)]
mod model_tests;
mod order_hint;
#[doc = include_str!("../docs/priorities.md")]
pub mod priorities {}
mod priority;
mod queue;
mod quickheap;
mod raw;
#[doc = include_str!("../docs/saving.md")]
pub mod saving {}
mod scale;
#[cfg(feature = "serde")]
mod serde;
mod storage;
mod tiers;
mod tuning;
mod unwind;
mod window;

#[doc(inline)]
pub use addressable::{AddressableQueue, Handle};
pub use config::{Config, PopOrder};
#[doc(inline)]
pub use heap::BucketHeap;
#[doc(inline)]
pub use indexed::IndexedQueue;
pub use iter::{Drain, IntoIter, Iter};
pub use order_hint::{OrderHint, order_hint_of};
pub use priority::{HalfPriority, Priority};
pub use queue::BucketQueue;
