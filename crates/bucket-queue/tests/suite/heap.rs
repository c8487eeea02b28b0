//! What is particular to `BucketHeap`: ties, wrong hints and orders, and panics in them.

use bucket_queue::{BucketHeap, OrderHint};
use fastrand::Rng;
use std::cell::Cell;
use std::cmp::{Ordering, Reverse};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

/// Short, in the overflow, and in the buckets.
const LENGTHS: [u64; 3] = if cfg!(miri) { [10, 70, 90] } else { [10, 200, 1500] };

/// Its order and its hint are what the test says, and so is whether they panic. `cmp` and `>` are never called.
#[derive(Clone)]
struct Item<'a> {
    number: u64,
    rules: Rc<Rules<'a>>,
}

struct Rules<'a> {
    compare: &'a dyn Fn(u64, u64) -> Option<Ordering>,
    hint: &'a dyn Fn(u64) -> u64,
}

impl<'a> Item<'a> {
    fn new(number: u64, rules: &Rc<Rules<'a>>) -> Self {
        Self { number, rules: rules.clone() }
    }
}

impl OrderHint for Item<'_> {
    fn order_hint(&self) -> u64 {
        (self.rules.hint)(self.number)
    }
}

impl Ord for Item<'_> {
    fn cmp(&self, _: &Self) -> Ordering {
        unreachable!("only < and <= are used")
    }
}

#[expect(clippy::non_canonical_partial_ord_impl, reason = "users' `cmp` may panic where this does not")]
impl PartialOrd for Item<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (self.rules.compare)(self.number, other.number)
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, _: &Self) -> bool {
        unreachable!("only < and <= are used")
    }
}

impl Eq for Item<'_> {}

fn shuffled(len: u64) -> Vec<u64> {
    let mut numbers = Vec::from_iter(0..len);
    Rng::with_seed(len).shuffle(&mut numbers);
    numbers
}

fn pushed<'a>(len: u64, rules: &Rc<Rules<'a>>) -> BucketHeap<Item<'a>> {
    let mut heap = BucketHeap::new();
    heap.extend(shuffled(len).into_iter().map(|number| Item::new(number, rules)));
    heap
}

#[test]
fn equal_items_come_out_oldest_first_unless_they_are_very_many() {
    let rules = Rc::new(Rules { compare: &|a, b| (a / 5).partial_cmp(&(b / 5)), hint: &|number| number / 10 });
    for len in LENGTHS {
        let (mut heap, mut expected) = (pushed(len, &rules), shuffled(len));
        expected.sort_by_key(|number| Reverse(number / 5));
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| Some(heap.pop()?.number))), expected);
    }
}

#[test]
fn equal_items_that_wait_their_turn_come_out_oldest_first_however_many() {
    let rules = Rc::new(Rules { compare: &|a, b| (a % 3).partial_cmp(&(b % 3)), hint: &|number| number % 3 });
    let mut heap = BucketHeap::new();
    heap.extend([2].into_iter().chain((3..3 * LENGTHS[2]).filter(|n| n % 3 < 2)).map(|n| Item::new(n, &rules)));
    let popped = Vec::from_iter(std::iter::from_fn(|| Some(heap.pop()?.number)));
    assert!(popped.is_sorted_by_key(|number| (Reverse(number % 3), number)));
}

#[test]
fn an_order_that_is_not_total_loses_no_item() {
    let rng = Cell::new(1u64);
    let random = |_, _| {
        rng.set(Rng::with_seed(rng.get()).u64(..));
        [None, Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater)][rng.get() as usize % 4]
    };
    // Items with different hints are in order, so that the check of the hints has nothing to find.
    for step in [1, 30, u64::MAX] {
        let compare = |a: u64, b: u64| if a / step == b / step { random(a, b) } else { a.partial_cmp(&b) };
        let hint = |number| number / step;
        let rules = Rc::new(Rules { compare: &compare, hint: &hint });
        for len in LENGTHS {
            let mut numbers = Vec::from_iter(pushed(len, &rules).into_sorted_vec().iter().map(|item| item.number));
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..len));
        }
    }
}

