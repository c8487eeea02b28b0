//! Looking for values, holes and ranks.

use crate::raw::Cursor;
use crate::{InfArray, chunk_at, number_of};

/// # Searching
impl<T> InfArray<T> {
    /// Returns the value with the lowest index. O(1).
    #[doc(alias = "first_key_value")]
    #[inline]
    pub fn first(&self) -> Option<(u64, &T)> {
        self.directory.first().map(|spot| self.directory.item(spot))
    }

    /// Returns the value with the highest index. Holes may follow it. O(1).
    #[doc(alias = "last_key_value")]
    #[inline]
    pub fn last(&self) -> Option<(u64, &T)> {
        self.directory.last().map(|spot| self.directory.item(spot))
    }

    /// Returns how many values lie below an index. It takes one step for each chunk below it.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(10, 'a'), (20, 'b')]);
    /// assert_eq!([10, 11, u64::MAX].map(|index| array.rank(index)), [0, 1, 2]);
    /// ```
    pub fn rank(&self, index: u64) -> u64 {
        self.directory.range(0..index).count_values()
    }

    /// Returns the value that has `n` others below it. It takes one step for each chunk below that value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from_iter([(10, 'a'), (20, 'b')]);
    /// assert_eq!((array.select(1), array.select(2)), (Some((20, &'b')), None));
    /// ```
    pub fn select(&self, mut n: u64) -> Option<(u64, &T)> {
        if n >= self.count() {
            return None;
        }
        self.directory.parts().find_map(|mut part| {
            n = part.skip(n, false);
            Cursor::from(part).next()
        })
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
        self.directory.parts().find_map(|part| part.find(needle))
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
    pub fn next_hole(&self, from: u64) -> Option<u64> {
        let mut index = from;
        while self.holes > 0 && index < self.len {
            let chunk = chunk_at(index);
            if self.directory.is_full(number_of(index)) {
                index = chunk.end;
                continue;
            }
            match self.directory.chunk(chunk.start).part_for(index).clip(index..chunk.end).take_run() {
                Some((first, run)) if first == index => index += run.len() as u64,
                _ => return Some(index),
            }
        }
        None
    }
}
