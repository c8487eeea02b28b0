//! The stored forms of the queue with handles. The golden files stand for what users have saved: never change one.

use allocation_counter::measure;
use bucket_queue::{AddressableQueue, Config, Handle, PopOrder};
use fastrand::Rng;

type Queue = AddressableQueue<i32, String>;
/// A queue, with a live handle and a dead one beside it.
type Checkpoint = (Queue, Handle, Handle);

const JSON: &str = include_str!("../golden/addressable-v1.json");
const POSTCARD: &[u8] = include_bytes!("../golden/addressable-v1.postcard");

#[test]
fn the_v1_files_load_and_are_written_the_same_way() {
    let config = Config::new().span(64).initial_bucket_capacity(2).pop_order(PopOrder::Lifo);
    let mut queue = Queue::with_config(config);
    let [live, dead, gone, _] = [(7, "a"), (1, "x"), (2, "y"), (7, "d")].map(|(at, text)| queue.push(at, text.into()));
    _ = [gone, dead].map(|handle| queue.remove(handle));
    queue.push(-3, "c".into());
    assert_eq!(serde_json::to_string(&(&queue, live, dead)).unwrap(), JSON.trim_end());
    assert_eq!(postcard::to_allocvec(&(&queue, live, dead)).unwrap(), POSTCARD);

    for (mut loaded, live, dead) in
        [serde_json::from_str::<Checkpoint>(JSON).unwrap(), postcard::from_bytes(POSTCARD).unwrap()]
    {
        assert_eq!((loaded.config(), loaded.get(live)), (config, Some((7, &"a".into()))));
        assert!(loaded.clone().into_iter().eq([(-3, "c".into()), (7, "d".into()), (7, "a".into())]));
        for round in 0..100 {
            _ = [1, 2, 3].map(|at| loaded.push(at, String::new()));
            assert_eq!((loaded.get(dead), loaded.get(gone)), (None, None));
            if round % 10 == 0 {
                loaded.clear();
            }
        }
    }
}

#[test]
fn a_handle_inside_a_value_reaches_the_same_entry() {
    let mut queue = AddressableQueue::new();
    let timeout = queue.push(2.5, None);
    queue.push(1.5, Some(timeout));
    let mut loaded: AddressableQueue<f64, Option<Handle>> =
        serde_json::from_value(serde_json::to_value(&queue).unwrap()).unwrap();
    let (_, inside) = loaded.pop().unwrap();
    assert_eq!(loaded.remove(inside.unwrap()), Some((2.5, None)));
}

#[test]
fn damaged_data_gives_an_error_with_the_cause() {
    for (from, to, cause) in [
        ("[3,7,", "[0,7,", "two entries are stored in slot 0"),
        ("[3,7,", "[4,7,", "slot 4, but only 4 slots have a generation"),
        ("[3,7,", "[4294967295,7,", "slot 4294967295, but only 4 slots have a generation"),
        ("[1,2,2,1]", "[1,2,2,4294967295]", "slot 3, whose generation 4294967295 retires it"),
        ("[1,2,2,1]", "[1,2,0,1]", "expected a nonzero u32"),
        ("\"generation\":1", "\"generation\":0", "expected a nonzero u32"),
        ("\"generations\":[1,2,2,1],", "", "missing field `generations`"),
        ("\"span\":64", "\"span\":0", "the stored span is 0"),
        ("\"slot\"", "\"slit\"", "unknown field `slit`"),
        ("V1", "V3", "unknown variant `V3`"),
    ] {
        let damaged = JSON.replace(from, to);
        let refused = measure(|| {
            let error = serde_json::from_str::<Checkpoint>(&damaged).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        });
        assert!(refused.bytes_max < 4096, "{refused:?}");
    }
    assert!((0..POSTCARD.len()).all(|len| postcard::from_bytes::<Checkpoint>(&POSTCARD[..len]).is_err()));

    let claims_2_to_the_28_generations = [0, 0, 8, 0, 0x80, 0x80, 0x80, 0x80, 0x01];
    assert_eq!(
        measure(|| assert!(postcard::from_bytes::<Queue>(&claims_2_to_the_28_generations).is_err())).bytes_max,
        0
    );
}

#[test]
fn a_retired_slot_is_never_given_again() {
    let json = JSON.replace("[1,2,2,1]", "[1,2,4294967295,1,4294967294]");
    let (mut queue, ..) = serde_json::from_str::<Checkpoint>(&json).unwrap();
    let mut given = std::collections::BTreeSet::new();
    for _ in 0..3 {
        assert!((0..10).all(|at| given.insert(queue.push(at, String::new()))));
        assert!(!serde_json::to_string(&given).unwrap().contains("4294967295"));
        queue.clear();
        queue.shrink_to_fit();
    }
}

#[test]
fn whatever_loads_after_damage_is_a_sound_queue() {
    let mut rng = Rng::with_seed(1);
    let mut queue = AddressableQueue::<u32, u8>::with_span(64);
    let handles = Vec::from_iter((0..100).map(|value| queue.push(rng.u32(..200) << (rng.u32(..2) * 20), value)));
    handles.iter().step_by(3).for_each(|&handle| _ = queue.remove(handle));
    let good = postcard::to_allocvec(&queue).unwrap();

    let (tries, mut loads) = (if cfg!(miri) { 30 } else { 3000 }, 0);
    for _ in 0..tries {
        let mut bytes = good.clone();
        (0..rng.u8(1..4)).for_each(|_| bytes[rng.usize(..good.len())] = rng.u8(..));
        let Ok(mut queue) = postcard::from_bytes::<AddressableQueue<u32, u8>>(&bytes) else { continue };
        loads += 1;
        let removed = Vec::from_iter(handles.iter().step_by(2).filter(|&&handle| queue.remove(handle).is_some()));
        (0..50).for_each(|value| _ = queue.push(rng.u32(..), value));
        assert!(removed.into_iter().all(|&dead| queue.get(dead).is_none()));
        let (len, popped) = (queue.len(), Vec::from_iter(queue.drain().map(|(priority, _)| priority)));
        assert!(popped.len() == len && popped.is_sorted());
    }
    assert!((tries / 10..tries * 9 / 10).contains(&loads), "{loads}");
}
