//! Too many watchers, nested locks, and panics in the user's code.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::pin,
    sync::Arc,
    task::{
        Context,
        Poll::{Pending, Ready},
        Wake, Waker,
    },
};

use topq::{Shared, Topq, timers::FnTimer};

use super::probe::{Endless, Mux, Task, peek, settled};
use crate::support::{Drops, Millis, assert_panics};

#[test]
fn one_watcher_too_many_is_none_until_another_is_dropped() {
    assert!(Mux::<0>::default().watcher().is_none());

    let mux = Mux::<2>::default();
    let (mut kept, dropped) = (settled(&mux), settled(&mux));
    assert!(mux.watcher().is_none());
    drop(dropped);
    let mut new = mux.watcher().unwrap();
    assert!(mux.watcher().is_none());
    assert_eq!([peek(&mut new), peek(&mut kept)], [Ready(None), Pending]);
}

#[test]
fn a_lock_inside_a_lock_panics_with_the_cause() {
    let mux = Mux::<1>::default();
    let panic = catch_unwind(AssertUnwindSafe(|| mux.lock(|_| mux.lock(|q| q.insert('a', 5, 100))))).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "a topq::Shared was used inside its own lock");
    assert_eq!(mux.lock(|q| q.len()), 0);
}

#[test]
fn inside_a_lock_watchers_come_and_go_and_another_queue_locks() {
    let (mux, other) = (Mux::<1>::default(), Mux::<1>::default());
    let old = settled(&mux);
    let mut new = mux.lock(|q| {
        drop(old);
        q.insert('a', other.lock(|q| q.capacity() as u8), 100);
        assert_eq!(format!("{mux:?}"), "Shared { capacity: 4, watchers: 1, .. }");
        mux.watcher().unwrap()
    });
    assert_eq!(peek(&mut new), Ready(Some((4, 'a'))));
}

#[test]
fn a_lock_inside_the_lock_of_another_queue_wakes_before_the_outer_one_ends() {
    let (outer, inner, task, mut delay) = (Mux::<1>::default(), Mux::<1>::default(), Task::new(), &Endless::default());
    let mut watcher = settled(&inner);
    let mut changed = pin!(watcher.changed(&mut delay));
    assert_eq!(task.poll(changed.as_mut()), Pending);
    outer.lock(|_| {
        inner.lock(|q| q.insert('a', 5, 100));
        assert_eq!(task.wakes(), 1);
    });
}

#[test]
fn what_a_panicking_action_changed_stands_and_wakes_the_watcher() {
    let (mux, task, mut delay) = (Mux::<1>::default(), Task::new(), &Endless::default());
    let mut watcher = settled(&mux);
    let mut changed = pin!(watcher.changed(&mut delay));
    assert_eq!(task.poll(changed.as_mut()), Pending);
    assert_panics(|| {
        mux.lock(|q| {
            q.timer().advance(3);
            q.insert('!', 9, 100);
            panic!("after the insert");
        })
    });
    assert_eq!((task.wakes(), task.poll(changed)), (1, Ready(Some((9, '!')))));
    assert_eq!(mux.lock(|q| q.remove(&9)), Some('!'));
}

#[test]
fn a_clock_that_panics_leaves_the_queue_usable() {
    let time = Cell::new(Some(0));
    let mux: Shared<char, u8, FnTimer<u32, 1000, _>, 1> = Shared::new(Topq::new(FnTimer::new(|| time.get().unwrap())));
    let mut watcher = settled(&mux);
    assert_panics(|| {
        mux.lock(|q| {
            q.insert('a', 5, 100);
            time.set(None);
        })
    });
    time.set(Some(1));
    assert_eq!(peek(&mut watcher), Ready(Some((5, 'a'))));
}

#[test]
fn a_panicking_clone_or_drop_loses_no_change_and_no_value() {
    let drops = Drops::default();
    let mux: Shared<_, u8, Millis, 4> = Shared::default();
    let mut watcher = settled(&mux);
    mux.lock(|q| q.insert(drops.value('A'), 1, 100));
    mux.lock(|q| q.insert(drops.bomb('B'), 5, 10));
    (0..2).for_each(|_| assert_panics(|| peek(&mut watcher)));
    assert_panics(|| mux.lock(|q| q.timer().set(11)));
    assert!(matches!(peek(&mut watcher), Ready(Some((1, copy))) if copy.name == 'a'));
    drop(watcher);
    drop(mux);
    assert_eq!(drops.sorted(), "ABa");
}

#[test]
fn a_waker_may_use_the_queue_when_it_is_woken_or_dropped() {
    struct Meddler(Arc<Mux>);

    impl Wake for Meddler {
        fn wake(self: Arc<Self>) {
            self.0.lock(|q| q.insert('w', 1, 100));
        }
    }

    impl Drop for Meddler {
        fn drop(&mut self) {
            self.0.lock(|q| q.refresh(&1, 7));
        }
    }

    let (mux, mut delay) = (Arc::new(Mux::default()), &Endless::default());
    let mut watcher = settled(&mux);
    let mut changed = pin!(watcher.changed(&mut delay));
    for _ in 0..2 {
        let waker = Waker::from(Arc::new(Meddler(mux.clone())));
        assert_eq!(changed.as_mut().poll(&mut Context::from_waker(&waker)), Pending);
    }
    mux.lock(|q| q.insert('a', 5, 100));
    assert_eq!(mux.lock(|q| q.get(&1).map(|entry| (entry.item, entry.expiry_time))), Some(('w', 7)));
}
