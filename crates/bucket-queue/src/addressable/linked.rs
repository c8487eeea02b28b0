//! The core of `AddressableQueue`: entries that lie still in a slab, linked into buckets where their keys fit the
//! window, and named by a heap where not.
//!
//! Blocks of values, as `BucketQueue` has, cannot give up an entry in their middle. Leaving it there as a tombstone
//! measured slower than these links.
//!
//! Invariants:
//! - Every entry is in one bucket or in the heap, and its `Place` says where.
//! - A bucket is a circle of entries in pop order. `heads` has the slot of its first, plus 1, or 0 if it is empty.
//! - A bucket is occupied in the window exactly when it has entries.

use super::entries::{Entries, Handle, Place, Slot};
use super::heap::Heap;
use crate::unwind::finish_despite_panic;
use crate::window::{Misses, Remedy, Window};
use crate::{Config, PopOrder};
use alloc::{vec, vec::Vec};
use core::mem;

#[derive(Clone)]
pub(crate) struct Linked<V> {
    entries: Entries<V>,
    window: Window,
    heads: Vec<Slot>,
    heap: Heap,
    misses: Misses,
    config: Config,
}

impl<V> Linked<V> {
    pub(super) const fn new(config: Config) -> Self {
        Self {
            entries: Entries::new(),
            window: Window::new(),
            heads: Vec::new(),
            heap: Heap::new(),
            misses: Misses::new(),
            config,
        }
    }

    pub(super) fn config(&self) -> Config {
        self.config
    }

    pub(super) fn entries(&self) -> &Entries<V> {
        &self.entries
    }

    pub(super) fn get_mut(&mut self, handle: Handle) -> Option<(u64, &mut V)> {
        self.entries.get_mut(handle)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(super) fn push(&mut self, key: u64, value: V) -> Handle {
        let (slot, handle) = self.entries.insert(key, value);
        self.link(slot, key);
        handle
    }

    /// The slot of the entry that pops next.
    #[inline(always)]
    pub(super) fn first(&self) -> Option<Slot> {
        let in_window = self.window.is_next(self.heap.horizon(), || (self.heap.len(), self.config.pop_order));
        if in_window { self.head(self.window.min()) } else { self.heap.slot_at(0) }
    }

    /// Takes out the entry in a slot that has one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take(&mut self, slot: Slot) -> Option<V> {
        self.unlink(slot, self.entries[slot]);
        self.entries.remove(slot)
    }

    /// Gives the old key.
    #[inline(always)]
    pub(super) fn change_key(&mut self, handle: Handle, key: u64) -> Option<u64> {
        let slot = self.entries.slot(handle)?;
        let old = mem::replace(&mut self.entries[slot], Place { key, previous: slot, next: slot });
        self.unlink(slot, old);
        self.link(slot, key);
        Some(old.key)
    }

    /// The first entry in the bucket of `key`.
    #[inline(always)]
    fn head(&self, key: u64) -> Option<Slot> {
        self.heads.get(self.window.bucket(key))?.checked_sub(1)
    }

    /// Gives a place to an entry that is its own neighbour.
    #[inline(always)]
    fn link(&mut self, slot: Slot, key: u64) {
        if !self.window.admits(key) && !self.make_room(slot, key) {
            return;
        }
        let head = &mut self.heads[self.window.bucket(key)];
        let Some(next) = head.checked_sub(1) else {
            *head = slot + 1;
            return self.window.occupy(key);
        };
        if self.config.pop_order == PopOrder::Lifo {
            *head = slot + 1;
        }
        let previous = mem::replace(&mut self.entries[next].previous, slot);
        self.entries[previous].next = slot;
        self.entries[slot] = Place { key, previous, next };
    }

