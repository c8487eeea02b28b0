//! Whole searches: the code of the `pathfind` example around each queue.

use bucket_queue::PopOrder;
use harness::{Bench, Outcome, Result, Suite, mix};
use pathfinding::prelude::{astar, dijkstra, dijkstra_all};

use crate::inputs::{self, AStar, Dijkstra, GRIDS, Method, Narrowed, Query, ROADS, Searches};
use crate::pathfind::search::{Network, Node, Search};
use crate::queues::{Hints, Queue, Workload, enter_all};
use crate::recording::{Recording, largest_priority};

pub fn register(suite: &mut Suite) {
    for name in GRIDS {
        suite.row(format!("search/dijkstra/grid/{name}"), move |bench| {
            Whole::<_, false>(inputs::grid_searches(&bench, name, Dijkstra)?).race(bench)
        });
        suite.row(format!("search/a-star/grid/{name}"), move |bench| {
            Whole::<_, true>(inputs::grid_searches(&bench, name, AStar)?).race(bench)
        });
    }
    for name in ROADS {
        suite.row(format!("search/dijkstra/roads/{name}"), move |bench| {
            Whole::<_, false>(inputs::road_searches(&bench, name)?).race(bench)
        });
    }
}

struct Whole<M, const A_STAR: bool>(Searches<M>);

impl<M: Method, const A_STAR: bool> Whole<M, A_STAR> {
    fn race(&self, bench: Bench) -> Result<Outcome> {
        let Searches { queries, recordings, .. } = &self.0;
        let reference = |_: &mut ()| queries.iter().map(|&query| self.by_pathfinding(query)).fold(0, mix);
        let race = bench.ops(recordings.iter().map(Recording::pushes).sum());
        enter_all(race, self).reused("pathfinding", || (), reference).run()
    }

    fn by_pathfinding(&self, query: Query) -> u64 {
        let method = &self.0.method;
        let arcs = |&node: &Node| method.network().arcs(node);
        let Some(goal) = query.goal else {
            return dijkstra_all(&query.start, arcs).values().map(|&(_, distance)| u64::from(distance)).sum();
        };
        let estimate = method.estimate(query);
        let route = if A_STAR {
            astar(&query.start, arcs, |&node| estimate(node) as u32, |&node| node == goal)
        } else {
            dijkstra(&query.start, arcs, |&node| node == goal)
        };
        route.map_or(0, |(_, distance)| distance.into())
    }
}

impl<M: Method, const A_STAR: bool> Workload for Whole<M, A_STAR> {
    fn hints(&self) -> Hints {
        Hints {
            span: self.0.method.span(),
            // A* visits fewer cells if the newest of equals goes first, as it does in radix-heap and bucket_queue.
            pop_order: if A_STAR { PopOrder::Lifo } else { PopOrder::Fifo },
            largest_priority: largest_priority(&self.0.recordings),
            ..Hints::default()
        }
    }

    fn start(&self, queue: impl Queue) -> impl FnMut() -> u64 {
        let Searches { method, queries, .. } = &self.0;
        let mut search = Search::new(method.network(), Narrowed(queue));
        move || {
            let answers = queries.iter().map(|&query| {
                let distance = search.run(query.start, query.goal, method.estimate(query));
                match query.goal {
                    Some(_) => distance.unwrap_or(0),
                    None => search.reached().map(|(_, distance)| distance).sum(),
                }
            });
            answers.fold(0, mix)
        }
    }
}
