//! The pushes and pops of real searches, without the searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use harness::{Bench, Outcome, Result, Suite};

use crate::inputs::{self, AStar, Dijkstra, GENERATED, GRIDS, Method, ROADS, Searches};
use crate::pathfind::search::{Network, Node};
use crate::queues::{Hints, Queue, Workload, enter_all};
use crate::recording::{Recording, Script, largest_priority, play};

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
        move || play(&self.scripts, &mut queue, u64::from)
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
