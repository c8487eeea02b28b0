//! The same timelines through a `SharedMux`, whose watcher must know each output on its tick.

use core::{cell::Cell, pin::pin};
use std::vec::Vec;

use quickcheck::{Gen, QuickCheck};

use super::{Clock, Event, INTERLOCKS, SOURCES, Settings, apply, reference::Model};
use crate::{
    model_tests::executor::{Countdown, executor},
    mux::SharedMux,
};

fn the_watcher_follows_the_rules(settings: Settings, events: Vec<Event>) {
    let (clock, countdown, seen) = (Clock::default(), Cell::new(0), Cell::new(None));
    let (mux, mut model) = settings.build(clock.clone());
    let shared: SharedMux<_, _, SOURCES, INTERLOCKS> = SharedMux::new(mux);
    let task = pin!(async {
        let mut watcher = shared.watcher().unwrap();
        loop {
            let output = watcher.changed(&mut Countdown(&countdown)).await;
            assert_ne!(seen.replace(Some(output)), Some(output), "the same answer twice");
        }
    });
    let mut run = executor(task, &countdown);
    let mut check = |model: &Model| {
        run();
        assert_eq!(seen.get(), Some(model.output()));
    };

    check(&model);
    for (value, event) in events.into_iter().enumerate() {
        match event {
            // These waits add up to whole laps, in which only the watcher reads the clock.
            Event::Wait(ticks) => (0..u32::from(ticks) * if ticks > 100 { 5 } else { 1 }).for_each(|_| {
                model.tick();
                clock.0.update(|time| time.wrapping_add(1));
                countdown.update(|left| left - 1);
                check(&model);
            }),
            _ => {
                shared.lock(|mux| apply(event, value, mux, &mut model));
                check(&model);
            }
        }
    }
}

#[test]
fn a_watcher_answers_each_output_once_and_on_its_tick() {
    let property: fn(Settings, Vec<Event>) = the_watcher_follows_the_rules;
    QuickCheck::new().rng(Gen::from_size_and_seed(600, 8)).tests(500).quickcheck(property);
}
