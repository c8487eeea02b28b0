//! The calls of `BucketHeap` that `BinaryHeap` has too.

use std::hint::black_box;
use std::mem::take;

use bucket_queue::{BucketHeap, heap};
use harness::{OURS, Suite};

use super::Calls::{self, ForEachEntry, Once};
use super::{Entry, Keys, Steps, each, sum};

const KEYS: [(&str, Keys); 4] =
    [("dense", Keys::Dense), ("clustered", Keys::Clustered), ("scattered", Keys::Scattered), ("tied", Keys::Tied)];

/// The heap that the call is made on, and what some calls take.
#[derive(Default)]
struct State<H> {
    heap: H,
    other: H,
    items: Vec<Entry>,
}

type Call<H> = (&'static str, Calls, Steps<State<H>>);

pub fn register(suite: &mut Suite) {
    for (index, (call, calls, _)) in ours().into_iter().enumerate() {
        for ((keys_name, keys), entries) in
            KEYS.into_iter().flat_map(|keys| [10, 1_000, 100_000].map(|len| (keys, len)))
        {
            suite.row(format!("sweep/{call}/{keys_name}/{entries}"), move |bench| {
                let copies = keys.copies(entries);
                let race = ours()[index].2.enter(bench.ops(calls.in_pass(&copies)), OURS, &copies);
                theirs()[index].2.enter(race, "BinaryHeap", &copies).run()
            });
        }
    }
}

macro_rules! calls {
    ($name:ident: $heap:ty, $pop_guard:path) => {
        fn $name() -> Vec<Call<$heap>> {
            type Heap = $heap;

            /// A heap in use, which has been pushed to and popped.
            fn used(entries: &[Entry]) -> Heap {
                let mut heap = Heap::new();
                entries.iter().chain(&entries[..entries.len() / 10]).for_each(|&entry| heap.push(entry));
                (0..entries.len() / 10).for_each(|_| _ = heap.pop());
                heap
            }

            /// Shows that a heap is whole, in constant time.
            fn seen(heap: &Heap) -> u64 {
                black_box(heap).peek().map_or(0, |top| top.0 ^ heap.len() as u64)
            }

            fn after<R>(heap: &mut Heap, call: impl FnOnce(&mut Heap) -> R) -> u64 {
                call(heap);
                seen(heap)
            }

            let none: fn(&[Entry]) -> State<Heap> = |_| State::default();
            let one: fn(&[Entry]) -> State<Heap> = |all| State { heap: used(all), ..State::default() };
            let two: fn(&[Entry]) -> State<Heap> = |all| State { heap: used(all), other: used(all), items: Vec::new() };
            let vector: fn(&[Entry]) -> State<Heap> = |all| State { items: all.to_vec(), ..State::default() };
            let row = |name, calls, build, call| (name, calls, Steps { build, call });
            vec![
                row("new", Once, none, |_, _| seen(&Heap::new())),
                row("with_capacity", Once, none, |_, all| seen(&Heap::with_capacity(all.len()))),
                row("from-vector", Once, vector, |it, _| seen(&Heap::from(take(&mut it.items)))),
                row("from-array", Once, none, |_, all| seen(&Heap::from(*all.first_chunk::<10>().unwrap()))),
                row("collect", Once, none, |_, all| seen(&all.iter().copied().collect())),
                row("clone", Once, one, |it, _| seen(&it.heap.clone())),
                row("clone_from", Once, two, |it, _| after(&mut it.heap, |heap| heap.clone_from(&it.other))),
                row("push", ForEachEntry, none, |it, all| {
                    each(&mut it.heap, all, |heap, new| after(heap, |heap| heap.push(new)))
                }),
                row("pop", ForEachEntry, one, |it, all| each(&mut it.heap, all, |heap, _| heap.pop().unwrap().0)),
                row("peek", ForEachEntry, one, |it, all| each(&mut it.heap, all, |heap, _| heap.peek().unwrap().0)),
                row("peek_mut", ForEachEntry, one, |it, all| {
                    each(&mut it.heap, all, |heap, new| std::mem::replace(&mut *heap.peek_mut().unwrap(), new).0)
                }),
                row("PeekMut::pop", ForEachEntry, one, |it, all| {
                    each(&mut it.heap, all, |heap, _| $pop_guard(heap.peek_mut().unwrap()).0)
                }),
                row("len", ForEachEntry, one, |it, all| each(&mut it.heap, all, |heap, _| heap.len() as u64)),
                row("is_empty", ForEachEntry, one, |it, all| each(&mut it.heap, all, |heap, _| heap.is_empty().into())),
                row("capacity", ForEachEntry, one, |it, all| each(&mut it.heap, all, |heap, _| heap.capacity() as u64)),
                row("reserve", Once, one, |it, all| after(&mut it.heap, |heap| heap.reserve(all.len()))),
                row("reserve_exact", Once, one, |it, all| after(&mut it.heap, |heap| heap.reserve_exact(all.len()))),
                row("try_reserve", Once, one, |it, all| it.heap.try_reserve(all.len()).is_ok().into()),
                row("try_reserve_exact", Once, one, |it, all| it.heap.try_reserve_exact(all.len()).is_ok().into()),
                row("shrink_to_fit", Once, one, |it, _| after(&mut it.heap, Heap::shrink_to_fit)),
                row("shrink_to", Once, one, |it, all| after(&mut it.heap, |heap| heap.shrink_to(all.len() + 1))),
                row("append", Once, two, |it, _| after(&mut it.heap, |heap| heap.append(&mut it.other))),
                row("extend", Once, one, |it, all| after(&mut it.heap, |heap| heap.extend(all))),
                row("extend-empty", Once, none, |it, all| {
                    after(&mut it.heap, |heap| heap.extend(all.iter().chain(all)))
                }),
                row("retain", Once, one, |it, _| after(&mut it.heap, |heap| heap.retain(|entry| entry.1 % 4 > 0))),
                row("clear", Once, one, |it, _| after(&mut it.heap, Heap::clear)),
                row("iter", Once, one, |it, _| sum(it.heap.iter().map(|entry| entry.0))),
                row("iter-for", Once, one, |it, _| {
                    let mut total = 0;
                    for entry in &it.heap {
                        total ^= entry.0;
                    }
                    total
                }),
                row("iter-rev", Once, one, |it, _| sum(it.heap.iter().rev().map(|entry| entry.0))),
                row("iter-count-nth-last", Once, one, |it, all| {
                    black_box((it.heap.iter().nth(all.len() / 2), it.heap.iter().last()));
                    it.heap.iter().count() as u64
                }),
                row("drain", Once, one, |it, _| sum(it.heap.drain().map(|entry| entry.0))),
                row("into_iter", Once, one, |it, _| sum(take(&mut it.heap).into_iter().map(|entry| entry.0))),
                row("into_vec", Once, one, |it, _| {
                    it.items = take(&mut it.heap).into_vec();
                    it.items.len() as u64
                }),
                row("into_sorted_vec", Once, one, |it, all| take(&mut it.heap).into_sorted_vec()[all.len() / 2].0),
                row("debug", Once, one, |it, _| format!("{:?}", it.heap).len() as u64),
            ]
        }
    };
}

calls!(ours: BucketHeap<Entry>, heap::PeekMut::pop);
calls!(theirs: std::collections::BinaryHeap<Entry>, std::collections::binary_heap::PeekMut::pop);
