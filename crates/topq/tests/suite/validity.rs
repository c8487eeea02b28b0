//! When an entry is valid.

use std::time::Duration;

use topq::{Timer, Topq};

use crate::support::{Counter, Queue, turn};

#[test]
fn every_start_timeout_and_reading_of_an_8_bit_clock_agrees_with_arithmetic() {
    for start in 0..=u8::MAX {
        for timeout in 0..=u8::MAX {
            let mut q: Topq<(), u8, Counter<u8>, 1> = Topq::new(Counter::at(start));
            q.insert((), 0, timeout);
            for age in 0..=u8::MAX {
                q.timer().time.set(start.wrapping_add(age));
                let left = timeout.checked_sub(age).filter(|_| timeout < u8::MAX);
                let sleep = left.map(|left| Duration::from_millis(u64::from(left) + 1));
                assert_eq!(q.get_data().is_some(), age <= timeout, "start {start}, timeout {timeout}, age {age}");
                assert_eq!(q.clone().update().time_until_change(), sleep);
            }
        }
    }
}

#[test]
fn a_forever_entry_is_valid_at_every_reading() {
    let mut q: Topq<(), u8, Counter<u8>, 1> = Topq::new(Counter::at(77));
    q.try_insert_forever((), 0).unwrap();
    assert!((0..=u8::MAX).all(|now| q.get_item().unwrap().is_valid_at(&now)));
}

#[test]
fn an_expired_entry_is_back_a_lap_later_unless_it_was_dropped() {
    let mut kept: Topq<char, u8, Counter<u8>, 1> = Topq::default();
    kept.insert('a', 0, 10);
    kept.timer().time.set(200);
    let (mut pruned, mut updated) = (kept.clone(), kept.clone());
    pruned.prune();
    updated.update();

    for (q, expected) in [(kept, Some(&'a')), (pruned, None), (updated, None)] {
        q.timer().time.set(5);
        assert_eq!(q.get_data(), expected);
    }
}

#[test]
fn an_edit_to_the_times_takes_effect_unless_the_entry_lasts_forever() {
    let mut q: Queue<_> = Queue::default();
    q.try_insert_forever("forever", 1).unwrap();
    q.insert("timed", 2, 10);
    for entry in &mut q {
        entry.expiry_time = 20;
    }
    q.timer().set(20);
    assert_eq!(turn(&mut q), (Some("timed"), true));
    q.timer().set(21);
    assert_eq!(turn(&mut q), (Some("forever"), true));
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
fn an_entry_whose_start_is_moved_into_the_future_is_dropped_as_expired() {
    let mut q: Queue<_> = Queue::default();
    q.insert("later", 1, 100);
    q.iter_mut().for_each(|entry| entry.start_time = 50);
    assert_eq!((turn(&mut q), q.len()), ((None, false), 0));
}

#[test]
fn a_timeout_that_ends_past_the_last_tick_of_a_64_bit_clock_has_no_deadline() {
    const LAST: u64 = u64::MAX;
    let cases = [(0, LAST, None), (5000, LAST, None), (5000, LAST - 1, None), (5000, LAST - 5000, None)];
    for (start, timeout, deadline) in cases.into_iter().chain([(5000, LAST - 5001, Some(LAST))]) {
        for age in [0, 1, 7000] {
            let mut q: Topq<(), u8, Counter<u64>, 2> = Topq::new(Counter::at(start));
            q.insert((), 9, timeout);
            q.timer().time.set(start + age);
            let status = q.update();
            assert!(status.winner.is_some());
            assert_eq!((status.deadline(), status.next_expiry()), (deadline, deadline), "{start} + {timeout}");
            assert_eq!(status.time_until_change(), deadline.map(|end| Duration::from_millis(end - start - age)));

            q.insert((), 1, 10);
            assert_eq!(q.update().next_expiry(), Some(start + age + 11));
        }
    }
}

#[test]
fn deadlines_wrap_on_a_narrow_counter_that_is_read_as_64_bits() {
    struct Bits48(u64);

    impl Timer for Bits48 {
        type Time = u64;
        const TICKS_PER_SECOND: u32 = 1000;

        fn now(&self) -> u64 {
            self.0
        }

        fn wrapping_add(time: &u64, offset: &u64) -> u64 {
            time.wrapping_add(*offset) % (1 << 48)
        }
    }

    let mut q: Topq<(), u8, _, 1> = Topq::new(Bits48((1 << 48) - 10));
    q.insert((), 9, 100);
    assert_eq!(q.update().deadline(), Some(91));
    q.insert((), 9, (1 << 48) - 1);
    assert_eq!(q.update().deadline(), None);
}
