//! Moving ranges of values out of an array, and from one array to another.

use core::marker::PhantomData;
use core::mem;
use core::ops::RangeBounds;

use super::InfArray;
use super::iter::Drain;
use crate::index::indices_in;
use crate::tuning::SMALL_BUFFER;
use crate::unwind::finally;

/// # Moving many values
impl<T> InfArray<T> {
    /// Removes the values in a range, and gives them with their indices, ascending. It leaves holes, and the length
    /// stays. An empty or backward range removes nothing.
    ///
    /// The whole range is removed at once, however much of the iterator is used. That takes a step for each node in the
    /// range, and for each value that leaves the first or the last of those nodes. The rest of the array is not
    /// visited.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec!['a', 'b', 'c', 'd']);
    /// assert!(array.drain(1..3).eq([(1, 'b'), (2, 'c')]));
    /// assert_eq!((array.len(), array.count()), (4, 2));
    /// ```
    pub fn drain(&mut self, range: impl RangeBounds<u64>) -> Drain<'_, T> {
        Drain(self.store.drain(indices_in(range)), PhantomData)
    }

    /// Moves the values from index `at` on to a new array, in which they keep their indices.
    ///
    /// The new array has the old length, and this one is left as [`truncate(at)`](Self::truncate) would leave it. It
    /// takes a step for each node on the smaller side of `at`, and for each value that moves out of the node which is
    /// cut.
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
        let upper = Self { store: self.store.split_off(at), len: self.len };
        self.len = self.len.min(at);
        upper
    }

    /// Moves every value of `other` to the same index here, in place of any value there. The length becomes the larger
    /// of the two, and `other` is left as new.
    ///
    /// It takes a step for each node of the array that has fewer nodes, and for each value in the chunks that both use.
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
        let other = mem::take(other);
        self.grow_to(other.len);
        self.store.append(other.store);
    }

    /// Shortens the array to a length, and drops the values past it. It never lengthens the array. It takes at most a
    /// step for each value that it drops.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from_iter([(1, 'a'), (1 << 40, 'b')]);
    /// array.truncate(10);
    /// assert_eq!((array.len(), array.count()), (10, 1));
    /// ```
    pub fn truncate(&mut self, len: u64) {
        if len >= self.len {
            return;
        }
        let has_more = |array: &Self| array.last().is_some_and(|(index, _)| index >= len);
        // The end of a dense node and a few other values go without the allocation that a `drain` makes.
        let drop_in_place = |array: &mut &mut Self| {
            array.store.truncate_dense(len);
            (0..SMALL_BUFFER).all(|_| has_more(array) && array.pop_last().is_some());
        };
        finally(self, drop_in_place, |array| {
            array.len = len;
            if has_more(array) {
                array.drain(len..);
            }
        });
    }
}
