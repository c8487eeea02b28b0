//! Adding many values at once. Those that ascend are gathered, and join the store as whole nodes.

use alloc::vec::Vec;
use core::{iter, mem};

use super::Store;
use crate::index::{CHUNK_LEN, End, number_of};
use crate::node::Node;
use crate::policy;
use crate::raw::Buffer;
use crate::tuning::{BATCH, SMALL_BUFFER, SORT_GROWTH, is_gathered, most_to_sort};
use crate::unwind::finally;

/// Ascending values on their way to nodes: a wide node that may hold two chunks' worth.
pub(super) struct Batch<T>(Node<T>);

impl<T> Batch<T> {
    pub(super) fn new() -> Self {
        Self(Node::default())
    }

    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self(Node::wide(Buffer::with_room(capacity, 0)))
    }

    pub(super) fn len(&self) -> usize {
        self.0.count()
    }

    #[inline]
    pub(super) fn entries(&mut self) -> &mut Buffer<u64, T> {
        let Node::Wide(wide) = &mut self.0 else { unreachable!("a batch is wide") };
        &mut wide.entries
    }

    /// Makes sure of room at the back for `extra` values, and for as many as there are.
    pub(super) fn reserve(&mut self, extra: usize) {
        let entries = self.entries();
        let extra = extra.max(entries.len()).max(SMALL_BUFFER);
        if entries.back_room() < extra {
            entries.reshape((entries.len() + extra).max(entries.capacity()).min(2 * CHUNK_LEN), 0);
        }
    }

    pub(super) fn append(&mut self, mut node: Node<T>) {
        self.reserve(node.count());
        node.move_to(node.offsets(), &mut self.0);
    }

    pub(super) fn take_all(&mut self) -> Node<T> {
        mem::take(&mut self.0)
    }

    /// Moves the first values to a node of just their size.
    pub(super) fn take_node(&mut self) -> Option<Node<T>> {
        let count = policy::next_node_len::<T>(self.entries().labels())?;
        self.0.move_out(0..count)
    }

    /// As `take_node`, for a batch that may yet grow.
    pub(super) fn take_whole_node(&mut self) -> Option<Node<T>> {
        (self.len() > 0 && policy::has_a_whole_node::<T>(self.0.shape())).then(|| self.take_node())?
    }
}

impl<T> Store<T> {
    /// Inserts entries in any order. The last value for an index wins.
    pub(crate) fn extend(&mut self, mut entries: impl Iterator<Item = (u64, T)>) {
        if !is_gathered::<T>() || entries.size_hint().1.is_some_and(policy::is_few::<T>) {
            return self.insert_each(entries);
        }
        self.load(entries.next(), |loader| {
            while loader.next.is_some() {
                loader.load_ascending(&mut entries);
            }
        });
    }

    fn insert_each(&mut self, entries: impl Iterator<Item = (u64, T)>) {
        entries.for_each(|(index, value)| drop(self.insert(index, value)));
    }

    /// Whatever `work` has taken from the user's iterator goes into the store, even after a panic.
    #[inline]
    fn load<R>(&mut self, next: Option<(u64, T)>, work: impl FnOnce(&mut Loader<T>) -> R) -> R {
        finally(Loader { store: self, batch: Batch::new(), next }, work, Loader::finish)
    }

    /// As `extend`, for a new store. Unless it has only a few values, it gets no room to spare.
    pub(crate) fn collect(mut entries: impl Iterator<Item = (u64, T)>) -> Self {
        let mut store = Self::new();
        if entries.size_hint().1.is_some_and(policy::is_few::<T>) {
            store.insert_each(entries);
        } else if !is_gathered::<T>() {
            store.insert_each(entries);
            store.shrink_to_fit();
        } else if let Some(first) = entries.next() {
            let out_of_order = store.load(Some(first), |loader| {
                loader.load_ascending(&mut entries);
                loader.next.take()
            });
            if let Some(next) = out_of_order {
                store.load_sorting(next, entries);
            }
        }
        store
    }

