//! Splitting and merging nodes as single values come and go.

use super::{Directory, Link, Spot};
use crate::layout::policy::{few, fewest_alone, page_len};
use crate::layout::{Kind, Layout, Node};
use crate::number_of;

impl<T> Directory<T> {
    /// Adds a value at a new index, for which a search gave `found`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn insert(&mut self, index: u64, found: Option<Spot>, value: T) -> Spot {
        let spot = match found {
            Some(spot) if self.table[spot.slot].has_room(spot.offset, index) => spot,
            _ => self.make_room(index, found),
        };
        self.table[spot.slot].insert(spot.offset, index, value);
        self.recent = spot.slot;
        spot
    }

    #[inline(never)]
    fn make_room(&mut self, index: u64, mut found: Option<Spot>) -> Spot {
        let number = number_of(index);
        loop {
            // A full page has no claim on a chunk past its last.
            let is_apt = |node: &Node<T>| !is_full_page(node) || number <= number_of(node.last_index());
            let mut slot = found.map(|spot| spot.slot).filter(|&slot| is_apt(&self.table[slot])).unwrap_or_else(|| {
                found = None;
                self.host(index)
            });
            let offset = found.map_or_else(|| self.offset_for(slot, index), |spot| spot.offset);
            if is_full_page(&self.table[slot]) {
                self.split_page(slot, offset);
                found = self.search(index).err().flatten();
                continue;
            }
            if self.table[slot].has_room(offset, index) {
                return Spot { slot, offset };
            }
            let follows_full_chunk = self.table[slot].kind() == Kind::Dense && number > 0 && self.is_full(number - 1);
            let offset = self.table[slot].make_room(offset, index, follows_full_chunk);
            slot = self.claim_home(slot);
            found = Some(Spot { slot, offset });
        }
    }

    fn offset_for(&self, slot: usize, index: u64) -> usize {
        self.table[slot].search(index).expect_err("the index is new")
    }

    /// Finds a node for the first value of a chunk that no page before it can take. That is the page after it, or a
    /// neighbour with few values that becomes a page, or else a new node.
    fn host(&mut self, index: u64) -> usize {
        let number = number_of(index);
        let can_share = |link: &Link| {
            let node = &self.table[link.slot];
            if node.is_page() { !is_full_page(node) } else { node.count() <= few::<T>() }
        };
        let [below, above] = self.order.around(number);
        let Some(Link { key, slot }) = above.filter(can_share).or(below.filter(can_share)) else {
            let node = Node::for_index(index, self.spare.take());
            return self.link(node);
        };
        if !self.table[slot].is_page() {
            self.table[slot].merge_into_page(None);
        }
        if number < key {
            self.rekey(slot, number);
        }
        slot
    }

    /// Splits a full page that is to get a value at `offset`. Appending leaves the page nearly full. A chunk that takes
    /// up half of it gets a node of its own.
    fn split_page(&mut self, slot: usize, offset: usize) {
        let Layout::Page(page) = &self.table[slot].layout else { unreachable!("only a page is split") };
        let chunk = page.chunk_around(if offset == page.len() { offset - 1 } else { page.len() / 2 });
        let (start, end) = (page.keys()[chunk.start], page.keys()[chunk.end - 1] + 1);
        if chunk.len() < fewest_alone::<T>() {
            let upper = self.table[slot].split_out(start..u64::MAX);
            upper.into_iter().for_each(|upper| _ = self.link(upper));
            return;
        }
        let others = [self.table[slot].split_out(0..start), self.table[slot].split_out(end..u64::MAX)];
        self.rekey(slot, number_of(start));
        self.table[slot].shrink_to_fit();
        self.claim_home(slot);
        others.into_iter().flatten().for_each(|other| _ = self.link(other));
    }

    /// Takes the value at a spot.
    #[inline]
    pub(crate) fn remove(&mut self, Spot { slot, offset }: Spot) -> T {
        let node = &mut self.table[slot];
        let value = node.remove(offset);
        let count = node.count();
        // A node that dwindles looks at its neighbours only each time that it has halved.
        if count <= few::<T>() && count & count.wrapping_sub(1) == 0 || node.is_slack() {
            self.tidy(slot, count + 1);
        }
        value
    }

    /// Frees, merges or shrinks a node that had `count_before` values, as is due.
    #[inline(never)]
    pub(crate) fn tidy(&mut self, slot: usize, count_before: usize) {
        let (key, count) = (self.table[slot].key, self.table[slot].count());
        let fits = |link: &Link| count + self.table[link.slot].count() <= 3 * few::<T>();
        if count == 0 {
            self.spare = self.unlink_one(slot).and_then(Node::into_spare).or(self.spare.take());
        } else if count <= few::<T>()
            && let Some(other) = self.order.around(key).into_iter().flatten().find(fits)
        {
            let (lower, upper) = if other.key < key { (other.slot, slot) } else { (slot, other.slot) };
            let upper = self.unlink_one(upper);
            self.table[lower].merge_into_page(upper);
        } else {
            self.table[slot].release_slack(count_before);
        }
        self.release_slots();
    }
}

fn is_full_page<T>(node: &Node<T>) -> bool {
    node.is_page() && node.count() >= page_len::<T>()
}
