//! [`AddressableQueue`], the queue with decrease-key and cancel, and its iterators.

mod iter;
pub(crate) mod slots;

pub use iter::{Drain, IntoIter, Iter};
pub use slots::Handle;

use crate::engine::Engine;
use crate::storage::links::{Id, Links};
use crate::{Config, Priority};
use core::fmt;
use core::marker::PhantomData;
use slots::Slots;

/// A [`BucketQueue`](crate::BucketQueue) whose entries can be read, moved and cancelled through a [`Handle`].
///
/// The order and the [costs](crate::costs#time) are the same. No handle makes a call panic: a dead one gives `None`. A
/// clone takes time proportional to the most entries that the queue has held at once.
///
/// ```
/// use bucket_queue::AddressableQueue;
///
/// let mut open = AddressableQueue::new();
/// let mill = open.push(40, "mill");
/// let ford = open.push(25, "ford");
/// open.push(30, "inn");
///
/// assert_eq!(open.change_priority(mill, 10), Some(40));
/// assert_eq!(open.remove(ford), Some((25, "ford")));
/// assert_eq!(open.pop(), Some((10, "mill")));
/// assert_eq!(open.get(mill), None);
/// ```
#[derive(Clone)]
pub struct AddressableQueue<P, V> {
    /// The ids in it are the slots that have a value.
    pub(crate) engine: Engine<Id, Links>,
    pub(crate) slots: Slots<V>,
    priority: PhantomData<P>,
}

impl<P: Priority, V> AddressableQueue<P, V> {
    /// Creates an empty queue. It allocates nothing until the first push.
    pub const fn new() -> Self {
        Self::empty(Config::new())
    }

    /// Creates an empty queue for whole-number priorities that usually differ by less than `span`; see
    /// [`Config::span`].
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::with_span(100);
    /// queue.push(40, 'a');
    /// queue.push(25, 'b');
    /// assert_eq!(queue.pop(), Some((25, 'b')));
    /// ```
    ///
    /// # Panics
    ///
    /// If `span` is 0.
    #[track_caller]
    pub fn with_span(span: u64) -> Self {
        Self::with_config(Config::new().span(span))
    }

    /// Creates an empty queue with these settings. It allocates nothing until the first push.
    ///
    /// ```
    /// # use bucket_queue::{AddressableQueue, Config, PopOrder};
    /// let mut queue = AddressableQueue::with_config(Config::new().pop_order(PopOrder::Lifo));
    /// queue.push(7, 'a');
    /// queue.push(7, 'b');
    /// assert_eq!(queue.pop(), Some((7, 'b')));
    /// ```
    pub fn with_config(config: Config) -> Self {
        Self::empty(config)
    }

    const fn empty(config: Config) -> Self {
        Self { engine: Engine::new(config, Links::new()), slots: Slots::new(), priority: PhantomData }
    }

    /// Returns the settings as they were given.
    pub fn config(&self) -> Config {
        self.engine.config()
    }

