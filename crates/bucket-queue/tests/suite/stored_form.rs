//! The stored form. The golden files stand for what users have saved: add to them, and never change one.

use allocation_counter::measure;
use bucket_queue::{AddressableQueue, BucketQueue, Config, PopOrder, Priority};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::cmp::Reverse;

type Queue = BucketQueue<i32, String>;

#[test]
fn the_v1_files_load_and_are_written_the_same_way() {
    let lifo = Config::new().span(64).initial_bucket_capacity(2).pop_order(PopOrder::Lifo);
    let goldens: [(_, _, &[u8], _); 2] = [
        (Config::new(), include_str!("../golden/v1-fifo.json"), include_bytes!("../golden/v1-fifo.postcard"), "cadb"),
        (lifo, include_str!("../golden/v1-lifo.json"), include_bytes!("../golden/v1-lifo.postcard"), "cdab"),
    ];
    for (config, json, bytes, pops) in goldens {
        let mut queue = Queue::with_config(config);
        queue.extend([(7, "a"), (i32::MAX, "b"), (-3, "c"), (7, "d")].map(|(priority, text)| (priority, text.into())));
        assert_eq!(serde_json::to_string(&queue).unwrap(), json.trim_end());
        assert_eq!(postcard::to_allocvec(&queue).unwrap(), bytes);

        for loaded in [serde_json::from_str::<Queue>(json).unwrap(), postcard::from_bytes(bytes).unwrap()] {
            assert_eq!(loaded.config(), config);
            assert!(loaded.into_iter().eq([-3, 7, 7, i32::MAX].into_iter().zip(pops.chars().map(String::from))));
        }
    }
}

