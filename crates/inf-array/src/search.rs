//! The search of sorted keys that nodes and the directory share.

use core::hint::select_unpredictable;

/// As `items.partition_point(is_before)`. The last 64 items take three rounds of comparisons that do not wait for each
/// other, where a binary search takes seven that do. The first round touches every cache line of 64 indices.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn partition_point<I>(items: &[I], is_before: impl Fn(&I) -> bool) -> usize {
    let Some(last_start) = items.len().checked_sub(8) else { return items.partition_point(is_before) };
    let (mut start, mut len) = (0, items.len());
    while len > 64 {
        let half = len / 2;
        start = select_unpredictable(is_before(&items[start + half]), start + half, start);
        len -= half;
    }
    if len > 8 {
        let (rest, step) = (&items[start..start + len], len.div_ceil(8));
        start += len.min(step * (1..8).filter(|probe| is_before(&rest[len.min(probe * step) - 1])).count());
    }
    let start = start.min(last_start);
    let window = &items[start..start + 8];
    let before = |at: usize| usize::from(is_before(&window[at]));
    let at = 2 * (before(1) + before(3) + before(5));
    start + at + before(at) + before(at + 1)
}

#[test]
fn agrees_with_a_binary_search() {
    for len in 0..if cfg!(miri) { 20 } else { 300 } {
        let items = alloc::vec::Vec::from_iter(0..len);
        assert!((0..=len).all(|wanted| partition_point(&items, |&item| item < wanted) == wanted), "{len} items");
    }
}
