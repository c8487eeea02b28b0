use crate::{
    Timer,
    atomic::{AtomicU32, Ordering::Relaxed},
};

/// A `u32` clock that moves only when it is told to, and counts `HZ` ticks as a second. Its default starts at 0.
///
/// It is `Sync`, so an interrupt can advance a `static` one while queues hold references to it.
///
/// A clone starts at the same reading, and then moves on its own. To share one clock, give each queue a reference.
///
/// ```
/// use topq::{Topq, timers::ManualTimer};
///
/// static CLOCK: ManualTimer<1000> = ManualTimer::new(u32::MAX);
///
/// let q: Topq<f32, u8, _, 4> = Topq::new(&CLOCK);
/// CLOCK.advance(3);
/// assert_eq!(q.now(), 2);
/// ```
#[derive(Debug, Default)]
pub struct ManualTimer<const HZ: u32> {
    now: AtomicU32,
}

impl<const HZ: u32> ManualTimer<HZ> {
    /// A clock that reads `start`.
    pub const fn new(start: u32) -> Self {
        Self { now: AtomicU32::new(start) }
    }

    /// Makes the clock read `time`. To a queue, an earlier time is the counter's next lap.
    pub fn set(&self, time: u32) {
        self.now.store(time, Relaxed);
    }

    /// Moves the clock on by `ticks`, wrapping past `u32::MAX`.
    ///
    /// On a chip without compare-and-swap, such as a Cortex-M0, this is a load and then a store. There, move the
    /// clock from one interrupt or thread only, or ticks may be lost.
    pub fn advance(&self, ticks: u32) {
        #[cfg(target_has_atomic = "32")]
        self.now.fetch_add(ticks, Relaxed);
        #[cfg(not(target_has_atomic = "32"))]
        self.set(self.now().wrapping_add(ticks));
    }
}

impl<const HZ: u32> Clone for ManualTimer<HZ> {
    fn clone(&self) -> Self {
        Self::new(self.now())
    }
}

impl<const HZ: u32> Timer for ManualTimer<HZ> {
    type Time = u32;
    const TICKS_PER_SECOND: u32 = HZ;

    #[inline]
    fn now(&self) -> u32 {
        self.now.load(Relaxed)
    }

    #[inline]
    fn wrapping_add(time: &u32, offset: &u32) -> u32 {
        time.wrapping_add(*offset)
    }
}
