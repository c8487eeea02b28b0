//! A stack of unsorted buckets, each for a range of hints. Splitting the top bucket is one step of a quicksort.
//!
//! Invariants:
//! - Bucket `i` has the hints from `floors[i]` up to the next floor. The first bucket's floor is never read.
//! - The buckets above `top` are empty, and their floors are `u64::MAX`.

use super::memory::grow;
use super::sort::hint_range;
use crate::OrderHint;
use crate::raw::transfer::move_if;
use crate::tuning::{HUGE_BUCKET, LARGE_BUCKET, LOPSIDED, STACK_DEPTH, room_for_split};
use alloc::{boxed::Box, vec::Vec};
use core::mem;

pub(super) struct Buckets<T> {
    floors: [u64; STACK_DEPTH],
    stack: [Vec<T>; STACK_DEPTH],
    top: usize,
    /// The items that have gone to the front since the last restart.
    pub(super) served: usize,
}

impl<T> Buckets<T> {
    #[inline(never)]
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            floors: [u64::MAX; STACK_DEPTH],
            stack: [const { Vec::new() }; STACK_DEPTH],
            top: 0,
            served: 0,
        })
    }

    /// The buckets that may have items.
    #[inline]
    pub(super) fn used(&self) -> &[Vec<T>] {
        &self.stack[..=self.top]
    }

    #[inline]
    pub(super) fn used_mut(&mut self) -> &mut [Vec<T>] {
        &mut self.stack[..=self.top]
    }

    /// The buckets that may have memory.
    #[inline]
    pub(super) fn all_mut(&mut self) -> &mut [Vec<T>] {
        &mut self.stack
    }

    #[inline]
    pub(super) fn top(&mut self) -> &mut Vec<T> {
        &mut self.stack[self.top]
    }

    /// The bucket of a hint below `u64::MAX`. Counting the floors takes no branch that depends on the hint.
    #[inline(always)]
    pub(super) fn find(&mut self, hint: u64) -> &mut Vec<T> {
        let is_reached = |level: usize| usize::from(self.floors[level] <= hint);
        let base =
            if self.top < 4 { 0 } else { 4 * (1..STACK_DEPTH / 4).map(|step| is_reached(4 * step)).sum::<usize>() };
        &mut self.stack[base + is_reached(base + 1) + is_reached(base + 2) + is_reached(base + 3)]
    }

    /// An item of the highest bucket that has any.
    #[inline]
    pub(super) fn sample(&self) -> Option<&T> {
        self.used().iter().rev().find_map(|bucket| bucket.last())
    }

    /// Gives the hints of the empty top bucket to the one below it.
    #[inline]
    pub(super) fn drop_top(&mut self) {
        self.floors[self.top] = u64::MAX;
        self.top -= 1;
    }

    /// As [`drop_top`](Self::drop_top), unless the bucket below is large. A few items that come back from the front
    /// would have that one split again each time.
    #[inline]
    pub(super) fn drop_top_unless_useful(&mut self) {
        if self.top > 0 && self.stack[self.top - 1].len() <= LARGE_BUCKET {
            self.drop_top();
        }
    }

    /// Makes the first bucket take every hint, and gives the buckets that were used. The caller must leave them empty.
    #[inline]
    pub(super) fn restart(&mut self) -> &mut [Vec<T>] {
        let top = self.top;
        self.served = 0;
        (0..top).for_each(|_| self.drop_top());
        &mut self.stack[..=top]
    }

    /// Frees a place in the stack. It joins the two neighbours that are smallest beside the items that pop before them,
    /// since those pops pay for splitting the two again.
    #[cold]
    fn merge(&mut self) {
        let at = cheapest_neighbours(&self.stack.each_ref().map(Vec::len));
        let [lower, upper, ..] = &mut self.stack[at..] else { unreachable!() };
        if lower.len() < upper.len() {
            mem::swap(lower, upper);
        }
        lower.append(upper);
        for level in at + 1..self.top {
            self.stack.swap(level, level + 1);
            self.floors[level] = self.floors[level + 1];
        }
        self.drop_top();
    }
}

fn cheapest_neighbours(lens: &[usize; STACK_DEPTH]) -> usize {
    let sum = |lens: &[usize]| lens.iter().sum::<usize>() as u128;
    (0..STACK_DEPTH - 2).min_by_key(|&at| (sum(&lens[at..at + 2]) << 10) / (1 + sum(&lens[at + 2..]))).unwrap_or(0)
}

impl<T: Clone> Buckets<T> {
    /// Fills buckets that have no items.
    pub(super) fn copy(&mut self, source: &Self) {
        (self.floors, self.top, self.served) = (source.floors, source.top, source.served);
        self.stack.iter_mut().zip(source.used()).for_each(|(bucket, items)| bucket.extend_from_slice(items));
    }
}

