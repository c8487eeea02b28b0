//! A contender with its types erased: a state, the set-up that builds it, and a pass over it.

use std::hint::black_box;
use std::marker::PhantomData;
use std::time::{Duration, Instant};

/// Whether a state outlives a pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Reused,
    Fresh,
}

pub(crate) trait Contender {
    /// Makes the state ready for a pass.
    fn prepare(&mut self);

    /// Makes a pass over the prepared state, and returns the checksum.
    fn pass(&mut self) -> u64;

    /// Drops a state that no pass will use again.
    fn tidy(&mut self);

    /// The time and checksum of a pass, without the work around it.
    fn timed_pass(&mut self) -> (Duration, u64) {
        self.prepare();
        let start = Instant::now();
        let checksum = self.pass();
        let elapsed = start.elapsed();
        self.tidy();
        (elapsed, checksum)
    }
}

/// Can start any number of contenders, each with a state of its own.
pub(crate) trait Recipe {
    fn start(&self) -> Box<dyn Contender + '_>;
}

pub(crate) struct Closures<S, Setup, Pass> {
    state: State,
    setup: Setup,
    pass: Pass,
    builds: PhantomData<S>,
}

impl<S, Setup, Pass> Closures<S, Setup, Pass> {
    pub(crate) fn new(state: State, setup: Setup, pass: Pass) -> Self {
        Self { state, setup, pass, builds: PhantomData }
    }
}

impl<S, Setup: Fn() -> S, Pass: Fn(&mut S) -> u64> Recipe for Closures<S, Setup, Pass> {
    fn start(&self) -> Box<dyn Contender + '_> {
        Box::new(Started { closures: self, state: None })
    }
}

struct Started<'a, S, Setup, Pass> {
    closures: &'a Closures<S, Setup, Pass>,
    state: Option<S>,
}

impl<S, Setup: Fn() -> S, Pass: Fn(&mut S) -> u64> Contender for Started<'_, S, Setup, Pass> {
    fn prepare(&mut self) {
        self.state.get_or_insert_with(&self.closures.setup);
    }

    #[inline(never)]
    fn pass(&mut self) -> u64 {
        (self.closures.pass)(black_box(self.state.as_mut().expect("`prepare` comes first")))
    }

    fn tidy(&mut self) {
        if self.closures.state == State::Fresh {
            self.state = None;
        }
    }
}
