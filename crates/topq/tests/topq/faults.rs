//! What topq 0.2.0 gets wrong.

use crate::support::{Drops, Queue, assert_panics, names};

#[test]
fn prune_drops_the_expired_once_and_keeps_the_rest() {
    let drops = Drops::default();
    let mut q: Queue<_> = Queue::default();
    q.insert(drops.value('A'), 3, 5);
    q.insert(drops.value('B'), 2, 100);
    q.insert(drops.value('C'), 1, 100);
    q.timer().set(6);
    q.prune();
    assert_eq!((drops.sorted(), names(&q)), ("A".into(), "BC".into()));
}

#[test]
fn dropping_the_queue_drops_each_value_once() {
    let drops = Drops::default();
    let mut q: Queue<_> = Queue::default();
    q.insert(drops.value('A'), 3, 5);
    q.insert(drops.value('B'), 2, 100);
    q.timer().set(6);
    drop(q);
    assert_eq!(drops.sorted(), "AB");
}

#[test]
fn a_timeout_of_zero_is_valid_for_its_own_tick_only() {
    let mut q: Queue<u32> = Queue::default();
    q.timer().set(100);
    q.insert(7, 9, 0);
    assert_eq!(q.get_data(), Some(&7));
    q.timer().set(101);
    assert_eq!(q.get_data(), None);
}

#[test]
fn expired_entries_do_not_keep_a_lower_one_out() {
    let mut q: Queue<u32> = Queue::default();
    for prio in 5..=8 {
        q.insert(0, prio, 10);
    }
    q.timer().set(11);
    q.insert(99, 1, 100);
    assert_eq!(q.get_data(), Some(&99));
}

#[test]
fn a_valid_entry_is_not_evicted_while_expired_ones_remain() {
    let mut q: Queue<u32> = Queue::default();
    for prio in 6..=8 {
        q.insert(0, prio, 10);
    }
    q.insert(1, 1, 1000);
    q.timer().set(11);
    q.insert(2, 2, 5);
    q.timer().set(17);
    assert_eq!(q.get_data(), Some(&1));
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
