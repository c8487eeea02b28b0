//! Priorities that no span can cover, against a heap that also keeps ties in order.

mod patterns;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use bucket_queue::{AddressableQueue, BucketQueue, Config};
use harness::{Bench, OURS, Outcome, Race, Result, Suite, mix};

use self::patterns::{BURSTS, Call, SCATTERED, Script};

/// The span that our queue is wrongly told to expect.
const SPAN: u64 = 4_096;

#[cfg(feature = "hostile")]
pub fn register(suite: &mut Suite) {
    scattered(suite, "hostile", 1_000_000, BucketQueue::with_config);
    crowded(suite, "hostile-orders", BucketQueue::with_config);
}

#[cfg(feature = "hostile-handles")]
pub fn register_handles(suite: &mut Suite) {
    scattered(suite, "hostile-handles", 100_000, AddressableQueue::with_config);
    crowded(suite, "hostile-handles", AddressableQueue::with_config);
}

fn scattered<Q: StableQueue>(suite: &mut Suite, group: &str, most: usize, ours: fn(Config) -> Q) {
    for (name, cycle) in SCATTERED {
        for entries in [1_000, most] {
            suite.row(format!("{group}/{name}/{entries}"), move |bench| {
                race(bench, &patterns::cycles(cycle, entries), ours)
            });
        }
    }
}

fn crowded<Q: StableQueue>(suite: &mut Suite, group: &str, ours: fn(Config) -> Q) {
    for held in [3_000, 100_000] {
        for (name, below) in BURSTS {
            for burst in [3, 40, 150] {
                suite.row(format!("{group}/{name}-bursts-of-{burst}/{held}"), move |bench| {
                    race(bench, &patterns::bursts(below, burst, held), ours)
                });
            }
        }
        suite.row(format!("{group}/tie/{held}"), move |bench| race(bench, &patterns::tie(held), ours));
        suite.row(format!("{group}/powers-of-two/{held}"), move |bench| {
            race(bench, &patterns::cycles(patterns::powers_of_two, held), ours)
        });
    }
}

fn race<Q: StableQueue>(bench: Bench, script: &Script, ours: fn(Config) -> Q) -> Result<Outcome> {
    let with = |config| move || ours(config);
    let mut race = bench.ops(script.timed.len() / 2);
    race = enter(race, OURS, script, with(Config::new().span(SPAN)));
    race = enter(race, "ours, new()", script, with(Config::new()));
    enter(race, "stable BinaryHeap", script, StableHeap::default).run()
}

fn enter<'a, Q: StableQueue>(race: Race<'a>, name: &str, script: &'a Script, new: impl Fn() -> Q + 'a) -> Race<'a> {
    let setup = move || {
        let mut queue = new();
        play(&script.fill, &mut queue);
        queue
    };
    let pass = |queue: &mut Q| play(&script.timed, queue);
    if script.fill.is_empty() { race.reused(name, setup, pass) } else { race.fresh(name, setup, pass) }
}

/// Values are in the checksum, since every queue must keep ties in order.
fn play(calls: &[Call], queue: &mut impl StableQueue) -> u64 {
    let mut checksum = 0;
    for (index, &call) in calls.iter().enumerate() {
        match call {
            Call::Push(priority) => queue.push(priority, index as u32),
            Call::Pop => {
                let (priority, value) = queue.pop().expect("no pattern pops more than it pushed");
                checksum = mix(checksum, priority ^ u64::from(value));
            }
        }
    }
    checksum
}

/// A queue that pops equal priorities in the order of their pushes.
trait StableQueue: 'static {
    fn push(&mut self, priority: u64, value: u32);
    fn pop(&mut self) -> Option<(u64, u32)>;
}

macro_rules! impl_stable_queue {
    ($queue:ident) => {
        impl StableQueue for $queue<u64, u32> {
            #[inline(always)]
            fn push(&mut self, priority: u64, value: u32) {
                self.push(priority, value);
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<(u64, u32)> {
                self.pop()
            }
        }
    };
}

impl_stable_queue!(BucketQueue);
impl_stable_queue!(AddressableQueue);

/// The priority, the order of arrival and the value are packed into one integer, which compares without a branch.
#[derive(Default)]
struct StableHeap {
    heap: BinaryHeap<Reverse<u128>>,
    arrivals: u32,
}

impl StableQueue for StableHeap {
    fn push(&mut self, priority: u64, value: u32) {
        self.arrivals = if self.heap.is_empty() { 0 } else { self.arrivals + 1 };
        self.heap.push(Reverse(u128::from(priority) << 64 | u128::from(self.arrivals) << 32 | u128::from(value)));
    }

    fn pop(&mut self) -> Option<(u64, u32)> {
        self.heap.pop().map(|Reverse(entry)| ((entry >> 64) as u64, entry as u32))
    }
}
