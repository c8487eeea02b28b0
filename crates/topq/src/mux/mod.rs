#![doc = include_str!("../../docs/mux.md")]

// - Time is kept as countdowns, which every call first advances by the ticks since the last. So a wrap of the clock
//   changes nothing, and a lapse takes effect even if nobody saw it.
// - The command that drives is always from the highest source that counts, so its source is not stored. A higher
//   source starts to count only with a command. That command drives unless an interlock blocks it, and such an
//   interlock blocks every lower source too.
// - A command is dropped only at the end of a call, so a `Drop` that panics loses no stop.

mod interlock;
mod output;
mod source;
mod span;

use core::{fmt, num::NonZeroU8, time::Duration};

pub use self::{interlock::Interlock, output::Output, source::Source};
use self::{
    interlock::{InterlockState, MAX_SOURCES},
    source::SourceState,
};
#[cfg(feature = "async")]
pub use crate::shared::mux::{SharedMux, Watcher};
use crate::{
    Ticks, Timer,
    seconds::{Seconds, rate_of},
    timer::{longest_unread, sealed::Counter},
};

/// Decides which of `SOURCES` senders drives a machine, unless one of `INTERLOCKS` stops it.
///
/// Commands are of type `D`, and time comes from the clock `T`. The [module's page](crate::mux) has the rules and a
/// whole robot. Each call reads the clock once, and takes O(SOURCES + INTERLOCKS).
///
/// ```
/// use core::time::Duration;
/// use topq::{Mux, mux::{Interlock, Output, Source}, timers::ManualTimer};
///
/// let (planner, joystick, stop) = (0, 1, 0);
/// let sources = [Source::new(Duration::from_millis(500)), Source::new(Duration::from_millis(100))];
/// let mut mux = Mux::new(ManualTimer::<1000>::new(0), sources, [Interlock::button()]);
///
/// mux.command(planner, 0.5);
/// mux.command(joystick, 1.5);
/// assert_eq!(mux.output(), Output::Drive { source: joystick, value: &1.5 });
/// mux.engage(stop);
/// assert_eq!(mux.output(), Output::Locked { interlock: stop });
/// mux.release(stop);
/// assert_eq!(mux.output(), Output::Idle); // only a new command moves the machine
/// ```
pub struct Mux<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize> {
    timer: T,
    /// The last reading of the clock.
    pub(crate) now: T::Time,
    sources: [SourceState<T::Time>; SOURCES],
    interlocks: [InterlockState<T::Time>; INTERLOCKS],
    pub(crate) driving: Option<Command<D>>,
}

pub(crate) struct Command<D> {
    value: D,
    /// How a `SharedMux` tells this command from the one before. It takes the byte that the `Option` would need.
    #[cfg_attr(not(feature = "async"), expect(dead_code))]
    pub(crate) number: NonZeroU8,
}

pub(crate) const UNNUMBERED: NonZeroU8 = NonZeroU8::MIN;

impl<D, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize> Mux<D, T, SOURCES, INTERLOCKS> {
    /// A mux in which nothing drives yet. A source's or an interlock's number is its index in the array.
    ///
    /// Timeouts and hold-offs are rounded up to whole ticks. There can be up to 65,535 sources.
    ///
    /// # Panics
    ///
    /// If a timeout or a hold-off is longer than half a lap of the clock, which is `Time::MAX / 2` ticks. A
    /// [`Widened`](crate::timers::Widened) clock has room for longer ones. In a `static`, this is a compile error:
    ///
    /// ```compile_fail,E0080
    /// # use core::time::Duration;
    /// # use topq::{Mux, mux::{Source}, timers::ManualTimer};
    /// const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    /// static MUX: Mux<i16, ManualTimer<1000>, 1, 0> = Mux::new(ManualTimer::new(0), [Source::new(YEAR)], []);
    /// ```
    #[track_caller]
    pub const fn new(timer: T, sources: [Source; SOURCES], interlocks: [Interlock; INTERLOCKS]) -> Self {
        const { assert!(SOURCES <= MAX_SOURCES as usize, "a mux has at most 65,535 sources") };
        let mut mux = Self {
            timer,
            now: T::Time::ZERO,
            sources: [SourceState::BLANK; SOURCES],
            interlocks: [InterlockState::BLANK; INTERLOCKS],
            driving: None,
        };
        let mut index = 0;
        while index < SOURCES {
            mux.sources[index] = SourceState::new::<T>(sources[index]);
            index += 1;
        }
        index = 0;
        while index < INTERLOCKS {
            mux.interlocks[index] = InterlockState::new::<T>(interlocks[index]);
            index += 1;
        }
        mux
    }

