//! `BucketHeap` against `BinaryHeap`: the same calls get the same answers, whatever the hints tell apart.

use super::script::{Op, Script};
use super::std::collections::{BTreeMap, BinaryHeap, binary_heap};
use super::std::vec::Vec;
use super::subjects::copy;
use super::{SEEDS, assert_passes};
use crate::heap::PeekMut;
use crate::quickheap::{Order, QuickHeap};
use crate::tuning::LONG_FRONT;
use crate::{BucketHeap, OrderHint};
use core::cmp::Reverse;

/// The hint is the key without its lowest `SHIFT` bits. The padding makes the buckets start small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Item<const SHIFT: u32, Padding> {
    key: Reverse<u64>,
    tie: usize,
    padding: Padding,
}

impl<const SHIFT: u32, Padding> OrderHint for Item<SHIFT, Padding> {
    fn order_hint(&self) -> u64 {
        !self.key.0.unbounded_shr(SHIFT)
    }
}

trait Padding: Copy + Ord + Default + core::fmt::Debug + super::subjects::Copyable {}
impl Padding for () {}
impl Padding for [u64; 24] {}

type Crossings = BTreeMap<&'static str, usize>;

struct Shape {
    order: Order,
    front: usize,
    buckets: usize,
}

impl Shape {
    fn of<T>(heap: &QuickHeap<T>) -> Self {
        Self { order: heap.order(), front: heap.parts().0.len(), buckets: heap.parts().1.len() }
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    BinaryHeap::from_iter(items).into_sorted_vec()
}

fn play<const SHIFT: u32, P: Padding>(script: &Script, crossings: &mut Crossings) {
    let (mut heap, mut model) = (BucketHeap::<Item<SHIFT, P>>::new(), BinaryHeap::new());
    let mut keys = Vec::from([0]);
    for (step, &op) in script.ops.iter().enumerate() {
        let item = |key| Item { key: Reverse(key), tie: step * 7919 % 13, padding: P::default() };
        let before = Shape::of(&heap.core);
        match op {
            Op::Push(key) => {
                keys.push(key);
                heap.push(item(key));
                model.push(item(key));
            }
            Op::Pop => assert_eq!(heap.pop(), model.pop()),
            Op::PopIfEven => assert_eq!(
                heap.peek_mut().filter(|top| top.tie % 2 == 0).map(PeekMut::pop),
                model.peek_mut().filter(|top| top.tie % 2 == 0).map(binary_heap::PeekMut::pop)
            ),
            Op::Change(_, key) => assert_eq!(
                heap.peek_mut().map(|mut top| core::mem::replace(&mut *top, item(key))),
                model.peek_mut().map(|mut top| core::mem::replace(&mut *top, item(key)))
            ),
            Op::Remove(count) if step % 16 == 0 => {
                let batch = keys.iter().rev().take(count).map(|&key| item(key));
                let mut other = BucketHeap::from_iter(batch.clone().take(count * (step / 16 % 3) / 2));
                other.extend(batch.clone().skip(other.len()));
                heap.append(&mut other);
                model.extend(batch);
                assert_eq!((other.len(), other.peek(), other.iter().count()), (0, None, 0));
            }
            Op::Remove(more) => {
                heap.reserve(more);
                assert!(heap.capacity() >= heap.len() + more);
            }
            Op::DropEvery(nth) => {
                heap.retain(|item| item.tie % nth != 0);
                model.retain(|item| item.tie % nth != 0);
            }
            Op::Clear if step % 2 == 0 => assert_eq!(sorted(heap.drain()), sorted(model.drain())),
            Op::Clear => _ = (heap.clear(), model.clear()),
            Op::Shrink => heap.shrink_to(step % 3 * heap.len()),
            Op::Copy => {
                assert_eq!(sorted(&heap), sorted(&model));
                assert!(heap.iter().rev().eq(Vec::from_iter(&heap).into_iter().rev()));
                assert_eq!(heap.clone().into_sorted_vec(), model.clone().into_sorted_vec());
                match step % 4 {
                    0 => heap = heap.into_iter().collect(),
                    1 => {
                        let source = core::mem::replace(&mut heap, keys.iter().map(|&key| item(key)).collect());
                        heap.clone_from(&source);
                    }
                    way => heap = copy(&heap, way == 2),
                }
            }
        }
        assert_eq!((heap.peek(), heap.len(), heap.is_empty()), (model.peek(), model.len(), model.is_empty()));
        assert!(heap.capacity() >= heap.len());

        let (after, is_push, is_pop) = (Shape::of(&heap.core), matches!(op, Op::Push(_)), matches!(op, Op::Pop));
        let (was_sorted, is_sorted) = (before.order == Order::Sorted, after.order == Order::Sorted);
        assert!(is_sorted || after.order == Order::BinaryHeap, "right hints were given up");
        for (crossing, seen) in [
            ("the front spilled", is_push && is_sorted && after.front < before.front),
            ("a pop sorted a run", is_pop && is_sorted && after.front > before.front.max(LONG_FRONT)),
            ("a pop made a binary heap", is_pop && was_sorted && !is_sorted),
            ("a push made a binary heap", is_push && was_sorted && !is_sorted),
            ("the top of a binary heap changed", matches!(op, Op::Change(..)) && !was_sorted),
            ("hints split a bucket", is_pop && after.buckets > before.buckets),
            ("hints sent a push past a binary heap", is_push && !was_sorted && after.front == before.front),
            ("hints broke up a binary heap", is_push && !was_sorted && is_sorted),
        ] {
            *crossings.entry(crossing).or_default() += usize::from(seen);
        }
    }
    assert_eq!(heap.into_sorted_vec(), model.into_sorted_vec());
}

fn play_scripts<const SHIFT: u32>() -> Crossings {
    let mut crossings = Crossings::new();
    for seed in 0..SEEDS * 2 / 3 {
        let play = if seed / 4 % 3 == 0 { play::<SHIFT, [u64; 24]> } else { play::<SHIFT, ()> };
        assert_passes(seed, Script::with_seed(seed), &mut crossings, play);
    }
    crossings
}

#[track_caller]
fn assert_crossed(crossings: &Crossings, is_expected: impl Fn(&str) -> bool) {
    assert!(cfg!(miri) || crossings.iter().all(|(name, &count)| count >= 3 || !is_expected(name)), "{crossings:#?}");
}

#[test]
fn exact_hints_give_the_answers_of_a_binary_heap() {
    assert_crossed(&play_scripts::<0>(), |_| true);
}

#[test]
fn coarse_hints_give_the_answers_of_a_binary_heap() {
    assert_crossed(&play_scripts::<35>(), |_| true);
}

#[test]
fn one_hint_for_all_gives_the_answers_of_a_binary_heap() {
    assert_crossed(&play_scripts::<64>(), |name| !name.starts_with("hints"));
}

/// Ordered by its number, with the hint that the test gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Hinted(u64, u64);

impl OrderHint for Hinted {
    fn order_hint(&self) -> u64 {
        self.1
    }
}

/// It calls the core, which acts as a release build does: only the public `pop` has the debug assertion.
fn play_with_wrong_hints(seed: u64, item: impl Fn(&mut fastrand::Rng) -> Hinted) -> bool {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let loaded = Vec::from_iter((0..[0, 0, 15, 30, 400][seed as usize % 5]).map(|_| item(rng)));
    let (mut heap, mut model) = (QuickHeap::from_vec(loaded.clone()), BinaryHeap::from(loaded));
    let mut has_noticed = false;
    for _ in 0..6 {
        let pushes_in_10 = rng.u8(2..=10);
        for _ in 0..rng.usize(..300) {
            let new = item(rng);
            match rng.u8(..11) {
                10 if !model.is_empty() => {
                    let mut top = heap.open_top();
                    (*top.get_mut(&mut heap).unwrap(), *model.peek_mut().unwrap()) = (new, new);
                    heap.close_top(top);
                }
                roll if roll < pushes_in_10 => _ = (heap.push(new), model.push(new)),
                _ => assert_eq!(heap.pop(), model.pop(), "seed {seed}"),
            }
            assert_eq!((heap.peek(), heap.len()), (model.peek(), model.len()), "seed {seed}");
            has_noticed |= heap.order() == Order::Hintless;
        }
    }
    assert!(core::iter::from_fn(|| heap.pop()).eq(model.into_sorted_vec().into_iter().rev()), "seed {seed}");
    has_noticed
}

/// `wrong` turns a number from 1 to 1,000, or now and then 0, into an item.
fn assert_wrong_hints_give_the_right_order(wrong: fn(u64, u64) -> Hinted) {
    let noticed = (0..2 * SEEDS).filter(|&seed| {
        let (step, rarity) = ([1, 30, 400][seed as usize % 3], [3, 30, 300, 1000][seed as usize % 4]);
        play_with_wrong_hints(seed, |rng| wrong(if rng.u32(..rarity) == 0 { 0 } else { rng.u64(1..=1000) }, step))
    });
    assert!(noticed.count() as u64 >= SEEDS);
}

#[test]
fn hints_that_run_backwards_give_the_right_order() {
    assert_wrong_hints_give_the_right_order(|number, step| Hinted(number, !(number / step)));
}

#[test]
fn a_least_item_with_the_highest_hint_gives_the_right_order() {
    assert_wrong_hints_give_the_right_order(|number, step| {
        Hinted(number, if number == 0 { 1000 } else { number / step })
    });
}

#[test]
fn a_greatest_item_with_the_lowest_hint_gives_the_right_order() {
    assert_wrong_hints_give_the_right_order(|number, step| {
        Hinted(!number, if number == 0 { 0 } else { !(number / step) })
    });
}

/// The greatest item, with the lowest hint.
const NAN: Hinted = Hinted(u64::MAX, 0);

/// While the front's first item is a `NAN`, comparing with it does not keep a second one out of the buckets.
#[track_caller]
fn assert_a_further_nan_pops_in_order(mut heap: QuickHeap<Hinted>) {
    heap.push(NAN);
    heap.push(Hinted(1, 1));
    assert!(core::iter::from_fn(|| heap.pop()).is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_wrong_hint_is_noticed_when_retain_leaves_it_alone_in_the_front() {
    let mut heap = QuickHeap::from_vec(Vec::from([NAN]));
    (1..300).for_each(|number| heap.push(Hinted(number, number)));
    let least_in_front = heap.parts().0[0];
    heap.retain(|&item| item < least_in_front || item == NAN);
    assert_a_further_nan_pops_in_order(heap);
}

#[test]
fn a_wrong_hint_of_a_changed_top_is_noticed_when_the_front_becomes_a_binary_heap() {
    let item = |number: u64| Hinted(number, number.min(200));
    let mut heap = QuickHeap::from_vec(Vec::from_iter((1..400).map(item)));
    let mut top = heap.open_top();
    *top.get_mut(&mut heap).unwrap() = NAN;
    heap.close_top(top);
    (201..240).for_each(|number| heap.push(item(number)));
    assert_ne!(heap.order(), Order::Sorted);
    assert_a_further_nan_pops_in_order(heap);
}
