//! A shared queue, and its readers.

use core::fmt;

use embedded_hal_async::delay::DelayNs;

use super::{hub::Hub, news::News, queue_tracker::QueueTracker, waiter::Waiter};
use crate::{Ticks, Timer, Topq};

/// A [`Topq`] that any task, thread or interrupt can change, and that up to `WATCHERS` tasks can wait on.
///
/// Producers call [`lock`](Self::lock). Each reader takes a [`Watcher`], which wakes when the winner changes or
/// expires, or if it prefers, when any entry does. It works with any executor, and needs neither an allocator nor
/// compare-and-swap. The page [`sharing`](crate::sharing) says what a program must link, and how to set up its tasks.
///
/// ```
/// use embassy_time::{Delay, Instant, TICK_HZ};
/// use topq::{Shared, Topq, timers::FnTimer};
///
/// type Clock = FnTimer<u64, { TICK_HZ as u32 }>;
/// static SETPOINT: Shared<i16, u8, Clock, 4> = Shared::new(Topq::new(Clock::new(|| Instant::now().as_ticks())));
///
/// // In a task or an interrupt: 23 degrees, at priority 9, for an hour.
/// SETPOINT.lock(|q| q.insert(23, 9, 3600 * TICK_HZ));
///
/// // In the heater's task:
/// # embassy_futures::block_on(async {
/// let mut watcher = SETPOINT.watcher().expect("the heater is the only watcher");
/// assert_eq!(watcher.changed(&mut Delay).await, Some((9, 23)));
/// # });
/// ```
pub struct Shared<D, P, T: Timer, const N: usize, const WATCHERS: usize = 1> {
    hub: Hub<QueueTracker<D, P, T, N>, T::Time, WATCHERS>,
}

impl<D, P: Ord, T: Timer, const N: usize, const WATCHERS: usize> Shared<D, P, T, N, WATCHERS> {
    /// Shares `queue`. The result can be a `static`. O(WATCHERS).
    pub const fn new(queue: Topq<D, P, T, N>) -> Self {
        Self { hub: Hub::new(QueueTracker::new(queue)) }
    }

    /// Runs `action` on the queue, and then wakes the watchers that have news or would sleep past an expiry.
    ///
    /// Expired entries are dropped before and after `action`. It all happens under [the lock](crate::sharing#the-lock),
    /// so keep `action` short. Besides that, it takes two readings of the clock and O(N + WATCHERS), plus O(N) for each
    /// watcher in `any_changed`.
    ///
    /// If `action` panics, the queue stays usable. What it had changed stands, and the watchers see it. It may put
    /// a new or saved queue in place of this one, which counts as a change. Do not swap in the queue of another
    /// `Shared`, as the watchers may miss that: clone it instead.
    ///
    /// # Panics
    ///
    /// If it is called inside a `lock` of the same queue: by `action`, by the clock, or by a value's `Drop` or
    /// `Clone`.
    ///
    /// ```
    /// use topq::{Shared, Topq, timers::ManualTimer};
    ///
    /// let shared: Shared<&str, u8, ManualTimer<1000>, 4> = Shared::new(Topq::default());
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| shared.lock(|q| q.insert("planner", 1, 500)));
    ///     scope.spawn(|| shared.lock(|q| q.insert("joystick", 9, 100)));
    /// });
    /// assert_eq!(shared.lock(|q| q.get_data().copied()), Some("joystick"));
    /// ```
    #[track_caller]
    pub fn lock<R>(&self, action: impl FnOnce(&mut Topq<D, P, T, N>) -> R) -> R {
        self.hub.lock(|tracker| action(&mut tracker.queue))
    }

    /// A new reader, or `None` while all `WATCHERS` are taken. Dropping one frees its place. O(WATCHERS).
    ///
    /// ```
    /// use topq::{Shared, Topq, timers::ManualTimer};
    ///
    /// let shared: Shared<i16, u8, ManualTimer<1000>, 4, 2> = Shared::new(Topq::default());
    /// let (heater, telemetry) = (shared.watcher().unwrap(), shared.watcher().unwrap());
    /// assert!(shared.watcher().is_none());
    /// drop(telemetry);
    /// assert!(shared.watcher().is_some());
    /// ```
    #[must_use]
    pub fn watcher(&self) -> Option<Watcher<'_, D, P, T, N, WATCHERS>> {
        Waiter::new(&self.hub).map(Watcher)
    }
}

