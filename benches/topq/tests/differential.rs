//! Our answers and stored entries against those of topq 0.2.0, on the calls that it gets right.

use bench_topq::{Ours, Peer, Queue, TIME, U4, U16, U64};

/// `priorities` may exceed the capacity. Timeouts are above 0, and the values need no drop.
fn compare<A: Queue, B: Queue>(capacity: u8, priorities: u8) {
    for seed in 0..100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // Every run crosses the wrap.
        TIME.set(u32::MAX - rng.u32(..200));
        let (mut ours, mut peer) = (A::new(), B::new());
        for step in 0..2000 {
            let call = rng.u8(..8);
            // When 0.2.0 is full, it is right only if nothing in it has expired.
            if call == 0 || (call >= 3 && priorities > capacity) {
                ours.prune();
                peer.prune();
            }
            match call {
                0 => {}
                1 | 2 => TIME.set(TIME.get().wrapping_add(rng.u32(..4))),
                _ => {
                    let (prio, ticks) = (rng.u8(..priorities), rng.u32(1..=4 * u32::from(capacity)));
                    ours.insert(step, prio, ticks);
                    peer.insert(step, prio, ticks);
                }
            }
            assert_eq!(ours.get_data(), peer.get_data(), "seed {seed}, step {step}");
            assert_eq!(ours.entries(), peer.entries(), "seed {seed}, step {step}");
        }
    }
}

fn compare_each_capacity(priorities_per_slot: u8) {
    compare::<Ours<4>, Peer<U4>>(4, 4 * priorities_per_slot);
    compare::<Ours<16>, Peer<U16>>(16, 16 * priorities_per_slot);
    compare::<Ours<64>, Peer<U64>>(64, 64 * priorities_per_slot);
}

#[test]
fn they_agree_while_every_priority_has_a_slot() {
    compare_each_capacity(1);
}

#[test]
fn they_evict_and_refuse_alike_once_pruned() {
    compare_each_capacity(3);
}
