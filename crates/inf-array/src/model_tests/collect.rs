//! Collecting entries in any order, on both sides of the sizes at which batches are sorted and merged.

use std::collections::BTreeMap;
use std::vec::Vec;

use fastrand::Rng;

use crate::store::Store;
use crate::tuning::BATCH;

#[test]
fn collect_agrees_with_a_map_wherever_the_order_breaks() {
    let rng = &mut Rng::with_seed(1);
    let lengths: &[usize] = if cfg!(miri) { &[2, BATCH + 1] } else { &[0, 2, 40, BATCH, BATCH + 1, 12 * BATCH] };
    for &sorted in lengths {
        for &shuffled in lengths {
            // The narrowest range is mostly repeats, and the widest has none.
            for width in [100, 10_000, 1 << 20, u64::MAX] {
                let mut indices = Vec::from_iter((0..sorted).map(|_| rng.u64(..width)));
                indices.sort_unstable();
                indices.dedup();
                indices.extend((0..shuffled).map(|_| rng.u64(..width)));
                let entries = || indices.iter().copied().zip(0..);
                let store: Store<u32> = Store::collect(entries());
                store.check();
                assert!(store.into_owned().eq(BTreeMap::from_iter(entries())), "{sorted}, {shuffled} below {width}");
            }
        }
    }
}
