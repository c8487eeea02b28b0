//! One reader of a shared queue.
//!
//! Only the queue's clock decides what has expired. The delay merely says when to look again.

use core::{
    fmt,
    future::poll_fn,
    mem,
    ops::ControlFlow::{self, Break, Continue},
    pin::{Pin, pin},
    task::{Poll, Waker},
};

use embedded_hal_async::delay::DelayNs;

use super::{Shared, sleep::Sleep, subscription::Subscription};
use crate::{Ticks, Timer};

/// A reader that waits for the winner of a [`Shared`] queue to change. Made by [`Shared::watcher`].
///
/// Each watcher has its own record of what it has seen. Other watchers, and an `update` inside `lock`, take nothing
/// from it.
pub struct Watcher<'a, D, P, T: Timer, const N: usize, const WATCHERS: usize = 1> {
    shared: &'a Shared<D, P, T, N, WATCHERS>,
    subscription: usize,
}

impl<'a, D, P, T: Timer, const N: usize, const WATCHERS: usize> Watcher<'a, D, P, T, N, WATCHERS> {
    pub(super) fn new(shared: &'a Shared<D, P, T, N, WATCHERS>, subscription: usize) -> Self {
        Self { shared, subscription }
    }
}

impl<D: Clone, P: Ord + Clone, T: Timer<Time: Ticks>, const N: usize, const WATCHERS: usize>
    Watcher<'_, D, P, T, N, WATCHERS>
{
    /// Waits for a new winner, and returns its priority and value, or `None` if no entry is valid any more.
    ///
    /// - The first call returns at once, so a loop drives its output at power on.
    /// - A later call waits until the winner has [changed](crate::Status::changed) since the last answer, and gives
    ///   the winner of that moment. A winner that came and went in between is not given, but the one that it
    ///   interrupted is given again.
    /// - The task sleeps on `delay` until the winner expires. A refresh that brings the expiry forward wakes it. A
    ///   refresh that puts the expiry off does not, and neither does an insert below the winner.
    /// - After a delay that ends early, it sleeps again. A delay that ends late makes the answer late by as much.
    /// - Dropping the future, as a `select` does, loses no change.
    ///
    /// While it waits, it reads the clock at least twice a lap of the counter, and once in 72 minutes. So an expired
    /// entry never comes back, and a [`Widened`](crate::timers::Widened) clock keeps count. It calls only `delay_us`.
    /// Each wake costs O(N + WATCHERS).
    ///
    /// # Panics
    ///
    /// If it is polled inside a [`lock`](Shared::lock) of the same queue.
    ///
    /// ```
    /// use embassy_time::Delay;
    /// use topq::{Watcher, timers::FnTimer};
    ///
    /// async fn motor(mut watcher: Watcher<'_, i16, u8, FnTimer<u64, 1_000_000>, 4>, drive: impl Fn(i16)) -> ! {
    ///     loop {
    ///         let winner = watcher.changed(&mut Delay).await;
    ///         drive(winner.map_or(0, |(_priority, speed)| speed));
    ///     }
    /// }
    /// ```
    pub async fn changed(&mut self, delay: &mut impl DelayNs) -> Option<(P, D)> {
        let _waiting = Waiting(self);
        loop {
            match poll_fn(|cx| Poll::Ready(self.take_news_or_plan(cx.waker()))).await {
                Break(winner) => return winner,
                Continue(micros) => self.sleep(pin!(delay.delay_us(micros))).await,
            }
        }
    }

    /// Breaks with the winner if it is news. Otherwise starts a sleep, and continues with its length in microseconds.
    fn take_news_or_plan(&self, waker: &Waker) -> ControlFlow<Option<(P, D)>, u32> {
        let mut waker = Some(waker.clone());
        self.shared.visit(self.subscription, |subscription, scan| {
            if subscription.has_news {
                // The news stays if a clone panics.
                let winner = scan.winner.map(|winner| (winner.prio.clone(), winner.item.clone()));
                subscription.has_news = false;
                return Break(winner);
            }
            let (sleep, micros) = Sleep::plan(scan);
            (subscription.sleep, subscription.waker) = (Some(sleep), waker.take());
            Continue(micros)
        })
    }

    /// Whether the sleep goes on. If it does, `waker` is the one that is woken when it is cut short.
    fn sleeps_on(&self, waker: &Waker) -> bool {
        let mut waker = Some(waker.clone());
        self.shared.visit(self.subscription, |subscription, _| {
            subscription.waker = waker.take_if(|_| subscription.sleep.is_some());
            subscription.sleep.is_some()
        })
    }

    /// Waits until `delay` ends, or the sleep is cut short.
    fn sleep(&self, mut delay: Pin<&mut impl Future<Output = ()>>) -> impl Future<Output = ()> {
        let (mut polled, mut ended) = (false, false);
        poll_fn(move |cx| {
            let is_first_poll = !mem::replace(&mut polled, true);
            ended = ended || delay.as_mut().poll(cx).is_ready();
            match (ended, is_first_poll) {
                (true, false) => Poll::Ready(()),
                // The waker is in the subscription since the plan, which was made in this poll.
                (false, true) => Poll::Pending,
                _ if !self.sleeps_on(cx.waker()) => Poll::Ready(()),
                (false, false) => Poll::Pending,
                // A delay that never waits must not keep the executor from its other tasks.
                (true, true) => {
                    cx.waker().wake_by_ref();
                    Poll::Pending
                }
            }
        })
    }
}

/// Takes the waker out of the subscription when `changed` is dropped, so that a task that has moved on is not woken.
struct Waiting<'a, D, P, T: Timer, const N: usize, const WATCHERS: usize>(&'a Watcher<'a, D, P, T, N, WATCHERS>);

impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> Drop for Waiting<'_, D, P, T, N, WATCHERS> {
    fn drop(&mut self) {
        drop(self.0.shared.with_subscription(self.0.subscription, |subscription| subscription.waker.take()));
    }
}

impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> Drop for Watcher<'_, D, P, T, N, WATCHERS> {
    fn drop(&mut self) {
        drop(
            self.shared
                .with_subscription(self.subscription, |subscription| mem::replace(subscription, Subscription::new())),
        );
    }
}

impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> fmt::Debug for Watcher<'_, D, P, T, N, WATCHERS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}
