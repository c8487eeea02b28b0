//! Keys as numbers.

use core::any::type_name;
use core::cmp::Reverse;
use core::fmt;
use core::net::Ipv4Addr;
use core::num::NonZero;

/// A key that can be numbered in its own order, and so can be the key of an [`IdMap`](crate::IdMap) or a member of
/// an [`IdSet`](crate::IdSet).
///
/// It is implemented for the integers of up to 64 bits, their `NonZero` forms, `char`, `Ipv4Addr`, pairs of integers of
/// up to 32 bits, and the `Reverse` of any `Id`.
///
/// An impl must keep two rules:
///
/// - `a.cmp(&b)` is `a.to_index().cmp(&b.to_index())`.
/// - `from_index(key.to_index())` gives `key` back. The map passes it no other number.
///
/// The collections check the second rule, so a numbering that drops bits still works for the keys that fit in it. For
/// any other key, `insert`, `entry`, `extend` and `collect` panic, deserializing gives an error, and `get` and `remove`
/// find nothing. The bound of a range is not checked, nor is the key of `rank` or `split_off`: only its number counts.
/// The built-in keys need no check. Breaking the first rule gives a wrong order, and nothing worse.
///
/// A collection is fastest and smallest where the keys in use have numbers that lie close together. The first integer
/// of a pair makes the high bits of its number, so pairs such as `(id, 0u32)` lie far apart even if the ids are dense.
/// A lookup is then a binary search, where `id` alone needs none.
///
/// A newtype passes both calls on:
///
/// ```
/// use inf_array::{IdMap, map::Id};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
/// struct NodeId(i64);
///
/// impl Id for NodeId {
///     fn to_index(self) -> u64 {
///         self.0.to_index()
///     }
///     fn from_index(index: u64) -> Self {
///         Self(Id::from_index(index))
///     }
/// }
///
/// let nodes = IdMap::from([(NodeId(7), "saved"), (NodeId(-1), "new")]);
/// assert!(nodes.keys().eq([NodeId(-1), NodeId(7)]));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the key of an `IdMap` or an `IdSet`",
    note = "a key must fit in 64 bits, and implement `inf_array::map::Id`, whose documentation shows how for a newtype"
)]
pub trait Id: Copy + Ord {
    /// The built-in keys set this, which spares them the check of the second rule.
    #[doc(hidden)]
    const ALWAYS_COMES_BACK: bool = false;

    /// Returns the key's number. Any `u64` will do.
    fn to_index(self) -> u64;

    /// Returns the key that has a number.
    fn from_index(index: u64) -> Self;
}

/// The number of a key, unless that stands for another key.
#[inline]
pub(super) fn index_of<K: Id>(key: K) -> Option<u64> {
    Some(key.to_index()).filter(|&index| K::ALWAYS_COMES_BACK || K::from_index(index) == key)
}

/// The number of a key that is about to be stored.
#[inline]
#[track_caller]
pub(super) fn index_to_store<K: Id>(key: K) -> u64 {
    let Some(index) = index_of(key) else { panic!("{}", Lost(key)) };
    index
}

/// Refuses a key that was loaded and cannot be stored.
#[cfg(feature = "serde")]
pub(crate) fn storable<K: Id, E: serde::de::Error>(key: K) -> Result<K, E> {
    index_of(key).map(|_| key).ok_or_else(|| E::custom(Lost(key)))
}

/// A key that does not come back from its number.
struct Lost<K>(K);

impl<K: Id> fmt::Display for Lost<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, index) = (type_name::<K>(), self.0.to_index());
        write!(f, "a key of type {name} breaks a rule of Id: from_index(key.to_index()) must give the key back, ")?;
        write!(f, "but from_index({index}) gives another")
    }
}

/// An integer's number is its distance from the least of its type, so -1 and 0 are neighbours.
macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Id for $int {
            const ALWAYS_COMES_BACK: bool = true;

            #[inline]
            fn to_index(self) -> u64 {
                (self as u64).wrapping_sub(Self::MIN as u64)
            }

            #[inline]
            fn from_index(index: u64) -> Self {
                index.wrapping_add(Self::MIN as u64) as Self
            }
        }

        impl Id for NonZero<$int> {
            const ALWAYS_COMES_BACK: bool = true;

            #[inline]
            fn to_index(self) -> u64 {
                self.get().to_index()
            }

            #[inline]
            fn from_index(index: u64) -> Self {
                Self::new(Id::from_index(index)).unwrap_or(Self::MAX)
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// The second integer takes no more bits than it has, so that pairs of small integers lie close together.
macro_rules! pairs {
    ($($first:ty)*) => {$(pairs!($first: u8 u16 u32 i8 i16 i32);)*};
    ($first:ty: $($second:ty)*) => {$(
        impl Id for ($first, $second) {
            const ALWAYS_COMES_BACK: bool = true;

            #[inline]
            fn to_index(self) -> u64 {
                self.0.to_index() << <$second>::BITS | self.1.to_index()
            }

            #[inline]
            fn from_index(index: u64) -> Self {
                (Id::from_index(index >> <$second>::BITS), Id::from_index(index % (1 << <$second>::BITS)))
            }
        }
    )*};
}
pairs!(u8 u16 u32 i8 i16 i32);

impl Id for char {
    const ALWAYS_COMES_BACK: bool = true;

    #[inline]
    fn to_index(self) -> u64 {
        self.into()
    }

    #[inline]
    fn from_index(index: u64) -> Self {
        Self::from_u32(index as u32).unwrap_or(Self::MAX)
    }
}

impl Id for Ipv4Addr {
    const ALWAYS_COMES_BACK: bool = true;

    #[inline]
    fn to_index(self) -> u64 {
        self.to_bits().into()
    }

    #[inline]
    fn from_index(index: u64) -> Self {
        Self::from_bits(index as u32)
    }
}

impl<K: Id> Id for Reverse<K> {
    const ALWAYS_COMES_BACK: bool = K::ALWAYS_COMES_BACK;

    #[inline]
    fn to_index(self) -> u64 {
        !self.0.to_index()
    }

    #[inline]
    fn from_index(index: u64) -> Self {
        Self(K::from_index(!index))
    }
}
