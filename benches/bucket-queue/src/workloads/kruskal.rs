//! Kruskal's algorithm, which pushes every edge and then pops them from the lightest.

use harness::Suite;

use super::items::ByCost;
use crate::heaps::{Heap, Work, race};
use crate::inputs;
use crate::pathfind::search::{Network, Node};

type Edge = ByCost<u32, (Node, Node)>;

pub fn register(suite: &mut Suite) {
    suite.row("workloads/kruskal/den520d", |bench| {
        let work = Kruskal::new(&inputs::grid_problems(&bench, "den520d")?.0);
        race(bench, &work)
    });
    for name in ["rome99", "bremen_time"] {
        suite.row(format!("workloads/kruskal/{name}"), move |bench| {
            let work = Kruskal::new(&inputs::roads(&bench, name)?);
            race(bench, &work)
        });
    }
}

struct Kruskal {
    nodes: Node,
    edges: Vec<Edge>,
}

impl Kruskal {
    fn new(network: &impl Network) -> Self {
        let nodes = network.node_count() as Node;
        let arcs = (0..nodes).flat_map(|from| network.arcs(from).map(move |(to, weight)| ByCost(weight, (from, to))));
        Self { nodes, edges: arcs.filter(|ByCost(_, (from, to))| from < to).collect() }
    }
}

impl Work for Kruskal {
    type Item = Edge;

    fn ops(&self) -> usize {
        self.edges.len()
    }

    fn start<H: Heap<Edge>>(&self) -> impl FnMut() -> u64 {
        || {
            let (mut heap, mut parents, mut total) = (H::default(), Vec::from_iter(0..self.nodes), 0);
            self.edges.iter().for_each(|&edge| heap.push(edge));
            while let Some(ByCost(weight, (from, to))) = heap.pop() {
                let (from, to) = (root(&mut parents, from), root(&mut parents, to));
                if from != to {
                    parents[from.max(to) as usize] = from.min(to);
                    total += u64::from(weight);
                }
            }
            total
        }
    }
}

fn root(parents: &mut [Node], mut node: Node) -> Node {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}
