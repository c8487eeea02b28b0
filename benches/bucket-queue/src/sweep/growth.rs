//! The calls that have no twin in std.

#![expect(clippy::unit_arg, reason = "every call is written alike, whatever it returns")]

use std::hint::black_box;
use std::mem::take;

use bucket_queue::{AddressableQueue, BucketHeap, BucketQueue, Handle, IndexedQueue};
use harness::{OURS, Suite};

use super::Calls::{self, ForEachEntry, Once};
use super::{Entry, Keys, Steps, each, sum};

type Plain = BucketQueue<u64, u32>;
type Indexed = IndexedQueue<u64>;
type Addressable = AddressableQueue<u64, u32>;

/// Adds the rows of one type.
struct Rows<'a, S> {
    suite: &'a mut Suite,
    name: &'static str,
    build: fn(&[Entry]) -> S,
}

impl<S: 'static> Rows<'_, S> {
    fn add(&mut self, name: &str, calls: Calls, call: fn(&mut S, &[Entry]) -> u64) {
        for entries in [1_000, 100_000] {
            let steps = Steps { build: self.build, call };
            self.suite.row(format!("growth/{}::{name}/{entries}", self.name), move |bench| {
                let copies = Keys::Scattered.copies(entries);
                steps.enter(bench.ops(calls.in_pass(&copies)), OURS, &copies).run()
            });
        }
    }
}

/// Keeps the compiler from dropping a call whose result is not a number.
fn used<T>(result: T) -> u64 {
    black_box(&result);
    1
}

/// The calls that the three queues spell alike. The queue is the first field of the state.
macro_rules! shared_calls {
    ($rows:ident, $queue:ty) => {
        $rows.add("new", Once, |_, _| used(<$queue>::new()));
        $rows.add("with_span", Once, |_, all| used(<$queue>::with_span(all.len() as u64)));
        $rows.add("with_config", Once, |it, _| used(<$queue>::with_config(it.0.config())));
        $rows.add("pop", ForEachEntry, |it, all| each(it, all, |it, _| used(it.0.pop())));
        $rows.add("pop_if", ForEachEntry, |it, all| each(it, all, |it, _| used(it.0.pop_if(|key, _| key > 0))));
        $rows.add("peek", ForEachEntry, |it, all| each(it, all, |it, _| used(it.0.peek())));
        $rows.add("len", ForEachEntry, |it, all| each(it, all, |it, _| used((it.0.len(), it.0.is_empty()))));
        $rows.add("clear", Once, |it, _| used(it.0.clear()));
        $rows.add("shrink_to_fit", Once, |it, _| used(it.0.shrink_to_fit()));
        $rows.add("clone", Once, |it, _| used(it.0.clone()));
        $rows.add("iter", Once, |it, _| sum(it.0.iter().map(used)));
        $rows.add("drain", Once, |it, _| sum(it.0.drain().map(used)));
    };
}

pub fn register(suite: &mut Suite) {
    let mut rows = Rows { suite, name: "BucketHeap", build: |all| BucketHeap::from(all.to_vec()) };
    rows.add("pop_if", ForEachEntry, |it, all| each(it, all, |it, _| used(it.pop_if(|top| top.0 > 0))));
    rows.add("into_iter_sorted", Once, |it, _| sum(take(it).into_iter_sorted().map(used)));
    rows.add("drain_sorted", Once, |it, _| sum(it.drain_sorted().map(used)));
    plain(suite);
    indexed(suite);
    addressable(suite);
}

fn plain(suite: &mut Suite) {
    let mut rows =
        Rows { suite, name: "BucketQueue", build: |all| (Plain::from_iter(all.iter().copied()), Plain::new()) };
    shared_calls!(rows, Plain);
    rows.add("with_capacity", Once, |_, all| used(Plain::with_capacity(all.len())));
    rows.add("reserve", Once, |it, all| used(it.0.reserve(all.len())));
    rows.add("push", ForEachEntry, |it, all| each(it, all, |it, (key, value)| used(it.1.push(key, value))));
    rows.add("extend", Once, |it, all| used(it.0.extend(all.iter().copied())));
    rows.add("collect", Once, |_, all| used(Plain::from_iter(all.iter().copied())));
    rows.add("append", Once, |it, _| used(it.1.append(&mut it.0)));
    rows.add("retain", Once, |it, _| used(it.0.retain(|_, value| *value % 4 > 0)));
    rows.add("into_iter", Once, |it, _| sum(take(&mut it.0).into_iter().map(used)));
}

