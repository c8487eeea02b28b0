//! The two jobs: checking a scenario's lengths with A*, and measuring a graph with Dijkstra's algorithm.

use std::cmp::Reverse;

use bucket_queue::{BucketQueue, Config, PopOrder};

use super::graph::Graph;
use super::grid::{A_STAR_SPAN, Cell, Grid, STRAIGHT};
use super::scenario::Problem;
use super::search::{Network, Search};

/// Some lengths are published with only two decimals.
const TOLERANCE: f64 = 0.01;

/// How a scenario's problems came out.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Results {
    pub(crate) matched: usize,
    /// Those that start or end on a wall.
    pub(crate) skipped: Vec<Problem>,
    /// Those with another length than the published one, or with no route at all.
    pub(crate) wrong: Vec<(Problem, Option<f64>)>,
    pub(crate) longest: Option<Route>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Route {
    pub(crate) problem: Problem,
    pub(crate) length: f64,
    /// From start to goal.
    pub(crate) cells: Vec<Cell>,
}

pub(crate) fn scenario(grid: &Grid, problems: impl IntoIterator<Item = Problem>) -> Results {
    // Of cells that look equally good, the newest is the nearest to the goal, so taking it first saves work.
    let queue = BucketQueue::with_config(Config::new().span(A_STAR_SPAN).pop_order(PopOrder::Lifo));
    let mut search = Search::new(grid, queue);
    let mut results = Results::default();
    for problem in problems {
        if problem.touches_wall(grid) {
            results.skipped.push(problem);
            continue;
        }
        let goal = grid.node(problem.goal);
        let distance = search.run(grid.node(problem.start), Some(goal), grid.estimate_to(goal));
        let length = distance.map(|distance| distance as f64 / f64::from(STRAIGHT));
        match length {
            Some(length) if (length - problem.length).abs() <= TOLERANCE => results.matched += 1,
            _ => results.wrong.push((problem, length)),
        }
        if let Some(length) = length
            && results.longest.as_ref().is_none_or(|longest| length > longest.length)
        {
            let mut cells = Vec::from_iter(search.route_from(goal).map(|node| grid.cell(node)));
            cells.reverse();
            results.longest = Some(Route { problem, length, cells });
        }
    }
    results
}

/// What can be reached from a graph's lowest id.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    pub(crate) start_id: u64,
    /// The start counts too.
    pub(crate) nodes: usize,
    pub(crate) farthest_id: u64,
    pub(crate) farthest_distance: u64,
    pub(crate) sum_of_distances: u128,
}

pub(crate) fn graph(graph: &Graph) -> Reach {
    let mut search = Search::new(graph, BucketQueue::with_span(graph.dijkstra_span()));
    search.run(0, None, |_| 0);
    let farthest = search.reached().max_by_key(|&(node, distance)| (distance, Reverse(node)));
    let (farthest, farthest_distance) = farthest.expect("the start is reached");
    Reach {
        start_id: graph.id(0),
        nodes: search.reached().count(),
        farthest_id: graph.id(farthest),
        farthest_distance,
        sum_of_distances: search.reached().map(|(_, distance)| u128::from(distance)).sum(),
    }
}
