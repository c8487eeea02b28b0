//! Memory follows the entries, counted exactly.

use crate::support::configs;
use allocation_counter::measure;
use bucket_queue::{AddressableQueue, BucketHeap, BucketQueue, Config, IndexedQueue, OrderHint};
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[test]
fn a_queue_allocates_nothing_before_its_first_push() {
    for config in configs() {
        let queues = || (BucketQueue::<u8, u8>::with_config(config), AddressableQueue::<u8, u8>::with_config(config));
        assert_eq!(measure(|| drop(queues())).count_total, 0);
    }
}

#[test]
fn no_config_takes_more_than_16_mib() {
    fn peak<V>(value: impl Fn() -> V) -> u64 {
        let widest = Config::new().span(1 << 20).initial_bucket_capacity(usize::MAX);
        let plain = measure(|| BucketQueue::with_config(widest).extend((0..20).map(|n| (n, value()))));
        let addressable = measure(|| {
            let mut queue = AddressableQueue::with_config(widest);
            (0..20).for_each(|n| _ = queue.push(n, value()));
        });
        assert!(plain.bytes_max.min(addressable.bytes_max) > 4 << 20, "the window never opened");
        plain.bytes_max.max(addressable.bytes_max)
    }
    for bytes in [peak(|| ()), peak(|| 0u8), peak(|| 0u64), peak(|| [0u8; 33]), peak(|| [0u8; 1 << 16])] {
        assert!(bytes <= 16 << 20, "{bytes}");
    }
}

#[test]
fn a_million_u32_entries_take_under_8_bytes_each() {
    let (mut queue, mut rng) = (BucketQueue::with_span(4096), Rng::with_seed(1));
    let bytes = measure(|| queue.extend((0..1_000_000).map(|n| (rng.u32(..4096), n)))).bytes_current;
    assert!((4_000_000..8_000_000).contains(&bytes), "{bytes}");
    let freed = measure(|| {
        queue.clear();
        queue.shrink_to_fit();
    });
    assert_eq!(freed.bytes_current, -bytes);
}

#[test]
fn shrinking_leaves_only_what_the_entries_need() {
    for gap in [1, 100, 1_000_000] {
        let mut queue = BucketQueue::with_span(1 << 20);
        let held = measure(|| {
            queue.extend((0..100_000u64).map(|n| (n * gap, n)));
            queue.retain(|priority, _| priority <= gap);
            queue.shrink_to_fit();
        });
        assert!(held.bytes_current < 512, "{held:?}");
        assert!(queue.into_iter().eq([(0, 0), (gap, 1)]));

        let mut queue = AddressableQueue::with_span(1 << 20);
        let held = measure(|| {
            _ = (queue.push(0, ()), queue.push(gap, ()));
            queue.shrink_to_fit();
        });
        assert!(held.bytes_current < 512, "{held:?}");
    }
}

#[test]
fn a_repeated_search_allocates_nothing() {
    macro_rules! check {
        ($type:ident, $config:expr, $searches_to_settle:expr) => {
            let mut queue = $type::with_config($config);
            let mut search = || {
                queue.clear();
                let mut rng = Rng::with_seed(1);
                queue.push(0, 0);
                for step in 0..5000 {
                    let (now, _) = queue.pop().unwrap();
                    queue.push(now + rng.u64(..3000), step);
                    queue.push(now + (rng.u64(..1 << 48) >> (step % 48)), step);
                }
            };
            (0..$searches_to_settle).for_each(|_| search());
            assert_eq!(measure(search).count_total, 0, "{:?}", $config);
        };
    }
    for config in configs() {
        let searches_to_settle = if config.get_span().is_none_or(|span| span > 1 << 20) { 3 } else { 1 };
        check!(BucketQueue, config, searches_to_settle);
        check!(AddressableQueue, config, searches_to_settle);
    }
}

