//! When an entry is valid.

use std::{cell::Cell, marker::PhantomData, thread, time::Duration};

use topq::{Timer, Topq, timers::ManualTimer};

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
fn a_queue_that_is_only_read_never_brings_a_command_back() {
    for start in [0, 1234, u16::MAX - 50] {
        let mut q: Topq<char, u8, Counter<u16>, 1> = Topq::new(Counter::at(start));
        q.insert('a', 0, 100);
        let driven = (0..4 << 16).filter(|_| {
            let drives = q.get_data().is_some();
            q.timer().time.update(|time| time.wrapping_add(1));
            drives
        });
        assert!(driven.eq(0..=100), "from {start}");
    }
}

/// A time that is only `Ord`, which the queue cannot remember.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Opaque(u8);

/// An 8-bit counter that is read as a `Time`.
struct Bits8<Time>(Cell<u8>, PhantomData<Time>);

macro_rules! bits_8 {
    ($($time:ty: $from:expr, $to:expr;)*) => {$(
        impl Timer for Bits8<$time> {
            type Time = $time;
            const TICKS_PER_SECOND: u32 = 1000;

            fn now(&self) -> $time {
                $from(self.0.get())
            }

            fn wrapping_add(time: &$time, offset: &$time) -> $time {
                $from($to(*time).wrapping_add($to(*offset)))
            }
        }
    )*};
}

bits_8! {
    u8: u8::from, u8::from;
    u32: u32::from, (|time| time as u8);
    u64: u64::from, (|time| time as u8);
    Opaque: Opaque, (|time: Opaque| time.0);
}

fn any_call_makes_an_expiry_final<Time: Ord>(ticks: fn(u8) -> Time)
where
    Bits8<Time>: Timer<Time = Time>,
{
    type Call<'a, Time> = &'a dyn Fn(&mut Topq<char, u8, Bits8<Time>, 4>);
    let calls: [Call<Time>; 11] = [
        &|q| _ = q.now(),
        &|q| _ = q.get_data(),
        &|q| _ = q.get(&9),
        &|q| _ = q.status(),
        &|q| _ = q.iter_valid(),
        &|q| q.insert('w', 9, ticks(250)),
        &|q| q.insert('n', 5, ticks(0)),
        &|q| _ = q.try_insert_if_room('w', 9, ticks(250)),
        &|q| _ = q.try_insert_forever('w', 9),
        &|q| _ = q.refresh(&9, ticks(250)),
        &|q| _ = q.remove(&5),
    ];
    for (number, call) in calls.iter().enumerate() {
        for start in [0, 100, 250] {
            let mut q = Topq::new(Bits8(Cell::new(start), PhantomData));
            q.try_insert_forever('w', 9).unwrap();
            q.insert('a', 1, ticks(10));
            q.timer().0.set(start.wrapping_add(50));
            call(&mut q);
            q.timer().0.set(start.wrapping_add(5));
            assert!(q.get(&1).is_none(), "call {number}, from {start}");
            assert_eq!(q.get_data(), Some(&'w'));
        }
    }
}

#[test]
fn any_call_makes_the_expiry_of_an_entry_below_the_winner_final_on_any_type_of_time() {
    any_call_makes_an_expiry_final(u8::from);
    any_call_makes_an_expiry_final(u32::from);
    any_call_makes_an_expiry_final(u64::from);
    any_call_makes_an_expiry_final(Opaque);
}

#[test]
fn only_a_whole_lap_without_a_call_brings_an_entry_back() {
    for (gap, expected) in [(255_u16, None), (256, Some(&'a'))] {
        let mut q: Topq<char, u8, Counter<u8>, 1> = Topq::default();
        q.insert('a', 0, 10);
        q.timer().time.set(5);
        assert_eq!(q.get_data(), Some(&'a'));
        q.timer().time.set((5 + gap) as u8);
        assert_eq!((q.clone().get_data(), q.get_data()), (expected, expected));
    }
}

#[test]
fn an_edit_brings_back_an_entry_that_expired_laps_ago() {
    let mut q: Topq<char, u8, Counter<u8>, 2> = Topq::default();
    q.insert('a', 1, 10);
    q.insert('b', 2, 10);
    for time in [100, 200, 5] {
        q.timer().time.set(time);
        assert_eq!(q.get_data(), None);
    }
    q.iter_mut().next_back().unwrap().expiry_time = 60;
    for (time, expected) in [(55, Some(&'a')), (61, None), (5, None), (55, None)] {
        q.timer().time.set(time);
        assert_eq!(q.get_data(), expected, "at {time}");
    }
}

fn editing_only_the_value_brings_no_entry_back_on<Time: Ord>(ticks: fn(u8) -> Time)
where
    Bits8<Time>: Timer<Time = Time>,
{
    for (start, every) in [(0, 1), (250, 1), (0, 7), (100, 258)] {
        let mut q: Topq<u32, u8, _, 1> = Topq::new(Bits8(Cell::new(start), PhantomData));
        q.insert(0, 1, ticks(10));
        let valid = (0..1000).filter(|age| {
            let is_valid = q.get_data().is_some();
            if age % every == 0 {
                q.iter_mut().for_each(|entry| entry.item += 1);
            }
            q.timer().0.update(|time| time.wrapping_add(1));
            is_valid
        });
        assert!(valid.eq(0..=10), "from {start}, every {every}");
    }
}

#[test]
fn editing_only_the_value_brings_no_entry_back() {
    editing_only_the_value_brings_no_entry_back_on(u8::from);
    editing_only_the_value_brings_no_entry_back_on(u32::from);
}

#[test]
fn a_valid_entry_can_be_restarted_with_a_reading_from_during_the_edit() {
    let clock = Counter::<u8>::at(0);
    let mut q: Topq<char, u8, _, 1> = Topq::new(&clock);
    q.insert('a', 1, 10);
    for entry in &mut q {
        clock.time.set(5);
        (entry.start_time, entry.expiry_time) = (5, 15);
    }
    clock.time.set(15);
    assert_eq!(q.get_data(), Some(&'a'));
}

#[test]
fn readers_on_two_threads_lose_no_entry_at_the_wrap() {
    for _ in 0..100 {
        let mut q: Queue<char> = Topq::new(ManualTimer::new(u32::MAX - 1000));
        q.insert('a', 1, 1 << 20);
        let read = || {
            for _ in 0..1000 {
                q.timer().advance(1);
                assert_eq!(q.get_data(), Some(&'a'));
            }
        };
        thread::scope(|scope| _ = [scope.spawn(read), scope.spawn(read)]);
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
