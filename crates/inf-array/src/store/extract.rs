//! Taking out chosen values one at a time. The store is whole between any two, so its user may stop anywhere.

use core::iter;

use super::{Spot, Store};
use crate::layout::Part;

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
            let node = self.directory.node_mut(spot.slot);
            let (offsets, node_last) = (node.offsets(), node.end_index(true));
            let mut rest = node.part_mut().split(spot.offset - offsets.start).1;
            let Some(index) = pop_through(&mut rest, |index, value| index > last || choose(index, value)) else {
                spot = self.first_from(node_last.checked_add(1)?)?;
                continue;
            };
            if index > last {
                return None;
            }
            spot.offset = offsets.end - rest.width() - 1;
            let following = rest.pop(false).map(|(index, _)| (index, rest.width()));
            let value = self.remove_at(spot);
            *next = (following.and_then(|(index, behind)| self.spot_if_unmoved(index, spot.slot, behind)))
                .or_else(|| self.first_from(index));
            return Some((index, value));
        }
    }

    /// The spot of an index's value, if that is still in a slot and has so many offsets `behind` it.
    #[inline]
    fn spot_if_unmoved(&self, index: u64, slot: usize, behind: usize) -> Option<Spot> {
        let node = self.directory.slots().get(slot)?;
        let offset = node.offsets().nth_back(behind)?;
        (node.index_at(offset) == index).then_some(Spot { slot, offset })
    }
}

/// Gives up a part's values through the first that `stops`, and gives the index of that.
///
/// The arms are alike so that each layout gets a loop of its own. Rows: `map-extract_if/1%/*`.
#[inline]
fn pop_through<T>(part: &mut Part<'_, &mut [T]>, mut stops: impl FnMut(u64, &mut T) -> bool) -> Option<u64> {
    let stop = |(index, value)| stops(index, value).then_some(index);
    match part {
        Part::Dense { .. } => iter::from_fn(|| part.pop(false)).find_map(stop),
        Part::Bitmap { .. } => iter::from_fn(|| part.pop(false)).find_map(stop),
        Part::Narrow { .. } => iter::from_fn(|| part.pop(false)).find_map(stop),
        Part::Wide { .. } => iter::from_fn(|| part.pop(false)).find_map(stop),
    }
}
