//! The same scripts through a `Shared`, with a watcher that is polled only when it is woken or its delay ends.
//!
//! The model drops each entry on the tick of its expiry, so here nothing may come back a lap later.

use core::{
    cell::Cell,
    future::poll_fn,
    pin::pin,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    task::{Context, Poll, Waker},
};
use std::{sync::Arc, task::Wake, vec::Vec};

use embedded_hal_async::delay::DelayNs;
use quickcheck::{Gen, QuickCheck};

use super::{Clock, apply, reference::Model, script::Op};
use crate::{Shared, Topq};

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, SeqCst);
    }
}

/// A delay that ends when the test has counted its milliseconds down.
struct Countdown<'a>(&'a Cell<u32>);

impl DelayNs for Countdown<'_> {
    async fn delay_ns(&mut self, ns: u32) {
        self.0.set(ns.div_ceil(1_000_000));
        poll_fn(|_| if self.0.get() == 0 { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}

fn the_watcher_follows_the_model(ops: Vec<Op>) {
    let (clock, countdown, answer) = (Clock::default(), Cell::new(0), Cell::new(None));
    let shared: Shared<usize, u8, _, 4> = Shared::new(Topq::new(clock.clone()));
    let mut task = pin!(async {
        let mut watcher = shared.watcher().unwrap();
        loop {
            let winner = watcher.changed(&mut Countdown(&countdown)).await;
            assert_ne!(answer.replace(Some(winner)), Some(winner), "the same answer twice");
        }
    });
    let woken = Arc::new(Woken(AtomicBool::new(true)));
    let waker = Waker::from(woken.clone());
    let mut check = |model: &Model| {
        if woken.0.swap(false, SeqCst) || countdown.get() == 0 {
            _ = task.as_mut().poll(&mut Context::from_waker(&waker));
        }
        assert_eq!(answer.get(), Some(model.valid().next().map(|(prio, command)| (prio, command.value))));
    };

    let mut model = Model::default();
    check(&model);
    for (value, op) in ops.into_iter().enumerate() {
        match op {
            Op::Wait(ticks) => (0..ticks).for_each(|_| {
                model.entries.retain(|_, command| command.ticks_left(model.now) != Some(0));
                model.now += 1;
                clock.0.update(|time| time.wrapping_add(1));
                countdown.update(|left| left - 1);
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
fn a_watcher_gives_each_winner_once_and_on_its_tick() {
    let property: fn(Vec<Op>) = the_watcher_follows_the_model;
    QuickCheck::new().rng(Gen::from_size_and_seed(400, 6)).tests(500).quickcheck(property);
}
