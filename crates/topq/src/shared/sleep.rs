//! How long a watcher sleeps.
//!
//! A sleep ends when time alone may bring news, or sooner if the clock must be read by then. It is at least a
//! tick long, and at most half a lap, which leaves the other half for a delay that is late.

use super::{Tracker, news::News};
use crate::{
    Ticks, Timer,
    item::is_between,
    seconds::{rate_of, smaller},
    timer::longest_unread,
};

const MICROS_PER_SECOND: u64 = 1_000_000;

/// The ticks that a watcher means to sleep through, both ends included.
pub(super) struct Sleep<Time> {
    first: Time,
    last: Time,
}

impl<Time: Ord> Sleep<Time> {
    /// Whether news is due before the sleep ends. Once its end has passed, the delay is about to wake the watcher.
    pub(super) fn oversleeps(&self, tracker: &impl Tracker<Timer: Timer<Time = Time>>, topic: News) -> bool {
        is_between(&self.first, tracker.now(), &self.last) && !tracker.lasts_through(topic, &self.last)
    }
}

impl<Time: Ticks> Sleep<Time> {
    /// A sleep that starts at the last scan, and its length in microseconds.
    pub(super) fn plan<T: Timer<Time = Time>>(tracker: &impl Tracker<Timer = T>, topic: News) -> (Self, u32) {
        let now = *tracker.now();
        let further_ticks =
            tracker.ticks_left(topic).unwrap_or(u64::MAX).min(const { longest::<T>().saturating_sub(1) });
        let sleep = Self { first: now, last: T::wrapping_add(&now, &Time::from_low_bits(further_ticks)) };
        (sleep, micros::<T>(further_ticks + 1))
    }
}

/// The most ticks in a sleep.
const fn longest<T: Timer<Time: Ticks>>() -> u64 {
    let longest_delay = u32::MAX as u64 * rate_of::<T>().get() as u64 / MICROS_PER_SECOND;
    smaller(longest_unread::<T>(), longest_delay)
}

/// `ticks` is at most `longest`, so nothing overflows.
///
/// It rounds down, because a delay on the same clock rounds up to whole ticks, and rounding up twice would add a tick.
/// But it gives no less than one tick, so that the clock has moved when the delay ends.
fn micros<T: Timer>(ticks: u64) -> u32 {
    let rate = u64::from(rate_of::<T>().get());
    if MICROS_PER_SECOND.is_multiple_of(rate) {
        // At the usual rates, this saves a Cortex-M0 the 800 bytes of a 64-bit division.
        return ticks as u32 * (MICROS_PER_SECOND / rate) as u32;
    }
    (ticks * MICROS_PER_SECOND / rate).max(MICROS_PER_SECOND.div_ceil(rate)) as u32
}
