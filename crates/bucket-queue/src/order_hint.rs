//! The number by which a [`BucketHeap`](crate::BucketHeap) sorts its items before it compares them.

use crate::Priority;
use crate::raw::known::hint_if_known;
use crate::scale::Scale;
use alloc::{boxed::Box, rc::Rc, string::String, vec::Vec};
use core::cmp::Reverse;
use core::hint::select_unpredictable;
use core::num::NonZero;
use core::time::Duration;

/// A number that follows the order: `a <= b` implies `a.order_hint() <= b.order_hint()`. Items with equal hints are
/// compared.
///
/// Give the hint of the field that your `Ord` looks at first, in `Reverse` if the least of that is the greatest item:
///
/// ```
/// use bucket_queue::OrderHint;
/// use std::cmp::Reverse;
///
/// #[derive(PartialEq, Eq, PartialOrd, Ord)]
/// struct Job {
///     due: Reverse<u32>,
///     name: String,
/// }
///
/// impl OrderHint for Job {
///     fn order_hint(&self) -> u64 {
///         self.due.order_hint()
///     }
/// }
/// ```
///
/// A hint that keeps the rule decides speed, and never the order of unequal items. The more items it tells apart, the
/// faster the heap is. With one hint for all, the heap is about as fast as a `BinaryHeap`. The heap does not store
/// hints and asks for each several times, so keep a hint that is costly to compute in a field of the item.
///
/// The heap checks hints as it goes. If they run backwards, or put a NaN at the wrong end, it notices and goes on by
/// comparisons alone, so the order is still right. A hint that breaks the rule in another way may give a wrong order,
/// but loses no item. With debug assertions, a pop that meets a wrong hint panics.
///
/// | Type | Its hint |
/// |---|---|
/// | integers and their `NonZero` forms, `bool`, `char`, [`Duration`] | follows the value |
/// | `f32`, `f64` | follows the value. -0.0 has the hint of 0.0, and every NaN has that of infinity. |
/// | `str`, `String`, and slices, vectors and arrays of bytes | follows the first eight bytes |
/// | `()` | is 0 |
/// | [`Reverse`] | runs the other way |
/// | `Option`, references, `Box`, `Rc`, `Arc` | is that of the value. `None` has the lowest. |
/// | tuples of up to six | is that of the first field |
/// | `Instant`, `SystemTime`, with the feature `std` | follows the time |
/// | `OrderedFloat`, `NotNan`, with the feature `ordered-float-5` | is that of the float |
///
/// The hints' values may change between releases, so do not store them.
///
/// An order that puts a NaN elsewhere needs a hint of its own. For [`f64::total_cmp`], that is the float's ordinal:
///
/// ```
/// use bucket_queue::{OrderHint, Priority};
///
/// struct Score {
///     cost: f64, // ordered by `total_cmp`
/// }
///
/// impl OrderHint for Score {
///     fn order_hint(&self) -> u64 {
///         self.cost.to_ordinal()
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    note = "implement `OrderHint` with the hint of the field that `Ord` compares first, such as `self.cost.order_hint()`"
)]
pub trait OrderHint {
    /// This item's hint. It should cost about as little as a comparison.
    fn order_hint(&self) -> u64;
}

/// Returns the hint of a value whose type is not known to have one, for code that is generic over its costs.
///
/// It needs no bound, so a library can keep its signatures. It knows the integers, `f32`, `f64`, `bool`, `char` and
/// [`Duration`], and with the feature `ordered-float-5` also `OrderedFloat` and `NotNan`. It returns 0 for every other
/// type, including references and other wrappers. The compiler makes the choice, so it costs nothing at run time. The
/// values may change between releases.
///
/// ```
/// use bucket_queue::{OrderHint, order_hint_of};
///
/// /// The least cost is the greatest item.
/// struct Cheapest<C>(C);
///
/// impl<C> OrderHint for Cheapest<C> {
///     fn order_hint(&self) -> u64 {
///         !order_hint_of(&self.0)
///     }
/// }
///
/// assert!(Cheapest(1.5).order_hint() > Cheapest(2.5).order_hint());
/// assert_eq!(Cheapest("a").order_hint(), Cheapest("b").order_hint());
/// ```
#[inline]
pub fn order_hint_of<T>(value: &T) -> u64 {
    hint_if_known(value).unwrap_or(0)
}

