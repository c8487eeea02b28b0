//! The indices that hold a value in both of two arrays.

use core::fmt::Debug;

use crate::InfArray;
use crate::cursor::{ExclusivePairs, SharedPairs, debug_list, iterator, shared_clone};

/// The iterator of [`InfArray::join`].
#[must_use = "iterators are lazy"]
pub struct Join<'a, T, U>(SharedPairs<'a, T, U>);

/// The iterator of [`InfArray::join_mut`].
#[must_use = "iterators are lazy"]
pub struct JoinMut<'a, T, U>(ExclusivePairs<'a, T, U>);

iterator!(['a, T, U] Join<'a, T, U>, (u64, &'a T, &'a U), |item| item);
iterator!(['a, T, U] JoinMut<'a, T, U>, (u64, &'a mut T, &'a U), |item| item);
debug_list!([T: Debug, U: Debug] Join<'_, T, U>, named Join, |this| this.0.shared());
debug_list!([T: Debug, U: Debug] JoinMut<'_, T, U>, named JoinMut, |this| this.0.shared());
shared_clone!([T, U] Join<'_, T, U>);

/// # Joining two arrays
impl<T> InfArray<T> {
    /// Iterates over the indices that hold a value in both arrays, ascending, each with its two values.
    ///
    /// It takes at most a search for each value of the smaller array, and runs over slices where both are dense. There
    /// `nth`, `count` and `last` pass over a chunk in one step. Its working space takes under 100 KiB.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let names = InfArray::from_iter([(1, "ada"), (2, "bob"), (1 << 40, "zoe")]);
    /// let ages = InfArray::from_iter([(2, 31), (3, 45), (1 << 40, 27)]);
    /// assert!(names.join(&ages).eq([(2, &"bob", &31), (1 << 40, &"zoe", &27)]));
    /// ```
    #[inline]
    pub fn join<'a, U>(&'a self, other: &'a InfArray<U>) -> Join<'a, T, U> {
        Join(self.store.join(&other.store))
    }

    /// As [`join`](Self::join), at the same cost, with this array's values mutable.
    ///
    /// ```
    /// # use inf_array::InfArray;
    /// let mut positions = InfArray::from(vec![10, 20, 30]);
    /// let speeds = InfArray::from_iter([(1, 5)]);
    /// for (_, position, speed) in positions.join_mut(&speeds) {
    ///     *position += speed;
    /// }
    /// assert!(positions.values().eq(&[10, 25, 30]));
    /// ```
    #[inline]
    pub fn join_mut<'a, U>(&'a mut self, other: &'a InfArray<U>) -> JoinMut<'a, T, U> {
        JoinMut(self.store.join_mut(&other.store))
    }
}
