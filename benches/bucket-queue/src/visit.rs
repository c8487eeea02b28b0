//! Visiting every entry of a queue that can find its entries.

use bucket_queue::AddressableQueue;
use fastrand::Rng;
use harness::{OURS, Suite};

const ENTRIES: u32 = 1_000_000;

pub fn register(suite: &mut Suite) {
    suite.row(format!("visit/{ENTRIES}"), |bench| {
        let filled = || {
            let (mut queue, mut rng) = (AddressableQueue::new(), Rng::with_seed(1));
            (0..ENTRIES).for_each(|value| _ = queue.push(rng.u64(..), value));
            queue
        };
        let add = |sum: u64, priority: u64, value: u32| sum.wrapping_add(priority ^ u64::from(value));
        bench
            .ops(ENTRIES as usize)
            .reused(OURS, filled, |queue| queue.iter().fold(0, |sum, (_, priority, &value)| add(sum, priority, value)))
            .reused("retain", filled, |queue| {
                let mut sum = 0;
                queue.retain(|_, priority, value| {
                    sum = add(sum, priority, *value);
                    true
                });
                sum
            })
            .run()
    });
}
