//! Compiles the sample in the benchmarks' README. The harness cannot, as it must build without any of our crates.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
