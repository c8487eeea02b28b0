//! Eviction, `changed`, readings of the clock, and formatting.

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
fn each_call_reads_the_clock_once() {
    type Q = Topq<u8, u8, Counter<u8>, 2>;
    let calls: [fn(&mut Q); 13] = [
        |q| q.insert(0, 1, 5),
        |q| q.insert(0, 9, 5),
        |q| _ = q.try_insert(0, 0, 5),
        |q| _ = q.refresh(&1, 5),
        |q| _ = q.remove(&1),
        |q| q.retain(|_| true),
        |q| q.prune(),
        |q| _ = q.update().time_until_change(),
        |q| _ = q.get_data(),
        |q| _ = q.get_item(),
        |q| _ = q.get(&1),
        |q| _ = q.iter_valid().count(),
        |q| _ = q.snapshot(),
    ];
    // Also when the queue is empty, since those readings keep a widened clock up to date.
    for len in 0..=2 {
        for (number, call) in calls.iter().enumerate() {
            let mut q = Q::default();
            (1..=len).for_each(|prio| q.insert(0, prio, 5));
            q.timer().readings.set(0);
            call(&mut q);
            assert_eq!(q.timer().readings.get(), 1, "call {number} with {len} entries");
        }
    }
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
