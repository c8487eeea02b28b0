//! The calls that a random script is made of.

use quickcheck::{Arbitrary, Gen};

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Wait(u8),
    Insert(u8, u8),
    TryInsert(u8, Option<u8>),
    TryInsertIfRoom(u8, u8),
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
            22..32 => Op::TryInsert(prio, Some(ticks)),
            32..38 => Op::TryInsertIfRoom(prio, ticks),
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
