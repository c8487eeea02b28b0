//! Whole searches with `f64` weights.

use bucket_queue::PopOrder;
use harness::{Bench, Outcome, Result, Suite, mix};

use super::floats::{FloatNetwork, FloatSearch, Octile, TravelTimes, record};
use super::queues::enter_all;
use crate::inputs::{self, AStar, Dijkstra, GENERATED, GRIDS, Query, ROADS};
use crate::queues::{Hints, Queue, Workload};
use crate::recording::Recording;

pub fn register(suite: &mut Suite) {
    for name in ROADS {
        suite.row(format!("wide-search/dijkstra/roads/{name}"), move |bench| {
            let searches = inputs::road_searches(&bench, name)?;
            Whole { network: TravelTimes::new(&searches.method.0), queries: &searches.queries }.race(bench)
        });
    }
    for name in [GRIDS[0], GENERATED] {
        suite.row(format!("wide-search/dijkstra/grid/{name}"), move |bench| {
            let searches = inputs::grid_searches(&bench, name, Dijkstra)?;
            Whole { network: Octile::<false>(&searches.method.0), queries: &searches.queries }.race(bench)
        });
        suite.row(format!("wide-search/a-star/grid/{name}"), move |bench| {
            let searches = inputs::grid_searches(&bench, name, AStar)?;
            Whole { network: Octile::<true>(&searches.method.0), queries: &searches.queries }.race(bench)
        });
    }
}

struct Whole<'a, N> {
    network: N,
    queries: &'a [Query],
}

impl<N: FloatNetwork> Whole<'_, N> {
    fn race(&self, bench: Bench) -> Result<Outcome> {
        let pushes = record(&self.network, self.queries).iter().map(Recording::pushes).sum();
        enter_all(bench.ops(pushes), self).run()
    }
}

impl<N: FloatNetwork> Workload<f64> for Whole<'_, N> {
    fn hints(&self) -> Hints {
        let pop_order = if N::A_STAR { PopOrder::Lifo } else { PopOrder::Fifo };
        Hints { pop_order, goes_back: N::A_STAR, ..Hints::default() }
    }

    fn start(&self, mut queue: impl Queue<f64>) -> impl FnMut() -> u64 {
        let mut search = FloatSearch::new(&self.network);
        move || self.queries.iter().map(|&query| search.run(&mut queue, query)).fold(0, mix)
    }
}
