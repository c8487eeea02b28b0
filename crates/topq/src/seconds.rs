//! Exact conversions between durations and the ticks of different clocks.
//!
//! Whole seconds are kept apart from the fraction, so that nothing overflows and nothing needs a 128-bit division,
//! which is large and slow on a microcontroller.

use core::{num::NonZeroU32, time::Duration};

use crate::{Ticks, Timer, TooLong, timer::sealed::Counter};

const NANOS_PER_SECOND: NonZeroU32 = NonZeroU32::new(1_000_000_000).unwrap();

/// The ticks that `T` counts in a second.
pub(crate) const fn rate_of<T: Timer>() -> NonZeroU32 {
    const { NonZeroU32::new(T::TICKS_PER_SECOND).expect("a clock's TICKS_PER_SECOND must not be 0") }
}

/// `Ord::min`, for constants.
pub(crate) const fn smaller(a: u64, b: u64) -> u64 {
    if a < b { a } else { b }
}

/// A length of `seconds + fraction / rate` seconds, where `fraction < rate`.
#[derive(Clone, Copy)]
pub(crate) struct Seconds {
    seconds: u64,
    fraction: u64,
    rate: NonZeroU32,
}

impl Seconds {
    #[inline]
    pub(crate) const fn from_ticks(ticks: u64, rate: NonZeroU32) -> Self {
        Self { seconds: ticks / rate.get() as u64, fraction: ticks % rate.get() as u64, rate }
    }

    #[inline]
    pub(crate) const fn from_duration(duration: Duration) -> Self {
        Self { seconds: duration.as_secs(), fraction: duration.subsec_nanos() as u64, rate: NANOS_PER_SECOND }
    }

    /// The fewest ticks of `T` that last this long, if that is no more than `limit`.
    pub(crate) fn to_ticks<T: Timer<Time: Ticks>>(self, limit: u64) -> Result<T::Time, TooLong> {
        let rate = rate_of::<T>();
        let needed = self.ticks_rounded_up(rate);
        match u64::try_from(needed) {
            Ok(ticks) if ticks <= limit => Ok(T::Time::from_low_bits(ticks)),
            _ => Err(TooLong { needed, limit, ticks_per_second: rate.get() }),
        }
    }

    #[inline]
    pub(crate) const fn ticks_rounded_up(self, rate: NonZeroU32) -> u128 {
        self.seconds as u128 * rate.get() as u128 + self.fraction_rounded_up(rate) as u128
    }

    #[inline]
    pub(crate) const fn ticks_rounded_down(self, rate: NonZeroU32) -> u128 {
        self.seconds as u128 * rate.get() as u128 + self.fraction_rounded_down(rate) as u128
    }

    #[inline]
    pub(crate) fn to_duration_rounded_up(self) -> Duration {
        let fraction = Duration::from_nanos(self.fraction_rounded_up(NANOS_PER_SECOND));
        Duration::from_secs(self.seconds).saturating_add(fraction)
    }

    pub(crate) const fn to_duration_rounded_down(self) -> Duration {
        Duration::new(self.seconds, self.fraction_rounded_down(NANOS_PER_SECOND) as u32)
    }

    #[inline]
    const fn fraction_rounded_up(self, new_rate: NonZeroU32) -> u64 {
        (self.fraction * new_rate.get() as u64).div_ceil(self.rate.get() as u64)
    }

    #[inline]
    const fn fraction_rounded_down(self, new_rate: NonZeroU32) -> u64 {
        self.fraction * new_rate.get() as u64 / self.rate.get() as u64
    }
}
