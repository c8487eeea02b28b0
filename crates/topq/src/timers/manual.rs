#[cfg(target_pointer_width = "16")]
use core::cell::Cell;
#[cfg(not(target_pointer_width = "16"))]
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::Timer;

/// A `u32` clock that moves only when it is told to, and counts `HZ` ticks as a second. Its default starts at 0.
///
/// It is `Sync`, so an interrupt can advance a `static` one while queues hold references to it. The exception is
/// a 16-bit chip, such as an MSP430 or an AVR, which cannot read a `u32` in one step. There it is not `Sync`, and an
/// interrupt's count is read through an [`FnTimer`](super::FnTimer).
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
    #[cfg(not(target_pointer_width = "16"))]
    now: AtomicU32,
    #[cfg(target_pointer_width = "16")]
    now: Cell<u32>,
}

impl<const HZ: u32> ManualTimer<HZ> {
    /// A clock that reads `start`.
    pub const fn new(start: u32) -> Self {
        Self {
            #[cfg(not(target_pointer_width = "16"))]
            now: AtomicU32::new(start),
            #[cfg(target_pointer_width = "16")]
            now: Cell::new(start),
        }
    }

    /// Makes the clock read `time`. To a queue, an earlier time is the counter's next lap.
    pub fn set(&self, time: u32) {
        #[cfg(not(target_pointer_width = "16"))]
        self.now.store(time, Relaxed);
        #[cfg(target_pointer_width = "16")]
        self.now.set(time);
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
        #[cfg(not(target_pointer_width = "16"))]
        return self.now.load(Relaxed);
        #[cfg(target_pointer_width = "16")]
        return self.now.get();
    }

    #[inline]
    fn wrapping_add(time: &u32, offset: &u32) -> u32 {
        time.wrapping_add(*offset)
    }
}
