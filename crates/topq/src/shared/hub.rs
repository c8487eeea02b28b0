//! A tracker behind a lock, and the subscriptions of its watchers.
//!
//! - Every use of the tracker holds its lock, and ends with a scan. A watcher looks for news and leaves its waker in
//!   one such use, so no change can fall between the two.
//! - Wakers are woken and dropped only after the locks are released, since they may run code that uses the hub.
//! - `subscriptions` is locked alone or inside `tracker`, never the other way round. It is not locked while the
//!   caller's action runs, so the action may take or drop a watcher.
//! - What `new` adds to the tracker is all zeros. So a `static` queue with a zero-sized clock needs no copy in flash.

use core::mem;

use super::{
    Tracker,
    lock::Lock,
    subscription::{Subscription, WakeList},
};
use crate::Timer;

pub(super) struct Hub<K, Time, const WATCHERS: usize> {
    tracker: Lock<K>,
    pub(super) subscriptions: Subscriptions<Time, WATCHERS>,
}

pub(super) struct Subscriptions<Time, const WATCHERS: usize>(Lock<[Subscription<Time>; WATCHERS]>);

impl<Time, const WATCHERS: usize> Subscriptions<Time, WATCHERS> {
    pub(super) fn with<R>(&self, action: impl FnOnce(&mut [Subscription<Time>; WATCHERS]) -> R) -> R {
        self.0.try_with(action).expect("a watcher was taken or dropped while a watcher cloned its answer")
    }
}

impl<K: Tracker<Timer: Timer<Time = Time>>, Time: Ord, const WATCHERS: usize> Hub<K, Time, WATCHERS> {
    pub(super) const fn new(tracker: K) -> Self {
        let subscriptions = Subscriptions(Lock::new([const { Subscription::new() }; WATCHERS]));
        Self { tracker: Lock::new(tracker), subscriptions }
    }

    /// Runs `action` and a scan, and then wakes the watchers that have news or would sleep too long.
    #[track_caller]
    pub(super) fn lock<R>(&self, action: impl FnOnce(&mut K) -> R) -> R {
        let mut wakes = WakeList::new();
        let result = self.tracker.try_with(|tracker| {
            let on_panic = WakeAllOnDrop { subscriptions: &self.subscriptions, wakes: &mut wakes };
            if K::SCANS_FIRST {
                self.scan(tracker, on_panic.wakes);
            }
            let result = action(tracker);
            self.scan(tracker, on_panic.wakes);
            mem::forget(on_panic);
            result
        });
        result.expect(K::NESTED)
    }

    /// Brings every subscription up to date, and shows the one at `index` to its watcher, which is awake already.
    pub(super) fn visit<R>(&self, index: usize, look: impl FnOnce(&mut Subscription<Time>, &K) -> R) -> R {
        let mut wakes = WakeList::new();
        let mut own_waker = None;
        let result = self.tracker.try_with(|tracker| {
            let news = tracker.scan();
            self.subscriptions.with(|subscriptions| {
                own_waker = subscriptions[index].waker.take();
                wakes.notify(subscriptions, tracker, news);
                look(&mut subscriptions[index], tracker)
            })
        });
        result.expect(K::NESTED)
    }

    fn scan(&self, tracker: &mut K, wakes: &mut WakeList<WATCHERS>) {
        let news = tracker.scan();
        self.subscriptions.with(|subscriptions| wakes.notify(subscriptions, tracker, news));
    }
}

/// Sends every watcher to look for itself. It does not read the clock, which may be what has panicked.
struct WakeAllOnDrop<'a, Time, const WATCHERS: usize> {
    subscriptions: &'a Subscriptions<Time, WATCHERS>,
    wakes: &'a mut WakeList<WATCHERS>,
}

impl<Time, const WATCHERS: usize> Drop for WakeAllOnDrop<'_, Time, WATCHERS> {
    fn drop(&mut self) {
        self.subscriptions.with(|subscriptions| self.wakes.wake_all(subscriptions));
    }
}
