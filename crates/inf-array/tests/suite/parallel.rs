//! The parallel iterators give what the sequential ones do.

use inf_array::InfArray;
use rayon::prelude::*;

use crate::support::{C, mixed};

#[test]
fn par_iter_keeps_indices_and_order() {
    for array in [InfArray::new(), InfArray::from_values(0..2 * C + 5), mixed(|index| index)] {
        assert_eq!(array.par_iter().collect::<Vec<_>>(), Vec::from_iter(&array));
    }
}

#[test]
fn par_iter_mut_visits_each_value_once() {
    for mut array in [InfArray::filled(2 * C + 5, 1), mixed(|_| 1)] {
        array.par_iter_mut().for_each(|(index, value)| *value += index);
        assert!(array.iter().all(|(index, &value)| value == index + 1));
    }
}

#[test]
fn par_chunks_give_the_chunks_that_hold_a_value() {
    let mut array = mixed(|_| 0);
    array.insert(9 * C, 0);
    array.remove(9 * C);
    array.par_chunks_mut().enumerate().for_each(|(rank, chunk)| chunk.into_iter().for_each(|(_, value)| *value = rank));
    let firsts: Vec<_> = array.par_chunks().map(|chunk| (chunk.base(), *chunk.get(0).unwrap())).collect();
    assert_eq!(firsts, [(0, 0), (C, 1), (2 * C, 2), (1 << 50, 3)]);
}
