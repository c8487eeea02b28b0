//! Buckets of ids that are linked to their neighbours, so that any id can leave its bucket. Leaving it in a block as a
//! tombstone measured slower.
//!
//! Invariants:
//! - A bucket is a circle of links.
//! - A circle of the levels also has a head, which is a link after those of the ids. With it, an id can leave without
//!   finding its bucket.
//! - The ring has too many buckets to give each a head. Its table has a circle's first id plus 1, or 0 for none.
//! - The link of an id that is in no bucket has a mark that says where the id is.
//! - `keys` has the key of each id that is not absent, and ends where the heads start.

use super::Storage;
use crate::keyed::{End, Keyed};
use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;
use core::{iter, mem};

pub(crate) type Id = u32;

/// The larger numbers are for the heads and the marks.
pub(crate) const MAX_ID: Id = Id::MAX - (1 << 11);
const IN_LIST: Id = Id::MAX - 2;
const IN_BACKLOG: Id = Id::MAX - 1;
const ABSENT: Id = Id::MAX;

#[derive(Clone, Copy)]
struct Link {
    /// The neighbour in a bucket, or a mark.
    previous: Id,
    /// The neighbour in a bucket, or the position in the backlog.
    next: Id,
}

impl Link {
    #[inline]
    fn alone(place: Id) -> Self {
        Self { previous: place, next: place }
    }
}

/// Where an id is.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Bucket,
    /// The front or the overflow.
    List,
    Backlog {
        position: usize,
    },
}

pub(crate) enum Emptied {
    InRing,
    InLevels(usize),
}

#[derive(Clone)]
pub(crate) struct Links {
    keys: Vec<u64>,
    links: Vec<Link>,
    ring: Vec<Id>,
}

impl Links {
    pub(crate) const fn new() -> Self {
        Self { keys: Vec::new(), links: Vec::new(), ring: Vec::new() }
    }

    /// Every id from this one on is absent.
    #[inline]
    pub(crate) fn id_count(&self) -> usize {
        self.keys.len()
    }

    /// The key of an id that is not absent.
    #[inline]
    pub(crate) fn key(&self, id: usize) -> Option<u64> {
        self.keys.get(id).copied().filter(|_| self.links[id].previous != ABSENT)
    }

    /// The key and place of an id that is not absent.
    #[inline]
    pub(crate) fn find(&self, id: usize) -> Option<(u64, Place)> {
        let (key, link) = (*self.keys.get(id)?, &self.links[id]);
        match link.previous {
            ..IN_LIST => Some((key, Place::Bucket)),
            IN_LIST => Some((key, Place::List)),
            IN_BACKLOG => Some((key, Place::Backlog { position: link.next as usize })),
            ABSENT => None,
        }
    }

    /// Makes sure that an id has a link. It must not be above `MAX_ID`.
    #[inline]
    pub(crate) fn reserve(&mut self, id: usize) -> Id {
        if id >= self.keys.len() {
            self.set_id_count((id + 1).max(2 * self.keys.len()).clamp(4, MAX_ID as usize + 1));
        }
        id as Id
    }

    /// Moves the heads so that `count` ids come before them. Any ids that this leaves out must be absent.
    #[cold]
    fn set_id_count(&mut self, count: usize) {
        let (old_count, added) = (self.keys.len(), count.saturating_sub(self.keys.len()));
        self.keys.reserve_exact(added);
        self.keys.resize(count, 0);
        self.links.reserve_exact(added);
        let absent = iter::repeat_n(Link { previous: ABSENT, next: 0 }, added);
        self.links.splice(count.min(old_count)..old_count, absent);
        for bucket in 0..self.links.len() - count {
            let (head, Link { previous, next }) = (self.head(bucket), self.links[count + bucket]);
            if next as usize == old_count + bucket {
                self.links[head as usize] = Link::alone(head);
            } else {
                self.links[next as usize].previous = head;
                self.links[previous as usize].next = head;
            }
        }
    }

