//! A reason to stop: its settings, and its state in a mux.

use core::time::Duration;

use super::span::{Countdown, Span};
use crate::{Ticks, Timer};

/// The settings of one reason to stop, such as a button or a watchdog. While it is engaged, it blocks commands.
///
/// ```
/// use core::time::Duration;
/// use topq::mux::Interlock;
///
/// const JOYSTICK: usize = 2;
/// const STOP: Interlock = Interlock::button();
/// // Without a heartbeat from the lidar, only the joystick may drive, until someone calls `release`.
/// const LIDAR: Interlock = Interlock::watchdog(Duration::from_millis(200)).below(JOYSTICK).latched();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Interlock {
    timeout: Duration,
    below: u16,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Kind {
    Button,
    Watchdog,
    LatchedWatchdog,
}

/// The most sources that a mux can have. An interlock below this number blocks them all.
pub(super) const MAX_SOURCES: u16 = u16::MAX;

impl Interlock {
    /// An interlock that is engaged from [`engage`](super::Mux::engage) until [`release`](super::Mux::release).
    pub const fn button() -> Self {
        Self { timeout: Duration::ZERO, below: MAX_SOURCES, kind: Kind::Button }
    }

    /// An interlock that is engaged except from each [`feed`](super::Mux::feed) through `timeout` later.
    ///
    /// So it is engaged at power on. It can also be engaged and released like a button.
    pub const fn watchdog(timeout: Duration) -> Self {
        Self { timeout, below: MAX_SOURCES, kind: Kind::Watchdog }
    }

    /// Makes it block only the sources whose numbers are lower than `source`. By default it blocks all.
    #[must_use]
    pub const fn below(self, source: usize) -> Self {
        Self { below: if source < MAX_SOURCES as usize { source as u16 } else { MAX_SOURCES }, ..self }
    }

    /// Makes a watchdog that was fed and then lapses stay engaged until [`release`](super::Mux::release), even if the
    /// feeds return. A button always stays engaged, so this does not change one.
    #[must_use]
    pub const fn latched(self) -> Self {
        match self.kind {
            Kind::Button => self,
            Kind::Watchdog | Kind::LatchedWatchdog => Self { kind: Kind::LatchedWatchdog, ..self },
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct InterlockState<Time: Ticks> {
    /// A button's never runs.
    fed: Countdown<Time>,
    below: u16,
    kind: Kind,
    /// Whether it waits for a `release`.
    pub(super) held: bool,
}

impl<Time: Ticks> InterlockState<Time> {
    pub(super) const BLANK: Self = Self { fed: Countdown::new(Span::ZERO), below: 0, kind: Kind::Button, held: false };

    #[track_caller]
    pub(super) const fn new<T: Timer<Time = Time>>(Interlock { timeout, below, kind }: Interlock) -> Self {
        Self { fed: Countdown::new(Span::new::<T>(timeout)), below, kind, held: false }
    }

    pub(super) fn feed(&mut self) {
        if self.kind != Kind::Button {
            self.fed.restart();
        }
    }

    pub(super) fn advance(&mut self, ticks: Time) {
        self.held |= self.fed.advance(ticks) && self.kind == Kind::LatchedWatchdog;
    }

    pub(super) fn is_engaged(&self) -> bool {
        self.held || self.kind != Kind::Button && self.fed.left().is_none()
    }

    /// The ticks until a watchdog that has been fed lapses.
    pub(super) fn ticks_to_lapse(&self) -> Option<Time> {
        self.fed.left()
    }

    /// Whether it blocks `source` while it is engaged.
    pub(super) fn covers(&self, source: usize) -> bool {
        source < usize::from(self.below)
    }
}
