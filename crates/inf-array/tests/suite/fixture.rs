//! An array with every layout. The model tests include this file too, and check that it has them.

use std::vec::Vec;

use super::{C, InfArray};

/// The indices of a dense node, a bitmap node, a chunk that is divided among narrow nodes, and a far wide node.
pub(crate) fn mixed_indices() -> Vec<u64> {
    let bitmap = (C..C + C / 8).filter(|index| index % 5 != 3);
    (0..C / 16).chain(bitmap).chain((2 * C..3 * C).step_by(7)).chain([1 << 50, (1 << 50) + 9]).collect()
}

pub(crate) fn mixed<T>(mut value: impl FnMut(u64) -> T) -> InfArray<T> {
    let mut array = InfArray::new();
    array.extend(mixed_indices().into_iter().map(|index| (index, value(index))));
    // A change in the middle of a long narrow node divides it.
    let middle = 2 * C + 7 * 1170;
    let value = array.remove(middle).unwrap();
    array.insert(middle, value);
    array
}