    /// Takes a command from `source`, and returns whether it drives. One that does not is dropped.
    ///
    /// Either way, the source is live from now through its timeout. A number that is out of range gives `false`, since
    /// it may come from a radio.
    ///
    /// ```
    /// # use core::time::Duration;
    /// # use topq::{Mux, mux::{Interlock, Output, Source}, timers::ManualTimer};
    /// let mut mux = Mux::new(ManualTimer::<1000>::new(0), [Source::new(Duration::from_millis(100)); 2], []);
    /// assert!(mux.command(1, "turn"));
    /// assert!(!mux.command(0, "drive")); // a higher source is live
    /// mux.timer().advance(101);
    /// assert!(mux.command(0, "drive"));
    /// ```
    pub fn command(&mut self, source: usize, value: D) -> bool {
        let _ended = self.advance();
        let Some(state) = self.sources.get_mut(source) else { return false };
        state.note_command();
        let drives = self.may_drive() == Some(source);
        if drives {
            drop(self.driving.replace(Command { value, number: UNNUMBERED }));
        }
        drives
    }

    /// Engages `interlock` until [`release`](Self::release). A command that it blocks ends for good. [`Mux`] has an
    /// example.
    ///
    /// # Panics
    ///
    /// If there is no such interlock, since ignoring the call would lose a stop.
    #[track_caller]
    pub fn engage(&mut self, interlock: usize) {
        // Before the clock is read, since that might panic.
        self.interlock(interlock).held = true;
        drop(self.advance());
    }

    /// Undoes [`engage`](Self::engage), or the lapse of a [latched](Interlock::latched) watchdog. It is not a feed.
    ///
    /// # Panics
    ///
    /// If there is no such interlock.
    ///
    /// ```
    /// # use core::time::Duration;
    /// # use topq::{Mux, mux::{Interlock, Output, Source}, timers::ManualTimer};
    /// let lidar = Interlock::watchdog(Duration::from_millis(200)).latched();
    /// let mut mux: Mux<f32, _, 0, 1> = Mux::new(ManualTimer::<1000>::new(0), [], [lidar]);
    /// mux.feed(0);
    /// mux.timer().advance(201);
    /// mux.feed(0);
    /// assert_eq!(mux.output(), Output::Locked { interlock: 0 });
    /// mux.release(0);
    /// assert_eq!(mux.output(), Output::Idle);
    /// ```
    #[track_caller]
    pub fn release(&mut self, interlock: usize) {
        let _ended = self.advance();
        self.interlock(interlock).held = false;
    }

    /// Restarts the timeout of the watchdog `interlock`. It never undoes [`engage`](Self::engage), and does nothing to
    /// a button.
    ///
    /// # Panics
    ///
    /// If there is no such interlock.
    ///
    /// ```
    /// # use core::time::Duration;
    /// # use topq::{Mux, mux::{Interlock, Output, Source}, timers::ManualTimer};
    /// let (planner, lidar) = (Source::new(Duration::from_secs(1)), Interlock::watchdog(Duration::from_millis(200)));
    /// let mut mux = Mux::new(ManualTimer::<1000>::new(0), [planner], [lidar]);
    /// assert!(!mux.command(0, 0.5)); // it has not been fed yet
    /// mux.feed(0);
    /// assert!(mux.command(0, 0.5));
    /// mux.timer().advance(201);
    /// assert_eq!(mux.output(), Output::Locked { interlock: 0 });
    /// ```
    #[track_caller]
    pub fn feed(&mut self, interlock: usize) {
        let _ended = self.advance();
        self.interlock(interlock).feed();
    }

    /// What the machine should do now. [`Mux`] has an example.
    pub fn output(&mut self) -> Output<&D> {
        drop(self.advance());
        self.last_output()
    }

    /// The first tick at which the output will differ if no other call is made, or `None` if it would stay as it is.
    ///
    /// It is a reading of the clock, and wraps as the clock does. A loop that sleeps until then must ask for the
    /// deadline before the [`output`](Self::output), since a command could end between the two calls.
    /// [`output_and_sleep`](Self::output_and_sleep) and a `Watcher` take care of that. They also wake twice a lap of a
    /// clock that wraps, which a loop must do even when there is no deadline.
    ///
    /// ```
    /// # use core::time::Duration;
    /// # use topq::{Mux, mux::{Interlock, Output, Source}, timers::ManualTimer};
    /// let mut mux = Mux::new(ManualTimer::<1000>::new(0), [Source::new(Duration::from_millis(250))], []);
    /// assert_eq!(mux.deadline(), None);
    /// mux.command(0, 0.5);
    /// assert_eq!(mux.deadline(), Some(251));
    /// ```
    pub fn deadline(&mut self) -> Option<T::Time> {
        drop(self.advance());
        self.ticks_to_deadline().map(|ticks| T::wrapping_add(&self.now, &ticks))
    }

