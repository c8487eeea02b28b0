//! Buckets of ids that are linked to their neighbours, so that any id can leave its bucket. Leaving it in a block as a
//! tombstone measured slower.
//!
//! Invariants:
//! - An id's node has its key, and says where the id is. An id without a node is absent.
//! - A bucket is a circle of nodes. Its table has the first id plus 1, or 0 if the bucket is empty.

use super::{End, Storage};
use crate::raw::sorted::Keyed;
use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;
use core::mem;

pub(crate) type Id = u32;

/// The larger numbers mark the nodes that are in no bucket.
pub(crate) const MAX_ID: Id = Id::MAX - 3;
const IN_FRONT: Id = MAX_ID + 1;
const IN_HEAP: Id = MAX_ID + 2;
const ABSENT: Id = MAX_ID + 3;

#[derive(Clone, Copy)]
struct Node {
    key: u64,
    /// The neighbour in a bucket, or a mark.
    previous: Id,
    /// The neighbour in a bucket, or the position in the heap.
    next: Id,
}

/// Where an id is.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Bucket,
    Front,
    Heap { position: usize },
}

pub(crate) enum Emptied {
    InRing,
    InLevels(usize),
}

#[derive(Clone)]
pub(crate) struct Links {
    nodes: Vec<Node>,
    ring: Vec<Id>,
    levels: Vec<Id>,
}

impl Links {
    pub(crate) const fn new() -> Self {
        Self { nodes: Vec::new(), ring: Vec::new(), levels: Vec::new() }
    }

    /// The key of an id that is not absent.
    #[inline]
    pub(crate) fn key(&self, id: usize) -> Option<u64> {
        self.nodes.get(id).filter(|node| node.previous != ABSENT).map(|node| node.key)
    }

    /// Where an id is that is not absent.
    #[inline]
    pub(crate) fn place(&self, id: Id) -> Place {
        let node = &self.nodes[id as usize];
        if node.previous <= MAX_ID {
            Place::Bucket
        } else if node.previous == IN_FRONT {
            Place::Front
        } else {
            Place::Heap { position: node.next as usize }
        }
    }

    /// Makes sure that an id has a node.
    #[inline]
    #[track_caller]
    pub(crate) fn reserve(&mut self, id: usize) -> Id {
        if id >= self.nodes.len() {
            self.grow(id);
        }
        id as Id
    }

    #[cold]
    #[track_caller]
    fn grow(&mut self, id: usize) {
        assert!(id <= MAX_ID as usize, "the queue has no room for id {id}: the largest is {MAX_ID}");
        self.nodes.resize(id + 1, Node { key: 0, previous: ABSENT, next: 0 });
    }

    #[inline]
    pub(crate) fn note_absent(&mut self, id: Id) {
        self.nodes[id as usize].previous = ABSENT;
    }

    #[inline]
    pub(crate) fn first_in_ring(&self, bucket: usize) -> Option<Id> {
        self.ring.get(bucket)?.checked_sub(1)
    }

    /// Takes an id out of its bucket, which is one of these two. Returns which of them is now empty, if any.
    ///
    /// A node does not say which. That matters only for the first id of a bucket, and then the bucket's table says so.
    #[inline(always)]
    pub(crate) fn unlink(&mut self, id: Id, in_ring: Option<usize>, in_levels: Option<usize>) -> Option<Emptied> {
        if let Some(bucket) = in_levels
            && (in_ring.is_none() || self.levels[bucket] == id + 1)
        {
            unlink(&mut self.nodes, &mut self.levels[bucket], id).then_some(Emptied::InLevels(bucket))
        } else {
            unlink(&mut self.nodes, &mut self.ring[in_ring?], id).then_some(Emptied::InRing)
        }
    }

    /// Empties a bucket of the levels. `take` must give each id a new place.
    #[inline]
    fn take_each(&mut self, bucket: usize, mut take: impl FnMut(&mut Self, u64, Id)) {
        let Some(first) = mem::take(&mut self.levels[bucket]).checked_sub(1) else { return };
        let mut id = first;
        loop {
            let Node { key, next, .. } = self.nodes[id as usize];
            take(self, key, id);
            if next == first {
                return;
            }
            id = next;
        }
    }
}

/// Returns whether the circle was empty.
#[inline]
fn link(nodes: &mut [Node], head: &mut Id, key: u64, id: Id, end: End) -> bool {
    let Some(next) = head.checked_sub(1) else {
        *head = id + 1;
        nodes[id as usize] = Node { key, previous: id, next: id };
        return true;
    };
    if end == End::Front {
        *head = id + 1;
    }
    let previous = mem::replace(&mut nodes[next as usize].previous, id);
    nodes[previous as usize].next = id;
    nodes[id as usize] = Node { key, previous, next };
    false
}

