//! The report of one turn of a control loop.

use core::{fmt, time::Duration};

use crate::{
    Ticks, Timer, TopqItem,
    span::{Span, rate_of},
};

/// Who is in charge, as [`Topq::update`](crate::Topq::update) found it.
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
}

impl<D, P, T: Timer<Time: Ticks>> Status<'_, D, P, T> {
    /// How long to sleep so that the winner has just expired. `None` with no winner, or one that lasts forever.
    ///
    /// It counts from the reading that `update` took: at a second reading the winner might already have expired, and
    /// the loop would sleep through that change. On a clock that wraps, sleep at most
    /// [`MAX_SLEEP`](crate::timers::Widened::MAX_SLEEP), also on `None`.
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
        Some(Span::just_past(ticks_left, rate_of::<T>()).to_duration_rounded_up())
    }
}

impl<D: fmt::Debug, P: fmt::Debug, T: Timer<Time: fmt::Debug>> fmt::Debug for Status<'_, D, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Status").field("winner", &self.winner).field("changed", &self.changed).finish_non_exhaustive()
    }
}
