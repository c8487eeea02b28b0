//! Random timelines on a mux with an 8-bit clock, against its rules on a clock that never wraps.

mod reference;
#[cfg(feature = "async")]
mod watching;

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{array, time::Duration, vec::Vec};

use quickcheck::{Arbitrary, Gen, QuickCheck};

use self::reference::{InterlockRule, Model, SourceRule};
use super::Clock;
use crate::{
    Mux, Timer,
    mux::{Interlock, Output, Source},
};

const SOURCES: usize = 4;
const INTERLOCKS: usize = 3;

type Subject = Mux<usize, Clock, SOURCES, INTERLOCKS>;

#[derive(Clone, Debug)]
struct Settings([SourceRule; SOURCES], [InterlockRule; INTERLOCKS]);

#[derive(Clone, Copy, Debug)]
enum Event {
    Wait(u8),
    Command(usize),
    Engage(usize),
    Release(usize),
    Feed(usize),
    Read,
}

fn below(g: &mut Gen, limit: usize) -> usize {
    usize::from(u16::arbitrary(g)) % limit
}

/// Up to half a lap, and most often short.
fn ticks(g: &mut Gen) -> u64 {
    (below(g, 128) >> below(g, 4)) as u64
}

impl Arbitrary for Settings {
    fn arbitrary(g: &mut Gen) -> Self {
        let sources = array::from_fn(|_| SourceRule { timeout: ticks(g), hold_off: ticks(g) * below(g, 2) as u64 });
        let interlocks = array::from_fn(|_| InterlockRule {
            timeout: bool::arbitrary(g).then(|| ticks(g)),
            below: bool::arbitrary(g).then(|| below(g, SOURCES + 2)),
            latched: bool::arbitrary(g),
        });
        Self(sources, interlocks)
    }
}

impl Arbitrary for Event {
    fn arbitrary(g: &mut Gen) -> Self {
        let interlock = below(g, INTERLOCKS);
        match below(g, 64) {
            0..14 => Self::Wait(below(g, 6) as u8),
            14 => Self::Wait(ticks(g) as u8 + 1),
            15..33 => Self::Command(below(g, SOURCES + 1)),
            33 => Self::Engage(interlock),
            34..42 => Self::Release(interlock),
            42..58 => Self::Feed(interlock),
            _ => Self::Read,
        }
    }
}

impl Settings {
    fn build(&self, clock: Clock) -> (Subject, Model) {
        let ms = Duration::from_millis;
        let sources = self.0.map(|rule| Source::new(ms(rule.timeout)).hold_off(ms(rule.hold_off)));
        let interlocks = self.1.map(|rule| {
            let plain = rule.timeout.map_or(Interlock::button(), |timeout| Interlock::watchdog(ms(timeout)));
            let limited = rule.below.map_or(plain, |source| plain.below(source));
            if rule.latched { limited.latched() } else { limited }
        });
        (Mux::new(clock, sources, interlocks), Model::new(&self.0, &self.1))
    }
}

/// Plays any event but a wait. `value` is unique to the event.
fn apply(event: Event, value: usize, mux: &mut Subject, model: &mut Model) {
    match event {
        Event::Wait(_) => unreachable!("the caller moves the clock"),
        Event::Command(source) => assert_eq!(mux.command(source, value), model.command(source, value)),
        Event::Engage(interlock) => {
            mux.engage(interlock);
            model.hold(interlock, true);
        }
        Event::Release(interlock) => {
            mux.release(interlock);
            model.hold(interlock, false);
        }
        Event::Feed(interlock) => {
            mux.feed(interlock);
            model.feed(interlock);
        }
        Event::Read => {
            let (output, ticks) = (model.output(), model.ticks_to_change());
            // Each of the three must bring the mux up to date by itself.
            match value % 3 {
                0 => assert_eq!(mux.output().cloned(), output),
                1 => assert_eq!(mux.deadline(), ticks.map(|ticks| mux.timer().now().wrapping_add(ticks))),
                _ => {
                    let (ours, sleep) = mux.output_and_sleep();
                    assert_eq!((ours.cloned(), sleep.as_millis()), (output, ticks.unwrap_or(128).into()));
                }
            }
        }
    }
}

/// How many reads found `Drive`, `Locked` and `Idle`.
static READS: [AtomicU32; 3] = [const { AtomicU32::new(0) }; 3];

fn the_mux_follows_its_rules(settings: Settings, start: u8, events: Vec<Event>) {
    let (mut mux, mut model) = settings.build(Clock(std::rc::Rc::new(start.into())));
    let mut unread = 0;
    for (value, event) in events.into_iter().enumerate() {
        if let Event::Wait(ticks) = event {
            // Rule 6: it is called twice a lap.
            let ticks = ticks.min(128 - unread);
            unread += ticks;
            mux.timer().0.update(|time| time.wrapping_add(ticks));
            (0..ticks).for_each(|_| model.tick());
            continue;
        }
        unread = 0;
        apply(event, value, &mut mux, &mut model);
        if let Event::Read = event {
            let kind = match model.output() {
                Output::Drive { .. } => 0,
                Output::Locked { .. } => 1,
                Output::Idle => 2,
            };
            READS[kind].fetch_add(1, Relaxed);
        }
    }
}

#[test]
fn a_mux_that_is_read_only_now_and_then_follows_its_rules() {
    let property: fn(Settings, u8, Vec<Event>) = the_mux_follows_its_rules;
    QuickCheck::new().rng(Gen::from_size_and_seed(600, 7)).tests(2000).quickcheck(property);
    assert!(READS.iter().all(|reads| reads.load(Relaxed) > 5000), "the timelines are one-sided: {READS:?}");
}
