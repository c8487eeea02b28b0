//! The public queue: priorities in and out of the engine's keys.

use crate::engine::Engine;
use crate::storage::blocks::Blocks;
use crate::{Config, Drain, Iter, Priority};
use core::fmt;
use core::marker::PhantomData;

/// A priority queue that pops the smallest priority first, and equal priorities by arrival.
///
/// The order is exact for every sequence of calls. Any [`Priority`] will do: an integer, a float, a `Duration`
/// or a pair. Pushes and pops take *O*(1) amortised as a rule, and [never more](crate#what-each-call-costs) than
/// *O*(log *n*) amortised.
///
/// ```
/// use bucket_queue::BucketQueue;
///
/// let mut jobs = BucketQueue::new();
/// jobs.push(7.5, "wash");
/// jobs.push(-1.0, "wake");
/// jobs.push(7.5, "dress");
/// assert!(jobs.into_iter().eq([(-1.0, "wake"), (7.5, "wash"), (7.5, "dress")]));
/// ```
#[derive(Clone)]
pub struct BucketQueue<P, V> {
    pub(crate) engine: Engine<V, Blocks<V>>,
    priority: PhantomData<P>,
}

/// An entry of the engine as its user sees it.
#[inline]
pub(crate) fn with_priority<P: Priority, V>((key, value): (u64, V)) -> (P, V) {
    (P::from_ordinal(key), value)
}

impl<P: Priority, V> BucketQueue<P, V> {
    /// An empty queue. It allocates nothing until the first push. *O*(1).
    pub const fn new() -> Self {
        Self::empty(Config::new())
    }

    /// An empty queue for whole-number priorities that usually differ by less than `span`; see [`Config::span`].
    /// *O*(1).
    ///
    /// # Panics
    ///
    /// If `span` is 0.
    #[track_caller]
    pub fn with_span(span: u64) -> Self {
        Self::with_config(Config::new().span(span))
    }

    /// An empty queue with these settings. It allocates nothing until the first push. *O*(1).
    pub fn with_config(config: Config) -> Self {
        Self::empty(config)
    }

    const fn empty(config: Config) -> Self {
        Self { engine: Engine::new(config, Blocks::new()), priority: PhantomData }
    }

    /// The settings as they were given. *O*(1).
    pub fn config(&self) -> Config {
        self.engine.config()
    }

    /// Adds an entry at any priority, also one below the last pop. [*O*(1)](crate#what-each-call-costs).
    ///
    /// # Panics
    ///
    /// If the queue is full, which takes at least 2<sup>31</sup> entries or `isize::MAX` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn push(&mut self, priority: P, value: V) {
        self.engine.push(priority.to_ordinal(), value);
    }

    /// Removes the entry with the smallest priority. [*O*(1)](crate#what-each-call-costs).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self) -> Option<(P, V)> {
        self.engine.pop().map(with_priority)
    }

    /// Removes the entry with the smallest priority if `take` agrees. [*O*(1)](crate#what-each-call-costs).
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut timers = BucketQueue::from_iter([(5, "due"), (9, "later")]);
    /// let now = 7;
    /// assert_eq!(timers.pop_if(|at, _| at <= now), Some((5, "due")));
    /// assert_eq!(timers.pop_if(|at, _| at <= now), None);
    /// ```
    #[inline]
    pub fn pop_if(&mut self, take: impl FnOnce(P, &V) -> bool) -> Option<(P, V)> {
        let (priority, value) = self.peek()?;
        if take(priority, value) { self.pop() } else { None }
    }

    /// The entry that [`pop`](Self::pop) would give. Always *O*(1).
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let queue = BucketQueue::from_iter([(0.5, "later"), (0.25, "next")]);
    /// assert_eq!((queue.peek(), queue.len()), (Some((0.25, &"next")), 2));
    /// ```
    #[inline]
    pub fn peek(&self) -> Option<(P, &V)> {
        self.engine.peek().map(with_priority)
    }

    /// The number of entries. Always *O*(1).
    #[doc(alias = "count")]
    pub fn len(&self) -> usize {
        self.engine.len()
    }

    /// Whether there is no entry. Always *O*(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every entry, and keeps the memory for the next search. *O*(*n*).
    pub fn clear(&mut self) {
        self.engine.clear();
    }

    /// Gives back the memory that the entries do not need; all of it, if there are none. *O*(*n* log *n* + span) at
    /// worst. While it runs, it may need room for a second copy of the entries.
    pub fn shrink_to_fit(&mut self) {
        self.engine.shrink_to_fit();
    }

    /// Keeps the entries that `keep` agrees to, in their order. It sees each entry once, in any order. *O*(*n*) as a
    /// rule, and *O*(*n* log *n*) at worst.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::from_iter([(1, 'a'), (2, 'b'), (3, 'c')]);
    /// queue.retain(|priority, _| priority != 2);
    /// assert!(queue.into_iter().eq([(1, 'a'), (3, 'c')]));
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(P, &mut V) -> bool) {
        self.engine.retain(|key, value| keep(P::from_ordinal(key), value));
    }

    /// Visits the entries in any order, even among equal priorities. *O*(*n*) for all of them.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let queue = BucketQueue::from_iter([(0.5, 20), (0.25, 10)]);
    /// assert_eq!(queue.iter().map(|(_, value)| value).sum::<i32>(), 30);
    /// ```
    pub fn iter(&self) -> Iter<'_, P, V> {
        Iter::new(self)
    }

    /// Pops the entries one by one. Dropping the iterator drops the rest, as [`clear`](Self::clear) does. Each step
    /// costs a [`pop`](Self::pop).
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::from_iter([(2, 'b'), (1, 'a'), (3, 'c')]);
    /// assert!(queue.drain().take(2).eq([(1, 'a'), (2, 'b')]));
    /// assert!(queue.is_empty());
    /// ```
    pub fn drain(&mut self) -> Drain<'_, P, V> {
        Drain::new(self)
    }
}

impl<P: Priority, V> Default for BucketQueue<P, V> {
    fn default() -> Self {
        Self::new()
    }
}

/// Lists the entries in any order.
impl<P: Priority + fmt::Debug, V: fmt::Debug> fmt::Debug for BucketQueue<P, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

impl<P: Priority, V> Extend<(P, V)> for BucketQueue<P, V> {
    fn extend<I: IntoIterator<Item = (P, V)>>(&mut self, entries: I) {
        for (priority, value) in entries {
            self.push(priority, value);
        }
    }
}

impl<P: Priority, V> FromIterator<(P, V)> for BucketQueue<P, V> {
    fn from_iter<I: IntoIterator<Item = (P, V)>>(entries: I) -> Self {
        let mut queue = Self::new();
        queue.extend(entries);
        queue
    }
}
