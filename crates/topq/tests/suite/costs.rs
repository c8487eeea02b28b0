//! The work of a call.

use topq::Topq;

use crate::support::Counter;

#[test]
fn each_call_reads_the_clock_once() {
    type Q = Topq<u8, u8, Counter<u8>, 2>;
    let calls: [fn(&mut Q); 13] = [
        |q| q.insert(0, 1, 5),
        |q| q.insert(0, 9, 5),
        |q| _ = q.try_insert(0, 0, 5),
        |q| _ = q.refresh(&1, 5),
        |q| _ = q.remove(&1),
        |q| q.retain(|_| true),
        |q| q.prune(),
        |q| _ = q.update().time_until_change(),
        |q| _ = q.get_data(),
        |q| _ = q.get_item(),
        |q| _ = q.get(&1),
        |q| _ = q.iter_valid().count(),
        |q| _ = q.snapshot(),
    ];
    // Also when the queue is empty, since those readings keep a widened clock up to date.
    for len in 0..=2 {
        for (number, call) in calls.iter().enumerate() {
            let mut q = Q::default();
            (1..=len).for_each(|prio| q.insert(0, prio, 5));
            q.timer().readings.set(0);
            call(&mut q);
            assert_eq!(q.timer().readings.get(), 1, "call {number} with {len} entries");
        }
    }
}
