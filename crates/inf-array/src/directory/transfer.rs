//! Moving whole nodes out of a directory and into one. None of this runs the user's code.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;
use core::{iter, mem};

use super::{Directory, Link};
use crate::layout::policy::{few, page_len};
use crate::layout::{Kind, Layout, Node, Page, Part};
use crate::{base_of, chunk_at, number_of, rarely};

/// Incoming values are merged with up to this many times as many. Among more, it is quicker to insert each.
const MERGE_RATIO: usize = 8;

/// Nodes that were taken out of a directory, ascending. Only `pop` leaves an empty one, at an end.
pub(crate) struct Owned<T>(VecDeque<Node<T>>);

impl<T> Owned<T> {
    pub(crate) fn count(&self) -> u64 {
        self.0.iter().map(|node| node.count() as u64).sum()
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Part<'_, &[T]>> {
        self.0.iter().flat_map(Node::lend)
    }

    pub(crate) fn into_nodes(self) -> impl Iterator<Item = Node<T>> {
        self.0.into_iter()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, from_back: bool) -> Option<(u64, T)> {
        loop {
            let node = if from_back { self.0.back_mut() } else { self.0.front_mut() }?;
            if let Some(entry) = node.pop(from_back) {
                return Some(entry);
            }
            rarely();
            self.pop_node(from_back);
        }
    }

    /// Takes the node at one end, if it has no more than `most` values.
    pub(crate) fn pop_node_within(&mut self, most: usize, from_back: bool) -> Option<Node<T>> {
        let count = if from_back { self.0.back() } else { self.0.front() }?.count();
        (count <= most).then(|| self.pop_node(from_back))?
    }

    #[inline(never)]
    fn pop_node(&mut self, from_back: bool) -> Option<Node<T>> {
        if from_back { self.0.pop_back() } else { self.0.pop_front() }
    }
}

impl<T> From<Owned<T>> for Directory<T> {
    fn from(nodes: Owned<T>) -> Self {
        let mut directory = Self::new();
        directory.reserve(nodes.0.len());
        nodes.into_nodes().for_each(|node| _ = directory.link(node));
        directory
    }
}

impl<T> Directory<T> {
    pub(crate) fn into_owned(mut self) -> Owned<T> {
        let mut nodes = VecDeque::with_capacity(self.held);
        self.unlink(self.order.all(), |node| nodes.push_back(node));
        Owned(nodes)
    }

    pub(crate) fn node_count(&self) -> usize {
        self.held
    }

    /// Whether there are values on both sides of an index.
    pub(crate) fn surrounds(&self, index: u64) -> bool {
        self.first().zip(self.last()).is_some_and(|(first, last)| self.index(first) < index && index < self.index(last))
    }

    /// Whether there is less to move below an index than above it. It costs by the lesser.
    pub(crate) fn has_less_below(&self, index: u64) -> bool {
        let Some((place, link)) = self.order.floor(number_of(index)) else { return true };
        let (mut below, mut above) = (self.order.all().start..place, self.order.after(place)..self.order.all().end);
        while !below.is_empty() && !above.is_empty() {
            (below.start, above.start) = (self.order.after(below.start), self.order.after(above.start));
        }
        let node = &self.table[link.slot];
        below.is_empty() && (!above.is_empty() || 2 * node.offsets_in(0..index).len() < node.offsets().len())
    }

    /// Takes out the values in a range of indices. Only those of the first and the last node may have to move.
    pub(crate) fn cut(&mut self, indices: Range<u64>) -> Owned<T> {
        let mut places = self.places(&indices);
        let (mut pieces, mut thinned) = ([None, None], [None; 2]);
        for is_last in [false, true] {
            if places.is_empty() {
                break;
            }
            let place = if is_last { self.order.before(places.end) } else { places.start };
            let node = &mut self.table[self.order.at(place).slot];
            if node.first_index() < indices.start || node.last_index() >= indices.end {
                let before = (node.key, node.count());
                pieces[usize::from(is_last)] = node.split_out(indices.clone());
                thinned[usize::from(is_last)] = (node.count() < before.1).then_some(before);
                places = if is_last { places.start..place } else { self.order.after(place)..places.end };
            }
        }
        let [first, last] = pieces;
        let mut nodes = Vec::from_iter(first);
        self.unlink(places, |node| nodes.push(node));
        nodes.extend(last);
        for (key, count_before) in thinned.into_iter().flatten() {
            self.tidy_at(key, count_before);
        }
        self.release_slots();
        Owned(nodes.into())
    }

