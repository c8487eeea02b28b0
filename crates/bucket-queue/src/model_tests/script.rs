//! Random calls whose priorities cluster, drift and jump, so that they meet the edges of the window and the levels.

use super::std::boxed::Box;
use super::std::vec::Vec;
use crate::Config;
use fastrand::Rng;
use quickcheck::{Arbitrary, Gen};

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Push(u64),
    Pop,
    PopIfEven,
    /// Moves the entry that was pushed this many pushes ago.
    Change(usize, u64),
    Remove(usize),
    DropEvery(usize),
    Clear,
    Shrink,
    Copy,
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    pub(super) config: Config,
    pub(super) ops: Vec<Op>,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// How the keys of a stretch of calls are spread.
#[derive(Clone, Copy)]
enum Spread {
    WithinSpan,
    /// Ever wider, but no wider than a queue of that length may make its window.
    Widening,
    Wide,
    /// A few keys below the wide ones.
    Below,
    Descending,
    Tie,
    /// Tight clusters that lie far apart, as pairs do.
    Clusters,
    NearPowersOfTwo,
}

impl Script {
    pub(super) fn with_seed(seed: u64) -> Self {
        use Spread::*;
        let rng = &mut Rng::with_seed(seed);
        let span: u64 = pick(rng, &[1, 8, 64, 64, 128, 4096, 1 << 13, 1 << 19]);
        let config = pick(rng, &[Config::new(), Config::new().span(span), Config::new().span(span)]);
        let (mut base, mut pushes_in_100, mut spread, mut used) = (0u64, 0, WithinSpan, Vec::from([0u64]));
        let op = |step: usize| {
            if step.is_multiple_of(150) {
                let far = rng.u64(..);
                base = pick(rng, &[base, base, base.wrapping_sub(3 * span), 0, far, u64::MAX - span]);
                pushes_in_100 = pick(rng, &[10, 50, 70, 95, 100]);
                spread =
                    pick(rng, &[WithinSpan, WithinSpan, WithinSpan, Wide, Descending, Tie, Clusters, NearPowersOfTwo]);
                // Pops must distribute a bucket before there is a base to push below, and more must reach what is
                // there.
                if seed.is_multiple_of(2) {
                    let (fill, take) = ((100, pick(rng, &[Wide, Wide, Wide, Tie])), (0, Wide));
                    let below = (100, Below);
                    let plan =
                        [(100, Wide), fill, fill, fill, take, (90, Below), take, below, below, below, take, take];
                    (base, (pushes_in_100, spread)) = (1 << 50, plan[step / 150]);
                } else if seed % 4 == 1 && step < 300 {
                    (base, pushes_in_100, spread) = (0, 100, Widening);
                }
            }
            base = match spread {
                Descending => base.wrapping_sub(rng.u64(..2 * span)),
                Tie | Clusters => base,
                _ => base.wrapping_add(rng.u64(..2 + span / 64)),
            };
            let key = match (rng.u8(..100), spread) {
                (0, _) => rng.u64(..),
                (1..8, _) => pick(rng, &used),
                (8..16, _) => pick(rng, &used).wrapping_add(pick(rng, &[span - 1, span, span.wrapping_neg()])),
                (16..30, _) => used[used.len() - 1],
                (_, WithinSpan) => base.wrapping_add(rng.u64(..span)),
                (_, Widening) => base.wrapping_add(rng.u64(..32 << (step / 50))),
                (_, Wide) => base.wrapping_add(rng.u64(..1 << 40)),
                (_, Below) => rng.u64(..30) << 30,
                (_, Descending | Tie) => base,
                (_, Clusters) => base.wrapping_add(rng.u64(..3) << 32 | rng.u64(..50)),
                (_, NearPowersOfTwo) => (1u64 << rng.u32(..64)).wrapping_add_signed(rng.i64(-2..2)),
            };
            used.push(key);
            let back = rng.usize(..40) << pick(rng, &[0, 3]);
            // The rare calls rebuild the levels, and would keep the backlog from growing.
            match rng.u16(if matches!(spread, Below) { 12 } else { 0 }..1000) {
                0 => Op::Clear,
                1..4 => Op::Shrink,
                4..9 => Op::Copy,
                9..12 => Op::DropEvery(rng.usize(1..7)),
                12..130 => Op::Change(back, key),
                130..180 => Op::Remove(back),
                _ if rng.u8(..100) < pushes_in_100 => Op::Push(key),
                180..280 => Op::PopIfEven,
                _ => Op::Pop,
            }
        };
        let random = Vec::from_iter((0..if cfg!(miri) { 900 } else { 1800 }).map(op));
        Self { config, ops: [opening(seed, config, rng), random].concat() }
    }

    /// Leaves out calls for as long as the script still fails.
    pub(super) fn minimise(mut self, fails: impl Fn(&Self) -> bool) -> Self {
        while let Some(shorter) = self.shrink().find(&fails) {
            self = shorter;
        }
        self
    }
}

/// Calls that cross the boundaries that random ones seldom reach.
fn opening(seed: u64, config: Config, rng: &mut Rng) -> Vec<Op> {
    let mut wide = |count, from: u64| Vec::from_iter((0..count).map(|_| Op::Push(from + rng.u64(..1 << 40))));
    let held = |pushes: Vec<Op>| Vec::from_iter(pushes.into_iter().flat_map(|push| [push, Op::Pop]));
    let repeat = |op, count| Vec::from_iter(core::iter::repeat_n(op, count));
    let parts = match seed % 60 {
        _ if cfg!(miri) => Vec::new(),
        // Many keys below the base of a large queue, among them long ties. Then many pops of a copy.
        2 => {
            let ties = (1..6).rev().flat_map(|key| repeat(Op::Push(key), 60)).collect();
            let below = [wide(530, 1 << 45), ties, repeat(Op::Pop, 400), repeat(Op::Copy, 3), repeat(Op::Pop, 450)];
            Vec::from([wide(3200, 1 << 50), repeat(Op::Pop, 100), below.concat(), repeat(Op::Clear, 1)])
        }
        // More equal keys than one sort takes wait in the overflow.
        seed if seed % 4 == 3 => {
            Vec::from([repeat(Op::Push(0), 20), repeat(Op::Push(1 << 40), 200), repeat(Op::Pop, 70)])
        }
        // Without a span, it takes many pushes to open a window, and then to close it.
        seed if seed % 4 == 1 && config.span.is_none() => {
            let close = held((0..1100).map(|key| Op::Push(key / 8)).collect());
            Vec::from([repeat(Op::Push(0), 70), close, held(wide(100, 0)), repeat(Op::Clear, 1)])
        }
        _ => Vec::new(),
    };
    parts.concat()
}

impl Arbitrary for Op {
    fn arbitrary(source: &mut Gen) -> Self {
        Self::Push(u64::arbitrary(source))
    }
}

impl Arbitrary for Script {
    fn arbitrary(source: &mut Gen) -> Self {
        Self::with_seed(u64::arbitrary(source))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let config = self.config;
        Box::new(self.ops.shrink().map(move |ops| Self { config, ops }))
    }
}

#[test]
fn a_failing_script_shrinks_to_the_calls_that_matter() {
    let pops_after_a_push =
        |script: &Script| script.ops.iter().skip_while(|op| !matches!(op, Op::Push(_))).any(|op| matches!(op, Op::Pop));
    assert!(matches!(Script::with_seed(0).minimise(pops_after_a_push).ops[..], [Op::Push(_), Op::Pop]));
}
