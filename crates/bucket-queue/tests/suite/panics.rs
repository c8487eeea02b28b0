//! Every value is dropped once, and a queue stays true after a panic in its user's code.

use crate::support::configs;
use bucket_queue::{AddressableQueue, BucketQueue};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

const COUNT: usize = 120;

/// Knows which values are alive, and makes one chosen `Drop`, `Clone` or closure call panic.
#[derive(Default)]
struct Ledger {
    alive: BTreeSet<usize>,
    made: usize,
    calls_before_panic: Option<usize>,
}

struct Value<'a> {
    id: usize,
    /// Large values reach the buckets sooner.
    _padding: [u8; 200],
    ledger: &'a RefCell<Ledger>,
}

impl<'a> Value<'a> {
    fn new(ledger: &'a RefCell<Ledger>) -> Self {
        let Ledger { alive, made, .. } = &mut *ledger.borrow_mut();
        *made += 1;
        alive.insert(*made);
        Self { id: *made, _padding: [0; 200], ledger }
    }

    fn may_panic(&self) {
        let left = self.ledger.borrow_mut().calls_before_panic.take();
        match left {
            Some(0) => resume_unwind(Box::new(())),
            _ => self.ledger.borrow_mut().calls_before_panic = left.map(|left| left - 1),
        }
    }

    fn is_kept(&self) -> bool {
        self.may_panic();
        self.id.is_multiple_of(3)
    }
}

impl Clone for Value<'_> {
    fn clone(&self) -> Self {
        self.may_panic();
        Self::new(self.ledger)
    }
}

impl Drop for Value<'_> {
    fn drop(&mut self) {
        assert!(self.ledger.borrow_mut().alive.remove(&self.id), "dropped twice");
        self.may_panic();
    }
}

/// Long runs of equals, single entries, and some far from the rest.
fn priority(index: usize) -> u64 {
    [3, 3, 3, 5, index as u64, 1 << 50, (index as u64) << 40][index % 7]
}

/// Does `$action` with a panic at each call in turn. The queue must then hold exactly the living values, in order.
macro_rules! survives_each_panic {
    ($name:ident, $type:ident, |$queue:ident| $action:expr) => {
        #[test]
        fn $name() {
            // Not the widest spans, whose thousands of large allocations would only be slow.
            for config in configs().take(8) {
                for calls in (0..).step_by(if cfg!(miri) { 100 } else { 1 }) {
                    let ledger = RefCell::default();
                    let mut $queue = $type::with_config(config);
                    (0..COUNT).for_each(|index| _ = $queue.push(priority(index), Value::new(&ledger)));
                    let mut twin = $type::with_config(config);
                    (0..COUNT).for_each(|index| _ = twin.push(priority(index), index + 1));

                    ledger.borrow_mut().calls_before_panic = Some(calls);
                    let panicked = catch_unwind(AssertUnwindSafe(|| _ = $action)).is_err();
                    ledger.borrow_mut().calls_before_panic = None;

                    let alive = ledger.borrow().alive.clone();
                    assert_eq!(($queue.len(), $queue.iter().count()), (alive.len(), alive.len()));
                    $queue.push(1, Value::new(&ledger));
                    twin.push(1, ledger.borrow().made);
                    let expected = twin.into_iter().filter(|(_, id)| alive.contains(id) || *id > COUNT);
                    assert!($queue.into_iter().map(|(priority, value)| (priority, value.id)).eq(expected));
                    assert!(ledger.borrow().alive.is_empty());
                    if !panicked {
                        assert!(calls > 0, "the action never called the user's code");
                        break;
                    }
                }
            }
        }
    };
}

survives_each_panic!(clear, BucketQueue, |queue| queue.clear());
survives_each_panic!(drop_of_the_queue, BucketQueue, |queue| std::mem::take(&mut queue));
survives_each_panic!(half_used_drain, BucketQueue, |queue| drop_after(queue.drain(), 20));
survives_each_panic!(forget_a_drain, BucketQueue, |queue| ManuallyDrop::new(queue.drain()).nth(20));
survives_each_panic!(half_used_into_iter, BucketQueue, |queue| drop_after(std::mem::take(&mut queue), 20));
survives_each_panic!(retain, BucketQueue, |queue| queue.retain(|_, value| value.is_kept()));
survives_each_panic!(pop_if, BucketQueue, |queue| queue.pop_if(|_, value| !value.is_kept()));
survives_each_panic!(clone, BucketQueue, |queue| queue.clone());

survives_each_panic!(addressable_clear, AddressableQueue, |queue| queue.clear());
survives_each_panic!(addressable_half_used_drain, AddressableQueue, |queue| drop_after(queue.drain(), 20));
survives_each_panic!(addressable_forget_a_drain, AddressableQueue, |queue| ManuallyDrop::new(queue.drain()).nth(20));
survives_each_panic!(addressable_into_iter, AddressableQueue, |queue| drop_after(std::mem::take(&mut queue), 20));
survives_each_panic!(addressable_retain, AddressableQueue, |queue| queue.retain(|_, _, value| value.is_kept()));
survives_each_panic!(addressable_clone, AddressableQueue, |queue| queue.clone());

fn drop_after(entries: impl IntoIterator, count: usize) {
    entries.into_iter().take(count).for_each(drop);
}
