//! What a watcher can wait for.

use core::ops::BitOrAssign;

/// A set of the kinds of change. A watcher waits for one kind at a time, its topic.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct News(u8);

impl News {
    pub(super) const NONE: Self = Self(0);
    /// A queue's winner or a mux's output has changed.
    pub(super) const WINNER: Self = Self(1);
    /// Some entry has come, gone, expired or been replaced.
    pub(super) const ANY_ENTRY: Self = Self(2);
    pub(super) const BOTH: Self = Self(Self::WINNER.0 | Self::ANY_ENTRY.0);

    pub(super) fn includes(self, topic: Self) -> bool {
        self.0 & topic.0 != 0
    }

    pub(super) fn remove(&mut self, topic: Self) {
        self.0 &= !topic.0;
    }
}

impl BitOrAssign for News {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
