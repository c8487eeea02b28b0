//! Ids that fill a fifth of their range and change in random order, as the components of entities do.

use std::collections::BTreeMap;

use fastrand::Rng;
use harness::{Race, Suite, mix};
use inf_array::InfArray;

use crate::ids;
use crate::map_races::build_beside_a_map;
use crate::maps::{Map, Value, Wide};

const COUNT: usize = 30_000;

fn shuffled_ids() -> Vec<u64> {
    let mut rng = Rng::with_seed(9);
    ids::shuffled((0..).filter(|_| rng.u8(..5) == 0).take(COUNT).collect())
}

fn churn<'a, M: Map + 'a>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
    let pass = |map: &mut M| {
        ids.chunks(100).fold(0, |sum, batch| {
            let sum = batch.iter().filter_map(|&id| map.take(id)).fold(sum, mix);
            map.put_all(batch);
            sum
        })
    };
    race.reused(M::NAME, || M::inserted(ids), pass)
}

fn rows<V: Value>(suite: &mut Suite) {
    suite.row(format!("middling/build/{} B", size_of::<V>()), |bench| build_beside_a_map::<V>(bench, &shuffled_ids()));
    suite.row(format!("middling/churn/{} B", size_of::<V>()), |bench| {
        let ids = shuffled_ids();
        churn::<BTreeMap<u64, V>>(churn::<InfArray<V>>(bench.ops(2 * COUNT), &ids), &ids).run()
    });
}

pub fn register(suite: &mut Suite) {
    rows::<u64>(suite);
    rows::<Wide>(suite);
}
