//! No order of pushes makes the work for each entry grow faster than in a heap. A storage counts the work.

use super::std::vec::Vec;
use crate::engine::Engine;
use crate::keyed::{End, Keyed};
use crate::storage::Storage;
use crate::storage::blocks::{Blocks, Bucket};
use crate::{Config, PopOrder};
use core::cell::Cell;
use fastrand::Rng;

/// Counts each item that is moved or looked at, but for the bounded work within the front.
struct Counting<'a> {
    blocks: Blocks<()>,
    work: &'a Cell<usize>,
}

fn add(work: &Cell<usize>, steps: usize) {
    work.set(work.get() + steps);
}

impl Storage<()> for Counting<'_> {
    type Bucket<'a>
        = Bucket<'a, ()>
    where
        Self: 'a;

    fn resize_ring(&mut self, width: usize, renumber: impl FnOnce(&mut dyn FnMut(usize, usize))) {
        self.blocks.resize_ring(width, renumber);
    }

    fn push_to_ring(&mut self, bucket: usize, key: u64, item: (), end: End) -> bool {
        add(self.work, 1);
        self.blocks.push_to_ring(bucket, key, item, end)
    }

    fn pop_from_ring(&mut self, bucket: usize) -> Option<((), bool)> {
        self.blocks.pop_from_ring(bucket)
    }

    fn ring_bucket(&self, bucket: usize, key: u64) -> Bucket<'_, ()> {
        self.blocks.ring_bucket(bucket, key)
    }

    fn resize_levels(&mut self, buckets: usize) {
        self.blocks.resize_levels(buckets);
    }

    fn push_to_level(&mut self, bucket: usize, key: u64, item: (), end: End) -> bool {
        add(self.work, 1);
        self.blocks.push_to_level(bucket, key, item, end)
    }

    fn scan_level(&self, bucket: usize, mut more: impl FnMut(&[Keyed<()>]) -> bool) {
        self.blocks.scan_level(bucket, |items| {
            add(self.work, items.len());
            more(items)
        });
    }

    fn pop_from_level(&mut self, bucket: usize) -> Option<(Keyed<()>, bool)> {
        self.blocks.pop_from_level(bucket)
    }

    fn drain_level(&mut self, bucket: usize, taken: &mut Vec<Keyed<()>>) {
        self.blocks.drain_level(bucket, taken);
    }

    fn distribute_level(&mut self, bucket: usize, choose: impl Fn(u64) -> usize, filled: impl FnMut(usize)) {
        add(self.work, self.blocks.level_bucket(bucket).count());
        self.blocks.distribute_level(bucket, choose, filled);
    }

    fn level_bucket(&self, bucket: usize) -> Bucket<'_, ()> {
        self.blocks.level_bucket(bucket)
    }

    fn note_in_backlog(&mut self, _: u64, _: &(), _: usize) {
        add(self.work, 1);
    }

    fn shrink_to_fit(&mut self) {
        self.blocks.shrink_to_fit();
    }
}

const HIGH: u64 = 1 << 60;

/// Holds `count` entries from `held`, and then makes as many pushes from `pushed`, with pops after each `burst`.
fn steps_for_each_push(order: PopOrder, count: u64, burst: u64, held: Keys, pushed: Keys) -> u64 {
    let (work, mut rng) = (Cell::new(0), Rng::with_seed(1));
    let mut engine = Engine::new(Config::new().pop_order(order), Counting { blocks: Blocks::new(), work: &work });
    (0..count).for_each(|index| engine.push(held(index, &mut rng), ()));
    for start in (0..count).step_by(burst as usize) {
        (start..start + burst).for_each(|index| engine.push(pushed(index, &mut rng), ()));
        // One more, so that the held entries are reached and distributed again and again.
        (0..=burst).for_each(|_| _ = engine.pop());
    }
    while engine.pop().is_some() {}
    work.get() as u64 / (2 * count)
}

type Keys = fn(u64, &mut Rng) -> u64;

#[test]
fn no_order_of_pushes_takes_more_than_a_few_steps_each() {
    let high: Keys = |_, rng| HIGH + rng.u64(..1 << 40);
    let low: Keys = |_, rng| rng.u64(..HIGH);
    let descending: Keys = |index, _| HIGH - (index << 25);
    let tie: Keys = |index, rng| if index % 50 == 0 { rng.u64(HIGH..) } else { HIGH };
    let at_and_below: Keys = |_, rng| HIGH - (rng.u64(..2) << 30);
    let powers: Keys = |_, rng| (1 << rng.u32(8..64)) + rng.u64(..4) - 2;
    let patterns = [(high, low), (high, descending), (low, low), (tie, at_and_below), (tie, low), (powers, powers)];
    for order in [PopOrder::Fifo, PopOrder::Lifo] {
        for (pattern, (held, pushed)) in patterns.into_iter().enumerate() {
            for burst in [3, 40, 150, 1000] {
                let [few, many] = [3_000, 30_000].map(|count| steps_for_each_push(order, count, burst, held, pushed));
                assert!(
                    many <= 25 && many <= 2 * few + 4,
                    "{order:?}, pattern {pattern}, burst {burst}: {few}, {many}"
                );
            }
        }
    }
}

#[test]
fn work_that_stays_below_the_base_gets_buckets_again() {
    let (work, mut rng) = (Cell::new(0), Rng::with_seed(1));
    let mut engine = Engine::new(Config::new(), Counting { blocks: Blocks::new(), work: &work });
    (0..5000).for_each(|_| engine.push(HIGH + rng.u64(..1 << 40), ()));
    (0..200).for_each(|_| _ = engine.pop());
    assert!(engine.parts().base >= HIGH);
    (0..1000).for_each(|_| engine.push(rng.u64(..1 << 40), ()));
    assert!(!engine.parts().backlog.is_empty());
    for _ in 0..5000 {
        let (now, ()) = engine.pop().unwrap();
        engine.push(now + rng.u64(..1 << 40), ());
    }
    assert_eq!(engine.parts().backlog, [0u64; 0]);
}
