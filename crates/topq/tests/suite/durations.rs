//! Conversions between ticks and durations.

use std::time::Duration;

use quickcheck::{Gen, QuickCheck};
use topq::{Ticks, TooLong, Topq};

use crate::support::Counter;

const NANOS: u128 = 1_000_000_000;

fn ticks<W: Ticks + Default, const HZ: u32>(span: Duration) -> Result<W, TooLong> {
    Topq::<(), (), Counter<W, HZ>, 0>::default().ticks(span)
}

fn sleep_for<const HZ: u32>(start: u64, timeout: u64) -> Option<Duration> {
    let mut q: Topq<(), (), Counter<u64, HZ>, 1> = Topq::new(Counter::at(start));
    q.insert((), (), timeout);
    q.update().time_until_change()
}

fn agrees_with_wide_arithmetic<const HZ: u32>(number: u64, shift: u8, nanos: u32) {
    let number = number >> (shift % 64);
    let span = Duration::new(number, nanos % 1_000_000_000);
    let expected = u64::try_from((span.as_nanos() * u128::from(HZ)).div_ceil(NANOS)).ok();
    assert_eq!(ticks::<u64, HZ>(span).ok(), expected.filter(|&ticks| ticks <= u64::MAX / 2));

    let expected = ((u128::from(number) + 1) * NANOS).div_ceil(HZ.into());
    let sleep = sleep_for::<HZ>(!number / 2, number).map(|sleep| sleep.as_nanos());
    assert_eq!(sleep, (number < u64::MAX).then_some(expected));
}

#[test]
fn conversions_round_up_at_every_rate() {
    let properties: [fn(u64, u8, u32); 5] = [
        agrees_with_wide_arithmetic::<1>,
        agrees_with_wide_arithmetic::<3>,
        agrees_with_wide_arithmetic::<32_768>,
        agrees_with_wide_arithmetic::<1_000_000>,
        agrees_with_wide_arithmetic::<{ u32::MAX }>,
    ];
    for (seed, property) in (1..).zip(properties) {
        QuickCheck::new().rng(Gen::from_size_and_seed(100, seed)).tests(5000).quickcheck(property);
    }
}

#[test]
fn ticks_accepts_half_the_counter_and_no_more() {
    let nano = Duration::from_nanos(1);
    assert_eq!(ticks::<u8, 1000>(Duration::ZERO), Ok(0));
    assert_eq!(ticks::<u8, 1000>(nano), Ok(1));
    assert_eq!(ticks::<u8, 1000>(Duration::from_millis(127)), Ok(127));
    assert!(ticks::<u8, 1000>(Duration::from_millis(127) + nano).is_err());
    assert_eq!(ticks::<u16, 1>(Duration::from_secs(32_767)), Ok(32_767));
    assert!(ticks::<u16, 1>(Duration::from_secs(32_768)).is_err());
    assert!(ticks::<u64, { u32::MAX }>(Duration::MAX).is_err());
}

#[test]
fn too_long_names_its_numbers() {
    let error = ticks::<u16, 1000>(Duration::from_secs(60)).unwrap_err();
    assert_eq!(error.to_string(), "the timeout needs 60000 ticks at 1000 Hz, but the counter allows at most 32767");
}

#[test]
fn the_longest_sleep_fits_in_a_duration() {
    assert_eq!(sleep_for::<1>(0, u64::MAX - 1), Some(Duration::from_secs(u64::MAX)));
}
