//! Ready clocks. Every call is O(1), every `new` is `const`, and none needs compare-and-swap.
//!
//! | Time comes from | Clock |
//! |---|---|
//! | a HAL, RTIC or embassy counter | [`FnTimer`] |
//! | a counter that wraps too soon, or has an odd width | [`Widened`] around an [`FnTimer`] |
//! | a periodic interrupt, a simulation or a test | [`ManualTimer`] |
//! | the operating system | `StdTimer`, with the feature `std` |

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
