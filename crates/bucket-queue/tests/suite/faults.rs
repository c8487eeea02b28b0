//! Kinds of fault that users of other bucket queues have met, on both queues and every config.

use crate::support::configs;
use bucket_queue::{AddressableQueue, BucketQueue, Config, PopOrder};

/// Pushes `first`, pops one and peeks, pushes `then`, and expects the rest to come out sorted.
#[track_caller]
fn assert_sorted(first: &[u64], then: &[u64]) {
    let mut expected = first.to_vec();
    expected.sort_unstable();
    expected.extend(then);
    expected[1..].sort_unstable();

    macro_rules! pops {
        ($queue:expr) => {{
            let mut queue = $queue;
            first.iter().for_each(|&priority| _ = queue.push(priority, priority));
            let popped = queue.pop();
            assert_eq!(queue.peek().is_some(), first.len() > 1);
            then.iter().for_each(|&priority| _ = queue.push(priority, priority));
            Vec::from_iter(popped.into_iter().chain(queue))
        }};
    }
    let expected = Vec::from_iter(expected.into_iter().map(|priority| (priority, priority)));
    for config in configs() {
        assert_eq!(pops!(BucketQueue::with_config(config)), expected, "{config:?}");
        assert_eq!(pops!(AddressableQueue::with_config(config)), expected, "{config:?}");
    }
}

#[test]
fn a_span_that_is_too_small_keeps_the_order() {
    assert_sorted(&[0, 100, 5], &[]);
}

#[test]
fn a_push_below_the_last_pop_comes_first() {
    assert_sorted(&[9], &[10, 8]);
    assert_sorted(&[1 << 40, (1 << 40) + 1], &[10, 8]);
}

#[test]
fn peeking_does_not_move_the_floor() {
    assert_sorted(&[1, 9], &[4]);
}

#[test]
fn max_is_an_ordinary_priority() {
    assert_sorted(&[&[7; 20][..], &[u64::MAX; 3], &[0]].concat(), &[]);
    assert_sorted(&[u64::MAX, u64::MAX, u64::MAX - 1], &[0, u64::MAX]);
}

#[test]
fn far_entries_come_back_in_order() {
    assert_sorted(&[0, (1 << 24) + 1, 1 << 24, 1 << 40], &[]);
    assert_sorted(&[0, (1 << 24) + 1, 1 << 40], &[1 << 24, (1 << 24) + 2]);
}

#[test]
fn decrease_key_crosses_the_edge_of_a_bucket() {
    for config in configs() {
        let mut queue = AddressableQueue::with_config(config);
        let handles = Vec::from_iter((1..200).map(|n| (n, queue.push(n * 64, n))));
        for (n, handle) in handles {
            assert_eq!(queue.change_priority(handle, n * 64 - 1), Some(n * 64));
        }
        assert!(queue.into_iter().eq((1..200).map(|n| (n * 64 - 1, n))), "{config:?}");
    }
}

#[test]
fn the_order_survives_any_removal() {
    let priorities = [1, 50, 2, 51, 52, 3, 4];
    for config in configs() {
        let mut queue = AddressableQueue::with_config(config);
        for (handle, removed) in priorities.map(|priority| (queue.push(priority, ()), priority)) {
            let mut copy = queue.clone();
            assert_eq!(copy.remove(handle), Some((removed, ())));
            let expected = [1, 2, 3, 4, 50, 51, 52].into_iter().filter(|&priority| priority != removed);
            assert!(copy.into_iter().map(|(priority, ())| priority).eq(expected));
        }
    }
}

#[test]
fn equals_take_turns_unless_lifo_is_asked_for() {
    for (order, expected) in [(PopOrder::Fifo, "aba"), (PopOrder::Lifo, "bba")] {
        let mut queue = BucketQueue::with_config(Config::new().pop_order(order));
        queue.extend([(1, 'a'), (1, 'b')]);
        let (_, first) = queue.pop().unwrap();
        queue.push(1, first);
        assert_eq!(String::from_iter([first].into_iter().chain(queue.drain().map(|entry| entry.1))), expected);
    }
}

#[test]
fn appended_ties_keep_their_order_and_count_as_newer() {
    use PopOrder::{Fifo, Lifo};
    for len in [2, 600] {
        let filled = |order, values: std::ops::Range<u32>| {
            let mut queue = BucketQueue::with_config(Config::new().pop_order(order));
            queue.extend(values.map(|value| (value % 2, value)));
            queue
        };
        for (order, other_order) in [(Fifo, Fifo), (Fifo, Lifo), (Lifo, Fifo), (Lifo, Lifo)] {
            let (mut queue, mut other) = (filled(order, 0..2 * len), filled(other_order, 2 * len..4 * len));
            let [old, new] = [&queue, &other].map(|queue| Vec::from_iter(queue.clone()));
            let mut expected = if order == Fifo { [old, new] } else { [new, old] }.concat();
            expected.sort_by_key(|&(priority, _)| priority);
            queue.append(&mut other);
            assert_eq!(
                (Vec::from_iter(queue), other.len(), other.config().get_pop_order()),
                (expected, 0, other_order)
            );
        }
    }
}

#[test]
fn an_empty_queue_answers_every_call() {
    for config in configs() {
        let mut queue = BucketQueue::<i8, String>::with_config(config);
        let mut addressable = AddressableQueue::<i8, String>::with_config(config);
        for _ in 0..2 {
            assert_eq!((queue.pop(), queue.pop_if(|_, _| unreachable!())), (None, None));
            assert_eq!((addressable.pop(), addressable.pop_if(|_, _| unreachable!())), (None, None));
            assert_eq!((queue.peek(), addressable.peek(), addressable.peek_handle()), (None, None, None));
            assert_eq!((queue.iter().count(), queue.drain().count(), addressable.iter().count()), (0, 0, 0));
            queue.retain(|_, _| unreachable!());
            addressable.retain(|_, _, _| unreachable!());
            queue.shrink_to_fit();
            addressable.shrink_to_fit();
            assert_eq!((queue.len(), addressable.len()), (0, 0));
            assert!(queue.clone().is_empty() && addressable.clone().is_empty());

            queue.push(1, String::new());
            addressable.push(1, String::new());
            queue.clear();
            addressable.clear();
        }
    }
}

#[test]
#[should_panic = "the span must be at least 1"]
fn a_span_of_zero_panics() {
    BucketQueue::<u8, ()>::with_span(0);
}
