//! The calls of a `Vec`, on an array without holes.

use std::hint::black_box;
use std::iter;

use fastrand::Rng;
use harness::{Bench, OURS, Outcome, Result, Suite, mix};
use inf_array::InfArray;

/// A pass covers at least this many slots, with several calls if the array is short.
const SLOTS: usize = 1 << 18;

fn calls(len: usize) -> usize {
    (SLOTS / len).max(1)
}

fn values(len: usize) -> Vec<u64> {
    Vec::from_iter(0..len as u64)
}

/// Times a call on the whole array, which gets the number of the call.
fn whole(
    bench: Bench,
    len: usize,
    ours: impl Fn(&mut InfArray<u64>, u64) -> u64,
    theirs: impl Fn(&mut Vec<u64>, u64) -> u64,
) -> Result<Outcome> {
    fn repeat<C>(state: &mut C, calls: usize, call: impl Fn(&mut C, u64) -> u64) -> u64 {
        (0..calls as u64).fold(0, |sum, number| mix(sum, call(black_box(&mut *state), number)))
    }
    let race = bench.ops(calls(len)).reused(OURS, || values(len).into(), |array| repeat(array, calls(len), &ours));
    race.reused("Vec", || values(len), |vec| repeat(vec, calls(len), &theirs)).run()
}

fn fill(bench: Bench, len: usize) -> Result<Outcome> {
    let ours = |array: &mut InfArray<u64>, number| {
        array.fill(.., number);
        array[9]
    };
    whole(bench, len, ours, |vec, number| {
        vec.fill(number);
        vec[9]
    })
}

fn insert_slice(bench: Bench, len: usize) -> Result<Outcome> {
    let new = values(len);
    let ours = |array: &mut InfArray<u64>, _| {
        array.insert_slice(1, &new[..len - 1]);
        array[9]
    };
    whole(bench, len, ours, |vec, _| {
        vec[1..].copy_from_slice(&new[..len - 1]);
        vec[9]
    })
}

/// Both contenders add their slices with this one copy of the loop.
#[inline(never)]
fn sum(values: &[u64]) -> u64 {
    values.iter().sum()
}

fn runs(bench: Bench, len: usize) -> Result<Outcome> {
    whole(bench, len, |array, _| array.runs(1..).map(|(_, run)| sum(run)).sum(), |vec, _| sum(&vec[1..]))
}

fn runs_mut(bench: Bench, len: usize) -> Result<Outcome> {
    #[inline(never)]
    fn raise(values: &mut [u64]) {
        values.iter_mut().for_each(|value| *value += 1);
    }
    let ours = |array: &mut InfArray<u64>, _| {
        array.runs_mut(1..).for_each(|(_, run)| raise(run));
        array[9]
    };
    whole(bench, len, ours, |vec, _| {
        raise(&mut vec[1..]);
        vec[9]
    })
}

fn resize(bench: Bench, len: usize) -> Result<Outcome> {
    let ours = |array: &mut InfArray<u64>, number| {
        *array = InfArray::new();
        array.resize(len as u64, number + 1);
        array[9]
    };
    whole(bench, len, ours, |vec, number| {
        *vec = Vec::new();
        vec.resize(len, number + 1);
        vec[9]
    })
}

fn pop(bench: Bench, len: usize) -> Result<Outcome> {
    macro_rules! enter {
        ($race:expr, $name:expr, $stack:ty) => {
            $race.fresh(
                $name,
                || vec![<$stack>::from(values(len)); calls(len)],
                |stacks| stacks.iter_mut().fold(0, |sum, stack| iter::from_fn(|| stack.pop()).fold(sum, mix)),
            )
        };
    }
    enter!(enter!(bench.ops(calls(len) * len), OURS, InfArray<u64>), "Vec", Vec<u64>).run()
}

fn swap(bench: Bench, len: usize) -> Result<Outcome> {
    let mut rng = Rng::with_seed(2);
    let pairs = Vec::from_iter((0..SLOTS).map(|_| [rng.u32(..len as u32), rng.u32(..len as u32)]));
    let ours = |array: &mut InfArray<u64>| {
        pairs.iter().for_each(|&[a, b]| array.swap(a.into(), b.into()));
        array[pairs[0][0].into()]
    };
    let theirs = |vec: &mut Vec<u64>| {
        pairs.iter().for_each(|&[a, b]| vec.swap(a as usize, b as usize));
        vec[pairs[0][0] as usize]
    };
    bench.ops(SLOTS).reused(OURS, || values(len).into(), ours).reused("Vec", || values(len), theirs).run()
}

pub fn register(suite: &mut Suite) {
    type Workload = fn(Bench, usize) -> Result<Outcome>;
    let workloads: [(&str, Workload); 7] = [
        ("fill", fill),
        ("resize", resize),
        ("insert_slice", insert_slice),
        ("runs", runs),
        ("runs_mut", runs_mut),
        ("pop", pop),
        ("swap", swap),
    ];
    for (call, workload) in workloads {
        for (name, len) in [("64", 64), ("10^4", 10_000), ("10^7", 10_000_000)] {
            suite.row(format!("vec/{call}/{name}"), move |bench| workload(bench, len));
        }
    }
}
