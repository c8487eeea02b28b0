//! The search of sorted keys that pages and the directory share.

use core::hint::select_unpredictable;

/// As `items.partition_point(is_before)`. Up to 64 items take two rounds of comparisons that do not wait for each
/// other, where a binary search takes six that do.
#[inline(always)]
pub(crate) fn partition_point<I>(mut items: &[I], is_before: impl Fn(&I) -> bool) -> usize {
    let mut start = 0;
    while items.len() > 64 {
        let half = items.len() / 2;
        let skipped = select_unpredictable(is_before(&items[half - 1]), half, 0);
        items = &items[skipped..][..items.len() - half];
        start += skipped;
    }
    let Some(last_row) = items.len().checked_sub(8) else {
        return items.iter().filter(|item| is_before(item)).count();
    };
    let rows_before = (1..8).filter(|row| is_before(&items[(8 * row).min(items.len() - 1)])).count();
    let row = last_row.min(8 * rows_before);
    start + row + items[row..row + 8].iter().filter(|item| is_before(item)).count()
}

#[test]
fn agrees_with_a_binary_search() {
    for len in 0..300 {
        let items = alloc::vec::Vec::from_iter(0..len);
        assert!((0..=len).all(|wanted| partition_point(&items, |&item| item < wanted) == wanted), "{len} items");
    }
}
