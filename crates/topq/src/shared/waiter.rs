//! How one reader waits for news.
//!
//! Only the tracker's clock decides what has expired. The delay merely says when to look again.
//!
//! A loop with steady news must not keep the executor from the task that presses the stop. So after each answer the
//! waiter *pauses*: it awaits a delay of 0, which news does not cut short. On tokio that makes the runtime look at its
//! timers and sockets, which a mere yield does not. If that delay is ready at once, the waiter still returns `Pending`
//! once before its next answer. It remembers all this in itself and not in the future, which the caller may drop.

use core::{
    future::poll_fn,
    mem,
    ops::ControlFlow::{self, Break, Continue},
    pin::{Pin, pin},
    task::{Poll, Waker},
};

use embedded_hal_async::delay::DelayNs;

use super::{Tracker, hub::Hub, news::News, sleep::Sleep, subscription::Subscription};
use crate::{Ticks, Timer};

pub(super) struct Waiter<'a, K, Time, const WATCHERS: usize> {
    hub: &'a Hub<K, Time, WATCHERS>,
    subscription: usize,
    /// The topics that have had their first answer, which never waits.
    answered: News,
    /// Whether the last poll gave an answer.
    must_yield: bool,
}

impl<'a, K, Time, const WATCHERS: usize> Waiter<'a, K, Time, WATCHERS> {
    /// `None` while all subscriptions are taken.
    pub(super) fn new(hub: &'a Hub<K, Time, WATCHERS>) -> Option<Self> {
        let subscription = hub.subscriptions.with(|all| all.iter_mut().position(Subscription::claim))?;
        Some(Self { hub, subscription, answered: News::NONE, must_yield: false })
    }

    fn with_subscription<R>(&self, action: impl FnOnce(&mut Subscription<Time>) -> R) -> R {
        self.hub.subscriptions.with(|all| action(&mut all[self.subscription]))
    }
}

impl<K: Tracker<Timer: Timer<Time = Time>>, Time: Ticks, const WATCHERS: usize> Waiter<'_, K, Time, WATCHERS> {
    /// Waits for news on `topic`, and answers with what `read` makes of the tracker at that moment.
    ///
    /// As a closure, the topic is a constant to the compiler. So firmware gets only the code for the topics it uses.
    pub(super) async fn wait<R>(
        &mut self,
        topic: impl Fn() -> News,
        delay: &mut impl DelayNs,
        read: impl Fn(&K) -> R,
    ) -> R {
        let Waiting(waiter) = &mut Waiting(self);
        let mut is_pause = waiter.must_yield && waiter.answered.includes(topic());
        loop {
            let step = poll_fn(|cx| match is_pause {
                true => Poll::Ready(Continue(0)),
                false => waiter.answer_or_plan(topic(), cx.waker(), &read),
            });
            match step.await {
                Break(answer) => return answer,
                Continue(micros) => waiter.sleep(pin!(delay.delay_us(micros)), mem::take(&mut is_pause)).await,
            }
        }
    }

    /// Breaks with the answer if there is news, after yielding if it must. Otherwise starts a sleep, and continues with
    /// its length in microseconds.
    fn answer_or_plan<R>(&mut self, topic: News, waker: &Waker, read: impl Fn(&K) -> R) -> Poll<ControlFlow<R, u32>> {
        let mut own_waker = Some(waker.clone());
        let step = self.hub.visit(self.subscription, |subscription, tracker| {
            if !subscription.news.includes(topic) {
                let (sleep, micros) = Sleep::plan(tracker, topic);
                (subscription.topic, subscription.sleep, subscription.waker) = (topic, Some(sleep), own_waker.take());
                return Poll::Ready(Continue(micros));
            }
            if mem::take(&mut self.must_yield) && self.answered.includes(topic) {
                return Poll::Pending;
            }
            // The news stays if a clone panics.
            let answer = read(tracker);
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
        self.hub.visit(self.subscription, |subscription, _| {
            subscription.waker = waker.take_if(|_| subscription.sleep.is_some());
            subscription.sleep.is_some()
        })
    }

    /// Waits until `delay` ends, or a sleep that is not a pause is cut short.
    fn sleep(&mut self, mut delay: Pin<&mut impl Future<Output = ()>>, is_pause: bool) -> impl Future<Output = ()> {
        let (mut polled, mut ended) = (false, false);
        poll_fn(move |cx| {
            let is_first_poll = !mem::replace(&mut polled, true);
            ended = ended || delay.as_mut().poll(cx).is_ready();
            match (ended, is_first_poll) {
                (true, _) if is_pause => return Poll::Ready(()),
                (false, _) if is_pause => {}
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
struct Waiting<'w, 'a, K, Time, const WATCHERS: usize>(&'w mut Waiter<'a, K, Time, WATCHERS>);

impl<K, Time, const WATCHERS: usize> Drop for Waiting<'_, '_, K, Time, WATCHERS> {
    fn drop(&mut self) {
        drop(self.0.with_subscription(|subscription| subscription.waker.take()));
    }
}

impl<K, Time, const WATCHERS: usize> Drop for Waiter<'_, K, Time, WATCHERS> {
    fn drop(&mut self) {
        drop(self.with_subscription(|subscription| mem::replace(subscription, Subscription::new())));
    }
}
