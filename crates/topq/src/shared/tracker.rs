//! A queue, with what it takes to notice that its winner has changed.
//!
//! - The winner of the last scan, and no other entry, is marked as announced. An insert makes an unmarked entry,
//!   and a refresh keeps the mark. `update` has a mark of its own, so the two take nothing from each other.
//! - An entry that is marked as scanned was valid at `last_reading`. Inserts and refreshes take that mark away.
//! - The marks hold only while the queue's `generation` is ours. Otherwise it was put in place of the one that we marked.

use crate::{Timer, Topq, TopqItem};

pub(super) struct Tracker<D, P, T: Timer, const N: usize> {
    pub(super) queue: Topq<D, P, T, N>,
    last_reading: Option<T::Time>,
    had_winner: bool,
    /// Counts the queues that have been here, and skips 0.
    generation: u8,
}

/// The winner at one reading of the clock.
pub(super) struct Scan<'a, D, P, T: Timer> {
    pub(super) winner: Option<&'a TopqItem<D, P, T>>,
    /// Whether it differs from the winner of the scan before.
    pub(super) changed: bool,
    pub(super) now: &'a T::Time,
}

impl<D, P: Ord, T: Timer, const N: usize> Tracker<D, P, T, N> {
    pub(super) const fn new(mut queue: Topq<D, P, T, N>) -> Self {
        queue.generation = 0;
        Self { queue, last_reading: None, had_winner: false, generation: 1 }
    }

    /// Reads the clock, drops what has expired, and finds the winner.
    ///
    /// An entry whose expiry has passed since the last reading is dropped even if the counter has come round to where
    /// it looks valid again.
    pub(super) fn scan(&mut self) -> Scan<'_, D, P, T> {
        let now = self.queue.now();
        let marks_hold = self.queue.generation == self.generation;
        let last = self.last_reading.as_ref().filter(|_| marks_hold);
        self.queue.retain_stored(|entry| {
            let lapped = entry.is_scanned() && last.is_some_and(|last| !entry.lasts_through(last, &now));
            entry.is_valid_at(&now) && !lapped
        });

        let changed = self.queue.iter().next().map_or(self.had_winner, |winner| !(marks_hold && winner.is_announced()));
        self.had_winner = !self.queue.is_empty();
        for (rank, entry) in self.queue.iter_mut().enumerate() {
            entry.set_scanned(rank == 0);
        }
        if !marks_hold {
            self.generation = self.generation.checked_add(1).unwrap_or(1);
            self.queue.generation = self.generation;
        }
        Scan { winner: self.queue.iter().next(), changed, now: self.last_reading.insert(now) }
    }
}
