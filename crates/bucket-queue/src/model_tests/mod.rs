//! Model tests: both queues against a stable sort. They live here to see which internal boundaries the entries cross.

extern crate std;

mod script;

use crate::window::Window;
use crate::{AddressableQueue, BucketQueue, Config, Handle, PopOrder};
use quickcheck::{Arbitrary, Gen};
use script::{Op, Script};
use std::collections::{BTreeMap, BTreeSet};
use std::vec::Vec;

/// Entries in pop order. A value is the number of the call that pushed it.
struct Model {
    entries: Vec<(u64, usize)>,
    order: PopOrder,
}

impl Model {
    fn push(&mut self, key: u64, value: usize) {
        let place =
            self.entries.partition_point(|&(held, _)| held < key || (held == key && self.order == PopOrder::Fifo));
        self.entries.insert(place, (key, value));
    }

    fn pop_if(&mut self, take: impl FnOnce(usize) -> bool) -> Option<(u64, usize)> {
        self.entries.first().is_some_and(|&(_, value)| take(value)).then(|| self.entries.remove(0))
    }

    fn remove(&mut self, value: usize) -> Option<(u64, usize)> {
        self.entries.iter().position(|entry| entry.1 == value).map(|place| self.entries.remove(place))
    }

    fn assert_holds(&self, entries: impl ExactSizeIterator<Item = (u64, usize)>) {
        assert_eq!(entries.len(), self.entries.len());
        assert_eq!(BTreeSet::from_iter(entries), BTreeSet::from_iter(self.entries.iter().copied()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Crossing {
    LastBucketOfTheWindow,
    JustOutsideTheWindow,
    WindowMovedDown,
    WindowWrapsTheRing,
    WidenedWithEntries,
    Overflowed,
    BackInTheRingAfterOverflow,
    RingEvicted,
    TieBetweenRingAndOverflow,
}

/// Where a queue keeps its entries.
pub(crate) struct Parts {
    window: Window,
    in_window: usize,
    heap_keys: Vec<u64>,
}

impl Parts {
    pub(crate) fn of(window: &Window, in_window: usize, heap_keys: impl Iterator<Item = u64>) -> Self {
        Self { window: window.clone(), in_window, heap_keys: heap_keys.collect() }
    }
}

/// How often each boundary was crossed.
#[derive(Default)]
struct Crossings(BTreeMap<Crossing, usize>);

impl Crossings {
    /// Notes what a push of `key` did.
    fn note(&mut self, before: Parts, key: u64, after: Parts) {
        let (held, width, min) = (before.in_window, before.window.width(), before.window.min());
        let (spread, overflow) = (before.window.spread_with(key), before.heap_keys.len());
        let (landed, mask) = (after.in_window > held, after.window.width() as u64 - 1);
        assert!(landed || spread >= width as u64, "a key within the window missed the ring");
        for (crossing, seen) in [
            (Crossing::LastBucketOfTheWindow, held > 0 && width > 1 && spread == mask),
            (Crossing::JustOutsideTheWindow, held > 0 && spread == width as u64),
            (Crossing::WindowMovedDown, held > 0 && landed && key < min),
            (Crossing::WindowWrapsTheRing, landed && key & mask < after.window.min() & mask),
            (Crossing::WidenedWithEntries, held > 1 && after.window.width() > width),
            (Crossing::Overflowed, after.heap_keys.len() == overflow + 1),
            (Crossing::BackInTheRingAfterOverflow, landed && overflow > 0),
            (Crossing::RingEvicted, after.heap_keys.len() > overflow + 1),
            (Crossing::TieBetweenRingAndOverflow, landed && after.heap_keys.contains(&key)),
        ] {
            *self.0.entry(crossing).or_default() += usize::from(seen);
        }
    }
}

/// Plays seeded scripts, and checks that they crossed every boundary many times.
fn play_scripts(order: PopOrder, play: fn(Config, &[Op], Model, &mut Crossings)) {
    let mut crossings = Crossings::default();
    for seed in 0..300 {
        let Script { config, ops } = Script::arbitrary(&mut Gen::from_size_and_seed(1, seed));
        std::println!("seed {seed}");
        play(config.pop_order(order), &ops, Model { entries: Vec::new(), order }, &mut crossings);
    }
    assert!(!crossings.0.is_empty() && crossings.0.values().all(|&count| count >= 20), "{:?}", crossings.0);
}

fn play_plain(config: Config, ops: &[Op], mut model: Model, crossings: &mut Crossings) {
    let mut queue = BucketQueue::with_config(config);
    for (step, &op) in ops.iter().enumerate() {
        match op {
            Op::Push(key) | Op::Change(_, key) => {
                let before = queue.engine.parts();
                queue.push(key, step);
                crossings.note(before, key, queue.engine.parts());
                model.push(key, step);
            }
            Op::Pop | Op::Remove(_) => assert_eq!(queue.pop(), model.pop_if(|_| true)),
            Op::PopIfEven => assert_eq!(queue.pop_if(|_, value| value % 2 == 0), model.pop_if(|value| value % 2 == 0)),
            Op::DropEvery(nth) => {
                queue.retain(|_, value| *value % nth != 0);
                model.entries.retain(|(_, value)| value % nth != 0);
            }
            Op::Clear => {
                queue.clear();
                model.entries.clear();
            }
            Op::Shrink => queue.shrink_to_fit(),
            Op::Copy => {
                queue = queue.clone();
                #[cfg(feature = "serde")]
                if step % 2 == 0 {
                    queue = postcard::from_bytes(&postcard::to_allocvec(&queue).unwrap()).unwrap();
                }
                model.assert_holds(queue.iter().map(|(key, &value)| (key, value)));
            }
        }
        assert_eq!(queue.peek(), model.entries.first().map(|(key, value)| (*key, value)));
        assert_eq!((queue.len(), queue.config()), (model.entries.len(), config));
    }
    assert_eq!(Vec::from_iter(queue), model.entries);
}

fn play_addressable(config: Config, ops: &[Op], mut model: Model, crossings: &mut Crossings) {
    let mut queue = AddressableQueue::with_config(config);
    // Every handle ever given, so that dead ones are tried too.
    let mut handles: Vec<Handle> = Vec::new();
    for &op in ops {
        let recent = |back: usize| handles.len().checked_sub(back + 1);
        match op {
            Op::Push(key) => {
                let (value, before) = (handles.len(), queue.engine.parts());
                handles.push(queue.push(key, value));
                crossings.note(before, key, queue.engine.parts());
                model.push(key, value);
            }
            Op::Change(back, key) => {
                let Some(value) = recent(back) else { continue };
                let old = model.remove(value).inspect(|_| model.push(key, value));
                assert_eq!(queue.change_priority(handles[value], key), old.map(|(key, _)| key));
                assert_eq!(queue.get(handles[value]), old.map(|_| (key, &value)));
            }
            Op::Remove(back) => {
                let Some(value) = recent(back) else { continue };
                assert_eq!(queue.remove(handles[value]), model.remove(value));
                assert_eq!(queue.get_mut(handles[value]), None);
            }
            Op::Pop => assert_eq!(queue.pop(), model.pop_if(|_| true)),
            Op::PopIfEven => assert_eq!(queue.pop_if(|_, value| value % 2 == 0), model.pop_if(|value| value % 2 == 0)),
            Op::DropEvery(nth) => {
                queue.retain(|handle, _, value| handle == handles[*value] && *value % nth != 0);
                model.entries.retain(|(_, value)| value % nth != 0);
            }
            Op::Clear => {
                queue.clear();
                model.entries.clear();
            }
            Op::Shrink => queue.shrink_to_fit(),
            Op::Copy => {
                queue = queue.clone();
                assert!(queue.iter().all(|(handle, _, &value)| handle == handles[value]));
                model.assert_holds(queue.iter().map(|(_, key, &value)| (key, value)));
            }
        }
        assert_eq!(queue.peek(), model.entries.first().map(|(key, value)| (*key, value)));
        assert_eq!(queue.peek_handle(), model.entries.first().map(|&(_, value)| handles[value]));
        assert_eq!(queue.len(), model.entries.len());
    }
    assert_eq!(Vec::from_iter(queue), model.entries);
}

#[test]
fn fifo_pops_as_a_stable_sort() {
    play_scripts(PopOrder::Fifo, play_plain);
}

#[test]
fn lifo_pops_as_a_stable_sort_with_equals_reversed() {
    play_scripts(PopOrder::Lifo, play_plain);
}

#[test]
fn addressable_fifo_pops_as_a_stable_sort() {
    play_scripts(PopOrder::Fifo, play_addressable);
}

#[test]
fn addressable_lifo_pops_as_a_stable_sort_with_equals_reversed() {
    play_scripts(PopOrder::Lifo, play_addressable);
}

#[test]
fn keys_within_the_span_never_reach_the_heap_in_any_push_order() {
    for span in [1, 2, 63, 64, 65, 4097, 1 << 18, 1 << 20] {
        let mut source = Gen::from_size_and_seed(1, span);
        let mut queue = BucketQueue::with_span(span);
        for base in [1 << 40, 0, u64::MAX - (span - 1), span / 2] {
            let random = (0..500).map(|_| u64::arbitrary(&mut source) % span);
            let mut keys = Vec::from_iter([span - 1, 0].into_iter().chain(random).map(|offset| base + offset));
            queue.extend(keys.iter().map(|&key| (key, ())));
            assert_eq!(queue.engine.parts().heap_keys, [0u64; 0]);
            keys.sort_unstable();
            assert!(queue.drain().map(|(key, ())| key).eq(keys));
        }
    }
}

#[test]
fn the_ring_returns_to_the_work_after_a_sentinel_and_finds_its_span() {
    for config in [Config::new(), Config::new().span(5000)] {
        let mut queue = BucketQueue::with_config(config);
        queue.extend([u64::MAX].into_iter().chain(0..200).map(|key| (key, ())));
        for step in 0..5000 {
            let (now, ()) = queue.pop().unwrap();
            queue.push(now + step * 7919 % 5000, ());
        }
        let parts = queue.engine.parts();
        assert_eq!((parts.heap_keys.len(), parts.window.width()), (1, 8192));
    }
}

#[test]
fn entries_that_walk_downwards_take_the_window_along() {
    for span in [2, 64, 100, 1 << 14] {
        let mut queue = AddressableQueue::with_span(span);
        let step = span / 2;
        let handles = [queue.push(1000 * span + step, ()), queue.push(1000 * span, ())];
        for turn in 1..1000 {
            queue.change_priority(handles[(turn as usize + 1) % 2], 1000 * span - turn * step);
            assert_eq!(queue.engine.parts().in_window, 2);
        }
    }
}

#[test]
fn a_sentinel_is_evicted_as_soon_in_every_round() {
    let mut queue = BucketQueue::with_span(256);
    for _ in 0..20 {
        queue.extend([u64::MAX].into_iter().chain(0..200).map(|key| (key, ())));
        assert_eq!(queue.engine.parts().heap_keys.len(), 17);
        while queue.pop().is_some() {}
    }
}