#[test]
fn priorities_are_stored_as_they_were_given() {
    let json = serde_json::to_value(BucketQueue::from_iter([(Reverse(1u8), 'a'), (Reverse(2), 'b')])).unwrap();
    assert_eq!(json["V1"]["entries"].to_string(), r#"[[2,"b"],[1,"a"]]"#);
}

#[test]
fn entries_load_in_any_order_and_equals_keep_theirs() {
    for (order, scale) in ["Fifo", "Lifo"].into_iter().flat_map(|order| [(order, 1), (order, 1 << 20)]) {
        let mut entries = Vec::from_iter((0..1000).map(|value| (value * 37 % 100 * scale, value)));
        let fields = format!(r#""initial_bucket_capacity":8,"pop_order":"{order}""#);
        let json = format!(r#"{{"V1":{{{fields},"entries":{}}}}}"#, serde_json::to_string(&entries).unwrap());
        entries.sort_by_key(|&(priority, _)| priority);
        assert!(serde_json::from_str::<BucketQueue<u32, u32>>(&json).unwrap().into_iter().eq(entries));
    }
}

#[test]
fn neighbouring_floats_load_from_json_whose_parser_may_swap_them() {
    let floats = (0..100).map(|step| f64::from_bits(1.00000000000002e-9f64.to_bits() + step));
    let json = serde_json::to_string(&BucketQueue::from_iter(floats.zip(0..100))).unwrap();
    let (floats, mut values): (Vec<f64>, Vec<u8>) =
        serde_json::from_str::<BucketQueue<f64, u8>>(&json).unwrap().into_iter().unzip();
    values.sort_unstable();
    assert!(floats.is_sorted() && values.into_iter().eq(0..100));
}

#[test]
fn corrupt_data_gives_an_error_with_the_cause() {
    let good = include_str!("../golden/v1-lifo.json");
    for (from, to, cause) in [
        ("\"span\":64", "\"span\":0", "the stored span is 0"),
        ("[-3,", "[-3000000000,", "expected i32"),
        ("V1", "V3", "unknown variant `V3`"),
        ("Lifo", "Random", "unknown variant `Random`"),
        ("\"span\"", "\"spam\"", "unknown field `spam`"),
        ("\"pop_order\":\"Lifo\",", "", "missing field `pop_order`"),
    ] {
        let error = serde_json::from_str::<Queue>(&good.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let bytes = include_bytes!("../golden/v1-lifo.postcard");
    assert!((0..bytes.len()).all(|len| postcard::from_bytes::<Queue>(&bytes[..len]).is_err()));
}

#[test]
fn loading_allocates_for_the_entries_alone() {
    let json = format!(
        r#"{{"V1":{{"span":{0},"initial_bucket_capacity":{0},"pop_order":"Fifo","entries":[[1,2],[900000,3]]}}}}"#,
        u64::MAX
    );
    let loaded = measure(|| assert_eq!(serde_json::from_str::<BucketQueue<u32, u8>>(&json).unwrap().len(), 2));
    assert!(loaded.bytes_max < 1024, "{loaded:?}");

    let claims_2_to_the_28_entries = [0, 0, 8, 0, 0x80, 0x80, 0x80, 0x80, 0x01];
    let refused = measure(|| assert!(postcard::from_bytes::<Queue>(&claims_2_to_the_28_entries).is_err()));
    assert_eq!(refused.bytes_max, 0);
}

/// Saves both queues as JSON, and expects the same priorities back, bit for bit.
#[track_caller]
fn assert_loads_from_json<P: Priority + Serialize + DeserializeOwned>(priorities: &[P]) {
    let ordinal = |(priority, value): (P, usize)| (priority.to_ordinal(), value);
    let queue = BucketQueue::from_iter(priorities.iter().copied().zip(0..));
    let loaded: BucketQueue<P, usize> = serde_json::from_str(&serde_json::to_string(&queue).unwrap()).unwrap();
    assert!(loaded.into_iter().map(ordinal).eq(queue.into_iter().map(ordinal)));

    let mut queue = AddressableQueue::new();
    let handles = Vec::from_iter(priorities.iter().zip(0..).map(|(&priority, value)| queue.push(priority, value)));
    let mut loaded: AddressableQueue<P, usize> = serde_json::from_value(serde_json::to_value(&queue).unwrap()).unwrap();
    assert!(handles.into_iter().all(|handle| loaded.remove(handle).map(ordinal) == queue.remove(handle).map(ordinal)));
}

#[test]
fn infinities_and_nans_load_from_json() {
    let floats = [f64::INFINITY, 0.1, -f64::NAN, -0.0, f64::from_bits(!0 >> 1), 5e-324, f64::NEG_INFINITY, f64::NAN];
    assert_loads_from_json(&floats);
    assert_loads_from_json(&floats.map(Reverse));
    assert_loads_from_json(&floats.map(|float| (-7i8, Reverse(float as f32))));
    assert_loads_from_json(&floats.map(|float| Reverse((float as f32, 0.1f32))));
}

#[test]
fn an_infinity_in_a_priority_of_the_users_own_loads_from_json() {
    #[derive(Clone, Copy, Serialize, Deserialize)]
    enum Due {
        Now,
        In { seconds: Option<f32> },
    }

    impl Priority for Due {
        fn to_ordinal(self) -> u64 {
            match self {
                Self::Now => 0,
                Self::In { seconds } => seconds.map_or(1, |seconds| seconds.to_ordinal() + 2),
            }
        }

        fn from_ordinal(ordinal: u64) -> Self {
            if ordinal == 0 { Self::Now } else { Self::In { seconds: ordinal.checked_sub(2).map(f32::from_ordinal) } }
        }
    }
    assert_loads_from_json(&[Due::In { seconds: Some(f32::INFINITY) }, Due::Now, Due::In { seconds: None }]);
}

/// Words have no field names, so they could not be read back. A text format that has an infinity loads `V1`.
#[test]
fn a_priority_that_skips_a_field_stays_v1() {
    #[derive(Clone, Copy, Serialize)]
    struct Due {
        #[serde(skip_serializing_if = "Option::is_none")]
        label: Option<u8>,
        seconds: f32,
    }

    impl Priority for Due {
        fn to_ordinal(self) -> u64 {
            self.seconds.to_ordinal()
        }

        fn from_ordinal(ordinal: u64) -> Self {
            Self { label: None, seconds: f32::from_ordinal(ordinal) }
        }
    }
    let queue = BucketQueue::from_iter([(Due { label: None, seconds: f32::INFINITY }, ())]);
    assert!(serde_json::to_string(&queue).unwrap().starts_with(r#"{"V1""#));
}

#[test]
fn the_v2_files_load_and_are_written_the_same_way() {
    let entries = [((0.1f32, 2u8), 'a'), ((f32::INFINITY, 0), 'b'), ((f32::from_bits(0xffc0_0001), 7), 'c')];
    let json = include_str!("../golden/v2.json").trim_end();
    assert_eq!(serde_json::to_string(&BucketQueue::from_iter(entries)).unwrap(), json);
    assert_eq!(
        serde_json::to_string(&serde_json::from_str::<BucketQueue<(f32, u8), char>>(json).unwrap()).unwrap(),
        json
    );
    assert_eq!(postcard::to_allocvec(&BucketQueue::from_iter(entries)).unwrap()[0], 0, "binary formats keep V1");

    let mut queue = AddressableQueue::new();
    entries.into_iter().for_each(|(priority, value)| _ = queue.push(priority, value));
    let with_slots = include_str!("../golden/addressable-v2.json").trim_end();
    for queue in [queue, serde_json::from_str(with_slots).unwrap()] {
        assert_eq!(serde_json::to_string(&queue).unwrap(), with_slots);
    }

    for (to, cause) in [
        (r#"["inf"]"#, "too few words"),
        (r#"["inf","0","1"]"#, r#"the extra word "1""#),
        (r#"["inf","256"]"#, r#"has "256", where it needs a u8"#),
        (r#"["NaN:0","0"]"#, r#"has "NaN:0", where it needs a f32"#),
    ] {
        let error =
            serde_json::from_str::<BucketQueue<(f32, u8), char>>(&json.replace(r#"["inf","0"]"#, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
