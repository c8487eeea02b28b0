//! What is particular to `BucketHeap`: ties, wrong hints and orders, and panics in them.

use bucket_queue::{BucketHeap, OrderHint};
use fastrand::Rng;
use std::cell::Cell;
use std::cmp::Ordering;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

/// In the front alone, in small buckets, and in large ones.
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

/// It makes A* expand fewer nodes, but is not promised.
#[test]
fn equal_items_come_out_newest_first() {
    let rules = Rc::new(Rules { compare: &|a, b| (a % 7).partial_cmp(&(b % 7)), hint: &|number| number % 7 });
    for len in LENGTHS {
        let (mut heap, mut expected) = (pushed(len, &rules), shuffled(len));
        expected.sort_by_key(|number| number % 7);
        assert!(heap.drain_sorted().map(|item| item.number).eq(expected.into_iter().rev()));
    }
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
        assert_eq!(heap.peek().unwrap().number, len - 1);
        let popped = catch_unwind(AssertUnwindSafe(|| heap.pop().unwrap().number));
        let message = popped.map_err(|panic| *panic.downcast::<String>().unwrap());
        if cfg!(debug_assertions) {
            assert!(message.unwrap_err().contains("`a <= b` must imply `a.order_hint() <= b.order_hint()`"));
        } else {
            assert_eq!(message, Ok(len - 1));
        }
        assert_eq!([heap.len(), heap.iter().count(), heap.drain().count()], [len as usize - 1; 3]);
    }
}

#[test]
fn a_negative_nan_pops_where_total_cmp_puts_it() {
    let compare = |a, b| Some(f64::from_bits(a).total_cmp(&f64::from_bits(b)));
    let rules = Rc::new(Rules { compare: &compare, hint: &|bits| f64::from_bits(bits).order_hint() });
    for len in LENGTHS.into_iter().chain([2]) {
        let mut floats = Vec::from_iter(shuffled(len).into_iter().map(|number| number as f64));
        floats.insert(len as usize / 2, -f64::NAN);
        let items = floats.iter().map(|float| Item::new(float.to_bits(), &rules));
        let mut pushed = BucketHeap::new();
        pushed.extend(items.clone());
        for mut heap in [pushed, items.collect()] {
            // The last number is not popped, since the debug assertion would find the NaN behind it.
            assert!((1..len).rev().all(|number| heap.pop().unwrap().number == (number as f64).to_bits()));
            assert_eq!((heap.peek().unwrap().number, heap.len()), (0, 2));
        }
    }
}

#[test]
fn a_loop_that_fills_the_capacity_keeps_that_many_items() {
    for wanted in [1, 50, LENGTHS[2]] {
        let mut least = BucketHeap::with_capacity(wanted as usize);
        for number in shuffled(10 * LENGTHS[2]) {
            if least.len() < least.capacity() {
                least.push(number);
            } else if let Some(mut greatest) = least.peek_mut().filter(|greatest| number < **greatest) {
                *greatest = number;
            }
        }
        assert!(least.into_sorted_vec().into_iter().eq(0..wanted));
    }
}

