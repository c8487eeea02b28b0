//! What a hub keeps for each watcher, and when it wakes one.
//!
//! - Each kind of `news` stays set until the watcher has answered with it, whatever becomes of its futures.
//! - A subscription that has a waker has a sleep. Taking the sleep away tells the watcher to end its delay and plan
//!   another.

use core::{mem, task::Waker};

use super::{TimeOf, Tracker, news::News, sleep::Sleep};

pub(super) struct Subscription<Time> {
    taken: bool,
    pub(super) news: News,
    /// What the watcher waits for while it has a sleep.
    pub(super) topic: News,
    pub(super) sleep: Option<Sleep<Time>>,
    pub(super) waker: Option<Waker>,
}

impl<Time> Subscription<Time> {
    /// A free subscription.
    pub(super) const fn new() -> Self {
        Self { taken: false, news: News::NONE, topic: News::NONE, sleep: None, waker: None }
    }

    /// Takes the subscription, and returns whether it was free. The value as it stands is news to whoever takes it.
    pub(super) fn claim(&mut self) -> bool {
        let was_free = !mem::replace(&mut self.taken, true);
        if was_free {
            self.news = News::BOTH;
        }
        was_free
    }

    /// Ends the sleep, and moves the waker to `wake` if the watcher is waiting.
    fn end_sleep(&mut self, wake: &mut Option<Waker>) {
        self.sleep = None;
        // A second call under one lock must not undo the first.
        if self.waker.is_some() {
            mem::swap(&mut self.waker, wake);
        }
    }
}

/// The wakers that were collected under one lock. Dropping it wakes them, so a panic loses none.
pub(super) struct WakeList<const WATCHERS: usize>([Option<Waker>; WATCHERS]);

impl<const WATCHERS: usize> WakeList<WATCHERS> {
    pub(super) fn new() -> Self {
        Self([const { None }; WATCHERS])
    }

    /// Passes the news on to every subscription, and wakes those that wait for it or would sleep past an expiry.
    pub(super) fn notify<K: Tracker>(
        &mut self,
        subscriptions: &mut [Subscription<TimeOf<K>>; WATCHERS],
        tracker: &K,
        news: News,
    ) {
        for (subscription, wake) in subscriptions.iter_mut().zip(&mut self.0) {
            subscription.news |= news;
            let Subscription { topic, ref sleep, .. } = *subscription;
            if news.includes(topic) || sleep.as_ref().is_some_and(|sleep| sleep.oversleeps(tracker, topic)) {
                subscription.end_sleep(wake);
            }
        }
    }

    pub(super) fn wake_all<Time>(&mut self, subscriptions: &mut [Subscription<Time>; WATCHERS]) {
        for (subscription, wake) in subscriptions.iter_mut().zip(&mut self.0) {
            subscription.end_sleep(wake);
        }
    }
}

impl<const WATCHERS: usize> Drop for WakeList<WATCHERS> {
    fn drop(&mut self) {
        self.0.iter_mut().filter_map(Option::take).for_each(Waker::wake);
    }
}
