//! Sorting a *run*, which is the items that have one key, by comparing them. The slices here are in reverse pop order,
//! so the greatest item is last.
//!
//! A comparison may panic or contradict itself, and then leaves a run in some order. std's sorts may panic on such an
//! order, and so are not used.

use crate::keyed::{End, Keyed};
use crate::raw::sink::sink_last;
use crate::tuning::MOST_INSERTED;
use core::mem;

/// The end of its run at which a new item starts. A new item seldom passes its equals, but the first run may be long.
#[inline]
pub(super) fn end_for<T>(items: &[Keyed<T>], key: u64) -> End {
    if items.last().is_some_and(|first| first.key.get() == key) { End::Front } else { End::Back }
}

/// Moves the item that was put at `index` to its place in its run. It pops after those that equal it.
#[inline]
pub(super) fn place_newest<T: Ord>(items: &mut [Keyed<T>], index: usize, end: End) {
    #[inline(never)]
    fn sink<T: Ord>(items: &mut [Keyed<T>]) {
        sink_last(items, |newest, other| other.key.get() == newest.key.get() && newest.item <= other.item);
    }

    #[inline(never)]
    fn rise<T: Ord>(mut items: &mut [Keyed<T>]) {
        while let [newest, other, ..] = items
            && is_misplaced(newest, other)
        {
            mem::swap(newest, other);
            items = &mut items[1..];
        }
    }

    match (end, &items[index..]) {
        (End::Front, _) => sink(items),
        (End::Back, [newest, other, ..]) if is_misplaced(newest, other) => rise(&mut items[index..]),
        _ => {}
    }
}

/// The items are compared first, since the processor can predict that, and cannot predict a tie.
#[inline]
fn is_misplaced<T: Ord>(lower: &Keyed<T>, upper: &Keyed<T>) -> bool {
    upper.item < lower.item && upper.key.get() == lower.key.get()
}

/// Sorts each run. Equal items keep their order in a run that is short, or sorted already.
#[inline]
pub(super) fn sort<T: Ord>(mut items: &mut [Keyed<T>]) {
    let Some(first_tie) = items.windows(2).position(|pair| pair[0].key.get() == pair[1].key.get()) else { return };
    items = &mut items[first_tie..];
    while let Some(index) = items.windows(2).position(|pair| is_misplaced(&pair[0], &pair[1])) {
        let is_in_run = |keyed: &&Keyed<T>| keyed.key.get() == items[index].key.get();
        let start = index - items[..index].iter().rev().take_while(is_in_run).count();
        let end = index + items[index..].iter().take_while(is_in_run).count();
        quicksort(&mut items[start..end], 2 * (end - start).ilog2());
        items = &mut items[end..];
    }
}

/// An introsort (Musser): after `rounds` partitions, it finishes with a heapsort.
fn quicksort<T: Ord>(mut run: &mut [Keyed<T>], mut rounds: u32) {
    while run.len() > MOST_INSERTED {
        if rounds == 0 {
            return heapsort(run);
        }
        rounds -= 1;
        run.swap(0, median_of_three(run));
        let (pivot, others) = run.split_at_mut(1);
        let pivot = &pivot[0].item;
        let less = partition(others, |item| item < pivot);
        // Equals of the least item are in place at once.
        let equal = if less == 0 { partition(others, |item| item <= pivot) } else { 0 };
        run.swap(0, less);
        let (lower, upper) = run.split_at_mut(less);
        quicksort(lower, rounds);
        run = &mut upper[1 + equal..];
    }
    for last in 1..run.len() {
        sink_last(&mut run[..=last], |a, b| a.item < b.item);
    }
}

fn median_of_three<T: Ord>(run: &[Keyed<T>]) -> usize {
    let [a, b, c] = [1, 2, 3].map(|quarter| run.len() / 4 * quarter);
    let is_less = |left: usize, right: usize| run[left].item < run[right].item;
    match is_less(a, b) {
        rises if rises == is_less(b, c) => b,
        rises if rises == is_less(a, c) => c,
        _ => a,
    }
}

/// Moves the items that `goes_first` to the start, and gives their number. It has no branch to mispredict.
#[inline]
fn partition<T>(run: &mut [Keyed<T>], goes_first: impl Fn(&T) -> bool) -> usize {
    let mut count = 0;
    for next in 0..run.len() {
        let is_first = goes_first(&run[next].item);
        run.swap(count, next);
        count += usize::from(is_first);
    }
    count
}

#[cold]
fn heapsort<T: Ord>(run: &mut [Keyed<T>]) {
    let sift_down = |heap: &mut [Keyed<T>], mut parent: usize| {
        while let Some(children @ [left, ..]) = heap.get(2 * parent + 1..) {
            let child = 2 * parent + 1 + usize::from(children.get(1).is_some_and(|right| left.item < right.item));
            if heap[child].item <= heap[parent].item {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    };
    (0..run.len() / 2).rev().for_each(|parent| sift_down(run, parent));
    for end in (1..run.len()).rev() {
        run.swap(0, end);
        sift_down(&mut run[..end], 0);
    }
}

#[cfg(test)]
mod tests {
    use super::{Keyed, quicksort};
    use alloc::vec::Vec;

    #[test]
    fn a_run_is_sorted_however_soon_the_partitions_run_out() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (rounds, kinds) in [0, 1, 20].into_iter().flat_map(|rounds| [1, 3, 1000].map(|kinds| (rounds, kinds))) {
            let mut items = Vec::from_iter((0..200).map(|_| rng.u32(..kinds)));
            let mut run = Vec::from_iter(items.iter().map(|&item| Keyed::new(0, item)));
            quicksort(&mut run, rounds);
            items.sort_unstable();
            assert!(run.iter().map(|keyed| keyed.item).eq(items));
        }
    }
}
