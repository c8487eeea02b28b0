//! What wakes a watcher and how long it sleeps, one poll at a time.

use std::{
    cell::Cell,
    mem,
    pin::pin,
    sync::Arc,
    task::Poll::{Pending, Ready},
};

use topq::{
    Shared, Ticks, Timer, Topq,
    timers::{FnTimer, ManualTimer, Widened},
};

use super::probe::{Endless, Mux, Skip, Task, peek, settled};
use crate::support::{Counter, Queue};

#[test]
fn only_a_change_or_an_earlier_expiry_wakes_the_watcher() {
    type Call = fn(&mut Queue<char>);
    let calls: [(Call, usize, _); 12] = [
        (|q| q.insert('b', 4, 1), 0, Pending),
        (|q| assert!(q.refresh(&5, 500)), 0, Pending),
        (|q| assert!(q.refresh(&5, 90)), 0, Pending),
        (|q| assert!(q.update().changed), 0, Pending),
        (|q| assert_eq!(q.remove(&1), Some('z')), 0, Pending),
        (|q| assert!(q.refresh(&5, 89)), 1, Pending),
        (|q| q.iter_mut().for_each(|entry| entry.expiry_time = 99), 1, Pending),
        (|q| q.insert('a', 5, 90), 1, Ready(Some((5, 'a')))),
        (|q| q.insert('b', 6, 1), 1, Ready(Some((6, 'b')))),
        (|q| assert_eq!(q.remove(&5), Some('a')), 1, Ready(Some((1, 'z')))),
        (|q| q.timer().set(101), 1, Ready(Some((1, 'z')))),
        (|q| q.clear(), 1, Ready(None)),
    ];
    for (number, (call, wakes, answer)) in calls.into_iter().enumerate() {
        let (mux, task, mut delay) = (Mux::<1>::default(), Task::new(), &Endless::default());
        mux.lock(|q| q.insert('z', 1, 1000));
        mux.lock(|q| q.insert('a', 5, 100));
        let mut watcher = settled(&mux);
        let mut changed = pin!(watcher.changed(&mut delay));
        assert_eq!(task.poll(changed.as_mut()), Pending);
        mux.lock(|q| q.timer().set(10));
        mux.lock(call);
        assert_eq!((task.wakes(), task.poll(changed), task.wakes()), (wakes, answer, 0), "call {number}");
    }
}

#[test]
fn a_refresh_that_gives_a_forever_winner_a_timeout_shortens_the_sleep() {
    let (mux, task, asked) = (Mux::<1>::default(), Task::new(), Endless::default());
    mux.lock(|q| q.try_insert_forever('a', 5)).unwrap();
    let (mut watcher, mut delay) = (settled(&mux), &asked);
    let mut changed = pin!(watcher.changed(&mut delay));
    assert_eq!((task.poll(changed.as_mut()), asked.0.get()), (Pending, 4_294_967_000));
    mux.lock(|q| q.refresh(&5, 20));
    assert_eq!((task.wakes(), task.poll(changed), asked.0.get()), (1, Pending, 21_000));
}

#[test]
fn refreshes_that_lengthen_do_not_wake_a_watcher_whose_delay_is_overdue() {
    let (mux, task, mut delay) = (Mux::<1>::default(), Task::new(), &Endless::default());
    mux.lock(|q| q.insert('a', 5, 100));
    let mut watcher = settled(&mux);
    let mut changed = pin!(watcher.changed(&mut delay));
    assert_eq!(task.poll(changed.as_mut()), Pending);
    for _ in 0..10 {
        mux.lock(|q| q.timer().advance(60));
        assert!(mux.lock(|q| q.refresh(&5, 100)));
    }
    assert_eq!(task.wakes(), 0);
}

#[test]
fn the_task_that_polled_last_is_the_one_that_is_woken() {
    let (mux, old, new, mut delay) = (Mux::<1>::default(), Task::new(), Task::new(), &Endless::default());
    let mut watcher = settled(&mux);
    let mut changed = pin!(watcher.changed(&mut delay));
    assert_eq!((old.poll(changed.as_mut()), new.poll(changed.as_mut())), (Pending, Pending));
    mux.lock(|q| q.insert('a', 5, 100));
    assert_eq!((old.wakes(), new.wakes()), (0, 1));
}

#[test]
fn a_dropped_future_loses_no_change_and_leaves_no_waker() {
    let mux = Mux::<1>::default();
    let mut watcher = settled(&mux);
    for change_comes_first in [true, false] {
        let (task, mut delay) = (Task::new(), &Endless::default());
        let mut changed = Box::pin(watcher.changed(&mut delay));
        assert_eq!(task.poll(changed.as_mut()), Pending);
        if change_comes_first {
            mux.lock(|q| q.insert('a', 5, 100));
        }
        drop(changed);
        assert_eq!(Arc::strong_count(&task), 1);
        if !change_comes_first {
            mux.lock(|q| q.insert('a', 5, 100));
        }
        assert_eq!([peek(&mut watcher), peek(&mut watcher)], [Ready(Some((5, 'a'))), Pending]);
    }
}

