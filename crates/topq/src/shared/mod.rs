//! A queue that tasks, threads and interrupts share.
//!
//! - Every use of the queue is one critical section, which ends by comparing the entries with those before. A
//!   watcher looks for news and leaves its waker in one such section, so no change can fall between the two.
//! - Wakers are woken and dropped only after the critical section, since they may run code that uses the queue.
//! - `subscriptions` is not borrowed while the caller's action runs, so the action may take or drop a watcher.
//! - What `new` adds to the queue is all zeros. So a `static` with a zero-sized clock needs no copy in flash.

mod news;
mod sleep;
mod subscription;
mod tracker;
mod watcher;

use core::{cell::RefCell, fmt, mem};

use critical_section::Mutex;

pub use self::watcher::Watcher;
use self::{
    subscription::{Subscription, WakeList},
    tracker::{Scan, Tracker},
};
use crate::{Timer, Topq};

/// A [`Topq`] that any task, thread or interrupt can change, and that up to `WATCHERS` tasks can wait on.
///
/// Producers call [`lock`](Self::lock). Each reader takes a [`Watcher`], which wakes when the winner, or if it
/// asks any entry, changes or expires. It works with any executor, and needs neither an allocator nor compare-and-swap.
///
/// ```
/// use embassy_time::{Delay, Instant, TICK_HZ};
/// use topq::{Shared, Topq, timers::FnTimer};
///
/// type Clock = FnTimer<u64, { TICK_HZ as u32 }>;
/// static MUX: Shared<i16, u8, Clock, 1> = Shared::new(Topq::new(Clock::new(|| Instant::now().as_ticks())));
///
/// // In a task or an interrupt: 300 mm/s, at priority 9, for a quarter of a second.
/// MUX.lock(|q| q.insert(300, 9, TICK_HZ / 4));
///
/// // In the motor's task:
/// # embassy_futures::block_on(async {
/// let mut watcher = MUX.watcher().expect("the motor is the only watcher");
/// assert_eq!(watcher.changed(&mut Delay).await, Some((9, 300)));
/// # });
/// ```
///
/// The program must link an implementation of [critical-section](critical_section). The
/// [front page](crate#depending-on-it) says which one.
pub struct Shared<D, P, T: Timer, const N: usize, const WATCHERS: usize = 1> {
    queue: Mutex<RefCell<Tracker<D, P, T, N>>>,
    subscriptions: Mutex<RefCell<[Subscription<T::Time>; WATCHERS]>>,
}

impl<D, P: Ord, T: Timer, const N: usize, const WATCHERS: usize> Shared<D, P, T, N, WATCHERS> {
    /// Shares `queue`. The result can be a `static`. O(WATCHERS).
    pub const fn new(queue: Topq<D, P, T, N>) -> Self {
        Self {
            queue: Mutex::new(RefCell::new(Tracker::new(queue))),
            subscriptions: Mutex::new(RefCell::new([const { Subscription::new() }; WATCHERS])),
        }
    }

    /// Runs `action` on the queue, and then wakes the watchers that have news or would sleep past an expiry.
    ///
    /// Expired entries are dropped before and after `action`. It all happens in a critical section, which on a chip
    /// holds off interrupts, and on a host is one lock for all `Shared` queues. So keep `action` short. Besides that,
    /// it takes two readings of the clock and O(N + WATCHERS), plus O(N) for each watcher in `any_changed`.
    ///
    /// Watchers are woken after the critical section. But a `lock` inside the `lock` of another queue wakes them inside
    /// the outer one, which not every executor allows. Lock one queue after the other.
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
    /// let mux: Shared<&str, u8, ManualTimer<1000>, 4> = Shared::new(Topq::default());
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| mux.lock(|q| q.insert("planner", 1, 500)));
    ///     scope.spawn(|| mux.lock(|q| q.insert("joystick", 9, 100)));
    /// });
    /// assert_eq!(mux.lock(|q| q.get_data().copied()), Some("joystick"));
    /// ```
    #[track_caller]
    pub fn lock<R>(&self, action: impl FnOnce(&mut Topq<D, P, T, N>) -> R) -> R {
        let mut wakes = WakeList::new();
        let result = critical_section::with(|cs| {
            let mut tracker = self.queue.borrow(cs).try_borrow_mut().ok()?;
            let subscriptions = self.subscriptions.borrow(cs);
            let on_panic = WakeAllOnDrop { subscriptions, wakes: &mut wakes };
            on_panic.wakes.notify(subscriptions, &tracker.scan());
            let result = action(&mut tracker.queue);
            on_panic.wakes.notify(subscriptions, &tracker.scan());
            mem::forget(on_panic);
            Some(result)
        });
        result.expect(NESTED)
    }

    /// A new reader, or `None` while all `WATCHERS` are taken. Dropping one frees its place. O(WATCHERS).
    ///
    /// ```
    /// use topq::{Shared, Topq, timers::ManualTimer};
    ///
    /// let mux: Shared<i16, u8, ManualTimer<1000>, 4, 2> = Shared::new(Topq::default());
    /// let (motor, telemetry) = (mux.watcher().unwrap(), mux.watcher().unwrap());
    /// assert!(mux.watcher().is_none());
    /// drop(telemetry);
    /// assert!(mux.watcher().is_some());
    /// ```
    #[must_use]
    pub fn watcher(&self) -> Option<Watcher<'_, D, P, T, N, WATCHERS>> {
        let index = critical_section::with(|cs| {
            self.subscriptions.borrow_ref_mut(cs).iter_mut().position(Subscription::claim)
        })?;
        Some(Watcher::new(self, index))
    }

    /// Brings every subscription up to date, and shows the one at `index` to its watcher, which is awake already.
    fn visit<R>(&self, index: usize, look: impl FnOnce(&mut Subscription<T::Time>, &Scan<'_, D, P, T>) -> R) -> R {
        let mut wakes = WakeList::new();
        let mut own_waker = None;
        let result = critical_section::with(|cs| {
            let mut tracker = self.queue.borrow(cs).try_borrow_mut().ok()?;
            let (subscriptions, scan) = (self.subscriptions.borrow(cs), tracker.scan());
            own_waker = subscriptions.borrow_mut()[index].waker.take();
            wakes.notify(subscriptions, &scan);
            Some(look(&mut subscriptions.borrow_mut()[index], &scan))
        });
        result.expect(NESTED)
    }
}

impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> Shared<D, P, T, N, WATCHERS> {
    fn with_subscription<R>(&self, index: usize, action: impl FnOnce(&mut Subscription<T::Time>) -> R) -> R {
        critical_section::with(|cs| action(&mut self.subscriptions.borrow_ref_mut(cs)[index]))
    }
}

const NESTED: &str = "a topq::Shared was used inside its own lock";

/// Sends every watcher to look for itself. It does not read the clock, which may be what has panicked.
struct WakeAllOnDrop<'a, Time: Ord, const WATCHERS: usize> {
    subscriptions: &'a RefCell<[Subscription<Time>; WATCHERS]>,
    wakes: &'a mut WakeList<WATCHERS>,
}

impl<Time: Ord, const WATCHERS: usize> Drop for WakeAllOnDrop<'_, Time, WATCHERS> {
    fn drop(&mut self) {
        self.wakes.wake_all(self.subscriptions);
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
