//! What is news to `any_changed`, one poll at a time.

use std::{
    pin::pin,
    task::Poll::{Pending, Ready},
};

use topq::Shared;

use super::probe::{Endless, Mux, Task, peek, peek_any};
use crate::support::{Millis, Queue};

#[test]
fn only_a_change_of_some_entry_or_an_earlier_expiry_wakes_the_watcher() {
    type Call = fn(&mut Queue<char>);
    let calls: [(Call, usize, _); 13] = [
        (|q| assert!(q.refresh(&1, 500)), 0, Pending),
        (|q| assert!(q.refresh(&5, 100)), 0, Pending),
        (|q| assert!(q.update().changed), 0, Pending),
        (|q| assert_eq!(q.remove(&2), None), 0, Pending),
        (|q| assert!(q.try_insert('b', 2, 9).is_ok() && q.remove(&2).is_some()), 0, Pending),
        (|q| assert!(q.refresh(&1, 99)), 1, Pending),
        (|q| q.insert('b', 2, 500), 1, Ready(())),
        (|q| q.insert('z', 1, 100), 1, Ready(())),
        (|q| assert_eq!(q.remove(&1), Some('z')), 1, Ready(())),
        (|q| assert!(q.remove(&1).is_some() && q.try_insert('b', 2, 500).is_ok()), 1, Ready(())),
        (|q| assert!(q.try_insert('b', 1, 500).is_ok() && q.refresh(&1, 600)), 1, Ready(())),
        (|q| q.timer().set(101), 1, Ready(())),
        (|q| *q = q.clone(), 1, Ready(())),
    ];
    for (number, (call, wakes, answer)) in calls.into_iter().enumerate() {
        let (mux, task, asked) = (Mux::<1>::default(), Task::new(), Endless::default());
        mux.lock(|q| q.insert('z', 1, 100));
        mux.lock(|q| q.insert('a', 5, 1000));
        let (mut watcher, mut delay) = (mux.watcher().unwrap(), &asked);
        assert_eq!(peek_any(&mut watcher), Ready(()));
        let mut changed = pin!(watcher.any_changed(&mut delay));
        assert_eq!((task.poll(changed.as_mut()), asked.0.get()), (Pending, 101_000));
        mux.lock(call);
        assert_eq!((task.wakes(), task.poll(changed), task.wakes()), (wakes, answer, 0), "call {number}");
    }
}

#[test]
fn neither_call_takes_news_from_the_other() {
    let mux = Mux::<1>::default();
    let mut watcher = mux.watcher().unwrap();
    mux.lock(|q| q.insert('a', 5, 100));
    assert_eq!((peek(&mut watcher), peek_any(&mut watcher)), (Ready(Some((5, 'a'))), Ready(())));
    mux.lock(|q| q.insert('b', 5, 100));
    assert_eq!((peek_any(&mut watcher), peek(&mut watcher)), (Ready(()), Ready(Some((5, 'b')))));
    mux.lock(|q| q.insert('z', 1, 100));
    assert_eq!((peek(&mut watcher), peek_any(&mut watcher)), (Pending, Ready(())));
    assert_eq!((peek(&mut watcher), peek_any(&mut watcher)), (Pending, Pending));
}

#[test]
fn values_need_not_be_clone_and_a_dropped_future_loses_no_change() {
    struct Unique;

    let mux: Shared<Unique, u8, Millis, 4> = Shared::default();
    let mut watcher = mux.watcher().unwrap();
    assert_eq!([peek_any(&mut watcher), peek_any(&mut watcher)], [Ready(()), Pending]);
    mux.lock(|q| q.insert(Unique, 1, 100));
    mux.lock(|q| q.clear());
    assert_eq!([peek_any(&mut watcher), peek_any(&mut watcher)], [Ready(()), Pending]);
}
