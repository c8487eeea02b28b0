//! Where a buffer keeps its free slots.

use crate::raw::Buffer;

/// Whether an offset is so near an end that the next inserts are likely to be there too.
pub(super) fn is_at_an_end(offset: usize, len: usize) -> bool {
    offset.min(len - offset) <= len / 16
}

/// How many of `free` slots go before the values. The side of an insert at `offset` gets at least one, and the other
/// side keeps some of what it has, so that inserts at alternate ends do not move everything each time.
pub(super) fn front_share<L: Copy, T>(buffer: &Buffer<L, T>, offset: usize, free: usize) -> usize {
    // Inserts in the middle use the front as often as they choose that side.
    let fronts = || (1..8).filter(|eighth| buffer.shifts_front(buffer.len() * eighth / 8)).count() + 1;
    match (buffer.shifts_front(offset), is_at_an_end(offset, buffer.len())) {
        (true, true) => free - buffer.back_room().min(free / 4),
        (false, true) => buffer.front_room().min(free / 4),
        (true, false) => (free * fronts()).div_ceil(8),
        (false, false) => free * fronts() / 8,
    }
}
