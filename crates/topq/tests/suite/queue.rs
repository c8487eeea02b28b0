//! Eviction, `changed` and formatting.

use std::time::Duration;

use topq::Topq;

use crate::support::{Counter, Queue, turn};

#[test]
fn eviction_takes_the_lowest_timed_entry_below_and_then_the_lowest() {
    let mut q: Queue<u8> = Queue::default();
    q.try_insert_forever(0, 0).unwrap();
    q.try_insert_forever(1, 1).unwrap();
    q.insert(3, 3, 10);
    q.insert(5, 5, 10);
    let mut evicted_by = |prio| q.try_insert(prio, prio, 10).unwrap().unwrap().item;
    assert_eq!([evicted_by(9), evicted_by(4), evicted_by(8)], [3, 0, 4]);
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
fn changed_compares_with_the_last_report_only() {
    let mut q: Queue<_> = Queue::default();
    assert_eq!(turn(&mut q), (None, false));
    q.insert("planner", 1, 100);
    assert_eq!(turn(&mut q), (Some("planner"), true));

    q.insert("unseen", 9, 5);
    q.timer().advance(6);
    assert_eq!(turn(&mut q), (Some("planner"), false));

    q.insert("seen", 9, 5);
    assert_eq!(turn(&mut q), (Some("seen"), true));
    q.timer().advance(6);
    assert_eq!(turn(&mut q), (Some("planner"), true));

    q.clear();
    assert_eq!([turn(&mut q), turn(&mut q)], [(None, true), (None, false)]);
}

#[test]
fn a_clone_remembers_the_last_report() {
    let mut q: Topq<char, u8, Counter<u8>, 4> = Topq::default();
    q.insert('a', 1, 10);
    q.update();
    let mut copy = q.clone();
    assert_eq!(turn(&mut copy.clone()), (Some('a'), false));
    copy.clear();
    assert_eq!(turn(&mut copy), (None, true));
}

#[test]
fn the_sleep_counts_from_the_reading_of_the_update() {
    let clock = Counter::<u32>::at(0);
    let mut q: Topq<(), u8, _, 1> = Topq::new(&clock);
    q.insert((), 0, 10);
    let status = q.update();
    clock.time.set(11);
    assert_eq!(status.time_until_change(), Some(Duration::from_millis(11)));
}

#[test]
fn debug_shows_the_entries() {
    let mut q: Queue<_> = Queue::default();
    q.try_insert_forever('s', 0).unwrap();
    q.insert('d', 5, 10);
    q.timer().set(11);
    let drive = "TopqItem { item: 'd', prio: 5, start_time: 0, expiry_time: 10 }";
    let stop = "TopqItem { item: 's', prio: 0, start_time: 0, expiry_time: never }";
    assert_eq!(format!("{q:?}"), format!("[{drive}, {stop}]"));
    assert_eq!(format!("{:?}", q.iter_valid().clone()), format!("[{stop}]"));
    assert_eq!(format!("{:?}", q.update()), format!("Status {{ winner: Some({stop}), changed: true, .. }}"));
}

#[test]
fn status_drops_nothing_and_leaves_changed_to_update() {
    let mut q: Queue<_> = Queue::default();
    q.insert("drive", 5, 10);
    q.insert("stop", 1, 100);
    q.update();
    q.timer().set(11);
    for _ in 0..2 {
        let status = q.status();
        assert_eq!((status.winner.unwrap().item, status.changed, q.len()), ("stop", true, 2));
    }
    assert_eq!(turn(&mut q), (Some("stop"), true));
    assert!(!q.status().changed);
}

#[test]
fn a_clone_of_a_queue_on_a_manual_timer_has_a_clock_of_its_own() {
    let mut q: Queue<_> = Queue::default();
    q.timer().set(7);
    q.insert('a', 1, 10);
    let copy = q.clone();
    q.timer().set(18);
    assert_eq!((q.get_data(), copy.get_data(), copy.now()), (None, Some(&'a'), 7));
}
