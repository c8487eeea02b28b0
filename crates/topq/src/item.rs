//! One entry, and the rule for when it is valid.

use core::{fmt, mem};

use crate::{
    Ticks, Timer,
    atomic::{AtomicU8, Ordering::Relaxed},
    timer::{counts_64_bits, number_in, sealed::Counter, time_like},
};

/// The entry has no timeout.
const FOREVER: u8 = 1;
/// The entry is the winner that the last `update` reported.
const REPORTED: u8 = 2;
/// The entry is the winner that a `Shared` last told its watchers about.
const ANNOUNCED: u8 = 4;
/// A `Shared` found the entry valid at its last reading, and it has not been refreshed since.
#[cfg(feature = "async")]
const SCANNED: u8 = 8;
/// A `Shared` has told its watchers that the entry is there.
const KNOWN: u8 = 16;
/// The entry has expired, whatever its times say on a later lap of the clock.
const EXPIRED: u8 = 32;
/// The entry had expired when `iter_mut` last lent it out.
const LENT_EXPIRED: u8 = 64;

/// An entry of a [`Topq`](crate::Topq): a value, its priority, and when it is valid.
pub struct TopqItem<D, P, T: Timer> {
    /// The value.
    pub item: D,
    /// The priority. Changing it while the entry is queued is a logic error, as changing a map's key is.
    pub prio: P,
    /// The first tick at which the entry is valid. Before it, the entry counts as expired.
    pub start_time: T::Time,
    /// The last tick at which the entry is valid. It means nothing if the entry [lasts forever](Self::is_forever).
    pub expiry_time: T::Time,
    // One byte, because one is often free in the padding where two are not. Only `EXPIRED` is set through a shared
    // reference, so a load and a store will do, and a chip needs no compare-and-swap.
    flags: AtomicU8,
}

/// When an entry is valid, starting from a reading of the clock.
pub(crate) struct Validity<T: Timer> {
    pub(crate) now: T::Time,
    expiry: T::Time,
    flags: u8,
}

impl<T: Timer> Validity<T> {
    #[inline]
    pub(crate) fn lasting(now: T::Time, valid_for: &T::Time) -> Self {
        Self { expiry: T::wrapping_add(&now, valid_for), now, flags: 0 }
    }

    /// `filler` stands in for the expiry: a `Time` can be neither cloned nor made up here.
    #[inline]
    pub(crate) fn forever(now: T::Time, filler: T::Time) -> Self {
        Self { now, expiry: filler, flags: FOREVER }
    }
}

/// Whether a counter that runs from `first` through `last` shows `time`, also where it wraps on the way.
#[inline]
pub(crate) fn is_between<Time: Ord>(first: &Time, time: &Time, last: &Time) -> bool {
    match (number_in(first), number_in(time), number_in(last)) {
        // One comparison is quicker and smaller than three. Distances from `first` keep the order in which the
        // counter shows these times, wherever it wraps.
        (Some(first), Some(time), Some(last)) if size_of::<Time>() <= 4 => {
            time.wrapping_sub(first) as u32 <= last.wrapping_sub(first) as u32
        }
        (Some(first), Some(time), Some(last)) => time.wrapping_sub(first) <= last.wrapping_sub(first),
        _ if first <= last => first <= time && time <= last,
        _ => first <= time || time <= last,
    }
}

impl<D, P, T: Timer> TopqItem<D, P, T> {
    /// Whether the entry has no timeout, because it came from [`try_insert_forever`](crate::Topq::try_insert_forever).
    /// O(1).
    #[inline]
    pub fn is_forever(&self) -> bool {
        self.has(FOREVER)
    }

    /// Whether the entry is valid when the clock reads `now`: from `start_time` through `expiry_time`, both included,
    /// also where the counter wraps in between. O(1).
    ///
    /// On a clock that wraps, an entry that its queue has seen expire may be invalid at every reading.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 100);
    /// let entry = q.get(&5).unwrap();
    /// assert!(entry.is_valid_at(&100) && !entry.is_valid_at(&101));
    /// ```
    #[inline]
    pub fn is_valid_at(&self, now: &T::Time) -> bool {
        let covered = is_between(&self.start_time, now, &self.expiry_time);
        if covered { counts_64_bits::<T>(now) || !self.has(EXPIRED) } else { self.is_forever() }
    }

    /// For an entry that is valid at `first`, whether it stays so through `last`.
    #[cfg(feature = "async")]
    pub(crate) fn lasts_through(&self, first: &T::Time, last: &T::Time) -> bool {
        self.is_forever() || is_between(first, last, &self.expiry_time)
    }

    /// Whether the times cover every reading of the clock. The type of time must be an integer.
    pub(crate) fn lasts_a_whole_lap(&self) -> bool {
        self.tick_after_expiry() == self.start_time
    }

    fn tick_after_expiry(&self) -> T::Time {
        T::wrapping_add(&self.expiry_time, &time_like::<T>(&self.expiry_time, 1))
    }

    /// Whether the entry could still come to need the mark that it has expired. The type of time must be an integer.
    pub(crate) fn can_expire(&self) -> bool {
        !self.has(FOREVER | EXPIRED) && !self.lasts_a_whole_lap()
    }