#[test]
fn a_watcher_that_finds_an_expiry_wakes_the_others() {
    let clock = Counter::<u32>::default();
    let mux: Shared<char, u8, _, 1, 2> = Shared::new(Topq::new(&clock));
    mux.lock(|q| q.insert('a', 5, 100));
    let (mut first, mut second, task, mut delay) = (settled(&mux), settled(&mux), Task::new(), &Endless::default());
    let mut changed = pin!(second.changed(&mut delay));
    assert_eq!(task.poll(changed.as_mut()), Pending);
    clock.time.set(101);
    assert_eq!((peek(&mut first), task.wakes(), task.poll(changed)), (Ready(None), 1, Ready(None)));
}

#[test]
fn watchers_leave_changed_to_update() {
    let mux = Mux::<1>::default();
    mux.lock(|q| q.insert('a', 5, 100));
    drop(settled(&mux));
    assert!(mux.lock(|q| q.update().changed));
}

#[test]
fn no_number_of_unseen_changes_adds_up_to_none() {
    let mux = Mux::<1>::default();
    let mut watcher = settled(&mux);
    for changes in [1, 2, 255, 256, 65_536] {
        (0..changes).for_each(|_| mux.lock(|q| q.insert('a', 5, 100)));
        assert_eq!([peek(&mut watcher), peek(&mut watcher)], [Ready(Some((5, 'a'))), Pending]);
    }
}

#[test]
fn putting_back_an_earlier_queue_is_a_change() {
    let mux = Mux::<1>::default();
    mux.lock(|q| q.insert('a', 5, 100));
    let (mut watcher, mut spare) = (settled(&mux), mux.lock(|q| q.clone()));
    mux.lock(|q| q.insert('b', 5, 100));
    assert_eq!(peek(&mut watcher), Ready(Some((5, 'b'))));
    for winner in "ab".repeat(300).chars() {
        mux.lock(|q| mem::swap(q, &mut spare));
        assert_eq!([peek(&mut watcher), peek(&mut watcher)], [Ready(Some((5, winner))), Pending]);
    }
}

/// Polls until there is an answer, with a delay that moves the clock by `actual` of the microseconds asked.
fn time_of_expiry(timeout: u32, actual: fn(u32) -> u32) -> u32 {
    let (clock, micros) = (Counter::<u32>::default(), Cell::new(0));
    let mux: Shared<char, u8, _, 1> = Shared::new(Topq::new(&clock));
    mux.lock(|q| q.insert('a', 5, timeout));
    let mut delay = Skip(|asked| {
        micros.update(|micros| micros + actual(asked));
        clock.time.set(micros.get() / 1000);
    });
    assert_eq!(embassy_futures::block_on(settled(&mux).changed(&mut delay)), None);
    clock.time.get()
}

#[test]
fn the_answer_comes_at_the_first_look_after_the_expiry_whatever_the_delay_does() {
    assert_eq!(time_of_expiry(250, |asked| asked), 251);
    assert_eq!(time_of_expiry(0, |asked| asked), 1);
    assert_eq!(time_of_expiry(250, |asked| asked / 3), 251);
    assert_eq!(time_of_expiry(250, |_| 1), 251);
    assert_eq!(time_of_expiry(250, |asked| asked + 30_000), 281);
    assert_eq!(time_of_expiry(250, |asked| asked.next_multiple_of(100_000)), 300);
}

#[test]
fn on_a_slow_clock_the_answer_is_less_than_a_tick_late() {
    // At 1 Hz a timeout of one tick from 0 s ends at 2 s. The watcher cannot tell how far into a tick it fell asleep.
    for (asleep_at, answer_at) in [(0, 2_000_000), (990_000, 2_990_000), (1_000_000, 2_000_000)] {
        let micros = Cell::new(0);
        let mux: Shared<char, u8, _, 1> =
            Shared::new(Topq::new(FnTimer::<u32, 1, _>::new(|| micros.get() / 1_000_000)));
        mux.lock(|q| q.insert('a', 5, 1));
        micros.set(asleep_at);
        let mut delay = Skip(|asked| micros.update(|micros| micros + asked));
        assert_eq!(embassy_futures::block_on(settled(&mux).changed(&mut delay)), None);
        assert_eq!(micros.get(), answer_at);
    }
}

#[test]
fn a_delay_that_never_waits_does_not_starve_other_tasks() {
    let (mux, task, mut calls) = (Mux::<1>::default(), Task::new(), 0);
    let mut delay = Skip(|_| {
        calls += 1;
        // The pause after the first answer, and a sleep for each poll.
        assert!(calls <= 1 + 3, "the watcher did not yield");
    });
    let mut watcher = settled(&mux);
    let mut changed = pin!(watcher.changed(&mut delay));
    for _ in 0..3 {
        assert_eq!((task.poll(changed.as_mut()), task.wakes()), (Pending, 1));
    }
}

