//! Timelines on which a mux that is built by hand from a queue goes wrong, and the limits of `Mux`.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use topq::{
    Mux, Timer,
    mux::{Interlock, Output, Source},
    timers::{FnTimer, Widened},
};

use crate::support::{Counter, Drops, Millis, assert_panics};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

const PLANNER: usize = 0;
const GUARD: usize = 1;
const JOYSTICK: usize = 2;

/// Its clock wraps after a second.
fn robot<const INTERLOCKS: usize>(interlocks: [Interlock; INTERLOCKS]) -> Mux<i16, Millis, 3, INTERLOCKS> {
    Mux::new(Millis::new(u32::MAX - 1000), [ms(250), ms(1500), ms(250)].map(Source::new), interlocks)
}

#[test]
fn a_touch_of_the_joystick_does_not_let_the_planner_through_the_guards_stop() {
    let mut mux = robot([]);
    let mut moving = Vec::new();
    for now in 0..5000 {
        if now % 1000 == 0 {
            mux.command(GUARD, 0);
        }
        if now == 1001 {
            assert!(mux.command(JOYSTICK, 900));
        }
        if now % 50 == 0 {
            assert!(!mux.command(PLANNER, 300), "at {now}");
        }
        moving.extend(mux.output().value().filter(|&&speed| speed != 0).map(|_| now));
        mux.timer().advance(1);
    }
    assert_eq!(moving, Vec::from_iter(1001..=1251));
}

#[test]
fn each_stop_button_holds_until_it_is_released_itself() {
    let mut mux = robot([Interlock::button(); 3]);
    (0..3).for_each(|button| mux.engage(button));
    (1..3).for_each(|button| mux.release(button));
    assert!(!mux.command(JOYSTICK, 900));
    assert_eq!(mux.output(), Output::Locked { interlock: 0 });
    mux.release(0);
    assert_eq!(mux.output(), Output::Idle);
}

#[test]
fn a_late_heartbeat_ends_the_command_even_if_nobody_looked() {
    let mut mux = robot([Interlock::watchdog(ms(80))]);
    mux.feed(0);
    assert!(mux.command(PLANNER, 300));
    mux.timer().advance(81);
    mux.feed(0);
    assert_eq!(mux.output(), Output::Idle);
    assert!(mux.command(PLANNER, 300));
}

#[test]
fn a_heartbeat_gives_a_stop_no_timeout() {
    for stop in [Interlock::button(), Interlock::watchdog(ms(80))] {
        let mut mux = robot([stop]);
        mux.engage(0);
        for _ in 0..100 {
            mux.feed(0);
            mux.timer().advance(50);
            assert!(!mux.command(JOYSTICK, 900));
            assert_eq!((mux.deadline(), mux.output()), (None, Output::Locked { interlock: 0 }));
        }
    }
}

#[test]
fn after_a_minute_on_the_joystick_the_planners_old_command_does_not_drive() {
    let mut mux = Mux::new(Millis::new(0), [ms(120_000), ms(250)].map(Source::new), []);
    assert!(mux.command(0, 300));
    for _ in 0..600 {
        assert!(mux.command(1, 900));
        mux.timer().advance(100);
    }
    mux.timer().advance(151);
    assert_eq!(mux.output(), Output::Idle);
}

#[test]
fn a_marginal_radio_link_does_not_take_over_but_a_steady_one_does() {
    let mut mux = Mux::new(Millis::new(0), [Source::new(ms(250)), Source::new(ms(120)).hold_off(ms(500))], []);
    let mut turn = |radio_is_heard: bool| {
        let took_over = radio_is_heard && mux.command(1, 900);
        assert_eq!(mux.command(0, 300), !took_over);
        mux.timer().advance(50);
        took_over
    };
    assert_eq!((0..1200).filter(|packet| turn(packet % 6 < 4)).count(), 0);
    assert_eq!((0..20).position(|_| turn(true)), Some(10));
}

