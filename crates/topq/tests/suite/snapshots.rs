//! Restoring on another clock. The model test covers restoring on the same one.

use std::time::Duration;

use topq::{Snapshot, Ticks, TooLong, Topq};

use crate::support::{Counter, Queue, turn};

/// Holds 'a' with `ticks_left` milliseconds left.
fn snapshot_with(ticks_left: u32) -> Snapshot<char, u8, 4> {
    let mut q: Queue<_> = Queue::default();
    q.timer().set(u32::MAX - 10);
    q.insert('a', 1, ticks_left + 3);
    q.timer().advance(3);
    q.snapshot()
}

fn restored_timeout<W: Ticks + Default, const HZ: u32>(ticks_left: u32) -> Result<W, TooLong> {
    let q = Topq::from_snapshot(Counter::<W, HZ>::default(), snapshot_with(ticks_left))?;
    Ok(q.get_item().unwrap().expiry_time)
}

#[test]
fn time_left_is_exact_at_the_same_rate_and_rounded_up_at_another() {
    for left in 0..2500 {
        assert_eq!(restored_timeout::<u16, 1000>(left), Ok(left as u16));
        assert_eq!(restored_timeout::<u32, 32_768>(left), Ok((left * 32_768).div_ceil(1000)));
        assert_eq!(restored_timeout::<u8, 3>(left), Ok((left * 3).div_ceil(1000) as u8));
    }
}

#[test]
fn a_time_left_that_would_never_end_is_refused() {
    assert_eq!(restored_timeout::<u8, 1000>(254), Ok(254));
    let error = restored_timeout::<u8, 1000>(255).unwrap_err();
    assert_eq!(error.to_string(), "the timeout needs 255 ticks at 1000 Hz, but the counter allows at most 254");
}

#[test]
fn a_restored_queue_keeps_forever_forgets_the_expired_and_reports_its_winner_anew() {
    let mut q: Queue<_> = Queue::default();
    q.try_insert_forever("stop", 0).unwrap();
    q.update();
    q.insert("drive", 5, 10);
    q.timer().set(11);

    let mut restored = Topq::from_snapshot(Counter::<u8, 1>::at(200), q.snapshot()).unwrap();
    assert_eq!(restored.len(), 1);
    restored.timer().time.set(100);
    assert_eq!(turn(&mut restored), (Some("stop"), true));
}

#[test]
fn on_a_64_bit_clock_only_the_largest_timeout_is_saved_as_forever() {
    let mut q: Topq<char, u8, Counter<u64>, 2> = Topq::new(Counter::at(u64::MAX - 10));
    q.insert('a', 9, 100);
    q.insert('b', 1, u64::MAX);

    let mut restored = Topq::from_snapshot(Counter::<u16>::default(), q.snapshot()).unwrap();
    assert_eq!(restored.update().deadline(), Some(101));
    assert!(restored.get(&1).unwrap().is_forever());
}

#[test]
fn an_aged_snapshot_is_the_one_that_would_have_been_taken_later() {
    let mut q: Topq<char, u8, Counter<u64, 32_768>, 4> = Topq::default();
    q.insert('b', 8, 3600 * 32_768);
    q.insert('s', 5, 100);
    q.try_insert_forever('f', 1).unwrap();
    let saved = q.snapshot();
    let hour = Duration::from_secs(3600);
    for (elapsed, ticks) in [
        (Duration::ZERO, 0),
        (Duration::from_micros(3082), 100),
        (Duration::from_micros(3083), 101),
        (hour, 3600 * 32_768),
        (10 * hour, 36_000 * 32_768),
        (Duration::MAX, u64::MAX),
    ] {
        q.timer().time.set(ticks);
        assert_eq!(saved.clone().aged(elapsed), q.snapshot(), "after {elapsed:?}");
    }
}
