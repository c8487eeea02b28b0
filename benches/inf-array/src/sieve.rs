//! The sieve of Eratosthenes: strided writes.

use harness::{OURS, Suite};
use inf_array::InfArray;

const LIMIT: usize = 100_000_000;

fn ours(numbers: &mut InfArray<bool>) -> u64 {
    let limit = LIMIT as u64;
    *numbers = InfArray::filled(limit, true);
    for n in 2..=limit.isqrt() {
        if numbers[n] {
            numbers.transform(n * n..limit, n, |_, _| Some(false));
        }
    }
    numbers.range(2..).map(|(_, &prime)| u64::from(prime)).sum()
}

fn options(numbers: &mut Vec<Option<bool>>) -> u64 {
    *numbers = vec![Some(true); LIMIT];
    for n in 2..=LIMIT.isqrt() {
        if numbers[n] == Some(true) {
            numbers[n * n..].iter_mut().step_by(n).for_each(|slot| *slot = Some(false));
        }
    }
    numbers[2..].iter().map(|&slot| u64::from(slot == Some(true))).sum()
}

pub fn register(suite: &mut Suite) {
    suite.row("sieve/10^8", |bench| {
        bench.ops(LIMIT).fresh(OURS, InfArray::new, ours).fresh("Vec<Option>", Vec::new, options).run()
    });
}
