//! The standard traits, which see the length and the values and never the layout.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};

use crate::InfArray;

impl<T> Default for InfArray<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for InfArray<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Map<'a, T>(&'a InfArray<T>);

        impl<T: fmt::Debug> fmt::Debug for Map<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_map().entries(self.0).finish()
            }
        }

        f.debug_struct("InfArray").field("len", &self.len).field("values", &Map(self)).finish()
    }
}

impl<T: PartialEq> PartialEq for InfArray<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.store == other.store
    }
}

impl<T: Eq> Eq for InfArray<T> {}

impl<T: Hash> Hash for InfArray<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.len, self.len - self.count()).hash(state);
        for (first, run) in self.runs(..) {
            // A hasher takes longer over a slice of one number than over the number.
            if let [value] = run { (first, 1usize, value).hash(state) } else { (first, run).hash(state) }
        }
    }
}

#[cold]
#[track_caller]
fn no_value(index: u64, len: u64) -> ! {
    let cause = if index < len { "is a hole in" } else { "is past the end of" };
    panic!("index {index} {cause} an InfArray of length {len}")
}

impl<T> Index<u64> for InfArray<T> {
    type Output = T;

    /// # Panics
    /// If the index holds no value.
    #[inline]
    #[track_caller]
    fn index(&self, index: u64) -> &T {
        let Some(value) = self.get(index) else { no_value(index, self.len) };
        value
    }
}

impl<T> IndexMut<u64> for InfArray<T> {
    /// # Panics
    /// If the index holds no value.
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, index: u64) -> &mut T {
        let len = self.len;
        let Some(value) = self.get_mut(index) else { no_value(index, len) };
        value
    }
}
