//! Plays the same calls on an `IdMap` and a `BTreeMap`, and compares every answer and every panic.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Bound, RangeBounds};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use inf_array::IdMap;

use super::keys::{Key, key_types};
use super::{ours, theirs};

macro_rules! kinds {
    ($($kind:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Kind { $($kind),* }
        const KINDS: &[Kind] = &[$(Kind::$kind),*];
    };
}
kinds! {
    Look Index Change Insert Remove Pop Entry EndEntries Range RangeMut Iterate Consume ExtractIf Compare
    Retain Extend ExtendByReference ExtendByMap Collect Clone SplitOff Append Swap Clear
}

/// Each kind of call takes the arguments that it needs. `value` also chooses among its variants.
#[derive(Clone, Debug)]
pub(super) struct Call {
    pub(super) kind: Kind,
    pub(super) key: Key,
    pub(super) keys: Vec<Key>,
    pub(super) range: (Bound<Key>, Bound<Key>),
    pub(super) value: u64,
}

impl Call {
    fn random(rng: &mut Rng, key_count: usize) -> Self {
        let any_key = |rng: &mut Rng| match rng.u8(..8) {
            0 => Key(0),
            1 => Key(key_count - 1),
            _ => Key(rng.usize(..key_count)),
        };
        let bound = |rng: &mut Rng, key| [Bound::Included(key), Bound::Excluded(key), Bound::Unbounded][rng.usize(..5) / 2];
        let (key, far) = (any_key(rng), any_key(rng));
        let (start, end) = match rng.u8(..8) {
            0 => (key, key),
            1 => (key, far),
            _ => (key.min(far), key.max(far)),
        };
        let most = [2, 20, key_count.min(400)][rng.usize(..3)];
        let (len, step) = (rng.usize(..=most), rng.usize(1..3));
        let mut keys = Vec::from_iter((0..len).map(|n| Key((key.0 + n * step) % key_count)));
        match rng.u8(..4) {
            0 => keys.reverse(),
            1 => rng.shuffle(&mut keys),
            _ => {}
        }
        let (kind, range) = (KINDS[rng.usize(..KINDS.len())], (bound(rng, start), bound(rng, end)));
        Self { kind, key, keys, range, value: rng.u64(..1 << 40) }
    }
}

/// The answer, or else the message of the panic.
fn outcome(call: impl FnOnce() -> String) -> Result<String, String> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|payload| {
        let message = payload.downcast_ref::<&str>().map(|&text| text.into()).or(payload.downcast_ref().cloned());
        message.unwrap_or(String::new()).replace("BTreeMap", "IdMap")
    })
}

/// The calls that only `IdMap` has, against the long way round on a `BTreeMap`.
fn play_extras(ours: &mut ours::player::Player, theirs: &mut theirs::player::Player, call: &Call) {
    let (ours::player::Player { map, other }, model) = (ours, &mut theirs.map);
    let (rank, n) = (model.range(..call.key).count(), call.value as usize % (model.len() + 2));
    assert_eq!((map.rank(&call.key), map.select(n)), (rank, model.iter().nth(n).map(|(&key, value)| (key, value))));

    let shared = Vec::from_iter(model.iter().filter_map(|(key, value)| Some((*key, value, theirs.other.get(key)?))));
    assert!(map.join(other).eq(shared.iter().copied()));
    assert_eq!(map.join(other).fold(0, |count, item| count + usize::from(shared[count] == item)), shared.len());
    assert_eq!((map.join(other).count(), map.join(other).last()), (shared.len(), shared.last().copied()));
    assert_eq!(map.join(other).nth(n / 4), shared.get(n / 4).copied());
    assert_eq!(format!("{:?}", map.join_mut(other)), format!("{shared:?}"));
    map.join_mut(other).for_each(|(_, value, mask)| *value ^= mask);
    model.iter_mut().for_each(|(key, value)| *value ^= theirs.other.get(key).unwrap_or(&0));

    if let [a, b, ..] = &call.keys[..] {
        assert_eq!(map.get_disjoint_mut([a, b]).map(|value| value.copied()), [a, b].map(|key| model.get(key).copied()));
    }
    if call.value.is_multiple_of(4) {
        let taken = Vec::from_iter(model.iter().filter(|(key, _)| call.range.contains(key)).map(|(&k, &v)| (k, v)));
        model.retain(|key, _| !call.range.contains(key));
        let drain = map.drain(call.range);
        assert_eq!((drain.len(), format!("{drain:?}")), (taken.len(), format!("{taken:?}")));
        assert!(drain.take(n).eq(taken.into_iter().take(n)));
    }
}

fn is_same(map: &IdMap<Key, u64>, model: &BTreeMap<Key, u64>) -> bool {
    map.iter().eq(model.iter().map(|(&key, value)| (key, value)))
}

/// Notes each kind of call that was made, with whether it panicked.
fn run(script: &[Call], seen: &mut BTreeSet<(Kind, bool)>) {
    let (mut ours, mut theirs) = (ours::player::Player::default(), theirs::player::Player::default());
    for call in script {
        let (answer, expected) = (outcome(|| ours.play(call)), outcome(|| theirs.play(call)));
        // An empty `BTreeMap` may overlook a backward range.
        let is_overlooked = theirs.map.is_empty() && answer.as_ref().is_err_and(|cause| cause.starts_with("range start"));
        assert!(answer == expected || is_overlooked, "{answer:?} is not {expected:?}");
        seen.insert((call.kind, answer.is_err()));
        if matches!(call.kind, Kind::Look | Kind::Compare) {
            play_extras(&mut ours, &mut theirs, call);
        }
        assert_eq!(ours.ends(), theirs.ends());
        assert!(is_same(&ours.map, &theirs.map) && is_same(&ours.other, &theirs.other), "the entries differ");
    }
}

#[test]
fn every_answer_is_a_btreemaps_for_every_key_type() {
    let (mut rng, mut seen) = (Rng::with_seed(1), BTreeSet::new());
    for key_type in key_types() {
        key_type.choose();
        let len = if cfg!(miri) { 30 } else { 300 };
        let mut script = Vec::from_iter((0..len).map(|_| Call::random(&mut rng, key_type.indices.len())));
        let mut fails = |script: &[Call]| catch_unwind(AssertUnwindSafe(|| run(script, &mut seen))).is_err();
        if fails(&script) {
            for at in (0..script.len()).rev() {
                let call = script.remove(at);
                if !fails(&script) {
                    script.insert(at, call);
                }
            }
            panic!("with keys of {}, the maps differ after {script:?}", key_type.name);
        }
    }
    let panics = [Kind::Index, Kind::Range, Kind::RangeMut, Kind::ExtractIf, Kind::Retain].map(|kind| (kind, true));
    assert!(cfg!(miri) || seen == KINDS.iter().map(|&kind| (kind, false)).chain(panics).collect(), "{seen:?}");
}
