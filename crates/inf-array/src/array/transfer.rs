//! Moving ranges of values out of an array, and from one array to another.

use alloc::vec::Vec;
use core::mem;
use core::ops::{Range, RangeBounds};

use crate::directory::Owned;
use crate::iter::half_open;
use crate::layout::Node;
use crate::{Drain, InfArray};

/// Each merge cuts and mends the pages at its two ends, which this many values repay.
const MERGED_AT_ONCE: usize = 400;

/// Ends a `truncate` when dropped, even if a destructor panicked on the way.
struct Truncation<'a, T> {
    array: &'a mut InfArray<T>,
    len: u64,
}

impl<T> Drop for Truncation<'_, T> {
    fn drop(&mut self) {
        let _dropped_last = self.array.cut(self.len..u64::MAX);
        self.array.set_len_and_count(self.len, self.array.count());
    }
}

/// # Moving many values
impl<T> InfArray<T> {
    fn set_len_and_count(&mut self, len: u64, count: u64) {
        (self.len, self.holes) = (len, len - count);
    }

    /// Takes out the values in a range, and gives them with their number.
    pub(super) fn cut(&mut self, indices: Range<u64>) -> (Owned<T>, u64) {
        let nodes = self.directory.cut(indices);
        let count = nodes.count();
        self.holes += count;
        (nodes, count)
    }

    /// Adds the values of a node that has some, in place of any at the same indices.
    pub(super) fn absorb(&mut self, node: Node<T>) {
        self.absorb_all([node], true);
    }

    fn absorb_all(&mut self, nodes: impl IntoIterator<Item = Node<T>>, newcomers_win: bool) {
        // These are dropped last, when the array is in order again.
        let mut losers = Vec::new();
        let mut nodes = nodes.into_iter().peekable();
        while let Some(mut node) = nodes.next() {
            // Pages that fall among the values here are merged several at a time.
            while node.is_page()
                && node.count() < MERGED_AT_ONCE
                && self.directory.surrounds(node.last_index())
                && let Some(next) = nodes.next_if(Node::is_page)
            {
                node.merge_into_page(Some(next));
            }
            self.grow_to(node.last_index() + 1);
            let mut gained = node.count() as u64;
            self.directory.absorb(node, |old, new| {
                let loser = if newcomers_win { mem::replace(old, new) } else { new };
                gained -= 1;
                if mem::needs_drop::<T>() {
                    losers.push(loser);
                }
            });
            self.holes -= gained;
        }
    }

    /// Removes the values in a range, and gives them with their indices, ascending. It leaves holes, and the length
    /// stays. An empty or backward range removes nothing.
    ///
    /// The whole range is removed at once, however much of the iterator is used. That costs by the chunks in the range,
    /// plus the values that it takes from the first and the last of them. The rest of the array is not visited.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec!['a', 'b', 'c', 'd']);
    /// assert!(array.drain(1..3).eq([(1, 'b'), (2, 'c')]));
    /// assert_eq!((array.len(), array.count()), (4, 2));
    /// ```
    pub fn drain(&mut self, range: impl RangeBounds<u64>) -> Drain<'_, T> {
        let (nodes, count) = self.cut(half_open(range));
        Drain::new(nodes, count)
    }

    /// Moves the values from index `at` on to a new array, in which they keep their indices.
    ///
    /// The new array has the old length, and this one is left as [`truncate(at)`](Self::truncate) would leave it. It
    /// costs by the chunks on the smaller side of `at`, plus the values that move out of the chunk which is cut.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut low = InfArray::from(vec!['a', 'b', 'c']);
    /// let high = low.split_off(2);
    /// assert_eq!((low.len(), low.last()), (2, Some((1, &'b'))));
    /// assert_eq!((high.len(), high.first()), (3, Some((2, &'c'))));
    /// ```
    #[must_use = "use `truncate` if the values are not needed"]
    pub fn split_off(&mut self, at: u64) -> Self {
        let moves_low = self.directory.has_less_below(at);
        let (nodes, count) = self.cut(if moves_low { 0..at } else { at..u64::MAX });
        let mut other = Self { directory: nodes.into(), len: self.len, holes: self.len - count };
        if moves_low {
            mem::swap(self, &mut other);
        }
        self.set_len_and_count(self.len.min(at), self.count());
        other
    }

    /// Moves every value of `other` to the same index here, in place of any value there. The length becomes the larger
    /// of the two, and `other` is left as new.
    ///
    /// It costs by the chunks of the array that has fewer, plus the values of the chunks that both use.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec!['a', 'b']);
    /// let mut newer = InfArray::from_iter([(1, 'B'), (9, 'J')]);
    /// array.append(&mut newer);
    /// assert!(array.iter().eq([(0, &'a'), (1, &'B'), (9, &'J')]));
    /// assert!(newer.is_empty());
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        let mut smaller = mem::take(other);
        let size = |array: &Self| (array.directory.node_count(), array.count());
        let swaps = size(&smaller) > size(self);
        if swaps {
            mem::swap(self, &mut smaller);
        }
        self.grow_to(smaller.len);
        self.absorb_all(smaller.directory.into_owned().into_nodes(), !swaps);
    }

    /// Shortens the array to a length, and drops the values past it. It never lengthens it. It costs by those values.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_iter([(1, 'a'), (1 << 40, 'b')]);
    /// array.truncate(10);
    /// assert_eq!((array.len(), array.count()), (10, 1));
    /// ```
    pub fn truncate(&mut self, len: u64) {
        if len < self.len {
            let truncation = Truncation { array: self, len };
            // A few values go one by one, which allocates nothing.
            for _ in 0..32 {
                if truncation.array.last().is_none_or(|(index, _)| index < len) {
                    break;
                }
                truncation.array.pop_last();
            }
        }
    }
}