/// The most bytes that any of the queues takes while it holds this many entries, with steps of many kinds in turn.
fn peak_while_holding(config: Config, entries: u32) -> u64 {
    let mut rng = Rng::with_seed(1);
    let mut steps = Vec::new();
    for spread in [100, 1000, 2000, 10_000, 1_000_000, 1 << 40, 1000] {
        steps.extend((0..5000).map(|_| rng.u64(..spread)));
    }
    steps.extend((0..5000).map(|_| rng.u64(..1 << 50) >> rng.u32(..50)));
    macro_rules! peak {
        ($type:ident, $value:ty) => {{
            let peak = measure(|| {
                let mut queue = $type::with_config(config);
                (0..entries).for_each(|n| _ = queue.push(u64::from(n), n as $value));
                for step in &steps {
                    let (now, value) = queue.pop().unwrap();
                    queue.push(now + step, value);
                }
            });
            peak.bytes_max
        }};
    }
    peak!(BucketQueue, u32).max(peak!(AddressableQueue, u32)).max(peak!(IndexedQueue, usize))
}

#[test]
fn up_to_16_entries_take_under_2_kib_whatever_the_span() {
    for config in configs().chain([1001, 1 << 20].map(|span| Config::new().span(span))) {
        let peaks = [1, 16].map(|entries| peak_while_holding(config, entries));
        assert!(peaks.iter().all(|&peak| peak < 2 << 10), "{config:?}: {peaks:?}");
    }
}

#[test]
fn up_to_100_entries_take_under_32_kib_without_a_span() {
    for config in configs().take(2) {
        let peaks = [17, 41, 64, 100].map(|entries| peak_while_holding(config, entries));
        assert!(peaks.iter().all(|&peak| peak < 32 << 10), "{config:?}: {peaks:?}");
    }
}

#[test]
fn a_short_queue_takes_at_most_three_times_the_memory_of_a_binary_heap() {
    // It takes 16 bytes on every target, as a pair with a `u32` does on 64-bit ones.
    type Item = (Reverse<u64>, u64);
    for (entries, spread) in
        [1, 4, 10, 32, 40, 100, 300, 1000].into_iter().flat_map(|len| [(len, 60_000), (len, 1 << 40)])
    {
        // Each queue is filled, and then ten times as many entries pass through it.
        macro_rules! held {
            ($queue:ident = $new:expr, |$time:ident| $push:expr, $pop:expr) => {{
                let (mut $queue, mut rng) = ($new, Rng::with_seed(1));
                let held = measure(|| {
                    for step in 0..11 * entries {
                        let $time: u64 = if step < entries { 0 } else { $pop } + rng.u64(..spread);
                        $push;
                    }
                });
                held.bytes_current
            }};
        }
        let std =
            held!(heap = BinaryHeap::<Item>::new(), |time| heap.push((Reverse(time), 0)), heap.pop().unwrap().0.0);
        let queue =
            held!(queue = BucketQueue::<u64, u32>::new(), |time| queue.push(time, 0u32), queue.pop().unwrap().0);
        assert!(queue <= 3 * std + 256, "{entries} below {spread}: {queue}, and std {std}");
    }
}

#[test]
fn a_reserve_saves_most_allocations() {
    let allocations = |mut queue: BucketQueue<f64, u32>| {
        let mut rng = Rng::with_seed(1);
        measure(|| queue.extend((0..100_000).map(|value| (rng.f64(), value)))).count_total
    };
    let mut long = BucketQueue::from_iter((0..100).map(|value| (0.5, value)));
    long.reserve(100_000);
    let [plain, reserved, reserved_later] =
        [BucketQueue::new(), BucketQueue::with_capacity(100_000), long].map(allocations);
    assert!(2 * reserved.max(reserved_later) < plain, "{plain}, {reserved}, {reserved_later}");
}

#[test]
fn a_heap_that_is_cleared_and_used_again_allocates_nothing() {
    let mut heap = BucketHeap::new();
    let mut search = || {
        heap.clear();
        let mut rng = Rng::with_seed(1);
        heap.extend((0..5000).map(|tie| (rng.u64(..) >> rng.u32(..64), tie)));
        (0..4000).for_each(|_| _ = heap.pop());
    };
    search();
    assert_eq!(measure(search).count_total, 0);
}

