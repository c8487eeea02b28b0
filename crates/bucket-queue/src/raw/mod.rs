//! All of the crate's `unsafe` code. Each type here is sound whatever is called on it, in whatever order.
#![allow(unsafe_code)]

pub(crate) mod known;
pub(crate) mod lists;
pub(crate) mod sift;
pub(crate) mod sorted;
#[cfg(any(test, doctest))]
mod thread_safety;
pub(crate) mod transfer;
