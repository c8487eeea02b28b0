//! [`BucketHeap`], which takes the place of `BinaryHeap`, and its iterators.

mod capacity;
mod iter;
mod joined;
mod peek_mut;
mod traits;

pub use iter::{Drain, DrainSorted, IntoIter, IntoIterSorted, Iter};
pub use peek_mut::PeekMut;

use crate::OrderHint;
use crate::quickheap::QuickHeap;
use alloc::vec::Vec;

/// A faster `BinaryHeap`. The greatest item comes first.
///
/// It has the methods and traits of `BinaryHeap`, except `as_slice`. Where `BinaryHeap` asks for `Ord`, this type also
/// asks for [`OrderHint`], which gives a number for each item. The heap sorts its items into buckets by that number,
/// and so needs few comparisons.
///
/// ```
/// use bucket_queue::BucketHeap;
/// use std::cmp::Reverse;
///
/// let mut timers = BucketHeap::new();
/// timers.push(Reverse((30, "lunch")));
/// timers.push(Reverse((10, "tea")));
/// timers.push(Reverse((10, "post")));
/// assert_eq!(timers.pop(), Some(Reverse((10, "post"))));
/// assert_eq!(timers.peek(), Some(&Reverse((10, "tea"))));
/// ```
///
/// The page [`differences`](crate::differences) lists every difference from `BinaryHeap`, and the cases in which this
/// type is slower.
pub struct BucketHeap<T> {
    pub(crate) core: QuickHeap<T>,
}

impl<T> BucketHeap<T> {
    /// Creates an empty heap. It allocates nothing until the first push.
    #[must_use]
    pub const fn new() -> Self {
        Self { core: QuickHeap::new() }
    }

    /// Returns the greatest item, in *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert_eq!(BucketHeap::from([1, 5, 2]).peek(), Some(&5));
    /// ```
    #[inline]
    #[must_use]
    pub fn peek(&self) -> Option<&T> {
        self.core.peek()
    }

    /// Returns the number of items, in *O*(1) time.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.core.len()
    }

    /// Returns whether the heap has no items.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Visits the items in any order.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert_eq!(BucketHeap::from([1, 2, 4]).iter().sum::<i32>(), 7);
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        self.into_iter()
    }

    /// Removes all items, and returns them in any order. Dropping the iterator drops the rest.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([1, 2, 4]);
    /// assert_eq!(heap.drain().sum::<i32>(), 7);
    /// assert!(heap.is_empty());
    /// ```
    #[inline]
    pub fn drain(&mut self) -> Drain<'_, T> {
        Drain::new(self)
    }

    /// Drops every item, and keeps the memory for the next search. It takes *O*(1) time if the items need no drop.
    #[inline]
    pub fn clear(&mut self) {
        self.core.clear();
    }

    /// Returns the items in any order. It copies each item at most once.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let items = BucketHeap::from([1, 2]).into_vec();
    /// assert!(items == [1, 2] || items == [2, 1]);
    /// ```
    #[must_use = "this drops the heap"]
    pub fn into_vec(self) -> Vec<T> {
        self.core.into_vec()
    }
}

