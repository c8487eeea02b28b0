#![doc = include_str!("../../docs/timers.md")]

mod function;
mod manual;
#[cfg(feature = "std")]
mod system;
mod widened;

pub use function::FnTimer;
pub use manual::ManualTimer;
#[cfg(feature = "std")]
pub use system::StdTimer;
pub use widened::Widened;
