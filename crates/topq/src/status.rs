//! The report of one turn of a control loop.

use core::{fmt, time::Duration};

use crate::{
    Ticks, Timer, TopqItem,
    seconds::{Seconds, rate_of},
};

/// Who is in charge, as [`Topq::update`](crate::Topq::update) or [`Topq::status`](crate::Topq::status) found it.
pub struct Status<'a, D, P, T: Timer> {
    /// The valid entry with the highest priority.
    pub winner: Option<&'a TopqItem<D, P, T>>,
    /// Whether the winner differs from the one that the last `update` reported: it is another entry, or a new insert
    /// at the same priority, or there is none where there was one.
    ///
    /// A [`refresh`](crate::Topq::refresh) is no change, nor is anything that happens below the winner. Before the
    /// first `update` there was no winner.
    pub changed: bool,
    pub(crate) now: T::Time,
    /// All entries, of which some may have expired.
    pub(crate) stored: &'a [TopqItem<D, P, T>],
}

impl<D, P, T: Timer<Time: Ticks>> Status<'_, D, P, T> {
    /// How long to sleep so that the winner has just expired. `None` when [`deadline`](Self::deadline) is.
    ///
    /// It counts from the moment of this status, so **start the sleep at once**. A loop that does slow work first,
    /// such as writing to a motor, would wake late by that much, and should sleep until [`deadline`](Self::deadline).
    /// On a clock that wraps, sleep at most [`MAX_SLEEP`](crate::timers::Widened::MAX_SLEEP), also on `None`. O(1).
    ///
    /// ```
    /// use core::time::Duration;
    /// use topq::{Topq, timers::ManualTimer};
    ///
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 100);
    /// q.timer().advance(40);
    /// // Tick 100 is the last valid one.
    /// assert_eq!(q.update().time_until_change(), Some(Duration::from_millis(61)));
    /// ```
    pub fn time_until_change(&self) -> Option<Duration> {
        self.deadline()?;
        // With a deadline, less than a whole lap is left.
        let ticks_left = self.winner?.ticks_left(self.now)?;
        Some(Seconds::from_ticks(ticks_left + 1, rate_of::<T>()).to_duration_rounded_up())
    }

    /// The first tick at which the winner has expired. O(1).
    ///
    /// It is `None` with no winner, or with one that never expires: it lasts forever, its timeout is a whole lap of the
    /// counter (`Time::MAX`), or it is still valid at the last tick of a 64-bit clock.
    ///
    /// It is a reading of the clock, and on a narrower clock it wraps as the clock does. Work done before the sleep
    /// does not move it.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 250);
    /// q.timer().advance(100);
    /// assert_eq!(q.update().deadline(), Some(251));
    /// ```
    pub fn deadline(&self) -> Option<T::Time> {
        self.winner?.deadline(self.now)
    }

    /// The soonest [`deadline`](Self::deadline) of all entries that are valid now. `None` if none of them has one.
    /// O(N).
    ///
    /// A loop that merges all entries sleeps until this.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("dim", 9, 2500);
    /// q.insert("bright", 1, 100);
    /// let status = q.update();
    /// assert_eq!((status.deadline(), status.next_expiry()), (Some(2501), Some(101)));
    /// ```
    pub fn next_expiry(&self) -> Option<T::Time> {
        let valid = self.stored.iter().filter(|entry| entry.is_valid_at(&self.now));
        let deadlines = valid.filter_map(|entry| Some((entry.ticks_left(self.now), entry.deadline(self.now)?)));
        deadlines.min().map(|(_, deadline)| deadline)
    }
}

impl<D: fmt::Debug, P: fmt::Debug, T: Timer<Time: fmt::Debug>> fmt::Debug for Status<'_, D, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Status").field("winner", &self.winner).field("changed", &self.changed).finish_non_exhaustive()
    }
}
