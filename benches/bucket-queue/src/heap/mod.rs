//! `BucketHeap` beside `BinaryHeap`, with items that have an order of their own.

mod calls;
mod items;

use std::time::{Duration, Instant};

use bucket_queue::OrderHint;
use fastrand::Rng;
use harness::{Suite, mix};

use self::items::{Hinted, Item};
use crate::dice::Dice;
use crate::heaps::{Heap, Work, race, row};
use crate::inputs::{self, Method, ROADS};
use crate::pathfind::search::{Frontier, Node, Search};
use crate::recording::Recording;

pub fn register(suite: &mut Suite) {
    rows::<0>(suite, "16-bytes");
    rows::<6>(suite, "64-bytes");
    for items in [16, 1_000, 100_000] {
        row(suite, format!("heap/instants/{items}"), move || {
            let later = |time, step: f64| time + Duration::from_nanos((step * 1e7) as u64);
            Hold::<Instant, _, 0> { items, start: Instant::now(), later }
        });
    }
    for items in [1_000, 100_000] {
        row(suite, format!("heap/16-hints/{items}"), move || FillAndDrain::<_, 0>::new(items, Hinted::<16>::new));
        row(suite, format!("heap/ties/{items}"), move || Hold::<u64, _, 0> {
            items,
            start: 0,
            later: |time, step: f64| time + (step * 3.0) as u64,
        });
    }
    for items in [30, 1_000, 100_000] {
        row(suite, format!("heap-calls/one-hint/{items}"), move || FillAndDrain::<_, 0>::new(items, Hinted::<1>::new));
    }
    calls::register(suite);
}

fn rows<const PAD: usize>(suite: &mut Suite, size: &str) {
    for items in [4, 16, 40, 128, 1_000, 30_000, 1_000_000] {
        row(suite, format!("heap/hold/{size}/{items}"), move || Hold::<f64, _, PAD> {
            items,
            start: 0.0,
            later: |time, step| time + step,
        });
    }
    for items in [10, 100, 1_000, 300_000] {
        row(suite, format!("heap/new/{size}/{items}"), move || FillAndDrain::<_, PAD>::new(items, |cost| cost));
    }
    for name in ROADS {
        suite.row(format!("heap/dijkstra/{size}/{name}"), move |bench| {
            let searches = inputs::road_searches(&bench, name)?;
            race(bench, &Dijkstra::<_, PAD>(searches))
        });
    }
}

/// Steps of time that are distributed exponentially. A logarithm for each would cost as much as the heap.
struct Steps([f64; 1024]);

impl Steps {
    fn new() -> Self {
        let mut rng = Rng::with_seed(2);
        Self(std::array::from_fn(|_| (1.0 - rng.f64()).ln().abs()))
    }

    #[inline(always)]
    fn next(&self, dice: &mut Dice) -> f64 {
        self.0[dice.below(self.0.len() as u32) as usize]
    }
}

/// Pops the first event, and pushes it again later with a new sequence number.
struct Hold<C, F, const PAD: usize> {
    items: usize,
    start: C,
    later: F,
}

impl<C: Copy + PartialOrd + OrderHint, F: Fn(C, f64) -> C, const PAD: usize> Work for Hold<C, F, PAD> {
    type Item = Item<C, PAD>;

    fn ops(&self) -> usize {
        self.items.max(1 << 16)
    }

    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64 {
        let (mut heap, mut rng, steps) = (H::default(), Rng::with_seed(1), Steps::new());
        let mut saved = (Dice::new(), self.items as u64);
        (0..saved.1).for_each(|tie| heap.push(Item::new((self.later)(self.start, -(1.0 - rng.f64()).ln()), tie)));
        move || {
            let ((mut dice, first), mut checksum) = (saved, 0);
            for tie in first..first + self.ops() as u64 {
                let item = heap.pop().expect("the heap is not empty");
                checksum = mix(checksum, item.tie);
                heap.push(Item { cost: (self.later)(item.cost, steps.next(&mut dice)), tie, ..item });
            }
            saved = (dice, first + self.ops() as u64);
            checksum
        }
    }
}

/// Makes a heap, pushes random items and pops them all, as often as makes a pass long enough.
struct FillAndDrain<C, const PAD: usize> {
    items: usize,
    costs: Vec<C>,
}

impl<C, const PAD: usize> FillAndDrain<C, PAD> {
    fn new(items: usize, cost: fn(f64) -> C) -> Self {
        let mut rng = Rng::with_seed(1);
        Self { items, costs: (0..(1usize << 15).next_multiple_of(items)).map(|_| cost(rng.f64())).collect() }
    }
}

impl<C: Copy + PartialOrd + OrderHint, const PAD: usize> Work for FillAndDrain<C, PAD> {
    type Item = Item<C, PAD>;

    fn ops(&self) -> usize {
        self.costs.len()
    }

    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64 {
        || {
            let mut checksum = 0;
            for round in self.costs.chunks(self.items) {
                let mut heap = H::default();
                (0..).zip(round).for_each(|(tie, &cost)| heap.push(Item::new(cost, tie)));
                while let Some(item) = heap.pop() {
                    checksum = mix(checksum, item.tie);
                }
            }
            checksum
        }
    }
}

/// Whole searches, with ties by node.
struct Dijkstra<M, const PAD: usize>(inputs::Searches<M>);

impl<M: Method, const PAD: usize> Work for Dijkstra<M, PAD> {
    type Item = Item<u64, PAD>;

    fn ops(&self) -> usize {
        self.0.recordings.iter().map(Recording::pushes).sum()
    }

    fn start<H: Heap<Self::Item>>(&self) -> impl FnMut() -> u64 {
        let mut search = Search::new(self.0.method.network(), Open::<H, PAD>(H::default()));
        move || {
            let answers = self.0.queries.iter().map(|query| {
                search.run(query.start, query.goal, |_| 0).unwrap_or_else(|| search.reached().map(|(_, at)| at).sum())
            });
            answers.fold(0, mix)
        }
    }
}

struct Open<H, const PAD: usize>(H);

impl<H: Heap<Item<u64, PAD>>, const PAD: usize> Frontier for Open<H, PAD> {
    #[inline(always)]
    fn push(&mut self, priority: u64, node: Node) {
        self.0.push(Item::new(priority, node.into()));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, Node)> {
        self.0.pop().map(|item| (item.cost, item.tie as Node))
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
