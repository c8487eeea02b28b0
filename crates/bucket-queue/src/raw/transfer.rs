//! Splitting and sorting the items of a vector, with no branch that depends on an item.

use crate::unwind::OnExit;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// The most items that [`move_by_rank`] takes. Their numbers fill the low bits of a 16-bit code.
pub(crate) const MAX_RANKED: usize = 32;
/// The bits of a code that are left for the rank.
pub(crate) const RANK_BITS: u32 = 16 - MAX_RANKED.ilog2();

/// Appends to `to` the items of `from` that `moves` agrees to. Both vectors keep the order that the items had. If
/// `moves` panics, the items that it has not answered for stay in `from`.
#[inline]
pub(crate) fn move_if<T>(from: &mut Vec<T>, to: &mut Vec<T>, moves: impl Fn(&T) -> bool) {
    let (items, len, old_len) = (from.as_mut_ptr(), from.len(), to.len());
    // SAFETY: of the first `seen` items, `kept` are at the start of `from`, and the others follow the old items of
    // `to`. Each item goes to its own place or a vacant one, and no more go to `to` than it has room for. The lengths
    // are set to match on any way out.
    unsafe {
        let mut progress = OnExit::new((to, 0, 0), |(to, seen, kept): &mut (&mut Vec<T>, usize, usize)| {
            items.add(*kept).copy_from(items.add(*seen), len - *seen);
            from.set_len(*kept + (len - *seen));
            to.set_len(old_len + (*seen - *kept));
        });
        let (to, seen, kept) = &mut *progress;
        while *seen < len {
            to.set_len(old_len + (*seen - *kept));
            to.reserve((len - *seen).min(MAX_RANKED));
            let (moved, room) = (to.as_mut_ptr().add(old_len), to.capacity() - to.len());
            for _ in 0..room.min(len - *seen) {
                let is_moved = moves(&*items.add(*seen));
                select_unpredictable(is_moved, moved.add(*seen - *kept), items.add(*kept))
                    .copy_from(items.add(*seen), 1);
                (*seen, *kept) = (*seen + 1, *kept + usize::from(!is_moved));
            }
        }
    }
}

/// Appends all items of `from` to `to`, ascending by the low `RANK_BITS` of their `rank`. Equal ranks keep their order.
#[inline]
pub(crate) fn move_by_rank<T>(from: &mut Vec<T>, to: &mut Vec<T>, rank: impl Fn(&T) -> u16) {
    to.reserve(from.len());
    // SAFETY: `to` has the room, and only it holds the items afterwards.
    unsafe {
        copy_by_rank(from, to.as_mut_ptr().add(to.len()), rank);
        to.set_len(to.len() + from.len());
        from.set_len(0);
    }
}

/// As [`move_by_rank`], within one vector. It takes room for as many items again.
#[inline]
pub(crate) fn sort_by_rank<T>(items: &mut Vec<T>, rank: impl Fn(&T) -> u16) {
    items.reserve_exact(items.len());
    let (start, len) = (items.as_mut_ptr(), items.len());
    // SAFETY: the vector has the room after its items, and the sorted copies replace them.
    unsafe {
        copy_by_rank(core::slice::from_raw_parts(start, len), start.add(len), rank);
        start.copy_from_nonoverlapping(start.add(len), len);
    }
}

/// Calls `rank` for all items before it copies any.
///
/// # Safety
///
/// `to` has room for the items, and does not overlap them.
#[inline]
unsafe fn copy_by_rank<T>(items: &[T], to: *mut T, rank: impl Fn(&T) -> u16) {
    assert!(items.len() <= MAX_RANKED);
    let mut codes = [0; MAX_RANKED];
    for (number, (code, item)) in (0..).zip(codes.iter_mut().zip(items)) {
        // Signed, since SSE2 compares only those.
        *code = (rank(item) << (16 - RANK_BITS) | number) as i16 ^ i16::MIN;
    }
    for (item, place) in items.iter().zip(count_smaller(&codes, items.len())) {
        // SAFETY: the items' codes differ, so their places are the numbers below their count, each once.
        unsafe { to.add(place as usize).copy_from_nonoverlapping(item, 1) };
    }
}

/// For each code, how many of the first `len` are smaller.
#[inline]
fn count_smaller(codes: &[i16; MAX_RANKED], len: usize) -> [i16; MAX_RANKED] {
    // With a counted loop here, the compiler vectorises the outer loop, which takes several times as long.
    let (mut counts, mut unseen) = ([0; MAX_RANKED], (1u64 << len) - 1);
    while unseen != 0 {
        let other = codes[unseen.trailing_zeros() as usize % MAX_RANKED];
        counts.iter_mut().zip(codes).for_each(|(count, &code)| *count += i16::from(code > other));
        unseen &= unseen - 1;
    }
    counts
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use alloc::boxed::Box;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    #[test]
    fn both_vectors_keep_their_order_whichever_answer_panics() {
        for fatal in [0, 1, 31, 32, 33, 99, 100] {
            let (mut from, mut to) = (Vec::from_iter((0..100).map(Box::new)), Vec::from([Box::new(-1)]));
            let moves = |item: &i32| if *item == fatal { resume_unwind(Box::new(())) } else { item % 4 > 0 };
            _ = catch_unwind(AssertUnwindSafe(|| move_if(&mut from, &mut to, |item| moves(item))));
            assert!(from.into_iter().map(|item| *item).eq((0..100).filter(|&item| item >= fatal || item % 4 == 0)));
            assert!(to.into_iter().map(|item| *item).eq((-1..fatal).filter(|item| item % 4 != 0)));
        }
    }

    #[test]
    fn ranks_that_are_equal_or_too_large_give_each_item_its_own_place() {
        let (mut from, mut to) = (Vec::from([u16::MAX, 7, 1 << RANK_BITS | 7, 0, 7]), Vec::from([9]));
        move_by_rank(&mut from, &mut to, |&rank| rank);
        assert_eq!((from.len(), to), (0, Vec::from([9, 0, 7, 1 << RANK_BITS | 7, 7, u16::MAX])));
    }

    #[test]
    fn a_vector_without_spare_room_is_sorted_by_rank() {
        let mut items = Vec::from([3, 1, 2].map(Box::new));
        sort_by_rank(&mut items, |rank| **rank);
        assert_eq!(items, [1, 2, 3].map(Box::new));
    }

    #[test]
    #[should_panic = "items.len() <= MAX_RANKED"]
    fn ranking_too_many_items_panics() {
        move_by_rank(&mut Vec::from([0; MAX_RANKED + 1]), &mut Vec::new(), |&rank| rank);
    }
}
