//! The mapping from a user's priority to the `u64` that the queues order by.

use core::cmp::Reverse;

/// A priority that can be numbered. The smallest number is popped first.
///
/// It is implemented for `u8` to `u64`, `i8` to `i64`, `usize` and `isize`, and for [`Reverse`], which pops the largest
/// first.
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
