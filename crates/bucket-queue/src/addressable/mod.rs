//! [`AddressableQueue`], the queue with decrease-key and cancel, and its iterators.

// The entries lie still in a slab, and the store orders small tickets for them. Changing or removing an entry only
// makes its ticket void, which is quicker than unlinking it from a bucket's blocks or from the heap.
//
// Invariants:
// - The store holds one valid ticket for each entry. Its first ticket is valid, so that `peek` need not search.
// - Void tickets are swept out once they outnumber the entries, so memory follows the entries.

mod entries;
mod iter;

pub use entries::Handle;
pub use iter::{IntoIter, Iter};

use crate::store::Store;
use crate::unwind::finish_despite_panic;
use crate::{Config, Priority};
use core::fmt;
use entries::{Entries, Ticket};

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
    entries: Entries<(P, V)>,
    pub(crate) tickets: Store<Ticket>,
}

impl<P: Priority, V> AddressableQueue<P, V> {
    /// An empty queue that finds its own span. It allocates nothing until the first push.
    pub const fn new() -> Self {
        Self { entries: Entries::new(), tickets: Store::new(Config::new()) }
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
        Self { entries: Entries::new(), tickets: Store::new(config) }
    }

    /// The settings as they were given, whatever span the queue has found or capped since.
    pub fn config(&self) -> Config {
        self.tickets.config()
    }

    /// Adds an entry at any priority, and gives its handle. *O*(1).
    ///
    /// # Panics
    ///
    /// If the queue is full, which takes about 2<sup>31</sup> entries or `isize::MAX` bytes.
    #[inline]
    #[track_caller]
    pub fn push(&mut self, priority: P, value: V) -> Handle {
        let key = priority.to_ordinal();
        let (handle, ticket) = self.entries.insert((priority, value));
        self.tickets.push(key, ticket);
        handle
    }

    /// Removes the entry with the smallest priority. *O*(1).
    #[inline]
    pub fn pop(&mut self) -> Option<(P, V)> {
        let (_, ticket) = self.tickets.pop()?;
        let entry = self.entries.remove(self.entries.holder(ticket));
        self.skip_void_tickets();
        entry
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
        self.tickets.peek().map(|(_, &ticket)| self.entries.holder(ticket))
    }

    /// A handle's entry, if it is still queued. Always *O*(1).
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<(P, &V)> {
        self.entries.get(handle).map(|(priority, value)| (*priority, value))
    }

    /// A handle's entry with its value open to change, if it is still queued. Always *O*(1).
    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<(P, &mut V)> {
        self.entries.get_mut(handle).map(|(priority, value)| (*priority, value))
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
        let key = priority.to_ordinal();
        let old = core::mem::replace(&mut self.entries.get_mut(handle)?.0, priority);
        let ticket = self.void_ticket(handle);
        self.tickets.push(key, ticket);
        self.skip_void_tickets();
        Some(old)
    }

    /// Takes a handle's entry out, if it is still queued. *O*(1).
    #[inline]
    #[doc(alias = "cancel")]
    pub fn remove(&mut self, handle: Handle) -> Option<(P, V)> {
        let entry = self.entries.remove(handle)?;
        self.void_ticket(handle);
        self.skip_void_tickets();
        Some(entry)
    }

    /// The number of entries. Always *O*(1).
    #[doc(alias = "count")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no entry. Always *O*(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every entry, which kills its handle, and keeps the memory and the span. Costs a pop for each entry.
    pub fn clear(&mut self) {
        finish_despite_panic(|| while self.pop().is_some() {});
        self.tickets.clear();
    }

    /// Gives back the memory that it can. *O*(*m* + span), where *m* is the most entries held at once.
    ///
    /// Entries do not move, so the gaps between them stay. So do 8 bytes for each of the *m*, which keep dead handles
    /// dead.
    pub fn shrink_to_fit(&mut self) {
        self.sweep();
        self.tickets.shrink_to_fit();
        self.entries.shrink_to_fit();
    }

    /// Keeps the entries that `keep` agrees to. It sees each entry once, in any order. *O*(*m*), where *m* is the most
    /// entries held at once, and a [`remove`](Self::remove) for each that goes.
    pub fn retain(&mut self, mut keep: impl FnMut(Handle, P, &mut V) -> bool) {
        for slot in 0..self.entries.slot_count() {
            let handle = self.entries.handle(slot as u32);
            if self.get_mut(handle).is_some_and(|(priority, value)| !keep(handle, priority, value)) {
                self.remove(handle);
            }
        }
    }

    /// Visits the entries in any order. *O*(*n*) for all of them.
    pub fn iter(&self) -> Iter<'_, P, V> {
        Iter::new(self)
    }

    /// Makes a handle's ticket void, and gives the next one for its slot.
    #[inline]
    fn void_ticket(&mut self, handle: Handle) -> Ticket {
        let ticket = self.entries.reissue(handle);
        if ticket.needs_sweep() {
            self.sweep();
        }
        ticket
    }

    /// Restores both invariants after an entry or a ticket has gone.
    #[inline]
    fn skip_void_tickets(&mut self) {
        if self.tickets.len() / 2 > self.len() {
            self.sweep();
        }
        while self.tickets.peek().is_some_and(|(_, &ticket)| !self.entries.is_valid(ticket)) {
            self.tickets.pop();
        }
    }

    #[cold]
    fn sweep(&mut self) {
        self.tickets.retain(|_, ticket| self.entries.is_valid(*ticket));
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
