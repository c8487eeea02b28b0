//! The sweep of the calls that have no twin in std, each at two sizes.

use std::hint::black_box;
use std::time::Duration;

use bench_topq::{Clock, Ours, TIME};
use harness::{OURS, Suite};
use topq::mux::{Interlock, Mux, Source};

const CALLS: usize = 1000;
const LONG: u32 = 1 << 20;

/// A call's name, and code that makes it any number of times.
type Call<S> = (&'static str, fn(&mut S));

pub fn register(suite: &mut Suite) {
    queue::<10>(suite);
    queue::<100>(suite);
    mux::<10>(suite);
    mux::<100>(suite);
}

fn rows<S: 'static>(suite: &mut Suite, kind: &str, size: usize, new: fn() -> S, calls: &[Call<S>]) {
    for &(name, call) in calls {
        suite.row(format!("growth/{kind}::{name}/{size}"), move |bench| {
            TIME.set(0);
            // There is no peer to hold a checksum against.
            let pass = |state: &mut S| {
                (0..CALLS).for_each(|_| call(black_box(state)));
                0
            };
            bench.ops(CALLS).reused(OURS, new, pass).run()
        });
    }
}

fn used<T>(answer: T) {
    black_box(answer);
}

fn queue<const N: usize>(suite: &mut Suite) {
    let full = || {
        let mut queue = Ours::<N>::new(Clock::NEW);
        (1..=N as u8).for_each(|prio| queue.insert(0, prio, LONG));
        queue
    };
    let calls: [Call<Ours<N>>; 18] = [
        ("insert", |q| q.insert(0, 5, LONG)),
        ("try_insert", |q| used(q.try_insert(0, 5, LONG))),
        ("try_insert, refused", |q| used(q.try_insert(0, 0, LONG))),
        ("try_insert_if_room", |q| used(q.try_insert_if_room(0, 5, LONG))),
        ("try_insert_forever", |q| used(q.try_insert_forever(0, 5))),
        ("refresh", |q| used(q.refresh(&5, LONG))),
        ("remove, then insert", |q| used(q.remove(&(N as u8)).map(|value| q.insert(value, N as u8, LONG)))),
        ("retain", |q| q.retain(|entry| entry.prio > 0)),
        ("prune", |q| q.prune()),
        ("update", |q| used(q.update().time_until_change())),
        ("status, then next_expiry", |q| used(q.status().next_expiry())),
        ("get_item", |q| used(q.get_item())),
        ("get", |q| used(q.get(&5))),
        ("iter_valid", |q| q.iter_valid().for_each(used)),
        ("iter", |q| q.iter().for_each(used)),
        ("iter_mut", |q| q.iter_mut().for_each(used)),
        ("snapshot, then aged", |q| used(q.snapshot().aged(Duration::from_secs(1)))),
        ("snapshot, then from_snapshot", |q| used(Ours::<N>::from_snapshot(Clock::NEW, q.snapshot()))),
    ];
    rows(suite, "Topq", N, full, &calls);
}

fn mux<const N: usize>(suite: &mut Suite) {
    let driving = || {
        let timeout = Duration::from_secs(1);
        let mut mux = Mux::new(Clock::NEW, [Source::new(timeout); N], [Interlock::watchdog(timeout); 2]);
        (0..2).for_each(|watchdog| mux.feed(watchdog));
        assert!(mux.command(0, 0));
        mux
    };
    let calls: [Call<Mux<u32, Clock, N, 2>>; 7] = [
        ("command", |mux| used(mux.command(0, 0))),
        ("engage", |mux| mux.engage(0)),
        ("release", |mux| mux.release(0)),
        ("feed", |mux| mux.feed(0)),
        ("output", |mux| used(mux.output())),
        ("deadline", |mux| used(mux.deadline())),
        ("output_and_sleep", |mux| used(mux.output_and_sleep())),
    ];
    rows(suite, "Mux", N, driving, &calls);
}
