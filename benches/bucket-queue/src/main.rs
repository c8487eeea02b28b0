//! The benchmark rows of bucket-queue.

// The shared modules have parts that only some of the workloads use.
#![cfg_attr(not(feature = "default"), allow(dead_code))]

mod dice;
mod inputs;
mod pathfind;
mod queues;
mod recording;

#[cfg(any(feature = "decrease-key", feature = "indexed"))]
mod decrease_key;
#[cfg(feature = "heap")]
mod heap;
#[cfg(any(feature = "heap", feature = "workloads"))]
mod heaps;
#[cfg(feature = "hold")]
mod hold;
#[cfg(any(feature = "hostile", feature = "hostile-handles"))]
mod hostile;
#[cfg(feature = "memory")]
mod memory;
#[cfg(feature = "replay")]
mod replay;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "sweep")]
mod sweep;
#[cfg(feature = "timers")]
mod timers;
#[cfg(feature = "visit")]
mod visit;
#[cfg(any(
    feature = "short",
    feature = "wide-hold",
    feature = "wide-memory",
    feature = "wide-replay",
    feature = "wide-search"
))]
mod wide;
#[cfg(feature = "workloads")]
mod workloads;

const WORKLOADS: &[fn(&mut harness::Suite)] = &[
    #[cfg(feature = "workloads")]
    workloads::register,
    #[cfg(feature = "heap")]
    heap::register,
    #[cfg(feature = "short")]
    wide::short::register,
    #[cfg(feature = "hold")]
    hold::register,
    #[cfg(feature = "replay")]
    replay::register,
    #[cfg(feature = "search")]
    search::register,
    #[cfg(feature = "wide-hold")]
    wide::hold::register,
    #[cfg(feature = "wide-replay")]
    wide::replay::register,
    #[cfg(feature = "wide-search")]
    wide::search::register,
    #[cfg(feature = "hostile")]
    hostile::register,
    #[cfg(feature = "hostile-handles")]
    hostile::register_handles,
    #[cfg(feature = "timers")]
    timers::register,
    #[cfg(feature = "decrease-key")]
    decrease_key::register,
    #[cfg(feature = "indexed")]
    decrease_key::indexed::register,
    #[cfg(feature = "visit")]
    visit::register,
    #[cfg(feature = "memory")]
    memory::register,
    #[cfg(feature = "wide-memory")]
    wide::memory::register,
    #[cfg(feature = "sweep")]
    sweep::register,
];

fn main() -> std::process::ExitCode {
    harness::main(|suite| WORKLOADS.iter().for_each(|register| register(suite)))
}
