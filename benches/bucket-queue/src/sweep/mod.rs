//! Every public call: beside its twin in `BinaryHeap`, or else at two sizes.

mod growth;
mod twins;

use fastrand::Rng;
use harness::{Race, Suite};

/// A key, and a number that no other entry of its collection has.
type Entry = (u64, u32);

/// A pass has copies of a small collection, each with other keys, until it has this many entries.
const ENTRIES_IN_PASS: usize = 4_000;

pub fn register(suite: &mut Suite) {
    twins::register(suite);
    growth::register(suite);
}

#[derive(Clone, Copy)]
enum Keys {
    Dense,
    Clustered,
    Scattered,
    Tied,
}

impl Keys {
    /// Each copy's entries, in random order.
    fn copies(self, entries: usize) -> Vec<Vec<Entry>> {
        let mut rng = Rng::with_seed(1);
        let copy = |_| {
            let mut copy = Vec::from_iter((0..entries as u32).map(|number| {
                let key = match self {
                    Self::Dense => number.into(),
                    Self::Clustered => u64::from(number / 64) << 32 | rng.u64(..256),
                    Self::Scattered => rng.u64(..),
                    Self::Tied => rng.u64(..4),
                };
                (key, number)
            }));
            rng.shuffle(&mut copy);
            copy
        };
        (0..ENTRIES_IN_PASS.div_ceil(entries)).map(copy).collect()
    }
}

/// How often a row makes its call on each copy.
#[derive(Clone, Copy)]
enum Calls {
    Once,
    ForEachEntry,
}

impl Calls {
    fn in_pass(self, copies: &[Vec<Entry>]) -> usize {
        match self {
            Self::Once => copies.len(),
            Self::ForEachEntry => copies.iter().map(Vec::len).sum(),
        }
    }
}

/// Builds a state from a copy's entries, and then makes the timed calls on it.
struct Steps<S> {
    build: fn(&[Entry]) -> S,
    call: fn(&mut S, &[Entry]) -> u64,
}

impl<S: 'static> Steps<S> {
    fn enter<'a>(&self, race: Race<'a>, name: &str, copies: &'a [Vec<Entry>]) -> Race<'a> {
        let Self { build, call } = *self;
        let pass = move |states: &mut Vec<S>| sum(states.iter_mut().zip(copies).map(|(state, copy)| call(state, copy)));
        race.fresh(name, move || copies.iter().map(|copy| build(copy)).collect(), pass)
    }
}

fn sum(numbers: impl IntoIterator<Item = u64>) -> u64 {
    numbers.into_iter().fold(0, u64::wrapping_add)
}

/// Makes a call for each entry, in such a way that the compiler cannot merge the calls.
fn each<S>(state: &mut S, entries: &[Entry], call: impl Fn(&mut S, Entry) -> u64) -> u64 {
    sum(entries.iter().map(|&entry| call(std::hint::black_box(state), entry)))
}
