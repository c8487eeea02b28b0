//! Sorting the items that come to the front, with the greatest last.
//!
//! A comparison may panic or contradict itself, and then leaves the items in some order. std's sorts may panic on such
//! an order, and so are not used.

use super::Order;
use crate::OrderHint;
use crate::raw::sift::{sift_down, sink};
use crate::raw::transfer::{RANK_BITS, move_by_rank, sort_by_rank};
use crate::tuning::MOST_INSERTED;
use alloc::vec::Vec;

/// Sorts a bucket of at most `BATCH` items into the empty front. The leading bits of their hints nearly sort them, and
/// comparisons do the rest.
#[inline]
pub(super) fn sort_batch<T: Ord + OrderHint>(bucket: &mut Vec<T>, front: &mut Vec<T>) {
    if sort_if_monotonic(bucket) {
        return front.append(bucket);
    }
    let rank = ranking(bucket);
    move_by_rank(bucket, front, rank);
    insertion_sort(front);
}

/// As [`sort_batch`], for items that are in the front already.
#[inline]
pub(super) fn sort_batch_in_place<T: Ord + OrderHint>(front: &mut Vec<T>) {
    if front.len() > MOST_INSERTED {
        let rank = ranking(front);
        sort_by_rank(front, rank);
    }
    insertion_sort(front);
}

/// Gives the leading bits in which the hints of these items differ.
#[inline]
fn ranking<T: OrderHint>(items: &[T]) -> impl Fn(&T) -> u16 + use<T> {
    let (least, greatest) = hint_range(items);
    let shift = ((greatest - least) | 1).ilog2().saturating_sub(RANK_BITS - 1);
    move |item| (item.order_hint().wrapping_sub(least) >> shift) as u16
}

/// The least and the greatest hint.
#[inline]
pub(super) fn hint_range<T: OrderHint>(items: &[T]) -> (u64, u64) {
    items.iter().map(T::order_hint).fold((u64::MAX, 0), |(least, greatest), hint| (least.min(hint), greatest.max(hint)))
}

/// Sorts items that arrived in order or in reverse order, and returns whether they did.
#[inline]
fn sort_if_monotonic<T: Ord>(items: &mut [T]) -> bool {
    if items.is_sorted_by(|a, b| a <= b) {
        return true;
    }
    let descends = items.is_sorted_by(|a, b| b < a);
    if descends {
        items.reverse();
    }
    descends
}

/// Equal items keep their order.
#[inline(never)]
fn insertion_sort<T: Ord>(items: &mut [T]) {
    for index in 1..items.len() {
        if items[index] < items[index - 1] {
            sink(items, index);
        }
    }
}

/// Sorts a run, or makes it a binary heap if it is out of order and has more than `most_sorted` items.
#[inline]
pub(super) fn arrange_run<T: Ord>(run: &mut [T], most_sorted: usize) -> Order {
    if !sort_if_monotonic(run) {
        if run.len() > most_sorted {
            heapify(run);
            return Order::BinaryHeap;
        }
        introsort(run, 2 * run.len().ilog2());
    }
    Order::Sorted
}

/// A quicksort that finishes with a heapsort after `rounds` partitions (Musser).
fn introsort<T: Ord>(mut items: &mut [T], mut rounds: u32) {
    while items.len() > MOST_INSERTED {
        if rounds == 0 {
            return heapsort(items);
        }
        rounds -= 1;
        items.swap(0, median_of_three(items));
        let (pivot, others) = items.split_at_mut(1);
        let pivot = &pivot[0];
        let less = partition(others, |item| item < pivot);
        // Equals of the least item are in place at once.
        let equal = if less == 0 { partition(others, |item| item <= pivot) } else { 0 };
        items.swap(0, less);
        let (lower, upper) = items.split_at_mut(less);
        introsort(lower, rounds);
        items = &mut upper[1 + equal..];
    }
    insertion_sort(items);
}

fn median_of_three<T: Ord>(items: &[T]) -> usize {
    let [a, b, c] = [1, 2, 3].map(|quarter| items.len() / 4 * quarter);
    let is_less = |left: usize, right: usize| items[left] < items[right];
    match is_less(a, b) {
        rises if rises == is_less(b, c) => b,
        rises if rises == is_less(a, c) => c,
        _ => a,
    }
}

/// Moves the items that `goes_first` to the start, and gives their number. It has no branch to mispredict.
#[inline]
fn partition<T>(items: &mut [T], goes_first: impl Fn(&T) -> bool) -> usize {
    let mut count = 0;
    for next in 0..items.len() {
        let is_first = goes_first(&items[next]);
        items.swap(count, next);
        count += usize::from(is_first);
    }
    count
}

/// Makes a binary heap, with the greatest item first.
#[inline(never)]
pub(super) fn heapify<T: Ord>(items: &mut [T]) {
    (0..items.len() / 2).rev().for_each(|parent| sift_down(items, parent));
}

#[cold]
fn heapsort<T: Ord>(items: &mut [T]) {
    heapify(items);
    for end in (1..items.len()).rev() {
        items.swap(0, end);
        sift_down(&mut items[..end], 0);
    }
}

#[cfg(test)]
mod tests {
    use super::introsort;
    use alloc::vec::Vec;

    #[test]
    fn items_are_sorted_however_soon_the_partitions_run_out() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (rounds, kinds) in [0, 1, 20].into_iter().flat_map(|rounds| [1, 3, 1000].map(|kinds| (rounds, kinds))) {
            let mut expected = Vec::from_iter((0..200).map(|_| rng.u32(..kinds)));
            let mut items = expected.clone();
            introsort(&mut items, rounds);
            expected.sort_unstable();
            assert_eq!(items, expected);
        }
    }
}
