//! `for` loops over an array without holes. Each step depends on the last, so no contender's loop is vectorised.

use std::mem;

use harness::{OURS, Suite, mix};
use inf_array::InfArray;

fn read_values<'a>(values: impl Iterator<Item = &'a u64>) -> u64 {
    let mut sum = 0;
    for &value in values {
        sum = mix(sum, value);
    }
    sum
}

fn read_pairs<'a>(pairs: impl Iterator<Item = (u64, &'a u64)>) -> u64 {
    let mut sum = 0;
    for (index, value) in pairs {
        sum = mix(sum, index ^ value);
    }
    sum
}

fn write_pairs<'a>(pairs: impl Iterator<Item = (u64, &'a mut u64)>) -> u64 {
    let mut sum = 0;
    for (index, value) in pairs {
        sum = mix(sum, index ^ mem::replace(value, sum));
    }
    sum
}

fn numbered<T>(values: impl Iterator<Item = T>) -> impl Iterator<Item = (u64, T)> {
    values.enumerate().map(|(index, value)| (index as u64, value))
}

fn row(suite: &mut Suite, name: &str, power: u32, ours: fn(&mut InfArray<u64>) -> u64, vec: fn(&mut Vec<u64>) -> u64) {
    suite.row(format!("loops/{name}/2^{power}"), move |bench| {
        let values = || (0..1 << power).map(|index: u64| 3 * index);
        let race = bench.ops(1 << power).reused(OURS, || InfArray::from_values(values()), ours);
        race.reused("Vec", || Vec::from_iter(values()), vec).run()
    });
}

pub fn register(suite: &mut Suite) {
    for power in [16, 22] {
        row(suite, "iter", power, |array| read_pairs(array.iter()), |vec| read_pairs(numbered(vec.iter())));
    }
    row(suite, "values", 16, |array| read_values(array.values()), |vec| read_values(vec.iter()));
    row(suite, "iter_mut", 16, |array| write_pairs(array.iter_mut()), |vec| write_pairs(numbered(vec.iter_mut())));
}
