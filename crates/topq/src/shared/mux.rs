//! A shared mux, and its readers.

use core::{fmt, num::NonZeroU8};

use embedded_hal_async::delay::DelayNs;

use super::{Tracker, hub::Hub, news::News, waiter::Waiter};
use crate::{
    Mux, Ticks, Timer,
    mux::{Output, UNNUMBERED, ticks_between},
    timer::sealed::Counter,
};

/// A [`Mux`] that any task, thread or interrupt can change, and that up to `WATCHERS` tasks can wait on.
///
/// Radios and buttons call [`lock`](Self::lock). The motor's task takes a [`Watcher`], which wakes whenever the output
/// changes. It works with any executor, and needs neither an allocator nor compare-and-swap.
///
/// The [module's page](crate::mux) shows a whole robot. The page [`sharing`](crate::sharing) says what a program must
/// link, and how to set up its tasks.
pub struct SharedMux<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize, const WATCHERS: usize = 1>
{
    hub: Hub<MuxTracker<D, T, SOURCES, INTERLOCKS>, T::Time, WATCHERS>,
}

impl<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize, const WATCHERS: usize>
    SharedMux<D, T, SOURCES, INTERLOCKS, WATCHERS>
{
    /// Shares `mux`. The result can be a `static`. O(WATCHERS).
    pub const fn new(mux: Mux<D, T, SOURCES, INTERLOCKS>) -> Self {
        Self { hub: Hub::new(MuxTracker { mux, announced: Output::Idle, last_number: UNNUMBERED }) }
    }

    /// Runs `action` on the mux, and then wakes the watchers that have news or would sleep past a deadline.
    ///
    /// It all happens under [the lock](crate::sharing#the-lock), so keep `action` short. Besides that, it takes one
    /// reading of the clock and O(WATCHERS × (SOURCES + INTERLOCKS)).
    ///
    /// If `action` panics, the mux stays usable. What it had changed stands, and the watchers see it.
    ///
    /// # Panics
    ///
    /// If it is called inside a `lock` of the same mux: by `action`, by the clock, or by a value's `Drop` or `Clone`.
    ///
    /// ```
    /// use core::time::Duration;
    /// use topq::{Mux, mux::{Interlock, SharedMux, Source}, timers::ManualTimer};
    ///
    /// static MUX: SharedMux<i16, ManualTimer<1000>, 1, 1> =
    ///     SharedMux::new(Mux::new(ManualTimer::new(0), [Source::new(Duration::from_secs(1))], [Interlock::button()]));
    ///
    /// std::thread::spawn(|| MUX.lock(|mux| mux.engage(0))).join().unwrap();
    /// assert!(!MUX.lock(|mux| mux.command(0, 300)));
    /// ```
    #[track_caller]
    pub fn lock<R>(&self, action: impl FnOnce(&mut Mux<D, T, SOURCES, INTERLOCKS>) -> R) -> R {
        self.hub.lock(|tracker| action(&mut tracker.mux))
    }

    /// A new reader, or `None` while all `WATCHERS` are taken. Dropping one frees its place. O(WATCHERS).
    #[must_use]
    pub fn watcher(&self) -> Option<Watcher<'_, D, T, SOURCES, INTERLOCKS, WATCHERS>> {
        Waiter::new(&self.hub).map(Watcher)
    }
}

/// Leaves the state out, since formatting it would hold off interrupts. Format the mux inside `lock` for that.
impl<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize, const WATCHERS: usize> fmt::Debug
    for SharedMux<D, T, SOURCES, INTERLOCKS, WATCHERS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedMux").field("watchers", &WATCHERS).finish_non_exhaustive()
    }
}

/// A reader that waits for the output of a [`SharedMux`] to change. Made by [`SharedMux::watcher`].
///
/// Each watcher has its own record of what it has seen, so telemetry takes no news from the motor.
pub struct Watcher<
    'a,
    D,
    T: Timer<Time: Ticks>,
    const SOURCES: usize,
    const INTERLOCKS: usize,
    const WATCHERS: usize = 1,
>(Waiter<'a, MuxTracker<D, T, SOURCES, INTERLOCKS>, T::Time, WATCHERS>);

impl<D: Clone, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize, const WATCHERS: usize>
    Watcher<'_, D, T, SOURCES, INTERLOCKS, WATCHERS>
{
    /// Waits for the output to change, and returns the new one.
    ///
    /// The first call returns at once, so the motor is told what to do at power on. A later call waits until the output
    /// has changed since the last answer, and gives the output of that moment. Each command that drives is a change,
    /// even if its value is the same as before. See also [how a watcher waits](crate::sharing#how-a-watcher-waits).
    ///
    /// # Panics
    ///
    /// If it is polled inside a [`lock`](SharedMux::lock) of the same mux.
    ///
    /// ```
    /// use embassy_time::Delay;
    /// use topq::{mux::Watcher, timers::FnTimer};
    ///
    /// async fn motor(mut watcher: Watcher<'_, i16, FnTimer<u64, 1_000_000>, 3, 2>, drive: impl Fn(i16)) -> ! {
    ///     loop {
    ///         drive(watcher.changed(&mut Delay).await.value().unwrap_or(0));
    ///     }
    /// }
    /// ```
    // An `async fn` around `wait` would add a second state machine to the firmware.
    pub fn changed(&mut self, delay: &mut impl DelayNs) -> impl Future<Output = Output<D>> {
        self.0.wait(|| News::WINNER, delay, |tracker| tracker.mux.last_output().cloned())
    }
}

impl<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize, const WATCHERS: usize> fmt::Debug
    for Watcher<'_, D, T, SOURCES, INTERLOCKS, WATCHERS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}

/// Values need not be comparable, so this tells commands apart by giving each one a number when it first sees it.
struct MuxTracker<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize> {
    mux: Mux<D, T, SOURCES, INTERLOCKS>,
    /// The output of the last scan, with the command's number in place of its value.
    announced: Output<NonZeroU8>,
    last_number: NonZeroU8,
}

impl<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize> Tracker
    for MuxTracker<D, T, SOURCES, INTERLOCKS>
{
    type Timer = T;

    const NESTED: &str = "a topq::mux::SharedMux was used inside its own lock";
    const SCANS_FIRST: bool = false;

    fn scan(&mut self) -> News {
        drop(self.mux.advance());
        if let Some(command) = self.mux.driving.as_mut().filter(|command| command.number == UNNUMBERED) {
            self.last_number = self.last_number.checked_add(1).unwrap_or(UNNUMBERED.saturating_add(1));
            command.number = self.last_number;
        }
        let output = self.mux.last_state().map(|command| command.number);
        if core::mem::replace(&mut self.announced, output) == output { News::NONE } else { News::WINNER }
    }

    fn now(&self) -> &T::Time {
        &self.mux.now
    }

    fn lasts_through(&self, _: News, last: &T::Time) -> bool {
        self.mux.ticks_to_deadline().is_none_or(|ticks| ticks_between::<T>(self.mux.now, *last) < ticks)
    }

    fn ticks_left(&self, _: News) -> Option<u64> {
        self.mux.ticks_to_deadline().map(|ticks| ticks.to_wide() - 1)
    }
}
