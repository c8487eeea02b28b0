//! Items as users write them for a `BinaryHeap`: the least cost first, and a second key for ties.

use std::cmp::Ordering;

use bucket_queue::OrderHint;

/// `PAD` words follow the keys.
#[derive(Clone, Copy)]
pub struct Item<C, const PAD: usize> {
    pub cost: C,
    pub tie: u64,
    pub _pad: [u64; PAD],
}

impl<C, const PAD: usize> Item<C, PAD> {
    #[inline(always)]
    pub fn new(cost: C, tie: u64) -> Self {
        Self { cost, tie, _pad: [tie; PAD] }
    }
}

impl<C: PartialOrd, const PAD: usize> Ord for Item<C, PAD> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.cost.partial_cmp(&self.cost).unwrap_or(Ordering::Equal).then(other.tie.cmp(&self.tie))
    }
}

impl<C: PartialOrd, const PAD: usize> PartialOrd for Item<C, PAD> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: PartialOrd, const PAD: usize> PartialEq for Item<C, PAD> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: PartialOrd, const PAD: usize> Eq for Item<C, PAD> {}

impl<C: OrderHint, const PAD: usize> OrderHint for Item<C, PAD> {
    #[inline]
    fn order_hint(&self) -> u64 {
        !self.cost.order_hint()
    }
}

/// A cost whose hint tells only `HINTS` ranges apart.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Hinted<const HINTS: u64>(u64);

impl<const HINTS: u64> Hinted<HINTS> {
    pub fn new(fraction: f64) -> Self {
        Self((fraction * f64::from(u32::MAX)) as u64)
    }
}

impl<const HINTS: u64> OrderHint for Hinted<HINTS> {
    #[inline]
    fn order_hint(&self) -> u64 {
        (self.0 * HINTS) >> 32
    }
}
