//! What the queue asks of a clock.

/// A clock that counts ticks upwards, and may wrap around.
///
/// It must never run backwards. [`timers`](crate::timers) has ready ones.
///
/// ```
/// use core::cell::Cell;
/// use topq::Timer;
///
/// /// Time in a game that draws 60 frames a second.
/// struct Frames(Cell<u16>);
///
/// impl Timer for Frames {
///     type Time = u16;
///     const TICKS_PER_SECOND: u32 = 60;
///
///     fn now(&self) -> u16 {
///         self.0.get()
///     }
///
///     fn wrapping_add(time: &u16, offset: &u16) -> u16 {
///         time.wrapping_add(*offset)
///     }
/// }
/// ```
pub trait Timer {
    /// A number of ticks: both a reading of the clock and the length of a timeout.
    type Time: Ord;

    /// The clock's rate. Only conversions use it, and they do not compile if it is 0.
    const TICKS_PER_SECOND: u32;

    /// The most ticks that may pass between two readings, for a clock that loses count unless it is read.
    ///
    /// A waiting `Watcher` reads the clock at least this often. Most clocks keep the default, which is no limit.
    /// [`Widened`](crate::timers::Widened) sets it, and a clock that wraps another should pass it on.
    const MAX_UNREAD_TICKS: u64 = u64::MAX;

    /// Reads the clock.
    fn now(&self) -> Self::Time;

    /// What the clock will read `offset` ticks after `time`.
    fn wrapping_add(time: &Self::Time, offset: &Self::Time) -> Self::Time;
}

/// Lets several queues share one clock.
impl<T: Timer + ?Sized> Timer for &T {
    type Time = T::Time;
    const TICKS_PER_SECOND: u32 = T::TICKS_PER_SECOND;
    const MAX_UNREAD_TICKS: u64 = T::MAX_UNREAD_TICKS;

    #[inline]
    fn now(&self) -> Self::Time {
        T::now(self)
    }

    #[inline]
    fn wrapping_add(time: &Self::Time, offset: &Self::Time) -> Self::Time {
        T::wrapping_add(time, offset)
    }
}

/// The types of time that convert to and from a `Duration`: `u8`, `u16`, `u32` and `u64`.
///
/// The conversions take the clock to wrap at the type's `MAX`. Put one that wraps sooner, such as a 24-bit counter
/// read as a `u32`, in a [`Widened`](crate::timers::Widened). This trait is sealed.
pub trait Ticks: Copy + Ord + sealed::Counter {}

/// Whether `T` counts up to `u64::MAX`, and so never wraps in practice. A narrower counter may be read as a `u64` too.
pub(crate) fn counts_64_bits<T: Timer<Time: Ticks>>() -> bool {
    use sealed::Counter;
    T::wrapping_add(&T::Time::from_low_bits(0), &T::Time::from_low_bits(u64::MAX)).to_wide() == u64::MAX
}

pub(crate) mod sealed {
    /// Arithmetic on ticks is done in `u64`, and cut back to the counter's width.
    pub trait Counter {
        const WIDTH: u32;
        const LARGEST: u64 = u64::MAX >> (u64::BITS - Self::WIDTH);

        fn to_wide(self) -> u64;
        fn from_low_bits(wide: u64) -> Self;
    }
}

macro_rules! impl_ticks {
    ($($int:ty),*) => {$(
        impl Ticks for $int {}

        impl sealed::Counter for $int {
            const WIDTH: u32 = <$int>::BITS;

            #[inline]
            fn to_wide(self) -> u64 {
                self.into()
            }

            #[inline]
            fn from_low_bits(wide: u64) -> Self {
                wide as $int
            }
        }
    )*};
}

impl_ticks!(u8, u16, u32, u64);
