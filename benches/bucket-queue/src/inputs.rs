//! The maps and road graphs, real and generated, and the searches to run on them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use harness::{Bench, Result};

use crate::pathfind::graph::{Arc, Graph};
use crate::pathfind::grid::{A_STAR_SPAN, Grid, Terrain};
use crate::pathfind::search::{Frontier, Network, Node, Search};
use crate::pathfind::{input, scenario};
use crate::queues::Queue;
use crate::recording::Recording;

/// The input that needs no files.
pub(crate) const GENERATED: &str = "generated";

/// A city, rooms, a game's map, and scattered obstacles.
pub(crate) const GRIDS: [&str; 5] = ["Berlin_0_1024", "8room_000", "Aftershock", "random512-10-0", GENERATED];
pub(crate) const ROADS: [&str; 4] = ["USA-road-d.NY", "rome99", "bremen_time", GENERATED];

/// A pass has searches until they have made this many pushes, far more than a branch predictor can learn.
const PUSHES: usize = 200_000;

/// A search from `start`, to `goal` or else to every node.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub start: Node,
    pub goal: Option<Node>,
}

/// A way to search a network.
pub(crate) trait Method {
    type Network: Network;

    fn network(&self) -> &Self::Network;
    fn span(&self) -> u64;

    /// A lower bound of each node's distance to the query's goal.
    fn estimate(&self, query: Query) -> impl Fn(Node) -> u64;
}

pub(crate) struct Dijkstra<N>(pub N);

impl<N: Network> Method for Dijkstra<N> {
    type Network = N;

    fn network(&self) -> &N {
        &self.0
    }

    fn span(&self) -> u64 {
        self.0.dijkstra_span()
    }

    fn estimate(&self, _: Query) -> impl Fn(Node) -> u64 {
        |_| 0
    }
}

pub(crate) struct AStar(pub Grid);

impl Method for AStar {
    type Network = Grid;

    fn network(&self) -> &Grid {
        &self.0
    }

    fn span(&self) -> u64 {
        A_STAR_SPAN
    }

    fn estimate(&self, query: Query) -> impl Fn(Node) -> u64 {
        self.0.estimate_to(query.goal.expect("A* has a goal"))
    }
}

/// The searches of one pass, and the calls that they make to a `BinaryHeap`.
pub(crate) struct Searches<M> {
    pub method: M,
    pub queries: Vec<Query>,
    pub recordings: Vec<Recording>,
}

impl<M: Method> Searches<M> {
    fn new(method: M, candidates: impl IntoIterator<Item = Query>) -> Self {
        let mut searches = Self { method, queries: Vec::new(), recordings: Vec::new() };
        for query in candidates {
            let mut recording = Recording::default();
            let frontier = Narrowed(recording.of(BinaryHeap::<Reverse<u64>>::new()));
            let estimate = searches.method.estimate(query);
            Search::new(searches.method.network(), frontier).run(query.start, query.goal, estimate);
            searches.queries.push(query);
            searches.recordings.push(recording);
            if searches.recordings.iter().map(Recording::pushes).sum::<usize>() >= PUSHES {
                break;
            }
        }
        searches
    }
}

/// Lets a search use a queue of 32-bit priorities, which are enough for these inputs and suit the heaps best.
pub(crate) struct Narrowed<Q>(pub Q);

impl<Q: Queue> Frontier for Narrowed<Q> {
    #[inline(always)]
    fn push(&mut self, priority: u64, node: Node) {
        self.0.push(priority.try_into().expect("distances fit 32 bits"), node);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, Node)> {
        self.0.pop().map(|(priority, node)| (priority.into(), node))
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

/// A random sample of the problems that were published with a map.
pub(crate) fn grid_searches<M: Method>(bench: &Bench, name: &str, method: fn(Grid) -> M) -> Result<Searches<M>> {
    let (grid, queries) = grid_problems(bench, name)?;
    Ok(Searches::new(method(grid), queries))
}

/// A map, and its problems in random order.
pub(crate) fn grid_problems(bench: &Bench, name: &str) -> Result<(Grid, Vec<Query>)> {
    let mut rng = Rng::with_seed(1);
    let (grid, mut ends): (Grid, Vec<_>) = if name == GENERATED {
        const SIDE: u32 = 384;
        let grid = Grid::new(
            SIDE,
            (0..SIDE * SIDE).map(|_| if rng.u8(..5) > 0 { Terrain::Ground } else { Terrain::Wall }).collect(),
        );
        let mut cell = || grid.cell(rng.u32(..SIDE * SIDE));
        let ends = (0..1_000).map(|_| (cell(), cell())).collect();
        (grid, ends)
    } else {
        let grid = input::read(&bench.data(format!("grids/{name}.map"))?, Grid::parse)?;
        let problems =
            input::read(&bench.data(format!("grids/{name}.map.scen"))?, |text| scenario::parse(text, &grid))?;
        (grid, problems.iter().map(|problem| (problem.start, problem.goal)).collect())
    };
    ends.retain(|&(start, goal)| !grid.is_wall(start) && !grid.is_wall(goal));
    rng.shuffle(&mut ends);
    let queries = ends.iter().map(|&(start, goal)| Query { start: grid.node(start), goal: Some(grid.node(goal)) });
    let queries = Vec::from_iter(queries);
    Ok((grid, queries))
}

/// Searches to every node: from the lowest id, and then from random ones.
pub(crate) fn road_searches(bench: &Bench, name: &str) -> Result<Searches<Dijkstra<Graph>>> {
    let graph = roads(bench, name)?;
    let (mut rng, nodes) = (Rng::with_seed(1), graph.node_count() as Node);
    let starts = std::iter::successors(Some(0), |_| Some(rng.u32(..nodes)));
    Ok(Searches::new(Dijkstra(graph), starts.map(|start| Query { start, goal: None })))
}

pub(crate) fn roads(bench: &Bench, name: &str) -> Result<Graph> {
    if name == GENERATED {
        return Ok(generated_roads());
    }
    input::read(&bench.data(format!("roads/{name}.gr"))?, Graph::parse)
}

/// A square lattice of two-way streets. Three in ten are missing, most are short, and a few are very long.
fn generated_roads() -> Graph {
    const SIDE: u64 = 256;
    let mut rng = Rng::with_seed(1);
    let mut arcs = Vec::new();
    for from in 0..SIDE * SIDE {
        let east = (from % SIDE + 1 < SIDE).then_some(from + 1);
        let south = (from / SIDE + 1 < SIDE).then_some(from + SIDE);
        for to in east.into_iter().chain(south) {
            if rng.u8(..10) >= 3 {
                let longest = 1 << rng.u8(9..=15).min(rng.u8(9..=15));
                let weight = rng.u32(1..longest);
                arcs.extend([Arc { from, to, weight }, Arc { from: to, to: from, weight }]);
            }
        }
    }
    Graph::new(arcs, None)
}
