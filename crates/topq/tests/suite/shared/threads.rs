//! Real threads, on a clock that stands still and a delay that never ends, so that only a wake brings an answer.

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    task::Poll::{Pending, Ready},
    thread,
};

use topq::{Shared, Watcher};

use super::probe::{Endless, Task, settled};
use crate::support::Millis;

type Numbers = Shared<u32, u8, Millis, 4, 2>;

// What the compiler has to accept.
const _: () = {
    const fn send_and_sync<T: Send + Sync>() {}
    send_and_sync::<(Shared<std::cell::Cell<u8>, u8, Millis, 4>, Watcher<String, u8, Millis, 4>)>();

    fn _the_future_is_send(mut watcher: Watcher<'static, String, u8, Millis, 4>) -> impl Send {
        async move {
            watcher.any_changed(&mut embassy_time::Delay).await;
            watcher.changed(&mut embassy_time::Delay).await
        }
    }
};

/// Polls only when woken, until `last` wins. A lost wake fails the test and does not hang it: once the producers are
/// `done`, every wake has been made.
fn follow(watcher: &mut Watcher<'_, u32, u8, Millis, 4, 2>, last: u32, done: impl Fn() -> bool) {
    let (task, mut seen) = (Task::new(), 0);
    while seen != last {
        let mut delay = &Endless::default();
        let mut changed = pin!(watcher.changed(&mut delay));
        let (_, number) = loop {
            match task.poll(changed.as_mut()) {
                Ready(winner) => break winner.unwrap(),
                Pending => loop {
                    let done = done();
                    if task.wakes() > 0 {
                        break;
                    }
                    assert!(!done, "asleep at {seen}, and nobody is left to wake it");
                    thread::yield_now();
                },
            }
        };
        assert!(number > seen, "{number} came after {seen}");
        seen = number;
    }
}

#[test]
fn an_insert_that_races_with_going_to_sleep_is_not_lost() {
    const ROUNDS: u32 = 2000;
    let (mux, inserted) = (&Numbers::default(), &AtomicBool::new(false));
    let mut watcher = settled(mux);
    thread::scope(|scope| {
        let (start, started) = mpsc::sync_channel(0);
        scope.spawn(move || {
            for round in started {
                mux.lock(|q| q.insert(round, 5, 100));
                inserted.store(true, SeqCst);
            }
        });
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 1..=ROUNDS {
            start.send(round).unwrap();
            (0..rng.u32(..500)).for_each(|_| std::hint::spin_loop());
            follow(&mut watcher, round, || inserted.load(SeqCst));
            while !inserted.swap(false, SeqCst) {
                thread::yield_now();
            }
        }
    });
}

#[test]
fn two_watchers_follow_three_producers_to_the_last_insert() {
    const INSERTS: u32 = 20_000;
    let (mux, done) = (Arc::new(Numbers::default()), AtomicBool::new(false));
    let produce = || {
        for _ in 0..INSERTS {
            mux.lock(|q| q.insert(q.get_data().map_or(1, |number| number + 1), 5, 100));
            mux.lock(|q| q.insert(0, 1, 100));
        }
    };
    thread::scope(|scope| {
        for mut watcher in [settled(&mux), settled(&mux)] {
            let done = &done;
            scope.spawn(move || follow(&mut watcher, 3 * INSERTS, || done.load(SeqCst)));
        }
        let results = [(); 3].map(|()| scope.spawn(produce)).map(|producer| producer.join());
        done.store(true, SeqCst);
        assert!(results.iter().all(Result::is_ok));
    });
}