    #[inline]
    fn head(&self, bucket: usize) -> Id {
        (self.keys.len() + bucket) as Id
    }

    #[inline]
    pub(crate) fn note_absent(&mut self, id: Id) {
        self.links[id as usize].previous = ABSENT;
    }

    #[inline]
    pub(crate) fn first_in_ring(&self, bucket: usize) -> Option<Id> {
        self.ring.get(bucket)?.checked_sub(1)
    }

    #[inline]
    fn first_in_level(&self, bucket: usize) -> Option<Id> {
        let head = self.head(bucket);
        Some(self.links[head as usize].next).filter(|&first| first != head)
    }

    /// Returns whether the bucket was empty.
    #[inline(always)]
    fn link_in_level(&mut self, bucket: usize, id: Id, end: End) -> bool {
        let head = self.head(bucket);
        let next = if end == End::Back { head } else { self.links[head as usize].next };
        link_before(&mut self.links, next, id) == next
    }

    /// Takes an id out of its bucket, and returns which bucket is now empty, if any. `in_ring` is the bucket that the
    /// ring has for its key. The id need not be in that one.
    #[inline(always)]
    pub(crate) fn unlink(&mut self, id: Id, in_ring: usize) -> Option<Emptied> {
        let Link { previous, next } = unlink(&mut self.links, id);
        if let Some(first) = self.ring.get_mut(in_ring) {
            if next == id {
                *first = 0;
                return Some(Emptied::InRing);
            }
            *first = select_unpredictable(*first == id + 1, next + 1, *first);
        }
        (previous as usize).checked_sub(self.keys.len()).filter(|_| previous == next).map(Emptied::InLevels)
    }

    /// Empties a bucket of the levels. `take` must give each id a new place.
    #[inline]
    fn take_each(&mut self, bucket: usize, mut take: impl FnMut(&mut Self, u64, Id)) {
        let head = self.head(bucket);
        let mut id = mem::replace(&mut self.links[head as usize], Link::alone(head)).next;
        while id != head {
            let next = self.links[id as usize].next;
            take(self, self.keys[id as usize], id);
            id = next;
        }
    }

    #[inline]
    fn keyed(&self, id: Id) -> Keyed<Id> {
        Keyed::new(self.keys[id as usize], id)
    }
}

/// Puts `id` in a circle, and gives the link before it.
#[inline(always)]
fn link_before(links: &mut [Link], next: Id, id: Id) -> Id {
    let previous = mem::replace(&mut links[next as usize].previous, id);
    links[previous as usize].next = id;
    links[id as usize] = Link { previous, next };
    previous
}

/// Closes the circle over `id`, and gives the neighbours that it had.
#[inline(always)]
fn unlink(links: &mut [Link], id: Id) -> Link {
    let Link { previous, next } = links[id as usize];
    links[previous as usize].next = next;
    links[next as usize].previous = previous;
    Link { previous, next }
}

impl Storage<Id> for Links {
    type Bucket<'a> = Bucket<'a>;

    fn resize_ring(&mut self, width: usize, renumber: impl FnOnce(&mut dyn FnMut(usize, usize))) {
        let old = mem::replace(&mut self.ring, vec![0; width]);
        renumber(&mut |from, to| self.ring[to] = old[from]);
    }

    #[inline(always)]
    fn push_to_ring(&mut self, bucket: usize, key: u64, id: Id, end: End) -> bool {
        self.keys[id as usize] = key;
        let first = &mut self.ring[bucket];
        let Some(next) = first.checked_sub(1) else {
            (*first, self.links[id as usize]) = (id + 1, Link::alone(id));
            return true;
        };
        if end == End::Front {
            *first = id + 1;
        }
        link_before(&mut self.links, next, id);
        false
    }

    #[inline]
    fn pop_from_ring(&mut self, bucket: usize) -> Option<(Id, bool)> {
        let first = self.ring.get_mut(bucket)?;
        let id = first.checked_sub(1)?;
        let was_last = self.links[id as usize].next == id;
        *first = if was_last { 0 } else { unlink(&mut self.links, id).next + 1 };
        Some((id, was_last))
    }

