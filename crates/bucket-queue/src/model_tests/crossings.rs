//! Which internal boundaries a script's entries crossed, as seen from a queue's parts before and after each call.

use super::script::Op;
use super::std::collections::BTreeMap;
use super::std::vec::Vec;

/// Where a queue keeps its entries.
#[derive(Default)]
pub(crate) struct Parts {
    pub(crate) width: usize,
    /// The keys in the ring, ascending, and those elsewhere.
    pub(crate) ring: Vec<u64>,
    pub(crate) short: Vec<u64>,
    pub(crate) front: Vec<u64>,
    pub(crate) overflow: Vec<u64>,
    pub(crate) backlog: Vec<u64>,
    pub(crate) buckets: Vec<u64>,
    pub(crate) base: u64,
}

impl Parts {
    pub(super) fn in_levels(&self) -> usize {
        self.short.len() + self.front.len() + self.overflow.len() + self.backlog.len() + self.buckets.len()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Crossing {
    LastBucketOfTheWindow,
    JustOutsideTheWindow,
    WindowMovedDown,
    WindowWrapsTheRing,
    WidenedWithEntries,
    RingEvicted,
    WindowClosed,
    TieBetweenRingAndLevels,
    TieBetweenFrontAndBuckets,
    TieBetweenFrontAndBacklog,
    TieBetweenFrontAndOverflow,
    FrontSpilledToOverflow,
    FrontSpilledToBuckets,
    FrontSpilledToBacklog,
    OverflowEmptiedToBuckets,
    OverflowEmptiedToBacklog,
    FrontTookPartOfTheOverflow,
    TieTooLongForTheFront,
    FrontRefilledFromBuckets,
    FrontRefilledFromBacklog,
    FrontTookPartOfATie,
    LongSortWithClusters,
    BucketDistributed,
    BaseLowered,
    RemovedFromRing,
    RemovedFromFront,
    RemovedFromOverflow,
    RemovedFromBacklog,
    RemovedFromBuckets,
}

/// How often each boundary was crossed.
#[derive(Default)]
pub(super) struct Crossings(BTreeMap<Crossing, usize>);

impl Crossings {
    pub(super) fn note(&mut self, before: &Parts, op: Op, after: &Parts) {
        use Crossing::*;
        let mut count = |seen: &[(Crossing, bool)]| {
            seen.iter().for_each(|&(crossing, seen)| *self.0.entry(crossing).or_default() += usize::from(seen));
        };
        let lost = |part: fn(&Parts) -> &Vec<u64>| part(after).len() < part(before).len();
        let gained = |part: fn(&Parts) -> &Vec<u64>| part(after).len() > part(before).len();
        let emptied_overflow = lost(|parts| &parts.overflow) && after.overflow.is_empty();
        count(&[
            (OverflowEmptiedToBuckets, emptied_overflow && gained(|parts| &parts.buckets)),
            (OverflowEmptiedToBacklog, emptied_overflow && gained(|parts| &parts.backlog)),
        ]);
        match op {
            Op::Push(key) => {
                let (landed, mask) = (gained(|parts| &parts.ring), (after.width as u64).wrapping_sub(1));
                let spread =
                    before.ring.first().zip(before.ring.last()).map(|(&min, &max)| max.max(key) - min.min(key));
                assert!(
                    landed || spread.unwrap_or(0) >= before.width as u64,
                    "a key within the window missed the ring"
                );
                let has = |keys: &[u64]| keys.contains(&key);
                count(&[
                    (LastBucketOfTheWindow, before.width > 1 && spread == Some(mask)),
                    (JustOutsideTheWindow, spread == Some(before.width as u64)),
                    (WindowMovedDown, landed && before.ring.first().is_some_and(|&min| key < min)),
                    (WindowWrapsTheRing, landed && key & mask < after.ring[0] & mask),
                    (WidenedWithEntries, before.ring.len() > 1 && after.width > before.width),
                    (WindowClosed, after.width < before.width),
                    (RingEvicted, after.in_levels() > before.in_levels() + 1),
                    (TieBetweenRingAndLevels, landed && (has(&after.front) || has(&after.buckets))),
                    (TieBetweenFrontAndBuckets, has(&after.front) && has(&after.buckets)),
                    (TieBetweenFrontAndBacklog, has(&after.front) && has(&after.backlog)),
                    (TieBetweenFrontAndOverflow, has(&after.front) && has(&after.overflow)),
                    (FrontSpilledToOverflow, lost(|parts| &parts.front) && gained(|parts| &parts.overflow)),
                    (FrontSpilledToBuckets, lost(|parts| &parts.front) && gained(|parts| &parts.buckets)),
                    (FrontSpilledToBacklog, lost(|parts| &parts.front) && gained(|parts| &parts.backlog)),
                    (BaseLowered, after.base < before.base && !before.buckets.is_empty()),
                ]);
            }
            Op::Pop => {
                let sorted = lost(|parts| &parts.buckets);
                let range = after.front.first().zip(after.front.last()).map_or(0, |(last, first)| last - first);
                let is_cluster = |keys: &[u64]| (1..range / 512).contains(&(keys[0] - keys[15]));
                count(&[
                    (FrontTookPartOfTheOverflow, lost(|parts| &parts.overflow) && !emptied_overflow),
                    (TieTooLongForTheFront, emptied_overflow && after.front.len() < before.overflow.len()),
                    (FrontRefilledFromBuckets, sorted),
                    (FrontRefilledFromBacklog, lost(|parts| &parts.backlog)),
                    (FrontTookPartOfATie, sorted && range == 0 && after.buckets.contains(&after.front[0])),
                    (LongSortWithClusters, sorted && after.front.len() > 32 && after.front.windows(16).any(is_cluster)),
                    (BucketDistributed, after.base > before.base),
                ]);
            }
            Op::Remove(_) => count(&[
                (RemovedFromRing, lost(|parts| &parts.ring)),
                (RemovedFromFront, lost(|parts| &parts.front)),
                (RemovedFromOverflow, lost(|parts| &parts.overflow)),
                (RemovedFromBacklog, lost(|parts| &parts.backlog)),
                (RemovedFromBuckets, lost(|parts| &parts.buckets)),
            ]),
            _ => {}
        }
    }

    pub(super) fn assert_each_was_crossed_often(&self) {
        assert!(!self.0.is_empty() && self.0.values().all(|&count| count >= 10), "{:#?}", self.0);
    }
}
