//! Moving one item to its place in a sorted slice or a binary heap. The comparisons are a user's code: if one panics or
//! contradicts another, the slice still holds each item once, in some order.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;

/// A place in a slice whose item has been lifted out. Dropping it puts the item into the place that it has reached.
struct Hole<'a, T> {
    start: *mut T,
    len: usize,
    index: usize,
    item: ManuallyDrop<T>,
    items: PhantomData<&'a mut [T]>,
}

impl<'a, T> Hole<'a, T> {
    #[inline]
    fn new(items: &'a mut [T], index: usize) -> Self {
        // SAFETY: the place is not read again before it is written.
        let item = ManuallyDrop::new(unsafe { core::ptr::read(&items[index]) });
        Self { start: items.as_mut_ptr(), len: items.len(), index, item, items: PhantomData }
    }

    /// # Safety
    ///
    /// `index` is in the slice, and is not the hole.
    #[inline]
    unsafe fn get(&self, index: usize) -> &T {
        debug_assert!(index < self.len && index != self.index);
        // SAFETY: every place but the hole has an item.
        unsafe { &*self.start.add(index) }
    }

    /// Fills the hole with the item at `index`, which becomes the hole.
    ///
    /// # Safety
    ///
    /// As for [`get`](Self::get).
    #[inline]
    unsafe fn move_to(&mut self, index: usize) {
        debug_assert!(index < self.len && index != self.index);
        // SAFETY: the two places differ, and both are in the slice.
        unsafe { self.start.add(self.index).copy_from_nonoverlapping(self.start.add(index), 1) };
        self.index = index;
    }
}

impl<T> Drop for Hole<'_, T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the hole is in the slice and is vacant, and the item is not used again.
        unsafe { self.start.add(self.index).copy_from_nonoverlapping(&*self.item, 1) }
    }
}

impl<T: Ord> Hole<'_, T> {
    /// Passes the greater items just below it: four at a time, and then up to three with no branch to mispredict.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sink_far(mut self) {
        let start = self.start;
        // SAFETY: only places below the hole are compared. An item that is copied into the hole stays there only if its
        // own place becomes the hole, and no comparison comes between the last three copies.
        unsafe {
            while self.index >= 4 && *self.item < *start.add(self.index - 4) {
                start.add(self.index - 3).copy_from(start.add(self.index - 4), 4);
                self.index -= 4;
            }
            if self.index > 0 {
                // With fewer than three below it, the first is looked at again.
                let below = [1, 2, 3].map(|steps| self.index.saturating_sub(steps));
                let is_passed = |step: usize| *self.item < *start.add(below[step]);
                for (place, is_passed) in below.into_iter().zip([is_passed(0), is_passed(1), is_passed(2)]) {
                    start.add(self.index).copy_from(start.add(place), 1);
                    self.index = select_unpredictable(is_passed, place, self.index);
                }
            }
        }
    }

    /// Passes the parents that are less.
    #[inline]
    fn rise(mut self) {
        // SAFETY: a parent comes before its child.
        unsafe {
            while self.index > 0 && *self.get((self.index - 1) / 2) < *self.item {
                self.move_to((self.index - 1) / 2);
            }
        }
    }

    /// Passes its greater child for as long as `passes` agrees to the item and that child.
    #[inline]
    fn descend(&mut self, passes: impl Fn(&T, &T) -> bool) {
        let len = self.len;
        // SAFETY: children come after their parent. A place below `(len - 1) / 2` has two, and one below `len / 2` has
        // one.
        unsafe {
            while self.index < (len - 1) / 2 {
                let left = 2 * self.index + 1;
                let child = left + usize::from(*self.get(left) <= *self.get(left + 1));
                if !passes(&self.item, self.get(child)) {
                    return;
                }
                self.move_to(child);
            }
            if self.index < len / 2 && passes(&self.item, self.get(len - 1)) {
                self.move_to(len - 1);
            }
        }
    }
}

/// Moves the item at `index` to its place among the ascending items before it. It stays after its equals. Unlike
/// [`insert`], it takes single steps, which is quicker for an item that is nearly in place.
#[inline]
pub(crate) fn sink<T: Ord>(items: &mut [T], index: usize) {
    let mut hole = Hole::new(items, index);
    // SAFETY: the place below the hole is in the slice.
    unsafe {
        while hole.index > 0 && *hole.item < *hole.get(hole.index - 1) {
            hole.move_to(hole.index - 1);
        }
    }
}

/// Adds an item to an ascending vector, after its equals. The vector must have room for it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn insert<T: Ord>(sorted: &mut Vec<T>, item: T) {
    let index = sorted.len();
    assert!(index < sorted.capacity());
    // SAFETY: there is room for one more place, which is the hole.
    unsafe { sorted.set_len(index + 1) };
    let (start, item) = (sorted.as_mut_ptr(), ManuallyDrop::new(item));
    Hole { start, len: index + 1, index, item, items: PhantomData }.sink_far();
}

/// Moves the item at `index` of a binary heap towards the root.
#[inline]
pub(crate) fn sift_up<T: Ord>(heap: &mut [T], index: usize) {
    Hole::new(heap, index).rise();
}

/// Moves the item at `index` of a binary heap towards the leaves.
#[inline]
pub(crate) fn sift_down<T: Ord>(heap: &mut [T], index: usize) {
    Hole::new(heap, index).descend(|item, child| item < child);
}

/// As [`sift_down`] from the root, for an item that came from a leaf. Such an item most likely belongs near the leaves,
/// so it goes all the way down before it is compared (Floyd).
#[inline]
pub(crate) fn sift_leaf_from_root<T: Ord>(heap: &mut [T]) {
    let mut hole = Hole::new(heap, 0);
    hole.descend(|_, _| true);
    hole.rise();
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use alloc::{boxed::Box, vec::Vec};
    use core::cmp::Ordering;
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    /// Less than every other item, unless that one is fatal.
    #[derive(PartialEq, Eq)]
    struct Item {
        number: Box<usize>,
        is_fatal: bool,
    }

    impl Ord for Item {
        fn cmp(&self, other: &Self) -> Ordering {
            if other.is_fatal { resume_unwind(Box::new(())) } else { Ordering::Less }
        }
    }

    impl PartialOrd for Item {
        fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
            Some(self.cmp(other))
        }
    }

    const MOVES: [fn(&mut [Item]); 4] = [
        |items| sink(items, items.len().wrapping_sub(1)),
        |items| sift_up(items, items.len().wrapping_sub(1)),
        |items| sift_down(items, 0),
        sift_leaf_from_root,
    ];

    #[test]
    fn every_item_stays_once_whichever_comparison_panics() {
        for (len, fatal) in (1..9).flat_map(|len| (0..=len).map(move |fatal| (len, fatal))) {
            for move_one in MOVES {
                let mut items = Vec::from_iter((0..len).map(|n| Item { number: Box::new(n), is_fatal: n == fatal }));
                _ = catch_unwind(AssertUnwindSafe(|| move_one(&mut items)));
                items.sort_by_key(|item| *item.number);
                assert!(items.iter().map(|item| *item.number).eq(0..len));
            }
        }
    }

    #[test]
    #[should_panic = "index < sorted.capacity()"]
    fn an_insert_without_room_panics() {
        insert(&mut Vec::new(), 1);
    }

    #[test]
    fn a_place_outside_the_slice_panics() {
        for move_one in MOVES {
            let panic = catch_unwind(|| move_one(&mut [])).unwrap_err();
            assert!(panic.downcast_ref::<std::string::String>().unwrap().contains("index out of bounds"));
        }
    }
}