    fn ring_bucket(&self, bucket: usize, _: u64) -> Bucket<'_> {
        let last = self.first_in_ring(bucket).map(|first| self.links[first as usize].previous);
        Bucket { storage: self, before: last, last: last.unwrap_or(0) }
    }

    fn resize_levels(&mut self, buckets: usize) {
        debug_assert!(buckets < (IN_LIST - MAX_ID) as usize);
        self.links.truncate(self.keys.len());
        self.links.reserve_exact(buckets);
        self.links.extend((self.head(0)..self.head(buckets)).map(Link::alone));
    }

    #[inline(always)]
    fn push_to_level(&mut self, bucket: usize, key: u64, id: Id, end: End) -> bool {
        self.keys[id as usize] = key;
        self.link_in_level(bucket, id, end)
    }

    #[inline]
    fn scan_level(&self, bucket: usize, mut more: impl FnMut(&[Keyed<Id>]) -> bool) {
        let Some(mut first) = self.first_in_level(bucket) else { return };
        let mut last = self.links[self.head(bucket) as usize].previous;
        // From both ends at once, so that two cache misses overlap.
        while first != last {
            let next = self.links[first as usize].next;
            if !more(&[self.keyed(first), self.keyed(last)]) || next == last {
                return;
            }
            (first, last) = (next, self.links[last as usize].previous);
        }
        more(&[self.keyed(first)]);
    }

    #[inline]
    fn pop_from_level(&mut self, bucket: usize) -> Option<(Keyed<Id>, bool)> {
        let id = self.first_in_level(bucket)?;
        let was_last = unlink(&mut self.links, id).next == self.head(bucket);
        self.links[id as usize].previous = IN_LIST;
        Some((self.keyed(id), was_last))
    }

    #[inline]
    fn drain_level(&mut self, bucket: usize, taken: &mut Vec<Keyed<Id>>) {
        self.take_each(bucket, |storage, key, id| {
            storage.links[id as usize].previous = IN_LIST;
            taken.push(Keyed::new(key, id));
        });
    }

    #[inline]
    fn distribute_level(&mut self, bucket: usize, choose: impl Fn(u64) -> usize, mut filled: impl FnMut(usize)) {
        self.take_each(bucket, |storage, key, id| {
            if storage.link_in_level(choose(key), id, End::Back) {
                filled(choose(key));
            }
        });
    }

    #[inline]
    fn level_bucket(&self, bucket: usize) -> Bucket<'_> {
        let (head, last) = (self.head(bucket), self.links[self.head(bucket) as usize].previous);
        Bucket { storage: self, before: (last != head).then_some(head), last }
    }

    #[inline]
    fn note_in_list(&mut self, key: u64, &id: &Id) {
        (self.keys[id as usize], self.links[id as usize].previous) = (key, IN_LIST);
    }

    #[inline]
    fn note_in_backlog(&mut self, key: u64, &id: &Id, position: usize) {
        (self.keys[id as usize], self.links[id as usize]) = (key, Link { previous: IN_BACKLOG, next: position as Id });
    }

    fn shrink_to_fit(&mut self) {
        let last = self.links[..self.keys.len()].iter().rposition(|link| link.previous != ABSENT);
        self.set_id_count(last.map_or(0, |last| last + 1));
        self.keys.shrink_to_fit();
        self.links.shrink_to_fit();
    }
}

/// Borrows each id from the link that leads to it.
#[derive(Clone)]
pub(crate) struct Bucket<'a> {
    storage: &'a Links,
    /// The link before the next id, if one is left.
    before: Option<Id>,
    last: Id,
}

impl<'a> Iterator for Bucket<'a> {
    type Item = (u64, &'a Id);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let id = &self.storage.links[self.before? as usize].next;
        self.before = Some(*id).filter(|&id| id != self.last);
        Some((self.storage.keys[*id as usize], id))
    }
}
