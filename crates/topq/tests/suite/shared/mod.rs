//! `Shared`, `SharedMux` and their watchers.

mod any_changed;
mod by_hand;
mod executors;
mod misuse;
mod mux;
mod probe;
mod stop_on_tokio;
mod threads;
mod timelines;
mod yielding;
