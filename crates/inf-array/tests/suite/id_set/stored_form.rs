//! What either set stored opens in the other.

use std::collections::BTreeSet;

use allocation_counter::measure;
use inf_array::IdSet;

use crate::support::{mixed_indices, random};

const JSON: &str = include_str!("../../golden/id_set.json");
const POSTCARD: &[u8] = include_bytes!("../../golden/id_set.postcard");

#[test]
fn both_formats_match_the_golden_files() {
    let golden = IdSet::from([i64::MIN, -1, 0, 300, i64::MAX]);
    assert_eq!(serde_json::to_string(&golden).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&golden).unwrap(), POSTCARD);
    assert!(golden == serde_json::from_str(JSON).unwrap() && golden == postcard::from_bytes(POSTCARD).unwrap());
}

#[test]
fn ids_in_any_order_load_as_in_a_btreeset_and_are_stored_as_its_bytes() {
    let step = if cfg!(miri) { 100 } else { 1 };
    let mixed = mixed_indices().into_iter().step_by(step).flat_map(|index| [index as i64, -(index as i64)]);
    let repeated = random().take(5_000 / step).map(|id| (id % 3_000) as i64 - 9);
    for ids in [vec![], mixed.collect(), repeated.collect()] {
        let set: IdSet<i64> = postcard::from_bytes(&postcard::to_allocvec(&ids).unwrap()).unwrap();
        assert!(set == serde_json::from_str(&serde_json::to_string(&ids).unwrap()).unwrap());
        let model = BTreeSet::from_iter(ids);
        assert_eq!(postcard::to_allocvec(&set).unwrap(), postcard::to_allocvec(&model).unwrap());
        assert_eq!(serde_json::to_string(&set).unwrap(), serde_json::to_string(&model).unwrap());
    }
}

#[test]
fn damaged_json_gets_the_error_that_a_btreeset_gives() {
    for text in ["", "{}", "null", r#"[1,"x"]"#, "[9223372036854775808]", "[1.5]", "[1,"] {
        let error = serde_json::from_str::<IdSet<i64>>(text).unwrap_err();
        assert_eq!(error.to_string(), serde_json::from_str::<BTreeSet<i64>>(text).unwrap_err().to_string());
    }
}

#[test]
fn damaged_bytes_load_as_in_a_btreeset_and_take_little_memory() {
    let check = |bytes: &[u8]| {
        let mut loaded = None;
        let peak = measure(|| loaded = Some(postcard::from_bytes::<IdSet<i64>>(bytes))).bytes_max;
        assert!(peak < 4096, "{peak} bytes for {bytes:?}");
        let expected = postcard::from_bytes::<BTreeSet<i64>>(bytes);
        assert_eq!(loaded.unwrap().map(Vec::from_iter), expected.map(Vec::from_iter));
    };
    for at in 0..POSTCARD.len() {
        check(&POSTCARD[..at]);
        for byte in (0..=255).step_by(if cfg!(miri) { 255 } else { 1 }) {
            check(&[&POSTCARD[..at], &[byte], &POSTCARD[at + 1..]].concat());
        }
    }
    // A stated length of billions, and one id.
    check(&postcard::to_allocvec(&(u32::MAX, 0i64)).unwrap());
}

#[test]
fn memory_follows_the_input_however_far_apart_the_ids_are() {
    for step in [0, 1, 5, 500, 20_000, 1 << 40, -1, -20_000] {
        let ids = Vec::from_iter((0..if cfg!(miri) { 100 } else { 5_000 }).map(|n: i64| n * step));
        let bytes = postcard::to_allocvec(&ids).unwrap();
        let peak = measure(|| drop(postcard::from_bytes::<IdSet<i64>>(&bytes).unwrap())).bytes_max;
        assert!(peak < 4096 + 32 * ids.len() as u64, "{peak} bytes at a step of {step}");
    }
}
