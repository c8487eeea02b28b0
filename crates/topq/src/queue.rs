//! The queue.
//!
//! - `entries` is sorted, highest priority first, and no two priorities are equal. A user who breaks this gets wrong
//!   answers, but no panic.
//! - At most one entry is marked as reported, and only if `had_winner`.
//! - A value is dropped only once it is out of `entries`, so a `Drop` that panics leaves the queue whole.

use core::{fmt, hint::select_unpredictable, mem, time::Duration};

use arrayvec::ArrayVec;

use crate::{
    Full, Iter, IterMut, IterValid, Status, Ticks, Timer, TooLong, TopqItem,
    atomic::{AtomicBool, AtomicU32, Ordering::Acquire},
    item::Validity,
    laps::Access,
    seconds::Seconds,
    timer::sealed::Counter,
};

/// Up to `N` values of type `D`, one per priority `P`, each with a timeout on the clock `T`.
///
/// The largest priority wins; use [`Reverse`](core::cmp::Reverse) for the smallest. The entries are stored inline.
/// Each call reads the clock at most once, except that [`try_insert_forever`](Self::try_insert_forever) reads it
/// twice. The module [`recipes`](crate::recipes) shows the common uses. To decide which command drives a machine, use a
/// [`Mux`](crate::Mux).
///
/// # The rules
///
/// - An entry is valid from the tick of its insert through `valid_for` ticks later, both included. One from
///   [`try_insert_forever`](Self::try_insert_forever) never expires.
/// - An overridden entry waits, and wins again if it outlasts the one above it.
/// - An insert at a stored priority replaces that entry. [`refresh`](Self::refresh) restarts its timeout and keeps its
///   value.
/// - A full queue makes room by dropping expired entries, then the lowest entry below the new one that has a timeout,
///   then the lowest. With nothing below it, the new value is refused.
/// - An expired entry keeps its slot until something drops it, as [`update`](Self::update) and [`prune`](Self::prune)
///   do. Only `iter`, `iter_mut`, `len` and `is_empty` can see it. It stays expired when the clock wraps, and the
///   module [`timers`](crate::timers#wrap-around) says what that asks of you and what it costs.
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Topq<D, P, T: Timer, const N: usize> {
    // The module `laps` keeps these two. As a struct of their own, they would take another word of padding.
    pub(crate) last_reading: AtomicU32,
    pub(crate) sweep_always: AtomicBool,
    /// Whether the last `update` reported a winner.
    had_winner: bool,
    /// Lets a `Shared` notice that its queue was swapped for another. It is 0 in a new queue and in a clone.
    #[cfg(feature = "async")]
    pub(crate) generation: u8,
    pub(crate) timer: T,
    pub(crate) entries: ArrayVec<TopqItem<D, P, T>, N>,
}

impl<D, P: Ord, T: Timer, const N: usize> Topq<D, P, T, N> {
    /// An empty queue on the clock `timer`. O(1).
    pub const fn new(timer: T) -> Self {
        Self {
            entries: ArrayVec::new_const(),
            timer,
            last_reading: AtomicU32::new(0),
            sweep_always: AtomicBool::new(false),
            had_winner: false,
            #[cfg(feature = "async")]
            generation: 0,
        }
    }

    /// `N`, the most entries that the queue can hold. O(1).
    pub const fn capacity(&self) -> usize {
        N
    }

    /// Reads the clock. O(1).
    #[inline]
    pub fn now(&self) -> T::Time {
        self.observe(Access::Shared)
    }

    /// The clock. O(1).
    pub fn timer(&self) -> &T {
        &self.timer
    }

    /// As [`try_insert`](Self::try_insert), but drops whatever is replaced, evicted or refused.
    ///
    /// O(log N) at a stored priority, O(N) at a new one.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 100); // value, priority, ticks
    /// q.timer().advance(100);
    /// assert_eq!(q.get_data(), Some(&"drive"));
    /// q.timer().advance(1);
    /// assert_eq!(q.get_data(), None);
    /// ```
    #[inline]
    pub fn insert(&mut self, item: D, prio: P, valid_for: T::Time) {
        // Not through `store`: whether the replaced entry was still valid is a branch that is hard to predict.
        let validity = Validity::lasting(self.read_clock(), &valid_for);
        match self.search(&prio) {
            Ok(index) => drop(self.entries[index].replace(item, prio, validity)),
            Err(rank) => drop(self.add(rank, TopqItem::new(item, prio, validity))),
        }
    }

