//! Counts primes with `transform`, in an array of a zero-sized type: a value is a prime, and a hole is not.
//!
//! ```text
//! cargo run --release --example sieve                 # below 10^7
//! cargo run --release --example sieve -- 4300000000   # past 2^32 slots, in about 600 MB
//! ```

use std::env;
use std::io::{IsTerminal, stderr};

use anyhow::{Context, Result, bail, ensure};
use inf_array::InfArray;

/// The primes below this take some 10 GB.
const GREATEST_LIMIT: u64 = 100_000_000_000;

/// Numbers are struck a segment at a time, so that the work stays in the cache.
const SEGMENT: u64 = 1 << 21;

/// How many primes lie below some round numbers.
const KNOWN: [(u64, usize); 8] = [
    (100, 25),
    (10_000, 1_229),
    (1_000_000, 78_498),
    (10_000_000, 664_579),
    (100_000_000, 5_761_455),
    (1_000_000_000, 50_847_534),
    (1 << 32, 203_280_221),
    (10_000_000_000, 455_052_511),
];

fn main() -> Result<()> {
    let limit = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [] => 10_000_000,
        [limit] => (limit.to_string_lossy().replace(['_', ','], "").parse().ok())
            .filter(|&limit| limit <= GREATEST_LIMIT)
            .with_context(|| format!("usage: sieve [LIMIT], a whole number up to {GREATEST_LIMIT}, not {limit:?}"))?,
        _ => bail!("usage: sieve [LIMIT]"),
    };

    let primes = sieve(limit);
    println!("{} primes below {}", primes.count(), primes.len());
    if let Some((largest, ())) = primes.last() {
        println!("the largest is {largest}");
    }
    if let Some(&(bound, known)) = KNOWN.iter().rfind(|&&(bound, _)| bound <= limit) {
        let counted = primes.range(..bound).count();
        ensure!(counted == known, "counted {counted} primes below {bound}, but there are {known}");
        println!("{counted} lie below {bound}, which is the known count");
    }
    Ok(())
}

fn sieve(limit: u64) -> InfArray<()> {
    let mut primes = InfArray::new();
    let show_progress = limit > 100 * SEGMENT && stderr().is_terminal();
    while primes.len() < limit {
        let start = primes.len();
        let end = limit.min(start + SEGMENT);
        primes.grow_to(end);
        primes.transform(start.max(2)..end, 1, |_, _| Some(()));

        let mut prime = 2;
        while prime * prime < end {
            let first_multiple = start.next_multiple_of(prime).max(prime * prime);
            primes.transform(first_multiple..end, prime, |_, _| None);
            prime = primes.range(prime + 1..).next().map_or(end, |(next, ())| next);
        }
        if show_progress {
            eprint!("{:3}%\r", 100 * end / limit);
        }
    }
    primes
}
