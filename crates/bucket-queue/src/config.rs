//! The settings that a queue is built with.

use core::num::NonZeroU64;

/// Which of several entries with one priority is popped first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PopOrder {
    /// The oldest, so that no entry starves behind its equals.
    #[default]
    Fifo,
    /// The newest, which often lets A* reach its goal after fewer nodes.
    Lifo,
}

/// The settings of a queue. Only the pop order changes what comes out; the others are hints for speed.
///
/// ```
/// use bucket_queue::{BucketQueue, Config, PopOrder};
///
/// let mut queue = BucketQueue::with_config(Config::new().span(100).pop_order(PopOrder::Lifo));
/// queue.extend([(1, "old"), (1, "new")]);
/// assert_eq!(queue.pop(), Some((1, "new")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Config {
    pub(crate) span: Option<NonZeroU64>,
    pub(crate) initial_bucket_capacity: usize,
    pub(crate) pop_order: PopOrder,
}

impl Config {
    /// Returns the defaults, with which the queue finds its own span, and equal priorities pop in the order that they
    /// were pushed.
    pub const fn new() -> Self {
        Self { span: None, initial_bucket_capacity: 8, pop_order: PopOrder::Fifo }
    }

    /// Says that the priorities are whole numbers, and that those held at one time usually differ by less than `span`.
    ///
    /// A queue finds this out by itself, so the gain is small. Soon after it holds more than 16 entries, it allocates
    /// about 4 bytes for each priority in the span, rounded up to a power of two. A span above 2<sup>20</sup> counts as
    /// none. See [giving a span](crate::priorities#giving-a-span).
    ///
    /// ```
    /// # use bucket_queue::{BucketQueue, Config};
    /// let queue = BucketQueue::<u32, ()>::with_config(Config::new().span(100));
    /// assert_eq!(queue.config().get_span(), Some(100));
    /// ```
    ///
    /// # Panics
    ///
    /// If `span` is 0.
    #[track_caller]
    pub const fn span(mut self, span: u64) -> Self {
        assert!(span > 0, "the span must be at least 1; set none to let the queue find its own");
        self.span = NonZeroU64::new(span);
        self
    }

    /// Reserves room for this many entries for each priority in the span: 8 by default.
    ///
    /// The room is reserved soon after the queue first holds more than 16 entries. All priorities share it, and it
    /// grows as needed. At most 4 MiB are reserved, and nothing without a span. Only a
    /// [`BucketQueue`](crate::BucketQueue) keeps values in its buckets, so the other queues ignore this setting.
    ///
    /// ```
    /// # use bucket_queue::{BucketQueue, Config};
    /// // About 50 events wait at each of the next 100 ticks.
    /// let mut queue = BucketQueue::with_config(Config::new().span(100).initial_bucket_capacity(50));
    /// queue.extend((0..5000).map(|event| (event % 100, event)));
    /// ```
    pub const fn initial_bucket_capacity(mut self, entries: usize) -> Self {
        self.initial_bucket_capacity = entries;
        self
    }

    /// Chooses which of several entries with one priority is popped first.
    pub const fn pop_order(mut self, order: PopOrder) -> Self {
        self.pop_order = order;
        self
    }

    /// Returns the span, if one was set.
    ///
    /// ```
    /// # use bucket_queue::{BucketQueue, PopOrder};
    /// let config = BucketQueue::<u32, ()>::with_span(100).config();
    /// assert_eq!(config.get_span(), Some(100));
    /// assert_eq!(config.get_initial_bucket_capacity(), 8);
    /// assert_eq!(config.get_pop_order(), PopOrder::Fifo);
    /// ```
    pub const fn get_span(&self) -> Option<u64> {
        match self.span {
            Some(span) => Some(span.get()),
            None => None,
        }
    }

    /// Returns the number that [`initial_bucket_capacity`](Self::initial_bucket_capacity) sets.
    pub const fn get_initial_bucket_capacity(&self) -> usize {
        self.initial_bucket_capacity
    }

    /// Returns the order among entries with one priority.
    pub const fn get_pop_order(&self) -> PopOrder {
        self.pop_order
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new()
    }
}
