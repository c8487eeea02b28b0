//! Calls that have little to do, in which the cost of starting shows.

use std::collections::BTreeMap;
use std::hint::black_box;

use harness::{OURS, Suite, mix};
use inf_array::IdMap;

use crate::ids::{Shape, drawn};
use crate::maps::{Value, Wide};

const COUNT: usize = 20_000;
const CALLS: usize = 1_000;

/// Races `IdMap` and `BTreeMap` on the state that `$setup` makes of the same entries.
macro_rules! both {
    ($race:expr, $value:ty, $ids:expr, $setup:expr, $pass:expr) => {{
        let entries = || $ids.iter().map(|&id| (id, <$value>::of(id)));
        let race = {
            type M = IdMap<u64, $value>;
            $race.reused(OURS, || $setup(M::from_iter(entries())), $pass)
        };
        type M = BTreeMap<u64, $value>;
        race.reused("BTreeMap", || $setup(M::from_iter(entries())), $pass).run()
    }};
}

fn repeat(mut call: impl FnMut() -> u64) -> u64 {
    (0..CALLS).fold(0, |sum, _| mix(sum, call()))
}

pub fn register(suite: &mut Suite) {
    for (name, shape) in [("dense", Shape::From(0)), ("every third", Shape::Apart(3)), ("hashes", Shape::Hashes)] {
        suite.row(format!("brief/iter().next()/{name}"), move |bench| {
            let ids = shape.ids(COUNT);
            both!(bench.ops(CALLS), u64, ids, |map| map, |map| repeat(|| *black_box(&*map).iter().next().unwrap().1))
        });
        suite.row(format!("brief/keys().max()/{name}"), move |bench| {
            let ids = shape.ids(COUNT);
            both!(bench.ops(CALLS), u64, ids, |map| map, |map| {
                repeat(|| black_box(&*map).keys().max().unwrap().to_owned())
            })
        });
        suite.row(format!("brief/early difference/{name}"), move |bench| {
            let ids = shape.ids(COUNT);
            both!(
                bench.ops(CALLS),
                u64,
                ids,
                |map: M| {
                    let mut twin = map.clone();
                    twin.insert(ids[1], 1);
                    (map, twin)
                },
                |(map, twin)| repeat(|| (black_box(&*map) == twin).into())
            )
        });
        suite.row(format!("brief/extend by one/{name}"), move |bench| {
            let ids = shape.ids(COUNT);
            let chosen = drawn(&ids, CALLS);
            both!(bench.ops(CALLS), u64, ids, |map| map, |map| {
                for &id in &chosen {
                    let mut item = Some((id, id));
                    map.extend(std::iter::from_fn(|| item.take()));
                }
                map[&chosen[0]]
            })
        });
    }
    for (name, shape) in [("every ninth", Shape::Apart(9)), ("hashes", Shape::Hashes)] {
        suite.row(format!("brief/retain all/{name}"), move |bench| {
            let ids = shape.ids(COUNT);
            both!(bench.ops(COUNT), Wide, ids, |map| map, |map| {
                map.retain(|&id, _| black_box(id) != u64::MAX);
                map.len() as u64
            })
        });
    }
}