/// Fills a heap, lets twice as many items pass through it and empties it, and weighs it after each call.
fn assert_heap_is_small<T: Ord + OrderHint>(len: usize, item: impl Fn(u64) -> T) {
    let std = (len.next_power_of_two().max(4) * size_of::<T>()) as i64;
    let most = if len < 10_000 { std * 7 / 2 + 2048 } else { 2 * std };
    for spread in [1, 3, 200, 1 << 20] {
        let (mut heap, mut rng, mut held) = (BucketHeap::new(), Rng::with_seed(1), 0);
        for step in 0..4 * len {
            let call = measure(|| {
                (step >= len).then(|| heap.pop());
                (step < 3 * len).then(|| heap.push(item(!(rng.u64(..spread) + spread * step as u64 / len as u64))));
            });
            held += call.bytes_current;
            assert!(held <= if len == 1 { 256 } else { most }, "{held} for {len} items of {} bytes", size_of::<T>());
        }
        assert_eq!(measure(|| heap.shrink_to_fit()).bytes_current, -held);
    }
}

#[test]
fn a_heap_takes_a_small_multiple_of_the_memory_of_a_binary_heap() {
    for len in [1, 4, 16, 32, 64, 256, 1024, 16_384] {
        assert_heap_is_small(len, |number| number as u8);
        assert_heap_is_small(len, |number| number as u32);
        assert_heap_is_small(len, |number| (number, [0u64; 24]));
    }
}

#[test]
fn a_heap_that_shrinks_with_its_length_gives_the_memory_back() {
    let mut heap = BucketHeap::new();
    let held = measure(|| {
        heap.extend((0..20_000u64).map(|number| number * 7919 % 20_000));
        while heap.len() > 100 {
            heap.pop();
            heap.shrink_to(2 * heap.len());
        }
    });
    assert!(held.bytes_current <= 200 * 8 * 7 / 2 + 2048 && held.count_total < 1000, "{held:?}");
}

#[test]
fn clone_from_reuses_the_memory_of_a_heap() {
    let source = BucketHeap::from_iter(0..5000);
    let mut copy = source.clone();
    assert_eq!(measure(|| copy.clone_from(&source)).count_total, 0);
}

#[test]
fn a_float_entry_takes_under_24_bytes_also_after_ten_turnovers() {
    for entries in [70_000, 100_000] {
        let (mut queue, mut rng) = (BucketQueue::new(), Rng::with_seed(1));
        let held = measure(|| {
            queue.extend((0..entries).map(|value: u32| (rng.f64(), value)));
            for _ in 0..10 * entries {
                let (now, value) = queue.pop().unwrap();
                queue.push(now + rng.f64(), value);
            }
        });
        assert!((12..24).contains(&(held.bytes_current / i64::from(entries))), "{held:?}");
    }
}

#[test]
fn pushes_far_below_a_crowd_take_memory_only_for_themselves() {
    let mut queue = BucketQueue::with_span(4096);
    queue.extend((0..1_000_000).map(|n| ((1 << 30) + n % 4096, n)));
    let pushed = measure(|| queue.extend((0..100_000u32).map(|n| (n % 4096, n))));
    assert!(pushed.bytes_current < 24 * 100_000, "{pushed:?}");
}

#[test]
fn a_queue_with_handles_that_was_emptied_shrinks_to_4_bytes_a_slot() {
    const SLOTS: u32 = 200_000;
    let exits: [fn(&mut AddressableQueue<u32, u32>); 2] =
        [|queue| while queue.pop().is_some() {}, |queue| queue.clear()];
    for leave in exits {
        let mut queue = AddressableQueue::new();
        let held = measure(|| {
            (0..SLOTS).for_each(|n| _ = queue.push(n, n));
            leave(&mut queue);
            queue.push(1, 1);
            queue.shrink_to_fit();
        });
        assert!(held.bytes_current < i64::from(4 * SLOTS) + 512, "{held:?}");
        assert!(measure(|| drop(queue.clone())).bytes_total < u64::from(4 * SLOTS) + 512);
    }
}

#[test]
fn a_crowd_that_visits_every_bucket_takes_its_memory_along() {
    let peak = measure(|| {
        let mut queue = BucketQueue::with_config(Config::new().span(256).initial_bucket_capacity(0));
        queue.extend((0..1000).map(|n| (0, n)));
        while let Some((now, value)) = queue.pop_if(|now, _| now < 256) {
            queue.push(now + 1, value);
        }
    });
    assert!(peak.bytes_max < 20_000, "{peak:?}");
}
