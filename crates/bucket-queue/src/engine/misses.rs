//! Decides what to do about a push that does not fit the window. Only speed and memory depend on it, never the order.

use crate::window::Window;
use core::num::NonZeroU64;

/// The widest window, and so the largest span that is served in constant time.
const MAX_WIDTH: usize = 1 << 20;
/// The width for a span that no window covers. Such spans come from a few very long steps, and on a road network this
/// width had the best balance of cache misses in the table and trips to the heap.
const UNCOVERED_WIDTH: usize = 1 << 19;
/// The widest window that a queue without a span takes whatever its number of entries.
const MODEST_WIDTH: usize = 1 << 17;
/// The width of a queue without a span while it has few entries: the heap is quick then, and takes less memory.
const FIRST_WIDTH: usize = 64;
const FEW_ENTRIES: usize = 16;
/// A queue without a span earns this many buckets with each miss, so widening costs less than the misses did.
const BUCKETS_PER_MISS: usize = 256;
/// Beyond `MODEST_WIDTH`, it takes at most this many for each entry.
const BUCKETS_PER_ENTRY: usize = 32;
/// The misses below a window that stands still, before its entries are first evicted.
const PATIENCE: usize = 16;

/// The width of the window for a span.
pub(crate) fn width_for(span: NonZeroU64) -> usize {
    if span.get() <= MAX_WIDTH as u64 { (span.get() as usize).next_power_of_two() } else { UNCOVERED_WIDTH }
}

/// Whether a window would take far more memory than its `entries` would in the heap.
pub(crate) fn is_sparse(width: usize, entries: usize) -> bool {
    width / BUCKETS_PER_ENTRY > entries
}

pub(crate) enum Remedy {
    Widen(usize),
    /// Move all of the window's entries to the heap. They are far ones, such as a deadline or nodes at `MAX`, and
    /// should make way for those that are being popped.
    Evict,
}

/// What is remembered of the misses since the queue was last cleared.
#[derive(Clone)]
pub(crate) struct Misses {
    count: usize,
    /// How many fell below the window while its smallest key stayed at `stalled_at`.
    below: usize,
    stalled_at: u64,
    /// Doubles with each eviction that the pushes walk on from, as descending ones do.
    patience: usize,
}

impl Misses {
    pub(crate) const fn new() -> Self {
        Self { count: 0, below: 0, stalled_at: 0, patience: PATIENCE }
    }

    /// Counts a miss by `key`, in a queue with `entries` of which `in_window` are in `window`.
    #[inline]
    pub(crate) fn remedy(
        &mut self,
        key: u64,
        window: &Window,
        span: Option<NonZeroU64>,
        in_window: usize,
        entries: usize,
    ) -> Option<Remedy> {
        let width = span.map_or_else(|| self.earned_width(window.spread_with(key), entries), width_for);
        if width > window.width() {
            Some(Remedy::Widen(width))
        } else {
            (key < window.min() && self.is_stalled(window.min(), in_window)).then_some(Remedy::Evict)
        }
    }

    /// The width that holds keys `spread` apart if that has been earned, or else 0.
    #[inline]
    fn earned_width(&mut self, spread: u64, entries: usize) -> usize {
        if spread >= MAX_WIDTH as u64 {
            return 0;
        }
        self.count = self.count.saturating_add(1);
        let by_entries = entries.saturating_mul(BUCKETS_PER_ENTRY).max(MODEST_WIDTH);
        let earned =
            if entries < FEW_ENTRIES { 0 } else { self.count.saturating_mul(BUCKETS_PER_MISS).min(by_entries) };
        let width = (spread as usize + 1).next_power_of_two().max(FIRST_WIDTH);
        if width <= earned.max(FIRST_WIDTH) { width } else { 0 }
    }

    #[inline]
    fn is_stalled(&mut self, min: u64, in_window: usize) -> bool {
        if min != self.stalled_at || self.below == 0 {
            if min >= self.stalled_at {
                self.patience = PATIENCE;
            }
            (self.stalled_at, self.below) = (min, 0);
        }
        self.below += 1;
        let stalled = self.below > self.patience.saturating_add(in_window / 16);
        if stalled {
            (self.below, self.patience) = (0, self.patience.saturating_mul(2));
        }
        stalled
    }
}
