//! Finishing a job that a user's `Drop` may interrupt.

/// Runs `job`, and if it panics, runs it again while unwinding. So `job` must carry on from where it stopped.
pub(crate) fn finish_despite_panic(job: impl FnMut()) {
    struct Again<F: FnMut()>(F, bool);
    impl<F: FnMut()> Drop for Again<F> {
        fn drop(&mut self) {
            if self.1 {
                self.0();
            }
        }
    }
    let mut again = Again(job, true);
    again.0();
    again.1 = false;
}