    /// Adds an entry at any priority, and returns its handle. It takes [*O*(1) amortised time](crate::costs#time) as a
    /// rule.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let handle = queue.push(5, 'a');
    /// assert_eq!(queue.remove(handle), Some((5, 'a')));
    /// ```
    ///
    /// # Panics
    ///
    /// If the queue is full, which takes about 2<sup>32</sup> entries or `isize::MAX` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn push(&mut self, priority: P, value: V) -> Handle {
        let key = priority.to_ordinal();
        let handle = self.slots.insert(value);
        self.engine.insert(key, handle.slot as usize);
        handle
    }

    /// Removes the entry with the smallest priority. It takes [*O*(1) amortised time](crate::costs#time) as a rule.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// queue.push(40, 'a');
    /// queue.push(25, 'b');
    /// assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some((25, 'b')), Some((40, 'a')), None]);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self) -> Option<(P, V)> {
        let (key, slot) = self.engine.remove_first()?;
        self.slots.remove(slot).map(|value| (P::from_ordinal(key), value))
    }

    /// Removes the entry with the smallest priority if `take` returns true for it. It takes [*O*(1) amortised
    /// time](crate::costs#time) as a rule.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// queue.push(5, "timer");
    /// assert_eq!(queue.pop_if(|due, _| due <= 4), None);
    /// assert_eq!(queue.pop_if(|due, _| due <= 5), Some((5, "timer")));
    /// ```
    #[inline]
    pub fn pop_if(&mut self, take: impl FnOnce(P, &V) -> bool) -> Option<(P, V)> {
        self.peek().is_some_and(|(priority, value)| take(priority, value)).then(|| self.pop())?
    }

    /// Returns the entry that [`pop`](Self::pop) would remove. It takes *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// queue.push(40, 'a');
    /// queue.push(25, 'b');
    /// assert_eq!((queue.peek(), queue.len()), (Some((25, &'b')), 2));
    /// ```
    #[inline]
    pub fn peek(&self) -> Option<(P, &V)> {
        let (key, slot) = self.engine.peek()?;
        Some((P::from_ordinal(key), self.slots.get(slot as usize)?))
    }

    /// Returns the handle of the entry that [`pop`](Self::pop) would remove. It takes *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// queue.push(1, "tick");
    /// queue.change_priority(queue.peek_handle().unwrap(), 11);
    /// assert_eq!(queue.pop(), Some((11, "tick")));
    /// ```
    #[inline]
    pub fn peek_handle(&self) -> Option<Handle> {
        self.engine.peek().map(|(_, slot)| self.slots.handle(slot))
    }

    /// Returns a handle's entry, if it is still queued. It takes *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let handle = queue.push(5, 'a');
    /// assert_eq!(queue.get(handle), Some((5, &'a')));
    /// queue.pop();
    /// assert_eq!(queue.get(handle), None);
    /// ```
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<(P, &V)> {
        let slot = self.slots.slot(handle)?;
        Some((P::from_ordinal(self.engine.key(slot)?), self.slots.get(slot)?))
    }

    /// Returns a handle's entry with a mutable reference to its value, if it is still queued. It takes *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let retry = queue.push(30, 0);
    /// if let Some((_, attempts)) = queue.get_mut(retry) {
    ///     *attempts += 1;
    /// }
    /// assert_eq!(queue.get(retry), Some((30, &1)));
    /// ```
    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<(P, &mut V)> {
        let slot = self.slots.slot(handle)?;
        Some((P::from_ordinal(self.engine.key(slot)?), self.slots.get_mut(slot)?))
    }

    /// Moves an entry up or down, and returns its old priority. The handle stays valid. It takes [*O*(1) amortised
    /// time](crate::costs#time) as a rule.
    ///
    /// Among its new equals the entry counts as just pushed, even if the priority is the one that it had.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let first = queue.push(1, "first");
    /// queue.push(1, "second");
    /// queue.change_priority(first, 1);
    /// assert_eq!(queue.pop(), Some((1, "second")));
    /// ```
    #[inline(always)]
    #[doc(alias = "decrease_key")]
    pub fn change_priority(&mut self, handle: Handle, priority: P) -> Option<P> {
        self.engine.change(priority.to_ordinal(), self.slots.slot(handle)?).map(P::from_ordinal)
    }

    /// Takes a handle's entry out, if it is still queued. It takes [*O*(1) amortised time](crate::costs#time) as a
    /// rule.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let timeout = queue.push(100, "timeout");
    /// assert_eq!(queue.remove(timeout), Some((100, "timeout")));
    /// assert_eq!(queue.remove(timeout), None);
    /// ```
    #[inline]
    #[doc(alias = "cancel")]
    pub fn remove(&mut self, handle: Handle) -> Option<(P, V)> {
        let key = self.engine.remove(self.slots.slot(handle)?)?;
        self.slots.remove(handle.slot).map(|value| (P::from_ordinal(key), value))
    }

    /// Returns the number of entries. It takes *O*(1) time.
    #[doc(alias = "count")]
    pub fn len(&self) -> usize {
        self.engine.len()
    }

    /// Returns whether the queue has no entries. It takes *O*(1) time.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every entry, which kills its handle, and keeps the memory. It takes *O*(*n*) time.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let old = queue.push(5, 'a');
    /// queue.clear();
    /// queue.push(5, 'b');
    /// assert_eq!(queue.get(old), None);
    /// ```
    pub fn clear(&mut self) {
        self.drop_entries();
    }

    /// Gives back the memory that it can. It takes *O*(*n* log *n* + *m* + span) time at worst, where *m* is the most
    /// entries held at once.
    ///
    /// A handle names a slot, so entries cannot move, and the free slots below the last entry stay. A queue that
    /// becomes empty starts again from its first slot. Four bytes stay for each slot that was ever used, so that dead
    /// handles stay dead.
    pub fn shrink_to_fit(&mut self) {
        self.engine.shrink_to_fit();
        self.slots.shrink_to_fit();
    }

    /// Keeps only the entries for which `keep` returns true. It visits each entry once, in any order. It takes *O*(*n*)
    /// time, plus a [`remove`](Self::remove) for each entry that goes.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let [kept, dropped] = ["keep", "drop"].map(|value| queue.push(1, value));
    /// queue.retain(|_, _, value| *value == "keep");
    /// assert!(queue.get(kept).is_some() && queue.get(dropped).is_none());
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(Handle, P, &mut V) -> bool) {
        for slot in self.engine.likely_ids() {
            let Some(key) = self.engine.key(slot) else { continue };
            let handle = self.slots.handle(slot as Id);
            if self.slots.get_mut(slot).is_some_and(|value| !keep(handle, P::from_ordinal(key), value)) {
                self.remove(handle);
            }
        }
    }

    /// Visits the entries in any order, even among equal priorities. Visiting all of them takes *O*(*n*) time.
    ///
    /// To keep the pop order, [save the queue](crate::saving) or clone it.
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let handle = queue.push(1, "only");
    /// assert!(queue.iter().eq([(handle, 1, &"only")]));
    /// ```
    pub fn iter(&self) -> Iter<'_, P, V> {
        Iter::new(self)
    }

    /// Pops the entries one by one. Dropping the iterator drops the rest, as [`clear`](Self::clear) does, so every
    /// handle dies. Each step costs a [`pop`](Self::pop).
    ///
    /// ```
    /// # use bucket_queue::AddressableQueue;
    /// let mut queue = AddressableQueue::new();
    /// let late = queue.push(2, 'b');
    /// queue.push(1, 'a');
    /// assert_eq!(queue.drain().next(), Some((1, 'a')));
    /// assert_eq!(queue.get(late), None);
    /// ```
    pub fn drain(&mut self) -> Drain<'_, P, V> {
        Drain::new(self)
    }
}

impl<P, V> AddressableQueue<P, V> {
    /// Has no bound on `P`, so that a `Drop` can call it.
    fn drop_entries(&mut self) {
        self.engine.clear(|slot| drop(self.slots.remove(slot)));
    }
}

impl<P: Priority, V> Default for AddressableQueue<P, V> {
    fn default() -> Self {
        Self::new()
    }
}

/// Lists the entries in any order.
impl<P: Priority + fmt::Debug, V: fmt::Debug> fmt::Debug for AddressableQueue<P, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}
