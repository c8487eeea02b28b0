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
