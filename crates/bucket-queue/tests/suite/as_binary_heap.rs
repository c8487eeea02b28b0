//! Every stable method and trait of `BinaryHeap` but `as_slice`. This file is compiled once with each heap.

use super::{Drain, Heap, IntoIter, Iter, PeekMut};
use std::collections::TryReserveError;
use std::fmt::Debug;
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// Each kind of heap: short, long by pushes, and long at once.
fn heaps() -> impl Iterator<Item = (Heap<u32>, Vec<u32>)> {
    let lengths = if cfg!(miri) { [3, 70, 80] } else { [3, 100, 2000] };
    lengths.into_iter().flat_map(|len| {
        let items = (0..len).map(move |n| n * 7919 % len);
        let mut pushed = Heap::new();
        items.clone().for_each(|item| pushed.push(item));
        [pushed, items.collect()].map(|heap| (heap, Vec::from_iter(0..len)))
    })
}

fn sorted(items: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

#[test]
fn it_is_made_in_every_way() {
    const EMPTY: Heap<u32> = Heap::new();
    assert!([EMPTY, Heap::default(), Heap::with_capacity(9)].iter().all(Heap::is_empty));
    let (mut extended, mut copy) = (Heap::<u32>::new(), Heap::from([9]));
    extended.extend([2]);
    extended.extend(&[3, 1]);
    copy.clone_from(&extended);
    for heap in [Heap::from([2, 3, 1]), Heap::from(vec![2, 3, 1]), (1..=3).collect(), extended, copy] {
        assert_eq!(heap.into_sorted_vec(), [1, 2, 3]);
    }
}

#[test]
fn the_greatest_item_is_peeked_changed_and_popped() {
    for (mut heap, items) in heaps() {
        let last = items.len() as u32 - 1;
        assert_eq!((heap.peek(), heap.len()), (Some(&last), items.len()));
        let mut top: PeekMut<'_, u32> = heap.peek_mut().unwrap();
        assert_eq!(format!("{top:?}"), format!("PeekMut({last})"));
        *top = 0;
        assert_eq!(*top, 0);
        drop(top);
        assert_eq!(heap.pop(), Some(last - 1));
        let mut top = heap.peek_mut().unwrap();
        *top += 10;
        assert_eq!((PeekMut::pop(top), heap.len()), (last + 8, items.len() - 2));
        heap.clear();
        assert!(heap.pop().is_none() && heap.peek().is_none() && heap.peek_mut().is_none());
    }
}

#[test]
fn every_way_out_gives_every_item() {
    for (mut heap, items) in heaps() {
        assert_eq!(heap.clone().into_sorted_vec(), items);
        assert_eq!(sorted(heap.clone().into_vec()), items);
        assert_eq!(sorted(Vec::from(heap.clone())), items);
        assert_eq!(sorted(heap.clone().into_iter().rev()), items);
        assert_eq!(sorted(heap.iter().copied()), items);
        assert_eq!(format!("{heap:?}"), format!("{:?}", Vec::from_iter(&heap)));

        let (mut iter, forwards) = (heap.iter(), Vec::from_iter(&heap));
        assert_eq!((iter.next(), iter.next_back()), (forwards.first().copied(), forwards.last().copied()));
        assert_eq!((iter.len(), Vec::from_iter(iter)), (items.len() - 2, forwards[1..items.len() - 1].to_vec()));

        assert_eq!(sorted(heap.clone().drain().rev()), items);
        assert_eq!(heap.drain().skip(1).len(), items.len() - 1);
        assert!(heap.is_empty());
    }
    assert_eq!((Iter::<u8>::default().len(), IntoIter::<u8>::default().len()), (0, 0));
}

#[test]
fn heaps_are_appended_and_filtered() {
    for (heap, items) in heaps() {
        for (mut other, more) in heaps() {
            let mut heap = heap.clone();
            heap.append(&mut other);
            heap.retain(|item| item % 3 > 0);
            assert!(other.is_empty());
            assert_eq!(heap.into_sorted_vec(), sorted(items.iter().copied().chain(more).filter(|item| item % 3 > 0)));
        }
    }
}

#[test]
fn capacity_is_taken_and_given_back() {
    type Reserve = fn(&mut Heap<u32>, usize) -> Result<(), TryReserveError>;
    let reserves: [Reserve; 4] = [
        |heap, more| Ok(()).inspect(|()| heap.reserve(more)),
        |heap, more| Ok(()).inspect(|()| heap.reserve_exact(more)),
        Heap::try_reserve,
        Heap::try_reserve_exact,
    ];
    for reserve in reserves {
        for (mut heap, items) in heaps() {
            assert!(heap.try_reserve(usize::MAX).is_err() && heap.try_reserve_exact(usize::MAX / 2).is_err());
            assert_eq!(reserve(&mut heap, 100_000), Ok(()));
            assert!(heap.capacity() >= items.len() + 100_000);
            heap.shrink_to(50_000);
            assert!((50_000..100_000).contains(&heap.capacity()));
            heap.shrink_to_fit();
            assert!((items.len()..50_000).contains(&heap.capacity()));
            assert_eq!(heap.clone().into_sorted_vec(), items);
            heap.clear();
            heap.shrink_to_fit();
            assert_eq!(heap.capacity(), 0);
        }
    }
    let mut heap = Heap::with_capacity(1000);
    assert!((0..1000).all(|item: u32| (heap.push(item), heap.capacity()).1 >= 1000));
}

#[test]
fn a_borrowed_item_may_be_declared_after_its_heap() {
    let mut heap = Heap::new();
    let text = String::from("borrowed");
    heap.push((1, text.as_str()));
    assert_eq!(heap.peek(), Some(&(1, "borrowed")));
}

// Checked by compiling.
const _: () = {
    const fn is_plain_data<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default>() {}
    const fn is_iterator<T: DoubleEndedIterator + ExactSizeIterator + FusedIterator + Send + Sync + Debug>() {}
    is_plain_data::<(Heap<(u8, String)>, Iter<(u8, String)>, IntoIter<(u8, String)>)>();
    is_iterator::<Iter<String>>();
    is_iterator::<IntoIter<String>>();
    is_iterator::<Drain<String>>();
};

fn _needs_no_order<T>(mut heap: Heap<T>) -> Vec<T> {
    _ = (heap.peek(), heap.len(), heap.is_empty(), heap.capacity(), heap.iter());
    _ = (heap.reserve(1), heap.reserve_exact(1), heap.try_reserve(1), heap.try_reserve_exact(1));
    _ = (heap.shrink_to(1), heap.shrink_to_fit(), heap.clear(), heap.drain());
    heap.into_vec()
}

fn _is_covariant<'a>(
    all: (Heap<&'static str>, Iter<'a, &'static str>, IntoIter<&'static str>, Drain<'a, &'static str>),
) -> (Heap<&'a str>, Iter<'a, &'a str>, IntoIter<&'a str>, Drain<'a, &'a str>) {
    all
}