    fn tidy_at(&mut self, key: u64, count_before: usize) {
        if let Some(slot) = self.find(key) {
            self.tidy(slot, count_before);
        }
    }

    /// Adds the values of a node, which may be a page of any length. Where an index has a value already, `clash` gets
    /// that one and the new one.
    pub(crate) fn absorb(&mut self, mut node: Node<T>, mut clash: impl FnMut(&mut T, T)) {
        node.key = number_of(node.first_index());
        let (count, chunks) = (node.count(), base_of(node.key)..chunk_at(node.last_index()).end);
        let mut held = 0;
        if self.order.last().is_some_and(|last| self.table[last.slot].last_index() >= chunks.start) {
            self.range(chunks.clone()).any(|part| {
                held += part.count();
                held > MERGE_RATIO * count
            });
        }
        if held == 0 {
            return match node.layout {
                Layout::Page(page) if page.len() > page_len::<T>() => self.link_carved(page),
                _ => self.link_and_tidy(node),
            };
        }
        let is_spread = self.find(node.key).is_some_and(|slot| self.table[slot].kind() == Kind::Spread);
        if held > MERGE_RATIO * count || count <= few::<T>() || is_spread && !node.is_page() {
            while let Some((index, value)) = node.pop(false) {
                match self.search(index) {
                    Ok(spot) => clash(self.value_mut(spot), value),
                    Err(found) => _ = self.insert(index, found, value),
                }
            }
            return;
        }
        let (mut old, mut merged) = (self.cut(chunks), Page::with_room(held + count, 0));
        let mut new = iter::from_fn(|| node.pop(false)).peekable();
        while let Some((index, mut value)) = old.pop(false) {
            while let Some((other, incoming)) = new.next_if(|&(other, _)| other <= index) {
                if other == index { clash(&mut value, incoming) } else { merged.push(other, incoming) }
            }
            merged.push(index, value);
        }
        merged.fill(new);
        self.link_carved(merged);
    }

    fn link_carved(&mut self, mut values: Page<T>) {
        while values.len() > 0 {
            self.link_and_tidy(values.carve());
        }
    }

    /// Adds a node whose chunks, and those between them, have no values here. Its key is that of its first chunk.
    pub(crate) fn link_between(&mut self, node: Node<T>) -> usize {
        let (key, end) = (node.key, node.last_index() + 1);
        // A page may reach across those chunks.
        let below = self.order.last().filter(|last| last.key < key);
        if let Some(Link { slot, .. }) = below.or_else(|| Some(self.order.floor(number_of(end - 1))?.1))
            && self.table[slot].last_index() >= end
        {
            if self.table[slot].first_index() >= end {
                self.rekey(slot, number_of(self.table[slot].first_index()));
            } else if let Some(upper) = self.table[slot].split_out(end..u64::MAX) {
                self.link(upper);
            }
        }
        self.link(node)
    }

    fn link_and_tidy(&mut self, node: Node<T>) {
        let (count, slot) = (node.count(), self.link_between(node));
        if count <= few::<T>() {
            self.tidy(slot, count);
        }
    }

    /// Lays the values out afresh, with no room to spare.
    pub(crate) fn shrink_to_fit(&mut self) {
        let mut thin = Page::new();
        for mut node in mem::replace(self, Self::new()).into_owned().into_nodes() {
            let stands_alone = !node.is_page() && node.count() > few::<T>();
            while !stands_alone && node.count() > 0 {
                thin.reserve_as_many();
                thin.fill(iter::from_fn(|| node.pop(false)));
            }
            while thin.len() > if stands_alone { 0 } else { 8 * few::<T>() } {
                self.link(thin.carve());
            }
            if stands_alone {
                node.shrink_to_fit();
                self.link(node);
            }
        }
        while thin.len() > 0 {
            self.link(thin.carve());
        }
    }
}
