//! Taking out chosen values one at a time. The store is whole between any two, so its user may stop anywhere.

use super::{Spot, Store};
use crate::layout::Node;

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
        let index = loop {
            let index = Some(self.item(spot).0).filter(|&index| index <= last)?;
            if choose(index, self.value_mut(spot)) {
                break index;
            }
            spot = self.after(spot)?;
        };
        // The removal may move any value.
        let following = self.after(spot).map(|spot| self.item(spot).0);
        let value = self.remove_at(spot);
        *next = following.and_then(|index| self.search(index).ok());
        Some((index, value))
    }

    /// The value after another.
    #[inline]
    fn after(&self, Spot { slot, offset }: Spot) -> Option<Spot> {
        let node = self.directory.node(slot);
        if offset == node.end_offset(true) {
            return self.first_from(node.index_at(offset).checked_add(1)?);
        }
        let Node::Bitmap(bitmap) = node else { return Some(Spot { slot, offset: offset + 1 }) };
        Some(Spot { slot, offset: bitmap.slots.bits().first_one(offset + 1..node.offsets().end)? })
    }
}
