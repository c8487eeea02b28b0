//! Short vectors in reverse pop order. Only keys are compared, so no user's code runs while an item is between places.

use crate::keyed::{End, Keyed};
use crate::tuning::{CROWDED_SLOT, counting_sort_bits};
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// The most items that [`fill`] sorts. Their count must fit a byte.
pub(crate) const MAX_SORTED: usize = 128;

/// Adds an item in its place, at this end of its equals. The vector must have room for it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn insert<T>(sorted: &mut Vec<Keyed<T>>, new: Keyed<T>, end: End) {
    let (key, len) = (new.key.get(), sorted.len());
    assert!(len < sorted.capacity());
    // SAFETY: there is room for one more, and the gap is filled.
    unsafe {
        let gap = match end {
            End::Front => open_gap(sorted.as_mut_ptr(), len, |held| held < key),
            End::Back => open_gap(sorted.as_mut_ptr(), len, |held| held <= key),
        };
        gap.write(new);
        sorted.set_len(len + 1);
    }
}

/// Moves up by one place the last items whose keys pop sooner, and gives the gap below them.
///
/// # Safety
///
/// `len` items lie at `items`, with room for one more.
#[inline]
unsafe fn open_gap<T>(items: *mut Keyed<T>, mut len: usize, pops_sooner: impl Fn(u64) -> bool) -> *mut Keyed<T> {
    // SAFETY: the gap starts at `len`, and takes the place of each item that is copied into it and stays there.
    unsafe {
        while len >= 4 && pops_sooner((*items.add(len - 4)).key.get()) {
            items.add(len - 3).copy_from(items.add(len - 4), 4);
            len -= 4;
        }
        let mut gap = items.add(len);
        if len > 0 {
            // The last three steps have no branch. With fewer items, the first is looked at again, to the same end.
            for item in [1, 2, 3].map(|back| items.add(len.saturating_sub(back))) {
                let is_moved = pops_sooner((*item).key.get());
                gap.copy_from(item, 1);
                gap = select_unpredictable(is_moved, item, gap);
            }
        }
        gap
    }
}

/// Moves the items whose keys are at most `limit` to the empty `taken`, unless they are more than `most`. Returns
/// whether it did. Both vectors keep the order that the items had.
#[inline]
pub(crate) fn take_up_to<T>(items: &mut Vec<Keyed<T>>, taken: &mut Vec<Keyed<T>>, limit: u64, most: usize) -> bool {
    assert!(taken.is_empty());
    let count = items.iter().filter(|keyed| keyed.key.get() <= limit).count();
    if count > most {
        return false;
    }
    taken.reserve(count);
    // SAFETY: `count` items go to `taken`. Each of the others goes to its own place, or an earlier one that is vacant.
    unsafe {
        let (start, len) = (items.as_mut_ptr(), items.len());
        let (mut next_kept, mut next_taken) = (start, taken.as_mut_ptr());
        for item in (0..len).map(|index| start.add(index)) {
            let is_taken = (*item).key.get() <= limit;
            select_unpredictable(is_taken, next_taken, next_kept).copy_from(item, 1);
            (next_kept, next_taken) = (next_kept.add((!is_taken).into()), next_taken.add(is_taken.into()));
        }
        items.set_len(len - count);
        taken.set_len(count);
    }
    true
}

