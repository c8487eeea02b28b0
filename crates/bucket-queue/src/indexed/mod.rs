//! [`IndexedQueue`], the queue that holds each id at most once, and its iterators.

mod iter;
mod slot_table;

pub use iter::{Drain, Iter};

use crate::engine::Engine;
use crate::storage::links::{Id, Links};
use crate::{Config, PopOrder, Priority};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use slot_table::SlotTable;

/// A priority queue of ids, such as the numbers of a graph's nodes. It holds each id at most once, and can find, move
/// or remove it.
///
/// It takes 4 bytes for every id up to the largest that was pushed, so number your ids from 0. For scattered ids, use
/// an [`AddressableQueue`](crate::AddressableQueue). The order and the [costs](crate::costs#time) are those of a
/// [`BucketQueue`](crate::BucketQueue).
///
/// ```
/// use bucket_queue::IndexedQueue;
///
/// // Dijkstra's algorithm. Each node has a list of (neighbour, length).
/// let roads = [vec![(1, 4.0), (2, 1.5)], vec![(3, 1.0)], vec![(1, 2.0)], vec![]];
/// let mut distances = [None; 4];
/// let mut open = IndexedQueue::new();
/// open.push(0.0, 0);
/// while let Some((distance, node)) = open.pop() {
///     distances[node] = Some(distance);
///     for &(next, length) in &roads[node] {
///         if distances[next].is_none() {
///             open.push_if_smaller(distance + length, next);
///         }
///     }
/// }
/// assert_eq!(distances, [0.0, 3.5, 1.5, 4.5].map(Some));
/// ```
#[derive(Clone)]
pub struct IndexedQueue<P> {
    pub(crate) engine: Engine<Id, Links>,
    table: SlotTable,
    priority: PhantomData<P>,
}

impl<P: Priority> IndexedQueue<P> {
    /// Creates an empty queue. It allocates nothing until the first push.
    pub const fn new() -> Self {
        Self::empty(Config::new())
    }

    /// Creates an empty queue for whole-number priorities that usually differ by less than `span`; see
    /// [`Config::span`].
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::with_span(100);
    /// queue.push(40, 1);
    /// queue.push(25, 2);
    /// assert_eq!(queue.pop(), Some((25, 2)));
    /// ```
    ///
    /// # Panics
    ///
    /// If `span` is 0.
    #[track_caller]
    pub fn with_span(span: u64) -> Self {
        Self::empty(Config::new().span(span))
    }

    /// Creates an empty queue with these settings.
    ///
    /// ```
    /// # use bucket_queue::{IndexedQueue, Config, PopOrder};
    /// let mut queue = IndexedQueue::with_config(Config::new().pop_order(PopOrder::Lifo));
    /// queue.push(7, 1);
    /// queue.push(7, 2);
    /// assert_eq!(queue.pop(), Some((7, 2)));
    /// ```
    pub fn with_config(config: Config) -> Self {
        Self::empty(config)
    }

    /// Creates an empty queue whose table has room for the ids below `ids`, such as the nodes of a graph. That takes
    /// *O*(`ids`) time. Larger ids still work, and the entries take their own memory as they come.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::with_capacity(1000);
    /// queue.push(2.5, 999);
    /// assert_eq!(queue.pop(), Some((2.5, 999)));
    /// ```
    ///
    /// # Panics
    ///
    /// If one of those ids is too large for [`push`](Self::push).
    #[track_caller]
    pub fn with_capacity(ids: usize) -> Self {
        Self { table: SlotTable::with_ids(ids), ..Self::new() }
    }

    const fn empty(config: Config) -> Self {
        Self { engine: Engine::new(config, Links::new()), table: SlotTable::new(), priority: PhantomData }
    }

    /// Returns the settings as they were given.
    pub fn config(&self) -> Config {
        self.engine.config()
    }

