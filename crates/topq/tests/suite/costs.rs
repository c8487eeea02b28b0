//! The work of a call.

use std::{cell::Cell, cmp::Ordering};

use topq::Topq;

use crate::support::Counter;

#[test]
fn each_call_reads_the_clock_once() {
    type Q = Topq<u8, u8, Counter<u8>, 2>;
    let calls: [fn(&mut Q); 15] = [
        |q| q.insert(0, 1, 5),
        |q| q.insert(0, 9, 5),
        |q| _ = q.try_insert(0, 0, 5),
        |q| _ = q.try_insert_if_room(0, 9, 5),
        |q| _ = q.status().next_expiry(),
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

/// A priority that counts its comparisons.
#[derive(PartialEq, Eq)]
struct Counted<'a>(usize, &'a Cell<u32>);

impl Ord for Counted<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.update(|count| count + 1);
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Counted<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The comparisons of an insert, a refresh and a lookup at a stored priority, in a full queue.
fn comparisons<const N: usize>() -> [u32; 3] {
    let count = Cell::new(0);
    let prio = |number| Counted(number, &count);
    let mut q: Topq<(), _, Counter<u8>, N> = Topq::default();
    (0..N).for_each(|number| q.insert((), prio(number), 5));
    count.set(0);
    [
        {
            q.insert((), prio(1), 5);
            count.take()
        },
        {
            assert!(q.refresh(&prio(1), 5));
            count.take()
        },
        {
            assert!(q.get(&prio(1)).is_some());
            count.take()
        },
    ]
}

#[test]
fn ten_times_the_entries_take_three_more_comparisons() {
    assert_eq!([comparisons::<20>(), comparisons::<200>()], [[6; 3], [9; 3]]);
}
