//! std's two clocks as priorities and hints.

extern crate std;

use crate::priority::duration_of;
use crate::scale::Scale;
use crate::{OrderHint, Priority};
use core::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::time::{Duration, Instant, SystemTime};

/// An `Instant` shows no number, so all are measured from the moment when the first ordinal was asked for. The first
/// priority would not do: it may stand for "never", and times far from the origin are rounded.
static ORIGIN: OnceLock<Instant> = OnceLock::new();

impl Priority for Instant {
    #[inline]
    fn to_ordinal(self) -> u64 {
        let origin = *ORIGIN.get_or_init(Self::now);
        let distance = self.max(origin) - self.min(origin);
        Scale::SIGNED_NANOSECONDS.squeeze_signed(self < origin, distance.as_nanos())
    }

    #[inline]
    fn from_ordinal(ordinal: u64) -> Self {
        let origin = *ORIGIN.get_or_init(Self::now);
        let distance = duration_of(Scale::SIGNED_NANOSECONDS.expand(ordinal.abs_diff(1 << 63)));
        if ordinal < 1 << 63 { origin - distance } else { origin + distance }
    }
}

/// A heap asks for a hint many times, and subtracting two times is a call that costs more than the rest of a push. So
/// the hint comes from a [`Reading`] where that works, and from `$slowly` elsewhere.
macro_rules! clock_hint {
    ($clock:ty, $slowly:expr) => {
        impl OrderHint for $clock {
            #[inline]
            fn order_hint(&self) -> u64 {
                static IS_READABLE: OnceLock<bool> = OnceLock::new();
                if *IS_READABLE.get_or_init(|| Reading::follows(|later| self.checked_add(later))) {
                    Reading::of(self).finish()
                } else {
                    $slowly(*self)
                }
            }
        }
    };
}

clock_hint!(Instant, Instant::to_ordinal);
clock_hint!(SystemTime, distance_from_epoch);

fn distance_from_epoch(time: SystemTime) -> u64 {
    let distance = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_else(|before| before.duration());
    Scale::SIGNED_NANOSECONDS.squeeze_signed(time < SystemTime::UNIX_EPOCH, distance.as_nanos())
}

/// What a time hands to a hasher. On most systems that is its seconds and nanoseconds, but std does not promise it.
#[derive(Default)]
struct Reading {
    seconds: i64,
    nanoseconds: u32,
}

impl Reading {
    #[inline]
    fn of(time: &impl Hash) -> Self {
        let mut reading = Self::default();
        time.hash(&mut reading);
        reading
    }

    /// Whether the readings of later and later times advance by exactly as much as the times do.
    #[cold]
    fn follows<T: Hash>(after: impl Fn(Duration) -> Option<T>) -> bool {
        let read = |nanoseconds| {
            let reading = Self::of(&after(Duration::from_nanos(nanoseconds))?);
            Some(
                i128::from(reading.seconds) * 1_000_000_000 + i128::from(reading.nanoseconds) - i128::from(nanoseconds),
            )
        };
        read(0).is_some() && (2..19).all(|digits| read(10u64.pow(digits) * 9) == read(0))
    }
}

impl Hasher for Reading {
    #[inline]
    fn write_u64(&mut self, seconds: u64) {
        self.seconds = seconds as i64;
    }

    #[inline]
    fn write_u32(&mut self, nanoseconds: u32) {
        self.nanoseconds = nanoseconds;
    }

    fn write(&mut self, _: &[u8]) {}

    /// The hint. It tells apart the times within 272 years of the clock's zero.
    #[inline]
    fn finish(&self) -> u64 {
        let both = i128::from(self.seconds) << 30 | i128::from(self.nanoseconds);
        (both.clamp(i64::MIN.into(), i64::MAX.into()) as i64).to_ordinal()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No other unit test asks for an ordinal, so this one's is the first of the process.
    #[test]
    fn a_first_instant_in_the_far_future_leaves_the_present_exact() {
        let now = Instant::now();
        now.checked_add(Duration::from_secs(1 << 40)).map(Instant::to_ordinal);
        for instant in [0, 1, 2].map(|micros| now + Duration::from_micros(micros)) {
            assert_eq!(Instant::from_ordinal(instant.to_ordinal()), instant);
        }
    }

    #[test]
    fn only_seconds_and_nanoseconds_count_as_readable() {
        assert!(Reading::follows(Some::<Duration>));
        assert!(!Reading::follows(|later| Some(later.as_nanos() as u64)));
        assert!(!Reading::follows(|later| Some((later.as_secs(), later.subsec_micros()))));
        assert!(!Reading::follows(|_| None::<Duration>));
    }

    #[test]
    fn the_slow_hint_of_a_system_time_follows_it_across_the_epoch() {
        let step = Duration::from_micros(1);
        let times = [SystemTime::UNIX_EPOCH - step, SystemTime::UNIX_EPOCH, SystemTime::UNIX_EPOCH + step];
        assert!(times.map(distance_from_epoch).is_sorted_by(|a, b| a < b));
    }
}
