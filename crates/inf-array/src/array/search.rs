//! Looking for values and holes.

use crate::directory::ALL;
use crate::{CHUNK_LEN, InfArray, locate};

/// # Searching
impl<T> InfArray<T> {
    /// Returns the value with the lowest index. It may pass over low chunks that have emptied, one step each.
    pub fn first(&self) -> Option<(u64, &T)> {
        self.iter().next()
    }

    /// Returns the value with the highest index. Holes may follow it.
    pub fn last(&self) -> Option<(u64, &T)> {
        self.iter().next_back()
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
        self.directory.range(ALL).find_map(|(base, store)| Some(base + store.find(needle)? as u64))
    }

    /// Returns the lowest hole. Holes lie below [`len`](Self::len), so a full array has none.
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
            let (number, position) = locate(index);
            let hole = self.directory.get(number).unwrap_or_default().next_hole(position);
            // The last chunk of all is never full, so this cannot overflow.
            index += (hole - position) as u64;
            if hole < CHUNK_LEN {
                return (index < self.len).then_some(index);
            }
        }
        None
    }
}
