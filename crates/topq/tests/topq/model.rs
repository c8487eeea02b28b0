//! Random calls on an 8-bit clock, where wraps are common, against a map on a clock that never wraps.

use std::{collections::BTreeMap, time::Duration};

use quickcheck::{Arbitrary, Gen, QuickCheck};
use topq::{Topq, TopqItem};

use crate::support::Counter;

type Clock = Counter<u8>;

#[derive(Clone, Copy, Debug)]
enum Op {
    Wait(u8),
    Insert(u8, u8),
    TryInsert(u8, Option<u8>),
    Refresh(u8, u8),
    Remove(u8),
    RetainAllBut(u8),
    Prune,
    Update,
    Clear,
    Reboot(u8),
}

impl Arbitrary for Op {
    fn arbitrary(g: &mut Gen) -> Self {
        let prio = u8::arbitrary(g) % 12;
        let ticks = u8::arbitrary(g) >> (u8::arbitrary(g) % 4);
        match u32::arbitrary(g) % 64 {
            0..10 => Op::Wait(ticks / 8),
            10..12 => Op::Wait(ticks),
            12..22 => Op::Insert(prio, ticks),
            22..38 => Op::TryInsert(prio, Some(ticks)),
            38..42 => Op::TryInsert(prio, None),
            42..48 => Op::Refresh(prio, ticks),
            48..51 => Op::Remove(prio),
            51 => Op::RetainAllBut(prio),
            52 => Op::Prune,
            53 => Op::Reboot(ticks),
            54 if prio < 3 => Op::Clear,
            _ => Op::Update,
        }
    }
}

#[derive(Clone, Copy)]
struct Entry {
    /// Unique to the insert, so it also tells one winner from another.
    value: usize,
    start: u64,
    timeout: Option<u8>,
}

impl Entry {
    /// The age is cut to 8 bits, because an entry that is not dropped comes back a lap later.
    fn ticks_left(self, now: u64) -> Option<i32> {
        self.timeout.map(|timeout| i32::from(timeout) - ((now - self.start) % 256) as i32)
    }

    fn is_valid(self, now: u64) -> bool {
        self.ticks_left(now).is_none_or(|left| left >= 0)
    }
}

#[derive(Default)]
struct Model {
    entries: BTreeMap<u8, Entry>,
    now: u64,
    reported: Option<usize>,
}

impl Model {
    fn valid(&self) -> impl Iterator<Item = (u8, Entry)> {
        self.entries.iter().rev().map(|(&prio, &entry)| (prio, entry)).filter(|(_, entry)| entry.is_valid(self.now))
    }

    fn prune(&mut self) {
        self.entries = self.valid().collect();
    }

    fn insert(&mut self, capacity: usize, value: usize, prio: u8, timeout: Option<u8>) -> Result<Option<usize>, usize> {
        let needs_room = |model: &Self| !model.entries.contains_key(&prio) && model.entries.len() == capacity;
        if needs_room(self) {
            self.prune();
        }
        let mut leaving = prio;
        if needs_room(self) {
            let victim = self.entries.range(..prio).min_by_key(|&(&prio, entry)| (entry.timeout.is_none(), prio));
            leaving = *victim.ok_or(value)?.0;
        }
        let left = self.entries.remove(&leaving).filter(|entry| entry.is_valid(self.now));
        self.entries.insert(prio, Entry { value, start: self.now, timeout });
        Ok(left.map(|entry| entry.value))
    }
}