/// Moves the items of `unsorted` from `start` on to the empty `sorted`. Equal keys will pop in the order in which they
/// stood.
#[inline]
pub(crate) fn fill<T>(sorted: &mut Vec<Keyed<T>>, unsorted: &mut Vec<Keyed<T>>, start: usize) {
    let len = unsorted[start..].len();
    assert!(sorted.is_empty() && len <= MAX_SORTED);
    sorted.reserve(len);
    // SAFETY: both vectors have room for `len` items there, and only `sorted` holds them afterwards.
    unsafe {
        unsorted.set_len(start);
        sort_roughly(unsorted.as_mut_ptr().add(start), sorted.as_mut_ptr(), len);
        sorted.set_len(len);
    }
    let mut least = u64::MAX;
    for next in 0..len {
        let key = sorted[next].key.get();
        if key <= least {
            least = key;
            continue;
        }
        let mut place = next;
        while place > 0 && sorted[place - 1].key.get() < key {
            sorted.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// Moves items into reverse pop order, but for a few neighbours that may be the wrong way round.
///
/// It is a counting sort into two to four slots for each item. A sort by comparisons mispredicts a branch for each.
///
/// # Safety
///
/// `len` items lie at `from`, and no more than `MAX_SORTED`. `to` has room for them elsewhere.
unsafe fn sort_roughly<T>(from: *mut Keyed<T>, to: *mut Keyed<T>, len: usize) {
    const ONES: u64 = u64::MAX / 255;

    // SAFETY: the items are there, and stay until the slice was last used.
    let items = unsafe { core::slice::from_raw_parts(from, len) };
    let keys = items.iter().map(|keyed| keyed.key.get());
    let (least, greatest) = keys.clone().fold((u64::MAX, 0), |(min, max), key| (key.min(min), key.max(max)));
    let slot_bits = counting_sort_bits(len).clamp(3, 8);
    let shift = ((greatest.wrapping_sub(least) | 1).ilog2() + 1).saturating_sub(slot_bits);

    let (mut slots, mut counts) = ([0u8; MAX_SORTED], [0u8; 256]);
    for (slot, key) in slots.iter_mut().zip(keys) {
        *slot = ((greatest - key) >> shift) as u8;
        counts[usize::from(*slot)] += 1;
    }

    // One multiplication gives the running sums of eight counts. None carries, as the total fits a byte.
    let (mut ends, mut total, mut all_counts) = ([0u8; 256], 0, 0);
    let counts = &counts.as_chunks().0[..1 << (slot_bits - 3)];
    for (ends, counts) in ends.as_chunks_mut().0.iter_mut().zip(counts.iter().copied().map(u64::from_le_bytes)) {
        let sums = (counts + total).wrapping_mul(ONES);
        (*ends, total, all_counts) = (sums.to_le_bytes(), sums >> 56, all_counts | counts);
    }

    for (item, &slot) in items.iter().zip(&slots) {
        let end = &mut ends[usize::from(slot)];
        *end -= 1;
        // SAFETY: the slots divide the places below `len` among them, and each place is counted off once.
        unsafe { to.add((*end).into()).copy_from_nonoverlapping(item, 1) };
    }

    let crowded = ONES * u64::from(!(CROWDED_SLOT - 1));
    if all_counts & crowded == 0 || shift == 0 {
        return;
    }
    let words =
        ends.as_chunks::<8>().0.iter().zip(counts).filter(|&(_, &word)| u64::from_le_bytes(word) & crowded != 0);
    for (starts, counts) in words {
        for (&start, &count) in starts.iter().zip(counts).filter(|&(_, &count)| count >= CROWDED_SLOT) {
            // SAFETY: the slot's items go back to `from`, which is vacant by now, and return to the same places.
            unsafe {
                let (slot, count) = (to.add(start.into()), usize::from(count));
                if !core::slice::from_raw_parts(slot, count).is_sorted_by(|a, b| a.key.get() >= b.key.get()) {
                    (0..count)
                        .for_each(|index| from.add(index).copy_from_nonoverlapping(slot.add(count - 1 - index), 1));
                    sort_roughly(from, slot, count);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(count: usize) -> Vec<Keyed<()>> {
        (0..count as u64).map(|key| Keyed::new(key, ())).collect()
    }

    #[test]
    #[should_panic = "len < sorted.capacity()"]
    fn an_insert_without_room_panics() {
        insert(&mut Vec::new(), Keyed::new(0, ()), End::Back);
    }

    #[test]
    #[should_panic = "len <= MAX_SORTED"]
    fn a_fill_with_too_many_items_panics() {
        fill(&mut Vec::new(), &mut items(MAX_SORTED + 1), 0);
    }

    #[test]
    #[should_panic = "sorted.is_empty()"]
    fn a_fill_over_other_items_panics() {
        fill(&mut items(1), &mut items(1), 0);
    }

    #[test]
    #[should_panic = "out of range"]
    fn a_fill_from_past_the_end_panics() {
        fill(&mut Vec::new(), &mut items(1), 2);
    }

    #[test]
    #[should_panic = "taken.is_empty()"]
    fn taking_over_other_items_panics() {
        take_up_to(&mut items(1), &mut items(1), 0, 1);
    }
}
