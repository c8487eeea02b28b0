//! The calls of searches, floods and random keys, without the code that made them.

use fastrand::Rng;
use harness::{Bench, Outcome, Result, Suite};

use super::floats::{self, TravelTimes};
use super::queues::{Heap, Number, enter_all};
use super::terrain;
use crate::inputs::{self, AStar, GENERATED, GRIDS, Method, Query, ROADS};
use crate::pathfind::search::{Frontier, Node, Search};
use crate::queues::{Hints, Queue, Workload};
use crate::recording::{Call, Recording, Script, play};

pub fn register(suite: &mut Suite) {
    for name in ROADS {
        suite.row(format!("wide/dijkstra/{name}"), move |bench| {
            let searches = inputs::road_searches(&bench, name)?;
            race(bench, &floats::record(&TravelTimes::new(&searches.method.0), &searches.queries))
        });
    }
    for name in [GRIDS[0], GRIDS[3], GENERATED] {
        suite.row(format!("wide/a-star/{name}"), move |bench| {
            let searches = inputs::grid_searches(&bench, name, AStar)?;
            race(bench, &Vec::from_iter(searches.queries.iter().map(|&query| a_star(&searches.method, query))))
        });
    }
    // A flood fills each hollow to its rim, and a watershed goes down into it.
    suite.row("wide/terrain/flood", |bench| race(bench, &[terrain::flood(f32::max)]));
    suite.row("wide/terrain/watershed", |bench| race(bench, &[terrain::flood(|_, height| height)]));
    for entries in [1_000, 500_000] {
        suite.row(format!("wide/random/{entries}"), move |bench| race(bench, &[random(entries)]));
    }
}

fn race<P: Number>(bench: Bench, recordings: &[Recording<P>]) -> Result<Outcome> {
    let replay =
        Replay { scripts: recordings.iter().map(Script::new).collect(), goes_back: recordings.iter().any(goes_back) };
    enter_all(bench.ops(recordings.iter().map(Recording::pushes).sum()), &replay).run()
}

/// Whether any push is below the last pop.
fn goes_back<P: Number>(recording: &Recording<P>) -> bool {
    let (mut heap, mut last) = (Heap::new(), None);
    recording.calls.iter().any(|&call| match call {
        Call::Push { priority, value } => {
            Queue::push(&mut heap, priority, value);
            Some(priority.bits()) < last
        }
        Call::Pop { .. } => {
            last = Queue::pop(&mut heap).map(|(priority, _): (P, _)| priority.bits());
            false
        }
    })
}

struct Replay<P> {
    scripts: Vec<Script<P>>,
    goes_back: bool,
}

impl<P: Number> Workload<P> for Replay<P> {
    fn hints(&self) -> Hints {
        Hints { goes_back: self.goes_back, ..Hints::default() }
    }

    fn start(&self, mut queue: impl Queue<P>) -> impl FnMut() -> u64 {
        move || play(&self.scripts, &mut queue, |priority| priority.bits().into())
    }
}

/// A* that takes, of the cells that look equally good, the one nearest to the goal.
fn a_star(method: &AStar, query: Query) -> Recording<(u32, u32)> {
    let (mut recording, estimate) = (Recording::default(), method.estimate(query));
    let frontier = NearestFirst { queue: recording.of(Heap::new()), estimate: &estimate };
    Search::new(method.network(), frontier).run(query.start, query.goal, &estimate);
    recording
}

struct NearestFirst<Q, E> {
    queue: Q,
    estimate: E,
}

impl<Q: Queue<(u32, u32)>, E: Fn(Node) -> u64> Frontier for NearestFirst<Q, E> {
    fn push(&mut self, priority: u64, node: Node) {
        let pair = [priority, (self.estimate)(node)].map(|half| half.try_into().expect("distances fit 32 bits"));
        self.queue.push(pair.into(), node);
    }

    fn pop(&mut self) -> Option<(u64, Node)> {
        self.queue.pop().map(|((priority, _), node)| (priority.into(), node))
    }

    fn clear(&mut self) {
        self.queue.clear();
    }
}

/// Three calls in four are pushes until the queue holds `entries`, and then one in four until it is empty.
/// A small queue goes through that many times.
fn random(entries: usize) -> Recording<u64> {
    let (mut rng, mut calls) = (Rng::with_seed(1), Vec::new());
    while calls.len() < 200_000 {
        let (mut held, mut growing) = (0, true);
        while growing || held > 0 {
            if held == 0 || (rng.u8(..4) > 0) == growing {
                calls.push(Call::Push { priority: rng.u64(..), value: calls.len() as u32 });
                held += 1;
            } else {
                calls.push(Call::Pop { value: 0 }); // A replay does not read it.
                held -= 1;
            }
            growing &= held < entries;
        }
    }
    Recording { calls }
}
