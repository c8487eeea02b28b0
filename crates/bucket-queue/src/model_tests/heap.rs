//! `BucketHeap` against `BinaryHeap`: the same calls get the same answers, whatever the hints tell apart.

use super::script::{Op, Script};
use super::std::collections::{BTreeMap, BinaryHeap, binary_heap};
use super::std::vec::Vec;
use super::subjects::copy;
use super::{SEEDS, assert_passes};
use crate::heap::PeekMut;
use crate::{BucketHeap, OrderHint};
use core::cmp::Reverse;

/// The hint is the key without its lowest `SHIFT` bits. The padding makes the front and the overflow short.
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

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    BinaryHeap::from_iter(items).into_sorted_vec()
}

fn play<const SHIFT: u32, P: Padding>(script: &Script, crossings: &mut Crossings) {
    let (mut heap, mut model) = (BucketHeap::<Item<SHIFT, P>>::new(), BinaryHeap::new());
    let mut keys = Vec::from([0]);
    for (step, &op) in script.ops.iter().enumerate() {
        let item = |key| Item { key: Reverse(key), tie: step * 7919 % 13, padding: P::default() };
        let before = heap.shape();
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
            Op::Shrink => heap.shrink_to_fit(),
            Op::Copy => {
                assert_eq!(sorted(&heap), sorted(&model));
                assert!(heap.iter().rev().eq(Vec::from_iter(&heap).into_iter().rev()));
                assert_eq!(heap.clone().into_sorted_vec(), model.clone().into_sorted_vec());
                heap = if step % 3 == 0 { heap.into_iter().collect() } else { copy(&heap, step % 3 == 1) };
            }
        }
        assert_eq!((heap.peek(), heap.len(), heap.is_empty()), (model.peek(), model.len(), model.is_empty()));
        assert!(heap.capacity() >= heap.len());

        let (after, is_push, is_pop) = (heap.shape(), matches!(op, Op::Push(_)), matches!(op, Op::Pop));
        let has_both = before.plain > 0 && before.in_engine > 0;
        for (crossing, seen) in [
            ("outgrew the vector", is_push && before.short > 0 && after.short == 0),
            ("went back to the vector", before.is_long && !after.is_long),
            ("a push moved a run", is_push && after.plain > before.plain + 1),
            ("a pop gathered a long run", is_pop && after.front > 128 && after.front > before.front),
            ("a push went past a long run", is_push && before.front > 192 && after.plain > before.plain),
            ("a push joined a run", is_push && has_both && after.plain == before.plain + 1),
            ("popped the plain heap beside the engine", is_pop && has_both && after.plain < before.plain),
            ("popped the engine beside the plain heap", is_pop && has_both && after.plain == before.plain),
            (
                "changed the top of the plain heap",
                matches!(op, Op::Change(..)) && before.is_long && before.in_engine == 0,
            ),
            ("moved the plain heap to the engine", is_pop && after.in_engine > before.in_engine),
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
    assert_crossed(&play_scripts::<64>(), |name| name.contains("vector") || name.contains("top of the plain heap"));
}