fn indexed(suite: &mut Suite) {
    fn with_ids(all: &[Entry]) -> impl Iterator<Item = (u64, usize)> {
        all.iter().map(|&(key, id)| (key, id as usize))
    }

    let mut rows =
        Rows { suite, name: "IndexedQueue", build: |all| (Indexed::from_iter(with_ids(all)), Indexed::new()) };
    shared_calls!(rows, Indexed);
    rows.add("with_capacity", Once, |_, all| used(Indexed::with_capacity(all.len())));
    rows.add("push", ForEachEntry, |it, all| each(it, all, |it, (key, id)| used(it.1.push(key, id as usize))));
    rows.add("push_if_smaller", ForEachEntry, |it, all| {
        each(it, all, |it, (key, id)| used(it.0.push_if_smaller(key / 2, id as usize)))
    });
    rows.add("priority", ForEachEntry, |it, all| each(it, all, |it, (_, id)| used(it.0.priority(id as usize))));
    rows.add("contains", ForEachEntry, |it, all| each(it, all, |it, (_, id)| used(it.0.contains(id as usize))));
    rows.add("remove", ForEachEntry, |it, all| each(it, all, |it, (_, id)| used(it.0.remove(id as usize))));
    rows.add("extend", Once, |it, all| used(it.1.extend(with_ids(all))));
    rows.add("collect", Once, |_, all| used(Indexed::from_iter(with_ids(all))));
    rows.add("retain", Once, |it, _| used(it.0.retain(|_, id| id % 4 > 0)));

    rows.build = |all| {
        let mut queue = Indexed::from_iter(with_ids(all));
        (LEFT..all.len()).for_each(|_| _ = queue.pop());
        (queue, Indexed::new())
    };
    rows.add("iter-after-peak", Once, |it, _| sum(it.0.iter().map(used)));
    rows.add("retain-after-peak", Once, |it, _| used(it.0.retain(|_, id| id % 4 > 0)));
}

/// The entries that are left after a peak.
const LEFT: usize = 32;

fn addressable(suite: &mut Suite) {
    /// The queue and its handles.
    fn filled(all: &[Entry]) -> (Addressable, Vec<Handle>) {
        let mut queue = Addressable::new();
        let handles = all.iter().map(|&(key, value)| queue.push(key, value)).collect();
        (queue, handles)
    }

    let mut rows = Rows { suite, name: "AddressableQueue", build: filled };
    shared_calls!(rows, Addressable);
    rows.add("push", ForEachEntry, |it, all| each(it, all, |it, (key, value)| used(it.0.push(key, value))));
    rows.add("peek_handle", ForEachEntry, |it, all| each(it, all, |it, _| used(it.0.peek_handle())));
    rows.add("get", ForEachEntry, |it, all| each(it, all, |it, (_, at)| used(it.0.get(it.1[at as usize]))));
    rows.add("get_mut", ForEachEntry, |it, all| each(it, all, |it, (_, at)| used(it.0.get_mut(it.1[at as usize]))));
    rows.add("change_priority", ForEachEntry, |it, all| {
        each(it, all, |it, (key, at)| used(it.0.change_priority(it.1[at as usize], key)))
    });
    rows.add("remove", ForEachEntry, |it, all| each(it, all, |it, (_, at)| used(it.0.remove(it.1[at as usize]))));
    rows.add("retain", Once, |it, _| used(it.0.retain(|_, _, value| *value % 4 > 0)));
    rows.add("into_iter", Once, |it, _| sum(take(&mut it.0).into_iter().map(used)));

    rows.build = |all| {
        let (mut queue, handles) = filled(all);
        (LEFT..all.len()).for_each(|_| _ = queue.pop());
        (queue, handles)
    };
    rows.add("iter-after-peak", Once, |it, _| sum(it.0.iter().map(used)));
    rows.add("retain-after-peak", Once, |it, _| used(it.0.retain(|_, _, value| *value % 4 > 0)));
}
