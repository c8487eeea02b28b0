//! Every type of key, behind the one type that the model test is compiled for.
//!
//! A map learns nothing of a key but its order and its index. So a `Key` is a position in a list of keys of some real
//! type, and has the index of the key there. A copy of both maps for each real type would take minutes to compile.

use std::any::type_name;
use std::cell::RefCell;
use std::cmp::Reverse;
use std::net::Ipv4Addr;
use std::num::NonZero;

use inf_array::map::Id;

thread_local! {
    static INDICES: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(pub(super) usize);

impl Id for Key {
    fn to_index(self) -> u64 {
        INDICES.with_borrow(|indices| indices[self.0])
    }

    fn from_index(index: u64) -> Self {
        Self(INDICES.with_borrow(|indices| indices.binary_search(&index)).expect("the map made an index up"))
    }
}

/// The indices of some ascending keys of one type.
pub(super) struct KeyType {
    pub(super) name: &'static str,
    pub(super) indices: Vec<u64>,
}

impl KeyType {
    /// Makes `Key` stand for this type on this thread.
    pub(super) fn choose(&self) {
        INDICES.set(self.indices.clone());
    }

    /// Checks the rules of `Id` on the way.
    fn of<K: Id>(numbers: &[i128], key: fn(i128) -> Option<K>) -> Self {
        let (name, mut indices, mut last) = (type_name::<K>(), Vec::new(), None);
        for &number in numbers {
            let Some(key) = key(number) else { continue };
            assert!(last.replace(key) < Some(key), "{name}: the test's keys must ascend");
            assert!(K::from_index(key.to_index()) == key, "{name}: {number} does not come back");
            assert!(indices.last() < Some(&key.to_index()), "{name}: {number} is out of order");
            indices.push(key.to_index());
        }
        Self { name, indices }
    }
}

/// Numbers that crowd both ends of a range and `zero`: first consecutive ones, then every third, then ever fewer.
fn crowding(least: i128, zero: i128, most: i128) -> Vec<i128> {
    let run = if cfg!(miri) { 8 } else { 150 };
    let distances = (0..run).chain((run..2 * run).step_by(3)).chain((9..64).step_by(3).map(|bits| 1 << bits));
    let numbers = distances.flat_map(|distance| [least + distance, zero - distance, zero + distance, most - distance]);
    let mut numbers = Vec::from_iter(numbers.filter(|number| (least..=most).contains(number)));
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// Pairs, each as `first << 64` plus `second`.
fn pairs([least, most]: [i128; 2], seconds: &[i128]) -> Vec<i128> {
    let mut firsts = vec![least, least.max(-1), 0, most];
    firsts.dedup();
    Vec::from_iter(firsts.into_iter().flat_map(|first| seconds.iter().map(move |second| (first << 64) + second)))
}

pub(super) fn key_types() -> Vec<KeyType> {
    let mut types = Vec::new();
    macro_rules! numbers {
        ($int:ty) => {
            crowding(<$int>::MIN as i128, 0, <$int>::MAX as i128)
        };
    }
    macro_rules! integers {
        ($($int:ty)*) => {$(
            types.push(KeyType::of(&numbers!($int), |number| Some(number as $int)));
            types.push(KeyType::of(&numbers!($int), |number| NonZero::new(number as $int)));
            types.push(KeyType::of(&numbers!($int), |number| Some(Reverse(!(number as $int)))));
        )*};
    }
    macro_rules! pairs {
        ($($first:ty)*) => {$(pairs!($first: u8 u16 u32 i8 i16 i32);)*};
        ($first:ty: $($second:ty)*) => {$(
            let numbers = pairs([<$first>::MIN.into(), <$first>::MAX.into()], &numbers!($second));
            types.push(KeyType::of(&numbers, |both| Some((((both + (1 << 63)) >> 64) as $first, both as $second))));
        )*};
    }
    integers!(i64);
    if !cfg!(miri) {
        integers!(u8 u16 u32 u64 usize i8 i16 i32 isize);
        pairs!(u8 u16 u32 i8 i16 i32);
        // No `char` lies between 0xd7ff and 0xe000.
        types.push(KeyType::of(&crowding(0, 0xd800, char::MAX as i128), |number| char::from_u32(number as u32)));
        types.push(KeyType::of(&numbers!(u32), |number| Some(Ipv4Addr::from_bits(number as u32))));
    }
    types
}

#[test]
fn neighbouring_keys_have_neighbouring_indices() {
    fn step<K: Id>(low: K, high: K) -> u64 {
        high.to_index() - low.to_index()
    }
    assert_eq!([step(-1i8, 0), step(-1i32, 0), step(-1i64, 0), step(Reverse(1u32), Reverse(0))], [1; 4]);
    assert_eq!([step((0u32, u8::MAX), (1, 0)), step((-1i16, i32::MAX), (0, i32::MIN))], [1; 2]);
}
