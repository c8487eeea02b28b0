//! Every public call, at three sizes and on each kind of keys, beside its twin in std.
//!
//! A call is one line in a list: its mode, its name, and an expression that serves both types. Where they spell it
//! differently, std's expression follows `=>`. An id's value is the id.

use std::hint::black_box;
use std::ops::Range;

use fastrand::Rng;
use harness::{Race, Suite, mix};

use crate::ids::{self, Shape};

/// Makes a list of calls for one type. The expressions see the collection, a second one, and the `Input`. They see an id
/// of the collection too, which is the middle one unless the mode goes through the ids.
macro_rules! calls {
    ($type:ty, |$this:ident, $other:ident, $input:ident, $id:ident| $($mode:ident $name:literal $call:expr;)*) => {
        [$(Call::<$type> {
            name: $name,
            mode: Mode::$mode,
            #[allow(unused_variables)]
            run: |$this, $other, $input, ids| {
                ids.iter().fold(0, |sum, &$id| {
                    let $this = std::hint::black_box(&mut *$this);
                    sum.wrapping_add(Digest::digest($call))
                })
            },
        }),*]
    };
}

/// As `calls`, for our type and for std's.
macro_rules! twins {
    (@std $ours:expr) => { $ours };
    (@std $ours:expr, $std:expr) => { $std };
    ($ours:ty, $std:ty, |$($names:ident),*| $($mode:ident $name:literal $call:expr $(=> $twin:expr)?;)*) => {
        std::iter::zip(
            calls!($ours, |$($names),*| $($mode $name $call;)*),
            calls!($std, |$($names),*| $($mode $name twins!(@std $call $(, $twin)?);)*),
        )
    };
}

mod array;
mod growth;
mod map;
mod set;

const ENTRIES: [usize; 3] = [10, 1000, 100_000];

/// A pass covers about this many entries, in several collections if they are small.
const PASS: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Keys {
    Dense,
    Clustered,
    Scattered,
    /// A tenth as many clustered ids, each of which comes about ten times.
    Tied,
}

impl Keys {
    const ALL: [(&str, Self); 4] =
        [("dense", Self::Dense), ("clustered", Self::Clustered), ("scattered", Self::Scattered), ("tied", Self::Tied)];
}

/// What the collections hold at the start of a pass, and how often the call is made on each.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// For each id, in random order. The call adds and removes nothing, so all passes share the collections.
    Ask,
    /// As `Ask`, on full collections that are made for each pass.
    Each,
    /// As `Each`, on empty ones.
    Build,
    /// Once. The call adds and removes nothing.
    Read,
    /// As `Read`, with a second collection that is equal.
    Compare,
    /// As `Read`, with a second collection that has the upper half of the ids, and as many above those.
    Meet,
    /// Once, on full collections that are made for each pass.
    Once,
    /// As `Once`, with the second collection of `Meet`.
    Merge,
    /// As `Once`, on empty ones.
    Load,
}

struct Call<C> {
    name: &'static str,
    mode: Mode,
    run: fn(&mut C, &mut C, &Input, &[u64]) -> u64,
}

#[derive(Clone)]
struct Input {
    /// Those of the collection, ascending.
    ids: Vec<u64>,
    shuffled: Vec<u64>,
    /// Those of the second collection in `Mode::Meet`.
    others: Vec<u64>,
    /// The range of the middle half of the ids.
    middle: Range<u64>,
}

impl Input {
    /// One for each collection of a pass. Each has an order of its own, so that the branch predictor cannot learn it.
    fn all(keys: Keys, entries: usize) -> Vec<Self> {
        let shape = match keys {
            Keys::Dense => Shape::From(0),
            Keys::Clustered | Keys::Tied => Shape::Runs { length: (entries as u64 / 2).min(100), apart: 1_000 },
            Keys::Scattered => Shape::Hashes,
        };
        let mut ids = shape.ids(entries + entries / 2);
        let others = ids[entries / 2..].to_vec();
        ids.truncate(entries);
        if keys == Keys::Tied {
            ids = ids::drawn(&ids[..entries.div_ceil(10).max(2)], entries);
            ids.sort_unstable();
        }
        let input = Self { shuffled: ids.clone(), middle: ids[entries / 4]..ids[3 * entries / 4], ids, others };
        let (mut inputs, mut rng) = (vec![input; (PASS / entries).max(1)], Rng::with_seed(4));
        inputs.iter_mut().for_each(|input| rng.shuffle(&mut input.shuffled));
        inputs
    }
}

/// A collection in the sweep.
trait Subject: Default + 'static {
    const NAME: &str;

    fn of(ids: &[u64]) -> Self;
}

