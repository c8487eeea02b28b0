//! Items whose `Ord` reverses inside `cmp`, so that the least cost pops first.

use std::cmp::Ordering;

use bucket_queue::OrderHint;

/// Ordered by the cost alone.
#[derive(Clone, Copy)]
pub struct ByCost<C, V>(pub C, pub V);

/// Ordered by the cost, and then by a second key.
#[derive(Clone, Copy)]
pub struct ByTwoKeys<C, K, V>(pub C, pub K, pub V);

macro_rules! least_first {
    ($item:ident<C $(, $key:ident)?>, |$a:ident, $b:ident| $tie:expr) => {
        impl<C: PartialOrd, $($key: Ord,)? V> Ord for $item<C, $($key,)? V> {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                let ($a, $b) = (self, other);
                other.0.partial_cmp(&self.0).unwrap_or(Ordering::Equal).then_with(|| $tie)
            }
        }

        impl<C: PartialOrd, $($key: Ord,)? V> PartialOrd for $item<C, $($key,)? V> {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<C: PartialOrd, $($key: Ord,)? V> PartialEq for $item<C, $($key,)? V> {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl<C: PartialOrd, $($key: Ord,)? V> Eq for $item<C, $($key,)? V> {}

        impl<C: OrderHint, $($key,)? V> OrderHint for $item<C, $($key,)? V> {
            #[inline]
            fn order_hint(&self) -> u64 {
                !self.0.order_hint()
            }
        }
    };
}

least_first!(ByCost<C>, |_a, _b| Ordering::Equal);
least_first!(ByTwoKeys<C, K>, |a, b| b.1.cmp(&a.1));
