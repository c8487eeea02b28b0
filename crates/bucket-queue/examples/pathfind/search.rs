//! A* and Dijkstra's algorithm, which is A* with an estimate of 0.

use bucket_queue::BucketQueue;

/// A cell or junction, numbered from 0.
pub(crate) type Node = u32;

/// The most nodes that a file may have. With 32-bit weights, no distance can then overflow.
pub(crate) const MAX_NODES: u32 = 1 << 28;

const UNREACHED: u64 = u64::MAX;

/// Nodes joined by weighted arcs.
pub(crate) trait Network {
    fn node_count(&self) -> usize;

    /// No arc weighs more than this.
    fn largest_weight(&self) -> u32;

    /// The head and weight of each arc that leaves `node`.
    fn arcs(&self, node: Node) -> impl Iterator<Item = (Node, u32)>;

    /// How many priorities Dijkstra's algorithm can have in its queue at once.
    fn dijkstra_span(&self) -> u64 {
        u64::from(self.largest_weight()) + 1
    }
}

/// The queue of nodes to visit. It is a trait so that the benchmarks can run the same search on other queues.
pub(crate) trait Frontier {
    fn push(&mut self, priority: u64, node: Node);
    fn pop(&mut self) -> Option<(u64, Node)>;
    fn clear(&mut self);
}

impl Frontier for BucketQueue<u64, Node> {
    fn push(&mut self, priority: u64, node: Node) {
        BucketQueue::push(self, priority, node);
    }

    fn pop(&mut self) -> Option<(u64, Node)> {
        BucketQueue::pop(self)
    }

    fn clear(&mut self) {
        BucketQueue::clear(self);
    }
}

/// Searches one network any number of times, in the same memory.
#[derive(Debug)]
pub(crate) struct Search<'a, N, F> {
    network: &'a N,
    frontier: F,
    distances: Vec<u64>,
    /// The nodes that have a distance, some more than once, so that a short search need not reset them all.
    touched: Vec<Node>,
}

impl<'a, N: Network, F: Frontier> Search<'a, N, F> {
    pub(crate) fn new(network: &'a N, frontier: F) -> Self {
        Self { network, frontier, distances: vec![UNREACHED; network.node_count()], touched: Vec::new() }
    }

    /// Searches from `start` and returns the distance to `goal`. Without a goal it visits all that it can reach.
    ///
    /// `estimate` gives a lower bound of a node's distance to the goal.
    pub(crate) fn run(&mut self, start: Node, goal: Option<Node>, estimate: impl Fn(Node) -> u64) -> Option<u64> {
        let Self { network, frontier, distances, touched } = self;
        let distances = distances.as_mut_slice();
        for node in touched.drain(..) {
            distances[node as usize] = UNREACHED;
        }
        frontier.clear();

        distances[start as usize] = 0;
        touched.push(start);
        frontier.push(estimate(start), start);
        while let Some((priority, node)) = frontier.pop() {
            let distance = distances[node as usize];
            if priority > distance + estimate(node) {
                continue; // A shorter way to this node was found after this entry was pushed.
            }
            if Some(node) == goal {
                return Some(distance);
            }
            for (next, weight) in network.arcs(node) {
                let found = distance + u64::from(weight);
                if found < distances[next as usize] {
                    distances[next as usize] = found;
                    touched.push(next);
                    frontier.push(found + estimate(next), next);
                }
            }
        }
        None
    }

    /// Each node that the last search reached, with the shortest distance that it found.
    pub(crate) fn reached(&self) -> impl Iterator<Item = (Node, u64)> {
        (0..).zip(self.distances.iter().copied()).filter(|&(_, distance)| distance != UNREACHED)
    }

    /// The route that the last search found, from `goal` back to the start.
    ///
    /// It retraces the distances, so every arc must have a reverse of the same, positive weight, as on a grid.
    pub(crate) fn route_from(&self, goal: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(goal), |&node| {
            let distance = self.distances[node as usize];
            let leads_here = |&(from, weight): &(Node, u32)| {
                self.distances[from as usize].checked_add(weight.into()) == Some(distance)
            };
            self.network.arcs(node).find(leads_here).map(|(from, _)| from)
        })
    }
}
