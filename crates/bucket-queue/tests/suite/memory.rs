//! Memory follows the entries, counted exactly.

use crate::support::{configs, scrambled};
use allocation_counter::measure;
use bucket_queue::{AddressableQueue, BucketQueue, Config};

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
        let config = Config::new().span(u64::MAX).initial_bucket_capacity(usize::MAX);
        let plain = measure(|| BucketQueue::with_config(config).push(1, value()));
        plain.bytes_max.max(measure(|| _ = AddressableQueue::with_config(config).push(1, value())).bytes_max)
    }
    for bytes in [peak(|| ()), peak(|| 0u8), peak(|| 0u64), peak(|| [0u8; 33]), peak(|| [0u8; 1 << 16])] {
        assert!(bytes <= 16 << 20, "{bytes}");
    }
}

#[test]
fn a_million_u32_entries_take_under_8_bytes_each() {
    let mut queue = BucketQueue::with_span(4096);
    let bytes = measure(|| queue.extend((0..1_000_000).map(|n| (scrambled(n) as u32 % 4096, n as u32)))).bytes_current;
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
                queue.push(0, 0);
                for step in 0..5000 {
                    let (now, _) = queue.pop().unwrap();
                    queue.push(now + scrambled(step) % 3000, step);
                    queue.push(now + (scrambled(step) >> (step % 48)), step);
                }
            };
            (0..$searches_to_settle).for_each(|_| search());
            assert_eq!(measure(search).count_total, 0, "{:?}", $config);
        };
    }
    for (index, config) in configs().enumerate() {
        let searches_to_settle = if index < 2 { 3 } else { 1 };
        check!(BucketQueue, config, searches_to_settle);
        check!(AddressableQueue, config, searches_to_settle);
    }
}

#[test]
fn few_entries_take_little_memory_whatever_their_priorities() {
    for spread in [100, 10_000, 1_000_000, 1 << 40] {
        let plain = measure(|| {
            let mut queue = BucketQueue::from_iter((0..10).map(|n| (n, n)));
            for step in 0..100_000 {
                let (now, value) = queue.pop().unwrap();
                queue.push(now + scrambled(step) % spread, value);
            }
        });
        let changed = measure(|| {
            let mut queue = AddressableQueue::new();
            let handles = Vec::from_iter((0..10).map(|n| queue.push(n, n)));
            for step in 0..1_000_000 {
                queue.change_priority(handles[step as usize % 10], scrambled(step) % spread).unwrap();
            }
        });
        assert!(plain.bytes_max.max(changed.bytes_max) < 8192, "{spread}: {plain:?} {changed:?}");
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
