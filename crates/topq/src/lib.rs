#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(feature = "std", test))]
extern crate std;

pub mod consts;
pub mod mux;
#[doc = include_str!("../docs/recipes.md")]
pub mod recipes {}
#[doc = include_str!("../docs/sharing.md")]
pub mod sharing {}
pub mod timers;
#[doc = include_str!("../docs/upgrading.md")]
pub mod upgrading {}

#[cfg(feature = "defmt")]
mod defmt;
mod error;
mod item;
mod iter;
mod laps;
#[cfg(test)]
mod model_tests;
mod queue;
mod seconds;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "async")]
mod shared;
mod snapshot;
mod status;
mod timer;

#[cfg(not(target_pointer_width = "16"))]
use core::sync::atomic;

#[cfg(target_pointer_width = "16")]
use portable_atomic as atomic;

pub use error::{Full, TooLong};
pub use item::TopqItem;
pub use iter::{Iter, IterMut, IterValid};
pub use mux::Mux;
pub use queue::Topq;
#[cfg(feature = "async")]
pub use shared::queue::{Shared, Watcher};
pub use snapshot::Snapshot;
pub use status::Status;
pub use timer::{Ticks, Timer};