#[test]
fn a_timeout_that_the_clock_cannot_measure_is_refused_at_the_start() {
    fn refuses<T: Timer<Time: topq::Ticks> + Default>(length: Duration) -> [bool; 3] {
        let sources = [Source::new(length), Source::new(ms(1)).hold_off(length), Source::new(ms(1))];
        let interlocks = [Interlock::button(), Interlock::button(), Interlock::watchdog(length)];
        [0, 1, 2].map(|case| {
            let new = || Mux::<(), T, 1, 1>::new(T::default(), [sources[case]], [interlocks[case]]);
            catch_unwind(AssertUnwindSafe(new)).is_err()
        })
    }
    assert_eq!(refuses::<Counter<u64, 1_000_000>>(ms(u64::MAX)), [true; 3]);
    assert_eq!(refuses::<Counter<u64, { u32::MAX }>>(Duration::MAX), [true; 3]);
    assert_eq!(refuses::<Counter<u16>>(ms(32_768)), [true; 3]);
    assert_eq!(refuses::<Counter<u16>>(ms(32_767)), [false; 3]);
    assert_eq!(refuses::<Widened<Counter<u16>, 16>>(ms(1 << 40)), [false; 3]);
}

#[test]
fn timeouts_are_rounded_up_and_exact_beyond_32_bits() {
    for (timeout, ticks) in
        [(Duration::ZERO, 0), (Duration::from_nanos(1), 1), (ms(0x0102_0304_0506_0708), 0x0102_0304_0506_0708)]
    {
        let mut mux = Mux::new(Counter::<u64>::at(5), [Source::new(timeout)], []);
        mux.command(0, ());
        mux.timer().time.set(5 + ticks);
        assert_eq!((mux.deadline(), mux.output().value()), (Some(6 + ticks), Some(&())));
        mux.timer().time.set(6 + ticks);
        assert_eq!(mux.output(), Output::Idle);
    }
}

#[test]
fn a_counter_that_wraps_sooner_than_its_type_keeps_time() {
    struct Bits24(Cell<u32>);

    impl Timer for Bits24 {
        type Time = u32;
        const TICKS_PER_SECOND: u32 = 1000;

        fn now(&self) -> u32 {
            self.0.get()
        }

        fn wrapping_add(time: &u32, offset: &u32) -> u32 {
            time.wrapping_add(*offset) & 0xFF_FFFF
        }
    }

    let mut mux = Mux::new(Bits24(Cell::new(0xFF_FFF0)), [Source::new(ms(100))], []);
    mux.command(0, ());
    mux.timer().0.set(84);
    assert_eq!(mux.deadline(), Some(85));
}

#[test]
fn a_source_out_of_range_is_refused_and_an_interlock_out_of_range_panics() {
    let mut mux = robot([Interlock::button().below(usize::MAX)]);
    assert!(mux.command(PLANNER, 300));
    assert!(!mux.command(3, 1) && !mux.command(usize::MAX, 1));
    for call in [Mux::engage, Mux::release, Mux::feed] {
        let panic = catch_unwind(AssertUnwindSafe(|| call(&mut mux, 1))).unwrap_err();
        assert_eq!(panic.downcast_ref::<String>().unwrap(), "there is no interlock 1: the mux has 1");
    }
    assert_eq!(format!("{mux:?}"), "Mux { output: Drive { source: 0, value: 300 }, .. }");
    mux.engage(0);
    assert!(!mux.command(JOYSTICK, 900));
}

#[test]
fn a_drop_that_panics_loses_no_stop_and_each_command_is_dropped_once() {
    let drops = Drops::default();
    let mut mux = Mux::new(Millis::new(0), [Source::new(ms(100)); 2], [Interlock::button()]);
    mux.command(1, drops.value('A'));
    mux.command(0, drops.value('B'));
    mux.command(1, drops.bomb('C'));
    assert_eq!(drops.sorted(), "AB");
    assert_panics(|| mux.engage(0));
    assert!(matches!(mux.output(), Output::Locked { interlock: 0 }));

    mux.release(0);
    mux.command(1, drops.bomb('D'));
    mux.timer().advance(101);
    assert_panics(|| mux.command(0, drops.value('E')));
    assert_eq!(mux.output().value().map(|command| command.name), Some('E'));
    drop(mux);
    assert_eq!(drops.sorted(), "ABCDE");
}

#[test]
fn a_clock_that_panics_loses_no_stop() {
    let time = Cell::new(Some(0));
    let clock = FnTimer::<u32, 1000, _>::new(|| time.get().unwrap());
    let mut mux = Mux::new(clock, [Source::new(ms(100))], [Interlock::button()]);
    mux.command(0, 300);
    time.set(None);
    assert_panics(|| mux.engage(0));
    time.set(Some(1));
    mux.release(0);
    assert_eq!(mux.output(), Output::Idle);
}
