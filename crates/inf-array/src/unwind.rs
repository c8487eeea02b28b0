//! Restoring an invariant after the user's code, whether that returns or panics.

/// Runs `work` on a state, and then `finish`, even if `work` panics.
#[inline]
pub(crate) fn finally<S, R>(state: S, work: impl FnOnce(&mut S) -> R, finish: impl FnMut(&mut S)) -> R {
    struct Guard<S, F: FnMut(&mut S)>(S, F);

    impl<S, F: FnMut(&mut S)> Drop for Guard<S, F> {
        #[inline]
        fn drop(&mut self) {
            (self.1)(&mut self.0);
        }
    }

    work(&mut Guard(state, finish).0)
}
