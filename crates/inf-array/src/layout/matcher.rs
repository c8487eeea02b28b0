//! Finding the indices that two parts share, by a loop for each pair of layouts.

use alloc::vec::Vec;

use super::Part;
use crate::{CHUNK_LEN, position_of};

/// Two lists are walked side by side while the longer is at most this many times as long. Otherwise it is searched.
const MOST_LOPSIDED: usize = 16;

#[derive(Default)]
pub(crate) struct Matcher {
    /// For each position of a chunk, the serial number of the last value that was seen there, or 0.
    serials: Vec<u16>,
    /// The last serial number that was given.
    seen: usize,
}

impl Matcher {
    /// Replaces `gaps` with an item for each shared index: how many slots of each part lie between it and the one before.
    /// The parts are not both dense, and unless one is a page, they lie in the same chunk.
    pub(crate) fn list<T, U>(&mut self, left: Part<'_, &[T]>, right: Part<'_, &[U]>, gaps: &mut Vec<[u16; 2]>) {
        gaps.clear();
        if left.width() == 0 || right.width() == 0 {
            return;
        }
        let alike = left.width().max(right.width()) <= MOST_LOPSIDED * left.width().min(right.width());
        match (left, right) {
            (Part::Dense { .. } | Part::Spread { .. }, Part::Dense { .. } | Part::Spread { .. }) => {
                by_words(left, right, gaps);
            }
            (Part::Packed { positions: left, .. }, Part::Packed { positions: right, .. }) if alike => {
                if left.len() < 64 { by_merging(left, right, gaps) } else { self.by_table(left, right, gaps) }
            }
            (Part::Page { indices: left, .. }, Part::Page { indices: right, .. }) if alike => {
                by_merging(left, right, gaps)
            }
            _ if cost_to_walk(left) <= cost_to_walk(right) => by_searching(left, right, |a, b| gaps.push([a, b])),
            _ => by_searching(right, left, |b, a| gaps.push([a, b])),
        }
        let mut next = [0, 0];
        for pair in gaps {
            (*pair, next) = ([pair[0] - next[0], pair[1] - next[1]], pair.map(|offset| offset + 1));
        }
    }

    /// Numbers the values on the right by their positions, and looks those on the left up. Lower numbers are left over
    /// from earlier parts, so the table is seldom cleared.
    fn by_table(&mut self, left: &[u16], right: &[u16], found: &mut Vec<[u16; 2]>) {
        if self.serials.is_empty() || self.seen + right.len() >= u16::MAX.into() {
            *self = Self { serials: alloc::vec![0; CHUNK_LEN], seen: 0 };
        }
        let (serials, first) = (&mut self.serials[..CHUNK_LEN], self.seen as u16 + 1);
        self.seen += right.len();
        for (offset, &position) in right.iter().enumerate() {
            serials[usize::from(position) % CHUNK_LEN] = first + offset as u16;
        }
        let serial = |position: u16| serials[usize::from(position) % CHUNK_LEN];
        // A word of matches is made without a branch on the data.
        for (block, positions) in left.chunks(64).enumerate() {
            let mut word = positions.iter().rfold(0, |word, &position| 2 * word + u64::from(serial(position) >= first));
            while word != 0 {
                let offset = word.trailing_zeros() as usize;
                found.push([(64 * block + offset) as u16, serial(positions[offset]) - first]);
                word &= word - 1;
            }
        }
    }
}

/// A part with a slot for each index is better probed than walked.
fn cost_to_walk<T>(part: Part<'_, &[T]>) -> usize {
    if matches!(part, Part::Dense { .. } | Part::Spread { .. }) { usize::MAX } else { part.width() }
}

/// Both parts have a slot for each index of the same range.
fn by_words<T, U>(left: Part<'_, &[T]>, right: Part<'_, &[U]>, found: &mut Vec<[u16; 2]>) {
    let start = position_of(left.index_at(0));
    let end = start + left.width();
    let (bits, others) = match (left, right) {
        (Part::Spread { slots, .. }, Part::Spread { slots: others, .. }) => (slots.bits(), others.bits()),
        (Part::Spread { slots, .. }, _) => (slots.bits(), slots.bits()),
        (_, Part::Spread { slots, .. }) => (slots.bits(), slots.bits()),
        _ => unreachable!("dense parts are zipped"),
    };
    for ((at, word), (_, other)) in bits.words(start..end).zip(others.words(start..end)) {
        let mut word = word & other;
        found.extend((0..word.count_ones()).map(|_| {
            let offset = at + word.trailing_zeros() as usize - start;
            word &= word - 1;
            [offset as u16; 2]
        }));
    }
}

fn by_merging<K: Copy + Ord>(left: &[K], right: &[K], found: &mut Vec<[u16; 2]>) {
    found.resize(left.len(), [0; 2]);
    let (mut at, mut other, mut count) = (0, 0, 0);
    while let (Some(&a), Some(&b)) = (left.get(at), right.get(other)) {
        found[count] = [at as u16, other as u16];
        count += usize::from(a == b);
        at += usize::from(a <= b);
        other += usize::from(b <= a);
    }
    found.truncate(count);
}

/// `walked` has a value in each slot.
fn by_searching<T, U>(walked: Part<'_, &[T]>, searched: Part<'_, &[U]>, mut found: impl FnMut(u16, u16)) {
    for offset in 0..walked.width() {
        if let Some(other) = searched.search(walked.index_at(offset)) {
            found(offset as u16, other as u16);
        }
    }
}
