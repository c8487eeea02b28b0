//! A window of ids that slides up, as in a buffer that puts packets back in order.

use std::collections::BTreeMap;

use harness::{Bench, Outcome, Race, Result, Suite, mix};
use hashbrown::HashMap;
use inf_array::InfArray;

use crate::ids::Shape;
use crate::maps::{Brie, Map, Value, Wide};

const STEPS: usize = 1 << 15;

/// Ids arrive shuffled within blocks of this many. It is below every width, so the oldest id has always arrived.
const DISORDER: usize = 16;

/// Inserts each arrival, and then takes the oldest id.
fn slide<M: Map>(map: &mut M, start: u64, arrivals: &[u64], take: impl Fn(&mut M, u64) -> Option<u64>) -> u64 {
    arrivals.iter().zip(start..).fold(0, |sum, (&newest, oldest)| {
        map.put(newest);
        mix(sum, take(map, oldest).expect("the oldest id has arrived"))
    })
}

fn enter<'a, M: Map + 'a>(race: Race<'a>, start: u64, held: &'a [u64], arrivals: &'a [u64]) -> Race<'a> {
    race.fresh(M::NAME, || M::inserted(held), move |map| slide(map, start, arrivals, M::take))
}

fn window<V: Value>(bench: Bench, width: usize, start: u64) -> Result<Outcome> {
    let mut ids = Shape::From(start).ids(width + STEPS);
    let mut rng = fastrand::Rng::with_seed(7);
    ids.chunks_mut(DISORDER).for_each(|block| rng.shuffle(block));
    let (held, arrivals) = ids.split_at(width);

    let race = enter::<InfArray<V>>(bench.ops(STEPS), start, held, arrivals);
    let race = enter::<BTreeMap<u64, V>>(race, start, held, arrivals);
    let race = enter::<Brie<V>>(race, start, held, arrivals);
    let race = enter::<HashMap<u64, V>>(race, start, held, arrivals);
    let pop = |map: &mut BTreeMap<u64, V>, _| map.pop_first().map(|(_, value)| value.digest());
    race.fresh("BTreeMap, pop", || BTreeMap::inserted(held), move |map| slide(map, start, arrivals, pop)).run()
}

pub fn register(suite: &mut Suite) {
    for width in [200, 1400, 9000] {
        for (from, start) in [("0", 0), ("2^50", 1 << 50)] {
            suite.row(format!("window/{width}/{from}/8 B"), move |bench| window::<u64>(bench, width, start));
            suite.row(format!("window/{width}/{from}/256 B"), move |bench| window::<Wide>(bench, width, start));
        }
    }
}
