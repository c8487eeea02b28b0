//! Random operations, aimed at chunk edges, at the layouts' thresholds and at the top of the index range.

use std::boxed::Box;
use std::vec;
use std::vec::Vec;

use quickcheck::{Arbitrary, Gen};

use crate::index::{CHUNK_LEN, MAX_LEN};

const C: u64 = CHUNK_LEN as u64;

/// An operation, and two indices around which the array is then read.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) op: Op,
    pub(super) probes: (u64, u64),
}

#[derive(Clone, Debug)]
pub(super) enum Op {
    Insert(Series),
    Remove(Series),
    Set(u64, bool),
    GetOrInsert(u64),
    /// Through entries: fills the holes, and removes the share of the values and replaces the rest.
    Entries(Series, Share),
    Extend(Series),
    /// Removes and inserts in turn, with this many steps between the two.
    Slide(Series, usize),
    PopFirst(usize),
    PopLast(usize),
    Drain(u64, u64),
    /// Keeps the upper array if the flag is set, and otherwise the lower.
    SplitOff(u64, bool),
    /// Appends an array of the series, or appends to one if the flag is set.
    Append(Series, bool),
    /// Joins with an array of the series, of the share of the own indices, and with itself.
    Join(Series, Share),
    WriteDisjoint(Series),
    Collect,
    Push(usize),
    PushHole,
    Pop(usize),
    /// Swaps each slot of the series with the one that lies so far after it.
    Swap(Series, u64),
    /// Adds so many slots, or takes them off if the flag is set.
    Resize(u64, bool),
    Fill(u64, u64),
    InsertSlice(u64, u64),
    WriteRuns(u64, u64),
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
    NearlyAscending,
    Scattered,
}