/// Returns whether the circle is now empty.
#[inline]
fn unlink(nodes: &mut [Node], head: &mut Id, id: Id) -> bool {
    let Node { previous, next, .. } = nodes[id as usize];
    if next == id {
        *head = 0;
        return true;
    }
    *head = select_unpredictable(*head == id + 1, next + 1, *head);
    nodes[previous as usize].next = next;
    nodes[next as usize].previous = previous;
    false
}

impl Storage<Id> for Links {
    type Bucket<'a> = Bucket<'a>;

    fn resize_ring(&mut self, width: usize, renumber: impl FnOnce(&mut dyn FnMut(usize, usize))) {
        let old = mem::replace(&mut self.ring, vec![0; width]);
        renumber(&mut |from, to| self.ring[to] = old[from]);
    }

    #[inline(always)]
    fn push_to_ring(&mut self, bucket: usize, key: u64, id: Id, end: End) -> bool {
        link(&mut self.nodes, &mut self.ring[bucket], key, id, end)
    }

    #[inline]
    fn pop_from_ring(&mut self, bucket: usize) -> Option<(Id, bool)> {
        let id = self.first_in_ring(bucket)?;
        Some((id, unlink(&mut self.nodes, &mut self.ring[bucket], id)))
    }

    fn ring_bucket(&self, bucket: usize, _: u64) -> Bucket<'_> {
        Bucket::new(&self.nodes, self.first_in_ring(bucket))
    }

    fn resize_levels(&mut self, buckets: usize) {
        self.levels = vec![0; buckets];
    }

    #[inline(always)]
    fn push_to_level(&mut self, bucket: usize, key: u64, id: Id, end: End) -> bool {
        link(&mut self.nodes, &mut self.levels[bucket], key, id, end)
    }

    #[inline]
    fn scan_level(&self, bucket: usize, mut more: impl FnMut(&[Keyed<Id>]) -> bool) {
        let Some(mut from_front) = self.levels[bucket].checked_sub(1) else { return };
        let mut from_back = self.nodes[from_front as usize].previous;
        // From both ends at once, so that two cache misses overlap.
        loop {
            let (first, last) = (self.nodes[from_front as usize], self.nodes[from_back as usize]);
            let pair = [Keyed::new(first.key, from_front), Keyed::new(last.key, from_back)];
            if from_front == from_back {
                more(&pair[..1]);
                return;
            } else if !more(&pair) || first.next == from_back {
                return;
            }
            (from_front, from_back) = (first.next, last.previous);
        }
    }

    #[inline]
    fn pop_from_level(&mut self, bucket: usize) -> Option<(Keyed<Id>, bool)> {
        let id = self.levels[bucket].checked_sub(1)?;
        let was_last = unlink(&mut self.nodes, &mut self.levels[bucket], id);
        let node = &mut self.nodes[id as usize];
        node.previous = IN_FRONT;
        Some((Keyed::new(node.key, id), was_last))
    }

    #[inline]
    fn drain_level(&mut self, bucket: usize, taken: &mut Vec<Keyed<Id>>) {
        self.take_each(bucket, |links, key, id| {
            links.nodes[id as usize].previous = IN_FRONT;
            taken.push(Keyed::new(key, id));
        });
    }

    #[inline]
    fn deal_level(&mut self, bucket: usize, choose: impl Fn(u64) -> usize, mut filled: impl FnMut(usize)) {
        self.take_each(bucket, |links, key, id| {
            if links.push_to_level(choose(key), key, id, End::Back) {
                filled(choose(key));
            }
        });
    }

    #[inline]
    fn level_bucket(&self, bucket: usize) -> Bucket<'_> {
        Bucket::new(&self.nodes, self.levels[bucket].checked_sub(1))
    }

    #[inline]
    fn note_in_front(&mut self, key: u64, &id: &Id) {
        self.nodes[id as usize] = Node { key, previous: IN_FRONT, next: 0 };
    }

    #[inline]
    fn note_in_heap(&mut self, key: u64, &id: &Id, position: usize) {
        self.nodes[id as usize] = Node { key, previous: IN_HEAP, next: position as Id };
    }

    fn shrink_to_fit(&mut self) {
        self.nodes.truncate(self.nodes.iter().rposition(|node| node.previous != ABSENT).map_or(0, |last| last + 1));
        self.nodes.shrink_to_fit();
    }
}

/// Lends each id from the link that leads to it.
#[derive(Clone)]
pub(crate) struct Bucket<'a> {
    nodes: &'a [Node],
    link: Option<&'a Id>,
    last: Id,
}

impl<'a> Bucket<'a> {
    fn new(nodes: &'a [Node], first: Option<Id>) -> Self {
        let last = first.map(|first| nodes[first as usize].previous);
        Self { nodes, link: last.map(|last| &nodes[last as usize].next), last: last.unwrap_or(0) }
    }
}

impl<'a> Iterator for Bucket<'a> {
    type Item = (u64, &'a Id);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let id = self.link?;
        let node = &self.nodes[*id as usize];
        self.link = (*id != self.last).then_some(&node.next);
        Some((node.key, id))
    }
}
