//! The iterators that give up values.

use core::fmt;
use core::marker::PhantomData;

use crate::InfArray;
use crate::cursor::{Owned, Source, debug_indices, delegate};

/// The indices and values of an array that was consumed.
#[must_use = "iterators are lazy"]
pub struct IntoIter<T>(Owned<T>);
delegate!([T] IntoIter<T>, (u64, T), |item| item, exact, ascending);
debug_indices!(IntoIter<T>);

impl<T> IntoIterator for InfArray<T> {
    type Item = (u64, T);
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self.store.into_owned())
    }
}

/// The iterator of [`InfArray::into_values`].
#[must_use = "iterators are lazy"]
pub struct IntoValues<T>(Owned<T>);
delegate!([T] IntoValues<T>, T, |(_, value)| value, exact);
debug_indices!(IntoValues<T>);

impl<T> InfArray<T> {
    /// Consumes the array, and iterates over its values by ascending index. O(1) for each value.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let array = InfArray::from([(1 << 40, 'b'), (3, 'a')]);
    /// assert_eq!(String::from_iter(array.into_values()), "ab");
    /// ```
    pub fn into_values(self) -> IntoValues<T> {
        IntoValues(self.store.into_owned())
    }
}

/// The iterator of [`InfArray::drain`].
pub struct Drain<'a, T>(pub(crate) Owned<T>, pub(crate) PhantomData<&'a ()>);
delegate!(['a, T] Drain<'a, T>, (u64, T), |item| item, exact, ascending);

impl<T: fmt::Debug> fmt::Debug for Drain<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Drain ")?;
        f.debug_list().entries(self.0.remaining()).finish()
    }
}