impl<C: Subject> Call<C> {
    /// The ids for which the call is made on each collection.
    fn ids<'a>(&self, input: &'a Input) -> &'a [u64] {
        match self.mode {
            Mode::Build => &input.shuffled,
            Mode::Ask | Mode::Each => &input.shuffled[..input.ids.len().min(PASS)],
            _ => &input.ids[input.ids.len() / 2..][..1],
        }
    }

    fn ops(&self, inputs: &[Input]) -> usize {
        inputs.len() * self.ids(&inputs[0]).len()
    }

    fn enter<'a>(&'a self, race: Race<'a>, inputs: &'a [Input]) -> Race<'a> {
        let input = &inputs[0];
        let (own, other): (&[u64], &[u64]) = match self.mode {
            Mode::Build | Mode::Load => (&[], &[]),
            Mode::Compare => (&input.ids, &input.ids),
            Mode::Meet | Mode::Merge => (&input.ids, &input.others),
            _ => (&input.ids, &[]),
        };
        let setup = move || Vec::from_iter(inputs.iter().map(|_| (C::of(own), C::of(other))));
        let pass = |all: &mut Vec<(C, C)>| {
            all.iter_mut()
                .zip(&*inputs)
                .fold(0, |sum, ((this, other), input)| mix(sum, (self.run)(this, other, input, self.ids(input))))
        };
        match self.mode {
            Mode::Ask | Mode::Read | Mode::Compare | Mode::Meet => race.reused(C::NAME, setup, pass),
            _ => race.fresh(C::NAME, setup, pass),
        }
    }
}

impl<C> Clone for Call<C> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

/// Adds the rows of some calls, for the keys that `has_row` accepts. Only a call that starts empty gets tied keys.
fn register_twins<A: Subject, B: Subject>(
    suite: &mut Suite,
    group: &str,
    twins: impl Iterator<Item = (Call<A>, Call<B>)>,
    has_row: impl Fn(&str, Keys) -> bool,
) {
    for (ours, std) in twins {
        let suits =
            |keys| has_row(ours.name, keys) && (keys != Keys::Tied || matches!(ours.mode, Mode::Build | Mode::Load));
        for (name, keys) in Keys::ALL.into_iter().filter(|&(_, keys)| suits(keys)) {
            for entries in ENTRIES {
                let (ours, std) = (ours.clone(), std.clone());
                suite.row(format!("{group}/{}/{name}/{entries}", ours.name), move |bench| {
                    let inputs = Input::all(keys, entries);
                    std.enter(ours.enter(bench.ops(ours.ops(&inputs)), &inputs), &inputs).run()
                });
            }
        }
    }
}

/// Makes a checksum of a call's result, which is the same for an id and for a reference to it.
trait Digest {
    fn digest(self) -> u64;
}

macro_rules! digest {
    ($([$($generics:tt)*] $type:ty, |$this:pat_param| $digest:expr;)*) => {$(
        impl<$($generics)*> Digest for $type {
            #[inline(always)]
            fn digest(self) -> u64 {
                let $this = self;
                $digest
            }
        }
    )*};
}
digest! {
    [] (), |()| 0;
    [] bool, |flag| flag.into();
    [] u64, |number| number;
    [] usize, |number| number as u64;
    [] std::cmp::Ordering, |order| order as u64;
    [] &u64, |&number| number;
    [] &mut u64, |&mut number| number;
    [T: Digest] Option<T>, |option| option.map_or(1, T::digest);
    [A: Digest, B: Digest] (A, B), |(a, b)| a.digest().wrapping_add(b.digest());
    [A: Digest, B: Digest, C: Digest] (A, B, C), |(a, b, c)| (a, (b, c)).digest();
}

/// Takes the items by a `for` loop.
#[inline(always)]
fn walk(items: impl IntoIterator<Item: Digest>) -> u64 {
    let mut sum = 0;
    for item in items {
        sum = mix(sum, item.digest());
    }
    sum
}

/// Takes the items by `fold`.
#[inline(always)]
fn fold(items: impl Iterator<Item: Digest>) -> u64 {
    items.fold(0, |sum, item| sum.wrapping_add(item.digest()))
}

/// Stores a call's result where it is weighed, and dropped untimed.
fn keep<C>(place: &mut C, result: C) -> &mut C {
    *place = result;
    place
}

/// Makes a result that has no checksum in common with its twin's.
fn used<R>(result: R) {
    black_box(result);
}

fn pairs(ids: &[u64]) -> impl Iterator<Item = (u64, u64)> {
    ids.iter().map(|&id| (id, id))
}

/// Whether an id is among a random-looking one in `share`.
fn is_among(share: u64, id: u64) -> bool {
    Rng::with_seed(id).u64(..) <= u64::MAX / share
}

fn hash(value: impl std::hash::Hash) {
    used(std::hash::BuildHasher::hash_one(&hashbrown::DefaultHashBuilder::default(), value));
}

/// Stores a collection with postcard, and loads it again.
fn reloaded<C: serde::Serialize + serde::de::DeserializeOwned>(collection: &C) -> C {
    postcard::from_bytes(&stored(collection)).expect("it was just stored")
}

fn stored(collection: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_allocvec(collection).expect("numbers can be stored")
}

pub fn register(suite: &mut Suite) {
    map::register(suite);
    set::register(suite);
    array::register(suite);
    growth::register(suite);
}
