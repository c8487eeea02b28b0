//! Random operations, aimed at chunk edges, at the layouts' thresholds and at the top of the index range.

use std::vec::Vec;

use quickcheck::{Arbitrary, Gen};

use crate::{CHUNK_LEN, MAX_LEN};

const C: u64 = CHUNK_LEN as u64;

#[derive(Clone, Debug)]
pub(super) enum Op {
    Insert(Series),
    Remove(Series),
    Set(u64, bool),
    GetOrInsert(u64),
    Push(usize),
    PushHole,
    ExtendFromSlice(usize),
    ExtendValues(usize),
    GrowTo(u64),
    Truncate(u64),
    Retain(Share),
    /// Gives a value for the share of the slots, and a hole for the rest.
    Transform(Series, Share),
    SetChunk(u64, usize, Share),
    SetChunkValues(u64, usize),
    WriteRange(u64, u64),
    WriteChunks,
    ShrinkToFit,
    Clone,
    Clear,
}

/// Evenly spaced indices.
#[derive(Clone, Debug)]
pub(super) struct Series {
    pub(super) start: u64,
    pub(super) step: u64,
    pub(super) len: u64,
    order: Order,
}

#[derive(Clone, Copy, Debug)]
enum Order {
    Ascending,
    Descending,
    Scattered,
}

impl Series {
    pub(super) fn indices(&self) -> Vec<u64> {
        let all = (0..self.len).map_while(|n| self.start.checked_add(n * self.step));
        let mut indices: Vec<u64> = all.filter(|&index| index < MAX_LEN).collect();
        match self.order {
            Order::Ascending => {}
            Order::Descending => indices.reverse(),
            Order::Scattered => indices.sort_by_key(|&index| scramble(index)),
        }
        indices
    }
}

/// A fixed, random-looking share of all indices.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    percent: u64,
    salt: u64,
}

impl Share {
    pub(super) fn has(self, index: u64) -> bool {
        scramble(index ^ self.salt) % 100 < self.percent
    }
}

fn scramble(x: u64) -> u64 {
    (0..2).fold(x, |x, _| (x ^ (x >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15)) >> 8
}

fn pick<T: Copy>(g: &mut Gen, choices: &[T]) -> T {
    *g.choose(choices).unwrap()
}

fn below(g: &mut Gen, bound: u64) -> u64 {
    scramble(u32::arbitrary(g).into()) % bound
}

pub(super) fn index(g: &mut Gen) -> u64 {
    let far = pick(g, &[3, 9, 700, 1 << 40, MAX_LEN / C - 1, MAX_LEN / C, MAX_LEN / C]);
    let number = pick(g, &[0, 0, 0, 0, 1, 1, 2, far]);
    let anywhere = below(g, C);
    number * C + pick(g, &[0, 0, 0, 1, 63, 64, C / 64, C - 2, C - 1, anywhere, anywhere])
}

fn amount(g: &mut Gen) -> u64 {
    pick(g, &[1, 1, 1, 8, 64, C / 64, C / 32, C / 16, C / 8, C / 2, C]) + below(g, 3) - 1
}

fn series(g: &mut Gen) -> Series {
    let step = pick(g, &[1, 1, 1, 1, 2, 3, 7, 70, C - 1, C, 3 * C, 1 << 45]);
    let len = if step < C - 1 { amount(g) } else { amount(g).min(600) };
    Series { start: index(g), step, len, order: pick(g, &[Order::Ascending, Order::Descending, Order::Scattered]) }
}

fn share(g: &mut Gen) -> Share {
    Share { percent: pick(g, &[0, 1, 5, 30, 50, 99, 100, 100]), salt: below(g, 3) }
}

impl Arbitrary for Op {
    fn arbitrary(g: &mut Gen) -> Self {
        match below(g, 60) {
            0..14 => Op::Insert(series(g)),
            14..24 => Op::Remove(series(g)),
            24..27 => Op::Set(index(g), bool::arbitrary(g)),
            27..29 => Op::GetOrInsert(index(g)),
            29..32 => Op::Push(amount(g) as usize),
            32 => Op::PushHole,
            33..35 => Op::ExtendFromSlice(amount(g) as usize),
            35..37 => Op::ExtendValues(amount(g) as usize),
            37 => Op::GrowTo(index(g)),
            38..42 => Op::Truncate(index(g)),
            42..44 => Op::Retain(share(g)),
            44..50 => Op::Transform(series(g), share(g)),
            50..52 => Op::SetChunk(index(g) / C, amount(g) as usize, share(g)),
            52..54 => Op::SetChunkValues(index(g) / C, amount(g) as usize),
            54 => Op::WriteRange(index(g), index(g)),
            55 => Op::WriteChunks,
            56..58 => Op::ShrinkToFit,
            58 => Op::Clone,
            _ => Op::Clear,
        }
    }
}
