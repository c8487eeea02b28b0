//! Appending, empty queues and a span of 0. The faults of the window and the buckets are in
//! `src/model_tests/faults.rs`.

use crate::support::configs;
use bucket_queue::{AddressableQueue, BucketQueue, Config, PopOrder};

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
