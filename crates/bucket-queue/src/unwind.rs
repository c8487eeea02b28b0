//! Finishing a job that a panic in a user's code may interrupt.

use core::ops::{Deref, DerefMut};

/// Gives access to a state, and runs `finish` on it when the scope ends, by a panic too.
pub(crate) struct OnExit<S, F: FnMut(&mut S)> {
    state: S,
    finish: F,
}

impl<S, F: FnMut(&mut S)> OnExit<S, F> {
    pub(crate) fn new(state: S, finish: F) -> Self {
        Self { state, finish }
    }
}

impl<S, F: FnMut(&mut S)> Deref for OnExit<S, F> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.state
    }
}

impl<S, F: FnMut(&mut S)> DerefMut for OnExit<S, F> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.state
    }
}

impl<S, F: FnMut(&mut S)> Drop for OnExit<S, F> {
    fn drop(&mut self) {
        (self.finish)(&mut self.state);
    }
}

/// Runs `job`, and if it panics, runs it again while unwinding. So `job` must carry on from where it stopped.
pub(crate) fn finish_despite_panic(job: impl FnMut()) {
    let mut unfinished = OnExit::new(Some(job), |job| job.iter_mut().for_each(|job| job()));
    unfinished.iter_mut().for_each(|job| job());
    *unfinished = None;
}

/// Runs `job` on a state, and `recover` too if that panics.
#[inline]
pub(crate) fn recover_from_panic<S>(state: &mut S, recover: fn(&mut S), job: impl FnOnce(&mut S)) {
    let mut guard = OnExit::new(state, |state| recover(state));
    job(&mut guard);
    core::mem::forget(guard);
}
