//! Checks, times and weighs the contenders of a benchmark row. `benches/README.md` shows how to add one.
//!
//! Each row is measured in a process of its own, so that its figures do not depend on the rows before it.

mod allocator;
mod callgrind;
mod cli;
mod contender;
mod protocol;
mod race;
mod suite;

pub use anyhow::Result;
pub use cli::main;
pub use protocol::{OURS, Outcome};
pub use race::Race;
pub use suite::{Bench, Suite};

/// Folds `value` into a checksum that depends on the order. Where the order is free, use `wrapping_add`.
#[inline]
pub fn mix(checksum: u64, value: u64) -> u64 {
    checksum.rotate_left(5).wrapping_add(value)
}
