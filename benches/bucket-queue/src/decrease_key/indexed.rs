//! `IndexedQueue`, which needs no table of handles.

use bucket_queue::IndexedQueue;
use harness::Suite;

use super::queues::KeyedQueue;

pub fn register(suite: &mut Suite) {
    super::rows(suite, "indexed", |script| IndexedQueue::<u32>::with_span(script.span));
    super::k_core::register(suite);
}

impl KeyedQueue for IndexedQueue<u32> {
    #[inline(always)]
    fn push(&mut self, id: u32, priority: u32) {
        self.push(priority, id as usize);
    }

    #[inline(always)]
    fn change(&mut self, id: u32, priority: u32) {
        self.push(priority, id as usize);
    }

    #[inline(always)]
    fn cancel(&mut self, id: u32) -> Option<u32> {
        self.remove(id as usize)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        self.pop().map(|(priority, id)| (priority, id as u32))
    }

    fn clear(&mut self) {
        self.clear();
    }
}