    /// Tries to make the window admit an entry that missed it. Failing that, puts the entry in the heap.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, slot: Slot, key: u64) -> bool {
        let others = self.entries.len() - 1;
        match self.misses.remedy(key, &self.window, self.config.span, others - self.heap.len(), others) {
            Some(Remedy::Widen(width)) => self.resize(width),
            Some(Remedy::Evict) => self.evict(),
            None => {}
        }
        let admitted = self.window.admits(key);
        if !admitted {
            self.heap.push(&mut self.entries, slot, self.config.pop_order);
        }
        admitted
    }

    /// Closes the gap that an entry has left at `place`.
    #[inline(always)]
    fn unlink(&mut self, slot: Slot, Place { key, previous, next }: Place) {
        if previous == Place::IN_HEAP {
            return self.heap.remove(&mut self.entries, next as usize);
        }
        let head = &mut self.heads[self.window.bucket(key)];
        if next == slot {
            *head = 0;
            return self.window.vacate(key);
        }
        *head = core::hint::select_unpredictable(*head == slot + 1, next + 1, *head);
        self.entries[previous].next = next;
        self.entries[next].previous = previous;
    }

    fn resize(&mut self, width: usize) {
        let old = mem::replace(&mut self.heads, vec![0; width]);
        self.window.resize(width, |from, to| self.heads[to] = old[from]);
    }

    /// Moves the window's entries to the heap, oldest first among equals.
    fn evict(&mut self) {
        while let Some(head) = self.head(self.window.min()) {
            let oldest = if self.config.pop_order == PopOrder::Fifo { head } else { self.entries[head].previous };
            self.unlink(oldest, self.entries[oldest]);
            self.heap.push(&mut self.entries, oldest, self.config.pop_order);
        }
    }

    /// Drops every entry, even if one's `Drop` panics.
    pub(super) fn clear(&mut self) {
        // With the same history, a repeated search takes the same path, and so needs no more memory.
        self.misses = Misses::new();
        finish_despite_panic(|| {
            // The heap gives up its last item without moving another.
            while let Some(slot) = self.heap.slot_at(self.heap.len().saturating_sub(1)).or_else(|| self.first()) {
                self.take(slot);
            }
        });
    }

    pub(super) fn shrink_to_fit(&mut self) {
        if self.window.is_sparse(self.entries.len() - self.heap.len()) {
            self.evict();
        }
        self.resize(self.window.least_width());
        self.heap.shrink_to_fit();
        self.entries.shrink_to_fit();
    }

    pub(super) fn slots(&self) -> Slots<'_, V> {
        Slots { linked: self, in_window: self.head(self.window.min()), in_heap: 0 }
    }

    #[cfg(test)]
    pub(crate) fn parts(&self) -> crate::model_tests::Parts {
        let keys = (0..self.heap.len()).filter_map(|position| Some(self.entries[self.heap.slot_at(position)?].key));
        crate::model_tests::Parts::of(&self.window, self.entries.len() - self.heap.len(), keys)
    }
}

/// The slots that have an entry. Unlike the slab's own iterator, it spends no time on the vacant ones.
pub(super) struct Slots<'a, V> {
    linked: &'a Linked<V>,
    in_window: Option<Slot>,
    in_heap: usize,
}

impl<'a, V> Slots<'a, V> {
    pub(super) fn entries(&self) -> &'a Entries<V> {
        &self.linked.entries
    }
}

impl<V> Iterator for Slots<'_, V> {
    type Item = Slot;

    fn next(&mut self) -> Option<Slot> {
        let linked = self.linked;
        let Some(slot) = self.in_window else {
            return linked.heap.slot_at(self.in_heap).inspect(|_| self.in_heap += 1);
        };
        let Place { key, next, .. } = linked.entries[slot];
        let ends_bucket = linked.head(key) == Some(next);
        self.in_window =
            if ends_bucket { linked.window.key_after(key).and_then(|key| linked.head(key)) } else { Some(next) };
        Some(slot)
    }
}

impl<V> Clone for Slots<'_, V> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}
