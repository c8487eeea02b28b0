use bucket_queue::{AddressableQueue, BucketQueue};

fn main() {
    let mut open = BucketQueue::with_span(64);
    open.extend([(3_u32, "near"), (1_000_000, "far"), (1, "next")]);
    assert_eq!(Vec::from_iter(open), [(1, "next"), (3, "near"), (1_000_000, "far")]);

    let mut timers = AddressableQueue::new();
    timers.push(5_u64, "poll");
    let retry = timers.push(9, "retry");
    timers.change_priority(retry, 2);
    assert_eq!(timers.pop(), Some((2, "retry")));
}
