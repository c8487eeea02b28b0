use core::{fmt, marker::PhantomData};

use crate::{Ticks, Timer};

/// A clock read by a function, which returns a counter of type `W` that rises `HZ` times a second.
///
/// The counter must wrap at `W::MAX`. If it wraps sooner, put this in a [`Widened`](super::Widened). The default `F`
/// can be named in a `static`; write `_` there for a closure that captures.
///
/// ```
/// use topq::{Topq, timers::FnTimer};
///
/// # fn millis_since_boot() -> u32 { 1234 }
/// let q: Topq<f32, u8, FnTimer<u32, 1000>, 4> = Topq::new(FnTimer::new(millis_since_boot));
/// assert_eq!(q.now(), 1234);
/// ```
#[derive(Clone, Copy)]
pub struct FnTimer<W: Ticks, const HZ: u32, F = fn() -> W> {
    read: F,
    counter: PhantomData<fn() -> W>,
}

impl<W: Ticks, const HZ: u32, F: Fn() -> W> FnTimer<W, HZ, F> {
    /// A clock that calls `read` for each reading.
    pub const fn new(read: F) -> Self {
        Self { read, counter: PhantomData }
    }
}

impl<W: Ticks, const HZ: u32, F: Fn() -> W> Timer for FnTimer<W, HZ, F> {
    type Time = W;
    const TICKS_PER_SECOND: u32 = HZ;

    #[inline]
    fn now(&self) -> W {
        (self.read)()
    }

    #[inline]
    fn wrapping_add(time: &W, offset: &W) -> W {
        W::from_low_bits(time.to_wide().wrapping_add(offset.to_wide()))
    }
}

impl<W: Ticks, const HZ: u32, F> fmt::Debug for FnTimer<W, HZ, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnTimer").field("ticks_per_second", &HZ).finish_non_exhaustive()
    }
}
