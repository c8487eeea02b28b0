//! Clocks and values that the tests can watch.

use std::{
    cell::{Cell, RefCell},
    panic::{AssertUnwindSafe, catch_unwind},
};

use topq::{
    Ticks, Timer, Topq,
    timers::{FnTimer, ManualTimer},
};

pub(crate) type Millis = ManualTimer<1000>;
pub(crate) type Queue<D, P = u8, const N: usize = 4> = Topq<D, P, Millis, N>;

/// A counter of any width and rate, which knows how often it was read.
#[derive(Clone, Default)]
pub(crate) struct Counter<W: Copy, const HZ: u32 = 1000> {
    pub(crate) time: Cell<W>,
    pub(crate) readings: Cell<u32>,
}

impl<W: Copy, const HZ: u32> Counter<W, HZ> {
    pub(crate) fn at(time: W) -> Self {
        Self { time: Cell::new(time), readings: Cell::new(0) }
    }
}

impl<W: Ticks, const HZ: u32> Timer for Counter<W, HZ> {
    type Time = W;
    const TICKS_PER_SECOND: u32 = HZ;

    fn now(&self) -> W {
        self.readings.update(|readings| readings + 1);
        self.time.get()
    }

    fn wrapping_add(time: &W, offset: &W) -> W {
        FnTimer::<W, HZ>::wrapping_add(time, offset)
    }
}

/// The names of the values that were dropped, in order.
#[derive(Default)]
pub(crate) struct Drops(RefCell<String>);

impl Drops {
    pub(crate) fn value(&self, name: char) -> Tracked<'_> {
        Tracked { name, drops: self, panics: false }
    }

    /// A value whose `Drop` and `Clone` panic.
    pub(crate) fn bomb(&self, name: char) -> Tracked<'_> {
        Tracked { name, drops: self, panics: true }
    }

    pub(crate) fn sorted(&self) -> String {
        let mut names: Vec<char> = self.0.borrow().chars().collect();
        names.sort_unstable();
        names.into_iter().collect()
    }
}

pub(crate) struct Tracked<'a> {
    pub(crate) name: char,
    drops: &'a Drops,
    panics: bool,
}

impl Clone for Tracked<'_> {
    /// The copy has the name in lower case.
    fn clone(&self) -> Self {
        assert!(!self.panics, "cloning {}", self.name);
        self.drops.value(self.name.to_ascii_lowercase())
    }
}

impl Drop for Tracked<'_> {
    fn drop(&mut self) {
        self.drops.0.borrow_mut().push(self.name);
        assert!(!self.panics, "dropping {}", self.name);
    }
}

/// The names of the stored values, highest first.
pub(crate) fn names<P: Ord, T: Timer, const N: usize>(q: &Topq<Tracked<'_>, P, T, N>) -> String {
    assert_eq!(q.len(), q.iter().count());
    q.iter().map(|entry| entry.item.name).collect()
}

#[track_caller]
pub(crate) fn assert_panics<R>(call: impl FnOnce() -> R) {
    assert!(catch_unwind(AssertUnwindSafe(call)).is_err(), "the call did not panic");
}

/// The winning value and `changed`, from one `update`.
pub(crate) fn turn<D: Copy, P: Ord, T: Timer, const N: usize>(q: &mut Topq<D, P, T, N>) -> (Option<D>, bool) {
    let status = q.update();
    (status.winner.map(|winner| winner.item), status.changed)
}
