//! Decides from the pushes that miss the window whether it should open, widen, move or close. Only speed and memory
//! depend on it, never the order.
//!
//! Most misses are only counted. Now and then a sample of them is looked at, and a review follows.

use crate::tuning::{
    BUCKETS_PER_ENTRY, BUCKETS_PER_PUSH, FEW_ENTRIES, LONGEST_WAIT, MIN_FOUND_WIDTH, MOST_EVICTED, NEAR_IN_SAMPLE,
    PUSHES_PER_MISS, SAMPLE, WAIT_AFTER_CLOSING, earned_width, next_wait,
};
use crate::window::Window;
use core::num::NonZeroU64;

/// The width of the window for a span. One that no window can cover counts as none.
#[inline]
pub(crate) fn given_width(span: Option<NonZeroU64>) -> Option<usize> {
    span.filter(|span| span.get() <= Window::MAX_WIDTH as u64).map(|span| (span.get() as usize).next_power_of_two())
}

pub(super) fn is_sparse(width: usize, entries: usize) -> bool {
    entries <= FEW_ENTRIES || width / BUCKETS_PER_ENTRY > entries
}

pub(super) enum Remedy {
    Widen(usize),
    /// Move the window's entries to the levels. They are far ones, such as a deadline or nodes at `MAX`, and should
    /// make way for those that are being popped.
    Evict,
    /// Evict them and take no more. A window that many pushes miss makes every call a guess for the processor.
    Close,
}

/// A queue at the moment of a miss.
pub(super) struct Miss<'a> {
    pub(super) key: u64,
    pub(super) window: &'a Window,
    /// The smallest key outside the window.
    pub(super) horizon: u64,
    pub(super) span: Option<NonZeroU64>,
    pub(super) entries: usize,
    /// All pushes so far, wrapping.
    pub(super) pushes: usize,
}

/// What is remembered of the misses since the last review.
#[derive(Clone)]
pub(super) struct Misses {
    until_sample: usize,
    /// The misses that come before the sample.
    wait: usize,
    pushes_at_review: usize,
    sampled: usize,
    /// How many of the sample lie near enough to the smallest key for a window to cover them.
    near: usize,
    /// Its highest bit is that of the greatest distance among those.
    reach: u64,
}

impl Misses {
    /// With a span, or with the memory of an earlier window, the first review comes with the first entry that is no
    /// longer few.
    pub(super) const fn new(expects_window: bool) -> Self {
        Self::after_review(if expects_window { FEW_ENTRIES + 1 - SAMPLE } else { LONGEST_WAIT }, 0)
    }

    const fn after_review(wait: usize, pushes: usize) -> Self {
        Self { until_sample: wait + 1, wait, pushes_at_review: pushes, sampled: 0, near: 0, reach: 0 }
    }

    /// Counts a miss, and returns whether it belongs to the sample.
    #[inline]
    pub(super) fn count(&mut self) -> bool {
        self.until_sample -= 1;
        self.until_sample == 0
    }

    /// Adds a miss to the sample, and holds a review if that is complete.
    pub(super) fn sample(&mut self, miss: &Miss) -> Option<Remedy> {
        let distance = miss.key.abs_diff(miss.horizon.min(miss.window.min()));
        // Making a window costs by its width, so a queue that lives briefly gets none or a narrow one.
        let paid_for = miss.pushes.saturating_mul(BUCKETS_PER_PUSH).max(miss.window.capacity()).max(MIN_FOUND_WIDTH);
        if distance < earned_width(miss.entries).min(1 << paid_for.ilog2()) as u64 {
            (self.near, self.reach) = (self.near + 1, self.reach | distance);
        }
        (self.sampled, self.until_sample) = (self.sampled + 1, 1);
        if self.sampled < SAMPLE {
            return None;
        }
        let remedy = self.review(miss);
        // Reviews become rare while the window gains nothing by them.
        let wait = match remedy {
            Some(Remedy::Widen(_) | Remedy::Evict) => 0,
            Some(Remedy::Close) => WAIT_AFTER_CLOSING,
            None => next_wait(self.wait),
        };
        *self = Self::after_review(wait, miss.pushes);
        remedy
    }

    fn review(&self, &Miss { key, window, horizon, span, entries, pushes }: &Miss) -> Option<Remedy> {
        let (given, width) = (given_width(span), window.width() as u64);
        let is_near = self.near >= NEAR_IN_SAMPLE;
        let found = is_near.then(|| (self.reach as usize + 1).next_power_of_two().max(MIN_FOUND_WIDTH));
        let wanted = given.or(found).unwrap_or(0);
        let is_far_behind = window.first_key().is_some_and(|first| first.saturating_sub(horizon) >= width);
        let is_often_missed = pushes.wrapping_sub(self.pushes_at_review) < PUSHES_PER_MISS * (self.wait + SAMPLE);

        if entries >= FEW_ENTRIES && wanted > window.width() {
            Some(Remedy::Widen(wanted))
        } else if width == 0 || entries > MOST_EVICTED {
            None
        } else if is_far_behind && key.abs_diff(horizon) < width && (is_near || given.is_some()) {
            Some(Remedy::Evict)
        } else {
            (is_often_missed && given.is_none()).then_some(Remedy::Close)
        }
    }
}
