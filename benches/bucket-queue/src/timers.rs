//! Time-outs in nanoseconds that are restarted and fired, on a clock that is read every millisecond.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use bucket_queue::{AddressableQueue, Handle};
use harness::{OURS, Suite};
use hierarchical_hash_wheel_timer::wheels::cancellable::{CancellableTimerEntry, QuadWheelWithOverflow};
use orx_priority_queue::{PriorityQueue, PriorityQueueDecKey, QuaternaryHeapOfIndices};

use crate::dice::Dice;

const TICK: u64 = 1_000_000;
const LONGEST: u64 = 1_000 * TICK;

/// A pass goes on to the end of the tick in which it reaches this many restarts and firings.
const EVENTS: usize = 200_000;

pub fn register(suite: &mut Suite) {
    for timers in [1_000, 100_000] {
        // With a fiftieth of them restarted in each tick, about one timer in twenty gets to fire.
        for (name, restarts) in [("restarted", timers / 50), ("fired", 0)] {
            suite.row(format!("timers/{name}/{timers}"), move |bench| {
                bench
                    .ops(EVENTS)
                    .reused(OURS, || Server::<Ours>::new(timers, restarts), Server::pass)
                    .reused("BTreeMap", || Server::<Tree>::new(timers, restarts), Server::pass)
                    .reused("orx-priority-queue", || Server::<Orx>::new(timers, restarts), Server::pass)
                    .reused("hierarchical_hash_wheel_timer", || Server::<Wheel>::new(timers, restarts), Server::pass)
                    .run()
            });
        }
    }
}

struct Server<T> {
    timers: T,
    count: u32,
    restarts_in_a_tick: u32,
    now: u64,
    dice: Dice,
}

impl<T: Timers> Server<T> {
    fn new(count: u32, restarts_in_a_tick: u32) -> Self {
        // The lesser of two time-outs is distributed as the deadlines are after a long run.
        let timers = T::new((0..count).map(|id| deadline(0, id).min(deadline(0, !id))).collect());
        Self { timers, count, restarts_in_a_tick, now: 0, dice: Dice::new() }
    }

    fn pass(&mut self) -> u64 {
        let (mut events, mut checksum) = (0, 0_u64);
        while events < EVENTS {
            self.now += TICK;
            let now = self.now;
            self.timers.tick(now, |id| {
                let next = deadline(now, id);
                (events, checksum) = (events + 1, checksum.wrapping_add(next));
                next
            });
            for _ in 0..self.restarts_in_a_tick {
                let id = self.dice.below(self.count);
                self.timers.restart(id, deadline(now, !id));
            }
            events += self.restarts_in_a_tick as usize;
        }
        checksum
    }
}

/// A random time after `now`. It is a hash, so that it does not depend on the order of the firings within a tick.
#[inline]
fn deadline(now: u64, id: u32) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = (now + u64::from(id)).wrapping_mul(ODD);
    now + 1 + ((((hash ^ hash >> 32).wrapping_mul(ODD) >> 32) * LONGEST) >> 32)
}

/// Timers that are numbered from 0, and are always set.
trait Timers {
    fn new(deadlines: Vec<u64>) -> Self;
    fn restart(&mut self, id: u32, deadline: u64);

    /// Moves on by one tick to `now`. Each timer that is due fires, and is set to the deadline that `fire` returns.
    fn tick(&mut self, now: u64, fire: impl FnMut(u32) -> u64);
}

struct Ours {
    queue: AddressableQueue<u64, u32>,
    handles: Vec<Handle>,
}

impl Timers for Ours {
    fn new(deadlines: Vec<u64>) -> Self {
        let mut queue = AddressableQueue::new();
        let handles = deadlines.iter().zip(0..).map(|(&deadline, id)| queue.push(deadline, id)).collect();
        Self { queue, handles }
    }

    fn restart(&mut self, id: u32, deadline: u64) {
        self.queue.change_priority(self.handles[id as usize], deadline);
    }

    fn tick(&mut self, now: u64, mut fire: impl FnMut(u32) -> u64) {
        while let Some((_, id)) = self.queue.pop_if(|deadline, _| deadline <= now) {
            self.handles[id as usize] = self.queue.push(fire(id), id);
        }
    }
}

struct Tree {
    pending: BTreeMap<(u64, u32), ()>,
    deadlines: Vec<u64>,
}

impl Tree {
    fn set(&mut self, id: u32, deadline: u64) {
        self.deadlines[id as usize] = deadline;
        self.pending.insert((deadline, id), ());
    }
}

impl Timers for Tree {
    fn new(deadlines: Vec<u64>) -> Self {
        Self { pending: deadlines.iter().zip(0..).map(|(&deadline, id)| ((deadline, id), ())).collect(), deadlines }
    }

    fn restart(&mut self, id: u32, deadline: u64) {
        self.pending.remove(&(self.deadlines[id as usize], id));
        self.set(id, deadline);
    }

    fn tick(&mut self, now: u64, mut fire: impl FnMut(u32) -> u64) {
        while let Some(first) = self.pending.first_entry().filter(|first| first.key().0 <= now) {
            let ((_, id), ()) = first.remove_entry();
            self.set(id, fire(id));
        }
    }
}

struct Orx(QuaternaryHeapOfIndices<u32, u64>);

impl Timers for Orx {
    fn new(deadlines: Vec<u64>) -> Self {
        let mut heap = QuaternaryHeapOfIndices::with_index_bound(deadlines.len());
        (0..).zip(deadlines).for_each(|(id, deadline)| heap.push(id, deadline));
        Self(heap)
    }

    fn restart(&mut self, id: u32, deadline: u64) {
        self.0.update_key(&id, deadline);
    }

    /// Moving the top takes one sift, where a pop and a push take two.
    fn tick(&mut self, now: u64, mut fire: impl FnMut(u32) -> u64) {
        while let Some(&(id, _)) = self.0.peek().filter(|&&(_, deadline)| deadline <= now) {
            self.restart(id, fire(id));
        }
    }
}

struct Wheel {
    wheel: QuadWheelWithOverflow<WheelTimer>,
    now: u64,
}

#[derive(Debug)]
struct WheelTimer(u32);

impl CancellableTimerEntry for WheelTimer {
    type Id = u32;

    fn id(&self) -> &u32 {
        &self.0
    }
}

impl Wheel {
    fn set(&mut self, timer: Rc<WheelTimer>, deadline: u64) {
        let delay = Duration::from_millis((deadline - self.now).div_ceil(TICK));
        self.wheel.insert_ref_with_delay(timer, delay).expect("the deadline is in a later tick");
    }
}

impl Timers for Wheel {
    fn new(deadlines: Vec<u64>) -> Self {
        let mut wheel = Self { wheel: QuadWheelWithOverflow::new(), now: 0 };
        (0..).zip(deadlines).for_each(|(id, deadline)| wheel.restart(id, deadline));
        wheel
    }

    /// A new timer cancels the one with the same id.
    fn restart(&mut self, id: u32, deadline: u64) {
        self.set(Rc::new(WheelTimer(id)), deadline);
    }

    fn tick(&mut self, now: u64, mut fire: impl FnMut(u32) -> u64) {
        self.now = now;
        for timer in self.wheel.tick() {
            let deadline = fire(timer.0);
            self.set(timer, deadline);
        }
    }
}
