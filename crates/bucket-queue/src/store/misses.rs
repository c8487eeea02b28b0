//! Decides what to do about a push that does not fit the ring. Only speed and memory depend on it, never the order.

use super::bitmap::MAX_BUCKETS;
use core::num::NonZeroU64;

/// The width that a queue without a span starts with.
const FIRST_WIDTH: usize = 64;
/// A queue without a span earns this many buckets with each miss, so widening costs less than the misses did.
const BUCKETS_PER_MISS: usize = 256;
/// And it takes at most this many for each entry, so that its memory follows the entries and not their priorities.
const BUCKETS_PER_ENTRY: usize = 2048;
/// With fewer entries than this the heap is quick, and a wider ring is not worth its memory.
const FEW_ENTRIES: usize = 24;

/// The width of the ring for a span.
pub(super) fn width_for(span: NonZeroU64) -> usize {
    (span.get().min(MAX_BUCKETS as u64) as usize).next_power_of_two()
}

/// What is remembered of the misses since the queue was last cleared.
#[derive(Clone)]
pub(super) struct Misses {
    count: usize,
    /// How many fell below the ring while its smallest key stayed at `stalled_at`.
    below: usize,
    stalled_at: u64,
}

impl Misses {
    pub(super) const fn new() -> Self {
        Self { count: 0, below: 0, stalled_at: 0 }
    }

    /// Counts a miss in a queue without a span. Gives the width that holds keys `spread` apart, if that is earned.
    pub(super) fn earned_width(&mut self, spread: u64, entries: usize) -> Option<usize> {
        self.count = self.count.saturating_add(1);
        let allowed = if entries < FEW_ENTRIES {
            FIRST_WIDTH
        } else {
            self.count.saturating_mul(BUCKETS_PER_MISS).min(entries.saturating_mul(BUCKETS_PER_ENTRY)).min(MAX_BUCKETS)
        };
        (spread < 1 << allowed.ilog2()).then(|| (spread as usize + 1).next_power_of_two().max(FIRST_WIDTH))
    }

    /// Counts a miss below the ring. Tells whether the ring has stood still for so long that its entries, such as a
    /// far deadline or nodes at `MAX`, should make way for those that are being popped.
    pub(super) fn ring_is_stalled(&mut self, ring_min: u64, ring_len: usize) -> bool {
        if self.stalled_at != ring_min {
            (self.stalled_at, self.below) = (ring_min, 0);
        }
        self.below += 1;
        let stalled = self.below > FEW_ENTRIES + ring_len / 16;
        if stalled {
            self.below = 0;
        }
        stalled
    }
}
