//! Networks with `f64` weights, and the search on them.

use std::f64::consts::SQRT_2;

use fastrand::Rng;

use super::queues::Heap;
use crate::inputs::Query;
use crate::pathfind::graph::Graph;
use crate::pathfind::grid::{Grid, STRAIGHT};
use crate::pathfind::search::{Network, Node};
use crate::queues::Queue;
use crate::recording::Recording;

/// Nodes joined by arcs with `f64` weights.
pub trait FloatNetwork {
    /// Whether `estimate` is ever more than 0.
    const A_STAR: bool = false;

    fn node_count(&self) -> usize;
    fn arcs(&self, node: Node) -> impl Iterator<Item = (Node, f64)>;

    /// A lower bound of each node's distance to the query's goal.
    fn estimate(&self, _: Query) -> impl Fn(Node) -> f64 {
        |_| 0.0
    }
}

/// Roads whose weights are travel times: each length is divided by a random speed, so that every bit is in use.
pub struct TravelTimes {
    starts: Vec<u32>,
    arcs: Vec<(Node, f64)>,
}

impl TravelTimes {
    pub fn new(graph: &Graph) -> Self {
        let mut rng = Rng::with_seed(1);
        let (mut starts, mut arcs) = (vec![0], Vec::new());
        for node in 0..graph.node_count() as Node {
            arcs.extend(graph.arcs(node).map(|(to, length)| (to, f64::from(length) / (10.0 + 5.0 * rng.f64()))));
            starts.push(arcs.len() as u32);
        }
        Self { starts, arcs }
    }
}

impl FloatNetwork for TravelTimes {
    fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn arcs(&self, node: Node) -> impl Iterator<Item = (Node, f64)> {
        let [start, end] = [node, node + 1].map(|node| self.starts[node as usize] as usize);
        self.arcs[start..end].iter().copied()
    }
}

/// A grid whose steps cost 1 and the square root of 2.
pub struct Octile<'a, const A_STAR: bool>(pub &'a Grid);

impl<const A_STAR: bool> FloatNetwork for Octile<'_, A_STAR> {
    const A_STAR: bool = A_STAR;

    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    fn arcs(&self, node: Node) -> impl Iterator<Item = (Node, f64)> {
        self.0.arcs(node).map(|(to, cost)| (to, [SQRT_2, 1.0][usize::from(cost == STRAIGHT)]))
    }

    fn estimate(&self, query: Query) -> impl Fn(Node) -> f64 {
        let goal = self.0.cell(query.goal.expect("a search on a grid has a goal"));
        move |node| {
            if !A_STAR {
                return 0.0;
            }
            let cell = self.0.cell(node);
            let (across, down) = (cell.x.abs_diff(goal.x), cell.y.abs_diff(goal.y));
            f64::from(across.max(down)) + f64::from(across.min(down)) * (SQRT_2 - 1.0)
        }
    }
}

/// Marks a node as visited. No later route replaces it, not even one that rounding makes shorter.
const VISITED: f64 = f64::NEG_INFINITY;

/// Searches one network any number of times, in the same memory.
pub struct FloatSearch<'a, N> {
    network: &'a N,
    distances: Vec<f64>,
    touched: Vec<Node>,
}

impl<'a, N: FloatNetwork> FloatSearch<'a, N> {
    pub fn new(network: &'a N) -> Self {
        Self { network, distances: vec![f64::INFINITY; network.node_count()], touched: Vec::new() }
    }

    /// Returns a checksum of the goal's distance, or without a goal of all distances. Ties do not change it.
    pub fn run(&mut self, queue: &mut impl Queue<f64>, query: Query) -> u64 {
        let (distances, estimate) = (self.distances.as_mut_slice(), self.network.estimate(query));
        self.touched.drain(..).for_each(|node| distances[node as usize] = f64::INFINITY);
        queue.clear();

        let mut checksum = 0_u64;
        distances[query.start as usize] = 0.0;
        self.touched.push(query.start);
        queue.push(estimate(query.start), query.start);
        while let Some((_, node)) = queue.pop() {
            let distance = std::mem::replace(&mut distances[node as usize], VISITED);
            if distance == VISITED {
                continue;
            }
            if Some(node) == query.goal {
                // Routes of the same length differ in their last bits.
                return (distance * 1e3).round() as u64;
            }
            checksum = checksum.wrapping_add(distance.to_bits());
            for (next, weight) in self.network.arcs(node) {
                let found = distance + weight;
                if found < distances[next as usize] {
                    distances[next as usize] = found;
                    self.touched.push(next);
                    queue.push(if N::A_STAR { found + estimate(next) } else { found }, next);
                }
            }
        }
        if query.goal.is_some() { 0 } else { checksum }
    }
}

/// The calls that each search makes to a `BinaryHeap`.
pub fn record(network: &impl FloatNetwork, queries: &[Query]) -> Vec<Recording<f64>> {
    let mut search = FloatSearch::new(network);
    let recordings = queries.iter().map(|&query| {
        let mut recording = Recording::default();
        search.run(&mut recording.of(Heap::new()), query);
        recording
    });
    recordings.collect()
}
