//! Queues whose entries can be moved and cancelled, on the calls of Dijkstra's algorithm and of a set of timers.

#[cfg(feature = "indexed")]
pub mod indexed;
#[cfg(feature = "indexed")]
mod k_core;
mod queues;

use std::collections::BTreeSet;
use std::hint::black_box;

use fastrand::Rng;
use harness::{Bench, OURS, Outcome, Result, Suite, mix};

use self::queues::{Keyed, KeyedQueue, Mapped, Orx};
use crate::inputs::{self, Dijkstra, GRIDS, Method, ROADS, Searches};
use crate::pathfind::search::Network;
use crate::recording;

#[cfg(feature = "decrease-key")]
pub fn register(suite: &mut Suite) {
    rows(suite, "decrease-key", |script| queues::Handles::new(script.ids, script.span));
}

fn rows<Q: KeyedQueue + 'static>(suite: &mut Suite, group: &str, ours: fn(&Script) -> Q) {
    suite.row(format!("{group}/grid/{}", GRIDS[0]), move |bench| {
        dijkstra(&inputs::grid_searches(&bench, GRIDS[0], Dijkstra)?).race(bench, ours)
    });
    suite.row(format!("{group}/roads/{}", ROADS[0]), move |bench| {
        dijkstra(&inputs::road_searches(&bench, ROADS[0])?).race(bench, ours)
    });
    suite.row(format!("{group}/timers"), move |bench| timers().race(bench, ours));
}

/// A call about the entry with an id. The scripts only name entries that are queued however ties were broken.
#[derive(Clone, Copy)]
enum Call {
    Push { id: u32, priority: u32 },
    Decrease { id: u32, priority: u32 },
    Change { id: u32, priority: u32 },
    Cancel { id: u32 },
    Pop,
    Clear,
}

struct Script {
    calls: Vec<Call>,
    /// Every id is below this.
    ids: usize,
    span: u64,
}

impl Script {
    fn race<Q: KeyedQueue>(&self, bench: Bench, ours: fn(&Self) -> Q) -> Result<Outcome> {
        bench
            .ops(self.calls.len())
            .reused(OURS, || ours(self), |queue| self.play(queue))
            .reused("priority-queue", Mapped::default, |queue| self.play(queue))
            .reused("keyed_priority_queue", Keyed::default, |queue| self.play(queue))
            .reused("orx-priority-queue", || Orx::with_index_bound(self.ids), |queue| self.play(queue))
            .run()
    }

    fn play(&self, queue: &mut impl KeyedQueue) -> u64 {
        let (mut checksum, mut ids) = (0, 0);
        for &call in &self.calls {
            match call {
                Call::Push { id, priority } => queue.push(id, priority),
                Call::Decrease { id, priority } => queue.decrease(id, priority),
                Call::Change { id, priority } => queue.change(id, priority),
                Call::Cancel { id } => checksum = mix(checksum, queue.cancel(id).expect("the id is queued").into()),
                Call::Pop => {
                    let (priority, id) = queue.pop().expect("the recorded pop found an entry");
                    checksum = mix(checksum, priority.into());
                    ids ^= id;
                }
                Call::Clear => queue.clear(),
            }
        }
        black_box(ids);
        checksum
    }
}

/// Where the recorded search pushed a node again, this lowers its entry, and so it has no stale entries to pop.
fn dijkstra(searches: &Searches<impl Method>) -> Script {
    let ids = searches.method.network().node_count();
    let mut calls = Vec::new();
    for recording in &searches.recordings {
        calls.push(Call::Clear);
        let mut queued = vec![false; ids];
        calls.extend(recording.calls.iter().filter_map(|&call| match call {
            recording::Call::Push { priority, value: id } => {
                let again = std::mem::replace(&mut queued[id as usize], true);
                Some(if again { Call::Decrease { id, priority } } else { Call::Push { id, priority } })
            }
            recording::Call::Pop { value: id } => std::mem::take(&mut queued[id as usize]).then_some(Call::Pop),
        }));
    }
    Script { calls, ids, span: searches.method.span() }
}

/// Time-outs of a server's connections. In each tick some are set, restarted or cancelled, and those that are due fire.
fn timers() -> Script {
    const TIMERS: usize = 16_384;
    const LONGEST: u32 = 4_096;
    const TICKS: u32 = 20_000;
    const EVENTS_IN_A_TICK: usize = 8;

    let mut rng = Rng::with_seed(1);
    let mut deadlines = vec![None; TIMERS];
    let mut pending = BTreeSet::new();
    let mut calls = vec![Call::Clear];
    for now in 0..TICKS {
        for _ in 0..EVENTS_IN_A_TICK {
            let (id, priority) = (rng.u32(..TIMERS as u32), now + rng.u32(1..LONGEST));
            let was_set = deadlines[id as usize].take().is_some_and(|deadline| pending.remove(&(deadline, id)));
            if was_set && rng.bool() {
                calls.push(Call::Cancel { id });
            } else {
                calls.push(if was_set { Call::Change { id, priority } } else { Call::Push { id, priority } });
                deadlines[id as usize] = Some(priority);
                pending.insert((priority, id));
            }
        }
        while pending.first().is_some_and(|&(deadline, _)| deadline == now) {
            pending.pop_first();
            calls.push(Call::Pop);
        }
    }
    Script { calls, ids: TIMERS, span: (LONGEST + 1).into() }
}
