//! The benchmark rows of bucket-queue.

// The shared modules have parts that only some of the workloads use.
#![cfg_attr(
    not(all(feature = "decrease-key", feature = "hold", feature = "memory", feature = "replay", feature = "search")),
    allow(dead_code)
)]

mod inputs;
mod pathfind;
mod queues;
mod recording;

#[cfg(feature = "decrease-key")]
mod decrease_key;
#[cfg(feature = "hold")]
mod hold;
#[cfg(feature = "hostile")]
mod hostile;
#[cfg(feature = "memory")]
mod memory;
#[cfg(feature = "replay")]
mod replay;
#[cfg(feature = "search")]
mod search;

const WORKLOADS: &[fn(&mut harness::Suite)] = &[
    #[cfg(feature = "hold")]
    hold::register,
    #[cfg(feature = "replay")]
    replay::register,
    #[cfg(feature = "search")]
    search::register,
    #[cfg(feature = "hostile")]
    hostile::register,
    #[cfg(feature = "decrease-key")]
    decrease_key::register,
    #[cfg(feature = "memory")]
    memory::register,
];

fn main() -> std::process::ExitCode {
    harness::main(|suite| WORKLOADS.iter().for_each(|register| register(suite)))
}
