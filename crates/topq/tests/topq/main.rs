//! Tests of topq through its public interface.

mod durations;
mod elements;
mod faults;
mod jobs;
mod model;
mod queue;
mod snapshots;
#[cfg(feature = "serde")]
mod stored_form;
mod support;
mod timers;
mod upgrade;
mod validity;