#[test]
fn a_hint_against_the_order_is_named_in_debug_builds_and_loses_no_other_item() {
    let rules = Rc::new(Rules { compare: &|a, b| a.partial_cmp(&b), hint: &|number| !number });
    for len in LENGTHS {
        let mut heap = pushed(len, &rules);
        let popped = catch_unwind(AssertUnwindSafe(|| heap.pop().is_some()));
        let message = popped.map_err(|panic| *panic.downcast::<String>().unwrap());
        if cfg!(debug_assertions) {
            assert!(message.unwrap_err().contains("`a <= b` must imply `a.order_hint() <= b.order_hint()`"));
        } else {
            assert_eq!(message, Ok(true));
        }
        assert_eq!([heap.len(), heap.iter().count(), heap.drain().count()], [len as usize - 1; 3]);
    }
}

#[test]
fn a_hint_that_changes_at_each_call_loses_no_item() {
    let rng = Cell::new(1u64);
    let hint = |_| rng.replace(Rng::with_seed(rng.get()).u64(..)) % 7;
    let rules = Rc::new(Rules { compare: &|_, _| Some(Ordering::Equal), hint: &hint });
    for len in LENGTHS {
        assert_eq!(pushed(len, &rules).into_sorted_vec().len(), len as usize);
    }
}

type Action = for<'a> fn(&mut BucketHeap<Item<'a>>, &Rc<Rules<'a>>);

/// Each action, with the most items that a panic in it may take from the heap.
const ACTIONS: [(Action, usize); 6] = [
    (|heap, rules| heap.extend(shuffled(90).into_iter().map(|number| Item::new(number * 5, rules))), 0),
    (|heap, _| (0..250).for_each(|_| drop(heap.pop())), 250),
    (|heap, _| (0..100).for_each(|number| heap.peek_mut().unwrap().number = number), 1),
    (|heap, rules| heap.append(&mut pushed(70, rules)), 0),
    (|heap, _| heap.retain(|item| item.order_hint() != 3), 150),
    (|heap, _| heap.append(&mut heap.iter().cloned().collect()), 0),
];

#[test]
fn a_panic_in_a_hint_or_a_comparison_leaves_true_counts() {
    let calls_left = Cell::new(u64::MAX);
    let may_panic = || {
        if calls_left.replace(calls_left.get().wrapping_sub(1)) == 0 {
            resume_unwind(Box::new(()));
        }
    };
    for step in [1, 20, 150] {
        let compare = |a: u64, b: u64| (may_panic(), a.partial_cmp(&b)).1;
        let hint = |number| (may_panic(), number / step).1;
        let rules = Rc::new(Rules { compare: &compare, hint: &hint });
        let heaps = LENGTHS.map(|len| pushed(len, &rules));
        let collected = BucketHeap::from(heaps[2].clone().into_vec());
        for (original, (action, most_taken)) in
            heaps.iter().chain([&collected]).flat_map(|it| ACTIONS.map(|to| (it, to)))
        {
            let growth = if cfg!(miri) { 30 } else { 1 };
            for calls in std::iter::successors(Some(0), |calls| Some(calls + 1 + calls * growth / 3)) {
                let (elsewhere, mut heap) = (Rc::strong_count(&rules), original.clone());
                calls_left.set(calls);
                let panicked = catch_unwind(AssertUnwindSafe(|| action(&mut heap, &rules))).is_err();
                calls_left.set(u64::MAX);

                let alive = Rc::strong_count(&rules) - elsewhere;
                assert_eq!((heap.len(), heap.iter().count(), heap.is_empty()), (alive, alive, alive == 0));
                assert!(alive + most_taken >= original.len());
                // The order may be off now, which the check of the hints must not take for a wrong hint.
                assert_eq!(heap.into_sorted_vec().len(), alive);
                if !panicked {
                    break;
                }
            }
        }
    }
}

