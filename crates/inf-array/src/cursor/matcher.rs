//! Finding the indices that two parts share, where at least one of them lists its labels.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::index::CHUNK_LEN;
use crate::raw::{Labels, Part};
use crate::tuning::{FEWEST_FOR_MARKS, MOST_LOPSIDED};

/// Keeps its working space from one pair of parts to the next.
#[derive(Clone, Default)]
pub(super) struct Matcher {
    /// For each position, a mark: a number that is higher the later it was listed, or 0.
    marks: Option<Box<[u16; CHUNK_LEN]>>,
    /// The highest of the marks.
    listed: u16,
}

impl Matcher {
    /// Adds to `matches` the two offsets of each shared index. Two narrow parts must be of the same chunk.
    pub(super) fn list<T, U>(&mut self, left: Part<'_, &[T]>, right: Part<'_, &[U]>, matches: &mut Vec<[u16; 2]>) {
        let mut add = |left: usize, right: usize| matches.push([left as u16, right as u16]);
        let found = |ours, theirs| add(left.offsets().start + ours, right.offsets().start + theirs);
        let alike = left.width().max(right.width()) <= MOST_LOPSIDED * left.width().min(right.width());
        match (left.labels(), right.labels()) {
            (Labels::Short(left), Labels::Short(right)) if alike => {
                if self.marks.is_some() || left.len() + right.len() >= FEWEST_FOR_MARKS {
                    self.by_marks(left, right, found);
                } else {
                    by_merging(left, right, found);
                }
            }
            (Labels::Long(left), Labels::Long(right)) if alike => by_merging(left, right, found),
            _ if right.is_by_index() || !left.is_by_index() && left.width() <= right.width() => {
                by_searching(left, right, add);
            }
            _ => by_searching(right, left, |right, left| add(left, right)),
        }
    }

    /// Marks the right positions, and looks up the left ones. In a merge, each step waits for the last.
    #[inline(never)]
    fn by_marks(&mut self, left: &[u16], right: &[u16], mut found: impl FnMut(usize, usize)) {
        let marks =
            self.marks.get_or_insert_with(|| alloc::vec![0; CHUNK_LEN].try_into().expect("the length is right"));
        if self.listed.checked_add(right.len() as u16).is_none() {
            marks.fill(0);
            self.listed = 0;
        }
        let (marks, before): (&mut [u16; CHUNK_LEN], _) = (marks, self.listed);
        self.listed += right.len() as u16;
        for (offset, &position) in right.iter().enumerate() {
            marks[usize::from(position) % CHUNK_LEN] = before + 1 + offset as u16;
        }
        let number = |position: u16| marks[usize::from(position) % CHUNK_LEN];
        for (block, positions) in left.chunks(64).enumerate() {
            // The hits are collected as bits, so that this has no branch on the data.
            let mut hits = positions.iter().rfold(0u64, |hits, &it| 2 * hits + u64::from(number(it) > before));
            while hits != 0 {
                let offset = 64 * block + hits.trailing_zeros() as usize;
                found(offset, usize::from(number(left[offset]) - before - 1));
                hits &= hits - 1;
            }
        }
    }
}

fn by_merging<L: Copy + Ord>(left: &[L], right: &[L], mut found: impl FnMut(usize, usize)) {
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
    for offset in walked.offsets() {
        if let Some(other) = searched.search(walked.index_at(offset)) {
            found(offset, other);
        }
    }
}
