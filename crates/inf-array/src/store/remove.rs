//! Removing a value, and what follows: freeing, merging and shrinking nodes.

use core::mem;

use super::{Spot, Store};
use crate::index::CHUNK_LEN;
use crate::node::{Kind, Node};
use crate::tuning::{BUFFER_SLACK, SMALL_BUFFER, few, longest_shift};

impl<T> Store<T> {
    #[inline]
    pub(crate) fn remove_at(&mut self, spot: Spot) -> T {
        let node = self.directory.node_mut(spot.seat);
        if !node.can_remove(spot.offset) {
            return self.remove_with_change(spot);
        }
        let value = node.remove(spot.offset);
        self.note_removal(spot.seat);
        value
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_removal(&mut self, seat: usize) {
        self.count -= 1;
        if self.directory.only().is_some_and(Node::is_reusable) {
            return;
        }
        // A node that dwindles looks at its neighbours only now and then.
        let node = self.directory.node(seat);
        let count = node.count();
        let is_due = (count.is_multiple_of(2 * few::<T>()) || count.is_power_of_two()) && (count as u64) < self.count;
        if count == 0 || is_due && may_merge(node) || node.is_slack() {
            self.tidy(seat, count + 1);
        }
    }

    /// Changes the nodes until a value can be removed cheaply, and removes it.
    #[cold]
    pub(super) fn remove_with_change(&mut self, mut spot: Spot) -> T {
        let index = self.item(spot).0;
        while !self.directory.node(spot.seat).can_remove(spot.offset) {
            self.ease(spot.seat, spot.offset);
            spot = self.search(index).ok().expect("the value is still there");
        }
        self.remove_at(spot)
    }

    /// Frees, merges or shrinks a node that had `count_before` values, as is due.
    #[inline(never)]
    pub(super) fn tidy(&mut self, seat: usize, count_before: usize) {
        let node = self.directory.node(seat);
        let is_thinned = node.capacity() > SMALL_BUFFER && BUFFER_SLACK * node.count() < count_before;
        if node.count() == 0 {
            self.directory.retire(seat);
        } else if let Some([low, high]) = self.pair_to_merge(seat) {
            let shape = self.directory.node(low).shape().and(self.directory.node(high).shape());
            let high = self.directory.unlink(high);
            let node = self.directory.node_mut(low);
            *node = Node::unite(shape.kind_at_rest::<T>(), shape, [mem::take(node), high]);
            self.directory.claim_home(low);
        } else if is_thinned || node.is_slack() {
            self.directory.node_mut(seat).shrink_to_fit();
            self.directory.claim_home(seat);
        }
        self.directory.release_seats();
    }

    /// A node and a neighbour, ascending, that together are well short of being split.
    fn pair_to_merge(&self, seat: usize) -> Option<[usize; 2]> {
        if !may_merge(self.directory.node(seat)) {
            return None;
        }
        let [below, above] = self.directory.neighbours(seat);
        [below.map(|below| [below, seat]), above.map(|above| [seat, above])].into_iter().flatten().find(|pair| {
            let [low, high] = pair.map(|seat| self.directory.node(seat));
            let shape = low.shape().and(high.shape());
            // Values that span a quarter of their chunk are sure of a lookup table.
            shape.count <= 3 * few::<T>()
                || low.kind().is_sorted()
                    && high.kind().is_sorted()
                    && shape.is_in_one_chunk()
                    && shape.count <= longest_shift::<T>(shape.span() >= CHUNK_LEN / 4)
        })
    }
}

#[inline]
fn may_merge<T>(node: &Node<T>) -> bool {
    node.count() <= if node.kind() == Kind::Narrow { longest_shift::<T>(true) / 2 } else { few::<T>() }
}
