//! The queues as their users see them. The model tests are in `src/model_tests`.

mod elements;
mod faults;
mod handles;
mod ids;
mod memory;
mod panics;
mod priorities;
#[cfg(feature = "serde")]
mod stored_form;
#[cfg(feature = "serde")]
mod stored_handles;
mod support;
