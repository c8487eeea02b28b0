//! A sender of commands: its settings, and its state in a mux.

use core::time::Duration;

use super::span::{Countdown, Span};
use crate::{Ticks, Timer};

/// The settings of one sender of commands, such as a planner or a joystick.
///
/// ```
/// use core::time::Duration;
/// use topq::mux::Source;
///
/// // A radio that sends at 20 Hz, and takes over only after half a second without a gap.
/// const JOYSTICK: Source = Source::new(Duration::from_millis(120)).hold_off(Duration::from_millis(500));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Source {
    timeout: Duration,
    hold_off: Duration,
}

impl Source {
    /// A source that is live from each command through `timeout` later.
    pub const fn new(timeout: Duration) -> Self {
        Self { timeout, hold_off: Duration::ZERO }
    }

    /// Makes the source count only once it has sent commands for `steady`, with no gap longer than its timeout.
    ///
    /// Until then its commands do not drive, and do not override those of lower sources. This keeps a radio link at
    /// the edge of its range from taking over again and again.
    #[must_use]
    pub const fn hold_off(self, steady: Duration) -> Self {
        Self { hold_off: steady, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct SourceState<Time: Ticks> {
    pub(super) live: Countdown<Time>,
    hold_off: Span<Time>,
    /// How much of the hold-off the commands of this live stretch have yet to span.
    unspanned: Time,
}

impl<Time: Ticks> SourceState<Time> {
    pub(super) const BLANK: Self =
        Self { live: Countdown::new(Span::ZERO), hold_off: Span::ZERO, unspanned: Time::ZERO };

    #[track_caller]
    pub(super) const fn new<T: Timer<Time = Time>>(source: Source) -> Self {
        let live = Countdown::new(Span::new::<T>(source.timeout));
        Self { live, hold_off: Span::new::<T>(source.hold_off), unspanned: Time::ZERO }
    }

    pub(super) fn note_command(&mut self) {
        self.unspanned = match self.live.restart() {
            Some(gap) => self.unspanned.saturating_sub(gap),
            None => self.hold_off.ticks(),
        };
    }

    pub(super) fn counts(&self) -> bool {
        self.live.left().is_some() && self.unspanned == Time::ZERO
    }
}
