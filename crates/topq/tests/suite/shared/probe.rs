//! A task and a delay that a test moves step by step.

use std::{
    cell::Cell,
    future::pending,
    pin::{Pin, pin},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    task::{Context, Poll, Wake, Waker},
};

use embedded_hal_async::delay::DelayNs;
use topq::{Shared, Ticks, Timer, Watcher};

use crate::support::Millis;

pub(super) type Mux<const WATCHERS: usize = 1> = Shared<char, u8, Millis, 4, WATCHERS>;

/// Counts how often it is woken.
#[derive(Default)]
pub(super) struct Task(AtomicUsize);

impl Wake for Task {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, SeqCst);
    }
}

impl Task {
    pub(super) fn new() -> Arc<Self> {
        Arc::default()
    }

    pub(super) fn poll<F: Future>(self: &Arc<Self>, future: Pin<&mut F>) -> Poll<F::Output> {
        future.poll(&mut Context::from_waker(&Waker::from(self.clone())))
    }

    /// The wakes since the last call.
    pub(super) fn wakes(&self) -> usize {
        self.0.swap(0, SeqCst)
    }
}

/// A delay that never ends unless it is 0, and keeps the microseconds that were last asked of it.
#[derive(Default)]
pub(super) struct Endless(pub(super) Cell<u32>);

impl DelayNs for &Endless {
    async fn delay_ns(&mut self, _: u32) {
        panic!("the docs promise delay_us");
    }

    async fn delay_us(&mut self, us: u32) {
        if us > 0 {
            self.0.set(us);
            pending().await
        }
    }
}

/// A delay that ends at once, after passing its microseconds to a function that moves the clock.
pub(super) struct Skip<F>(pub(super) F);

impl<F: FnMut(u32)> DelayNs for Skip<F> {
    async fn delay_ns(&mut self, _: u32) {
        panic!("the docs promise delay_us");
    }

    async fn delay_us(&mut self, us: u32) {
        self.0(us);
    }
}

/// One poll of a new `changed`, which is then dropped. If that only yields, a second try.
pub(super) fn peek<D: Clone, T: Timer<Time: Ticks>, const N: usize, const WATCHERS: usize>(
    watcher: &mut Watcher<'_, D, u8, T, N, WATCHERS>,
) -> Poll<Option<(u8, D)>> {
    past_a_yield(|task| task.poll(pin!(watcher.changed(&mut &Endless::default()))))
}

/// As `peek`, for `any_changed`.
pub(super) fn peek_any<D, T: Timer<Time: Ticks>, const N: usize, const WATCHERS: usize>(
    watcher: &mut Watcher<'_, D, u8, T, N, WATCHERS>,
) -> Poll<()> {
    past_a_yield(|task| task.poll(pin!(watcher.any_changed(&mut &Endless::default()))))
}

pub(super) fn past_a_yield<R>(mut attempt: impl FnMut(&Arc<Task>) -> Poll<R>) -> Poll<R> {
    let task = Task::new();
    match attempt(&task) {
        Poll::Pending if task.wakes() > 0 => attempt(&task),
        first => first,
    }
}

/// A watcher that has had its first answer.
pub(super) fn settled<D: Clone, T: Timer<Time: Ticks>, const N: usize, const WATCHERS: usize>(
    mux: &Shared<D, u8, T, N, WATCHERS>,
) -> Watcher<'_, D, u8, T, N, WATCHERS> {
    let mut watcher = mux.watcher().unwrap();
    assert!(peek(&mut watcher).is_ready());
    watcher
}
