use collections::bucket_queue::{Config, PopOrder};
use collections::{AddressableQueue, BucketQueue, IndexedQueue};

#[test]
fn the_queue_takes_the_config_of_the_module() {
    let mut queue: bucket_queue::BucketQueue<u8, char> =
        BucketQueue::with_config(Config::new().pop_order(PopOrder::Lifo));
    queue.extend([(1, 'a'), (1, 'b')]);
    assert_eq!(queue.pop(), Some((1, 'b')));
}

#[test]
fn the_addressable_queue_gives_the_handles_of_the_module() {
    let mut queue: bucket_queue::AddressableQueue<u8, char> = AddressableQueue::new();
    let handle: collections::bucket_queue::Handle = queue.push(1, 'a');
    assert_eq!(queue.remove(handle), Some((1, 'a')));
}

#[test]
fn the_queue_by_id_is_at_the_root() {
    let mut queue: bucket_queue::IndexedQueue<f32> = IndexedQueue::new();
    queue.push(0.5, 3);
    assert_eq!(queue.pop(), Some((0.5, 3)));
}

#[cfg(feature = "serde")]
#[test]
fn serde_is_forwarded() {
    let json = serde_json::to_string(&BucketQueue::from_iter([(1_u8, 'a')])).unwrap();
    assert_eq!(serde_json::from_str::<BucketQueue<u8, char>>(&json).unwrap().pop(), Some((1, 'a')));
}
