//! A queue, with what it takes to notice that its winner or any other entry has changed.
//!
//! - The winner of the last scan, and no other entry, is marked as announced. An insert makes an unmarked entry,
//!   and a refresh keeps the mark. `update` has a mark of its own, so the two take nothing from each other.
//! - Every entry of the last scan is marked as known, and a refresh keeps that mark too.
//! - An entry that is marked as scanned was valid at `last_reading`. Inserts and refreshes take that mark away.
//! - The marks hold only after our first scan, and while the queue's `generation` is ours. Otherwise it was put in
//!   place of the one that we marked.

use super::news::News;
use crate::{Timer, Topq, TopqItem};

pub(super) struct Tracker<D, P, T: Timer, const N: usize> {
    pub(super) queue: Topq<D, P, T, N>,
    last_reading: Option<T::Time>,
    /// How many entries the last scan found.
    len: usize,
    /// Counts the queues that have been here, and skips 0.
    generation: u8,
}

/// The queue at one reading of the clock.
pub(super) struct Scan<'a, D, P, T: Timer> {
    /// The valid entries, highest first.
    pub(super) entries: &'a [TopqItem<D, P, T>],
    /// How they differ from those of the scan before.
    pub(super) news: News,
    pub(super) now: &'a T::Time,
}

impl<D, P, T: Timer> Scan<'_, D, P, T> {
    /// The entries whose expiry would be news on `topic`.
    pub(super) fn watched(&self, topic: News) -> &[TopqItem<D, P, T>] {
        match self.entries {
            [winner, ..] if topic == News::WINNER => core::slice::from_ref(winner),
            entries => entries,
        }
    }
}

impl<D, P: Ord, T: Timer, const N: usize> Tracker<D, P, T, N> {
    pub(super) const fn new(queue: Topq<D, P, T, N>) -> Self {
        Self { queue, last_reading: None, len: 0, generation: 0 }
    }

    /// Reads the clock, drops what has expired, and finds what is new.
    ///
    /// An entry whose expiry has passed since the last reading is dropped even if the counter has come round to where
    /// it looks valid again.
    pub(super) fn scan(&mut self) -> Scan<'_, D, P, T> {
        let now = self.queue.read_clock();
        let marks_hold = self.last_reading.is_some() && self.queue.generation == self.generation;
        let last = self.last_reading.as_ref().filter(|_| marks_hold);
        self.queue.entries.retain(|entry| {
            let lapped = entry.is_scanned() && last.is_some_and(|last| !entry.lasts_through(last, &now));
            entry.is_valid_at(&now) && !lapped
        });

        let len = self.queue.len();
        let new_winner = self.queue.iter().next().map_or(self.len != 0, |first| !(marks_hold && first.is_announced()));
        let mut news = if len == self.len { News::NONE } else { News::ANY_ENTRY };
        self.len = len;
        for (rank, entry) in self.queue.entries.iter_mut().enumerate() {
            if !entry.is_known() {
                news = News::ANY_ENTRY;
            }
            entry.set_scanned(rank == 0);
        }
        if new_winner {
            news = News::BOTH;
        }
        if !marks_hold {
            self.generation = self.generation.checked_add(1).unwrap_or(1);
            self.queue.generation = self.generation;
        }
        Scan { entries: self.queue.iter().as_slice(), news, now: self.last_reading.insert(now) }
    }
}
