//! What the queue keeps for each watcher, and when it wakes one.
//!
//! - `has_news` stays set until the watcher has been given a winner, whatever becomes of its futures.
//! - A seat that has a waker has a nap. Taking the nap away tells the watcher to end its delay and plan another.

use core::{cell::RefCell, mem, task::Waker};

use super::{nap::Nap, tracked::Sighting};
use crate::Timer;

pub(super) struct Seat<Time> {
    taken: bool,
    pub(super) has_news: bool,
    pub(super) nap: Option<Nap<Time>>,
    pub(super) waker: Option<Waker>,
}

impl<Time> Seat<Time> {
    /// A free seat. The first winner is news to whoever takes it.
    pub(super) const fn new() -> Self {
        Self { taken: false, has_news: true, nap: None, waker: None }
    }

    /// Takes the seat, and returns whether it was free.
    pub(super) fn claim(&mut self) -> bool {
        !mem::replace(&mut self.taken, true)
    }

    /// Ends the nap, and moves the waker to `wake` if the watcher is waiting.
    fn rouse(&mut self, wake: &mut Option<Waker>) {
        self.nap = None;
        // A second rousing in one critical section must not undo the first.
        if self.waker.is_some() {
            mem::swap(&mut self.waker, wake);
        }
    }
}

/// The wakers that one critical section has collected. Dropping it wakes them, so a panic loses none.
pub(super) struct Wakes<const WATCHERS: usize>([Option<Waker>; WATCHERS]);

impl<const WATCHERS: usize> Wakes<WATCHERS> {
    pub(super) fn new() -> Self {
        Self([const { None }; WATCHERS])
    }

    /// Passes a change on to every seat, and rouses those that have news or would sleep past the winner's expiry.
    pub(super) fn tell<D, P, T: Timer>(
        &mut self,
        seats: &RefCell<[Seat<T::Time>; WATCHERS]>,
        sighting: &Sighting<'_, D, P, T>,
    ) {
        for (seat, wake) in seats.borrow_mut().iter_mut().zip(&mut self.0) {
            seat.has_news |= sighting.changed;
            if sighting.changed || seat.nap.as_ref().is_some_and(|nap| nap.oversleeps(sighting)) {
                seat.rouse(wake);
            }
        }
    }

    pub(super) fn rouse_all<Time>(&mut self, seats: &RefCell<[Seat<Time>; WATCHERS]>) {
        for (seat, wake) in seats.borrow_mut().iter_mut().zip(&mut self.0) {
            seat.rouse(wake);
        }
    }
}

impl<const WATCHERS: usize> Drop for Wakes<WATCHERS> {
    fn drop(&mut self) {
        self.0.iter_mut().filter_map(Option::take).for_each(Waker::wake);
    }
}
