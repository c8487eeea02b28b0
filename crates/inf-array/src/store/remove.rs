//! Removing a value, and what follows: freeing, merging and shrinking nodes.

use core::mem;

use super::{Spot, Store};
use crate::node::Node;
use crate::policy;

impl<T> Store<T> {
    #[inline]
    pub(super) fn remove_at(&mut self, spot: Spot) -> T {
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
        self.credit.earn(1);
        if self.directory.only().is_some_and(Node::is_reusable) {
            return;
        }
        let node = self.directory.node(seat);
        let count = node.count();
        let is_due = policy::is_due_to_look::<T>(count) && (count as u64) < self.count;
        if count == 0 || is_due && policy::may_merge::<T>(node.kind(), count) || node.is_slack() {
            self.tidy(seat, count + 1);
        }
    }

    /// Changes the nodes until a value can be removed cheaply, and removes it.
    #[cold]
    pub(super) fn remove_with_change(&mut self, mut spot: Spot) -> T {
        let index = self.item(spot).0;
        while !self.directory.node(spot.seat).can_remove(spot.offset) {
            self.ease(spot.seat, spot.offset);
            spot = self.search_anywhere(index).ok().expect("the value is still there");
        }
        self.remove_at(spot)
    }

    /// Frees, merges or shrinks a node that had `count_before` values, as is due.
    #[inline(never)]
    pub(super) fn tidy(&mut self, seat: usize, count_before: usize) {
        let node = self.directory.node(seat);
        self.credit.earn(node.count().abs_diff(count_before) as u64);
        let is_due_to_shrink = policy::is_thinned(node.count(), count_before, node.capacity()) || node.is_slack();
        if node.count() == 0 {
            self.directory.retire(seat);
        } else if let Some([low, high]) = self.pair_to_merge(seat) {
            let shape = self.directory.node(low).shape().and(self.directory.node(high).shape());
            let high = self.directory.unlink(high);
            let node = self.directory.node_mut(low);
            *node = Node::unite(policy::kind_at_rest::<T>(shape), shape, [mem::take(node), high]);
            self.directory.claim_home(low);
        } else if is_due_to_shrink {
            self.directory.node_mut(seat).shrink_to_fit();
            self.directory.claim_home(seat);
        }
        self.directory.release_seats();
    }

    /// A node and a neighbour, ascending, that are due to merge.
    fn pair_to_merge(&mut self, seat: usize) -> Option<[usize; 2]> {
        let node = self.directory.node(seat);
        if !policy::may_merge::<T>(node.kind(), node.count()) {
            return None;
        }
        let [below, above] = self.directory.neighbours(seat);
        [below.map(|below| [below, seat]), above.map(|above| [seat, above])].into_iter().flatten().find(|pair| {
            let [low, high] = pair.map(|seat| self.directory.node(seat));
            policy::merges::<T>([low.kind(), high.kind()], low.shape().and(high.shape()), &mut self.credit)
        })
    }
}