    /// Stores `item`, valid from now through `valid_for` ticks from now. Returns any valid entry that had to go.
    ///
    /// An entry at the same priority is replaced, value and timeout both. Which of the two equal `P` values stays is
    /// unspecified. Otherwise a full queue first drops what has expired. If it is still full, it evicts one of the
    /// entries below `prio`: the lowest that has a timeout, else the lowest.
    ///
    /// O(log N) at a stored priority, O(N) at a new one.
    ///
    /// # Errors
    ///
    /// [`Full`], with `item` in it, if all `N` entries are valid and above `prio`.
    ///
    /// ```
    /// use topq::{Topq, timers::ManualTimer};
    ///
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 2> = Topq::default();
    /// q.try_insert_forever("stop", 0)?;
    /// q.try_insert("planner", 5, 100)?;
    ///
    /// let evicted = q.try_insert("joystick", 9, 100)?;
    /// assert_eq!(evicted.unwrap().item, "planner");
    /// # Ok::<(), topq::Full<&str>>(())
    /// ```
    #[inline]
    pub fn try_insert(&mut self, item: D, prio: P, valid_for: T::Time) -> Result<Option<TopqItem<D, P, T>>, Full<D>> {
        let validity = Validity::lasting(self.read_clock(), &valid_for);
        self.store(item, prio, validity)
    }

    /// As [`try_insert`](Self::try_insert), but it never evicts a valid entry at another priority.
    ///
    /// Use it where the sources that came first keep their places. O(log N) at a stored priority, O(N) at a new one.
    ///
    /// # Errors
    ///
    /// [`Full`], with `item` in it, if all `N` entries are valid and none is at `prio`.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 1> = Topq::default();
    /// q.insert("desk", 1, 100);
    /// assert!(q.try_insert_if_room("visitor", 9, 100).is_err());
    ///
    /// q.timer().advance(101);
    /// assert!(q.try_insert_if_room("visitor", 9, 100).is_ok());
    /// ```
    pub fn try_insert_if_room(
        &mut self,
        item: D,
        prio: P,
        valid_for: T::Time,
    ) -> Result<Option<TopqItem<D, P, T>>, Full<D>> {
        let now = self.read_clock();
        if self.entries.is_full() && self.search(&prio).is_err() {
            self.drop_expired(&now);
            if self.entries.is_full() {
                return Err(Full { item, capacity: N, may_evict: false });
            }
        }
        self.store(item, prio, Validity::lasting(now, &valid_for))
    }

    /// As [`try_insert`](Self::try_insert), for an entry that never expires, such as a manual override.
    ///
    /// The entry can still be replaced, removed or evicted. So it cannot serve as a machine's stop: use an
    /// [`Interlock`](crate::mux::Interlock) for that.
    ///
    /// O(log N) at a stored priority, O(N) at a new one.
    ///
    /// # Errors
    ///
    /// [`Full`], with `item` in it, if all `N` entries are valid and above `prio`.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.try_insert_forever("heat", 8)?;
    /// q.timer().advance(1_000_000);
    /// assert_eq!(q.get_data(), Some(&"heat"));
    /// # Ok::<(), topq::Full<&str>>(())
    /// ```
    pub fn try_insert_forever(&mut self, item: D, prio: P) -> Result<Option<TopqItem<D, P, T>>, Full<D>> {
        let validity = Validity::forever(self.read_clock(), self.timer.now());
        self.store(item, prio, validity)
    }

