//! Orders of calls that are awkward for an array whose layouts change.

use std::collections::BTreeMap;

use harness::{Bench, OURS, Outcome, Race, Result, Suite, mix};
use inf_array::{CHUNK_LEN, InfArray};

use crate::ids::{self, Shape};
use crate::map_races::build_beside_a_map;
use crate::maps::{Map, Value, Wide};

const ROUNDS: usize = 1000;

#[derive(Clone, Copy)]
enum Load {
    Insert,
    Collect,
}

/// Each step of a round removes its id if that is there, and otherwise inserts it.
fn cycle<V: Value>(bench: Bench, load: Load, ids: impl Iterator<Item = u64>, steps: &[u64]) -> Result<Outcome> {
    fn enter<'a, M: Map + 'a>(race: Race<'a>, load: Load, ids: &'a [u64], steps: &'a [u64]) -> Race<'a> {
        let flip = |map: &mut M, id| {
            map.take(id).unwrap_or_else(|| {
                map.put(id);
                0
            })
        };
        let pass = move |map: &mut M| (0..ROUNDS).flat_map(|_| steps).fold(0, |sum, &id| mix(sum, flip(map, id)));
        let setup = move || match load {
            Load::Insert => M::inserted(ids),
            Load::Collect => M::collected(ids),
        };
        race.reused(M::NAME, setup, pass)
    }
    let ids = &Vec::from_iter(ids);
    let race = enter::<InfArray<V>>(bench.ops(ROUNDS * steps.len()), load, ids, steps);
    enter::<BTreeMap<u64, V>>(race, load, ids, steps).run()
}

fn holes_beside_a_stray<V: Value>(bench: Bench) -> Result<Outcome> {
    cycle::<V>(bench, Load::Collect, (0..1000).chain([16_000]), &[125, 375, 625, 875, 875, 625, 375, 125])
}

/// Removes all but every `step`th of two chunks' values, one by one.
fn thin(bench: Bench, step: u64) -> Result<Outcome> {
    let ids = Shape::From(0).ids(2 * CHUNK_LEN);
    let removed = Vec::from_iter(ids.iter().copied().filter(|id| id % step > 0));
    race!(bench.ops(removed.len()), fresh, M in [InfArray<Wide>, BTreeMap<u64, Wide>], || M::inserted(&ids), |map| {
        removed.iter().filter_map(|&id| map.take(id)).fold(0, mix)
    })
}

/// 2,480 ids at the end of each of 8 chunks, with the middle two of each last.
fn runs_joined_late() -> Vec<u64> {
    let mut ids = Vec::from_iter((1..=8).flat_map(|chunk| chunk * CHUNK_LEN as u64 - 2480..chunk * CHUNK_LEN as u64));
    ids.sort_by_key(|id| (1240..=1241).contains(&(CHUNK_LEN as u64 - id % CHUNK_LEN as u64)));
    ids
}

fn lopsided_join(bench: Bench) -> Result<Outcome> {
    let many = &Shape::Timestamps.ids(200_000);
    // Many joins, so that the branch predictor cannot learn the searches.
    let drawn = ids::drawn(many, 100 * 100);
    let few = || drawn.chunks(100);
    bench
        .ops(drawn.len())
        .reused(
            OURS,
            || (InfArray::<u64>::inserted(many), Vec::from_iter(few().map(InfArray::<u64>::inserted))),
            |(many, few)| few.iter().flat_map(|few| few.join(many)).fold(0, |sum, (_, a, b)| mix(sum, a + b)),
        )
        .reused(
            "BTreeMap",
            || (BTreeMap::<u64, u64>::inserted(many), Vec::from_iter(few().map(BTreeMap::<u64, u64>::inserted))),
            |(many, few)| few.iter().flatten().filter_map(|(id, a)| Some(a + many.get(id)?)).fold(0, mix),
        )
        .run()
}

pub fn register(suite: &mut Suite) {
    for len in [20, 200, 2000, 10_000] {
        suite.row(format!("cycle/hole and far id/{len}"), move |bench| {
            cycle::<u64>(bench, Load::Insert, 0..len, &[len / 20, 16_000, 16_000, len / 20])
        });
    }
    for len in [200, 2000] {
        let (ids, middle) = (move || 10_000..10_000 + len, 10_000 + len / 2);
        suite.row(format!("cycle/middle/{len}/32 B"), move |bench| {
            cycle::<[u64; 4]>(bench, Load::Insert, ids(), &[middle; 2])
        });
        suite.row(format!("cycle/middle/{len}/256 B"), move |bench| {
            cycle::<Wide>(bench, Load::Insert, ids(), &[middle; 2])
        });
    }
    suite.row("cycle/holes beside a stray/8 B", holes_beside_a_stray::<u64>);
    suite.row("cycle/holes beside a stray/256 B", holes_beside_a_stray::<Wide>);
    for step in [2, 3, 6] {
        suite.row(format!("thinned/1 in {step}"), move |bench| thin(bench, step));
    }
    suite.row("ordered/500 apart, rising", |bench| build_beside_a_map::<u64>(bench, &Shape::Apart(500).ids(50_000)));
    suite.row("ordered/1000 apart, falling", |bench| {
        build_beside_a_map::<u64>(bench, &Vec::from_iter(Shape::Apart(1000).ids(50_000).into_iter().rev()))
    });
    suite.row("ordered/runs joined late", |bench| build_beside_a_map::<Wide>(bench, &runs_joined_late()));
    suite.row("lopsided/join", lopsided_join);
}
