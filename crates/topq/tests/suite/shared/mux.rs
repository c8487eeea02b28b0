//! What counts as news to a mux's watcher. The model test holds its answers against the rules.

use std::{
    mem,
    pin::pin,
    task::Poll::{self, Pending, Ready},
    time::Duration,
};

use topq::{
    Mux,
    mux::{Interlock, Output, SharedMux, Source, Watcher},
};

use super::probe::{Endless, past_a_yield};
use crate::support::{Drops, Millis, assert_panics};

fn one_of_each<D>() -> Mux<D, Millis, 1, 1> {
    Mux::new(Millis::new(0), [Source::new(Duration::from_millis(100))], [Interlock::button()])
}

fn peek<const WATCHERS: usize>(watcher: &mut Watcher<'_, char, Millis, 1, 1, WATCHERS>) -> Poll<Output<char>> {
    past_a_yield(|task| task.poll(pin!(watcher.changed(&mut &Endless::default()))))
}

#[test]
fn each_command_that_drives_is_news_to_each_watcher_even_with_the_same_value() {
    let mux: SharedMux<_, _, 1, 1, 2> = SharedMux::new(one_of_each());
    let mut watchers = [mux.watcher().unwrap(), mux.watcher().unwrap()];
    assert!(mux.watcher().is_none());
    assert_eq!(watchers.each_mut().map(peek), [Ready(Output::Idle); 2]);
    for _ in 0..600 {
        mux.lock(|mux| mux.command(0, 'a'));
        assert_eq!(watchers.each_mut().map(peek), [Ready(Output::Drive { source: 0, value: 'a' }); 2]);
        mux.lock(|mux| _ = mux.output());
        assert_eq!(watchers.each_mut().map(peek), [Pending; 2]);
    }
}

#[test]
fn swapping_in_another_mux_is_news() {
    let (mux, mut spare): (SharedMux<_, _, 1, 1>, _) = (SharedMux::new(one_of_each()), one_of_each());
    let mut watcher = mux.watcher().unwrap();
    mux.lock(|mux| mux.command(0, 'a'));
    spare.command(0, 'b');
    for value in ['a', 'b', 'a', 'b'] {
        assert_eq!(peek(&mut watcher), Ready(Output::Drive { source: 0, value }));
        mux.lock(|mux| mem::swap(mux, &mut spare));
    }
}

#[test]
fn an_expired_command_whose_drop_panics_does_not_keep_a_stop_out() {
    let drops = Drops::default();
    let clock = Millis::new(0);
    let on_shared_clock = Mux::new(&clock, [Source::new(Duration::from_millis(100))], [Interlock::button()]);
    let mux: SharedMux<_, _, 1, 1> = SharedMux::new(on_shared_clock);
    mux.lock(|mux| mux.command(0, drops.bomb('A')));
    clock.advance(101);
    assert_panics(|| mux.lock(|mux| mux.engage(0)));
    assert!(mux.lock(|mux| matches!(mux.output(), Output::Locked { interlock: 0 })));
}

#[cfg(feature = "std")]
#[test]
fn on_a_host_one_lock_holds_up_neither_another_nor_the_critical_section() {
    let [first, second]: [SharedMux<char, _, 1, 1>; 2] = [(); 2].map(|()| SharedMux::new(one_of_each()));
    let (done, finished) = std::sync::mpsc::channel();
    std::thread::scope(|scope| {
        first.lock(|_| {
            scope.spawn(|| done.send(second.lock(|mux| critical_section::with(|_| mux.command(0, 'a')))));
            // The limit only turns a deadlock into a failure.
            assert_eq!(finished.recv_timeout(Duration::from_secs(600)), Ok(true));
        });
    });
}