    pub(crate) fn mark_expired(&self) {
        self.flags.store(self.flags.load(Relaxed) | EXPIRED, Relaxed);
    }

    /// Readies the entry for the user's edits. An expired one loses its mark, once its times alone say that it has
    /// expired.
    pub(crate) fn lend(&mut self, now: &T::Time) {
        let expired = !self.is_valid_at(now);
        if expired && is_between(&self.start_time, now, &self.expiry_time) {
            // These times are from an earlier lap. Unless they can be moved to the tick before this one, the mark
            // stays.
            let Some(number) = number_in(now) else { return };
            [self.start_time, self.expiry_time] = [(); 2].map(|()| time_like::<T>(now, number.wrapping_sub(1)));
        }
        self.set(EXPIRED, false);
        self.set(LENT_EXPIRED, expired);
    }

    pub(crate) fn was_lent_expired(&self) -> bool {
        self.has(LENT_EXPIRED)
    }

    #[inline]
    fn has(&self, flag: u8) -> bool {
        self.flags.load(Relaxed) & flag != 0
    }

    #[inline]
    fn set(&mut self, flag: u8, on: bool) {
        let flags = self.flags.get_mut();
        *flags = *flags & !flag | if on { flag } else { 0 };
    }

    #[inline]
    pub(crate) fn new(item: D, prio: P, validity: Validity<T>) -> Self {
        Self { item, prio, start_time: validity.now, expiry_time: validity.expiry, flags: validity.flags.into() }
    }

    /// Becomes a new entry at the same priority, and returns the old one under the equal `prio`.
    ///
    /// The stored priority is not written, so that the next search does not have to wait for that store.
    #[inline]
    pub(crate) fn replace(&mut self, item: D, prio: P, validity: Validity<T>) -> Self {
        Self {
            item: mem::replace(&mut self.item, item),
            prio,
            start_time: mem::replace(&mut self.start_time, validity.now),
            expiry_time: mem::replace(&mut self.expiry_time, validity.expiry),
            flags: mem::replace(self.flags.get_mut(), validity.flags).into(),
        }
    }

    /// Stays the same entry, with new times.
    pub(crate) fn restart(&mut self, validity: Validity<T>) {
        let flags = self.flags.get_mut();
        *flags = *flags & (REPORTED | ANNOUNCED | KNOWN) | validity.flags;
        (self.start_time, self.expiry_time) = (validity.now, validity.expiry);
    }

    pub(crate) fn is_reported(&self) -> bool {
        self.has(REPORTED)
    }

    pub(crate) fn set_reported(&mut self, reported: bool) {
        self.set(REPORTED, reported);
    }
}

#[cfg(feature = "async")]
impl<D, P, T: Timer> TopqItem<D, P, T> {
    pub(crate) fn is_scanned(&self) -> bool {
        self.has(SCANNED)
    }

    pub(crate) fn is_announced(&self) -> bool {
        self.has(ANNOUNCED)
    }

    pub(crate) fn is_known(&self) -> bool {
        self.has(KNOWN)
    }

    pub(crate) fn set_scanned(&mut self, as_winner: bool) {
        self.set(SCANNED | KNOWN, true);
        self.set(ANNOUNCED, as_winner);
    }
}

impl<D, P, T: Timer<Time: Ticks>> TopqItem<D, P, T> {
    /// For an entry that is valid at `now`, the further ticks at which it still is. `None` if it lasts forever.
    pub(crate) fn ticks_left(&self, now: T::Time) -> Option<u64> {
        (!self.is_forever()).then(|| self.expiry_time.to_wide().wrapping_sub(now.to_wide()) & T::Time::LARGEST)
    }

    /// For an entry that is valid at `now`, the first reading at which it is not. `None` if the clock never shows one.
    pub(crate) fn deadline(&self, now: T::Time) -> Option<T::Time> {
        let after = self.tick_after_expiry();
        let past_the_last_tick = counts_64_bits::<T>(&now) && after <= now;
        (!self.is_forever() && !self.lasts_a_whole_lap() && !past_the_last_tick).then_some(after)
    }
}

// Not derived, since that would ask the same of the timer.
impl<D: Clone, P: Clone, T: Timer<Time: Clone>> Clone for TopqItem<D, P, T> {
    fn clone(&self) -> Self {
        Self {
            item: self.item.clone(),
            prio: self.prio.clone(),
            start_time: self.start_time.clone(),
            expiry_time: self.expiry_time.clone(),
            flags: self.flags.load(Relaxed).into(),
        }
    }
}

impl<D: fmt::Debug, P: fmt::Debug, T: Timer<Time: fmt::Debug>> fmt::Debug for TopqItem<D, P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("TopqItem");
        fields.field("item", &self.item).field("prio", &self.prio).field("start_time", &self.start_time);
        if self.is_forever() {
            fields.field("expiry_time", &format_args!("never")).finish()
        } else {
            fields.field("expiry_time", &self.expiry_time).finish()
        }
    }
}
