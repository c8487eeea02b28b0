//! Dijkstra's algorithm and A* on grids and roads, to the goal or given up early.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::marker::PhantomData;

use bucket_queue::{BucketHeap, OrderHint};
use fastrand::Rng;
use harness::{Bench, OURS, Outcome, Result, Suite, mix};

use super::items::{ByCost, ByTwoKeys};
use crate::heaps::{Heap, Work, race};
use crate::inputs::{self, GENERATED, Query};
use crate::pathfind::graph::Graph;
use crate::pathfind::grid::{Grid, STRAIGHT};
use crate::pathfind::search::{Network, Node};

/// A pass has searches until they have expanded this many nodes.
const EXPANSIONS: usize = 100_000;
/// The ends of a short problem are at most this many rows and columns apart.
const SHORT: u32 = 40;

type Alone = ByCost<u32, (u32, Node)>;
type AloneAsFloat = ByCost<f64, (u32, Node)>;
type ThenNode = Reverse<(u32, Node)>;
type ThenDeepest = ByTwoKeys<u32, Reverse<u32>, Node>;

pub fn register(suite: &mut Suite) {
    for map in ["den520d", "random512-10-0"] {
        for (length, is_short) in [("short", true), ("long", false)] {
            let name = |ways| format!("{ways}-ways/{length}/{map}");
            rows::<Alone, _>(suite, name(4), move |bench| grid(bench, map, is_short, FourWays));
            rows::<Alone, _>(suite, name(8), move |bench| grid(bench, map, is_short, |grid| grid));
        }
    }
    for name in inputs::ROADS {
        rows::<AloneAsFloat, _>(suite, format!("roads/{name}"), move |bench| roads(bench, name));
    }
    for pops in [5, 20, 50] {
        suite.row(format!("workloads/given-up/grid/{pops}"), move |bench| {
            let (map, queries) = grid(&bench, GENERATED, false, |grid| grid)?;
            race(bench, &Searches::<ThenNode, _, false>::new(map, queries, pops))
        });
        suite.row(format!("workloads/given-up/roads/{pops}"), move |bench| {
            let (map, queries) = roads(&bench, "rome99")?;
            race(bench, &Searches::<ThenNode, _, false>::new(map, queries, pops))
        });
    }
}

/// Both algorithms on one map, each by the cost alone, which is the order of `E`, and with a second key.
fn rows<E: Entry, M: Map>(
    suite: &mut Suite,
    name: String,
    input: impl Fn(&Bench) -> Result<(M, Vec<Query>)> + Copy + 'static,
) {
    suite.row(format!("workloads/dijkstra/by-cost/{name}"), move |bench| timed::<E, _, false>(input(&bench)?, bench));
    suite.row(format!("workloads/dijkstra/two-keys/{name}"), move |bench| {
        timed::<ThenNode, _, false>(input(&bench)?, bench)
    });
    suite.row(format!("workloads/a-star/by-cost/{name}"), move |bench| timed::<E, _, true>(input(&bench)?, bench));
    suite.row(format!("workloads/a-star/two-keys/{name}"), move |bench| {
        timed::<ThenDeepest, _, true>(input(&bench)?, bench)
    });
    if name.contains("ways") {
        suite.row(format!("expansions/by-cost/{name}"), move |bench| expansions::<E, _>(input(&bench)?, bench));
        suite.row(format!("expansions/two-keys/{name}"), move |bench| {
            expansions::<ThenDeepest, _>(input(&bench)?, bench)
        });
    }
}

fn timed<E: Entry, M: Map, const A_STAR: bool>((map, queries): (M, Vec<Query>), bench: Bench) -> Result<Outcome> {
    race(bench, &Searches::<E, M, A_STAR>::new(map, queries, usize::MAX))
}

fn expansions<E: Entry, M: Map>((map, queries): (M, Vec<Query>), bench: Bench) -> Result<Outcome> {
    let searches = Searches::<E, M, true>::new(map, queries, usize::MAX);
    let mut search = Search::<BucketHeap<E>>::new(&searches.map);
    searches.queries.iter().for_each(|&query| _ = search.run(&searches, query));
    bench.sizes([(OURS, search.expansions as u64), ("BinaryHeap", searches.expansions as u64)])
}

fn grid<M>(bench: &Bench, name: &str, is_short: bool, map: fn(Grid) -> M) -> Result<(M, Vec<Query>)> {
    let (grid, mut queries) = inputs::grid_problems(bench, name)?;
    queries.retain(|query| {
        let [start, goal] = [query.start, query.goal.unwrap_or(query.start)].map(|node| grid.cell(node));
        is_short == (start.x.abs_diff(goal.x).max(start.y.abs_diff(goal.y)) <= SHORT)
    });
    Ok((map(grid), queries))
}

fn roads(bench: &Bench, name: &str) -> Result<(Roads, Vec<Query>)> {
    let graph = inputs::roads(bench, name)?;
    let (mut rng, nodes) = (Rng::with_seed(1), graph.node_count() as Node);
    let queries = (0..2_000).map(|_| Query { start: rng.u32(..nodes), goal: Some(rng.u32(..nodes)) }).collect();
    let everywhere = Vec::from([Query { start: 0, goal: None }]);
    let survey =
        Searches::<ThenNode, _, false>::new(Roads { graph, from_landmark: Vec::new() }, everywhere, usize::MAX);
    let mut search = Search::<BinaryHeap<_>>::new(&survey.map);
    search.run(&survey, survey.queries[0]);
    let from_landmark = search.distances.iter().map(|&distance| distance.min(1 << 30)).collect();
    Ok((Roads { from_landmark, ..survey.map }, queries))
}