    /// Adds an id, or moves it up or down if it is queued, and returns its old priority. It takes [*O*(1) amortised
    /// time](crate::costs#time) as a rule.
    ///
    /// Among its new equals the id counts as just pushed, even if the priority is the one that it had.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::new();
    /// assert_eq!(queue.push(10, 7), None);
    /// assert_eq!(queue.push(25, 7), Some(10));
    /// assert_eq!(queue.len(), 1);
    /// ```
    ///
    /// # Panics
    ///
    /// If `id` is above 4,294,965,247, which is `u32::MAX - 2048`. The queue is then unchanged, and has allocated
    /// nothing.
    #[inline(always)]
    #[track_caller]
    #[doc(alias = "change_priority")]
    pub fn push(&mut self, priority: P, id: usize) -> Option<P> {
        self.set(priority.to_ordinal(), id).map(P::from_ordinal)
    }

    /// Adds an id, or moves it if this priority pops sooner than the one that it has. Returns whether it did either. It
    /// takes [*O*(1) amortised time](crate::costs#time) as a rule.
    ///
    /// An id that was popped counts as new.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::new();
    /// assert!(queue.push_if_smaller(10, 7));
    /// assert!(!queue.push_if_smaller(10, 7));
    /// assert!(queue.push_if_smaller(4, 7));
    /// assert_eq!(queue.pop(), Some((4, 7)));
    /// ```
    ///
    /// # Panics
    ///
    /// If `id` is too large, as for [`push`](Self::push).
    #[inline(always)]
    #[track_caller]
    #[doc(alias = "decrease_key")]
    pub fn push_if_smaller(&mut self, priority: P, id: usize) -> bool {
        let key = priority.to_ordinal();
        let is_smaller = self.key(id).is_none_or(|held| key < held);
        if is_smaller {
            self.set(key, id);
        }
        is_smaller
    }

    /// Returns the priority of an id, if it is queued. It takes *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::new();
    /// queue.push(10, 7);
    /// assert_eq!((queue.priority(7), queue.priority(usize::MAX)), (Some(10), None));
    /// ```
    #[inline]
    pub fn priority(&self, id: usize) -> Option<P> {
        self.key(id).map(P::from_ordinal)
    }

    /// Returns whether an id is queued, in *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let queue = IndexedQueue::from_iter([(10, 7)]);
    /// assert!(queue.contains(7) && !queue.contains(8));
    /// ```
    #[inline]
    pub fn contains(&self, id: usize) -> bool {
        self.table.slot(id).is_some()
    }

    /// Takes an id out, if it is queued, and returns its priority. It takes [*O*(1) amortised time](crate::costs#time)
    /// as a rule.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::new();
    /// queue.push(10, 7);
    /// assert_eq!((queue.remove(7), queue.remove(7)), (Some(10), None));
    /// ```
    #[inline]
    pub fn remove(&mut self, id: usize) -> Option<P> {
        let slot = self.table.slot(id)?;
        self.table.remove(slot as Id);
        self.engine.remove(slot).map(P::from_ordinal)
    }

    /// Removes the id with the smallest priority. It takes [*O*(1) amortised time](crate::costs#time) as a rule.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::new();
    /// queue.push(40, 1);
    /// queue.push(25, 2);
    /// assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some((25, 2)), Some((40, 1)), None]);
    /// ```
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(P, usize)> {
        self.remove_first().map(|(key, id)| (P::from_ordinal(key), id))
    }

    /// Removes the id with the smallest priority if `take` returns true for it. It takes [*O*(1) amortised
    /// time](crate::costs#time) as a rule.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::from_iter([(5, 0), (9, 1)]);
    /// assert_eq!(queue.pop_if(|due, _| due <= 7), Some((5, 0)));
    /// assert_eq!(queue.pop_if(|due, _| due <= 7), None);
    /// ```
    #[inline]
    pub fn pop_if(&mut self, take: impl FnOnce(P, usize) -> bool) -> Option<(P, usize)> {
        self.peek().is_some_and(|(priority, id)| take(priority, id)).then(|| self.pop())?
    }

    /// Returns the entry that [`pop`](Self::pop) would remove. It takes *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::new();
    /// queue.push(40, 1);
    /// queue.push(25, 2);
    /// assert_eq!((queue.peek(), queue.len()), (Some((25, 2)), 2));
    /// ```
    #[inline]
    pub fn peek(&self) -> Option<(P, usize)> {
        self.engine.peek().map(|(key, slot)| (P::from_ordinal(key), self.table.id(slot)))
    }

    /// Returns the number of ids queued. It takes *O*(1) time.
    pub fn len(&self) -> usize {
        self.engine.len()
    }

