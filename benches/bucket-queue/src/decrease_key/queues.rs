//! Our addressable queue and its peers behind one trait.

use std::cmp::Reverse;

use bucket_queue::{AddressableQueue, Handle};
use orx_priority_queue::{PriorityQueue, PriorityQueueDecKey};
use rustc_hash::FxBuildHasher;

/// A queue with at most one entry for each id, smallest priority first.
pub trait KeyedQueue {
    fn push(&mut self, id: u32, priority: u32);
    fn change(&mut self, id: u32, priority: u32);

    /// A change to a priority that is known to be smaller.
    #[inline(always)]
    fn decrease(&mut self, id: u32, priority: u32) {
        self.change(id, priority);
    }

    /// Returns the priority that the entry had.
    fn cancel(&mut self, id: u32) -> Option<u32>;

    /// Returns a priority and an id.
    fn pop(&mut self) -> Option<(u32, u32)>;
    fn clear(&mut self);
}

/// Our queue, with the table from ids to handles that the peers have built in.
pub struct Handles {
    queue: AddressableQueue<u32, u32>,
    handles: Vec<Option<Handle>>,
}

impl Handles {
    pub fn new(ids: usize, span: u64) -> Self {
        Self { queue: AddressableQueue::with_span(span), handles: vec![None; ids] }
    }
}

impl KeyedQueue for Handles {
    #[inline(always)]
    fn push(&mut self, id: u32, priority: u32) {
        self.handles[id as usize] = Some(self.queue.push(priority, id));
    }

    #[inline(always)]
    fn change(&mut self, id: u32, priority: u32) {
        self.queue.change_priority(self.handles[id as usize].expect("the id was pushed"), priority);
    }

    #[inline(always)]
    fn cancel(&mut self, id: u32) -> Option<u32> {
        self.queue.remove(self.handles[id as usize]?).map(|(priority, _)| priority)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        self.queue.pop()
    }

    fn clear(&mut self) {
        self.queue.clear();
    }
}

pub type Mapped = priority_queue::PriorityQueue<u32, Reverse<u32>, FxBuildHasher>;

impl KeyedQueue for Mapped {
    #[inline(always)]
    fn push(&mut self, id: u32, priority: u32) {
        self.push(id, Reverse(priority));
    }

    #[inline(always)]
    fn change(&mut self, id: u32, priority: u32) {
        self.change_priority(&id, Reverse(priority));
    }

    #[inline(always)]
    fn cancel(&mut self, id: u32) -> Option<u32> {
        self.remove(&id).map(|(_, Reverse(priority))| priority)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        self.pop().map(|(id, Reverse(priority))| (priority, id))
    }

    fn clear(&mut self) {
        self.clear();
    }
}

pub struct Keyed(keyed_priority_queue::KeyedPriorityQueue<u32, Reverse<u32>, FxBuildHasher>);

impl Default for Keyed {
    fn default() -> Self {
        Self(keyed_priority_queue::KeyedPriorityQueue::with_hasher(FxBuildHasher))
    }
}

impl KeyedQueue for Keyed {
    #[inline(always)]
    fn push(&mut self, id: u32, priority: u32) {
        self.0.push(id, Reverse(priority));
    }

    #[inline(always)]
    fn change(&mut self, id: u32, priority: u32) {
        self.0.set_priority(&id, Reverse(priority)).expect("the id is queued");
    }

    #[inline(always)]
    fn cancel(&mut self, id: u32) -> Option<u32> {
        self.0.remove(&id).map(|Reverse(priority)| priority)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        self.0.pop().map(|(id, Reverse(priority))| (priority, id))
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

pub type Orx = orx_priority_queue::QuaternaryHeapOfIndices<u32, u32>;

impl KeyedQueue for Orx {
    #[inline(always)]
    fn push(&mut self, id: u32, priority: u32) {
        PriorityQueue::push(self, id, priority);
    }

    #[inline(always)]
    fn change(&mut self, id: u32, priority: u32) {
        self.update_key(&id, priority);
    }

    #[inline(always)]
    fn decrease(&mut self, id: u32, priority: u32) {
        self.decrease_key(&id, priority);
    }

    #[inline(always)]
    fn cancel(&mut self, id: u32) -> Option<u32> {
        Some(self.remove(&id))
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        PriorityQueue::pop(self).map(|(id, priority)| (priority, id))
    }

    fn clear(&mut self) {
        PriorityQueue::clear(self);
    }
}