trait Map {
    fn nodes(&self) -> usize;
    fn steps(&self, node: Node) -> impl Iterator<Item = (Node, u32)>;
    /// A lower bound of each node's distance to `goal`.
    fn estimate(&self, goal: Node) -> impl Fn(Node) -> u32;
}

impl Map for Grid {
    fn nodes(&self) -> usize {
        self.node_count()
    }

    fn steps(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        self.arcs(node)
    }

    fn estimate(&self, goal: Node) -> impl Fn(Node) -> u32 {
        let estimate = self.estimate_to(goal);
        move |node| estimate(node) as u32
    }
}

/// A grid without diagonal steps, where each step costs 1.
struct FourWays(Grid);

impl Map for FourWays {
    fn nodes(&self) -> usize {
        self.0.node_count()
    }

    fn steps(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        self.0.arcs(node).map_while(|(next, cost)| (cost == STRAIGHT).then_some((next, 1)))
    }

    fn estimate(&self, goal: Node) -> impl Fn(Node) -> u32 {
        let goal = self.0.cell(goal);
        move |node| self.0.cell(node).x.abs_diff(goal.x) + self.0.cell(node).y.abs_diff(goal.y)
    }
}

/// The files have no coordinates, so the estimate comes from the distances from one node, by the triangle inequality.
struct Roads {
    graph: Graph,
    from_landmark: Vec<u32>,
}

impl Map for Roads {
    fn nodes(&self) -> usize {
        self.graph.node_count()
    }

    fn steps(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        self.graph.arcs(node)
    }

    fn estimate(&self, goal: Node) -> impl Fn(Node) -> u32 {
        move |node| self.from_landmark[goal as usize].saturating_sub(self.from_landmark[node as usize])
    }
}

/// A node that waits to be expanded.
trait Entry: Ord + OrderHint {
    fn new(total: u32, distance: u32, node: Node) -> Self;
    fn distance_and_node(self) -> (u32, Node);
}

impl<C: From<u32> + PartialOrd + OrderHint> Entry for ByCost<C, (u32, Node)> {
    fn new(total: u32, distance: u32, node: Node) -> Self {
        Self(total.into(), (distance, node))
    }

    fn distance_and_node(self) -> (u32, Node) {
        self.1
    }
}

/// Only for Dijkstra's algorithm, whose total is the distance.
impl Entry for ThenNode {
    fn new(_: u32, distance: u32, node: Node) -> Self {
        Self((distance, node))
    }

    fn distance_and_node(self) -> (u32, Node) {
        self.0
    }
}

impl Entry for ThenDeepest {
    fn new(total: u32, distance: u32, node: Node) -> Self {
        Self(total, Reverse(distance), node)
    }

    fn distance_and_node(self) -> (u32, Node) {
        (self.1.0, self.2)
    }
}

struct Searches<E, M, const A_STAR: bool> {
    map: M,
    queries: Vec<Query>,
    /// A search is given up after this many pops.
    most_pops: usize,
    /// Those of a pass on `BinaryHeap`.
    expansions: usize,
    entry: PhantomData<E>,
}

impl<E: Entry, M: Map, const A_STAR: bool> Searches<E, M, A_STAR> {
    fn new(map: M, candidates: Vec<Query>, most_pops: usize) -> Self {
        let mut search = Search::<BinaryHeap<E>>::new(&map);
        let mut searches = Self { map, queries: Vec::new(), most_pops, expansions: 0, entry: PhantomData };
        for query in candidates {
            search.run(&searches, query);
            searches.queries.push(query);
            if search.expansions >= EXPANSIONS {
                break;
            }
        }
        Self { expansions: search.expansions, ..searches }
    }
}

impl<E: Entry, M: Map, const A_STAR: bool> Work for Searches<E, M, A_STAR> {
    type Item = E;

    fn ops(&self) -> usize {
        self.expansions
    }

    fn start<H: Heap<E>>(&self) -> impl FnMut() -> u64 {
        let mut search = Search::<H>::new(&self.map);
        move || self.queries.iter().map(|&query| search.run(self, query).into()).fold(0, mix)
    }
}

/// The memory that one search leaves to the next.
struct Search<H> {
    open: H,
    distances: Vec<u32>,
    touched: Vec<Node>,
    expansions: usize,
}

impl<H: Default> Search<H> {
    fn new(map: &impl Map) -> Self {
        Self { open: H::default(), distances: vec![u32::MAX; map.nodes()], touched: Vec::new(), expansions: 0 }
    }

    /// Gives the distance of the node at which it stopped, or 0 if it ran out of nodes.
    #[inline(never)]
    fn run<E: Entry, M: Map, const A_STAR: bool>(&mut self, searches: &Searches<E, M, A_STAR>, query: Query) -> u32
    where
        H: Heap<E>,
    {
        let Self { open, distances, touched, expansions } = self;
        let estimate = searches.map.estimate(query.goal.unwrap_or(query.start));
        touched.drain(..).for_each(|node| distances[node as usize] = u32::MAX);
        open.clear();

        distances[query.start as usize] = 0;
        touched.push(query.start);
        open.push(E::new(0, 0, query.start));
        let mut pops = 0;
        while let Some((distance, node)) = open.pop().map(E::distance_and_node) {
            pops += 1;
            if Some(node) == query.goal || pops == searches.most_pops {
                return distance;
            } else if distance > distances[node as usize] {
                continue;
            }
            *expansions += 1;
            for (next, cost) in searches.map.steps(node) {
                let found = distance + cost;
                if found < distances[next as usize] {
                    distances[next as usize] = found;
                    touched.push(next);
                    open.push(E::new(found + if A_STAR { estimate(next) } else { 0 }, found, next));
                }
            }
        }
        0
    }
}
