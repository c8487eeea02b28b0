//! The ready clocks.

use std::{cell::Cell, cell::RefCell, thread, time::Duration};

use critical_section::Mutex;
use topq::{
    Timer, Topq,
    timers::{FnTimer, ManualTimer, Widened},
};

use crate::support::{Counter, Millis};

#[test]
fn threads_that_advance_one_manual_timer_lose_no_tick() {
    let clock = Millis::new(u32::MAX);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..50_000).for_each(|_| clock.advance(1)));
        }
    });
    assert_eq!(clock.now(), 199_999);
}

#[test]
fn a_fn_timer_reads_a_closure_and_wraps_at_its_width() {
    let counter = Cell::new(65_530);
    let mut q: Topq<char, u8, FnTimer<u16, 1000, _>, 1> = Topq::new(FnTimer::new(|| counter.get()));
    q.insert('a', 0, 10);
    counter.set(4);
    assert_eq!(q.get_item().map(|entry| entry.expiry_time), Some(4));
    counter.set(5);
    assert_eq!(q.get_data(), None);
}

#[test]
fn widened_counts_laps_of_the_low_bits_at_any_step_under_a_lap() {
    for step in 1..32 {
        let clock: Widened<Counter<u8>, 5> = Widened::default();
        for time in (7..2000_u64).step_by(step) {
            let noise = (time * 37) as u8 & !31;
            clock.inner().time.set(time as u8 & 31 | noise);
            assert_eq!([clock.now(), clock.now()], [time, time], "step {step}");
        }
    }
}

#[test]
fn widened_takes_all_64_bits() {
    let clock: Widened<Counter<u64>, 64> = Widened::new(Counter::at(u64::MAX));
    assert_eq!(clock.now(), u64::MAX);
    clock.inner().time.set(3);
    assert_eq!(clock.now(), 3);
}

#[test]
fn max_sleep_is_half_a_lap_rounded_down() {
    assert_eq!(Widened::<Millis, 16>::MAX_SLEEP, Duration::from_millis(32_768));
    assert_eq!(Widened::<ManualTimer<32_768>, 24>::MAX_SLEEP, Duration::from_secs(256));
    assert_eq!(Widened::<ManualTimer<3>, 2>::MAX_SLEEP, Duration::from_nanos(666_666_666));
    assert_eq!(Widened::<Counter<u64, 1>, 64>::MAX_SLEEP, Duration::from_secs(1 << 63));
}

#[test]
fn a_loop_that_sleeps_at_most_max_sleep_serves_a_timeout_of_many_laps() {
    type Clock = Widened<Millis, 8>;
    let mut q: Topq<(), u8, Clock, 1> = Topq::default();
    q.insert((), 0, q.ticks(Duration::from_secs(60)).unwrap());
    while let Some(sleep) = q.update().time_until_change() {
        q.timer().inner().advance(sleep.min(Clock::MAX_SLEEP).as_millis() as u32);
    }
    assert_eq!(q.timer().inner().now(), 60_001);
}

#[test]
fn a_queue_on_a_widened_counter_can_be_a_static() {
    type Shared = Topq<char, u8, Widened<FnTimer<u32, 32_768>, 24>, 4>;
    static QUEUE: Mutex<RefCell<Shared>> = Mutex::new(RefCell::new(Topq::new(Widened::new(FnTimer::new(|| 9)))));

    thread::spawn(|| critical_section::with(|cs| QUEUE.borrow_ref_mut(cs).insert('a', 1, 5))).join().unwrap();
    let expiry = critical_section::with(|cs| QUEUE.borrow_ref(cs).get_item().map(|entry| entry.expiry_time));
    assert_eq!(expiry, Some(14));
}

/// The bounds are readings around the clock's own, so no delay can fail it.
#[cfg(feature = "std")]
#[test]
fn std_timer_counts_microseconds() {
    let outer = std::time::Instant::now();
    let before = topq::timers::StdTimer::new().now();
    thread::sleep(Duration::from_millis(3));
    let counted = u128::from(topq::timers::StdTimer::new().now() - before);
    assert!((3000..=outer.elapsed().as_micros() + 1).contains(&counted), "counted {counted}");
}
