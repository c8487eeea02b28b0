//! The pushes and pops of real searches, without the searches.
//!
//! The priorities that come out do not depend on how ties are broken, so every queue gets exactly the same calls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use harness::{Bench, Outcome, Result, Suite, mix};

use crate::inputs::{self, AStar, Dijkstra, GENERATED, GRIDS, Method, ROADS, Searches};
use crate::pathfind::search::{Network, Node};
use crate::queues::{Hints, Queue, Workload, enter_all};
use crate::recording::{Call, Recording, largest_priority};

pub fn register(suite: &mut Suite) {
    for name in GRIDS {
        suite.row(format!("replay/dijkstra/grid/{name}"), move |bench| {
            Replay::of(inputs::grid_searches(&bench, name, Dijkstra)?).race(bench)
        });
        suite.row(format!("replay/a-star/grid/{name}"), move |bench| {
            Replay::of(inputs::grid_searches(&bench, name, AStar)?).race(bench)
        });
    }
    for name in ROADS {
        suite.row(format!("replay/dijkstra/roads/{name}"), move |bench| {
            Replay::of(inputs::road_searches(&bench, name)?).race(bench)
        });
    }
    for name in [ROADS[0], GENERATED] {
        suite.row(format!("replay/k-core/roads/{name}"), move |bench| peel(&inputs::roads(&bench, name)?).race(bench));
    }
}

/// One search's calls, in the form that is quickest to read.
struct Script {
    entries: Vec<(u32, u32)>,
    /// For each pop, how many of `entries` are pushed between the pop before and this one.
    pushes_before_pop: Vec<u32>,
}

impl Script {
    fn new(recording: &Recording) -> Self {
        let runs = recording.calls.split_inclusive(|call| matches!(call, Call::Pop { .. }));
        Self {
            entries: recording.entries().collect(),
            pushes_before_pop: runs.map(|run| run.len() as u32 - 1).collect(),
        }
    }
}

struct Replay {
    scripts: Vec<Script>,
    hints: Hints,
}

impl Replay {
    fn new(recordings: &[Recording], span: u64, goes_back: bool) -> Self {
        let hints = Hints { span, goes_back, largest_priority: largest_priority(recordings), ..Hints::default() };
        Self { scripts: recordings.iter().map(Script::new).collect(), hints }
    }

    fn of(searches: Searches<impl Method>) -> Self {
        Self::new(&searches.recordings, searches.method.span(), false)
    }

    fn race(&self, bench: Bench) -> Result<Outcome> {
        enter_all(bench.ops(self.scripts.iter().map(|script| script.entries.len()).sum()), self).run()
    }
}

impl Workload for Replay {
    fn hints(&self) -> Hints {
        self.hints
    }

    fn start(&self, mut queue: impl Queue) -> impl FnMut() -> u64 {
        move || {
            let (mut checksum, mut values) = (0, 0);
            for script in &self.scripts {
                queue.clear();
                let mut entries = script.entries.as_slice();
                for &pushes in &script.pushes_before_pop {
                    let (run, rest) = entries.split_at(pushes as usize);
                    entries = rest;
                    for &(priority, value) in run {
                        queue.push(priority, value);
                    }
                    let (priority, value) = queue.pop().expect("the recorded pop found an entry");
                    checksum = mix(checksum, priority.into());
                    values ^= value;
                }
            }
            // Which values come out depends on ties, but each queue must still fetch them.
            black_box(values);
            checksum
        }
    }
}

/// Records k-core peeling: remove a node of the least degree, and push its neighbours again with one less.
fn peel(graph: &impl Network) -> Replay {
    let nodes = 0..graph.node_count() as Node;
    let mut degrees = Vec::from_iter(nodes.clone().map(|node| Some(graph.arcs(node).count() as u32)));
    let span = u64::from(degrees.iter().flatten().max().expect("the graph has a node") + 1);

    let mut recording = Recording::default();
    let mut queue = recording.of(BinaryHeap::<Reverse<u64>>::new());
    for (node, &degree) in nodes.zip(degrees.iter().flatten()) {
        queue.push(degree, node);
    }
    while let Some((_, node)) = queue.pop() {
        if degrees[node as usize].take().is_some() {
            for (neighbour, _) in graph.arcs(node) {
                if let Some(degree) = &mut degrees[neighbour as usize] {
                    *degree -= 1;
                    queue.push(*degree, neighbour);
                }
            }
        }
    }
    drop(queue);
    Replay::new(&[recording], span, true)
}