    /// Adds entries in any order, by sorting batches of them.
    fn load_sorting(&mut self, first: (u64, T), mut entries: impl Iterator<Item = (u64, T)>) {
        // A few values are quicker to sort again than to merge.
        let again = if self.count < BATCH as u64 { mem::take(self) } else { Self::new() };
        let mut batch = Vec::from_iter(again.into_owned().chain([first]));
        loop {
            // The batch grows by steps that drop the repeats, so its size follows the values and not the input.
            let most = most_to_sort::<T>(self.count);
            let (before, wanted) = (batch.len(), (SORT_GROWTH * batch.len()).clamp(BATCH, most));
            batch.extend(entries.by_ref().take(wanted));
            let is_last = batch.len() - before < wanted;
            sort_and_dedup(&mut batch);
            if is_last {
                break;
            } else if batch.len() >= most {
                self.extend(batch.drain(..));
            }
        }
        let is_merged = self.count > 0;
        batch.shrink_to_fit();
        self.extend({ batch }.drain(..));
        if is_merged {
            self.shrink_to_fit();
        }
    }

    /// Lays the values out afresh: one node for each chunk that has enough of them, with no room to spare.
    pub(crate) fn shrink_to_fit(&mut self) {
        let (mut nodes, mut batch) = (mem::take(self).into_owned().into_nodes().peekable(), Batch::new());
        while let Some(mut node) = nodes.next() {
            let number = node.chunk_number().filter(|_| !policy::is_few::<T>(node.count()));
            let is_divided = batch.len() > 0 && Some(number_of(batch.0.end_index(End::Back))) == number
                || nodes.peek().is_some_and(|next| Some(number_of(next.end_index(End::Front))) == number);
            if number.is_none() || is_divided {
                batch.append(node);
                iter::from_fn(|| batch.take_whole_node()).for_each(|node| _ = self.link(node));
            } else {
                self.link_all(&mut batch);
                node.shrink_to_fit();
                self.link(node);
            }
        }
        self.link_all(&mut batch);
    }

    /// Adds the values of a batch that lie above all others.
    pub(super) fn link_all(&mut self, batch: &mut Batch<T>) {
        iter::from_fn(|| batch.take_node()).for_each(|node| _ = self.link(node));
    }
}

/// Of two values for one index, it keeps the later. It stands apart so that it is not compiled for each iterator.
fn sort_and_dedup<T>(entries: &mut Vec<(u64, T)>) {
    entries.sort_by_key(|&(index, _)| index);
    entries.dedup_by(|later, kept| (later.0 == kept.0).then(|| mem::swap(&mut later.1, &mut kept.1)).is_some());
}

/// The entries that were taken from the user's iterator and are not yet in the store: a `batch`, and then `next`.
struct Loader<'a, T> {
    store: &'a mut Store<T>,
    batch: Batch<T>,
    next: Option<(u64, T)>,
}

impl<T> Loader<'_, T> {
    /// Loads `next`, and then entries for as long as their indices ascend. The entry that does not becomes `next`.
    #[inline]
    fn load_ascending(&mut self, entries: &mut impl Iterator<Item = (u64, T)>) {
        let Some((first, value)) = mem::replace(&mut self.next, entries.next()) else { return };
        // A lone entry needs no batch.
        let Some((mut last, second)) = self.next.take_if(|&mut (index, _)| first < index) else {
            return drop(self.store.insert(first, value));
        };
        self.batch.reserve(2);
        self.batch.entries().push(first, value);
        self.batch.entries().push(last, second);
        let mut stopped = None;
        while stopped.is_none() {
            self.make_room();
            self.batch.entries().fill(iter::from_fn(|| match entries.next() {
                Some((index, value)) if last < index => {
                    last = index;
                    Some((index, value))
                }
                other => {
                    stopped = Some(other);
                    None
                }
            }));
        }
        self.next = stopped.flatten();
        self.flush();
    }

    #[inline(never)]
    fn make_room(&mut self) {
        if self.batch.len() >= BATCH {
            while let Some(node) = self.batch.take_whole_node() {
                self.store.absorb(node, true, &mut Vec::new());
            }
        }
        if self.batch.entries().back_room() == 0 {
            self.batch.reserve(1);
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        if policy::is_few::<T>(self.batch.len()) {
            while let Some((index, value)) = self.batch.0.pop(End::Front) {
                self.store.insert(index, value);
            }
        }
        while let Some(node) = self.batch.take_node() {
            self.store.absorb(node, true, &mut Vec::new());
        }
    }

    #[inline]
    fn finish(&mut self) {
        if self.batch.len() > 0 {
            self.flush();
        }
        if let Some((index, value)) = self.next.take() {
            self.store.insert_by_search(index, value);
        }
    }
}
