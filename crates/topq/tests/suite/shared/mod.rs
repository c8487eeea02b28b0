//! `Shared` and `Watcher`.

mod by_hand;
mod executors;
mod misuse;
mod probe;
mod threads;
mod timelines;
