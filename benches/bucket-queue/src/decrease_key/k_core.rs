//! Core numbers: remove a node of the least degree, and lower the degree of each neighbour that is above it.
//!
//! A node's degree when it is removed is its core number, however ties were broken.

use bucket_queue::{BucketQueue, Config, IndexedQueue, PopOrder};
use fastrand::Rng;
use harness::{Bench, OURS, Outcome, Race, Result, Suite, mix};

use super::queues::{Keyed, KeyedQueue, Mapped, Orx};
use crate::inputs::{self, GENERATED, ROADS};
use crate::pathfind::graph::{Arc, Graph};
use crate::pathfind::search::{Network, Node};
use crate::queues::{Hints, Queue, Workload, enter, enter_peers};

pub fn register(suite: &mut Suite) {
    for name in [ROADS[0], GENERATED] {
        suite.row(format!("k-core/roads/{name}"), move |bench| Cores::new(inputs::roads(&bench, name)?).race(bench));
    }
    suite.row(format!("k-core/social/{GENERATED}"), |bench| Cores::new(social()).race(bench));
}

/// Each new member befriends up to 16 others, chosen by how many friends they have, so that a few have very many.
fn social() -> Graph {
    const MEMBERS: u64 = 20_000;
    let mut rng = Rng::with_seed(1);
    let mut arcs: Vec<Arc> = Vec::new();
    for from in 1..MEMBERS {
        let earlier = arcs.len();
        for _ in 0..rng.u8(1..=16) {
            let to = rng.choice(&arcs[..earlier]).map_or(0, |arc| arc.to);
            arcs.extend([Arc { from, to, weight: 1 }, Arc { from: to, to: from, weight: 1 }]);
        }
    }
    Graph::new(arcs, None)
}

struct Cores {
    /// Every arc has a reverse.
    graph: Graph,
    degrees: Vec<u32>,
    largest: u32,
}

impl Cores {
    fn new(graph: Graph) -> Self {
        let degrees = Vec::from_iter((0..graph.node_count() as Node).map(|node| graph.arcs(node).count() as u32));
        let largest = *degrees.iter().max().expect("the graph has a node");
        Self { graph, degrees, largest }
    }

    fn race(&self, bench: Bench) -> Result<Outcome> {
        // Newest first, as radix-heap and bucket_queue pop. That node's neighbours are still in the cache.
        let (nodes, config) = (self.degrees.len(), Config::new().span(self.hints().span).pop_order(PopOrder::Lifo));
        let mut race = bench.ops(nodes);
        race = self.enter_keyed(race, OURS, move || IndexedQueue::<u32>::with_config(config));
        race = enter(race, "ours, BucketQueue", self, move || BucketQueue::with_config(config));
        race = self.enter_keyed(race, "priority-queue", Mapped::default);
        race = self.enter_keyed(race, "keyed_priority_queue", Keyed::default);
        race = self.enter_keyed(race, "orx-priority-queue", move || Orx::with_index_bound(nodes));
        enter_peers(race, self).reused("plain arrays", Arrays::default, |arrays| arrays.peel(self)).run()
    }

    fn enter_keyed<'a, Q: KeyedQueue + 'a>(&'a self, race: Race<'a>, name: &str, new: impl Fn() -> Q + 'a) -> Race<'a> {
        let pass = |(queue, degrees): &mut (Q, Vec<u32>)| {
            queue.clear();
            degrees.clone_from(&self.degrees);
            (0..).zip(&self.degrees).for_each(|(node, &degree)| queue.push(node, degree));
            while let Some((_, node)) = queue.pop() {
                self.remove(node, degrees, |neighbour, degree| queue.decrease(neighbour, degree));
            }
            checksum(degrees)
        };
        race.reused(name, move || (new(), Vec::new()), pass)
    }

    /// Calls `lowered` with each neighbour whose degree falls, and its new degree.
    #[inline(always)]
    fn remove(&self, node: Node, degrees: &mut [u32], mut lowered: impl FnMut(Node, u32)) {
        let core = degrees[node as usize];
        for (neighbour, _) in self.graph.arcs(node) {
            let degree = &mut degrees[neighbour as usize];
            if *degree > core {
                *degree -= 1;
                lowered(neighbour, *degree);
            }
        }
    }
}

fn checksum(cores: &[u32]) -> u64 {
    cores.iter().map(|&core| core.into()).fold(0, mix)
}

/// A queue without ids gets a new entry for each lowered degree.
impl Workload for Cores {
    fn hints(&self) -> Hints {
        Hints { span: u64::from(self.largest) + 1, largest_priority: self.largest, ..Hints::default() }
    }

    fn start(&self, mut queue: impl Queue) -> impl FnMut() -> u64 {
        let mut degrees = Vec::new();
        move || {
            queue.clear();
            degrees.clone_from(&self.degrees);
            (0..).zip(&self.degrees).for_each(|(node, &degree)| queue.push(degree, node));
            // Once every node is removed, the entries that are left are all old ones.
            let mut left = degrees.len();
            while left > 0 {
                let (degree, node) = queue.pop().expect("each node has an entry");
                if degree == degrees[node as usize] {
                    self.remove(node, &mut degrees, |neighbour, degree| queue.push(degree, neighbour));
                    left -= 1;
                }
            }
            checksum(&degrees)
        }
    }
}

/// The nodes, kept sorted by degree. It works only because a degree falls by one at a time.
#[derive(Default)]
struct Arrays {
    degrees: Vec<u32>,
    sorted: Vec<Node>,
    /// Where each node is in `sorted`.
    places: Vec<u32>,
    /// Where the nodes of each degree start in `sorted`.
    starts: Vec<u32>,
}

impl Arrays {
    fn peel(&mut self, cores: &Cores) -> u64 {
        self.degrees.clone_from(&cores.degrees);
        self.sort(cores.largest);
        let Self { degrees, sorted, places, starts } = self;
        for next in 0..sorted.len() {
            cores.remove(sorted[next], degrees, |node, degree| {
                // The node swaps with the first of its old degree, whose range then starts one later.
                let (start, place) = (&mut starts[degree as usize + 1], places[node as usize]);
                let first = std::mem::replace(&mut sorted[*start as usize], node);
                sorted[place as usize] = first;
                (places[first as usize], places[node as usize]) = (place, *start);
                *start += 1;
            });
        }
        checksum(degrees)
    }

    /// A counting sort, which fills each degree's range from its end.
    fn sort(&mut self, largest: u32) {
        let Self { degrees, sorted, places, starts } = self;
        sorted.resize(degrees.len(), 0);
        places.resize(degrees.len(), 0);
        starts.clear();
        starts.resize(largest as usize + 1, 0);
        degrees.iter().for_each(|&degree| starts[degree as usize] += 1);
        (1..starts.len()).for_each(|degree| starts[degree] += starts[degree - 1]);
        for ((node, &degree), place) in (0..).zip(&*degrees).zip(places) {
            starts[degree as usize] -= 1;
            *place = starts[degree as usize];
            sorted[*place as usize] = node;
        }
    }
}