/// Implements the trait for each type, with `$value` a reference to it.
macro_rules! hints {
    ($($type:ty),+ => |$value:ident| $hint:expr) => {$(
        impl OrderHint for $type {
            #[inline]
            fn order_hint(&self) -> u64 {
                let $value = self;
                $hint
            }
        }
    )+};
}

hints!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, Duration => |number| number.to_ordinal());
hints!(u128 => |int| Scale::INTEGERS.squeeze(*int));
hints!(i128 => |int| Scale::INTEGERS.squeeze_signed(*int < 0, int.unsigned_abs()));
hints!(NonZero<u8>, NonZero<u16>, NonZero<u32>, NonZero<u64>, NonZero<u128>, NonZero<usize> => |int| int.get().order_hint());
hints!(NonZero<i8>, NonZero<i16>, NonZero<i32>, NonZero<i64>, NonZero<i128>, NonZero<isize> => |int| int.get().order_hint());
hints!(bool, char => |value| u64::from(*value));
hints!(() => |_unit| 0);
hints!(f32 => |float| f64::from(*float).order_hint());
// A float is a sign and a size. The hint lies that far above or below the middle, so the two zeros meet there.
hints!(f64 => |float| {
    let bits = if *float < f64::MAX { *float } else { f64::MAX }.to_bits();
    select_unpredictable(bits >> 63 == 0, bits | 1 << 63, bits.wrapping_neg())
});

hints!(str, String => |text| text.as_bytes().order_hint());
hints!(Vec<u8> => |bytes| bytes[..].order_hint());
hints!([u8] => |bytes| match bytes.first_chunk() {
    Some(&first) => u64::from_be_bytes(first),
    None => bytes.iter().rfold(0, |hint, &byte| hint >> 8 | u64::from(byte) << 56),
});

impl<const N: usize> OrderHint for [u8; N] {
    #[inline]
    fn order_hint(&self) -> u64 {
        self[..].order_hint()
    }
}

/// Implements the trait for each wrapper of a `T`, with `$value` a reference to it.
macro_rules! wrapper_hints {
    ($(<T $(: ?$sized:ident)? $(, $other:ident)*> $type:ty),+ => |$value:ident| $hint:expr) => {$(
        impl<T: OrderHint $(+ ?$sized)? $(, $other)*> OrderHint for $type {
            #[inline]
            fn order_hint(&self) -> u64 {
                let $value = self;
                $hint
            }
        }
    )+};
}

wrapper_hints!(<T> Reverse<T> => |reverse| !reverse.0.order_hint());
wrapper_hints!(<T> Option<T> => |option| option.as_ref().map_or(0, T::order_hint));
wrapper_hints!(<T: ?Sized> &T, <T: ?Sized> &mut T, <T: ?Sized> Box<T>, <T: ?Sized> Rc<T> => |to| T::order_hint(to));
#[cfg(target_has_atomic = "ptr")]
wrapper_hints!(<T: ?Sized> alloc::sync::Arc<T> => |to| T::order_hint(to));
wrapper_hints!(
    <T> (T,), <T, B> (T, B), <T, B, C> (T, B, C), <T, B, C, D> (T, B, C, D), <T, B, C, D, E> (T, B, C, D, E),
    <T, B, C, D, E, F> (T, B, C, D, E, F) => |tuple| tuple.0.order_hint()
);

#[cfg(feature = "ordered-float-5")]
hints!(
    ordered_float::OrderedFloat<f32>, ordered_float::OrderedFloat<f64>, ordered_float::NotNan<f32>,
    ordered_float::NotNan<f64> => |float| float.into_inner().order_hint()
);