impl<T: OrderHint> Buckets<T> {
    /// Splits the top bucket at a floor from [`pivot`]. Returns false if all items stay together, which only hints that
    /// change from call to call can cause.
    ///
    /// A large bucket that stays nearly whole is split again, below its exact median and above it. That keeps the
    /// work for each item logarithmic.
    #[inline]
    pub(super) fn split(&mut self, floor: u64, has_grown: &mut bool) -> bool {
        let len = self.top().len();
        let moved = self.split_at(floor, has_grown);
        if len > LARGE_BUCKET && moved.min(len - moved) < len / LOPSIDED {
            return self.split_around_median(has_grown);
        }
        0 < moved && moved < len
    }

    #[cold]
    fn split_around_median(&mut self, has_grown: &mut bool) -> bool {
        let [lower, upper, ..] = &mut self.stack[self.top - 1..] else { unreachable!() };
        lower.append(upper);
        let (len, median) = (lower.len(), median_hint(lower));
        self.drop_top();
        let from_median = self.split_at(median, has_grown);
        let above = median.checked_add(1).map_or(0, |floor| self.split_at(floor, has_grown));
        [len - from_median, from_median - above, above].iter().all(|&part| part < len)
    }

    /// Moves the top bucket's items from `floor` up to a new top bucket, and gives their number.
    #[inline(never)]
    fn split_at(&mut self, floor: u64, has_grown: &mut bool) -> usize {
        if self.top == STACK_DEPTH - 1 {
            self.merge();
            *has_grown = true;
        }
        self.top += 1;
        self.floors[self.top] = floor;
        let [lower, upper, ..] = &mut self.stack[self.top - 1..] else { unreachable!() };
        let capacity = upper.capacity();
        grow(upper, room_for_split(lower.len()));
        move_from(floor, lower, upper);
        *has_grown |= upper.capacity() > capacity;
        upper.len()
    }
}

/// Appends to `to` the items whose hints are at least `floor`.
#[inline(never)]
pub(super) fn move_from<T: OrderHint>(floor: u64, bucket: &mut Vec<T>, to: &mut Vec<T>) {
    move_if(bucket, to, |item| item.order_hint() >= floor);
}

/// A floor that leaves items on both sides, or `None` if all have one hint.
#[inline]
pub(super) fn pivot<T: OrderHint>(bucket: &[T]) -> Option<u64> {
    let median = |[a, b, c]: [u64; 3]| a.min(b).max(a.max(b).min(c));
    let sample = |first: usize| [0, 1, 2].map(|third| bucket[first + third * (bucket.len() / 3)].order_hint());
    let [a, b, c] = match bucket.len() {
        len @ ..=LARGE_BUCKET => sample(len / 6),
        len => [len / 18, len / 6, len / 4].map(|first| median(sample(first))),
    };
    let (least, middle) = (a.min(b).min(c), median([a, b, c]));
    if a != b || b != c {
        return Some(if bucket.len() > HUGE_BUCKET { a.max(b).max(c) } else { middle + u64::from(middle == least) });
    }
    bucket.iter().map(T::order_hint).find(|&other| other != a).map(|other| a + u64::from(other > a))
}

/// Finds it eight bits at a time, and so needs no copy of the hints.
fn median_hint<T: OrderHint>(bucket: &[T]) -> u64 {
    let (mut least, greatest) = hint_range(bucket);
    let (mut bits, mut rank) = (u64::BITS - (greatest - least).leading_zeros(), bucket.len() / 2);
    while bits > 0 {
        let (shift, mut counts) = (bits.saturating_sub(8), [0; 256]);
        for offset in bucket.iter().filter_map(|item| item.order_hint().checked_sub(least)) {
            counts.get_mut((offset >> shift).min(256) as usize).into_iter().for_each(|count| *count += 1);
        }
        let passed = counts.iter().take_while(|&&count| rank.checked_sub(count).map(|left| rank = left).is_some());
        (least, bits) = (least.wrapping_add((passed.count() as u64) << shift), shift);
    }
    least
}

#[cfg(test)]
mod tests {
    use super::median_hint;
    use alloc::vec::Vec;

    #[test]
    fn the_median_is_exact_for_hints_of_any_spread() {
        let mut rng = fastrand::Rng::with_seed(1);
        for shift in [0, 3, 30, 55, 56, 63] {
            let mut hints = Vec::from_iter((0..101).map(|_| !(rng.u64(..) >> rng.u32(shift..64))));
            let median = median_hint(&hints);
            hints.sort_unstable();
            assert_eq!(median, hints[50]);
        }
    }
}
