//! [`AddressableQueue`], the queue with decrease-key and cancel, and its iterators.

mod entries;
mod heap;
mod iter;
mod linked;

pub use entries::Handle;
pub use iter::{IntoIter, Iter};

use crate::queue::with_priority;
use crate::{Config, Priority};
use core::fmt;
use core::marker::PhantomData;
use linked::Linked;

/// A [`BucketQueue`](crate::BucketQueue) whose entries can be read, moved and cancelled through a [`Handle`].
///
/// The order and the [costs](crate#what-each-call-costs) are the same. No handle makes a call panic: a dead one gives
/// `None`.
///
/// ```
/// use bucket_queue::AddressableQueue;
///
/// let mut open = AddressableQueue::with_span(100);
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
    pub(crate) linked: Linked<V>,
    priority: PhantomData<P>,
}

impl<P: Priority, V> AddressableQueue<P, V> {
    /// An empty queue that finds its own span. It allocates nothing until the first push.
    pub const fn new() -> Self {
        Self { linked: Linked::new(Config::new()), priority: PhantomData }
    }

    /// An empty queue for priorities that usually differ by less than `span`; see [`Config::span`].
    ///
    /// # Panics
    ///
    /// If `span` is 0.
    #[track_caller]
    pub fn with_span(span: u64) -> Self {
        Self::with_config(Config::new().span(span))
    }

    /// An empty queue with these settings. It allocates nothing until the first push.
    pub fn with_config(config: Config) -> Self {
        Self { linked: Linked::new(config), priority: PhantomData }
    }

    /// The settings as they were given, whatever span the queue has found or capped since.
    pub fn config(&self) -> Config {
        self.linked.config()
    }

    /// Adds an entry at any priority, and gives its handle. *O*(1).
    ///
    /// # Panics
    ///
    /// If the queue is full, which takes about 2<sup>32</sup> entries or `isize::MAX` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn push(&mut self, priority: P, value: V) -> Handle {
        self.linked.push(priority.to_ordinal(), value)
    }

    /// Removes the entry with the smallest priority. *O*(1).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pop(&mut self) -> Option<(P, V)> {
        self.take(self.linked.first()?)
    }

    /// Removes the entry with the smallest priority if `take` agrees. *O*(1).
    #[inline]
    pub fn pop_if(&mut self, take: impl FnOnce(P, &V) -> bool) -> Option<(P, V)> {
        self.peek().is_some_and(|(priority, value)| take(priority, value)).then(|| self.pop())?
    }

    /// The entry that [`pop`](Self::pop) would give. Always *O*(1).
    #[inline]
    pub fn peek(&self) -> Option<(P, &V)> {
        self.get(self.peek_handle()?)
    }

    /// The handle of the entry that [`pop`](Self::pop) would give. Always *O*(1).
    #[inline]
    pub fn peek_handle(&self) -> Option<Handle> {
        self.linked.first().map(|slot| self.linked.entries().handle(slot))
    }

    /// A handle's entry, if it is still queued. Always *O*(1).
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<(P, &V)> {
        self.linked.entries().get(handle).map(with_priority)
    }

    /// A handle's entry with its value open to change, if it is still queued. Always *O*(1).
    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<(P, &mut V)> {
        self.linked.get_mut(handle).map(with_priority)
    }

    /// Moves an entry up or down, and gives its old priority. The handle stays valid. *O*(1).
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
    #[inline]
    #[doc(alias = "decrease_key")]
    pub fn change_priority(&mut self, handle: Handle, priority: P) -> Option<P> {
        self.linked.change_key(handle, priority.to_ordinal()).map(P::from_ordinal)
    }

    /// Takes a handle's entry out, if it is still queued. *O*(1).
    #[inline]
    #[doc(alias = "cancel")]
    pub fn remove(&mut self, handle: Handle) -> Option<(P, V)> {
        self.take(self.linked.entries().slot(handle)?)
    }

    /// The number of entries. Always *O*(1).
    #[doc(alias = "count")]
    pub fn len(&self) -> usize {
        self.linked.entries().len()
    }

    /// Whether there is no entry. Always *O*(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every entry, which kills its handle, and keeps the memory and the span. *O*(*n*).
    pub fn clear(&mut self) {
        self.linked.clear();
    }

    /// Gives back the memory that it can. *O*(*m* + span), where *m* is the most entries held at once.
    ///
    /// Entries do not move, so the gaps between them stay. So do 4 bytes for each of the *m*, which keep dead handles
    /// dead.
    pub fn shrink_to_fit(&mut self) {
        self.linked.shrink_to_fit();
    }

    /// Keeps the entries that `keep` agrees to. It sees each entry once, in any order. *O*(*m*), where *m* is the most
    /// entries held at once, and a [`remove`](Self::remove) for each that goes.
    pub fn retain(&mut self, mut keep: impl FnMut(Handle, P, &mut V) -> bool) {
        for slot in 0..self.linked.entries().slot_count() {
            let handle = self.linked.entries().handle(slot);
            if self.get_mut(handle).is_some_and(|(priority, value)| !keep(handle, priority, value)) {
                self.remove(handle);
            }
        }
    }

    /// Visits the entries in any order. *O*(*n*) for all of them.
    pub fn iter(&self) -> Iter<'_, P, V> {
        Iter::new(self)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, slot: entries::Slot) -> Option<(P, V)> {
        Some((P::from_ordinal(self.linked.entries()[slot].key), self.linked.take(slot)?))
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
