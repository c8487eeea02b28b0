//! One reader of a shared queue.
//!
//! Only the queue's clock decides what has expired. The delay merely says when to look again.
//!
//! Between two answers the watcher returns `Pending` at least once, so that a loop with steady news cannot keep the
//! executor from its other tasks. It remembers that in itself and not in the future, which the caller may drop.

use core::{
    fmt,
    future::poll_fn,
    mem,
    ops::ControlFlow::{self, Break, Continue},
    pin::{Pin, pin},
    task::{Poll, Waker},
};

use embedded_hal_async::delay::DelayNs;

use super::{Shared, news::News, sleep::Sleep, subscription::Subscription, tracker::Scan};
use crate::{Ticks, Timer};

/// A reader that waits for a [`Shared`] queue to change. Made by [`Shared::watcher`].
///
/// Each watcher has its own record of what it has seen. Other watchers, and an `update` inside `lock`, take nothing
/// from it.
pub struct Watcher<'a, D, P, T: Timer, const N: usize, const WATCHERS: usize = 1> {
    shared: &'a Shared<D, P, T, N, WATCHERS>,
    subscription: usize,
    /// The topics that have had their first answer, which never waits.
    answered: News,
    /// Whether the last poll gave an answer.
    must_yield: bool,
}

impl<'a, D, P, T: Timer, const N: usize, const WATCHERS: usize> Watcher<'a, D, P, T, N, WATCHERS> {
    pub(super) fn new(shared: &'a Shared<D, P, T, N, WATCHERS>, subscription: usize) -> Self {
        Self { shared, subscription, answered: News::NONE, must_yield: false }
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
    /// - The answer can be almost a tick later than the expiry. See [choosing a rate](crate#choosing-a-rate).
    /// - Between two answers the executor's other tasks get a turn: if the news is already there, the call yields once.
    /// - Dropping the future, as a `select` does, loses no change. A caller that polls once and drops it gets the news
    ///   on that try or the next.
    ///
    /// While it waits, it reads the clock at least twice a lap of the counter, and once in 72 minutes. So an expired
    /// entry never comes back, and a [`Widened`](crate::timers::Widened) clock keeps count. It calls only `delay_us`.
    /// On embassy that holds one timer slot, even with no winner. Each wake costs as a [`lock`](Shared::lock) does.
    ///
    /// # Panics
    ///
    /// If it is polled inside a [`lock`](Shared::lock) of the same queue.
    ///
    /// ```
    /// use embassy_time::Delay;
    /// use topq::{Watcher, timers::FnTimer};
    ///
    /// async fn motor(mut watcher: Watcher<'_, i16, u8, FnTimer<u64, 1_000_000>, 1>, drive: impl Fn(i16)) -> ! {
    ///     loop {
    ///         let winner = watcher.changed(&mut Delay).await;
    ///         drive(winner.map_or(0, |(_priority, speed)| speed));
    ///     }
    /// }
    /// ```
    // An `async fn` around `wait` would add a second state machine to the firmware.
    pub fn changed(&mut self, delay: &mut impl DelayNs) -> impl Future<Output = Option<(P, D)>> {
        let winner = |scan: &Scan<'_, D, P, T>| scan.entries.first().map(|top| (top.prio.clone(), top.item.clone()));
        self.wait(|| News::WINNER, delay, winner)
    }
}

impl<D, P: Ord, T: Timer<Time: Ticks>, const N: usize, const WATCHERS: usize> Watcher<'_, D, P, T, N, WATCHERS> {
    /// Waits until any valid entry has come, gone, expired or been replaced. Read the queue with
    /// [`lock`](Shared::lock) afterwards.
    ///
    /// The first call returns at once, and a refresh is no change. It sleeps until the first entry expires. It yields,
    /// survives a dropped future, reads the clock and costs as [`changed`](Self::changed) does. An answer from one of
    /// the two takes no news from the other.
    ///
    /// # Panics
    ///
    /// If it is polled inside a [`lock`](Shared::lock) of the same queue.
    ///
    /// ```
    /// use embassy_time::Delay;
    /// use topq::{Shared, timers::FnTimer};
    ///
    /// /// Runs a fan as fast as the most demanding sensor asks.
    /// async fn fan(demands: &Shared<u8, char, FnTimer<u64, 1_000_000>, 4>, set_speed: impl Fn(u8)) -> ! {
    ///     let mut watcher = demands.watcher().expect("the fan is the only watcher");
    ///     loop {
    ///         watcher.any_changed(&mut Delay).await;
    ///         set_speed(demands.lock(|q| q.iter_valid().map(|demand| demand.item).max().unwrap_or(0)));
    ///     }
    /// }
    /// ```
    pub async fn any_changed(&mut self, delay: &mut impl DelayNs) {
        self.wait(|| News::ANY_ENTRY, delay, |_| ()).await;
    }

