//! Sharing a queue or a mux between tasks, threads and interrupts.
//!
//! `queue` and `mux` hold the public types. Each puts a *tracker* in a `Hub`, which does the locking and waking, and
//! gives each reader a `Waiter`, which does the waiting. A tracker is the shared value, with what it takes to notice
//! that the value has changed.

mod hub;
mod lock;
pub(crate) mod mux;
mod news;
pub(crate) mod queue;
mod queue_tracker;
mod sleep;
mod subscription;
mod waiter;

use self::news::News;
use crate::{Ticks, Timer};

type TimeOf<K> = <<K as Tracker>::Timer as Timer>::Time;

trait Tracker {
    type Timer: Timer;

    /// The message of the panic when the value is used inside its own lock.
    const NESTED: &str;
    /// Whether an action must find the value scanned. If not, nothing that could panic stands between it and the lock.
    const SCANS_FIRST: bool;

    /// Reads the clock, brings the value up to date, and returns how it differs from that of the scan before.
    fn scan(&mut self) -> News;

    /// The reading of the last scan.
    fn now(&self) -> &TimeOf<Self>;

    /// Whether time alone brings no news on `topic` from the last scan through the tick `last`.
    fn lasts_through(&self, topic: News, last: &TimeOf<Self>) -> bool;

    /// How many ticks after the last scan can pass without news on `topic`. `None` if any number can.
    fn ticks_left(&self, topic: News) -> Option<u64>
    where
        TimeOf<Self>: Ticks;
}
