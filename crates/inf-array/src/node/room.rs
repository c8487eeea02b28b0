//! Which side of a buffer shifts, and where it keeps its free slots.

use crate::index::End;
use crate::raw::Buffer;
use crate::tuning::{FAR_END_SHARE, NEAR_AN_END, few, shifted_side};

/// The side that an insert at `offset` shifts, if that has room. A few values shift either way.
#[inline]
pub(super) fn side_with_room<L: Copy, T>(buffer: &Buffer<L, T>, offset: usize) -> Option<End> {
    let (front, back) = (buffer.front_room() > 0, buffer.back_room() > 0);
    let side = match buffer.len() <= few::<T>() {
        true if front && (offset == 0 || !back) => End::Front,
        true => End::Back,
        false => shifted_side(Buffer::<L, T>::ENTRY_BYTES, offset, buffer.len().saturating_sub(offset)),
    };
    side.pick(front, back).then_some(side)
}

/// Whether an offset is so near an end that the next inserts are likely to be there too.
pub(super) fn is_at_an_end(offset: usize, len: usize) -> bool {
    offset.min(len - offset) <= len / NEAR_AN_END
}

/// How many of `free` slots go before the values. The side of an insert at `offset` gets at least one, and the other
/// side keeps some of what it has, so that inserts at alternate ends do not move everything each time.
pub(super) fn front_share<L: Copy, T>(buffer: &Buffer<L, T>, offset: usize, free: usize) -> usize {
    share(Buffer::<L, T>::ENTRY_BYTES, [buffer.front_room(), buffer.len(), buffer.back_room()], offset, free)
}

fn share(bytes: usize, [front_room, len, back_room]: [usize; 3], offset: usize, free: usize) -> usize {
    let side = |offset| shifted_side(bytes, offset, len - offset);
    // Inserts in the middle use the front as often as they choose that side.
    let fronts = || (1..8).filter(|eighth| side(len * eighth / 8) == End::Front).count() + 1;
    match (side(offset), is_at_an_end(offset, len)) {
        (End::Front, true) => free - back_room.min(free / FAR_END_SHARE),
        (End::Back, true) => front_room.min(free / FAR_END_SHARE),
        (End::Front, false) => (free * fronts()).div_ceil(8),
        (End::Back, false) => free * fronts() / 8,
    }
}