#[test]
fn both_heaps_keep_their_capacities_in_an_append_that_fits() {
    for (ours, theirs) in [(50, 1000), (1000, 40)] {
        for len in [0, 10, 40] {
            let (mut heap, mut other) = (BucketHeap::with_capacity(ours), BucketHeap::with_capacity(theirs));
            heap.extend(0..10);
            other.extend(0..len);
            heap.append(&mut other);
            assert_eq!((heap.len(), heap.capacity(), other.capacity()), (10 + len, ours, theirs));
        }
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_pop_through_the_guard_names_a_hint_against_the_order_too() {
    let rules = Rc::new(Rules { compare: &|a, b| a.partial_cmp(&b), hint: &|number| !number });
    let mut heap = pushed(10, &rules);
    let panic = catch_unwind(AssertUnwindSafe(|| drop(heap.peek_mut().map(bucket_queue::heap::PeekMut::pop))));
    assert!(panic.unwrap_err().downcast::<String>().unwrap().contains("run against their order"));
}

#[test]
fn the_capacity_is_that_of_a_binary_heap_after_the_same_calls() {
    let (mut ours, mut std, mut rng) = (BucketHeap::new(), std::collections::BinaryHeap::new(), Rng::with_seed(1));
    for _ in 0..10 * LENGTHS[1] {
        let number = rng.usize(..200);
        macro_rules! on_both {
            ($($call:tt)+) => {
                _ = (ours.$($call)+, std.$($call)+)
            };
        }
        match rng.u8(..100) {
            0 => on_both!(clear()),
            1 => on_both!(shrink_to_fit()),
            2..6 => on_both!(shrink_to(number)),
            6 => on_both!(reserve(number)),
            7 => on_both!(reserve_exact(number)),
            8..30 => on_both!(pop()),
            _ => on_both!(push(number)),
        }
        assert_eq!(ours.capacity(), std.capacity());
    }
}

#[test]
fn iterators_skip_from_either_end_as_those_of_a_vector_do() {
    fn check<I: DoubleEndedIterator + ExactSizeIterator + std::fmt::Debug>(mut items: I, model: &[I::Item], seed: u64)
    where
        I::Item: Copy + PartialEq + std::fmt::Debug,
    {
        let (mut model, mut rng) = (model.iter().copied(), Rng::with_seed(seed));
        for _ in 0..seed % 8 {
            let skipped = rng.usize(..2 + model.len()) >> rng.u32(..4);
            if rng.bool() {
                assert_eq!(items.nth(skipped), model.nth(skipped));
            } else {
                assert_eq!(items.nth_back(skipped), model.nth_back(skipped));
            }
            assert_eq!(items.len(), model.len());
        }
        assert_eq!(format!("{items:?}"), format!("{:?}", Vec::from_iter(model.clone())));
        match seed % 3 {
            0 => assert_eq!(items.count(), model.count()),
            1 => assert_eq!(items.last(), model.next_back()),
            _ => items.for_each(|item| assert_eq!(Some(item), model.next())),
        }
    }
    let heap = BucketHeap::from(shuffled(LENGTHS[1]));
    let (mut walked, mut references) = (heap.iter(), Vec::new());
    references.extend(std::iter::from_fn(|| walked.next()));
    let items = Vec::from_iter(references.iter().copied().copied());
    for seed in 0..LENGTHS[1] {
        check(heap.iter(), &references, seed);
        check(heap.clone().into_iter(), &items, seed);
        check(heap.clone().drain(), &items, seed);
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
    // No split can part items whose hints fall with each call.
    let falling = |_| rng.replace(rng.get() - 1);
    let rules = Rc::new(Rules { compare: &|_, _| Some(Ordering::Equal), hint: &falling });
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
    (|heap, rules| heap.append(&mut pushed(70, rules)), 1),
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
fn a_panic_in_retain_keeps_the_order_and_one_in_clone_from_true_counts() {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Fragile(bool);

    impl Clone for Fragile {
        fn clone(&self) -> Self {
            if self.0 { resume_unwind(Box::new(())) } else { Self(false) }
        }
    }

    for (len, step) in LENGTHS.into_iter().flat_map(|len| [(len, 1), (len, u64::MAX)]) {
        let item = |number| (number / step, number, Fragile(number == len / 2));
        let (mut heap, mut copy) = (BucketHeap::from_iter(shuffled(len).into_iter().map(item)), BucketHeap::new());
        assert!(catch_unwind(AssertUnwindSafe(|| copy.clone_from(&heap))).is_err());
        assert_eq!([copy.len(), copy.iter().map(|_| 1).sum()], [copy.into_sorted_vec().len(); 2]);

        assert!(catch_unwind(AssertUnwindSafe(|| heap.retain(|item| item.clone().1 % 3 == 0))).is_err());
        let (left, items) = (heap.len(), heap.into_sorted_vec());
        assert!(items.is_sorted() && items.len() == left);
        assert_eq!(items.iter().filter(|item| item.1 % 3 == 0).count() as u64, len.div_ceil(3));
    }
}

#[test]
fn a_panic_in_the_iterator_of_extend_keeps_the_earlier_items_in_order() {
    for len in LENGTHS.into_iter().chain([30]) {
        let (mut heap, numbers) = (BucketHeap::new(), shuffled(len));
        let items = numbers
            .iter()
            .map(|&number| if Some(&number) == numbers.last() { resume_unwind(Box::new(())) } else { number });
        assert!(catch_unwind(AssertUnwindSafe(|| heap.extend(items))).is_err());
        assert!(heap.into_sorted_vec().iter().copied().eq((0..len).filter(|number| Some(number) != numbers.last())));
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
fn forgetting_a_guard_or_drain_leaves_true_counts() {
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

            let mut popping = heap.drain_sorted();
            assert_eq!(popping.next(), Some(1 << 40));
            std::mem::forget(popping);
            assert_eq!(heap.len(), items.len() - 1);

            std::mem::forget(heap.drain());
            heap.push(7);
            assert_eq!(heap.into_vec(), [7]);
        }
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
