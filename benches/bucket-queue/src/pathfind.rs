//! The readers and searches of the `pathfind` example.

#![allow(dead_code, reason = "the example uses the rest")]

#[path = "../../../crates/bucket-queue/examples/pathfind/graph.rs"]
pub(crate) mod graph;
#[path = "../../../crates/bucket-queue/examples/pathfind/grid.rs"]
pub(crate) mod grid;
#[path = "../../../crates/bucket-queue/examples/pathfind/input.rs"]
pub(crate) mod input;
#[path = "../../../crates/bucket-queue/examples/pathfind/scenario.rs"]
pub(crate) mod scenario;
#[path = "../../../crates/bucket-queue/examples/pathfind/search.rs"]
pub(crate) mod search;
