//! Looking for values, holes and ranks.

use crate::InfArray;
use crate::cursor::Runs;
use crate::index::End;

/// # Searching
impl<T> InfArray<T> {
    /// Returns the value with the lowest index. O(1).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([None, Some('a'), Some('b'), None]);
    /// assert_eq!((array.first(), array.last()), (Some((1, &'a')), Some((2, &'b'))));
    /// ```
    #[doc(alias = "first_key_value")]
    #[inline]
    pub fn first(&self) -> Option<(u64, &T)> {
        self.store.end(End::Front).map(|spot| self.store.item(spot))
    }

    /// Returns the value with the highest index. Holes may follow it. O(1).
    #[doc(alias = "last_key_value")]
    #[inline]
    pub fn last(&self) -> Option<(u64, &T)> {
        self.store.end(End::Back).map(|spot| self.store.item(spot))
    }

    /// Returns how many values lie below an index. It takes one step for each node below it.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(10, 'a'), (20, 'b')]);
    /// assert_eq!([10, 11, u64::MAX].map(|index| array.rank(index)), [0, 1, 2]);
    /// ```
    pub fn rank(&self, index: u64) -> u64 {
        self.store.rank(index)
    }

    /// Returns the value that has `n` others below it. It takes one step for each node below that value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(10, 'a'), (20, 'b')]);
    /// assert_eq!((array.select(1), array.select(2)), (Some((20, &'b')), None));
    /// ```
    pub fn select(&self, n: u64) -> Option<(u64, &T)> {
        self.store.select(n)
    }

    /// Returns the lowest index whose value equals `needle`. O(count).
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(3, "near"), (1 << 60, "far")]);
    /// assert_eq!(array.find(&"far"), Some(1 << 60));
    /// ```
    #[doc(alias = "Find")]
    pub fn find(&self, needle: &T) -> Option<u64>
    where
        T: PartialEq,
    {
        self.store.parts().find_map(|part| part.find(needle))
    }

    /// Returns the lowest hole. Holes lie below [`len`](Self::len), so a full array has none. It takes one step for
    /// each full chunk before the hole.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut array = InfArray::from(vec!['a', 'b', 'c']);
    /// assert_eq!(array.first_hole(), None);
    /// array.remove(1);
    /// assert_eq!(array.first_hole(), Some(1));
    /// ```
    pub fn first_hole(&self) -> Option<u64> {
        self.next_hole(0)
    }

    /// Returns the lowest hole at or after `from`. It takes one step for each full chunk on the way.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_slots([None, Some('a'), None, Some('b')]);
    /// assert_eq!([array.next_hole(1), array.next_hole(3)], [Some(2), None]);
    /// ```
    pub fn next_hole(&self, from: u64) -> Option<u64> {
        if self.count() == self.len {
            return None;
        }
        let (mut index, mut runs) = (from, Runs(self.store.range(from..=u64::MAX).parts));
        while let Some((_, run)) = runs.next().filter(|&(first, _)| first == index) {
            index += run.len() as u64;
        }
        Some(index).filter(|&index| index < self.len)
    }
}
