//! `IdMap` beside a `BTreeMap` with the same keys, and beside an `InfArray` with the same ids as unsigned numbers.

use std::collections::BTreeMap;

use fastrand::Rng;
use harness::{OURS, Race, Suite, mix};
use inf_array::map::Id;
use inf_array::{IdMap, InfArray};

use crate::ids::{self, Shape};

const MANY: usize = 100_000;
const FEW: usize = 200;

/// The id that is 0 as a signed key.
const ZERO: u64 = MANY as u64 / 2;

/// A key that stands for an id. Ids and keys ascend together.
trait Key: Id + 'static {
    fn of(id: u64) -> Self;
    fn id(self) -> u64;
}

impl Key for u32 {
    fn of(id: u64) -> Self {
        id as u32
    }
    fn id(self) -> u64 {
        self.into()
    }
}

impl Key for i64 {
    fn of(id: u64) -> Self {
        id as i64 - ZERO as i64
    }
    fn id(self) -> u64 {
        (self + ZERO as i64) as u64
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Micros(u64);

impl Id for Micros {
    fn to_index(self) -> u64 {
        self.0
    }
    fn from_index(index: u64) -> Self {
        Self(index)
    }
}

impl Key for Micros {
    fn of(id: u64) -> Self {
        Self(id)
    }
    fn id(self) -> u64 {
        self.0
    }
}

/// The calls that are timed, in terms of ids. An id's value is the id. Each is inlined, so that every contender's call
/// stands in the loop, as it would in a program.
trait Map: Default + 'static {
    const NAME: &str;

    fn put(&mut self, id: u64);
    fn read(&self, id: u64) -> Option<u64>;
    fn take(&mut self, id: u64) -> Option<u64>;
    fn floor(&self, id: u64) -> Option<u64>;
    fn tally(&mut self, id: u64) -> u64;
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)>;
    fn starting_at(&self, id: u64) -> impl Iterator<Item = (u64, u64)>;
    fn collected(ids: &[u64]) -> Self;

    fn inserted(ids: &[u64]) -> Self {
        let mut map = Self::default();
        for &id in ids {
            map.put(id);
        }
        map
    }
}

/// The last pattern binds the key of an item: by value, or through a reference.
macro_rules! map {
    ($map:ident, $name:expr, $key:ident in $pattern:pat) => {
        impl<K: Key> Map for $map<K, u64> {
            const NAME: &str = $name;

            #[inline(always)]
            fn put(&mut self, id: u64) {
                self.insert(K::of(id), id);
            }
            #[inline(always)]
            fn read(&self, id: u64) -> Option<u64> {
                self.get(&K::of(id)).copied()
            }
            #[inline(always)]
            fn take(&mut self, id: u64) -> Option<u64> {
                self.remove(&K::of(id))
            }
            #[inline(always)]
            fn floor(&self, id: u64) -> Option<u64> {
                self.range(..=K::of(id)).next_back().map(|(_, &value)| value)
            }
            #[inline(always)]
            fn tally(&mut self, id: u64) -> u64 {
                *self.entry(K::of(id)).and_modify(|count| *count += 1).or_insert(1)
            }
            #[inline(always)]
            fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
                self.iter().map(|($pattern, &value)| ($key.id(), value))
            }
            #[inline(always)]
            fn starting_at(&self, id: u64) -> impl Iterator<Item = (u64, u64)> {
                self.range(K::of(id)..).map(|($pattern, &value)| ($key.id(), value))
            }
            fn collected(ids: &[u64]) -> Self {
                ids.iter().map(|&id| (K::of(id), id)).collect()
            }
        }
    };
}
map!(IdMap, OURS, key in key);
map!(BTreeMap, "BTreeMap", key in &key);

impl Map for InfArray<u64> {
    const NAME: &str = "ours, InfArray";

    #[inline(always)]
    fn put(&mut self, id: u64) {
        self.insert(id, id);
    }
    #[inline(always)]
    fn read(&self, id: u64) -> Option<u64> {
        self.get(id).copied()
    }
    #[inline(always)]
    fn take(&mut self, id: u64) -> Option<u64> {
        self.remove(id)
    }
    #[inline(always)]
    fn floor(&self, id: u64) -> Option<u64> {
        self.range(..=id).next_back().map(|(_, &value)| value)
    }
    #[inline(always)]
    fn tally(&mut self, id: u64) -> u64 {
        *self.entry(id).and_modify(|count| *count += 1).or_insert(1)
    }
    #[inline(always)]
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter().map(|(id, &value)| (id, value))
    }
    #[inline(always)]
    fn starting_at(&self, id: u64) -> impl Iterator<Item = (u64, u64)> {
        self.range(id..).map(|(id, &value)| (id, value))
    }
    fn collected(ids: &[u64]) -> Self {
        ids.iter().map(|&id| (id, id)).collect()
    }
}

