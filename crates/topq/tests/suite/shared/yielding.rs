//! When a watcher yields, one poll at a time. `timelines` shows it on real executors.

use std::{
    pin::pin,
    task::Poll::{Pending, Ready},
};

use super::probe::{Endless, Mux, Skip, Task, settled};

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
