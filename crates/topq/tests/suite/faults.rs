//! Calls that are refused, or that break a rule.

use crate::support::{Drops, Queue, turn};

#[test]
fn a_full_queue_hands_the_value_back_with_the_cause() {
    let mut q: Queue<String, u8, 2> = Queue::default();
    q.insert("a".into(), 5, 10);
    q.insert("b".into(), 6, 10);
    let full = q.try_insert_forever("c".into(), 4).unwrap_err();
    assert_eq!(full.to_string(), "the queue is full (capacity 2) and holds nothing of a lower priority");
    assert_eq!(full.into_inner(), "c");
    assert_eq!(q.len(), 2);
}

#[test]
fn capacity_zero_holds_nothing() {
    let mut q: Queue<u32, u8, 0> = Queue::default();
    q.insert(1, 1, 10);
    assert_eq!(q.try_insert(2, 2, 10).unwrap_err().into_inner(), 2);
    assert_eq!((q.len(), turn(&mut q)), (0, (None, false)));
}

#[test]
fn edited_priorities_cause_no_panic_and_lose_no_value() {
    for edit in 0..256_u32 {
        let drops = Drops::default();
        let mut q: Queue<_> = Queue::default();
        "ABCD".chars().zip(0..).for_each(|(name, prio)| q.insert(drops.value(name), prio, 5));
        q.iter_mut().zip(0..).for_each(|(entry, rank)| entry.prio = (edit >> (2 * rank) & 3) as u8 * 2);
        q.insert(drops.value('E'), 3, 5);
        q.refresh(&2, 5);
        q.remove(&4);
        drop(q);
        assert_eq!(drops.sorted(), "ABCDE");
    }
}
