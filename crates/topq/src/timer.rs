//! What the queue asks of a clock.

use castaway::match_type;

use self::sealed::Counter;
use crate::seconds::smaller;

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
pub trait Ticks: Copy + Ord + Counter {}

/// The most ticks that a loop lets pass without reading `T`. Half a lap leaves the other half for a late wake-up.
pub(crate) const fn longest_unread<T: Timer<Time: Ticks>>() -> u64 {
    smaller(T::Time::LARGEST / 2 + 1, T::MAX_UNREAD_TICKS)
}

/// The number in `time`, if its type is one of the [`Ticks`].
///
/// `Timer` asks only for `Ord`, as that of topq 0.2.0 does, so this and `time_like` look at the type itself. The
/// compiler works out which arm applies.
#[inline]
pub(crate) fn number_in<Time>(time: &Time) -> Option<u64> {
    match_type!(time, {
        &u8 as time => Some(time.to_wide()),
        &u16 as time => Some(time.to_wide()),
        &u32 as time => Some(time.to_wide()),
        &u64 as time => Some(*time),
        _ => None,
    })
}

/// The time that holds `number`, for a type on which `number_in` succeeds. `any` is any value of that type.
#[inline]
pub(crate) fn time_like<T: Timer>(any: &T::Time, number: u64) -> T::Time {
    let mut time = T::wrapping_add(any, any);
    match_type!(&mut time, {
        &mut u8 as time => *time = number as u8,
        &mut u16 as time => *time = number as u16,
        &mut u32 as time => *time = number as u32,
        &mut u64 as time => *time = number,
        _ => {},
    });
    time
}

/// Whether `T` counts in 64 bits or more, and so never wraps in practice. `any` is any value of its time.
#[inline]
pub(crate) fn counts_64_bits<T: Timer>(any: &T::Time) -> bool {
    // A narrower counter may be read as a `u64`, which shows in how it adds.
    let time = |number| time_like::<T>(any, number);
    size_of::<T::Time>() >= size_of::<u64>()
        && (number_in(any).is_none() || T::wrapping_add(&time(0), &time(u64::MAX)) == time(u64::MAX))
}

pub(crate) mod sealed {
    use core::panic::{RefUnwindSafe, UnwindSafe};

    /// Arithmetic on ticks is done in `u64`, and cut back to the counter's width.
    pub trait Counter {
        const WIDTH: u32;
        const LARGEST: u64 = u64::MAX >> (u64::BITS - Self::WIDTH);
        const ZERO: Self;

        /// A byte above the lowest 32 bits: a `u8` if the counter has such bits, and otherwise `()`.
        type HighByte: Copy + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe;
        /// Each `HighByte`, at the index of its value. A `const fn` cannot call a trait's method to convert one.
        const HIGH_BYTES: [Self::HighByte; 256];

        fn to_wide(self) -> u64;
        fn from_low_bits(wide: u64) -> Self;
        fn from_parts(low: u32, high: [Self::HighByte; 4]) -> Self;
        fn saturating_sub(self, other: Self) -> Self;
    }
}

macro_rules! impl_ticks {
    ($($int:ty: $high_byte:ty = $high_bytes:expr, $join:expr;)*) => {$(
        impl Ticks for $int {}

        impl Counter for $int {
            const WIDTH: u32 = <$int>::BITS;
            const ZERO: Self = 0;

            type HighByte = $high_byte;
            const HIGH_BYTES: [$high_byte; 256] = $high_bytes;

            #[inline]
            fn to_wide(self) -> u64 {
                self.into()
            }

            #[inline]
            fn from_low_bits(wide: u64) -> Self {
                wide as $int
            }

            #[inline]
            fn from_parts(low: u32, high: [$high_byte; 4]) -> Self {
                Self::from_low_bits(u64::from($join(high)) << 32 | u64::from(low))
            }

            #[inline]
            fn saturating_sub(self, other: Self) -> Self {
                <$int>::saturating_sub(self, other)
            }
        }
    )*};
}

const EVERY_BYTE: [u8; 256] = {
    let (mut bytes, mut value) = ([0; 256], 0);
    while value < bytes.len() {
        bytes[value] = value as u8;
        value += 1;
    }
    bytes
};

impl_ticks! {
    u8: () = [(); 256], |_| 0_u32;
    u16: () = [(); 256], |_| 0_u32;
    u32: () = [(); 256], |_| 0_u32;
    u64: u8 = EVERY_BYTE, u32::from_le_bytes;
}
