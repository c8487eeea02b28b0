//! The mapping from a user's priority to the `u64` that the queues order by.

use crate::scale::Scale;
use core::cmp::Reverse;
use core::time::Duration;

/// A priority that can be numbered. The smallest number is popped first.
///
/// | Type | Order |
/// |---|---|
/// | `u8` to `u64`, `i8` to `i64`, `usize`, `isize` | by value |
/// | `f32`, `f64` | as by [`f64::total_cmp`]. Every bit pattern comes back unchanged, NaN too. |
/// | [`Duration`] | by nanoseconds. Up to 584 years it comes back exactly. A longer one keeps 12 digits, and `Duration::MAX` stays as it is. |
/// | `Instant`, with the feature `std` | by time. Within 292 years of the present, it comes back exactly. A farther one keeps 12 digits of its distance. |
/// | `(A, B)`, of two [`HalfPriority`] types | by `A`, then by `B` |
/// | [`Reverse`] of any of these | the largest first |
///
/// The queues store the ordinal, so `from_ordinal(p.to_ordinal())` must give `p` back. The gaps between ordinals change
/// the speed, never the order. A wrong implementation gives wrong priorities or a wrong order, and nothing worse.
///
/// ```
/// use bucket_queue::{BucketQueue, Priority};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Tick(u32);
///
/// impl Priority for Tick {
///     fn to_ordinal(self) -> u64 {
///         self.0.to_ordinal()
///     }
///     fn from_ordinal(ordinal: u64) -> Self {
///         Tick(u32::from_ordinal(ordinal))
///     }
/// }
///
/// let mut queue = BucketQueue::from_iter([(Tick(7), "late"), (Tick(2), "early")]);
/// assert_eq!(queue.pop(), Some((Tick(2), "early")));
/// ```
pub trait Priority: Copy {
    /// This priority's place in the order.
    fn to_ordinal(self) -> u64;

    /// The priority that [`to_ordinal`](Self::to_ordinal) gave this number for. The queues pass no other number.
    fn from_ordinal(ordinal: u64) -> Self;
}

/// `zero` is the ordinal of 0. Signed types put it halfway, so that negative numbers come before it.
macro_rules! integer_priorities {
    (zero: $zero:expr, $($int:ty),+) => {$(
        impl Priority for $int {
            #[inline]
            fn to_ordinal(self) -> u64 {
                self as u64 ^ $zero
            }

            #[inline]
            fn from_ordinal(ordinal: u64) -> Self {
                (ordinal ^ $zero) as Self
            }
        }
    )+};
}

integer_priorities!(zero: 0, u8, u16, u32, u64, usize);
integer_priorities!(zero: (1 << 63), i8, i16, i32, i64, isize);

impl<P: Priority> Priority for Reverse<P> {
    #[inline]
    fn to_ordinal(self) -> u64 {
        !self.0.to_ordinal()
    }

    #[inline]
    fn from_ordinal(ordinal: u64) -> Self {
        Reverse(P::from_ordinal(!ordinal))
    }
}

/// Floats are a sign and a size. Flipping the sign puts the negative ones first, and flipping the rest of a negative
/// one puts the largest size first.
macro_rules! float_priority {
    ($float:ty, $bits:ty, $signed:ty) => {
        impl Priority for $float {
            #[inline]
            fn to_ordinal(self) -> u64 {
                let bits = self.to_bits();
                let negative = (bits as $signed >> (<$bits>::BITS - 1)) as $bits;
                u64::from(bits ^ (negative | <$signed>::MIN as $bits))
            }

            #[inline]
            fn from_ordinal(ordinal: u64) -> Self {
                let negative = (!ordinal as $signed >> (<$bits>::BITS - 1)) as $bits;
                Self::from_bits(ordinal as $bits ^ (negative | <$signed>::MIN as $bits))
            }
        }
    };
}

float_priority!(f32, u32, i32);
float_priority!(f64, u64, i64);

impl Priority for Duration {
    #[inline]
    fn to_ordinal(self) -> u64 {
        Scale::NANOSECONDS.squeeze(self.as_nanos())
    }

    #[inline]
    fn from_ordinal(ordinal: u64) -> Self {
        const LAST: u64 = Scale::NANOSECONDS.squeeze(Duration::MAX.as_nanos());
        if ordinal >= LAST { Self::MAX } else { duration_of(Scale::NANOSECONDS.expand(ordinal)) }
    }
}

#[inline]
pub(crate) fn duration_of(nanoseconds: u128) -> Duration {
    const SECOND: u128 = 1_000_000_000;
    match u64::try_from(nanoseconds) {
        Ok(few) => Duration::from_nanos(few),
        Err(_) => Duration::new((nanoseconds / SECOND) as u64, (nanoseconds % SECOND) as u32),
    }
}

/// A priority of at most 32 bits, so that a pair of them is a [`Priority`].
///
/// It is implemented for `u8` to `u32`, `i8` to `i32`, `f32`, and [`Reverse`] of each. Other crates cannot implement
/// it.
///
/// ```
/// use bucket_queue::BucketQueue;
///
/// // A* takes the least total cost, and among those the node that is nearest to the goal.
/// let mut open = BucketQueue::<(f32, f32), _>::new();
/// open.push((7.5, 4.0), "far");
/// open.push((7.5, 1.0), "near");
/// assert_eq!(open.pop(), Some(((7.5, 1.0), "near")));
/// ```
pub trait HalfPriority: Priority + sealed::Narrow {}

impl<P: sealed::Narrow> HalfPriority for P {}

mod sealed {
    /// The ordinals are the `2^BITS` numbers from `LEAST` on.
    pub trait Narrow: super::Priority {
        const BITS: u32;
        const LEAST: u64;
    }
}

macro_rules! half_priorities {
    ($($type:ty: $least:expr),+) => {$(
        impl sealed::Narrow for $type {
            const BITS: u32 = 8 * size_of::<Self>() as u32;
            const LEAST: u64 = $least;
        }
    )+};
}

half_priorities!(u8: 0, u16: 0, u32: 0, f32: 0);
half_priorities!(i8: (1 << 63) - (1 << 7), i16: (1 << 63) - (1 << 15), i32: (1 << 63) - (1 << 31));

impl<P: sealed::Narrow> sealed::Narrow for Reverse<P> {
    const BITS: u32 = P::BITS;
    const LEAST: u64 = !(P::LEAST + ((1 << P::BITS) - 1));
}

/// The halves lie side by side with no gap, so that a pair of small numbers is a small number.
impl<A: HalfPriority, B: HalfPriority> Priority for (A, B) {
    #[inline]
    fn to_ordinal(self) -> u64 {
        (self.0.to_ordinal() - A::LEAST) << B::BITS | (self.1.to_ordinal() - B::LEAST)
    }

    #[inline]
    fn from_ordinal(ordinal: u64) -> Self {
        let (first, second) = (ordinal >> B::BITS, ordinal & ((1 << B::BITS) - 1));
        (A::from_ordinal(first.wrapping_add(A::LEAST)), B::from_ordinal(second + B::LEAST))
    }
}
