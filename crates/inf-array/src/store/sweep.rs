//! Calls that run the user's code inside a node.

use alloc::vec::Vec;
use core::ops::Range;

use super::Store;
use crate::index::{CHUNK_LEN, End, chunk_at};
use crate::node::{Node, Stride};

/// Settles the count and tidies a node after that was changed, even if the change ended in a panic.
struct Edit<'a, T> {
    store: &'a mut Store<T>,
    seat: usize,
    count_before: usize,
}

impl<T> Drop for Edit<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let Self { ref mut store, seat, count_before } = *self;
        let node = store.directory.node(seat);
        store.count = store.count + node.count() as u64 - count_before as u64;
        if node.count() < count_before || node.count() > count_before && node.is_slack() {
            store.tidy(seat, count_before);
        }
    }
}

/// New values, ascending, that join the store after each node or chunk, or as a panic unwinds.
struct Fresh<'a, T> {
    store: &'a mut Store<T>,
    entries: Vec<(u64, T)>,
}

impl<T> Drop for Fresh<'_, T> {
    fn drop(&mut self) {
        self.flush();
    }
}

impl<T> Fresh<'_, T> {
    #[inline(never)]
    fn flush(&mut self) {
        self.store.extend(self.entries.drain(..));
    }
}

impl<T> Store<T> {
    #[inline]
    fn edit(&mut self, seat: usize, change: impl FnOnce(&mut Node<T>)) {
        let edit = Edit { count_before: self.directory.node(seat).count(), store: self, seat };
        change(edit.store.directory.node_mut(seat));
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
        let mut fresh = Fresh { store: self, entries: Vec::new() };
        while base < range.end {
            let Fresh { store, entries } = &mut fresh;
            let end = (range.end - 1).min(*chunk_at(base).end()) - base + 1;
            let mut stride =
                Stride { base, at: 0, end: end as usize, step: short_step, update: &mut update, fresh: entries };
            match store.directory.around(base) {
                [Some(below), Some(seat)] if below == seat => store.edit(seat, |node| node.transform(&mut stride)),
                [_, above] => {
                    let holes = above.map_or(end, |seat| store.directory.node(seat).end_index(End::Front) - base);
                    stride.fill_holes_below(holes.min(end) as usize);
                }
            }
            base = (base + (stride.at - short_step) as u64).saturating_add(step);
            if !fresh.entries.is_empty() {
                fresh.flush();
            }
        }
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
