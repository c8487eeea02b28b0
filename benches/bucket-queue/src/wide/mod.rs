//! Priorities that no span describes: floats, nanoseconds and pairs.

mod events;
mod floats;
mod queues;
mod terrain;

#[cfg(feature = "wide-hold")]
pub mod hold;
#[cfg(feature = "wide-memory")]
pub mod memory;
#[cfg(feature = "wide-replay")]
pub mod replay;
#[cfg(feature = "wide-search")]
pub mod search;
#[cfg(feature = "short")]
pub mod short;
