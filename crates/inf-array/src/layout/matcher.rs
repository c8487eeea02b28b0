//! Finding the indices that two parts share, where at least one of them lists its keys.

use alloc::vec::Vec;

use super::Part;
use crate::raw::shared_lanes;

/// Two lists are walked side by side while the longer is at most this many times as long. Otherwise it is searched.
const MOST_LOPSIDED: usize = 16;

/// Adds to `gaps` an item for each shared index: how many slots of each part lie between it and the one before.
/// Two packed parts must be of the same chunk.
pub(crate) fn list_matches<T, U>(left: Part<'_, &[T]>, right: Part<'_, &[U]>, gaps: &mut Vec<[u16; 2]>) {
    let mut next = [0, 0];
    let mut found = |left: usize, right: usize| {
        gaps.push([(left - next[0]) as u16, (right - next[1]) as u16]);
        next = [left + 1, right + 1];
    };
    let alike = left.width().max(right.width()) <= MOST_LOPSIDED * left.width().min(right.width());
    match (left, right) {
        (Part::Packed { positions: left, .. }, Part::Packed { positions: right, .. }) if alike => {
            by_blocks(left, right, found);
        }
        (Part::Page { indices: left, .. }, Part::Page { indices: right, .. }) if alike => {
            by_merging(left, right, found)
        }
        _ if right.is_by_index() || !left.is_by_index() && left.width() <= right.width() => {
            by_searching(left, right, found);
        }
        _ => by_searching(right, left, |right, left| found(left, right)),
    }
}

/// Merges eight positions of each list at a time, and looks closer only where they share one.
fn by_blocks(left: &[u16], right: &[u16], mut found: impl FnMut(usize, usize)) {
    let (mut a, mut b) = (left.as_chunks::<8>().0, right.as_chunks::<8>().0);
    let mut hits = [(0, 0, 0); 64];
    while !a.is_empty() && !b.is_empty() {
        // Each pair of blocks is noted, and only a hit is counted, so this loop has no branch on the data.
        let mut count = 0;
        while let ([x, ..], [y, ..], Some(hit)) = (a, b, hits.get_mut(count)) {
            *hit = (a.len() as u16, b.len() as u16, shared_lanes(x, y));
            count += usize::from(hit.2 != 0);
            (a, b) = (&a[usize::from(x[7] <= y[7])..], &b[usize::from(y[7] <= x[7])..]);
        }
        for &(blocks_left, other_blocks_left, mut shared) in &hits[..count] {
            let (at, other) = (
                8 * (left.len() / 8 - usize::from(blocks_left)),
                8 * (right.len() / 8 - usize::from(other_blocks_left)),
            );
            while shared != 0 {
                let offset = at + shared.trailing_zeros() as usize;
                found(offset, other + right[other..other + 8].partition_point(|&position| position < left[offset]));
                shared &= shared - 1;
            }
        }
    }
    let (at, other) = (8 * (left.len() / 8 - a.len()), 8 * (right.len() / 8 - b.len()));
    by_merging(&left[at..], &right[other..], |a, b| found(at + a, other + b));
}

fn by_merging<K: Copy + Ord>(left: &[K], right: &[K], mut found: impl FnMut(usize, usize)) {
    let (mut at, mut other) = (0, 0);
    while let (Some(&a), Some(&b)) = (left.get(at), right.get(other)) {
        if a == b {
            found(at, other);
        }
        at += usize::from(a <= b);
        other += usize::from(b <= a);
    }
}

/// `walked` has a value in each of its slots.
fn by_searching<T, U>(walked: Part<'_, &[T]>, searched: Part<'_, &[U]>, mut found: impl FnMut(usize, usize)) {
    for offset in 0..walked.width() {
        if let Some(other) = searched.search(walked.index_at(offset)) {
            found(offset, other);
        }
    }
}
