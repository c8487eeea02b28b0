//! Tests of the public interface. The model tests are in `src/model_tests`, where they can see the layouts.

mod access;
mod chunks;
#[cfg(not(miri))] // These and `memory` measure large arrays.
mod costs;
mod drops;
mod elements;
mod faults;
mod id_map;
mod id_set;
#[cfg(not(miri))] // It reads files.
mod layers;
mod map_calls;
#[cfg(not(miri))]
mod memory;
mod panics;
#[cfg(feature = "rayon")]
mod parallel;
mod slices;
#[cfg(feature = "serde")]
mod stored_form;
mod support;
