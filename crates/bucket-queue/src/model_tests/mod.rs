//! Model tests: each queue against a stable sort or std's heap. They live here to see which internal boundaries the
//! entries cross.

extern crate std;

#[cfg(not(miri))] // It takes large queues.
mod costs;
mod crossings;
#[cfg(not(miri))] // So does this.
mod faults;
mod heap;
#[cfg(not(miri))] // And this.
mod placement;
mod script;
mod subjects;

pub(crate) use crossings::Parts;

use crate::PopOrder;
use crossings::Crossings;
use script::{Op, Script};
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;
use subjects::{Addressable, Indexed, Plain, Subject};

const SEEDS: u64 = if cfg!(miri) { 2 } else { 240 };

/// A key, and the number of the push that added it.
type Pair = (u64, usize);

/// Entries in pop order.
struct Model {
    entries: Vec<Pair>,
    order: PopOrder,
}

impl Model {
    fn push(&mut self, key: u64, value: usize) {
        let place =
            self.entries.partition_point(|&(held, _)| held < key || (held == key && self.order == PopOrder::Fifo));
        self.entries.insert(place, (key, value));
    }

    fn pop_if(&mut self, take: impl FnOnce(usize) -> bool) -> Option<Pair> {
        self.entries.first().is_some_and(|&(_, value)| take(value)).then(|| self.entries.remove(0))
    }

    /// Gives the key.
    fn remove(&mut self, value: usize) -> Option<u64> {
        self.entries.iter().position(|entry| entry.1 == value).map(|place| self.entries.remove(place).0)
    }
}

/// Gives the queue's parts after the last call.
fn play<Q: Subject>(script: &Script, crossings: &mut Crossings) -> Parts {
    let mut queue = Q::with_config(script.config);
    let mut model = Model { entries: Vec::new(), order: script.config.pop_order };
    let (mut pushes, mut before) = (0usize, queue.parts());
    for &op in &script.ops {
        // Entries that have left are named too.
        let op = match op {
            Op::Change(back, key) if !Q::FINDS_ENTRIES || back >= pushes => Op::Push(key),
            Op::Remove(back) if !Q::FINDS_ENTRIES || back >= pushes => Op::Pop,
            other => other,
        };
        match op {
            Op::Push(key) => {
                queue.push(key, pushes);
                model.push(key, pushes);
                pushes += 1;
            }
            Op::Change(back, key) => {
                let value = pushes - 1 - back;
                assert_eq!(queue.change(value, key), model.remove(value).inspect(|_| model.push(key, value)));
            }
            Op::Remove(back) => assert_eq!(queue.remove(pushes - 1 - back), model.remove(pushes - 1 - back)),
            Op::Pop => assert_eq!(queue.pop(), model.pop_if(|_| true)),
            Op::PopIfEven => assert_eq!(queue.pop_if(|value| value % 2 == 0), model.pop_if(|value| value % 2 == 0)),
            Op::DropEvery(nth) => {
                queue.retain(|value| value % nth != 0);
                model.entries.retain(|(_, value)| value % nth != 0);
            }
            Op::Clear => {
                queue.clear();
                model.entries.clear();
            }
            Op::Shrink => queue.shrink_to_fit(),
            Op::Copy => {
                queue.replace_with_copy(pushes % 2 == 0);
                let entries = queue.entries();
                assert_eq!(entries.len(), model.entries.len());
                assert_eq!(BTreeSet::from_iter(entries), BTreeSet::from_iter(model.entries.iter().copied()));
            }
        }
        assert_eq!(queue.peek(), model.entries.first().copied());
        assert_eq!((queue.len(), queue.config()), (model.entries.len(), script.config));
        let after = queue.parts();
        crossings.note(&before, op, &after);
        before = after;
    }
    assert_eq!(Vec::from_iter(core::iter::from_fn(|| queue.pop())), model.entries);
    before
}

/// Plays a script. If that fails, it panics with the fewest calls that do.
fn assert_passes<C: Default, R>(seed: u64, script: Script, crossings: &mut C, play: fn(&Script, &mut C) -> R) {
    let passes =
        |script: &Script, crossings: &mut C| catch_unwind(AssertUnwindSafe(|| play(script, crossings))).is_ok();
    if !passes(&script, crossings) {
        panic!("seed {seed} shrinks to {:?}", script.minimise(|script| !passes(script, &mut C::default())));
    }
}

/// Plays seeded scripts on two subjects in turn, and checks that they crossed every boundary many times.
fn play_scripts<A: Subject, B: Subject>(order: PopOrder) {
    let mut crossings = Crossings::default();
    for seed in 0..SEEDS {
        let mut script = Script::with_seed(seed);
        script.config = script.config.pop_order(order);
        assert_passes(seed, script, &mut crossings, if seed / 4 % 2 == 0 { play::<A> } else { play::<B> });
    }
    if !cfg!(miri) {
        crossings.assert_each_was_crossed_often();
    }
}

macro_rules! in_both_orders {
    ($($name:ident: $a:ty, $b:ty;)+) => {$(
        mod $name {
            #[test]
            fn fifo_pops_as_a_stable_sort() {
                super::play_scripts::<$a, $b>(crate::PopOrder::Fifo);
            }

            #[test]
            fn lifo_pops_as_a_stable_sort_with_equals_reversed() {
                super::play_scripts::<$a, $b>(crate::PopOrder::Lifo);
            }
        }
    )+};
}

// Only large values fill the overflow often enough to reach the backlog.
in_both_orders! {
    plain: super::Plain<1>, super::Plain<24>;
    addressable: super::Addressable, super::Addressable;
    indexed: super::Indexed, super::Indexed;
}
