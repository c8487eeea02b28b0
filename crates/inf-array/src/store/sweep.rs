//! Calls that run the user's code inside a node.

use alloc::vec::Vec;
use core::ops::Range;

use super::Store;
use crate::index::{CHUNK_LEN, End, chunk_at};
use crate::node::{Layout, Node, Stride};
use crate::unwind::finally;

impl<T> Store<T> {
    /// Lets `change` work on a node. Then it settles the count and tidies the node, even after a panic.
    #[inline]
    fn edit(&mut self, seat: usize, change: impl FnOnce(&mut Node<T>)) {
        let count_before = self.directory.node(seat).count();
        finally(self, |store| change(store.directory.node_mut(seat)), |store| store.settle(seat, count_before));
    }

    #[inline]
    fn settle(&mut self, seat: usize, count_before: usize) {
        let node = self.directory.node(seat);
        self.count = self.count + node.count() as u64 - count_before as u64;
        if node.count() < count_before || node.count() > count_before && node.is_slack() {
            self.tidy(seat, count_before);
        }
    }

    #[inline(never)]
    fn take_in(&mut self, fresh: &mut Vec<(u64, T)>) {
        self.extend(fresh.drain(..));
    }

    /// Drops the values that `keep` refuses, by ascending index.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        let mut next = Some(0);
        while let Some((from, seat)) = next.and_then(|from| Some((from, self.directory.around(from)[1]?))) {
            next = self.directory.node(seat).end_index(End::Back).checked_add(1);
            self.edit(seat, |node| node.retain(from, &mut keep));
        }
    }

    /// Replaces the slots of a range that lie `step` apart with what `update` makes of each.
    #[inline]
    pub(crate) fn transform(
        &mut self,
        range: Range<u64>,
        step: u64,
        mut update: impl FnMut(u64, Option<T>) -> Option<T>,
    ) {
        let mut base = range.start;
        // A longer step leaves the chunk just as surely.
        let short_step = step.min(CHUNK_LEN as u64) as usize;
        // New values join the store after each node or chunk, or as a panic unwinds.
        let work = |(store, fresh): &mut (&mut Self, Vec<(u64, T)>)| {
            while base < range.end {
                let end = (range.end - 1).min(*chunk_at(base).end()) - base + 1;
                let mut stride =
                    Stride { base, at: 0, end: end as usize, step: short_step, update: &mut update, fresh };
                match store.directory.around(base) {
                    [Some(below), Some(seat)] if below == seat => store.edit(seat, |node| node.transform(&mut stride)),
                    [_, above] => {
                        let holes = above.map_or(end, |seat| store.directory.node(seat).end_index(End::Front) - base);
                        stride.fill_holes_below(holes.min(end) as usize);
                    }
                }
                base = (base + (stride.at - short_step) as u64).saturating_add(step);
                if !fresh.is_empty() {
                    store.take_in(fresh);
                }
            }
        };
        finally((self, Vec::new()), work, |(store, fresh)| store.take_in(fresh));
    }

    /// If a dense node has a value at `index`, drops that and its later ones in place.
    pub(crate) fn truncate_dense(&mut self, index: u64) {
        let Some((seat, Node::Dense(dense))) = self.directory.home(index) else { return };
        let Ok(kept) = dense.search(index) else { return };
        self.edit(seat, |node| {
            if let Node::Dense(dense) = node {
                dense.values.truncate(kept);
            }
        });
    }

    /// If the last node is dense and ends right before `index`, appends values to it while they fit. It reserves room
    /// for as many as their size hint promises.
    pub(crate) fn fill_dense(&mut self, index: u64, values: impl Iterator<Item = T>) {
        let Some(seat) = self.directory.end(End::Back) else { return };
        let room = (chunk_at(index).end() - index) as usize + 1;
        let promised = values.size_hint().0.min(room);
        self.edit(seat, |node| {
            if let Node::Dense(dense) = node
                && dense.ends_at(index)
            {
                if dense.values.back_room() < promised {
                    dense.reserve(dense.values.len(), promised);
                }
                dense.values.fill(values.take(room).map(|value| ((), value)));
            }
        });
    }
}
