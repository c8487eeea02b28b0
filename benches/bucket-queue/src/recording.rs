//! The calls that an algorithm makes to its queue, kept so that they can be replayed without the algorithm.

use crate::queues::Queue;

#[derive(Clone, Copy)]
pub enum Call {
    Push { priority: u32, value: u32 },
    Pop { value: u32 },
}

/// The calls made to a queue that was empty at first.
#[derive(Default)]
pub struct Recording {
    pub calls: Vec<Call>,
}

impl Recording {
    /// Wraps `queue`, so that the calls to it are recorded here.
    pub fn of(&mut self, queue: impl Queue) -> impl Queue {
        Recorder { queue, calls: &mut self.calls }
    }

    /// The priority and value of each push.
    pub fn entries(&self) -> impl Iterator<Item = (u32, u32)> {
        self.calls.iter().filter_map(|call| match *call {
            Call::Push { priority, value } => Some((priority, value)),
            Call::Pop { .. } => None,
        })
    }

    pub fn pushes(&self) -> usize {
        self.entries().count()
    }
}

/// The largest priority that was pushed in any of `recordings`.
pub fn largest_priority(recordings: &[Recording]) -> u32 {
    recordings.iter().flat_map(Recording::entries).map(|(priority, _)| priority).max().unwrap_or(0)
}

struct Recorder<'a, Q> {
    queue: Q,
    calls: &'a mut Vec<Call>,
}

impl<Q: Queue> Queue for Recorder<'_, Q> {
    fn push(&mut self, priority: u32, value: u32) {
        self.calls.push(Call::Push { priority, value });
        self.queue.push(priority, value);
    }

    fn pop(&mut self) -> Option<(u32, u32)> {
        self.queue.pop().inspect(|&(_, value)| self.calls.push(Call::Pop { value }))
    }

    fn clear(&mut self) {
        self.calls.clear();
        self.queue.clear();
    }
}
