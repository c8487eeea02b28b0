//! Tests of topq through its public interface.

mod costs;
mod drops;
mod durations;
mod elements;
mod faults;
mod jobs;
mod memory;
mod mux;
mod panics;
mod queue;
#[cfg(feature = "async")]
mod shared;
mod snapshots;
#[cfg(feature = "serde")]
mod stored_form;
mod support;
mod timers;
mod upgrade;
mod validity;
