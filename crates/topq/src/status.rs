//! The report of one turn of a control loop.

use core::{fmt, time::Duration};

use crate::{
    Ticks, Timer, TopqItem,
    seconds::{Seconds, rate_of},
    timer::sealed::Counter,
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
    /// How long to sleep so that the winner has just expired. `None` with no winner, or one that lasts forever.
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
        let ticks_left = self.winner?.ticks_left(self.now)?;
        Some(Seconds::just_past(ticks_left, rate_of::<T>()).to_duration_rounded_up())
    }

    /// The first tick at which the winner has expired. `None` with no winner, or one that lasts forever. O(1).
    ///
    /// It is a reading of the clock, and wraps as the clock does. Work done before the sleep does not move it.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 250);
    /// q.timer().advance(100);
    /// assert_eq!(q.update().deadline(), Some(251));
    /// ```
    pub fn deadline(&self) -> Option<T::Time> {
        self.winner.filter(|winner| !winner.is_forever()).map(Self::tick_after)
    }

    /// The first tick at which any entry that is valid now has expired. `None` if none of them has a timeout. O(N).
    ///
    /// A loop that merges all entries sleeps until this. It is a reading of the clock, and wraps as the clock does.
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
        let timed = self.stored.iter().filter(|entry| !entry.is_forever() && entry.is_valid_at(&self.now));
        timed.min_by_key(|entry| entry.ticks_left(self.now)).map(Self::tick_after)
    }

    fn tick_after(entry: &TopqItem<D, P, T>) -> T::Time {
        T::wrapping_add(&entry.expiry_time, &T::Time::from_low_bits(1))
    }
}

impl<D: fmt::Debug, P: fmt::Debug, T: Timer<Time: fmt::Debug>> fmt::Debug for Status<'_, D, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Status").field("winner", &self.winner).field("changed", &self.changed).finish_non_exhaustive()
    }
}
