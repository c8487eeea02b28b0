//! Our queue and its peers behind one trait, each used in the way that suits it best.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Add;

use bucket_queue::{BucketQueue, Config, PopOrder, Priority};
use bucket_queue_peer::{LastInFirstOutQueue as _, Queue as _};
use dary_heap::QuaternaryHeap;
use harness::{OURS, Race};
use radix_heap::RadixHeapMap;

/// A queue of 32-bit values, smallest priority first. Ties may come out in any order.
pub trait Queue<P = u32> {
    fn push(&mut self, priority: P, value: u32);
    fn pop(&mut self) -> Option<(P, u32)>;

    /// Empties the queue, and keeps its memory if it can.
    fn clear(&mut self);

    /// Pops an entry, pushes its value `step` later, and returns the priority that it had.
    #[inline(always)]
    fn postpone_first(&mut self, step: P) -> P
    where
        P: Copy + Add<Output = P>,
    {
        let (priority, value) = self.pop().expect("the queue is not empty");
        self.push(priority + step, value);
        priority
    }
}

/// What a user would know of a workload when choosing and setting up a queue.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub span: u64,
    pub pop_order: PopOrder,
    pub largest_priority: u32,
    /// Whether a push may be below the last pop, which radix-heap does not allow.
    pub goes_back: bool,
    /// Whether a pass goes on to higher priorities, instead of using those of the pass before.
    pub moves_on: bool,
    /// The entries to make room for, where the first pass is the one that counts.
    pub reserve: usize,
}

/// Work that any [`Queue`] can do.
pub trait Workload<P = u32> {
    /// Whether each pass needs a new queue.
    const FRESH: bool = false;

    fn hints(&self) -> Hints;

    /// Sets up `queue`, and returns the pass.
    fn start(&self, queue: impl Queue<P>) -> impl FnMut() -> u64;
}

/// bucket_queue has a 24-byte slot for each priority from 0. It takes part while those fit in 256 MiB.
const MOST_SLOTS: u32 = (256 << 20) / 24;

/// Enters our queue, with and without a span, and each peer that can do the work.
pub fn enter_all<'a>(mut race: Race<'a>, workload: &'a impl Workload) -> Race<'a> {
    let Hints { span, pop_order, .. } = workload.hints();
    let config = Config::new().pop_order(pop_order);
    race = enter(race, OURS, workload, move || BucketQueue::with_config(config.span(span)));
    race = enter(race, "ours, new()", workload, move || BucketQueue::with_config(config));
    enter_peers(race, workload)
}

/// Enters each peer that can do the work.
pub fn enter_peers<'a>(mut race: Race<'a>, workload: &'a impl Workload) -> Race<'a> {
    let Hints { span, largest_priority, goes_back, moves_on, reserve, .. } = workload.hints();
    race = enter(race, "BinaryHeap", workload, move || BinaryHeap::with_capacity(reserve));
    race = enter(race, "dary_heap", workload, move || QuaternaryHeap::with_capacity(reserve));
    if !goes_back {
        race = enter(race, "radix-heap", workload, RadixHeapMap::new);
    }
    if largest_priority < MOST_SLOTS {
        let recycle_by = moves_on.then_some(span as usize);
        let new = move || Slots { queue: bucket_queue_peer::BucketQueue::new(), recycle_by };
        race = enter(race, "bucket_queue", workload, new);
    }
    #[cfg(target_feature = "avx2")]
    {
        race = enter(race, "quickheap", workload, quickheap::SimdQuickHeap::<u64>::default);
    }
    race
}

/// Enters the queue that `new` makes.
pub fn enter<'a, P, W, Q>(race: Race<'a>, name: &str, work: &'a W, new: impl Fn() -> Q + 'a) -> Race<'a>
where
    P: 'a,
    W: Workload<P>,
    Q: Queue<P> + 'a,
{
    let setup = move || work.start(new());
    if W::FRESH { race.fresh(name, setup, |pass| pass()) } else { race.reused(name, setup, |pass| pass()) }
}

// The adapters are always inlined, so that each queue's own methods are inlined or not as in a user's code.
impl<P: Priority> Queue<P> for BucketQueue<P, u32> {
    #[inline(always)]
    fn push(&mut self, priority: P, value: u32) {
        self.push(priority, value);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(P, u32)> {
        self.pop()
    }

    fn clear(&mut self) {
        self.clear();
    }
}

/// One integer that orders as the priority does. Heaps compare it much faster than a pair.
fn pack(priority: u32, value: u32) -> u64 {
    u64::from(priority) << 32 | u64::from(value)
}

fn unpack(entry: u64) -> (u32, u32) {
    ((entry >> 32) as u32, entry as u32)
}

macro_rules! impl_queue_for_heap {
    ($heap:ident) => {
        impl Queue for $heap<Reverse<u64>> {
            #[inline(always)]
            fn push(&mut self, priority: u32, value: u32) {
                self.push(Reverse(pack(priority, value)));
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<(u32, u32)> {
                self.pop().map(|Reverse(entry)| unpack(entry))
            }

            fn clear(&mut self) {
                self.clear();
            }

            /// Replacing the top takes one sift, where a pop and a push take two.
            #[inline(always)]
            fn postpone_first(&mut self, step: u32) -> u32 {
                let mut first = self.peek_mut().expect("the queue is not empty");
                let (priority, value) = unpack(first.0);
                first.0 = pack(priority + step, value);
                priority
            }
        }
    };
}

impl_queue_for_heap!(BinaryHeap);
impl_queue_for_heap!(QuaternaryHeap);

impl Queue for RadixHeapMap<Reverse<u32>, u32> {
    #[inline(always)]
    fn push(&mut self, priority: u32, value: u32) {
        self.push(Reverse(priority), value);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        self.pop().map(|(Reverse(priority), value)| (priority, value))
    }

    fn clear(&mut self) {
        self.clear();
    }
}

/// The bucket_queue crate. Its buckets are stacks, which are faster than its first-in, first-out ones.
struct Slots {
    queue: bucket_queue_peer::BucketQueue<Vec<u32>>,
    /// How far ahead an emptied bucket is moved, if its own priority will not be used again soon.
    recycle_by: Option<usize>,
}

impl Queue for Slots {
    #[inline(always)]
    fn push(&mut self, priority: u32, value: u32) {
        self.queue.push(value, priority as usize);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        let priority = self.queue.min_priority()?;
        Some((priority as u32, self.queue.pop(priority)?))
    }

    /// Its own `clear` frees every bucket, and the next pass would have to allocate them again.
    fn clear(&mut self) {
        while self.queue.pop_min().is_some() {}
    }

    #[inline(always)]
    fn postpone_first(&mut self, step: u32) -> u32 {
        let (priority, value) = self.pop().expect("the queue is not empty");
        self.push(priority + step, value);
        if let Some(span) = self.recycle_by
            && self.queue.min_priority() != Some(priority as usize)
        {
            let emptied = self.queue.replace(priority as usize, None);
            self.queue.replace(priority as usize + span, emptied);
        }
        priority
    }
}

#[cfg(target_feature = "avx2")]
impl Queue for quickheap::SimdQuickHeap<u64> {
    #[inline(always)]
    fn push(&mut self, priority: u32, value: u32) {
        self.push(pack(priority, value));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u32, u32)> {
        self.pop().map(unpack)
    }

    /// It has no `clear`, and a new one costs less than popping what is left.
    fn clear(&mut self) {
        if !self.is_empty() {
            *self = Self::default();
        }
    }
}
