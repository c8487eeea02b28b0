//! The contents of a queue, apart from any clock.

use core::{num::NonZeroU32, time::Duration};

use arrayvec::ArrayVec;

use crate::{
    Ticks, Timer, TooLong, Topq, TopqItem,
    item::Validity,
    seconds::{Seconds, rate_of},
    timer::{counts_64_bits, sealed::Counter},
};

/// The valid entries of a [`Topq`], each with the time that it has left, to carry them across a reboot.
///
/// It restores on a clock with any origin, width and rate. A snapshot does not know how long the machine was off, so
/// pass that to [`aged`](Self::aged) before you restore it.
///
/// ```
/// use core::time::Duration;
/// use topq::{Topq, timers::ManualTimer};
///
/// let mut q: Topq<&str, u8, ManualTimer<1>, 4> = Topq::default();
/// q.insert("boost", 8, 3600); // an hour
/// q.insert("holiday", 3, 7 * 24 * 3600);
/// let saved = q.snapshot();
///
/// let switched_off = Duration::from_secs(10 * 3600); // from a real-time clock
/// let restored = Topq::from_snapshot(ManualTimer::<1>::new(0), saved.aged(switched_off))?;
/// assert_eq!(restored.get_data(), Some(&"holiday"));
/// # Ok::<(), topq::TooLong>(())
/// ```
///
/// # Stored form
///
/// With the feature `serde`, a snapshot is `Serialize` and `Deserialize`. `docs/formats.md` in the repository specifies
/// the form, and what loading refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot<D, P, const N: usize> {
    pub(crate) ticks_per_second: NonZeroU32,
    /// Highest priority first, and no two equal.
    pub(crate) entries: ArrayVec<Saved<D, P>, N>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// Some formats store the name of a struct.
#[cfg_attr(feature = "serde", serde(rename = "Entry", deny_unknown_fields))]
pub(crate) struct Saved<D, P> {
    item: D,
    pub(crate) prio: P,
    time_left: TimeLeft,
}

// Not an `Option`, which serde lets a file leave out: a lost field must not make a command last forever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum TimeLeft {
    Ticks(u64),
    Forever,
}

impl<D, P, const N: usize> Snapshot<D, P, N> {
    /// The snapshot as it would be if it were taken `elapsed` later. O(N).
    ///
    /// Each entry has that much less time left, and those that would have expired are dropped. Entries that last
    /// forever stay. Only whole ticks are taken off, so no entry ends early. [`Snapshot`] has an example.
    #[must_use]
    pub fn aged(mut self, elapsed: Duration) -> Self {
        let elapsed = Seconds::from_duration(elapsed).ticks_rounded_down(self.ticks_per_second);
        self.entries.retain(|entry| match &mut entry.time_left {
            TimeLeft::Ticks(left) => u128::from(*left).checked_sub(elapsed).map(|rest| *left = rest as u64).is_some(),
            TimeLeft::Forever => true,
        });
        self
    }
}

impl<D, P: Ord, T: Timer<Time: Ticks>, const N: usize> Topq<D, P, T, N> {
    /// Copies the valid entries, with the time that each has left. O(N).
    ///
    /// On a 64-bit clock, a timeout of `u64::MAX` is saved as lasting forever. [`Snapshot`] has an example.
    pub fn snapshot(&self) -> Snapshot<D, P, N>
    where
        D: Clone,
        P: Clone,
    {
        let valid = self.iter_valid();
        let now = valid.now;
        let entries = valid.map(|entry| Saved {
            item: entry.item.clone(),
            prio: entry.prio.clone(),
            time_left: match entry.ticks_left(now) {
                Some(ticks) if !(counts_64_bits::<T>(&now) && entry.lasts_a_whole_lap()) => TimeLeft::Ticks(ticks),
                _ => TimeLeft::Forever,
            },
        });
        Snapshot { ticks_per_second: rate_of::<T>(), entries: entries.collect() }
    }

    /// A queue in which each entry of `snapshot` starts now, with the time that it had left: exactly at the same rate,
    /// and rounded up at another. O(N). [`Snapshot`] has an example.
    ///
    /// # Errors
    ///
    /// [`TooLong`] if an entry has `Time::MAX` or more ticks of this clock left, since it would never expire.
    pub fn from_snapshot(timer: T, snapshot: Snapshot<D, P, N>) -> Result<Self, TooLong> {
        let mut queue = Self::new(timer);
        let now = queue.read_clock();
        for Saved { item, prio, time_left } in snapshot.entries {
            let validity = match time_left {
                TimeLeft::Ticks(ticks) => {
                    let length = Seconds::from_ticks(ticks, snapshot.ticks_per_second);
                    Validity::lasting(now, &length.to_ticks::<T>(T::Time::LARGEST - 1)?)
                }
                TimeLeft::Forever => Validity::forever(now, now),
            };
            queue.entries.push(TopqItem::new(item, prio, validity));
        }
        Ok(queue)
    }
}
