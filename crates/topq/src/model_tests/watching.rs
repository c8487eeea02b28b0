//! The same scripts through a `Shared`, with watchers that are polled only when they are woken or their delay ends.
//!
//! The model drops each entry on the tick of its expiry, so here even a timeout of a whole lap must end.

use core::{
    cell::{Cell, RefCell},
    pin::pin,
};
use std::vec::Vec;

use quickcheck::{Gen, QuickCheck};

use super::{
    Clock, apply,
    executor::{Countdown, executor},
    reference::Model,
    script::Op,
};
use crate::{Shared, Topq};

fn the_watchers_follow_the_model(ops: Vec<Op>) {
    let (clock, countdowns) = (Clock::default(), [Cell::new(0), Cell::new(0)]);
    let (winner_seen, values_seen) = (Cell::new(None), RefCell::new(None));
    let shared: Shared<usize, u8, _, 4, 2> = Shared::new(Topq::new(clock.clone()));
    let winner_task = pin!(async {
        let mut watcher = shared.watcher().unwrap();
        loop {
            let winner = watcher.changed(&mut Countdown(&countdowns[0])).await;
            assert_ne!(winner_seen.replace(Some(winner)), Some(winner), "the same answer twice");
        }
    });
    let merge_task = pin!(async {
        let mut watcher = shared.watcher().unwrap();
        loop {
            watcher.any_changed(&mut Countdown(&countdowns[1])).await;
            let values = Some(shared.lock(|q| Vec::from_iter(q.iter_valid().map(|entry| entry.item))));
            assert_ne!(values_seen.replace(values.clone()), values, "an answer with no change");
        }
    });
    let (mut run_winner, mut run_merge) = (executor(winner_task, &countdowns[0]), executor(merge_task, &countdowns[1]));
    // Each is checked before the other runs, and they take turns to go first, so neither can lean on the other's wakes.
    let mut check = |model: &Model| {
        let merge_first = model.now.is_multiple_of(2);
        for merges in [merge_first, !merge_first] {
            if merges {
                run_merge();
                assert_eq!(*values_seen.borrow(), Some(model.valid().map(|(_, command)| command.value).collect()));
            } else {
                run_winner();
                assert_eq!(winner_seen.get(), Some(model.valid().next().map(|(prio, command)| (prio, command.value))));
            }
        }
    };

    let mut model = Model::default();
    check(&model);
    for (value, op) in ops.into_iter().enumerate() {
        match op {
            Op::Wait(ticks) => (0..ticks).for_each(|_| {
                model.entries.retain(|_, command| command.ticks_left(model.now) != Some(0));
                model.now += 1;
                clock.0.update(|time| time.wrapping_add(1));
                countdowns.iter().for_each(|countdown| countdown.update(|left| left - 1));
                check(&model);
            }),
            Op::Reboot(_) => {}
            _ => {
                shared.lock(|q| apply(op, value, q, &mut model));
                check(&model);
            }
        }
    }
}

#[test]
fn watchers_answer_each_change_once_and_on_its_tick() {
    let property: fn(Vec<Op>) = the_watchers_follow_the_model;
    QuickCheck::new().rng(Gen::from_size_and_seed(400, 6)).tests(500).quickcheck(property);
}