    /// A heartbeat: makes the entry at `prio` valid from now through `valid_for` ticks from now, even if it lasted
    /// forever. Returns `false` if there is no valid entry there. O(log N).
    ///
    /// ```
    /// use topq::{Topq, timers::ManualTimer};
    ///
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 50);
    /// q.timer().advance(50);
    /// assert!(q.refresh(&5, 50));
    /// q.timer().advance(51);
    /// assert!(!q.refresh(&5, 50)); // too late
    /// ```
    pub fn refresh(&mut self, prio: &P, valid_for: T::Time) -> bool {
        let now = self.read_clock();
        let Some(index) = self.index_if_valid(prio, &now) else { return false };
        self.entries[index].restart(Validity::lasting(now, &valid_for));
        true
    }

    /// Takes out the entry at `prio`, and returns its value if it was valid. O(N).
    ///
    /// ```
    /// use topq::{Topq, timers::ManualTimer};
    ///
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("schedule", 1, 5000);
    /// q.insert("override", 8, 1000);
    /// assert_eq!(q.remove(&8), Some("override"));
    /// assert_eq!(q.get_data(), Some(&"schedule"));
    /// ```
    pub fn remove(&mut self, prio: &P) -> Option<D> {
        let now = self.read_clock();
        let entry = self.entries.remove(self.search(prio).ok()?);
        entry.is_valid_at(&now).then_some(entry.item)
    }

    /// Keeps the valid entries that `keep` accepts, highest first, and drops the rest. `keep` never sees an expired
    /// one. O(N).
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("planner", 1, 100);
    /// q.insert("joystick", 9, 100);
    /// q.retain(|entry| entry.prio < 5);
    /// assert_eq!(q.get_data(), Some(&"planner"));
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(&TopqItem<D, P, T>) -> bool) {
        let now = self.read_clock();
        self.entries.retain(|entry| entry.is_valid_at(&now) && keep(entry));
    }

    /// Drops what has expired. O(N).
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 100);
    /// q.timer().advance(101);
    /// assert_eq!(q.len(), 1);
    /// q.prune();
    /// assert_eq!(q.len(), 0);
    /// ```
    pub fn prune(&mut self) {
        let now = self.read_clock();
        self.drop_expired(&now);
    }

    /// Drops every entry. O(N).
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// One turn of a control loop: drops what has expired, and reports the winner and whether it is a new one. O(N).
    ///
    /// **It consumes [`changed`](Status::changed).** Only the first call after a change reports it, so call `update`
    /// from one place. Other readers, such as telemetry, call [`status`](Self::status). Where several tasks must each
    /// see every change, give each a `Watcher`, from the feature `async`.
    ///
    /// ```
    /// use topq::{Topq, timers::ManualTimer};
    ///
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 100);
    /// assert!(q.update().changed);
    /// assert!(!q.update().changed);
    ///
    /// q.timer().advance(101);
    /// let status = q.update();
    /// assert!(status.changed && status.winner.is_none());
    /// ```
    #[inline]
    pub fn update(&mut self) -> Status<'_, D, P, T> {
        let now = self.read_clock();
        self.drop_expired(&now);
        let changed = self.differs_from_report(self.entries.first());
        if changed {
            self.had_winner = !self.entries.is_empty();
            for (rank, entry) in self.entries.iter_mut().enumerate() {
                entry.set_reported(rank == 0);
            }
        }
        Status { winner: self.entries.first(), changed, now, stored: &self.entries }
    }

    /// What [`update`](Self::update) would report. It drops nothing, and leaves `changed` for the next caller.
    ///
    /// O(1), plus a step for each expired entry above the winner.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 100);
    /// assert!(q.status().changed);
    /// assert!(q.update().changed); // still news to the control loop
    /// assert!(!q.status().changed);
    /// ```
    #[inline]
    pub fn status(&self) -> Status<'_, D, P, T> {
        let mut valid = self.iter_valid();
        let winner = valid.next();
        Status { winner, changed: self.differs_from_report(winner), now: valid.now, stored: &self.entries }
    }

    /// The value of the winner. Costs as [`get_item`](Self::get_item) does.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// assert_eq!(q.get_data(), None);
    /// q.insert("planner", 1, 100);
    /// q.insert("joystick", 9, 100);
    /// assert_eq!(q.get_data(), Some(&"joystick"));
    /// ```
    #[inline]
    pub fn get_data(&self) -> Option<&D> {
        self.get_item().map(|winner| &winner.item)
    }

    /// The winner: the valid entry with the highest priority. O(1), plus a step for each expired entry above it.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("joystick", 9, 100);
    /// let winner = q.get_item().unwrap();
    /// assert_eq!((winner.item, winner.prio, winner.expiry_time), ("joystick", 9, 100));
    /// ```
    #[inline]
    pub fn get_item(&self) -> Option<&TopqItem<D, P, T>> {
        self.iter_valid().next()
    }

    /// The entry at `prio`, if it is valid. O(log N).
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("planner", 1, 100);
    /// q.insert("joystick", 9, 100);
    /// assert_eq!(q.get(&1).map(|entry| entry.item), Some("planner"));
    /// ```
    pub fn get(&self, prio: &P) -> Option<&TopqItem<D, P, T>> {
        self.index_if_valid(prio, &self.now()).map(|index| &self.entries[index])
    }

    /// The entries that are valid now, highest first. O(N) to visit them all.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("planner", 1, 100);
    /// q.insert("dock", 5, 10);
    /// q.insert("joystick", 9, 100);
    /// q.timer().advance(11);
    /// assert!(q.iter_valid().map(|entry| entry.item).eq(["joystick", "planner"]));
    /// ```
    #[inline]
    pub fn iter_valid(&self) -> IterValid<'_, D, P, T> {
        IterValid { now: self.now(), stored: self.iter() }
    }

    /// Every stored entry, highest first, with those that have expired but are not yet dropped. O(N) to visit them.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("planner", 1, 100);
    /// q.insert("dock", 5, 10);
    /// q.timer().advance(11);
    /// assert!(q.iter().map(|entry| entry.item).eq(["dock", "planner"]));
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, D, P, T> {
        self.entries.iter()
    }

    /// As [`iter`](Self::iter), for editing. O(N) to visit them all.
    ///
    /// - An edit to an entry's times takes effect, unless it lasts forever. It cannot schedule an entry: with a
    ///   `start_time` in the future it counts as expired, and [`update`](Self::update) drops it.
    /// - An edit to `prio` is a logic error, as one to a map's key is: later answers may be wrong, though memory stays
    ///   safe.
    /// - An edit to `item` does not count as a [change](Status::changed), so insert a value that the control loop must
    ///   act on.
    /// - On a clock that wraps, this reads the clock, and an expired entry comes back only if its new times cover that
    ///   reading. If its old times do so by chance, a lap or more later, they are first moved to the tick before.
    ///
    /// ```
    /// # use topq::{Topq, timers::ManualTimer};
    /// let mut q: Topq<&str, u8, ManualTimer<1000>, 4> = Topq::default();
    /// q.insert("drive", 5, 100);
    /// q.iter_mut().for_each(|entry| entry.expiry_time += 50);
    /// assert_eq!(q.update().deadline(), Some(151));
    /// ```
    pub fn iter_mut(&mut self) -> IterMut<'_, D, P, T> {
        self.into_iter()
    }

    /// How many entries [`iter`](Self::iter) gives, so expired ones count until they are dropped. O(1).
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether [`len`](Self::len) is 0. O(1).
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Where `prio` is stored, or where it would go.
    ///
    /// `binary_search_by` narrows an index, and has to turn it into an address before each load. Narrowing the slice
    /// itself takes that off the chain of dependent loads, which is most of an insert's time. The index is
    /// worked out once, at the end.
    #[inline]
    fn search(&self, prio: &P) -> Result<usize, usize> {
        let mut rest = &self.entries[..];
        while rest.len() > 1 {
            let half = rest.len() / 2;
            rest = select_unpredictable(*prio > rest[half].prio, &rest[..rest.len() - half], &rest[half..]);
        }
        let Some(nearest) = rest.first() else { return Err(0) };
        // An entry has its flags, so its size is never 0.
        let rank = (rest.as_ptr().addr() - self.entries.as_ptr().addr()) / size_of_val(nearest);
        let order = prio.cmp(&nearest.prio);
        if order.is_eq() { Ok(rank) } else { Err(rank + usize::from(order.is_lt())) }
    }

    fn index_if_valid(&self, prio: &P, now: &T::Time) -> Option<usize> {
        self.search(prio).ok().filter(|&index| self.entries[index].is_valid_at(now))
    }

    #[inline]
    fn differs_from_report(&self, winner: Option<&TopqItem<D, P, T>>) -> bool {
        winner.map_or(self.had_winner, |winner| !winner.is_reported())
    }

    fn drop_expired(&mut self, now: &T::Time) {
        self.entries.retain(|entry| entry.is_valid_at(now));
    }

    #[inline]
    fn store(&mut self, item: D, prio: P, validity: Validity<T>) -> Result<Option<TopqItem<D, P, T>>, Full<D>> {
        match self.search(&prio) {
            Ok(index) => {
                let stored = &mut self.entries[index];
                let was_valid = stored.is_valid_at(&validity.now);
                Ok(was_valid.then_some(stored.replace(item, prio, validity)))
            }
            Err(rank) => {
                let added = self.add(rank, TopqItem::new(item, prio, validity));
                added.map_err(|item| Full { item, capacity: N, may_evict: true })
            }
        }
    }

    /// Stores an entry that starts now, at a priority that is not yet stored and belongs at `rank`. Returns the
    /// evicted entry, or as an error the refused value.
    // Out of line, so that the common insert, at a stored priority, is small enough to inline.
    #[inline(never)]
    fn add(&mut self, mut rank: usize, mut entry: TopqItem<D, P, T>) -> Result<Option<TopqItem<D, P, T>>, D> {
        if self.entries.is_full() {
            self.drop_expired(&entry.start_time);
            rank = self.search(&entry.prio).unwrap_or_else(|rank| rank);
        }
        let full = self.entries.is_full();
        let mut moved = &mut self.entries[rank..];
        if full {
            if moved.is_empty() {
                return Err(entry.item);
            }
            if let Some(victim) = moved.iter().rposition(|stored| !stored.is_forever()) {
                moved = &mut moved[..=victim];
            }
        }
        // Each entry moves down one slot, and the last is left over.
        for slot in moved {
            mem::swap(slot, &mut entry);
        }
        Ok(self.entries.try_push(entry).err().map(|no_room| no_room.element()))
    }
}

