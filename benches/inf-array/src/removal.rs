//! Emptying a map from either end, and `retain`.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Bound;

use harness::{Bench, Outcome, Race, Result, Suite, mix};
use inf_array::InfArray;

use crate::ids::{Shape, drawn};
use crate::maps::{Brie, Map, Value, Wide};

#[derive(Clone, Copy)]
enum End {
    First,
    Last,
}

trait Ordered: Map {
    fn id_at(&self, end: End) -> Option<u64>;
    fn keep(&mut self, wanted: impl Fn(u64) -> bool);

    fn take_end(&mut self, end: End) -> Option<u64> {
        self.take(self.id_at(end)?)
    }
}

impl<V: Value> Ordered for InfArray<V> {
    fn id_at(&self, end: End) -> Option<u64> {
        match end {
            End::First => self.first().map(|(id, _)| id),
            End::Last => self.last().map(|(id, _)| id),
        }
    }
    fn keep(&mut self, wanted: impl Fn(u64) -> bool) {
        self.retain(|id, _| wanted(id));
    }
}

impl<V: Value> Ordered for BTreeMap<u64, V> {
    fn id_at(&self, end: End) -> Option<u64> {
        match end {
            End::First => self.first_key_value().map(|(&id, _)| id),
            End::Last => self.last_key_value().map(|(&id, _)| id),
        }
    }
    fn keep(&mut self, wanted: impl Fn(u64) -> bool) {
        self.retain(|&id, _| wanted(id));
    }
}

impl<V: Value> Ordered for Brie<V> {
    fn id_at(&self, end: End) -> Option<u64> {
        let cursor = match end {
            End::First => self.cursor(),
            End::Last => {
                let mut cursor = self.cursor_at(Bound::Unbounded);
                cursor.prev();
                cursor
            }
        };
        cursor.key().map(|id| id.get())
    }
    /// It has no `retain`, but its cursor removes without a search.
    fn keep(&mut self, wanted: impl Fn(u64) -> bool) {
        let mut cursor = self.cursor_mut();
        while let Some(id) = cursor.key() {
            if wanted(id.get()) {
                cursor.next();
            } else {
                cursor.remove();
            }
        }
    }
}

fn take_all<V: Value>(bench: Bench, ids: &[u64], end: End) -> Result<Outcome> {
    fn enter<'a, M: Ordered + 'a>(race: Race<'a>, ids: &'a [u64], end: End) -> Race<'a> {
        race.fresh(M::NAME, || M::inserted(ids), move |map| iter::from_fn(|| map.take_end(end)).fold(0, mix))
    }
    let pop_all = move |map: &mut BTreeMap<u64, V>| {
        let popped = iter::from_fn(|| match end {
            End::First => map.pop_first(),
            End::Last => map.pop_last(),
        });
        popped.fold(0, |sum, (_, value)| mix(sum, value.digest()))
    };
    let race = enter::<InfArray<V>>(bench.ops(ids.len()), ids, end);
    let race = enter::<BTreeMap<u64, V>>(race, ids, end);
    let race = enter::<Brie<V>>(race, ids, end);
    race.fresh("BTreeMap, pop", || BTreeMap::inserted(ids), pop_all).run()
}

/// True for half of the ids, in no pattern that a branch predictor learns.
fn heads(id: u64) -> bool {
    let spread = id.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ (spread >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 0
}

fn retain_half<V: Value>(bench: Bench, ids: &[u64]) -> Result<Outcome> {
    fn enter<'a, M: Ordered + 'a>(race: Race<'a>, ids: &'a [u64], sample: &'a [u64]) -> Race<'a> {
        let pass = |map: &mut M| {
            map.keep(heads);
            map.sum_at(sample)
        };
        race.fresh(M::NAME, || M::inserted(ids), pass)
    }
    let sample = drawn(ids, 32);
    let race = enter::<InfArray<V>>(bench.ops(ids.len()), ids, &sample);
    let race = enter::<BTreeMap<u64, V>>(race, ids, &sample);
    enter::<Brie<V>>(race, ids, &sample).run()
}

fn rows<V: Value>(suite: &mut Suite, count: usize) {
    let bytes = size_of::<V>();
    let [dense, hashes] = [("dense", Shape::From(0)), ("hashes", Shape::Hashes)];
    for (side, end) in [("first", End::First), ("last", End::Last)] {
        for (name, shape) in [dense, ("300 apart", Shape::Apart(300)), hashes] {
            suite.row(format!("take/{side}/{name}/{bytes} B"), move |bench| {
                take_all::<V>(bench, &shape.ids(count), end)
            });
        }
    }
    for (name, shape) in [dense, ("9 apart", Shape::Apart(9)), hashes] {
        suite.row(format!("retain/{name}/{bytes} B"), move |bench| retain_half::<V>(bench, &shape.ids(count)));
    }
}

pub fn register(suite: &mut Suite) {
    rows::<u64>(suite, 100_000);
    rows::<Wide>(suite, 20_000);
}
