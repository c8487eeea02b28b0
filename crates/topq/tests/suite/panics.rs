//! Panics in the user's `Drop`, `Clone`, `Ord` and closures.

use std::{cell::Cell, cmp::Ordering, mem};

use crate::support::{Drops, Queue, Tracked, assert_panics, names};

/// A (priority 8) and D (2) last; B (6), whose `Drop` panics, and C (4) expire after 5 ticks.
fn with_a_bomb(drops: &Drops) -> Queue<Tracked<'_>> {
    let mut q: Queue<_> = Queue::default();
    q.insert(drops.value('A'), 8, 100);
    q.insert(drops.bomb('B'), 6, 5);
    q.insert(drops.value('C'), 4, 5);
    q.insert(drops.value('D'), 2, 100);
    q
}

#[test]
fn after_a_panicking_drop_every_value_is_still_dropped_once() {
    type Call = for<'a> fn(&mut Queue<Tracked<'a>>, Tracked<'a>);
    let calls: [(Call, &str); 6] = [
        (|q, _| q.prune(), "ACD"),
        (|q, _| _ = q.update(), "ACD"),
        (|q, _| q.retain(|_| true), "ACD"),
        (|q, _| _ = q.remove(&6), "ACD"),
        (|q, new| q.insert(new, 1, 5), "ACD"),
        (|q, _| q.clear(), ""),
    ];
    for (call, left) in calls {
        let drops = Drops::default();
        let mut q = with_a_bomb(&drops);
        q.timer().set(6);
        assert_panics(|| call(&mut q, drops.value('E')));
        assert_eq!(names(&q), left);
        q.insert(drops.value('F'), 9, 5);
        assert_eq!(q.update().winner.unwrap().item.name, 'F');
        drop(q);
        assert_eq!(drops.sorted(), "ABCDEF");
    }
}

#[test]
fn an_evicted_or_refused_value_is_out_of_the_queue_before_it_is_dropped() {
    let drops = Drops::default();
    let mut q: Queue<_, u8, 1> = Queue::default();
    q.insert(drops.bomb('A'), 1, 5);
    assert_panics(|| q.insert(drops.value('B'), 2, 5));
    assert_panics(|| q.insert(drops.bomb('C'), 0, 5));
    assert_eq!((names(&q), drops.sorted()), ("B".into(), "AC".into()));
}

#[test]
fn a_panicking_clone_or_closure_or_a_forgotten_iterator_loses_nothing() {
    let drops = Drops::default();
    let mut q = with_a_bomb(&drops);
    assert_panics(|| q.snapshot());
    assert_panics(|| q.retain(|entry| if entry.prio == 4 { panic!("in retain") } else { true }));
    #[expect(clippy::forget_non_drop, reason = "the test holds if the iterator ever gains a Drop")]
    mem::forget(q.iter_mut());
    assert_eq!((names(&q), drops.sorted()), ("ABCD".into(), "a".into()));
    assert_panics(|| drop(q));
    assert_eq!(drops.sorted(), "ABCDa");
}

/// A priority whose comparisons panic once the shared budget is spent.
#[derive(PartialEq, Eq)]
struct Fickle<'a>(u8, &'a Cell<u32>);

impl Ord for Fickle<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.set(self.1.get().checked_sub(1).expect("out of comparisons"));
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Fickle<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn a_panic_in_any_comparison_of_an_insert_changes_nothing() {
    let (drops, budget) = (Drops::default(), Cell::new(u32::MAX));
    let full_queue = || {
        let mut q: Queue<_, _> = Queue::default();
        "ABCD".chars().zip([8, 6, 4, 2]).for_each(|(name, prio)| q.insert(drops.value(name), Fickle(prio, &budget), 5));
        q
    };
    let (mut q, mut trial) = (full_queue(), full_queue());
    let before = budget.get();
    trial.insert(drops.value('E'), Fickle(3, &budget), 5);
    assert_eq!(names(&trial), "ABCE");

    for allowed in 0..before - budget.get() {
        budget.set(allowed);
        assert_panics(|| q.insert(drops.value('E'), Fickle(3, &budget), 5));
        assert_eq!(names(&q), "ABCD");
    }
}

#[test]
fn a_replaced_value_whose_drop_panics_is_never_seen_again() {
    // Replaced while valid, and after it expired.
    for time in [0, 11] {
        let drops = Drops::default();
        let mut q: Queue<_> = Queue::default();
        q.insert(drops.bomb('A'), 1, 10);
        q.timer().set(time);
        assert_panics(|| q.insert(drops.value('B'), 1, 10));
        assert_eq!(names(&q), "B");
        drop(q);
        assert_eq!(drops.sorted(), "AB");
    }
}
