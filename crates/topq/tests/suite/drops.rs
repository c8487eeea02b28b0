//! Each value is dropped once.

use crate::support::{Drops, Queue, names};

#[test]
fn prune_drops_the_expired_once_and_keeps_the_rest() {
    let drops = Drops::default();
    let mut q: Queue<_> = Queue::default();
    q.insert(drops.value('A'), 3, 5);
    q.insert(drops.value('B'), 2, 100);
    q.insert(drops.value('C'), 1, 100);
    q.timer().set(6);
    q.prune();
    assert_eq!((drops.sorted(), names(&q)), ("A".into(), "BC".into()));
}

#[test]
fn dropping_the_queue_drops_each_value_once() {
    let drops = Drops::default();
    let mut q: Queue<_> = Queue::default();
    q.insert(drops.value('A'), 3, 5);
    q.insert(drops.value('B'), 2, 100);
    q.timer().set(6);
    drop(q);
    assert_eq!(drops.sorted(), "AB");
}