    /// Returns whether no id is queued. It takes *O*(1) time.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Removes every id, and keeps the memory for the next search. It takes *O*(*n*) time, however large the ids are.
    pub fn clear(&mut self) {
        self.remove_all();
    }

    /// Gives back the memory for the ids above the largest that is queued, and all else that it can. It takes *O*(*n*
    /// log *n* + *m* + span) time at worst, where *m* is the largest id that was pushed.
    pub fn shrink_to_fit(&mut self) {
        // Pushed anew, the entries get the lowest slots.
        let mut entries = Vec::from_iter(core::iter::from_fn(|| self.remove_first()));
        if self.config().pop_order == PopOrder::Lifo {
            entries.reverse();
        }
        self.clear();
        entries.into_iter().for_each(|(key, id)| _ = self.set(key, id));
        self.engine.shrink_to_fit();
        self.table.shrink_to_fit();
    }

    /// Keeps only the ids for which `keep` returns true. It visits each entry once, in any order. It takes *O*(*n*)
    /// time, plus a [`remove`](Self::remove) for each entry that goes.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::from_iter([(10, 7), (20, 3), (30, 4)]);
    /// queue.retain(|_, id| id != 3);
    /// assert!(queue.drain().eq([(10, 7), (30, 4)]));
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(P, usize) -> bool) {
        let refused = Vec::from_iter(self.iter().filter(|&(priority, id)| !keep(priority, id)).map(|(_, id)| id));
        refused.into_iter().for_each(|id| _ = self.remove(id));
    }

    /// Pops the entries one by one. Dropping the iterator removes the rest, as [`clear`](Self::clear) does. Each step
    /// costs a [`pop`](Self::pop).
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::from_iter([(20, 3), (10, 7)]);
    /// assert_eq!(queue.drain().next(), Some((10, 7)));
    /// assert!(queue.is_empty());
    /// ```
    pub fn drain(&mut self) -> Drain<'_, P> {
        Drain::new(self)
    }

    /// Visits the entries in any order. Visiting all of them takes *O*(*n*) time.
    ///
    /// ```
    /// # use bucket_queue::IndexedQueue;
    /// let mut queue = IndexedQueue::new();
    /// queue.push(10, 7);
    /// queue.push(20, 3);
    /// assert_eq!(queue.iter().map(|(_, id)| id).max(), Some(7));
    /// ```
    pub fn iter(&self) -> Iter<'_, P> {
        Iter::new(self)
    }
}

/// The calls on keys, which run none of the user's code.
impl<P> IndexedQueue<P> {
    #[inline]
    fn key(&self, id: usize) -> Option<u64> {
        self.engine.key(self.table.slot(id)?)
    }

    /// Adds or moves an id, and returns its old key.
    #[inline(always)]
    #[track_caller]
    fn set(&mut self, key: u64, id: usize) -> Option<u64> {
        let (slot, old) = match self.table.slot(id) {
            Some(slot) => (slot, self.engine.lift(slot)),
            None => (self.table.add(id), None),
        };
        self.engine.insert(key, slot);
        old
    }

    #[inline(always)]
    fn remove_first(&mut self) -> Option<(u64, usize)> {
        let (key, slot) = self.engine.remove_first()?;
        Some((key, self.table.remove(slot)))
    }

    fn remove_all(&mut self) {
        self.engine.clear(|slot| _ = self.table.remove(slot));
        self.table.restart();
    }
}

impl<P: Priority> Default for IndexedQueue<P> {
    fn default() -> Self {
        Self::new()
    }
}

/// Lists the entries in any order.
impl<P: Priority + fmt::Debug> fmt::Debug for IndexedQueue<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

/// Pushes each entry, so an id that comes again takes its last priority. It panics as [`push`](Self::push) does.
impl<P: Priority> Extend<(P, usize)> for IndexedQueue<P> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = (P, usize)>>(&mut self, entries: I) {
        for (priority, id) in entries {
            self.push(priority, id);
        }
    }
}

/// Pushes each entry, so an id that comes again takes its last priority. It panics as [`push`](Self::push) does.
impl<P: Priority> FromIterator<(P, usize)> for IndexedQueue<P> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (P, usize)>>(entries: I) -> Self {
        let mut queue = Self::new();
        queue.extend(entries);
        queue
    }
}
