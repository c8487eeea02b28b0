//! A length of time in ticks, which a `const fn` can make for any clock.

use core::time::Duration;

use crate::{
    Ticks, Timer,
    seconds::{Seconds, rate_of},
};

/// It stands in for a `Time`, which only a trait's method could build. A `u64` would do too, but on a 32-bit clock
/// that would make a mux two fifths larger.
#[derive(Clone, Copy)]
pub(super) struct Span<Time: Ticks> {
    low: u32,
    high: [Time::HighByte; 4],
}

impl<Time: Ticks> Span<Time> {
    pub(super) const ZERO: Self = Self { low: 0, high: [Time::HIGH_BYTES[0]; 4] };

    /// Rounds up. The limit is that of `Topq::ticks`, and leaves room to add a tick.
    #[track_caller]
    pub(super) const fn new<T: Timer<Time = Time>>(duration: Duration) -> Self {
        let ticks = Seconds::from_duration(duration).ticks_rounded_up(rate_of::<T>());
        assert!(
            ticks <= (Time::LARGEST / 2) as u128,
            "a timeout or hold-off is longer than half a lap of the clock: shorten it, or use a Widened clock"
        );
        let ([a, b, c, d], bytes) = (((ticks >> 32) as u32).to_le_bytes(), &Time::HIGH_BYTES);
        Self { low: ticks as u32, high: [bytes[a as usize], bytes[b as usize], bytes[c as usize], bytes[d as usize]] }
    }

    pub(super) fn ticks(self) -> Time {
        Time::from_parts(self.low, self.high)
    }
}

/// A timeout that runs from its last restart through `timeout` ticks later, both included.
#[derive(Clone, Copy)]
pub(super) struct Countdown<Time: Ticks> {
    timeout: Span<Time>,
    /// The ticks until it has run out.
    left: Time,
}

impl<Time: Ticks> Countdown<Time> {
    /// One that has run out.
    pub(super) const fn new(timeout: Span<Time>) -> Self {
        Self { timeout, left: Time::ZERO }
    }

    /// The ticks until it has run out, or `None` if it has.
    pub(super) fn left(&self) -> Option<Time> {
        (self.left != Time::ZERO).then_some(self.left)
    }

    /// Returns the ticks since the last restart, or `None` if it had run out.
    pub(super) fn restart(&mut self) -> Option<Time> {
        let full = Time::from_low_bits(self.timeout.ticks().to_wide() + 1);
        let since = self.left().map(|left| full.saturating_sub(left));
        self.left = full;
        since
    }

    /// Returns whether it ran out in these ticks.
    pub(super) fn advance(&mut self, ticks: Time) -> bool {
        let was_running = self.left().is_some();
        self.left = self.left.saturating_sub(ticks);
        was_running && self.left().is_none()
    }
}
