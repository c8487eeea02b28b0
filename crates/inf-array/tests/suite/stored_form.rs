//! Saving and loading.

use allocation_counter::measure;
use inf_array::{InfArray, MAX_LEN};

use crate::support::{C, mixed};

/// A hole, a stored `None`, a run across a chunk's edge, a far value and trailing holes.
fn golden() -> InfArray<Option<u16>> {
    let mut array =
        InfArray::from_iter([(1, Some(7)), (2, None), (65_535, Some(300)), (65_536, Some(8)), (1 << 60, Some(9))]);
    array.grow_to((1 << 60) + 3);
    array
}

#[test]
fn json_matches_the_golden_file() {
    let file = include_str!("../golden/v1.json").trim_end();
    assert_eq!(serde_json::to_string(&golden()).unwrap(), file);
    assert_eq!(serde_json::from_str::<InfArray<_>>(file).unwrap(), golden());
}

#[test]
fn postcard_matches_the_golden_file() {
    let file = include_bytes!("../golden/v1.postcard");
    assert_eq!(postcard::to_allocvec(&golden()).unwrap(), file);
    assert_eq!(postcard::from_bytes::<InfArray<_>>(file).unwrap(), golden());
}

#[test]
fn every_shape_survives_with_its_trailing_holes() {
    let trailing = InfArray::from_slots([None, Some(1), None, None]);
    let top = InfArray::from_iter([(MAX_LEN - 2, 1), (MAX_LEN - 1, 2)]);
    for array in [InfArray::new(), InfArray::with_len(MAX_LEN), trailing, top, mixed(|index| index)] {
        assert!(array == serde_json::from_str(&serde_json::to_string(&array).unwrap()).unwrap());
        assert!(array == postcard::from_bytes(&postcard::to_allocvec(&array).unwrap()).unwrap());
    }
}

#[test]
fn dense_values_cost_next_to_nothing_whatever_the_layout() {
    let mut array = InfArray::filled(3 * C, 1u8);
    let plain = postcard::to_allocvec(&array).unwrap();
    assert!(plain.len() as u64 <= 3 * C + 10);
    array.remove(C + 5);
    array.insert(C + 5, 1);
    assert_eq!(postcard::to_allocvec(&array).unwrap(), plain);
}

#[test]
fn fields_may_come_in_any_order_and_runs_may_touch() {
    let array: InfArray<u8> = serde_json::from_str(r#"{"V1":{"runs":[[0,[1]],[1,[2]]],"len":3}}"#).unwrap();
    assert_eq!(array, InfArray::from_slots([Some(1), Some(2), None]));
}

#[test]
fn corrupt_data_gives_an_error_that_names_the_cause() {
    for (fields, cause) in [
        (r#""len":9,"runs":[[0,[1,2]],[1,[3]]]"#, "overlap or are out of order: one starts at index 1"),
        (r#""len":9,"runs":[[5,[1]],[2,[3]]]"#, "after one that reaches index 5"),
        (r#""len":2,"runs":[[1,[1,2]]]"#, "index 2 lies past the length, 2"),
        (r#""len":2,"runs":[[18446744073709551614,[1,2]]]"#, "past the greatest length"),
        (r#""len":9,"runs":[[3,[]]]"#, "the run at index 3 is empty"),
        (r#""len":9,"runs":[[3]]"#, "its first index and its values"),
        (r#""len":9,"runs":[[3,[256]]]"#, "256"),
        (r#""len":-1,"runs":[]"#, "-1"),
        (r#""runs":[]"#, "missing field `len`"),
        (r#""len":1,"runs":[],"values":[]"#, "unknown field `values`"),
    ] {
        let error = serde_json::from_str::<InfArray<u8>>(&format!(r#"{{"V1":{{{fields}}}}}"#)).unwrap_err();
        assert!(error.to_string().contains(cause), "{fields}: {error}");
    }
    let error = serde_json::from_str::<InfArray<u8>>(r#"{"V2":{}}"#).unwrap_err();
    assert!(error.to_string().contains("unknown variant `V2`"));
}

#[test]
fn a_length_hint_is_not_trusted() {
    // The variant, the length, the number of runs, then a run's start and its number of values.
    for header in [[0, 1 << 40, 1, 0, 1 << 40], [0, 1 << 40, 1, 0, 1 << 31], [0, 1 << 40, 1u64 << 31, 0, 1]] {
        let bytes = postcard::to_allocvec(&header).unwrap();
        assert!(measure(|| assert!(postcard::from_bytes::<InfArray<u64>>(&bytes).is_err())).bytes_max < 4096);
    }
}

#[test]
fn damaged_bytes_never_panic_or_take_much_memory() {
    let file = include_bytes!("../golden/v1.postcard");
    for at in 0..file.len() {
        assert!(postcard::from_bytes::<InfArray<Option<u16>>>(&file[..at]).is_err());
        for byte in 0..=255 {
            let mut damaged = *file;
            damaged[at] = byte;
            let info = measure(|| {
                if let Ok(array) = postcard::from_bytes::<InfArray<Option<u16>>>(&damaged) {
                    assert_eq!(array.range(..array.len()).count() as u64, array.count());
                }
            });
            assert!(info.bytes_max < 4096);
        }
    }
}
