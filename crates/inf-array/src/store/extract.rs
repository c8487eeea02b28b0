//! Taking out chosen values one at a time. The store is whole between any two, so its user may stop anywhere.

use core::iter;

use super::{Spot, Store};
use crate::index::End;

impl<T> Store<T> {
    /// Shows `choose` the values from `next` through the index `last`, and takes out the first that it accepts.
    ///
    /// `next` then is the spot of the value after that. It is `None` at the end, and after a panic in `choose`.
    #[inline]
    pub(crate) fn extract(
        &mut self,
        next: &mut Option<Spot>,
        last: u64,
        mut choose: impl FnMut(u64, &mut T) -> bool,
    ) -> Option<(u64, T)> {
        let mut spot = next.take()?;
        loop {
            let node = self.directory.node_mut(spot.seat);
            let (offsets, node_last) = (node.offsets(), node.end_index(End::Back));
            let mut rest = node.part_mut().take_at(spot.offset..offsets.end);
            let stop = |(index, value)| (index > last || choose(index, value)).then_some(index);
            let Some(index) = iter::from_fn(|| rest.pop_first()).find_map(stop) else {
                spot = self.first_from(node_last.checked_add(1)?)?;
                continue;
            };
            if index > last {
                return None;
            }
            spot.offset = rest.offsets().start - 1;
            let following = rest.pop(End::Front).map(|(index, _)| (index, rest.width()));
            let value = self.remove_at(spot);
            *next = (following.and_then(|(index, behind)| self.spot_if_unmoved(index, spot.seat, behind)))
                .or_else(|| self.first_from(index));
            return Some((index, value));
        }
    }

    /// The spot of an index's value, if that is still in a seat and has so many offsets `behind` it.
    #[inline]
    fn spot_if_unmoved(&self, index: u64, seat: usize, behind: usize) -> Option<Spot> {
        let node = self.directory.seats().get(seat)?;
        let offset = node.offsets().nth_back(behind)?;
        (node.index_at(offset) == index).then_some(Spot { seat, offset })
    }
}
