use core::{cell::Cell, time::Duration};

use crate::{
    Ticks, Timer,
    seconds::{Seconds, rate_of, smaller},
    timer::sealed::Counter,
};

/// A `u64` clock made from the low `BITS` bits of a counter that wraps, by counting its laps.
///
/// On it a timeout may be longer than a lap. **It must be read more than once
/// a lap**, or it loses that lap and timeouts run late. Every [`update`](crate::Topq::update) reads it, so a loop
/// that sleeps at most [`MAX_SLEEP`](Self::MAX_SLEEP) is enough. A waiting `Watcher` does this by itself.
///
/// It is `Send` but not `Sync`: to share it with an interrupt, keep it in the queue, behind the queue's mutex.
///
/// ```
/// use topq::{Timer, timers::{ManualTimer, Widened}};
///
/// let clock: Widened<ManualTimer<1000>, 16> = Widened::new(ManualTimer::new(0));
/// for _ in 0..10 {
///     clock.inner().advance(30_000);
///     clock.now();
/// }
/// assert_eq!(clock.now(), 300_000);
/// ```
///
/// `BITS` must be from 1 to the width of the counter's type:
///
/// ```compile_fail,E0080
/// use topq::timers::{ManualTimer, Widened};
///
/// let clock: Widened<ManualTimer<1000>, 33> = Widened::new(ManualTimer::new(0));
/// ```
#[derive(Clone, Debug)]
pub struct Widened<T, const BITS: u32> {
    inner: T,
    /// The last reading. Its low `BITS` bits are what the counter showed then.
    last: Cell<u64>,
}

impl<T: Timer<Time: Ticks>, const BITS: u32> Widened<T, BITS> {
    /// Half a lap of the counter, rounded down: the longest that a loop should go without reading the clock.
    pub const MAX_SLEEP: Duration =
        Seconds::from_ticks(Self::MAX_UNREAD_TICKS, rate_of::<T>()).to_duration_rounded_down();

    /// A clock whose first reading is that of the counter `inner`.
    pub const fn new(inner: T) -> Self {
        const { assert!(1 <= BITS && BITS <= T::Time::WIDTH, "BITS must be from 1 to the counter's width") };
        Self { inner, last: Cell::new(0) }
    }

    /// The counter.
    pub const fn inner(&self) -> &T {
        &self.inner
    }
}

impl<T: Timer<Time: Ticks> + Default, const BITS: u32> Default for Widened<T, BITS> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Timer<Time: Ticks>, const BITS: u32> Timer for Widened<T, BITS> {
    type Time = u64;
    const TICKS_PER_SECOND: u32 = T::TICKS_PER_SECOND;
    const MAX_UNREAD_TICKS: u64 = smaller(1 << (BITS - 1), T::MAX_UNREAD_TICKS);

    #[inline]
    fn now(&self) -> u64 {
        let counter = self.inner.now().to_wide();
        let last = self.last.get();
        let elapsed = counter.wrapping_sub(last) & (u64::MAX >> (u64::BITS - BITS));
        self.last.set(last.wrapping_add(elapsed));
        self.last.get()
    }

    #[inline]
    fn wrapping_add(time: &u64, offset: &u64) -> u64 {
        time.wrapping_add(*offset)
    }
}
