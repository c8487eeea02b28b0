//! Whole algorithms around `BucketHeap` and `BinaryHeap`, with items and orders as published crates write them.

mod items;
mod kruskal;
mod merges;
mod nearest;
mod search;
mod simulation;

use harness::Suite;

pub fn register(suite: &mut Suite) {
    search::register(suite);
    kruskal::register(suite);
    nearest::register(suite);
    merges::register(suite);
    simulation::register(suite);
}