#[test]
fn a_panic_in_a_drop_still_empties_the_heap() {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Bomb(bool, Rc<()>);

    impl Drop for Bomb {
        fn drop(&mut self) {
            self.0.then(|| resume_unwind(Box::new(())));
        }
    }

    for (len, bomb) in LENGTHS.into_iter().flat_map(|len| [(len, 0), (len, len - 1)]) {
        let alive = Rc::new(());
        let item = |number| (number, Bomb(number == bomb, alive.clone()));
        let mut heap = BucketHeap::from_iter((0..len / 2).map(item));
        heap.extend((len / 2..len).map(item));
        assert!(catch_unwind(AssertUnwindSafe(|| heap.clear())).is_err());
        assert_eq!((heap.len(), heap.pop().is_none(), Rc::strong_count(&alive)), (0, true, 1));
    }
}

#[test]
fn a_forgotten_guard_or_drain_leaves_true_counts() {
    for len in LENGTHS {
        let mut pushed = BucketHeap::new();
        pushed.extend(shuffled(len));
        for mut heap in [pushed, BucketHeap::from(shuffled(len))] {
            std::mem::forget(heap.peek_mut());
            assert_eq!(heap.len() as u64, len);

            let mut top = heap.peek_mut().unwrap();
            *top = 0;
            std::mem::forget(top);
            heap.extend([5, 1 << 40]);
            let items = heap.clone().into_sorted_vec();
            assert!(items.is_sorted() && items.len() == heap.len() && items.ends_with(&[1 << 40]));

            std::mem::forget(heap.drain());
            heap.push(7);
            assert_eq!(heap.into_vec(), [7]);
        }
    }
}

#[test]
fn no_kind_of_hint_takes_more_comparisons_than_a_binary_heap_would() {
    let compared = Cell::new(0);
    let compare = |a: u64, b: u64| (compared.set(compared.get() + 1), a.partial_cmp(&b)).1;
    for (len, step) in LENGTHS.into_iter().flat_map(|len| [1, 10, 60, 500, u64::MAX].map(|step| (10 * len, step))) {
        let hint = |number| number / step;
        compared.set(0);
        let items = pushed(len, &Rc::new(Rules { compare: &compare, hint: &hint })).into_sorted_vec();
        assert!(items.iter().map(|item| item.number).eq(0..len));
        let most = if step == 1 { 3 } else { 6 + u64::from(step.min(len).ilog2()) * 2 };
        assert!(compared.get() <= most * len, "{} for {len} items, {step} for each hint", compared.get());
    }
}

#[cfg(feature = "serde")]
#[test]
fn what_either_heap_stored_opens_in_the_other() {
    use std::collections::BinaryHeap;

    for len in LENGTHS.into_iter().chain([0]) {
        let (mut ours, std) = (BucketHeap::<u64>::new(), BinaryHeap::from(shuffled(len)));
        ours.extend(&std);
        let loaded: [BucketHeap<u64>; 2] = [
            serde_json::from_str(&serde_json::to_string(&std).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&std).unwrap()).unwrap(),
        ];
        let by_std: [BinaryHeap<u64>; 2] = [
            serde_json::from_str(&serde_json::to_string(&ours).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&ours).unwrap()).unwrap(),
        ];
        for items in [loaded.map(BucketHeap::into_sorted_vec), by_std.map(BinaryHeap::into_sorted_vec)].concat() {
            assert!(items.into_iter().eq(0..len));
        }
    }
    let claims_many = postcard::to_allocvec(&(1u32 << 30, 7u8)).unwrap();
    let refusal =
        allocation_counter::measure(|| assert!(postcard::from_bytes::<BucketHeap<u8>>(&claims_many).is_err()));
    assert!(refusal.bytes_max < 100, "{refusal:?}");
}

#[cfg(feature = "serde")]
#[test]
fn the_golden_files_load() {
    let loaded: [BucketHeap<(i32, &str)>; 2] = [
        serde_json::from_str(include_str!("../golden/heap.json")).unwrap(),
        postcard::from_bytes(include_bytes!("../golden/heap.postcard")).unwrap(),
    ];
    for heap in loaded {
        assert_eq!(heap.into_sorted_vec(), [(-3, "c"), (2, "b"), (7, "a"), (7, "a")]);
    }
}
