//! What a layout must do. Each has a file that implements this trait, and nothing else knows how it holds its values.
//!
//! `base` is the first index of the node's chunk, and an index is one of that chunk. A page has any indices, and
//! ignores `base`. Only `retain` and `transform` run the user's code.

use core::ops::Range;

use super::policy::{self, Plan, Shape};
use super::sweep::{Stride, Update};
use super::{ExclusiveSheaf, Layout, SharedSheaf};
use crate::raw::Buffer;

/// What came of a step towards room for a value or for a hole.
pub(super) enum Room {
    /// The values have the offsets that they had.
    Made,
    /// They have others.
    Moved,
    /// They need another layout first.
    Convert(Plan),
}

pub(super) trait Contents<T>: Sized {
    /// Takes the ascending entries that a plan is for.
    fn collect(plan: Plan, entries: impl Iterator<Item = (u64, T)>) -> Self;

    /// As `collect`, with the first values of a buffer. It asks for each one's index at most once, in order.
    fn from_buffer<K: Copy>(plan: Plan, buffer: &mut Buffer<K, T>, index_of: impl Fn(K) -> u64) -> Self;

    /// Moves all values to another layout.
    fn convert(&mut self, base: u64, plan: Plan) -> Layout<T>;

    fn count(&self) -> usize;

    fn capacity(&self) -> usize;

    /// From the offset of the first value to that of the last.
    #[inline]
    fn offsets(&self) -> Range<usize> {
        0..self.count()
    }

    fn index_at(&self, base: u64, offset: usize) -> u64;

    fn value_at(&self, offset: usize) -> Option<&T>;

    fn value_at_mut(&mut self, offset: usize) -> Option<&mut T>;

    /// The offset of an index's value, or else where it would go.
    fn search(&self, index: u64) -> Result<usize, usize>;

    /// As `search`, for an index that may well lie at an end, as those of ascending builds and queues do.
    #[inline]
    fn search_from_ends(&self, index: u64) -> Result<usize, usize> {
        self.search(index)
    }

    fn lend(&self, base: u64) -> SharedSheaf<'_, T>;

    fn lend_mut(&mut self, base: u64) -> ExclusiveSheaf<'_, T>;

    /// Whether a new value can go at the offset that a search for `index` gave.
    fn has_room(&self, offset: usize, index: u64) -> bool;

    /// Takes a step towards room for `index` at `offset`. `grown` is the values' shape with the new one. `fills_up`
    /// tells that the chunk is likely to lose all its holes.
    fn make_room(&mut self, offset: usize, index: u64, grown: Shape, fills_up: bool) -> Room;

    /// Adds a value where `has_room` allows it.
    fn insert_at(&mut self, offset: usize, index: u64, value: T);

    /// Whether the values at `offsets` can leave, or the layout must change first.
    #[inline]
    fn can_split_out(&self, _offsets: Range<usize>) -> bool {
        true
    }

    /// As `can_split_out`, for one of many single removals.
    #[inline]
    fn can_remove(&self, offset: usize) -> bool {
        self.can_split_out(offset..offset + 1)
    }

    /// Does what is due before a removal that `can_remove` refused.
    fn allow_removal(&mut self, _offset: usize, shape: Shape) -> Room {
        Room::Convert(shape.plan_with_holes::<T>())
    }

    /// Takes a value, once `can_remove` or `allow_removal` has allowed it.
    fn remove_at(&mut self, offset: usize) -> T;

    /// Takes the value at one end of a node that is being used up, and is not searched again.
    fn pop_end(&mut self, base: u64, from_back: bool) -> Option<(u64, T)>;

    /// Moves out the values at `offsets`, if there are any, where `can_split_out` allows it.
    fn split_out(&mut self, base: u64, offsets: Range<usize>) -> Option<Layout<T>>;

    /// Drops the values at `offsets` that `keep` refuses. It may stop at one and give its offset, for the caller to
    /// remove.
    fn retain(&mut self, base: u64, offsets: Range<usize>, keep: impl FnMut(u64, &mut T) -> bool) -> Option<usize>;

    /// Updates one or more of a stride's slots, and moves it on past them.
    fn transform(&mut self, stride: &mut Stride<'_, T, impl Update<T>>);

    /// Whether most of its memory is unused.
    #[inline]
    fn is_slack(&self) -> bool {
        policy::is_slack(self.count(), self.capacity())
    }

    /// Gives memory back if most of it is unused, or returns `false` to have the values laid out afresh. The last call
    /// found `count_before` values.
    fn release_slack(&mut self, count_before: usize) -> bool;

    /// Gives back all spare room, or returns `false` if the values should rather follow the plan.
    fn fit(&mut self, plan: Plan) -> bool;

    /// Checks the layout's own invariants.
    #[cfg(test)]
    fn check(&self) {}
}
