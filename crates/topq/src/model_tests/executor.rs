//! Polls a watcher's task only when it is woken or its delay ends, so that a lost wake shows.

use core::{
    cell::Cell,
    future::poll_fn,
    pin::Pin,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    task::{Context, Poll, Waker},
};
use std::{sync::Arc, task::Wake};

use embedded_hal_async::delay::DelayNs;

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, SeqCst);
    }
}

/// A delay that ends when the test has counted its milliseconds down.
pub(super) struct Countdown<'a>(pub(super) &'a Cell<u32>);

impl DelayNs for Countdown<'_> {
    async fn delay_ns(&mut self, ns: u32) {
        self.0.set(ns.div_ceil(1_000_000));
        poll_fn(|_| if self.0.get() == 0 { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}

/// A function that polls `task` for as long as it has been woken or its delay has ended.
pub(super) fn executor(mut task: Pin<&mut impl Future>, countdown: &Cell<u32>) -> impl FnMut() {
    let woken = Arc::new(Woken(AtomicBool::new(true)));
    let waker = Waker::from(woken.clone());
    move || {
        while woken.0.swap(false, SeqCst) || countdown.get() == 0 {
            _ = task.as_mut().poll(&mut Context::from_waker(&waker));
        }
    }
}
