//! What is particular to the queue by id.

use crate::support::configs;
use allocation_counter::measure;
use bucket_queue::IndexedQueue;
use std::cmp::Reverse;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn an_id_comes_back_as_new_however_it_left() {
    let exits: [fn(&mut IndexedQueue<u32>); 5] = [
        |queue| _ = queue.drain().nth(3),
        |queue| queue.retain(|_, _| false),
        |queue| while queue.pop().is_some() {},
        |queue| (0..500).for_each(|id| _ = queue.remove(id)),
        IndexedQueue::clear,
    ];
    for (config, leave) in configs().flat_map(|config| exits.map(|exit| (config, exit))) {
        let mut queue = IndexedQueue::with_config(config);
        for step in [1, 1 << 20, 3] {
            assert!((0..500).all(|id| queue.push(id * step, id as usize).is_none()));
            leave(&mut queue);
            assert!(queue.is_empty() && (0..500).all(|id| queue.priority(id).is_none()));
        }
    }
}

#[test]
fn a_collected_id_takes_its_last_priority() {
    let mut queue = IndexedQueue::from_iter([(5, 1), (7, 2), (9, 1)]);
    queue.extend([(8, 3), (6, 2)]);
    assert!(queue.drain().eq([(6, 2), (8, 3), (9, 1)]));
}

#[test]
fn few_ids_among_many_that_have_left_are_all_visited() {
    let mut queue = IndexedQueue::from_iter((0..1000).map(|id| (id as u64, id)));
    for kept in [1000, 100, 3] {
        queue.retain(|_, id| id < kept);
        let mut ids = Vec::from_iter(queue.iter().map(|(_, id)| id));
        ids.sort_unstable();
        assert_eq!((queue.iter().len(), ids), (kept, Vec::from_iter(0..kept)));
    }
}

#[test]
fn smaller_means_popped_sooner() {
    let mut queue = IndexedQueue::new();
    queue.push(Reverse(1.0), 0);
    assert_eq!([0.5, 2.0].map(|score| queue.push_if_smaller(Reverse(score), 0)), [false, true]);
    assert_eq!(format!("{queue:?}"), "[(Reverse(2.0), 0)]");
}

#[test]
fn lookups_take_any_id_and_allocate_nothing() {
    let mut queue = IndexedQueue::new();
    queue.push(1, 0);
    let looked_up = measure(|| {
        for id in [1, u32::MAX as usize, (1u64 << 32).try_into().unwrap_or(2), usize::MAX] {
            assert_eq!((queue.priority(id), queue.remove(id)), (None, None));
        }
    });
    assert_eq!((looked_up.count_total, queue.len()), (0, 1));
}

#[test]
fn a_push_past_the_largest_id_panics_before_it_allocates() {
    let mut queue = IndexedQueue::new();
    queue.push(1, 0);
    for id in [u32::MAX as usize - 2047, usize::MAX] {
        let refused = measure(|| {
            let panic = catch_unwind(AssertUnwindSafe(|| queue.push_if_smaller(0, id))).unwrap_err();
            assert_eq!(
                panic.downcast_ref(),
                Some(&format!("the queue has no room for id {id}: the largest is 4294965247"))
            );
        });
        // The rest is for the panic's message and backtrace.
        assert!(refused.bytes_max < 1 << 30, "{refused:?}");
    }
    assert_eq!(Vec::from_iter(&queue), [(1, 0)]);
}

#[test]
#[cfg_attr(miri, ignore = "it takes a large queue")]
fn memory_follows_the_largest_id() {
    let mut queue = IndexedQueue::new();
    let pushed = measure(|| _ = [9, 99_999].map(|id| queue.push(1.5, id))).bytes_current;
    assert!((400_000..401_000).contains(&pushed), "{pushed}");
    queue.remove(99_999);
    assert!(pushed + measure(|| queue.shrink_to_fit()).bytes_current < 256);
    assert_eq!(queue.pop(), Some((1.5, 9)));
}

#[test]
#[cfg_attr(miri, ignore = "it takes a large queue")]
fn a_search_takes_memory_for_its_ids_and_for_the_few_that_it_holds() {
    let mut queue = IndexedQueue::new();
    let searched = measure(|| {
        for id in (0..100_000).rev() {
            queue.push(id * 7919 % 1000, id as usize);
            if queue.len() > 100 {
                queue.pop();
            }
        }
    });
    assert!(searched.bytes_current < 400_000 + 32 * 1024, "{searched:?}");
}

#[test]
#[cfg_attr(miri, ignore = "it takes a large queue")]
fn shrinking_gives_back_the_slots_of_entries_that_left() {
    let mut queue = IndexedQueue::new();
    let held = measure(|| {
        (0..100_000).rev().for_each(|id| _ = queue.push(id, id as usize));
        (2..100_000).for_each(|id| _ = queue.remove(id));
        queue.shrink_to_fit();
    });
    assert!(held.bytes_current < 256, "{held:?}");
    assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some((0, 0)), Some((1, 1)), None]);
}

#[test]
fn with_capacity_takes_the_table_at_once_and_contains_follows_the_queue() {
    let mut queue = IndexedQueue::with_capacity(100_000);
    let pushed = allocation_counter::measure(|| _ = queue.push(1u8, 99_999));
    assert!(pushed.bytes_total < 1000, "{pushed:?}");
    queue.push(2, 100_000);
    assert_eq!([0, 99_999, 100_000, usize::MAX].map(|id| queue.contains(id)), [false, true, true, false]);
    queue.pop();
    assert_eq!([99_999, 100_000].map(|id| queue.contains(id)), [false, true]);
}
