//! A queue, with what it takes to notice that its winner or any other entry has changed.
//!
//! - The winner of the last scan, and no other entry, is marked as announced. An insert makes an unmarked entry,
//!   and a refresh keeps the mark. `update` has a mark of its own, so the two take nothing from each other.
//! - Every entry of the last scan is marked as known, and a refresh keeps that mark too.
//! - An entry that is marked as scanned was valid at `last_reading`. Inserts and refreshes take that mark away.
//! - The marks hold only after our first scan, and while the queue's `generation` is ours. Otherwise it was put in
//!   place of the one that we marked.

use super::{Tracker, news::News};
use crate::{Ticks, Timer, Topq, TopqItem};

pub(super) struct QueueTracker<D, P, T: Timer, const N: usize> {
    pub(super) queue: Topq<D, P, T, N>,
    last_reading: Option<T::Time>,
    /// How many entries the last scan found.
    len: usize,
    /// Counts the queues that have been here, and skips 0.
    generation: u8,
}

impl<D, P, T: Timer, const N: usize> QueueTracker<D, P, T, N> {
    pub(super) const fn new(queue: Topq<D, P, T, N>) -> Self {
        Self { queue, last_reading: None, len: 0, generation: 0 }
    }

    /// The entries whose expiry would be news on `topic`.
    fn watched(&self, topic: News) -> &[TopqItem<D, P, T>] {
        match &self.queue.entries[..] {
            [winner, ..] if topic == News::WINNER => core::slice::from_ref(winner),
            entries => entries,
        }
    }
}

impl<D, P: Ord, T: Timer, const N: usize> Tracker for QueueTracker<D, P, T, N> {
    type Timer = T;

    const NESTED: &str = "a topq::Shared was used inside its own lock";
    const SCANS_FIRST: bool = true;

    /// Leaves only valid entries. Unlike the queue alone, it ends a timeout of a whole lap too.
    fn scan(&mut self) -> News {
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
        self.last_reading = Some(now);
        news
    }

    fn now(&self) -> &T::Time {
        self.last_reading.as_ref().expect("a scan comes first")
    }

    fn lasts_through(&self, topic: News, last: &T::Time) -> bool {
        self.watched(topic).iter().all(|entry| entry.lasts_through(self.now(), last))
    }

    fn ticks_left(&self, topic: News) -> Option<u64>
    where
        T::Time: Ticks,
    {
        self.watched(topic).iter().filter_map(|entry| entry.ticks_left(*self.now())).min()
    }
}
