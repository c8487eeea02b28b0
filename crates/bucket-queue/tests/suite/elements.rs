//! Every kind of value, and the traits that users rely on.

use bucket_queue::{AddressableQueue, BucketHeap, BucketQueue, Handle, IndexedQueue, OrderHint, addressable, indexed};
use std::cmp::Ordering;
use std::convert::Infallible;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Takes values through the window and the levels of both queues and the heap, with `check` on each that is lent out or
/// given back.
fn round_trip<V>(make: impl Fn(u8) -> V, check: impl Fn(u8, &V) -> bool) {
    // Small values need more to fill the overflow.
    let count = if size_of::<V>() < 200 { 800 } else { 200 };
    let priorities = (0..count).map(|index| (index % 8 * 5) as u8);
    macro_rules! on {
        ($type:ident, $keep:expr) => {
            let mut queue = $type::with_span(4);
            priorities.clone().for_each(|priority| _ = queue.push(priority, make(priority)));
            queue.retain($keep);
            queue.shrink_to_fit();
            assert_eq!(queue.len(), count / 8 * 7);
            while let Some((priority, value)) = queue.peek() {
                assert!(check(priority, value) && std::ptr::from_ref(value).is_aligned());
                assert!(queue.pop().is_some_and(|(priority, value)| check(priority, &value)));
            }
            queue.push(1, make(1));
        };
    }
    on!(BucketQueue, |priority, _| priority != 10);
    on!(AddressableQueue, |_, priority, _| priority != 10);

    let mut heap = BucketHeap::new();
    priorities.for_each(|priority| heap.push(ByPriority(priority, make(priority))));
    heap.retain(|item| item.0 != 10);
    heap.shrink_to_fit();
    assert_eq!(heap.len(), count / 8 * 7);
    while let Some(ByPriority(priority, value)) = heap.peek() {
        assert!(check(*priority, value) && std::ptr::from_ref(value).is_aligned());
        assert!(heap.pop().as_ref().is_some_and(|item| check(item.0, &item.1)));
    }
}

struct ByPriority<V>(u8, V);

impl<V> Ord for ByPriority<V> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<V> PartialOrd for ByPriority<V> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<V> PartialEq for ByPriority<V> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<V> Eq for ByPriority<V> {}

impl<V> OrderHint for ByPriority<V> {
    fn order_hint(&self) -> u64 {
        self.0.into()
    }
}

#[test]
fn values_of_any_size_and_alignment_come_back_whole() {
    #[repr(align(4096))]
    struct Aligned(u8);
    #[repr(align(4096))]
    struct AlignedNothing;
    round_trip(|_| (), |_, ()| true);
    round_trip(|_| AlignedNothing, |_, _| true);
    round_trip(Aligned, |n, value| value.0 == n);
    round_trip(|n| n, |n, &value| value == n);
    round_trip(|n| [n; 3], |n, &value| value == [n; 3]);
    round_trip(|n| n.to_string(), |n, value| *value == n.to_string());
}

#[test]
fn large_values_work_on_a_small_stack() {
    // The sanitizer's frames are larger, so its check sets this variable.
    let thread = std::thread::Builder::new();
    let thread = if std::env::var_os("RUST_MIN_STACK").is_some() { thread } else { thread.stack_size(1 << 20) };
    thread.spawn(|| round_trip(|n| [n; 1 << 16], |n, value| value[0xffff] == n)).unwrap().join().unwrap();
}

#[test]
fn a_queue_of_an_uninhabited_type_is_empty() {
    assert_eq!(BucketQueue::<u8, Infallible>::with_span(9).clone().pop(), None);
    assert_eq!(BucketHeap::<(u8, Infallible)>::with_capacity(9).clone().pop(), None);
    assert_eq!(AddressableQueue::<u8, Infallible>::with_span(9).clone().pop(), None);
}

#[test]
fn a_borrowed_value_may_be_declared_after_its_queue() {
    let (mut queue, mut addressable) = (BucketQueue::new(), AddressableQueue::new());
    let text = String::from("borrowed");
    queue.push(1, text.as_str());
    addressable.push(1, text.as_str());
    assert_eq!(queue.peek(), addressable.peek());
}

#[test]
fn queues_and_iterators_list_their_entries_in_debug() {
    let mut queue = BucketQueue::from_iter([(1, 'a')]);
    let shown = [format!("{queue:?}"), format!("{:?}", queue.iter()), format!("{:?}", queue.clone().into_iter())];
    assert_eq!(shown, ["[(1, 'a')]"; 3]);
    assert_eq!(format!("{:?}", queue.drain()), "[(1, 'a')]");

    let mut queue = AddressableQueue::new();
    let handle = queue.push(1, 'a');
    assert_eq!(format!("{queue:?}"), format!("[({handle:?}, 1, 'a')]"));
}

// Checked by compiling.
const _: () = {
    const fn is_plain_data<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug>() {}
    is_plain_data::<(BucketQueue<u8, String>, bucket_queue::Iter<u8, String>, bucket_queue::IntoIter<u8, String>)>();
    is_plain_data::<(AddressableQueue<u8, String>, addressable::Iter<u8, String>, addressable::IntoIter<u8, String>)>();
    is_plain_data::<(IndexedQueue<u8>, indexed::Iter<u8>)>();
    assert!(size_of::<Option<Handle>>() == 8);
    assert!(size_of::<BucketQueue<u64, String>>() <= 64 && size_of::<BucketHeap<String>>() <= 64);
};

fn _iterators_are_covariant<'a>(
    plain: bucket_queue::Iter<'static, u8, &'static str>,
    addressable: addressable::Iter<'static, u8, &'static str>,
) -> (bucket_queue::Iter<'a, u8, &'a str>, addressable::Iter<'a, u8, &'a str>) {
    (plain, addressable)
}

#[test]
fn new_is_const_and_values_are_covariant() {
    type Both<V> = (BucketQueue<u8, V>, AddressableQueue<u8, V>);
    let both: Both<&'static str> = const { (BucketQueue::new(), AddressableQueue::new()) };
    let text = String::from("shorter");
    let (mut queue, mut addressable): Both<&str> = both;
    queue.push(1, &text);
    addressable.push(1, &text);
    assert_eq!(queue.pop(), addressable.pop());
}