impl Series {
    pub(super) fn indices(&self) -> Vec<u64> {
        let all = (0..self.len).map_while(|n| self.start.checked_add(n * self.step));
        let mut indices: Vec<u64> = all.filter(|&index| index < MAX_LEN).collect();
        match self.order {
            Order::Ascending => {}
            Order::Descending => indices.reverse(),
            Order::NearlyAscending => indices.chunks_mut(5).for_each(<[u64]>::reverse),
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

fn index(g: &mut Gen) -> u64 {
    let far = pick(g, &[3, 9, 700, 1 << 40, MAX_LEN / C - 1, MAX_LEN / C, MAX_LEN / C]);
    let number = pick(g, &[0, 0, 0, 0, 1, 1, 2, far]);
    let anywhere = below(g, C);
    number * C + pick(g, &[0, 0, 0, 1, 63, 64, C / 64, C - 2, C - 1, anywhere, anywhere])
}

fn amount(g: &mut Gen) -> u64 {
    pick(g, &[1, 1, 8, 16, 32, 64, C / 64, C / 32, C / 16, C / 7, C / 2, C]) + below(g, 3) - 1
}

fn series(g: &mut Gen) -> Series {
    let step = pick(g, &[1, 1, 1, 1, 2, 3, 5, 7, 70, 400, 1500, C - 1, C, 3 * C, 1 << 45]);
    let len = if step < 70 { amount(g) } else { amount(g).min(900) };
    Series {
        start: index(g),
        step,
        len,
        order: pick(g, &[Order::Ascending, Order::Descending, Order::NearlyAscending, Order::Scattered]),
    }
}

fn share(g: &mut Gen) -> Share {
    Share { percent: pick(g, &[0, 1, 5, 30, 50, 99, 100, 100]), salt: below(g, 3) }
}

/// Short scripts for what random ones seldom reach. A seed gives other scripts on 32 bits, so luck must not decide.
pub(super) fn rare_cases() -> Vec<Vec<Step>> {
    let bitmap = |start| vec![Op::Insert(scattered(start, 1, 1024)), Op::Drain(start + 5, start + 6)];
    let divided = |start| vec![Op::Insert(scattered(start, 6, C / 6))];
    let (few, half) = (scattered(6, 100, 8), Share { percent: 50, salt: 0 });
    let calls = [
        Op::Entries(few.clone(), half),
        Op::PopFirst(40),
        Op::PopLast(40),
        Op::Drain(600, 700),
        Op::SplitOff(900, false),
        Op::Append(few.clone(), false),
        Op::Join(few, half),
        Op::WriteDisjoint(Series { start: 6, step: 1500, len: 8, order: Order::Descending }),
        Op::Pop(40),
        Op::Swap(scattered(0, 5, 100), 6),
        Op::Fill(600, 100),
        Op::InsertSlice(1000, 100),
        Op::Retain(Share { percent: 1, salt: 0 }),
        Op::Insert(scattered(1, 2, C / 2)),
        Op::Truncate(20),
        Op::Truncate(1),
        Op::ShrinkToFit,
    ];
    let mut scripts = Vec::new();
    for build in [&bitmap as &dyn Fn(u64) -> Vec<Op>, &divided] {
        scripts.extend(calls.iter().map(|call| [build(0), vec![call.clone()]].concat()));
        scripts.push([build(0), divided(0)].concat());
        scripts.push([0, C << 40, MAX_LEN - C + 1].map(build).concat());
    }
    for start in [Op::Push(200), Op::Insert(scattered(0, 6, 3)), Op::Insert(scattered(0, 6, 100))] {
        scripts.push([vec![start], divided(0)].concat());
    }
    let run = |start, len| vec![Op::GrowTo(start), Op::ExtendValues(len)];
    scripts.push([0, 5000, 16_000].map(|start| run(start, 100)).concat());
    // Each layout after each other in one chunk, and then the gap between them closed. The first run is too short
    // for a bitmap that reaches the second, and earns no credit, so the second gets a node of its own.
    for (low, high) in (0..4).flat_map(|low| (0..4).map(move |high| (low, high))) {
        let lay_out = |kind, start: u64| match kind {
            0 => vec![],
            1 => vec![Op::Drain(start + 5, start + 6)],
            2 => Vec::from_iter([0, 1, 2, 3, 4, 5, 6, 7, 8].map(|at| Op::Remove(scattered(start + at, 10, 50)))),
            _ => vec![Op::Remove(scattered(start + 15, 1, 484))],
        };
        let closing = vec![Op::Insert(scattered(0, 1, 9000))];
        scripts.push([run(0, 500), run(9000, 500), lay_out(low, 0), lay_out(high, 9000), closing].concat());
    }
    scripts.into_iter().map(steps).collect()
}

fn scattered(start: u64, step: u64, len: u64) -> Series {
    Series { start, step, len, order: Order::Scattered }
}

fn steps(ops: Vec<Op>) -> Vec<Step> {
    ops.into_iter().map(|op| Step { op, probes: (0, 9) }).collect()
}

/// A script that meets each layout, and is short enough for Miri.
pub(super) fn short() -> Vec<Step> {
    let (half, near) = (Share { percent: 50, salt: 0 }, scattered(20, 1, 30));
    steps(vec![
        Op::Push(70),
        Op::Transform(near.clone(), half),
        Op::Insert(scattered(C, 100, 70)),
        Op::Insert(scattered(2 * C, C, 70)),
        Op::Join(near.clone(), half),
        Op::WriteChunks,
        Op::Swap(near.clone(), 3),
        Op::InsertSlice(60, 40),
        Op::Append(near, false),
        Op::Drain(30, C + 900),
        Op::Retain(half),
        Op::Clone,
    ])
}

impl Arbitrary for Step {
    fn arbitrary(g: &mut Gen) -> Self {
        Self { op: Op::new(g), probes: (index(g), index(g)) }
    }

    /// Shortens the step's series, if it has one.
    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (step, len) = (self.clone(), self.op.clone().series().map_or(0, |series| series.len));
        Box::new(len.shrink().map(move |len| {
            let mut step = step.clone();
            step.op.series().into_iter().for_each(|series| series.len = len);
            step
        }))
    }
}

impl Op {
    fn series(&mut self) -> Option<&mut Series> {
        match self {
            Op::Insert(series) | Op::Remove(series) | Op::Extend(series) | Op::WriteDisjoint(series) => Some(series),
            Op::Entries(series, _) | Op::Join(series, _) | Op::Transform(series, _) => Some(series),
            Op::Slide(series, _) | Op::Append(series, _) | Op::Swap(series, _) => Some(series),
            _ => None,
        }
    }

    fn new(g: &mut Gen) -> Self {
        match below(g, 103) {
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
            59 => Op::Clear,
            60..63 => Op::Entries(series(g), share(g)),
            63..67 => Op::Extend(series(g)),
            67..69 => Op::Slide(series(g), amount(g) as usize),
            69..71 => Op::PopFirst(amount(g) as usize),
            71..73 => Op::PopLast(amount(g) as usize),
            73..75 => Op::Drain(index(g), index(g)),
            75..78 => {
                let start = index(g);
                Op::Drain(start, start.saturating_add(amount(g)))
            }
            78..81 => Op::SplitOff(index(g), bool::arbitrary(g)),
            81..86 => Op::Append(series(g), bool::arbitrary(g)),
            86..90 => Op::Join(series(g), share(g)),
            90 => Op::WriteDisjoint(series(g)),
            91 => Op::Pop(amount(g) as usize),
            92..94 => Op::Swap(series(g), amount(g)),
            94..96 => Op::Resize(amount(g), bool::arbitrary(g)),
            96..99 => Op::Fill(index(g), amount(g)),
            99..101 => Op::InsertSlice(index(g), amount(g)),
            101 => Op::WriteRuns(index(g), index(g)),
            _ => Op::Collect,
        }
    }
}
