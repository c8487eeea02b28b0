//! Runs the code on the repository's front page as tests. No published crate can, as that page is not in its package.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