impl<T: Ord + OrderHint> BucketHeap<T> {
    /// Adds an item. It takes *O*(1) time as a rule, and *O*(log *n*) amortised at worst.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::new();
    /// heap.push(3);
    /// heap.push(5);
    /// assert_eq!((heap.peek(), heap.len()), (Some(&5), 2));
    /// ```
    ///
    /// # Panics
    ///
    /// If the items would take more than `isize::MAX` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, item: T) {
        self.core.push(item);
    }

    /// Removes the greatest item and returns it. It takes *O*(log *n*) amortised time.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([1, 3]);
    /// assert_eq!([heap.pop(), heap.pop(), heap.pop()], [Some(3), Some(1), None]);
    /// ```
    ///
    /// # Panics
    ///
    /// With debug assertions, if it finds that the hints run against the order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn pop(&mut self) -> Option<T> {
        let popped = self.core.pop();
        debug_check_pop(popped.as_ref(), &self.core);
        popped
    }

    /// Removes the greatest item and returns it, if `take` returns true for it.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([3, 8]);
    /// assert_eq!(heap.pop_if(|&item| item > 5), Some(8));
    /// assert_eq!(heap.pop_if(|&item| item > 5), None);
    /// ```
    ///
    /// # Panics
    ///
    /// As [`pop`](Self::pop) does.
    #[inline]
    #[track_caller]
    pub fn pop_if(&mut self, take: impl FnOnce(&T) -> bool) -> Option<T> {
        if take(self.peek()?) { self.pop() } else { None }
    }

    /// Returns a guard through which the greatest item can be changed. If the item is then no longer the greatest,
    /// dropping the guard costs a pop and a push.
    ///
    /// If the guard is forgotten after a change, the changed item may leak or pop too soon. The heap stays usable.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([4, 9]);
    /// if let Some(mut greatest) = heap.peek_mut() {
    ///     *greatest = 1;
    /// }
    /// assert_eq!(heap.into_sorted_vec(), [1, 4]);
    /// ```
    #[inline]
    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        PeekMut::new(self)
    }

    /// Returns the items from the least to the greatest. Each costs a [`pop`](Self::pop).
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert_eq!(BucketHeap::from([2, 3, 1]).into_sorted_vec(), [1, 2, 3]);
    /// ```
    #[must_use = "this drops the heap"]
    pub fn into_sorted_vec(self) -> Vec<T> {
        let mut items = Vec::from_iter(self.into_iter_sorted());
        items.reverse();
        items
    }

    /// Returns an iterator that pops the items, from the greatest to the least.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// assert!(BucketHeap::from([2, 3, 1]).into_iter_sorted().take(2).eq([3, 2]));
    /// ```
    pub fn into_iter_sorted(self) -> IntoIterSorted<T> {
        IntoIterSorted(self)
    }

    /// Returns an iterator that pops the items, from the greatest to the least. Dropping it drops the rest, as
    /// [`clear`](Self::clear) does.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([2, 3, 1]);
    /// assert!(heap.drain_sorted().take(2).eq([3, 2]));
    /// assert!(heap.is_empty());
    /// ```
    pub fn drain_sorted(&mut self) -> DrainSorted<'_, T> {
        DrainSorted(self)
    }

    /// Moves all items of `other` to this heap. Each item of the shorter heap costs a [`push`](Self::push).
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let (mut heap, mut other) = (BucketHeap::from([1, 3]), BucketHeap::from([2]));
    /// heap.append(&mut other);
    /// assert_eq!((heap.into_sorted_vec(), other.len()), (vec![1, 2, 3], 0));
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        if self.len() < other.len() {
            self.core.swap_for_append(&mut other.core);
        }
        self.core.push_all(other.drain());
    }

    /// Keeps only the items for which `keep` returns true. It visits each item once, in any order, and takes *O*(*n*)
    /// amortised time.
    ///
    /// ```
    /// # use bucket_queue::BucketHeap;
    /// let mut heap = BucketHeap::from([1, 2, 3, 4]);
    /// heap.retain(|item| item % 2 == 1);
    /// assert_eq!(heap.into_sorted_vec(), [1, 3]);
    /// ```
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, keep: F) {
        self.core.retain(keep);
    }
}

/// With debug assertions, panics if the hints of a popped item and the next one run against their order.
#[inline]
#[track_caller]
fn debug_check_pop<T: Ord + OrderHint>(popped: Option<&T>, rest: &QuickHeap<T>) {
    debug_assert!(
        popped.zip(rest.peek()).is_none_or(|(a, b)| hints_agree(a, b) && hints_agree(b, a)),
        "the hints of {} run against their order: `a <= b` must imply `a.order_hint() <= b.order_hint()`",
        core::any::type_name::<T>()
    );
}

fn hints_agree<T: Ord + OrderHint>(a: &T, b: &T) -> bool {
    a.order_hint() <= b.order_hint() || !a.lt(b)
}
