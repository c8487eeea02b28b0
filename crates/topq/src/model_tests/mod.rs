//! Random calls on an 8-bit clock, where wraps are common, against a map on a clock that never wraps.

#[cfg(feature = "async")]
mod executor;
mod mux;
mod reference;
mod script;
#[cfg(feature = "async")]
mod watching;

use std::{cell::Cell, rc::Rc, time::Duration, vec::Vec};

use quickcheck::{Gen, QuickCheck};

use self::{reference::Model, script::Op};
use crate::{Status, Timer, Topq, TopqItem};

/// Its clones show the same time.
#[derive(Clone, Default)]
struct Clock(Rc<Cell<u8>>);

impl Timer for Clock {
    type Time = u8;
    const TICKS_PER_SECOND: u32 = 1000;

    fn now(&self) -> u8 {
        self.0.get()
    }

    fn wrapping_add(time: &u8, offset: &u8) -> u8 {
        time.wrapping_add(*offset)
    }
}

fn apply<const N: usize>(op: Op, value: usize, q: &mut Topq<usize, u8, Clock, N>, model: &mut Model) {
    let now = model.now;
    match op {
        Op::Wait(ticks) => {
            model.now += u64::from(ticks);
            q.timer().0.update(|time| time.wrapping_add(ticks));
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
        Op::TryInsertIfRoom(prio, ticks) => {
            let result = q.try_insert_if_room(value, prio, ticks);
            let result = result.map(|left| left.map(|entry| entry.item)).map_err(|full| full.into_inner());
            let has_room = model.entries.contains_key(&prio) || model.valid().count() < N;
            assert_eq!(result, if has_room { model.insert(N, value, prio, Some(ticks)) } else { Err(value) });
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
            let sleep = winner.and_then(|entry| entry.ticks_to_deadline(now)).map(|ticks| ticks as u64);
            let winner = winner.map(|entry| entry.value);
            let q_now = q.now();
            let status = q.update();
            assert_eq!(status.winner.map(|entry| entry.item), winner);
            assert_eq!(status.changed, winner != model.reported);
            assert_deadlines(&status, q_now, model);
            assert_eq!(status.time_until_change(), sleep.map(Duration::from_millis));
            model.reported = winner;
        }
        Op::Clear => {
            q.clear();
            model.entries.clear();
        }
        Op::Reboot(origin) => {
            let restored = Topq::from_snapshot(Clock(Rc::new(origin.into())), q.snapshot());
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

fn assert_deadlines(status: &Status<'_, usize, u8, Clock>, now: u8, model: &Model) {
    let deadlines = || model.valid().map(|(_, command)| command.ticks_to_deadline(model.now));
    let reading = |ticks: i32| now.wrapping_add(ticks as u8);
    assert_eq!(status.deadline(), deadlines().next().flatten().map(reading));
    assert_eq!(status.next_expiry(), deadlines().flatten().min().map(reading));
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
    let status = q.status();
    assert_eq!(status.winner.map(pair), valid.first().copied());
    assert_eq!(status.changed, valid.first().map(|&(_, value)| value) != model.reported);
    assert_deadlines(&status, q.now(), model);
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