fn apply<const N: usize>(op: Op, value: usize, q: &mut Topq<usize, u8, Clock, N>, model: &mut Model) {
    let now = model.now;
    match op {
        Op::Wait(ticks) => {
            model.now += u64::from(ticks);
            q.timer().time.update(|time| time.wrapping_add(ticks));
        }
        Op::Insert(prio, ticks) => {
            q.insert(value, prio, ticks);
            _ = model.insert(N, value, prio, Some(ticks));
        }
        Op::TryInsert(prio, timeout) => {
            let result = match timeout {
                Some(ticks) => q.try_insert(value, prio, ticks),
                None => q.try_insert_forever(value, prio),
            };
            let result = result.map(|left| left.map(|entry| entry.item)).map_err(|full| full.into_inner());
            assert_eq!(result, model.insert(N, value, prio, timeout));
        }
        Op::Refresh(prio, ticks) => {
            let entry = model.entries.get_mut(&prio).filter(|entry| entry.is_valid(now));
            assert_eq!(q.refresh(&prio, ticks), entry.is_some());
            if let Some(entry) = entry {
                (entry.start, entry.timeout) = (now, Some(ticks));
            }
        }
        Op::Remove(prio) => {
            let removed = model.entries.remove(&prio).filter(|entry| entry.is_valid(now));
            assert_eq!(q.remove(&prio), removed.map(|entry| entry.value));
        }
        Op::RetainAllBut(prio) => {
            let mut seen = Vec::new();
            q.retain(|entry| {
                seen.push(entry.prio);
                entry.prio != prio
            });
            assert!(seen.into_iter().eq(model.valid().map(|(prio, _)| prio)));
            model.prune();
            model.entries.remove(&prio);
        }
        Op::Prune => {
            q.prune();
            model.prune();
        }
        Op::Update => {
            model.prune();
            let winner = model.valid().next().map(|(_, entry)| entry);
            let sleep = winner.and_then(|entry| entry.ticks_left(now)).map(|left| left as u64 + 1);
            let winner = winner.map(|entry| entry.value);
            let status = q.update();
            assert_eq!(status.winner.map(|entry| entry.item), winner);
            assert_eq!(status.changed, winner != model.reported);
            assert_eq!(status.time_until_change(), sleep.map(Duration::from_millis));
            model.reported = winner;
        }
        Op::Clear => {
            q.clear();
            model.entries.clear();
        }
        Op::Reboot(origin) => {
            let restored = Topq::from_snapshot(Clock::at(origin), q.snapshot());
            assert_eq!(restored.is_err(), model.valid().any(|(_, entry)| entry.ticks_left(now) == Some(255)));
            if let Ok(restored) = restored {
                *q = restored;
                model.prune();
                model.reported = None;
                for entry in model.entries.values_mut() {
                    (entry.start, entry.timeout) = (now, entry.ticks_left(now).map(|left| left as u8));
                }
            }
        }
    }
}

fn assert_same<const N: usize>(q: &Topq<usize, u8, Clock, N>, model: &Model) {
    let pair = |entry: &TopqItem<usize, u8, Clock>| (entry.prio, entry.item);
    let stored = model.entries.iter().rev().map(|(&prio, entry)| (prio, entry.value, entry.timeout.is_none()));
    assert!(q.iter().map(|entry| (entry.prio, entry.item, entry.is_forever())).eq(stored));
    assert_eq!((q.len(), q.is_empty()), (model.entries.len(), model.entries.is_empty()));

    let valid: Vec<_> = model.valid().map(|(prio, entry)| (prio, entry.value)).collect();
    assert_eq!(q.iter_valid().map(pair).collect::<Vec<_>>(), valid);
    assert!(q.iter_valid().rev().map(pair).eq(valid.iter().rev().copied()));
    assert_eq!(q.get_item().map(pair), valid.first().copied());
    assert_eq!(q.get_data(), valid.first().map(|(_, value)| value));
    for prio in 0..12 {
        assert_eq!(q.get(&prio).map(pair), valid.iter().copied().find(|entry| entry.0 == prio));
    }
}

fn follows_the_model<const N: usize>(ops: Vec<Op>) {
    let mut q = Topq::<usize, u8, Clock, N>::default();
    let mut model = Model::default();
    for (value, op) in ops.into_iter().enumerate() {
        apply(op, value, &mut q, &mut model);
        assert_same(&q, &model);
    }
}

#[test]
fn every_capacity_follows_the_model() {
    let properties: [fn(Vec<Op>); 5] = [
        follows_the_model::<0>,
        follows_the_model::<1>,
        follows_the_model::<2>,
        follows_the_model::<4>,
        follows_the_model::<12>,
    ];
    for (seed, property) in (1..).zip(properties) {
        QuickCheck::new().rng(Gen::from_size_and_seed(400, seed)).tests(1000).quickcheck(property);
    }
}
