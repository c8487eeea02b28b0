//! Visiting the ids that two arrays share, as an entity system does with two components.

use harness::{Bench, OURS, Outcome, Race, Result, Suite, mix};
use inf_array::InfArray;

use crate::maps::{Map, Value};

/// The values in each array.
const COUNT: usize = 1 << 16;

#[derive(Clone, Copy)]
enum Visit {
    /// A sum by `fold`, which can be vectorised.
    Fold,
    /// A `for` loop in which each step depends on the last.
    For,
    /// Adds each value of the second array to that of the first, by `for_each`.
    Update,
}

trait Component {
    const NAME: &str;

    fn holding(ids: &[u64]) -> Self;
    fn value(&self, id: u64) -> u64;
    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, &'a u64, &'a u64)>;
    fn pairs_mut<'a>(&'a mut self, other: &'a Self) -> impl Iterator<Item = (&'a mut u64, &'a u64)>;
}

impl Component for InfArray<u64> {
    const NAME: &str = OURS;

    fn holding(ids: &[u64]) -> Self {
        Self::inserted(ids)
    }
    fn value(&self, id: u64) -> u64 {
        self[id]
    }
    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, &'a u64, &'a u64)> {
        self.join(other)
    }
    fn pairs_mut<'a>(&'a mut self, other: &'a Self) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
        self.join_mut(other).map(|(_, a, b)| (a, b))
    }
}

/// Only for ids without gaps.
impl Component for Vec<u64> {
    const NAME: &str = "Vec";

    fn holding(ids: &[u64]) -> Self {
        ids.iter().map(|&id| u64::of(id)).collect()
    }
    fn value(&self, id: u64) -> u64 {
        self[id as usize]
    }
    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, &'a u64, &'a u64)> {
        self.iter().zip(other).enumerate().map(|(id, (a, b))| (id as u64, a, b))
    }
    fn pairs_mut<'a>(&'a mut self, other: &'a Self) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
        self.iter_mut().zip(other)
    }
}

/// Packed values beside their ids, and a slot for every id that says where its value is.
struct SparseSet {
    /// `u32::MAX` for an id without a value.
    slots: Vec<u32>,
    ids: Vec<u32>,
    values: Vec<u64>,
}

impl SparseSet {
    /// An empty slot points past the values, so one bounds check does for both.
    fn get(&self, id: u32) -> Option<&u64> {
        self.values.get(*self.slots.get(id as usize)? as usize)
    }
}

impl Component for SparseSet {
    const NAME: &str = "sparse set";

    fn holding(ids: &[u64]) -> Self {
        let mut slots = vec![u32::MAX; ids.last().map_or(0, |&last| last as usize + 1)];
        ids.iter().zip(0..).for_each(|(&id, slot)| slots[id as usize] = slot);
        Self { slots, ids: ids.iter().map(|&id| id as u32).collect(), values: Vec::holding(ids) }
    }
    fn value(&self, id: u64) -> u64 {
        self.values[self.slots[id as usize] as usize]
    }
    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u64, &'a u64, &'a u64)> {
        self.ids.iter().zip(&self.values).filter_map(|(&id, a)| Some((id.into(), a, other.get(id)?)))
    }
    fn pairs_mut<'a>(&'a mut self, other: &'a Self) -> impl Iterator<Item = (&'a mut u64, &'a u64)> {
        self.ids.iter().zip(&mut self.values).filter_map(|(&id, a)| Some((a, other.get(id)?)))
    }
}

fn enter<'a, C: Component + 'a>(race: Race<'a>, [first, second]: &'a [Vec<u64>; 2], visit: Visit) -> Race<'a> {
    let setup = || (C::holding(first), C::holding(second));
    match visit {
        Visit::Fold => race.reused(C::NAME, setup, |(a, b)| a.pairs(b).fold(0, |sum, (id, a, b)| sum + (id ^ (a + b)))),
        Visit::For => race.reused(C::NAME, setup, |(a, b)| {
            let mut sum = 0;
            for (id, a, b) in a.pairs(b) {
                sum = mix(sum, id ^ (a + b));
            }
            sum
        }),
        Visit::Update => {
            let shared = first.iter().copied().filter(|id| second.binary_search(id).is_ok());
            let probes = Vec::from_iter(shared.step_by(1_000));
            race.reused(C::NAME, setup, move |(a, b)| {
                a.pairs_mut(b).for_each(|(a, b)| *a = a.wrapping_add(*b));
                probes.iter().fold(0, |sum, &id| mix(sum, a.value(id)))
            })
        }
    }
}

/// The ids of two arrays that are each so full.
fn two_sets(percent: usize) -> [Vec<u64>; 2] {
    let mut rng = fastrand::Rng::with_seed(8);
    let mut all = Vec::from_iter(0..(COUNT * 100 / percent) as u64);
    [(); 2].map(|()| {
        rng.shuffle(&mut all);
        let mut chosen = all[..COUNT].to_vec();
        chosen.sort_unstable();
        chosen
    })
}

/// A `for` loop over `join_mut` with an array that is so full, beside the loop that a user would write without it.
fn join_or_look_up(bench: Bench, percent: usize, first_is_full: bool) -> Result<Outcome> {
    type Arrays = [InfArray<u64>; 2];
    let mut ids = two_sets(percent);
    if first_is_full {
        ids[0] = Vec::from_iter(0..=ids[1][COUNT - 1]);
    }
    let setup = || ids.each_ref().map(|ids| InfArray::inserted(ids));
    let add = |sum, a: &mut u64, b: &u64| {
        *a = a.wrapping_add(*b);
        mix(sum, *a)
    };
    let joined = |[first, second]: &mut Arrays| {
        let mut sum = 0;
        for (_, a, b) in first.join_mut(second) {
            sum = add(sum, a, b);
        }
        sum
    };
    let looked_up = |[first, second]: &mut Arrays| {
        let mut sum = 0;
        for (id, b) in second.iter() {
            if let Some(a) = first.get_mut(id) {
                sum = add(sum, a, b);
            }
        }
        sum
    };
    bench.ops(COUNT).reused(OURS, setup, joined).reused("ours, get_mut", setup, looked_up).run()
}

fn join(bench: Bench, percent: usize, visit: Visit) -> Result<Outcome> {
    let ids = two_sets(percent);
    let race = enter::<SparseSet>(enter::<InfArray<u64>>(bench.ops(COUNT), &ids, visit), &ids, visit);
    if percent == 100 { enter::<Vec<u64>>(race, &ids, visit) } else { race }.run()
}

pub fn register(suite: &mut Suite) {
    for (name, visit) in [("fold", Visit::Fold), ("for", Visit::For), ("update", Visit::Update)] {
        for percent in [100, 50, 5] {
            suite.row(format!("join/{name}/{percent}%"), move |bench| join(bench, percent, visit));
        }
    }
    for percent in [2, 10, 30] {
        suite.row(format!("join_mut/full with {percent}%"), move |bench| join_or_look_up(bench, percent, true));
        suite.row(format!("join_mut/both {percent}%"), move |bench| join_or_look_up(bench, percent, false));
    }
}
