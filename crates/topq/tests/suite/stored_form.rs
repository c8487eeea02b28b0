//! Snapshots through serde.

use topq::{Snapshot, Topq};

use crate::support::{Millis, Queue};

const JSON: &str = include_str!("../golden/snapshot-v1.json");
const POSTCARD: &[u8] = include_bytes!("../golden/snapshot-v1.postcard");

type Saved<'a, const N: usize = 4> = Snapshot<&'a str, u8, N>;

fn sample() -> Saved<'static> {
    let mut q: Queue<_> = Queue::default();
    q.try_insert_forever("off", 0).unwrap();
    q.insert("heat", 8, 5000);
    q.insert("expired", 9, 1);
    q.timer().set(3000);
    q.snapshot()
}

#[track_caller]
fn assert_refused<const N: usize>(json: &str, cause: &str) {
    let error = serde_json::from_str::<Saved<N>>(json).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn json_matches_its_golden_file() {
    assert_eq!(serde_json::to_string(&sample()).unwrap(), JSON.trim_end());
    assert_eq!(serde_json::from_str::<Saved>(JSON).unwrap(), sample());
}

#[test]
fn postcard_matches_its_golden_file() {
    assert_eq!(postcard::to_allocvec(&sample()).unwrap(), POSTCARD);
    assert_eq!(postcard::from_bytes::<Saved>(POSTCARD).unwrap(), sample());
}

#[test]
fn entries_load_in_any_order_and_into_any_capacity_that_fits() {
    let swapped = JSON.replace(r#""prio":0"#, r#""prio":20"#);
    let q = Topq::from_snapshot(Millis::new(0), serde_json::from_str::<Saved<2>>(&swapped).unwrap()).unwrap();
    assert!(q.iter().map(|entry| entry.item).eq(["off", "heat"]));
}

#[test]
fn a_corrupt_snapshot_is_refused_with_its_cause() {
    assert_refused::<1>(JSON, "the snapshot has more entries than the capacity of 1");
    assert_refused::<0>(JSON, "the snapshot has more entries than the capacity of 0");
    for (good, bad, cause) in [
        (r#""prio":0"#, r#""prio":8"#, "entry 2 of the snapshot repeats an earlier priority"),
        ("1000", "0", "the snapshot's ticks_per_second is 0"),
        ("V1", "V2", "unknown variant `V2`"),
        (r#","time_left":{"Ticks":2000}"#, "", "missing field `time_left`"),
        (r#""prio":8"#, r#""prio":8,"level":1"#, "unknown field `level`"),
        ("2000", "-1", "invalid value: integer `-1`"),
    ] {
        assert_refused::<4>(&JSON.replace(good, bad), cause);
    }
}

#[test]
fn the_largest_stored_time_is_refused_without_overflow() {
    let json = JSON.replace("2000", &u64::MAX.to_string()).replace(":1000", ":1");
    let error = Topq::from_snapshot(Millis::new(0), serde_json::from_str::<Saved>(&json).unwrap()).unwrap_err();
    assert!(error.to_string().contains("needs 18446744073709551615000 ticks"), "{error}");
}

#[test]
fn cut_bytes_and_a_false_length_are_refused() {
    for len in 0..POSTCARD.len() {
        assert!(postcard::from_bytes::<Saved>(&POSTCARD[..len]).is_err(), "{len} bytes");
    }
    let version_rate_and_length = postcard::to_allocvec(&(0_u8, 1000_u32, 1_u64 << 40)).unwrap();
    assert!(postcard::from_bytes::<Saved>(&version_rate_and_length).is_err());
}

#[test]
fn whatever_loads_after_a_damaged_byte_is_in_order() {
    let mut loaded = 0;
    for (at, byte) in (0..POSTCARD.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
        let mut bytes = POSTCARD.to_vec();
        bytes[at] = byte;
        let Ok(snapshot) = postcard::from_bytes::<Saved>(&bytes) else { continue };
        let q = Topq::from_snapshot(Millis::new(0), snapshot).unwrap();
        assert!(q.iter().is_sorted_by(|a, b| a.prio > b.prio), "{q:?}");
        loaded += 1;
    }
    assert!(loaded > POSTCARD.len());
}