    /// The output, and how long a loop may sleep from now before it must ask again.
    ///
    /// The sleep ends at the [`deadline`](Self::deadline), or after half a lap of the clock if that is sooner. Both
    /// come from one reading of the clock, so the output cannot have changed unseen in between.
    ///
    /// **Start the sleep at once.** After slow work, such as writing to the motor, call this again. A command, a button
    /// or a feed must end the sleep early. The example `velocity_mux` does both, with a `Condvar`.
    ///
    /// ```
    /// # use core::time::Duration;
    /// # use topq::{Mux, mux::{Interlock, Output, Source}, timers::ManualTimer};
    /// let mut mux = Mux::new(ManualTimer::<1000>::new(0), [Source::new(Duration::from_millis(250))], []);
    /// mux.command(0, 0.5);
    /// mux.timer().advance(200);
    /// assert_eq!(mux.output_and_sleep(), (Output::Drive { source: 0, value: &0.5 }, Duration::from_millis(51)));
    /// ```
    pub fn output_and_sleep(&mut self) -> (Output<&D>, Duration) {
        drop(self.advance());
        let ticks = self.ticks_to_deadline().map_or(u64::MAX, Counter::to_wide).min(longest_unread::<T>());
        (self.last_output(), Seconds::from_ticks(ticks, rate_of::<T>()).to_duration_rounded_up())
    }

    /// The clock. O(1).
    pub fn timer(&self) -> &T {
        &self.timer
    }

    /// Reads the clock, and lets the time since the last reading pass. Returns the command that this has ended.
    #[must_use]
    pub(crate) fn advance(&mut self) -> Option<Command<D>> {
        let now = self.timer.now();
        let ticks = ticks_between::<T>(self.now, now);
        let driver = self.highest_that_counts();
        self.now = now;
        self.sources.iter_mut().for_each(|source| _ = source.live.advance(ticks));
        self.interlocks.iter_mut().for_each(|interlock| interlock.advance(ticks));
        if self.may_drive() == driver { None } else { self.driving.take() }
    }

    /// The output at the last reading of the clock.
    pub(crate) fn last_output(&self) -> Output<&D> {
        self.last_state().map(|command| &command.value)
    }

    pub(crate) fn last_state(&self) -> Output<&Command<D>> {
        match self.driving.as_ref().zip(self.highest_that_counts()) {
            Some((value, source)) => Output::Drive { source, value },
            None => {
                let engaged = self.interlocks.iter().position(InterlockState::is_engaged);
                engaged.map_or(Output::Idle, |interlock| Output::Locked { interlock })
            }
        }
    }

    /// The ticks from the last reading until the output changes by itself. It is never 0.
    pub(crate) fn ticks_to_deadline(&self) -> Option<T::Time> {
        let interlocks = self.interlocks.iter();
        match self.last_state() {
            Output::Drive { source, .. } => {
                let lapses = interlocks.filter(|it| it.covers(source)).filter_map(InterlockState::ticks_to_lapse);
                lapses.chain(self.sources[source].live.left()).min()
            }
            Output::Locked { interlock } => interlocks.take(interlock).filter_map(InterlockState::ticks_to_lapse).min(),
            Output::Idle => interlocks.filter_map(InterlockState::ticks_to_lapse).min(),
        }
    }

    fn highest_that_counts(&self) -> Option<usize> {
        self.sources.iter().rposition(SourceState::counts)
    }

    /// The one source whose command may drive.
    fn may_drive(&self) -> Option<usize> {
        let is_blocked = |source| self.interlocks.iter().any(|it| it.is_engaged() && it.covers(source));
        self.highest_that_counts().filter(|&source| !is_blocked(source))
    }

    #[track_caller]
    fn interlock(&mut self, number: usize) -> &mut InterlockState<T::Time> {
        assert!(number < INTERLOCKS, "there is no interlock {number}: the mux has {INTERLOCKS}");
        &mut self.interlocks[number]
    }
}

/// The ticks from one reading of `T` to a later one, less than a lap on.
pub(crate) fn ticks_between<T: Timer<Time: Ticks>>(first: T::Time, last: T::Time) -> T::Time {
    if first <= last {
        return last.saturating_sub(first);
    }
    // The clock's own addition cuts the result to the counter's bits, which may be fewer than those of its type.
    T::wrapping_add(&last, &T::Time::from_low_bits(first.to_wide().wrapping_neg()))
}

/// Shows the output as of the last call. It does not read the clock.
impl<D: fmt::Debug, T: Timer<Time: Ticks>, const SOURCES: usize, const INTERLOCKS: usize> fmt::Debug
    for Mux<D, T, SOURCES, INTERLOCKS>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mux").field("output", &self.last_output()).finish_non_exhaustive()
    }
}
