//! The public queue: priorities in and out of the engine's keys.

use crate::engine::given_width;
use crate::keyed::{End, Keyed};
use crate::raw::sorted;
use crate::tiers::Tiers;
use crate::tuning::FEW_ENTRIES;
use crate::{Config, Drain, Iter, PopOrder, Priority};
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::{fmt, iter};

/// A priority queue that pops the smallest priority first, and equal priorities by arrival.
///
/// The order is exact for every sequence of calls. Any [`Priority`] will do: an integer, a float, a `Duration` or a
/// pair. Pushes and pops take *O*(1) amortised as a rule, and [never more](crate::costs#time) than *O*(log *n*)
/// amortised.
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
    pub(crate) tiers: Tiers<V>,
    config: Config,
    priority: PhantomData<P>,
}

/// An entry of the engine as its user sees it.
#[inline]
pub(crate) fn with_priority<P: Priority, V>((key, value): (u64, V)) -> (P, V) {
    (P::from_ordinal(key), value)
}

impl<P: Priority, V> BucketQueue<P, V> {
    /// Creates an empty queue. It allocates nothing until the first push.
    pub const fn new() -> Self {
        Self::empty(Config::new())
    }

    /// Creates an empty queue for whole-number priorities that usually differ by less than `span`; see
    /// [`Config::span`].
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::with_span(100);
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
    /// # use bucket_queue::{BucketQueue, Config, PopOrder};
    /// let mut queue = BucketQueue::with_config(Config::new().pop_order(PopOrder::Lifo));
    /// queue.push(7, 'a');
    /// queue.push(7, 'b');
    /// assert_eq!(queue.pop(), Some((7, 'b')));
    /// ```
    pub fn with_config(config: Config) -> Self {
        Self::empty(config)
    }

