//! What either map stored opens in the other.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::net::Ipv4Addr;

use allocation_counter::measure;
use inf_array::IdMap;
use inf_array::map::Id;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::{mixed_indices, random};

const JSON: &str = include_str!("../../golden/id_map.json");
const POSTCARD: &[u8] = include_bytes!("../../golden/id_map.postcard");

fn golden() -> IdMap<i64, Option<u16>> {
    IdMap::from([(i64::MIN, Some(7)), (-1, None), (0, Some(300)), (i64::MAX, Some(9))])
}

#[test]
fn both_formats_match_the_golden_files() {
    assert_eq!(serde_json::to_string(&golden()).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&golden()).unwrap(), POSTCARD);
    assert!(golden() == serde_json::from_str(JSON).unwrap() && golden() == postcard::from_bytes(POSTCARD).unwrap());
}

/// Both maps store the same bytes, or both are refused, as JSON refuses a pair for a key.
fn check<K: Id + Debug + Serialize + DeserializeOwned>(keys: &[K]) {
    let (mut map, mut model) = (IdMap::new(), BTreeMap::new());
    keys.iter().zip(0u64..).for_each(|(&key, value)| assert_eq!(map.insert(key, value), model.insert(key, value)));
    let (bytes, text) = (postcard::to_allocvec(&model).unwrap(), serde_json::to_string(&model).ok());
    assert_eq!((&postcard::to_allocvec(&map).unwrap(), &serde_json::to_string(&map).ok()), (&bytes, &text));
    assert!(map == postcard::from_bytes(&bytes).unwrap());
    assert!(text.is_none_or(|text| map == serde_json::from_str(&text).unwrap()));
}

#[test]
fn the_bytes_are_a_btreemaps() {
    let ids = mixed_indices().into_iter().step_by(if cfg!(miri) { 100 } else { 1 }).map(|index| index as i64);
    check::<i64>(&[]);
    check(&Vec::from_iter(ids.flat_map(|id| [id, -id]).chain([i64::MIN, i64::MAX])));
    check(&[Ipv4Addr::UNSPECIFIED, Ipv4Addr::BROADCAST].map(Reverse));
    check(&[(u32::MAX, i8::MIN), (0, -1)]);
}

#[test]
fn unsorted_and_repeated_keys_load_as_in_a_btreemap() {
    for (len, spread) in [(3, 2), (40, 30), if cfg!(miri) { (100, 1 << 40) } else { (5_000, 3_000) }] {
        let entries = Vec::from_iter(random().take(len).map(|id| (id % spread) as i64 - 9).zip(0u64..));
        // To postcard, a list of pairs and a map are the same.
        let bytes = postcard::to_allocvec(&entries).unwrap();
        let fields = Vec::from_iter(entries.iter().map(|(key, value)| format!(r#""{key}":{value}"#)));
        let text = format!("{{{}}}", fields.join(","));
        let model: BTreeMap<i64, u64> = serde_json::from_str(&text).unwrap();
        for map in [postcard::from_bytes::<IdMap<i64, u64>>(&bytes).unwrap(), serde_json::from_str(&text).unwrap()] {
            assert!(map.len() == model.len() && map.into_iter().eq(model.clone()));
        }
    }
}

#[test]
fn damaged_json_gets_the_error_that_a_btreemap_gives() {
    for text in ["", "[]", "null", r#"{"1":1,"x":2}"#, r#"{"9223372036854775808":1}"#, r#"{"1":65536}"#, r#"{"1":1,"#] {
        let error = serde_json::from_str::<IdMap<i64, Option<u16>>>(text).unwrap_err();
        assert_eq!(
            error.to_string(),
            serde_json::from_str::<BTreeMap<i64, Option<u16>>>(text).unwrap_err().to_string()
        );
    }
}

#[test]
fn damaged_bytes_load_as_in_a_btreemap_and_take_little_memory() {
    let check = |bytes: &[u8]| {
        let mut loaded = None;
        let peak = measure(|| loaded = Some(postcard::from_bytes::<IdMap<i64, Option<u16>>>(bytes))).bytes_max;
        assert!(peak < 4096, "{peak} bytes for {bytes:?}");
        let expected = postcard::from_bytes::<BTreeMap<i64, Option<u16>>>(bytes);
        assert_eq!(loaded.unwrap().map(Vec::from_iter), expected.map(Vec::from_iter));
    };
    for at in 0..POSTCARD.len() {
        check(&POSTCARD[..at]);
        for byte in (0..=255).step_by(if cfg!(miri) { 255 } else { 1 }) {
            check(&[&POSTCARD[..at], &[byte], &POSTCARD[at + 1..]].concat());
        }
    }
    // A stated length of billions, and one entry.
    check(&postcard::to_allocvec(&(u32::MAX, 0i64, Some(1u16))).unwrap());
}

#[test]
fn memory_follows_the_input_however_far_apart_the_keys_are() {
    for step in [0, 1, 5, 500, 20_000, 1 << 40, -1, -20_000] {
        let entries = Vec::from_iter((0..if cfg!(miri) { 100 } else { 5_000 }).map(|n: i64| (n * step, 0u64)));
        let bytes = postcard::to_allocvec(&entries).unwrap();
        let peak = measure(|| drop(postcard::from_bytes::<IdMap<i64, u64>>(&bytes).unwrap())).bytes_max;
        assert!(peak < 4096 + 64 * entries.len() as u64, "{peak} bytes at a step of {step}");
    }
}
