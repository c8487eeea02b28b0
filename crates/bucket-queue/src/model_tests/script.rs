//! Random calls whose priorities cluster, drift and jump, so that they meet the edges of the ring.

use super::std::vec::Vec;
use crate::Config;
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

fn below(source: &mut Gen, bound: u64) -> u64 {
    // Hashed, because quickcheck favours 0, 1 and `MAX`.
    (u64::arbitrary(source).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20) % bound
}

fn pick<T: Copy>(source: &mut Gen, choices: &[T]) -> T {
    *source.choose(choices).expect("there are choices")
}

impl Arbitrary for Script {
    fn arbitrary(source: &mut Gen) -> Self {
        let span: u64 = pick(source, &[1, 8, 64, 64, 128, 4096, 1 << 13, 1 << 19]);
        let config = pick(source, &[Config::new(), Config::new().span(span), Config::new().span(span)]);
        let (mut base, mut pushes_in_100, mut used) = (0u64, 0, Vec::from([0]));
        let mut op = |step: usize| {
            if step.is_multiple_of(150) {
                let far = u64::arbitrary(source);
                base = pick(source, &[base, base, base.wrapping_sub(3 * span), 0, far, u64::MAX - span]);
                pushes_in_100 = pick(source, &[30, 50, 70, 95]);
            }
            base = base.wrapping_add(below(source, 2 + span / 64));
            let key = match below(source, 100) {
                0 => u64::arbitrary(source),
                1..10 => pick(source, &used),
                10..20 => pick(source, &used).wrapping_add(pick(source, &[span - 1, span, span.wrapping_neg()])),
                20..40 => used[used.len() - 1],
                _ => base.wrapping_add(below(source, span)),
            };
            used.push(key);
            match below(source, 1000) {
                0 => Op::Clear,
                1..5 => Op::Shrink,
                5..12 => Op::Copy,
                12..17 => Op::DropEvery(1 + below(source, 6) as usize),
                17..150 => Op::Change(below(source, 40) as usize, key),
                150..200 => Op::Remove(below(source, 40) as usize),
                _ if below(source, 100) < pushes_in_100 => Op::Push(key),
                200..300 => Op::PopIfEven,
                _ => Op::Pop,
            }
        };
        let ops = (0..1500).map(&mut op).collect();
        Self { config, ops }
    }
}
