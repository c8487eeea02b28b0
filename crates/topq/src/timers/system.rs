use std::{sync::LazyLock, time::Instant};

use crate::Timer;

/// The operating system's monotonic clock, in `u64` microseconds. Needs the feature `std`.
///
/// It counts from the process's first reading of any `StdTimer`, so all of them agree. A lap takes 584,000 years.
#[derive(Clone, Copy, Debug, Default)]
pub struct StdTimer;

impl StdTimer {
    /// The clock.
    pub const fn new() -> Self {
        Self
    }
}

impl Timer for StdTimer {
    type Time = u64;
    const TICKS_PER_SECOND: u32 = 1_000_000;

    fn now(&self) -> u64 {
        static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);
        ORIGIN.elapsed().as_micros() as u64
    }

    #[inline]
    fn wrapping_add(time: &u64, offset: &u64) -> u64 {
        time.wrapping_add(*offset)
    }
}
