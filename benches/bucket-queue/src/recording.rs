//! The calls that an algorithm makes to its queue, kept so that they can be replayed without the algorithm.
//!
//! The priorities that come out do not depend on how ties are broken, so every queue can get exactly the same calls.

use std::hint::black_box;

use harness::mix;

use crate::queues::Queue;

#[derive(Clone, Copy)]
pub enum Call<P = u32> {
    Push { priority: P, value: u32 },
    Pop { value: u32 },
}

/// The calls made to a queue that was empty at first.
#[derive(Default)]
pub struct Recording<P = u32> {
    pub calls: Vec<Call<P>>,
}

impl<P: Copy> Recording<P> {
    /// Wraps `queue`, so that the calls to it are recorded here.
    pub fn of(&mut self, queue: impl Queue<P>) -> impl Queue<P> {
        Recorder { queue, calls: &mut self.calls }
    }

    /// The priority and value of each push.
    pub fn entries(&self) -> impl Iterator<Item = (P, u32)> {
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

struct Recorder<'a, P, Q> {
    queue: Q,
    calls: &'a mut Vec<Call<P>>,
}

impl<P: Copy, Q: Queue<P>> Queue<P> for Recorder<'_, P, Q> {
    fn push(&mut self, priority: P, value: u32) {
        self.calls.push(Call::Push { priority, value });
        self.queue.push(priority, value);
    }

    fn pop(&mut self) -> Option<(P, u32)> {
        self.queue.pop().inspect(|&(_, value)| self.calls.push(Call::Pop { value }))
    }

    fn clear(&mut self) {
        self.calls.clear();
        self.queue.clear();
    }
}

/// A recording that ends with a pop, in the form that is quickest to read.
pub struct Script<P = u32> {
    pub entries: Vec<(P, u32)>,
    /// For each pop, how many of `entries` are pushed between the pop before and this one.
    pushes_before_pop: Vec<u32>,
}

impl<P: Copy> Script<P> {
    pub fn new(recording: &Recording<P>) -> Self {
        let runs = recording.calls.split_inclusive(|call| matches!(call, Call::Pop { .. }));
        Self {
            entries: recording.entries().collect(),
            pushes_before_pop: runs.map(|run| run.len() as u32 - 1).collect(),
        }
    }
}

/// Plays each script on the emptied queue, and returns a checksum of the `bits` of the priorities that come out.
pub fn play<P: Copy>(scripts: &[Script<P>], queue: &mut impl Queue<P>, bits: impl Fn(P) -> u64) -> u64 {
    let (mut checksum, mut values) = (0, 0);
    for script in scripts {
        queue.clear();
        let mut entries = script.entries.as_slice();
        for &pushes in &script.pushes_before_pop {
            let (run, rest) = entries.split_at(pushes as usize);
            entries = rest;
            for &(priority, value) in run {
                queue.push(priority, value);
            }
            let (priority, value) = queue.pop().expect("the recorded pop found an entry");
            checksum = mix(checksum, bits(priority));
            values ^= value;
        }
    }
    // Which values come out depends on ties, but each queue must still fetch them.
    black_box(values);
    checksum
}
