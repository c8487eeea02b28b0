//! Reads, inserts and control loops.
//!
//! The workloads use at most `N` priorities and no timeout of 0, since 0.2.0 answers wrongly otherwise. Each turn
//! passes the queue through `black_box`, as an interrupt could have changed it.

use std::hint::black_box;

use bench_topq::{Ours, Peer, Queue, TIME, U4, U16, U64};
use harness::{OURS, Suite, mix};

use crate::PEER;

const TURNS: usize = 1 << 16;
const LONG: u32 = 1 << 30;

pub fn register(suite: &mut Suite) {
    register_capacity::<4, Peer<U4>>(suite);
    register_capacity::<16, Peer<U16>>(suite);
    register_capacity::<64, Peer<U64>>(suite);
    reads_and_inserts::<Ours<4, u64>, Peer<U4, u64>>(suite, "-64-bit", 4);
    reads_and_inserts::<Ours<16, u64>, Peer<U16, u64>>(suite, "-64-bit", 16);
    reads_and_inserts::<Ours<64, u64>, Peer<U64, u64>>(suite, "-64-bit", 64);
}

fn register_capacity<const N: usize, P: Queue + 'static>(suite: &mut Suite)
where
    Ours<N>: Queue,
{
    reads_and_inserts::<Ours<N>, P>(suite, "", N);
    suite.row(format!("churn/{N}"), |bench| {
        let commands = random_commands(N);
        let race = bench.ops(TURNS).reused(OURS, Rig::<Ours<N>>::new, |rig| rig.follow(&commands, Queue::prune));
        race.reused(PEER, Rig::<P>::new, |rig| rig.follow(&commands, Queue::prune)).run()
    });
    suite.row(format!("control/{N}"), |bench| {
        let update = |q: &mut Ours<N>| q.update().winner.map(|winner| winner.item);
        let prune_and_read = |q: &mut P| {
            q.prune();
            q.get_data()
        };
        bench
            .ops(TURNS)
            .fresh(OURS, || Rig::filled(N, 1), |rig| rig.turns(update))
            .fresh(PEER, || Rig::<P>::filled(N, 1), Rig::read)
            .fresh("topq 0.2.0, prune", || Rig::filled(N, 1), |rig| rig.turns(prune_and_read))
            .run()
    });
}

fn reads_and_inserts<Q: Queue + 'static, P: Queue + 'static>(suite: &mut Suite, clock: &str, capacity: usize) {
    suite.row(format!("read{clock}/{capacity}"), move |bench| {
        let race = bench.ops(TURNS).reused(OURS, || Rig::<Q>::filled(capacity, LONG), Rig::read);
        race.reused(PEER, || Rig::<P>::filled(capacity, LONG), Rig::read).run()
    });
    suite.row(format!("insert{clock}/{capacity}"), move |bench| {
        let commands = random_commands(capacity);
        let race = bench.ops(TURNS).reused(OURS, Rig::<Q>::new, |rig| rig.follow(&commands, |_| ()));
        race.reused(PEER, Rig::<P>::new, |rig| rig.follow(&commands, |_| ())).run()
    });
}

/// Priorities and timeouts with which about half of the entries are valid at any time.
fn random_commands(capacity: usize) -> Vec<(u8, u32)> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..TURNS).map(|_| (rng.u8(..capacity as u8), rng.u32(1..=2 * capacity as u32))).collect()
}

struct Rig<Q> {
    /// Boxed, so that the harness reports its size.
    queue: Box<Q>,
    /// The contenders take turns on one clock, so each keeps its own time between passes.
    time: u32,
}

impl<Q: Queue> Rig<Q> {
    fn new() -> Self {
        Self { queue: Box::new(Q::new()), time: 0 }
    }

    /// A full queue, two ticks after it was filled. The lowest entry lasts, and the others were given `timeout`.
    fn filled(capacity: usize, timeout: u32) -> Self {
        let mut rig = Self { time: 2, ..Self::new() };
        TIME.set(0);
        for prio in 0..capacity as u8 {
            rig.queue.insert(100 + u32::from(prio), prio, if prio == 0 { LONG } else { timeout });
        }
        rig
    }

    fn turns(&mut self, turn: impl Fn(&mut Q) -> Option<u32>) -> u64 {
        TIME.set(self.time);
        let queue = &mut *self.queue;
        (0..TURNS).map(|_| u64::from(turn(black_box(&mut *queue)).unwrap_or(0))).sum()
    }

    fn read(&mut self) -> u64 {
        self.turns(|queue| queue.get_data())
    }

    /// Each tick inserts a command, calls `tidy`, and reads the winner.
    fn follow(&mut self, commands: &[(u8, u32)], tidy: impl Fn(&mut Q)) -> u64 {
        commands.iter().zip(1..).fold(0, |checksum, (&(prio, ticks), value)| {
            self.time = self.time.wrapping_add(1);
            TIME.set(self.time);
            let queue = black_box(&mut *self.queue);
            queue.insert(value, prio, ticks);
            tidy(queue);
            mix(checksum, queue.get_data().unwrap_or(0).into())
        })
    }
}