#[inline]
fn sum(ids: &[u64], mut call: impl FnMut(u64) -> Option<u64>) -> u64 {
    ids.iter().fold(0, |sum, &id| sum.wrapping_add(call(id).unwrap_or(0)))
}

/// Small maps come in numbers, each with an order of its own, so that a pass is long and cannot be learnt.
fn orders(ids: &[u64], is_shuffled: bool) -> Vec<Vec<u64>> {
    let (mut orders, mut rng) = (vec![ids.to_vec(); MANY / ids.len()], Rng::with_seed(4));
    orders.iter_mut().filter(|_| is_shuffled).for_each(|order| rng.shuffle(order));
    orders
}

fn build<'a, M: Map>(race: Race<'a>, ids: &'a [u64], is_shuffled: bool, make: impl Fn(&[u64]) -> M + 'a) -> Race<'a> {
    let orders = orders(ids, is_shuffled);
    let pass = move |maps: &mut Vec<M>| {
        maps.extend(orders.iter().map(|order| make(order)));
        sum(&ids[..4], |id| maps[0].read(id))
    };
    race.fresh(M::NAME, || Vec::with_capacity(MANY / ids.len()), pass)
}

fn get<'a, M: Map>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
    let wanted = ids::drawn(ids, MANY);
    race.reused(M::NAME, || M::inserted(ids), move |map| sum(&wanted, |id| map.read(id)))
}

fn floor<'a, M: Map>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
    let wanted = ids::drawn(ids, MANY);
    race.reused(M::NAME, || M::inserted(ids), move |map| sum(&wanted, |id| map.floor(id + 1)))
}

fn entry<'a, M: Map>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
    let wanted = ids::drawn(ids, MANY);
    race.fresh(M::NAME, M::default, move |map| sum(&wanted, |id| Some(map.tally(id))))
}

fn remove<'a, M: Map>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
    let orders = orders(ids, true);
    let pass = move |maps: &mut Vec<M>| {
        maps.iter_mut().zip(&orders).fold(0, |all, (map, order)| mix(all, sum(order, |id| map.take(id))))
    };
    race.fresh(M::NAME, || Vec::from_iter((0..MANY / ids.len()).map(|_| M::inserted(ids))), pass)
}

#[inline(always)]
fn loop_over<I: Iterator<Item = (u64, u64)>>(times: usize, entries: impl Fn() -> I) -> u64 {
    let mut sum = 0;
    for _ in 0..times {
        for (id, value) in entries() {
            // A sum here would join the conversion of a signed key to the chain of steps that wait for each other.
            sum = mix(sum, id & value);
        }
    }
    sum
}

fn for_loop<'a, M: Map>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
    race.reused(M::NAME, || M::inserted(ids), |map| loop_over(MANY / ids.len(), || map.ascending()))
}

fn range_loop<'a, M: Map>(race: Race<'a>, ids: &'a [u64]) -> Race<'a> {
    race.reused(M::NAME, || M::inserted(ids), |map| loop_over(MANY / ids.len(), || map.starting_at(ids[0])))
}

/// Enters one contender in a race on some ids.
type Workload = for<'a> fn(Race<'a>, &'a [u64]) -> Race<'a>;

fn workloads<M: Map>() -> [(&'static str, Workload); 10] {
    [
        ("insert rising", |race, ids| build(race, ids, false, M::inserted)),
        ("insert shuffled", |race, ids| build(race, ids, true, M::inserted)),
        ("collect", |race, ids| build(race, ids, false, M::collected)),
        ("collect shuffled", |race, ids| build(race, ids, true, M::collected)),
        ("get", get::<M>),
        ("nearest below", floor::<M>),
        ("entry", entry::<M>),
        ("remove", remove::<M>),
        ("for", for_loop::<M>),
        ("for in range", range_loop::<M>),
    ]
}

fn register_key<K: Key>(suite: &mut Suite, key: &str, shape: fn(usize) -> Shape) {
    let contenders = [workloads::<IdMap<K, u64>>(), workloads::<InfArray<u64>>(), workloads::<BTreeMap<K, u64>>()];
    for (group, count) in [("map", MANY), ("map-small", FEW)] {
        for (at, (call, _)) in contenders[0].iter().enumerate() {
            suite.row(format!("{group}/{call}/{key}"), move |bench| {
                let ids = shape(count).ids(count);
                contenders.iter().fold(bench.ops(MANY), |race, workloads| workloads[at].1(race, &ids)).run()
            });
        }
    }
}

pub fn register(suite: &mut Suite) {
    register_key::<u32>(suite, "u32", |_| Shape::Apart(7));
    register_key::<i64>(suite, "i64", |count| Shape::From(ZERO - count as u64 / 2));
    register_key::<Micros>(suite, "newtype", |_| Shape::Timestamps);
}
