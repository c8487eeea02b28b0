//! Moving ranges of values out of a store, and from one store to another.

use alloc::vec::Vec;
use core::ops::RangeInclusive;
use core::{iter, mem};

use super::Store;
use super::load::Batch;
use crate::cursor::Owned;
use crate::directory::Directory;
use crate::index::{End, chunk_at};
use crate::node::Node;
use crate::policy::{self, Arrival, Kind};
use crate::tuning::BATCH;

impl<T> Store<T> {
    /// An empty store with room for some nodes, if there is the memory.
    pub(crate) fn try_with_capacity(nodes: usize) -> Option<Self> {
        Some(Self { directory: Directory::try_with_capacity(nodes)?, ..Self::new() })
    }

    pub(crate) fn into_owned(mut self) -> Owned<T> {
        let mut owned = Owned::with_capacity(self.directory.len());
        self.directory.unlink_within(&(0..=u64::MAX), &mut |node| owned.push(node));
        owned
    }

    /// Takes out the values in a range. Only those of the first and the last node may have to move.
    pub(crate) fn drain(&mut self, indices: RangeInclusive<u64>) -> Owned<T> {
        let mut owned = Owned::default();
        if indices.is_empty() {
            return owned;
        }
        let [low, high] = [*indices.start(), *indices.end()].map(|index| self.cut_node_at(index, &indices));
        let thinned = [&low, &high].map(|cut| cut.as_ref().map(|&(_, index, count)| (index, count)));
        low.into_iter().for_each(|(node, ..)| owned.push(node));
        self.directory.unlink_within(&indices, &mut |node| owned.push(node));
        high.into_iter().for_each(|(node, ..)| owned.push(node));
        self.count -= owned.len();
        for (index, count_before) in thinned.into_iter().flatten() {
            self.tidy(self.directory.around(index)[0].expect("the index has a value"), count_before);
        }
        self.directory.release_seats();
        owned
    }

    /// If a node reaches across an end of a range, takes its values in the range. Gives them with an index of one that
    /// stays, and the count that the node had.
    fn cut_node_at(&mut self, end: u64, indices: &RangeInclusive<u64>) -> Option<(Node<T>, u64, usize)> {
        let [below, above] = self.directory.around(end);
        let node = self.directory.node_mut(below.filter(|_| below == above)?);
        let shape = node.shape();
        let stays = [shape.first, shape.last].into_iter().find(|index| !indices.contains(index))?;
        Some((node.cut(node.offsets_in(indices))?, stays, shape.count))
    }

    /// Moves the values from `at` on to a new store. It takes a step for each node on the smaller side.
    pub(crate) fn split_off(&mut self, at: u64) -> Self {
        let Some(seat) = at.checked_sub(1).and_then(|last| self.directory.around(last)[0]) else {
            return mem::take(self);
        };
        let moves_low = self.directory.has_fewer_before(seat).unwrap_or_else(|| {
            let part = self.directory.node(seat).part();
            2 * part.count_below(at) < part.width()
        });
        let moved = self.drain(if moves_low { 0..=at - 1 } else { at..=u64::MAX }).into_nodes();
        let mut other = Self::try_with_capacity(moved.size_hint().0).unwrap_or_default();
        moved.for_each(|node| _ = other.link(node));
        if moves_low { mem::replace(self, other) } else { other }
    }

    /// Adds the values of another store, in place of any at the same indices.
    pub(crate) fn append(&mut self, mut other: Self) {
        let size = |store: &Self| (store.directory.len(), store.count);
        let swaps = size(&other) > size(self);
        if swaps {
            mem::swap(self, &mut other);
        }
        // These are dropped last, when the store is in order again.
        let mut losers = Vec::new();
        let mut nodes = other.into_owned().into_nodes().peekable();
        let mut batch = Batch::new();
        while let Some(mut node) = nodes.next() {
            // Each merge cuts and mends the nodes at its ends, so wide nodes among the values here go several at a
            // time.
            if node.kind() == Kind::Wide && self.directory.around(node.end_index(End::Back)).iter().all(Option::is_some)
            {
                batch.append(node);
                while let Some(next) = nodes.next_if(|next| next.kind() == Kind::Wide && batch.len() < BATCH) {
                    batch.append(next);
                }
                node = batch.take_all();
            }
            self.absorb(node, !swaps, &mut losers);
        }
    }

    /// Adds a node that lies between the others, and continues no run of theirs. Gives its seat.
    pub(super) fn link(&mut self, node: Node<T>) -> usize {
        self.count += node.count() as u64;
        self.directory.link(node)
    }

    /// Adds a node whose chunks, and those between them, have no values here.
    pub(crate) fn link_chunks(&mut self, node: Node<T>) -> usize {
        // A wide node may reach across them.
        let (index, [below, above]) = (node.end_index(End::Front), self.directory.around(node.end_index(End::Front)));
        if let Some(seat) = below.filter(|_| below == above) {
            let wide = self.directory.node_mut(seat);
            let upper = wide.move_out(wide.offsets_in(&(index..=u64::MAX))).expect("it has values above");
            self.directory.link(upper);
        }
        self.link(node)
    }

    fn link_and_tidy(&mut self, node: Node<T>) {
        let (count, seat) = (node.count(), self.link_chunks(node));
        self.credit.earn(count as u64);
        if policy::is_few::<T>(count) {
            self.tidy(seat, count);
        }
    }

    /// Adds the values of a node, which may be a wide one of any length. Of two at one index, one goes to `losers`.
    pub(super) fn absorb(&mut self, mut node: Node<T>, newcomers_win: bool, losers: &mut Vec<T>) {
        let mut clash = |old: &mut T, new: T| {
            let loser = if newcomers_win { mem::replace(old, new) } else { new };
            losers.extend(mem::needs_drop::<T>().then_some(loser));
        };
        let shape = node.shape();
        let chunks = *chunk_at(shape.first).start()..=*chunk_at(shape.last).end();
        let (mut held, mut is_by_index) = (0, false);
        let is_above = self
            .directory
            .end(End::Back)
            .is_none_or(|last| self.directory.node(last).end_index(End::Back) < *chunks.start());
        if !is_above {
            self.parts_in(chunks.clone()).any(|part| {
                (held, is_by_index) = (held + part.count(), part.is_by_index());
                policy::outnumbers(held, shape.count)
            });
        }
        match policy::arrival::<T>(node.kind(), shape, held, is_by_index, is_above) {
            Arrival::Whole => return self.link_and_tidy(node),
            Arrival::OneByOne => {
                while let Some((index, value)) = node.pop(End::Front) {
                    match self.entry(index) {
                        Ok(old) => clash(old.into_mut(), value),
                        Err(vacant) => _ = vacant.insert(value),
                    }
                }
                return;
            }
            Arrival::Merged => {}
        }
        let (mut old, mut merged) = (self.drain(chunks), Batch::with_capacity(held + shape.count));
        let mut new = iter::from_fn(|| node.pop(End::Front)).peekable();
        while let Some((index, mut value)) = old.pop(End::Front) {
            while let Some((other, incoming)) = new.next_if(|&(other, _)| other <= index) {
                if other == index { clash(&mut value, incoming) } else { merged.entries().push(other, incoming) }
            }
            merged.entries().push(index, value);
        }
        merged.entries().fill(new);
        while let Some(node) = merged.take_node() {
            self.link_and_tidy(node);
        }
    }
}
