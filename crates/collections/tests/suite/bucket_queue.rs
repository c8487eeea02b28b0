use collections::bucket_queue::{Config, PopOrder};
use collections::{AddressableQueue, BucketHeap, BucketQueue, IndexedQueue, OrderHint, order_hint_of};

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
    let handle: collections::Handle = queue.push(1, 'a');
    assert_eq!(queue.remove(handle), Some((1, 'a')));
}

#[test]
fn the_queue_by_id_is_at_the_root() {
    fn new<P: collections::Priority>() -> bucket_queue::IndexedQueue<P> {
        IndexedQueue::new()
    }
    let mut queue = new::<f32>();
    queue.push(0.5, 3);
    assert_eq!(queue.pop(), Some((0.5, 3)));
}

#[test]
fn the_heap_and_its_hints_are_at_the_root() {
    let mut heap: bucket_queue::BucketHeap<u8> = BucketHeap::from([1, 3]);
    assert_eq!(heap.pop().map(|top| top.order_hint()), Some(order_hint_of(&3_u8)));
}

#[cfg(feature = "std")]
#[test]
fn std_is_forwarded() {
    let epoch = std::time::UNIX_EPOCH;
    assert_eq!(BucketHeap::from([epoch]).pop(), Some(epoch));
}

#[cfg(feature = "serde")]
#[test]
fn serde_is_forwarded() {
    let json = serde_json::to_string(&BucketQueue::from_iter([(1_u8, 'a')])).unwrap();
    assert_eq!(serde_json::from_str::<BucketQueue<u8, char>>(&json).unwrap().pop(), Some((1, 'a')));
}
