use collections::Topq;
use collections::topq::timers::ManualTimer;

fn queue() -> topq::Topq<char, u8, ManualTimer<1000>, 4> {
    let mut queue = Topq::new(ManualTimer::new(0));
    queue.insert('a', 1, 10);
    queue
}

#[test]
fn the_queue_runs_on_the_timers_of_the_module() {
    assert_eq!(queue().get_data(), Some(&'a'));
}

#[cfg(feature = "std")]
#[test]
fn std_is_forwarded() {
    let queue: Topq<(), (), _, 0> = Topq::new(collections::topq::timers::StdTimer);
    assert_eq!(queue.ticks(core::time::Duration::from_millis(2)), Ok(2000));
}

#[cfg(feature = "serde")]
#[test]
fn serde_is_forwarded() {
    let snapshot = queue().snapshot();
    assert_eq!(snapshot, serde_json::from_str(&serde_json::to_string(&snapshot).unwrap()).unwrap());
}

#[cfg(feature = "async")]
#[test]
fn async_is_forwarded() {
    // Without `std` they are only made, since a lock would need a critical section.
    let mux: collections::SharedMux<(), _, 0, 0> =
        topq::mux::SharedMux::new(collections::Mux::new(ManualTimer::<1000>::new(0), [], []));
    assert_eq!(format!("{mux:?}"), "SharedMux { watchers: 1, .. }");
    let shared: collections::topq::Shared<_, _, _, 4> = topq::Shared::new(queue());
    assert_eq!(format!("{shared:?}"), "Shared { capacity: 4, watchers: 1, .. }");
    #[cfg(feature = "std")]
    assert_eq!(shared.lock(|queue| queue.get_data().copied()), Some('a'));
}
