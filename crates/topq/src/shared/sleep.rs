//! How long a watcher sleeps.
//!
//! A sleep ends at the first expiry of a watched entry, or sooner if the clock must be read by then. It is at least a
//! tick long, and at most half a lap, which leaves the other half for a delay that is late.

use super::{news::News, tracker::Scan};
use crate::{
    Ticks, Timer,
    item::is_between,
    seconds::{rate_of, smaller},
    timer::sealed::Counter,
};

const MICROS_PER_SECOND: u64 = 1_000_000;

/// The ticks that a watcher means to sleep through, both ends included.
pub(super) struct Sleep<Time> {
    first: Time,
    last: Time,
}

impl<Time: Ord> Sleep<Time> {
    /// Whether a watched entry expires before the sleep ends. Once it is due, the delay is about to wake the watcher.
    pub(super) fn oversleeps<D, P, T: Timer<Time = Time>>(&self, scan: &Scan<'_, D, P, T>, topic: News) -> bool {
        is_between(&self.first, scan.now, &self.last)
            && scan.watched(topic).iter().any(|entry| !entry.lasts_through(scan.now, &self.last))
    }
}

impl<Time: Ticks> Sleep<Time> {
    /// A sleep that starts at the scan, and its length in microseconds.
    pub(super) fn plan<D, P, T: Timer<Time = Time>>(scan: &Scan<'_, D, P, T>, topic: News) -> (Self, u32) {
        let now = *scan.now;
        let ticks_left = scan.watched(topic).iter().filter_map(|entry| entry.ticks_left(now));
        let further_ticks = ticks_left.fold(const { longest::<T>().saturating_sub(1) }, u64::min);
        let sleep = Self { first: now, last: T::wrapping_add(&now, &Time::from_low_bits(further_ticks)) };
        (sleep, micros::<T>(further_ticks + 1))
    }
}

/// The most ticks in a sleep.
const fn longest<T: Timer<Time: Ticks>>() -> u64 {
    let half_a_lap = T::Time::LARGEST / 2 + 1;
    let longest_delay = u32::MAX as u64 * rate_of::<T>().get() as u64 / MICROS_PER_SECOND;
    smaller(smaller(half_a_lap, T::MAX_UNREAD_TICKS), longest_delay)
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
