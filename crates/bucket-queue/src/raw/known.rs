//! Recognising a type in generic code that has no bound on it, not even `'static`.

use crate::OrderHint;
use core::time::Duration;

/// The hint of a value, if its type is a built-in number or one of the few others below.
#[inline]
pub(crate) fn hint_if_known<T>(value: &T) -> Option<u64> {
    macro_rules! try_each {
        ($($known:ty),+) => {$(
            if typeid::of::<T>() == typeid::of::<$known>() {
                // SAFETY: two types with one id differ at most in their lifetimes, and no type in the lists has any.
                return Some(unsafe { &*core::ptr::from_ref(value).cast::<$known>() }.order_hint());
            }
        )+};
    }
    try_each!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64, bool, char, Duration);
    #[cfg(feature = "ordered-float-5")]
    {
        use ordered_float::{NotNan, OrderedFloat};
        try_each!(OrderedFloat<f32>, OrderedFloat<f64>, NotNan<f32>, NotNan<f64>);
    }
    None
}
