//! When a watcher yields, one poll at a time. `timelines` shows it on real executors.

use std::{
    pin::pin,
    sync::Arc,
    task::Poll::{Pending, Ready},
    thread,
    time::Duration,
};

use super::{
    executors::Tokio,
    probe::{Endless, Mux, Skip, Task, settled},
};

#[test]
fn news_that_is_already_there_comes_after_one_yield() {
    let (mux, task, mut delay) = (Mux::<1>::default(), Task::new(), &Endless::default());
    let mut watcher = settled(&mux);
    for _ in 0..3 {
        mux.lock(|q| q.insert('a', 5, 100));
        let mut changed = pin!(watcher.changed(&mut delay));
        assert_eq!((task.poll(changed.as_mut()), task.wakes()), (Pending, 1));
        // The answer is the winner of its own moment.
        mux.lock(|q| q.insert('b', 5, 100));
        assert_eq!((task.poll(changed), task.wakes()), (Ready(Some((5, 'b'))), 0));
    }
}

#[test]
fn a_caller_that_polls_once_gets_its_news_on_the_next_try() {
    let (mux, task, mut delay) = (Mux::<1>::default(), Task::new(), &Endless::default());
    let mut watcher = settled(&mux);
    for _ in 0..3 {
        mux.lock(|q| q.insert('a', 5, 100));
        let tries = [(); 2].map(|()| task.poll(pin!(watcher.changed(&mut delay))));
        assert_eq!(tries, [Pending, Ready(Some((5, 'a')))]);
    }
}

#[test]
fn a_watcher_that_has_slept_does_not_yield_too() {
    let (mux, task, mut delay) = (Mux::<1>::default(), Task::new(), &Endless::default());
    let mut watcher = settled(&mux);
    for _ in 0..3 {
        let mut changed = pin!(watcher.changed(&mut delay));
        assert_eq!((task.poll(changed.as_mut()), task.wakes()), (Pending, 0));
        mux.lock(|q| q.insert('a', 5, 100));
        assert_eq!((task.wakes(), task.poll(changed), task.wakes()), (1, Ready(Some((5, 'a'))), 0));
    }
}

#[test]
fn a_delay_that_blocks_until_there_is_news_does_not_count_as_a_yield() {
    let (mux, task) = (Mux::<1>::default(), Task::new());
    let (mut watcher, mut delay) = (settled(&mux), Skip(|_| mux.lock(|q| q.insert('a', 5, 100))));
    for _ in 0..3 {
        let mut changed = pin!(watcher.changed(&mut delay));
        assert_eq!(task.poll(changed.as_mut()), Pending);
        assert_eq!(task.poll(changed), Ready(Some((5, 'a'))));
    }
}

#[test]
fn the_two_calls_each_answer_at_once_the_first_time_and_then_yield_for_each_other() {
    let (mux, task, mut delay) = (Mux::<1>::default(), Task::new(), &Endless::default());
    let mut watcher = mux.watcher().unwrap();
    assert_eq!(task.poll(pin!(watcher.changed(&mut delay))), Ready(None));
    assert_eq!(task.poll(pin!(watcher.any_changed(&mut delay))), Ready(()));

    mux.lock(|q| q.insert('a', 5, 100));
    assert_eq!([(); 2].map(|()| task.poll(pin!(watcher.changed(&mut delay)))), [Pending, Ready(Some((5, 'a')))]);
    assert_eq!([(); 2].map(|()| task.poll(pin!(watcher.any_changed(&mut delay)))), [Pending, Ready(())]);
}

/// The button's timer is due after the first write, however slow the machine is.
#[test]
fn with_the_runtime_that_the_manual_asks_for_a_stop_on_a_tokio_timer_gets_through_at_once() {
    let runtime = tokio::runtime::Builder::new_current_thread().event_interval(1).enable_time().build().unwrap();
    let mux = Arc::new(Mux::<1>::default());
    let button = mux.clone();
    runtime.spawn(async move {
        tokio::time::sleep(Duration::from_millis(1)).await;
        button.lock(|q| q.insert('!', 9, 100));
    });
    let motor = runtime.spawn(async move {
        let (mut watcher, mut writes) = (mux.watcher().unwrap(), 0);
        while writes < 100 && watcher.changed(&mut Tokio).await != Some((9, '!')) {
            thread::sleep(Duration::from_millis(3));
            mux.lock(|q| q.insert('a', 5, 100));
            writes += 1;
        }
        writes
    });
    assert!(runtime.block_on(motor).unwrap() <= 2);
}
