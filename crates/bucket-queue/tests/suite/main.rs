//! The queues as their users see them. The model tests are in `src/model_tests`.

#[cfg(not(miri))] // It takes large heaps.
mod costs;
mod elements;
mod faults;
mod handles;
mod heap;
mod hints;
mod ids;
#[cfg(not(miri))] // It takes large queues.
mod memory;
mod panics;
mod priorities;
#[cfg(feature = "serde")]
mod stored_form;
#[cfg(feature = "serde")]
mod stored_handles;
mod support;

#[path = "."]
mod with_binary_heap {
    use std::collections::binary_heap::{BinaryHeap as Heap, Drain, IntoIter, Iter, PeekMut};
    mod as_binary_heap;
}

#[path = "."]
#[expect(clippy::duplicate_mod, reason = "the same source must work with both heaps")]
mod with_bucket_heap {
    use bucket_queue::heap::{BucketHeap as Heap, Drain, IntoIter, Iter, PeekMut};
    mod as_binary_heap;
}
