//! The search of sorted numbers that nodes and the directory share.

use core::hint::select_unpredictable;

const WINDOW: usize = 32;

/// As `items.partition_point(is_before)`. The last 32 items take three rounds of comparisons that do not wait for each
/// other, where a binary search takes six that do.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn partition_point<I>(items: &[I], is_before: impl Fn(&I) -> bool) -> usize {
    let Some(last_start) = items.len().checked_sub(WINDOW) else { return items.partition_point(is_before) };
    let (mut start, mut len) = (0, items.len());
    while len > WINDOW {
        let half = len / 2;
        start = select_unpredictable(is_before(&items[start + half]), start + half, start);
        len -= half;
    }
    let start = start.min(last_start);
    let window = &items[start..start + WINDOW];
    let before = |at: usize| usize::from(is_before(&window[at]));
    let at = 8 * (before(7) + before(15) + before(23));
    let at = at + 2 * (before(at + 1) + before(at + 3) + before(at + 5));
    start + at + before(at) + before(at + 1)
}

/// How many labels lie below one. It has no closure of its caller's, so all types of value share its code.
#[inline]
pub(crate) fn count_below<L: Copy + Ord>(labels: &[L], label: L) -> usize {
    partition_point(labels, |&other| other < label)
}

#[inline(never)]
pub(crate) fn offset_of<L: Ord>(labels: &[L], label: L) -> Option<usize> {
    labels.binary_search(&label).ok()
}

#[test]
fn agrees_with_a_binary_search() {
    for len in 0..if cfg!(miri) { 40 } else { 300 } {
        let items = alloc::vec::Vec::from_iter(0..len);
        assert!((0..=len).all(|wanted| partition_point(&items, |&item| item < wanted) == wanted), "{len} items");
    }
}