    /// Creates an empty queue with memory for about `capacity` entries; see [`reserve`](Self::reserve).
    ///
    /// # Panics
    ///
    /// If that much memory cannot be had.
    #[track_caller]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut queue = Self::new();
        queue.reserve(capacity);
        queue
    }

    const fn empty(config: Config) -> Self {
        Self { tiers: Tiers::new(), config, priority: PhantomData }
    }

    /// Returns the settings as they were given.
    pub fn config(&self) -> Config {
        self.config
    }

    /// Adds an entry at any priority, also one below the last pop. It takes [*O*(1) amortised time](crate::costs#time)
    /// as a rule.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::from_iter([(5, 'a'), (9, 'b')]);
    /// queue.pop();
    /// queue.push(2, 'c');
    /// assert_eq!(queue.peek(), Some((2, &'c')));
    /// ```
    ///
    /// # Panics
    ///
    /// If the queue is full, which takes at least 2<sup>31</sup> entries or `isize::MAX` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn push(&mut self, priority: P, value: V) {
        self.push_key(priority.to_ordinal(), value);
    }

    /// Removes the entry with the smallest priority. It takes [*O*(1) amortised time](crate::costs#time) as a rule.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::new();
    /// queue.push(40, 'a');
    /// queue.push(25, 'b');
    /// assert_eq!([queue.pop(), queue.pop(), queue.pop()], [Some((25, 'b')), Some((40, 'a')), None]);
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self) -> Option<(P, V)> {
        self.pop_key().map(with_priority)
    }

    /// Removes the entry with the smallest priority if `take` returns true for it. It takes [*O*(1) amortised
    /// time](crate::costs#time) as a rule.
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

    /// Returns the entry that [`pop`](Self::pop) would remove. It takes *O*(1) time.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let queue = BucketQueue::from_iter([(0.5, "later"), (0.25, "next")]);
    /// assert_eq!((queue.peek(), queue.len()), (Some((0.25, &"next")), 2));
    /// ```
    #[inline]
    pub fn peek(&self) -> Option<(P, &V)> {
        match &self.tiers.long {
            Some(long) => long.peek(),
            None => self.tiers.short.last().map(Keyed::as_pair),
        }
        .map(with_priority)
    }

    /// Returns the number of entries. It takes *O*(1) time.
    #[doc(alias = "count")]
    pub fn len(&self) -> usize {
        self.tiers.len()
    }

    /// Returns whether the queue has no entries. It takes *O*(1) time.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every entry, and keeps the memory for the next search. It takes *O*(*n*) time.
    pub fn clear(&mut self) {
        self.tiers.clear();
    }

    /// Allocates the memory for about `more` further entries at once. It takes *O*(*n*) time at worst.
    ///
    /// It saves most of the growing, but pushes may still allocate: buckets are seldom full, and the
    /// [window](crate::design#the-window) has memory of its own.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::new();
    /// queue.reserve(10_000);
    /// queue.extend((0..10_000).map(|n| (f64::from(n).sqrt(), n)));
    /// ```
    ///
    /// # Panics
    ///
    /// If that much memory cannot be had.
    #[track_caller]
    pub fn reserve(&mut self, more: usize) {
        self.tiers.reserve(more);
    }

    /// Moves all entries of `other` to this queue. Each costs a pop and a push.
    ///
    /// They count as newer than the entries that were here. Those with equal priorities keep the order in which `other`
    /// would have popped them.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::from_iter([(1, 'a'), (2, 'd')]);
    /// let mut other = BucketQueue::from_iter([(1, 'b'), (1, 'c')]);
    /// queue.append(&mut other);
    /// assert_eq!(String::from_iter(queue.drain().map(|(_, letter)| letter)), "abcd");
    /// assert!(other.is_empty());
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        let entries = iter::from_fn(|| other.pop_key());
        match self.config.pop_order {
            PopOrder::Fifo => entries.for_each(|(key, value)| self.push_key(key, value)),
            PopOrder::Lifo => {
                Vec::from_iter(entries).into_iter().rev().for_each(|(key, value)| self.push_key(key, value))
            }
        }
    }

    /// Gives back the memory that the entries do not need, which is all of it if there are none. It takes *O*(*n* log
    /// *n* + span) time at worst. While it runs, it may need room for a second copy of the entries.
    pub fn shrink_to_fit(&mut self) {
        let stays_long = self.len() > self.most_short();
        match &mut self.tiers.long {
            Some(long) if stays_long => long.shrink_to_fit(),
            Some(_) => *self = Self::from_pop_order(self.config, iter::from_fn(|| self.pop_key()).collect()),
            None => self.tiers.idle = None,
        }
        self.tiers.short.shrink_to_fit();
    }

    /// Keeps only the entries for which `keep` returns true, in their order. It visits each entry once, in any order.
    /// It takes *O*(*n*) time as a rule, and *O*(*n* log *n*) at worst.
    ///
    /// ```
    /// # use bucket_queue::BucketQueue;
    /// let mut queue = BucketQueue::from_iter([(1, 'a'), (2, 'b'), (3, 'c')]);
    /// queue.retain(|priority, _| priority != 2);
    /// assert!(queue.into_iter().eq([(1, 'a'), (3, 'c')]));
    /// ```
    pub fn retain(&mut self, mut keep: impl FnMut(P, &mut V) -> bool) {
        let mut keep = |key, value: &mut V| keep(P::from_ordinal(key), value);
        match &mut self.tiers.long {
            Some(long) => long.retain(keep),
            None => self.tiers.short.retain_mut(|keyed| keep(keyed.key.get(), &mut keyed.item)),
        }
    }

    /// Visits the entries in any order, even among equal priorities. Visiting all of them takes *O*(*n*) time.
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

/// The calls on keys, which run none of the user's code.
impl<P, V> BucketQueue<P, V> {
    /// A queue of few entries, which are in pop order.
    pub(crate) fn from_pop_order(config: Config, entries: Vec<(u64, V)>) -> Self {
        let short = entries.into_iter().rev().map(|(key, value)| Keyed::new(key, value)).collect();
        Self { tiers: Tiers { short, ..Tiers::new() }, config, priority: PhantomData }
    }

    /// With a span, the window is faster than the vector for all but a few entries.
    #[inline]
    pub(crate) fn most_short(&self) -> usize {
        if given_width(self.config.span).is_some() { FEW_ENTRIES } else { Tiers::<V>::MOST_SHORT }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn push_key(&mut self, key: u64, value: V) {
        match &mut self.tiers.long {
            Some(long) => long.push(key, value),
            None => self.push_short(key, value),
        }
    }

    /// Inlined, it would take the registers that the ring's pushes need.
    #[inline(never)]
    fn push_short(&mut self, key: u64, value: V) {
        if self.tiers.short_has_room(self.most_short()) {
            sorted::insert(&mut self.tiers.short, Keyed::new(key, value), End::of_newest(self.config.pop_order));
        } else {
            self.grow_and_push(key, value);
        }
    }

    #[inline(never)]
    fn grow_and_push(&mut self, key: u64, value: V) {
        self.tiers.grow(self.most_short(), self.config);
        self.push_key(key, value);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pop_key(&mut self) -> Option<(u64, V)> {
        let Some(long) = &mut self.tiers.long else { return self.tiers.short.pop().map(Keyed::into_pair) };
        let popped = long.pop();
        if popped.is_none() {
            self.tiers.shorten();
        }
        popped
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
