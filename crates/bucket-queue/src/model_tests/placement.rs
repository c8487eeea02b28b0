//! The window goes where the work is, and the keys that it can cover get its buckets.

use super::std::vec::Vec;
use crate::{AddressableQueue, BucketQueue, Config};
use fastrand::Rng;

#[test]
fn keys_within_the_span_all_reach_the_ring_in_any_push_order() {
    for span in [1, 2, 63, 64, 65, 4097, 1 << 18, 1 << 20] {
        let mut rng = Rng::with_seed(span);
        let mut queue = BucketQueue::with_span(span);
        for base in [1 << 40, 0, u64::MAX - (span - 1), span / 2] {
            let random = (0..500).map(|_| rng.u64(..span));
            let mut keys = Vec::from_iter([span - 1, 0].into_iter().chain(random).map(|offset| base + offset));
            queue.extend(keys.iter().map(|&key| (key, ())));
            assert_eq!(queue.tiers.parts().in_levels(), 16, "only those that came before the window opened");
            keys.sort_unstable();
            assert!(queue.drain().map(|(key, ())| key).eq(keys));
        }
    }
}

#[test]
fn the_ring_returns_to_the_work_after_a_sentinel_and_finds_its_span() {
    for config in [Config::new(), Config::new().span(5000)] {
        let mut queue = BucketQueue::with_config(config);
        queue.extend([u64::MAX].into_iter().chain(0..400).map(|key| (key, ())));
        for step in 0..10_000 {
            let (now, ()) = queue.pop().unwrap();
            queue.push(now + step * 7919 % 5000, ());
        }
        let parts = queue.tiers.parts();
        assert_eq!((parts.in_levels(), parts.width), (1, 8192));
    }
}

#[test]
fn floats_get_no_window() {
    let mut rng = Rng::with_seed(1);
    let queue = BucketQueue::from_iter((0..10_000).map(|_| (rng.f64(), ())));
    assert_eq!(queue.tiers.parts().width, 0);
}

#[test]
fn a_window_that_most_pushes_miss_is_closed() {
    let mut rng = Rng::with_seed(1);
    let mut queue = BucketQueue::from_iter((0..2000).map(|_| (0.0, ())));
    assert!(queue.tiers.parts().width > 0);
    queue.extend((0..1000).map(|_| (rng.f64(), ())));
    assert_eq!(queue.tiers.parts().width, 0);
}

#[test]
fn entries_that_walk_downwards_take_the_window_along() {
    for span in [2, 64, 100, 1 << 14] {
        let mut queue = AddressableQueue::with_span(span);
        (0..20).for_each(|_| _ = queue.push(0, ()));
        while queue.pop().is_some() {}
        let step = span / 2;
        let handles = [queue.push(1000 * span + step, ()), queue.push(1000 * span, ())];
        for turn in 1..1000 {
            queue.change_priority(handles[(turn as usize + 1) % 2], 1000 * span - turn * step);
            assert_eq!(queue.engine.parts().ring.len(), 2);
        }
    }
}

#[test]
fn a_sentinel_is_evicted_as_soon_in_every_round() {
    let mut queue = BucketQueue::with_span(256);
    for _ in 0..20 {
        queue.extend([u64::MAX].into_iter().chain(0..200).map(|key| (key, ())));
        assert!(queue.tiers.parts().in_levels() <= 17);
        while queue.pop().is_some() {}
    }
}

#[test]
fn a_crowded_ring_stays_where_it_is() {
    let mut queue = BucketQueue::with_span(4096);
    queue.extend((0..100_000).map(|n| ((1 << 30) + n % 4096, ())));
    let crowd = queue.tiers.parts().ring.len();
    queue.extend((0..100_000u32).map(|n| (n % 4096, ())));
    let ring = queue.tiers.parts().ring;
    assert_eq!((ring.len(), ring[0]), (crowd, 1 << 30));
}

#[cfg(feature = "serde")]
#[test]
fn a_loaded_queue_has_its_entries_in_the_ring_again() {
    let mut rng = Rng::with_seed(1);
    let mut queue = BucketQueue::with_span(1 << 20);
    queue.extend(
        [0, u64::MAX].into_iter().chain((0..100_000).map(|_| (1 << 30) + rng.u64(..1 << 20))).map(|key| (key, ())),
    );
    let loaded: BucketQueue<u64, ()> = postcard::from_bytes(&postcard::to_allocvec(&queue).unwrap()).unwrap();
    assert_eq!(loaded.tiers.parts().in_levels(), 2);
}
