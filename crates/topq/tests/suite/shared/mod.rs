//! `Shared` and `Watcher`.

mod any_changed;
mod by_hand;
mod executors;
mod misuse;
mod probe;
mod threads;
mod timelines;
mod yielding;