impl<D, P: Ord, T: Timer + Default, const N: usize, const WATCHERS: usize> Default for Shared<D, P, T, N, WATCHERS> {
    fn default() -> Self {
        Self::new(Topq::default())
    }
}

/// Leaves the entries out, since formatting them would hold off interrupts. Format the queue inside `lock` for those.
impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> fmt::Debug for Shared<D, P, T, N, WATCHERS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shared").field("capacity", &N).field("watchers", &WATCHERS).finish_non_exhaustive()
    }
}

/// A reader that waits for a [`Shared`] queue to change. Made by [`Shared::watcher`].
///
/// Each watcher has its own record of what it has seen. Other watchers, and an `update` inside `lock`, take nothing
/// from it.
pub struct Watcher<'a, D, P, T: Timer, const N: usize, const WATCHERS: usize = 1>(
    Waiter<'a, QueueTracker<D, P, T, N>, T::Time, WATCHERS>,
);

impl<D: Clone, P: Ord + Clone, T: Timer<Time: Ticks>, const N: usize, const WATCHERS: usize>
    Watcher<'_, D, P, T, N, WATCHERS>
{
    /// Waits for a new winner, and returns its priority and value, or `None` if no entry is valid any more.
    ///
    /// The first call returns at once, so a loop sets its output at power on. A later call waits until the winner has
    /// [changed](crate::Status::changed) since the last answer, and gives the winner of that moment. A winner that came
    /// and went in between is not given, but the one that it interrupted is given again.
    ///
    /// The task sleeps on `delay` until the winner expires. A refresh that brings the expiry forward wakes it. A
    /// refresh that puts the expiry off does not, and neither does an insert below the winner. Each wake costs as much
    /// as a [`lock`](Shared::lock). See also [how a watcher waits](crate::sharing#how-a-watcher-waits).
    ///
    /// # Panics
    ///
    /// If it is polled inside a [`lock`](Shared::lock) of the same queue.
    ///
    /// ```
    /// use embassy_time::Delay;
    /// use topq::{Watcher, timers::FnTimer};
    ///
    /// async fn heater(mut watcher: Watcher<'_, i16, u8, FnTimer<u64, 1_000_000>, 4>, heat_to: impl Fn(i16)) -> ! {
    ///     loop {
    ///         let winner = watcher.changed(&mut Delay).await;
    ///         heat_to(winner.map_or(16, |(_priority, degrees)| degrees));
    ///     }
    /// }
    /// ```
    // An `async fn` around `wait` would add a second state machine to the firmware.
    pub fn changed(&mut self, delay: &mut impl DelayNs) -> impl Future<Output = Option<(P, D)>> {
        let winner = |tracker: &QueueTracker<D, P, T, N>| {
            tracker.queue.entries.first().map(|top| (top.prio.clone(), top.item.clone()))
        };
        self.0.wait(|| News::WINNER, delay, winner)
    }
}

impl<D, P: Ord, T: Timer<Time: Ticks>, const N: usize, const WATCHERS: usize> Watcher<'_, D, P, T, N, WATCHERS> {
    /// Waits until any valid entry has come, gone, expired or been replaced. Read the queue with
    /// [`lock`](Shared::lock) afterwards.
    ///
    /// The first call returns at once, and a refresh is no change. It sleeps until the first entry expires. Otherwise
    /// it waits as [`changed`](Self::changed) does. An answer from one of the two takes no news from the other.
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
        self.0.wait(|| News::ANY_ENTRY, delay, |_| ()).await;
    }
}

impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> fmt::Debug for Watcher<'_, D, P, T, N, WATCHERS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}
