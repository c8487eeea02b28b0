//! std's two clocks as priorities and hints.

extern crate std;

use crate::priority::duration_of;
use crate::scale::Scale;
use crate::{OrderHint, Priority};
use std::sync::OnceLock;
use std::time::{Instant, SystemTime};

/// An `Instant` shows no number, so all are measured from the first one that was asked for its ordinal.
static ORIGIN: OnceLock<Instant> = OnceLock::new();

impl Priority for Instant {
    #[inline]
    fn to_ordinal(self) -> u64 {
        let origin = *ORIGIN.get_or_init(|| self);
        let distance = self.max(origin) - self.min(origin);
        Scale::SIGNED_NANOSECONDS.squeeze_signed(self < origin, distance.as_nanos())
    }

    #[inline]
    fn from_ordinal(ordinal: u64) -> Self {
        let origin = *ORIGIN.get_or_init(Self::now);
        let distance = duration_of(Scale::SIGNED_NANOSECONDS.expand(ordinal.abs_diff(1 << 63)));
        if ordinal < 1 << 63 { origin - distance } else { origin + distance }
    }
}

impl OrderHint for Instant {
    #[inline]
    fn order_hint(&self) -> u64 {
        self.to_ordinal()
    }
}

impl OrderHint for SystemTime {
    #[inline]
    fn order_hint(&self) -> u64 {
        let distance = self.duration_since(Self::UNIX_EPOCH).unwrap_or_else(|before| before.duration());
        Scale::SIGNED_NANOSECONDS.squeeze_signed(*self < Self::UNIX_EPOCH, distance.as_nanos())
    }
}
