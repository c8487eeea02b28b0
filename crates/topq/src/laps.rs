//! Keeps an expired entry expired when the clock comes round to its times again.
//!
//! The queue remembers its last reading of the clock. A smaller reading means that the clock has wrapped, and then a
//! *sweep* marks every entry that has expired. Other calls only compare the two readings.
//!
//! - Unless `sweep_always` is set, no unmarked entry has a `start_time` above the last reading. So the clock must wrap
//!   before it can reach the times of such an entry again.
//! - While `sweep_always` is set, every unmarked entry was valid at the last reading, or `iter_mut` has lent it
//!   out since. One that was lent out expired comes back only if its times now cover that reading.
//! - Readers on several threads may sweep at once. Each makes only true marks, and none clears `sweep_always`, so their
//!   order does not matter. One that sees a reading or the flag of another also sees its marks.
//!
//! A time that is not a `u8`, `u16` or `u32` cannot be kept in an atomic. A 64-bit clock needs none of this, and on any
//! other each call marks the entries that are not valid at its own reading.

use crate::{
    Timer, Topq, TopqItem,
    atomic::Ordering::{Acquire, Release},
    item::is_between,
    timer::{counts_64_bits, number_in},
};

/// How the caller has borrowed the queue.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Shared,
    Exclusive,
}

impl<D, P, T: Timer, const N: usize> Topq<D, P, T, N> {
    /// Reads the clock. Afterwards, `is_valid_at` that reading is true for just the entries that have not expired.
    #[inline]
    pub(crate) fn observe(&self, access: Access) -> T::Time {
        // Loaded before the clock is read, so that it cannot be a later reading from another thread.
        let last = (size_of::<T::Time>() <= size_of::<u32>()).then(|| self.last_reading.load(Acquire));
        let now = self.timer.now();
        if let Some((last, number)) = last.zip(number_in(&now)) {
            if (number as u32) < last || self.sweep_always.load(Acquire) {
                self.sweep(last, number as u32, access);
            }
            self.last_reading.store(number as u32, Release);
        } else if !counts_64_bits::<T>(&now) {
            self.entries.iter().rev().filter(|entry| !entry.is_valid_at(&now)).for_each(TopqItem::mark_expired);
        }
        now
    }

    #[inline]
    pub(crate) fn read_clock(&mut self) -> T::Time {
        self.observe(Access::Exclusive)
    }

    #[cold]
    #[inline(never)]
    fn sweep(&self, last: u32, now: u32, access: Access) {
        let may_be_edited = self.sweep_always.load(Acquire);
        let mut crossed_the_wrap = false;
        // Lowest first, so that another reader never finds an expired entry below a marked one.
        for entry in self.entries.iter().rev().filter(|entry| entry.can_expire()) {
            let [start, expiry] =
                [&entry.start_time, &entry.expiry_time].map(|time| number_in(time).unwrap_or(0) as u32);
            let was_edited = may_be_edited && !entry.was_lent_expired() && !is_between(&start, &last, &expiry);
            if is_between(&start, &now, &expiry) && (is_between(&start, &last, &now) || was_edited) {
                crossed_the_wrap |= start > now;
            } else {
                entry.mark_expired();
            }
        }
        if crossed_the_wrap || access == Access::Exclusive {
            self.sweep_always.store(crossed_the_wrap, Release);
        }
    }

    /// Lets an edit to an expired entry's times bring it back, but not the passing of time.
    pub(crate) fn allow_edits(&mut self) {
        if self.entries.first().is_none_or(|entry| counts_64_bits::<T>(&entry.start_time)) {
            return;
        }
        let now = self.read_clock();
        self.entries.iter_mut().for_each(|entry| entry.lend(&now));
        *self.sweep_always.get_mut() = true;
    }
}