fn first_sleep<T: Timer<Time: Ticks> + Default>(timeout: Option<T::Time>) -> u32 {
    let (mux, delay) = (Shared::<char, u8, T, 1>::default(), Endless::default());
    timeout.into_iter().for_each(|timeout| mux.lock(|q| q.insert('a', 5, timeout)));
    assert_eq!(Task::new().poll(pin!(settled(&mux).changed(&mut &delay))), Pending);
    delay.0.get()
}

#[test]
fn a_sleep_is_at_least_a_tick_and_at_most_half_a_lap() {
    assert_eq!(first_sleep::<Counter<u8>>(None), 128_000);
    assert_eq!(first_sleep::<Counter<u8>>(Some(255)), 128_000);
    assert_eq!(first_sleep::<Widened<ManualTimer<32_768>, 24>>(None), 256_000_000);
    assert_eq!(first_sleep::<Widened<Widened<Counter<u8>, 8>, 32>>(None), 128_000);
    assert_eq!(first_sleep::<Counter<u64, 1>>(Some(u64::MAX)), 4_294_000_000);
    assert_eq!(first_sleep::<Counter<u64, { u32::MAX }>>(None), u32::MAX - 1);
    assert_eq!(first_sleep::<Counter<u64, { u32::MAX }>>(Some(0)), 1);
    assert_eq!(first_sleep::<ManualTimer<32_768>>(Some(0)), 31);
    // 100 ticks are 3051.8 µs, and a delay on that clock would make 101 ticks of 3052.
    assert_eq!(first_sleep::<ManualTimer<32_768>>(Some(99)), 3051);
}

#[test]
fn an_entry_that_expires_under_the_winner_does_not_come_back() {
    // With the longer timeouts, no reading falls on a tick at which the entry looks expired.
    for timeout in 0..=255 {
        let (clock, task) = (Counter::<u8>::at(200), Task::new());
        let mux: Shared<char, u8, _, 2> = Shared::new(Topq::new(&clock));
        mux.lock(|q| q.try_insert_forever('a', 9)).unwrap();
        mux.lock(|q| q.insert('z', 1, timeout));
        let mut delay = Skip(|asked| clock.time.update(|time| time.wrapping_add((asked / 1000) as u8 + 7)));
        let mut watcher = settled(&mux);
        let mut changed = pin!(watcher.changed(&mut delay));
        (0..2).for_each(|_| assert_eq!(task.poll(changed.as_mut()), Pending));
        mux.lock(|q| q.remove(&9));
        assert_eq!(task.poll(changed), Ready(None), "timeout {timeout}");
    }
}

#[test]
fn a_widened_clock_keeps_count_with_no_winner_and_with_one_that_lasts() {
    for has_winner in [false, true] {
        let (clock, task, elapsed) = (Widened::<Counter<u8>, 8>::default(), Task::new(), Cell::new(0));
        let mux: Shared<char, u8, _, 1> = Shared::new(Topq::new(&clock));
        if has_winner {
            mux.lock(|q| q.try_insert_forever('a', 9)).unwrap();
        }
        let mut delay = Skip(|asked| {
            elapsed.update(|elapsed| elapsed + u64::from(asked) / 1000 * 3 / 2);
            clock.inner().time.set(elapsed.get() as u8);
        });
        let mut watcher = settled(&mux);
        let mut changed = pin!(watcher.changed(&mut delay));
        (0..100).for_each(|_| assert_eq!(task.poll(changed.as_mut()), Pending));
        assert_eq!((clock.now(), elapsed.get()), (19_200, 19_200));
    }
}

#[test]
fn an_expiry_that_falls_inside_a_lock_is_final_and_a_new_long_timeout_stands() {
    let mux: Shared<char, u8, Counter<u8>, 2> = Shared::default();
    mux.lock(|q| q.insert('a', 9, 250));
    mux.lock(|q| q.timer().time.set(249));
    mux.lock(|q| {
        q.timer().time.set(3);
        q.insert('b', 1, 255);
    });
    assert_eq!(peek(&mut mux.watcher().unwrap()), Ready(Some((1, 'b'))));
}

#[test]
fn a_lock_that_finds_an_expiry_and_makes_a_change_wakes_the_watcher_once() {
    let (clock, task, mut delay) = (Counter::<u32>::default(), Task::new(), &Endless::default());
    let mux: Shared<char, u8, _, 1> = Shared::new(Topq::new(&clock));
    mux.lock(|q| q.insert('a', 5, 100));
    let mut watcher = settled(&mux);
    let mut changed = pin!(watcher.changed(&mut delay));
    assert_eq!(task.poll(changed.as_mut()), Pending);
    clock.time.set(101);
    mux.lock(|q| q.insert('b', 1, 100));
    assert_eq!((task.wakes(), task.poll(changed)), (1, Ready(Some((1, 'b')))));
}
