//! Counts primes in an array of a zero-sized type: a value is a prime, and a hole is not. `resize` adds the candidates,
//! and `transform` strikes the multiples.
//!
//! ```text
//! cargo run --release --example sieve                 # below 10^7
//! cargo run --release --example sieve -- 4300000000   # past 2^32 slots, in about 600 MB
//! ```

use anyhow::{Result, ensure};
use clap::Parser;
use indicatif::ProgressBar;
use inf_array::InfArray;

/// The primes below this take some 14 GB.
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

/// Counts the primes below a limit.
#[derive(Parser)]
struct Args {
    /// A whole number, whose digits may be grouped by commas or underscores
    #[arg(default_value = "10,000,000", value_parser = parse_limit)]
    limit: u64,
}

fn parse_limit(text: &str) -> Result<u64> {
    let limit = text.replace(['_', ','], "").parse()?;
    ensure!(limit <= GREATEST_LIMIT, "the greatest limit is {GREATEST_LIMIT}");
    Ok(limit)
}

fn main() -> Result<()> {
    let Args { limit } = Args::parse();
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
    // The holes are 0 and 1.
    let mut primes = InfArray::with_len(limit.min(2));
    let progress = ProgressBar::new(limit);
    while primes.len() < limit {
        let start = primes.len();
        let end = limit.min((start + 1).next_multiple_of(SEGMENT));
        primes.resize(end, ());

        let mut prime = 2;
        while prime * prime < end {
            let first_multiple = start.next_multiple_of(prime).max(prime * prime);
            primes.transform(first_multiple..end, prime, |_, _| None);
            prime = primes.range(prime + 1..).next().map_or(end, |(next, ())| next);
        }
        progress.set_position(end);
    }
    progress.finish_and_clear();
    primes
}
