//! A queue that tasks, threads and interrupts share.
//!
//! - Every use of the queue is one critical section, which ends by comparing the winner with the one before. A watcher
//!   looks for news and leaves its waker in one such section, so no change can fall between the two.
//! - Wakers are woken and dropped only after the critical section, since they may run code that uses the queue.
//! - `seats` is not borrowed while the caller's action runs, so the action may take or drop a watcher.

mod nap;
mod seat;
mod tracked;
mod watcher;

use core::{cell::RefCell, fmt, mem};

use critical_section::Mutex;

pub use self::watcher::Watcher;
use self::{
    seat::{Seat, Wakes},
    tracked::{Sighting, Tracked},
};
use crate::{Timer, Topq};

/// A [`Topq`] that any task, thread or interrupt can change, and that up to `WATCHERS` tasks can wait on.
///
/// Producers call [`lock`](Self::lock). Each reader takes a [`Watcher`], which wakes when the winner changes or
/// expires. It works with any executor, and needs neither an allocator nor compare-and-swap.
///
/// ```
/// use embassy_time::{Delay, Instant, TICK_HZ};
/// use topq::{Shared, Topq, timers::FnTimer};
///
/// type Clock = FnTimer<u64, { TICK_HZ as u32 }>;
/// static MUX: Shared<i16, u8, Clock, 4> = Shared::new(Topq::new(Clock::new(|| Instant::now().as_ticks())));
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
/// The program must link an implementation of [critical-section](critical_section). On a host, this crate's feature
/// `std` provides one. On a chip it comes from the HAL, or from cortex-m's feature `critical-section-single-core`.
/// Leave `std` off where the HAL provides one, as on ESP-IDF, since a program can link only one.
pub struct Shared<D, P, T: Timer, const N: usize, const WATCHERS: usize = 1> {
    queue: Mutex<RefCell<Tracked<D, P, T, N>>>,
    seats: Mutex<RefCell<[Seat<T::Time>; WATCHERS]>>,
}

impl<D, P: Ord, T: Timer, const N: usize, const WATCHERS: usize> Shared<D, P, T, N, WATCHERS> {
    /// Shares `queue`. The result can be a `static`.
    pub const fn new(queue: Topq<D, P, T, N>) -> Self {
        Self {
            queue: Mutex::new(RefCell::new(Tracked::new(queue))),
            seats: Mutex::new(RefCell::new([const { Seat::new() }; WATCHERS])),
        }
    }

    /// Runs `action` on the queue, and then wakes the watchers if the winner has changed or will expire sooner.
    ///
    /// Expired entries are dropped before and after `action`. It all happens in a critical section, which on a chip
    /// holds off interrupts, so keep `action` short. O(N + WATCHERS) and two readings of the clock, besides `action`.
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
        let mut wakes = Wakes::new();
        let result = critical_section::with(|cs| {
            let mut tracked = self.queue.borrow(cs).try_borrow_mut().ok()?;
            let seats = self.seats.borrow(cs);
            let on_panic = RouseOnDrop { seats, wakes: &mut wakes };
            on_panic.wakes.tell(seats, &tracked.sight());
            let result = action(&mut tracked.queue);
            on_panic.wakes.tell(seats, &tracked.sight());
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
        let index = critical_section::with(|cs| self.seats.borrow_ref_mut(cs).iter_mut().position(Seat::claim))?;
        Some(Watcher::new(self, index))
    }

    /// Brings every seat up to date, and shows the one at `index` to its watcher, which is awake and is not woken.
    fn visit<R>(&self, index: usize, look: impl FnOnce(&mut Seat<T::Time>, &Sighting<'_, D, P, T>) -> R) -> R {
        let mut wakes = Wakes::new();
        let mut own_waker = None;
        let result = critical_section::with(|cs| {
            let mut tracked = self.queue.borrow(cs).try_borrow_mut().ok()?;
            let (seats, sighting) = (self.seats.borrow(cs), tracked.sight());
            own_waker = seats.borrow_mut()[index].waker.take();
            wakes.tell(seats, &sighting);
            Some(look(&mut seats.borrow_mut()[index], &sighting))
        });
        result.expect(NESTED)
    }
}

impl<D, P, T: Timer, const N: usize, const WATCHERS: usize> Shared<D, P, T, N, WATCHERS> {
    fn with_seat<R>(&self, index: usize, action: impl FnOnce(&mut Seat<T::Time>) -> R) -> R {
        critical_section::with(|cs| action(&mut self.seats.borrow_ref_mut(cs)[index]))
    }
}

const NESTED: &str = "a topq::Shared was used inside its own lock";

/// Sends every watcher to look for itself. It does not read the clock, which may be what has panicked.
struct RouseOnDrop<'a, Time: Ord, const WATCHERS: usize> {
    seats: &'a RefCell<[Seat<Time>; WATCHERS]>,
    wakes: &'a mut Wakes<WATCHERS>,
}

impl<Time: Ord, const WATCHERS: usize> Drop for RouseOnDrop<'_, Time, WATCHERS> {
    fn drop(&mut self) {
        self.wakes.rouse_all(self.seats);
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