impl<D, P: Ord, T: Timer<Time: Ticks>, const N: usize> Topq<D, P, T, N> {
    /// A timeout for this queue's clock: `duration` in ticks, rounded up. O(1).
    ///
    /// # Errors
    ///
    /// [`TooLong`] above `Time::MAX / 2` ticks. That limit leaves half a lap of the counter in which to notice the
    /// expiry.
    ///
    /// ```
    /// use core::time::Duration;
    /// use topq::{Topq, timers::ManualTimer};
    ///
    /// let mut q: Topq<&str, u8, ManualTimer<32_768>, 4> = Topq::default();
    /// let timeout = q.ticks(Duration::from_millis(100))?;
    /// assert_eq!(timeout, 3277);
    /// q.insert("drive", 5, timeout);
    ///
    /// assert!(q.ticks(Duration::from_secs(24 * 3600)).is_err());
    /// # Ok::<(), topq::TooLong>(())
    /// ```
    pub fn ticks(&self, duration: Duration) -> Result<T::Time, TooLong> {
        Seconds::from_duration(duration).to_ticks::<T>(T::Time::LARGEST / 2)
    }
}

impl<D, P: Ord, T: Timer + Default, const N: usize> Default for Topq<D, P, T, N> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<D: Clone, P: Clone, T: Timer<Time: Clone> + Clone, const N: usize> Clone for Topq<D, P, T, N> {
    fn clone(&self) -> Self {
        Self {
            // Before the entries, so that the copy has all the marks that its last reading stands for.
            last_reading: self.last_reading.load(Acquire).into(),
            sweep_always: self.sweep_always.load(Acquire).into(),
            entries: self.entries.clone(),
            timer: self.timer.clone(),
            had_winner: self.had_winner,
            #[cfg(feature = "async")]
            generation: 0,
        }
    }
}

/// Lists the stored entries. It does not read the clock.
impl<D: fmt::Debug, P: fmt::Debug, T: Timer<Time: fmt::Debug>, const N: usize> fmt::Debug for Topq<D, P, T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.fmt(f)
    }
}

impl<'a, D, P, T: Timer, const N: usize> IntoIterator for &'a Topq<D, P, T, N> {
    type Item = &'a TopqItem<D, P, T>;
    type IntoIter = Iter<'a, D, P, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.iter()
    }
}

impl<'a, D, P, T: Timer, const N: usize> IntoIterator for &'a mut Topq<D, P, T, N> {
    type Item = &'a mut TopqItem<D, P, T>;
    type IntoIter = IterMut<'a, D, P, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.allow_edits();
        self.entries.iter_mut()
    }
}
