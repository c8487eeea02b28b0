//! Decides when the pushes that miss the window call for a wider one, or for one in another place. Only speed and
//! memory depend on it, never the order.

use crate::window::Window;
use core::num::NonZeroU64;

/// The widest window. A larger span counts as none.
const MAX_WIDTH: u64 = Window::MAX_WIDTH as u64;
/// The widest window that a queue takes when it is given no span. Beyond it the levels are as fast, and smaller.
const MAX_FOUND_WIDTH: usize = 1 << 17;
const MIN_FOUND_WIDTH: usize = 64;
/// This many entries are quick to keep sorted, so they get no window.
const FEW_ENTRIES: usize = 16;
/// The most misses between two reviews.
const LONGEST_WAIT: usize = 1024;
/// A review looks at this many of the latest misses.
const SAMPLE: usize = 16;
/// A larger queue leaves its window where it is, so that no push has to move much.
const MOST_EVICTED: usize = 1 << 16;
/// A window with more buckets than this for each entry is not worth keeping when memory is asked back.
const BUCKETS_PER_ENTRY: usize = 32;

/// The width of the window for a span that one can cover.
pub(super) fn given_width(span: Option<NonZeroU64>) -> Option<usize> {
    span.filter(|span| span.get() <= MAX_WIDTH).map(|span| (span.get() as usize).next_power_of_two())
}

/// The widest window for a queue without a span. It grows with the cube, so that a short queue stays small.
pub(super) fn earned_width(entries: usize) -> usize {
    1 << (entries.min(1000).pow(3) / 512).clamp(MIN_FOUND_WIDTH, MAX_FOUND_WIDTH).ilog2()
}

pub(super) fn is_sparse(width: usize, entries: usize) -> bool {
    entries <= FEW_ENTRIES || width / BUCKETS_PER_ENTRY > entries
}

pub(super) enum Remedy {
    Widen(usize),
    /// Move the window's entries to the levels. They are far ones, such as a deadline or nodes at `MAX`, and should
    /// make way for those that are being popped.
    Evict,
}

/// What is remembered of the misses since the last review.
#[derive(Clone)]
pub(super) struct Misses {
    until_sample: usize,
    /// The misses that were skipped before this sample.
    wait: usize,
    sampled: usize,
    /// How many of the sample a window could cover.
    near: usize,
    /// Its highest bit is that of the greatest distance between one of those and the smallest key held.
    reach: u64,
}

impl Misses {
    pub(super) const fn new() -> Self {
        Self { until_sample: 2, wait: 0, sampled: 0, near: 0, reach: 0 }
    }

    /// Counts a miss, and returns whether it is one of those that are reviewed.
    #[inline]
    pub(super) fn count(&mut self) -> bool {
        self.until_sample -= 1;
        self.until_sample == 0
    }

    /// `key` is the latest miss, and `horizon` the smallest key outside the window.
    pub(super) fn review(
        &mut self,
        key: u64,
        horizon: u64,
        window: &Window,
        span: Option<NonZeroU64>,
        entries: usize,
    ) -> Option<Remedy> {
        let distance = key.abs_diff(horizon.min(window.min()));
        if distance < earned_width(entries) as u64 {
            (self.near, self.reach) = (self.near + 1, self.reach | distance);
        }
        (self.sampled, self.until_sample) = (self.sampled + 1, 1);
        if self.sampled < SAMPLE {
            return None;
        }
        let found = (self.near >= SAMPLE * 3 / 4).then(|| (self.reach as usize + 1).next_power_of_two());
        let wanted = given_width(span).or(found.map(|width| width.max(MIN_FOUND_WIDTH))).unwrap_or(0);
        let width = window.width() as u64;
        let is_far_behind = window.first_key().is_some_and(|first| first.saturating_sub(horizon) >= width);
        let remedy = if entries < FEW_ENTRIES {
            None
        } else if wanted > window.width() {
            Some(Remedy::Widen(wanted))
        } else {
            (is_far_behind && key.abs_diff(horizon) < width && entries <= MOST_EVICTED).then_some(Remedy::Evict)
        };
        // Reviews that change nothing become rare.
        let wait = if remedy.is_some() { 0 } else { (2 * self.wait + 4).min(LONGEST_WAIT) };
        *self = Self { until_sample: wait + 1, wait, ..Self::new() };
        remedy
    }
}