    /// Waits for news on `topic`, and answers with what `read` makes of the queue at that moment.
    ///
    /// As a closure, the topic is a constant to the compiler. So firmware gets only the code for the topics it uses.
    async fn wait<R>(
        &mut self,
        topic: impl Fn() -> News,
        delay: &mut impl DelayNs,
        read: impl Fn(&Scan<'_, D, P, T>) -> R,
    ) -> R {
        let Waiting(watcher) = &mut Waiting(self);
        loop {
            match poll_fn(|cx| watcher.answer_or_plan(topic(), cx.waker(), &read)).await {
                Break(answer) => return answer,
                Continue(micros) => watcher.sleep(pin!(delay.delay_us(micros))).await,
            }
        }
    }

    /// Breaks with the answer if there is news, after yielding if it must. Otherwise starts a sleep, and continues with
    /// its length in microseconds.
    fn answer_or_plan<R>(
        &mut self,
        topic: News,
        waker: &Waker,
        read: impl Fn(&Scan<'_, D, P, T>) -> R,
    ) -> Poll<ControlFlow<R, u32>> {
        let mut own_waker = Some(waker.clone());
        let step = self.shared.visit(self.subscription, |subscription, scan| {
            if !subscription.news.includes(topic) {
                let (sleep, micros) = Sleep::plan(scan, topic);
                (subscription.topic, subscription.sleep, subscription.waker) = (topic, Some(sleep), own_waker.take());
                return Poll::Ready(Continue(micros));
            }
            if mem::take(&mut self.must_yield) && self.answered.includes(topic) {
                return Poll::Pending;
            }
            // The news stays if a clone panics.
            let answer = read(scan);
            subscription.news.remove(topic);
            self.answered |= topic;
            self.must_yield = true;
            Poll::Ready(Break(answer))
        });
        if step.is_pending() {
            waker.wake_by_ref();
        }
        step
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
    fn sleep(&mut self, mut delay: Pin<&mut impl Future<Output = ()>>) -> impl Future<Output = ()> {
        let (mut polled, mut ended) = (false, false);
        poll_fn(move |cx| {
            let is_first_poll = !mem::replace(&mut polled, true);
            ended = ended || delay.as_mut().poll(cx).is_ready();
            match (ended, is_first_poll) {
                (true, false) => return Poll::Ready(()),
                // The waker is in the subscription since the plan, which was made in this poll.
                (false, true) => {}
                _ if !self.sleeps_on(cx.waker()) => return Poll::Ready(()),
                (false, false) => {}
                // A delay that never waits must not keep the executor from its other tasks.
                (true, true) => cx.waker().wake_by_ref(),
            }
            self.must_yield = false;
            Poll::Pending
        })
    }
}

/// Takes the waker out of the subscription when the future is dropped, so that a task that has moved on is not woken.
struct Waiting<'w, 'a, D, P, T: Timer, const N: usize, const WATCHERS: usize>(
    &'w mut Watcher<'a, D, P, T, N, WATCHERS>,
);

impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> Drop for Waiting<'_, '_, D, P, T, N, WATCHERS> {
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
