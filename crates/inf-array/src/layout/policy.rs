//! Which layout a node gets, and how much room its buffer keeps.
//!
//! Every way back lies well clear of the way there, so inserting and removing at a threshold never converts twice.

use super::Kind;
use crate::raw::Buffer;
use crate::{CHUNK_LEN, position_of};

/// The most values in a page. Large values get smaller pages, since an insert shifts some of them.
pub(crate) const fn page_len<T>() -> usize {
    if size_of::<T>() <= 64 { 64 } else { 32 }
}

/// A chunk with this many values leaves its page, once that is full.
pub(crate) const fn fewest_alone<T>() -> usize {
    page_len::<T>() / 2
}

/// A node with no more values than this shares a page with a neighbour, if the two make at most three times as many.
pub(crate) const fn few<T>() -> usize {
    page_len::<T>() / 4
}

/// A buffer this small is not worth shrinking, and may be kept as the spare.
pub(super) const SMALL_BUFFER: usize = 32;

/// A spread chunk has at least this many values, and starts with twice as many.
const FEWEST_SPREAD: usize = CHUNK_LEN / 64;

/// A chunk with this many values is spread if nothing else spares it long shifts, whatever memory that takes.
pub(crate) const TOO_MANY_TO_SHIFT: usize = 2400;

/// The most values in a leaf of a book.
pub(super) const fn leaf_len<T>() -> usize {
    match size_of::<T>() {
        ..=16 => 128,
        17..=64 => 64,
        _ => 32,
    }
}

/// The most values that an insert or a removal should shift. Ids that come and go near the ends shift few.
pub(super) const fn longest_shift<T>() -> usize {
    match size_of::<T>() {
        ..=8 => TOO_MANY_TO_SHIFT / 2,
        size @ 9..=256 => 8192 / size,
        _ => 32,
    }
}

/// How many times the packed size a spread chunk may take: after a call that removed most of its values, when it grows,
/// and at any time.
pub(super) const WASTE_AFTER_THINNING: usize = 3;
const WASTE_ON_GROWTH: usize = 5;
pub(super) const MOST_WASTE: usize = 8;

/// The layout that some values are to get.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) kind: Kind,
    pub(super) shape: Shape,
    /// The capacity, if the layout has a slot for each position. The others get no room to spare.
    pub(super) slots: usize,
}

/// The number of some values of one chunk, and their lowest and highest index.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) count: usize,
    pub(super) first: u64,
    pub(super) last: u64,
}

impl Shape {
    pub(super) fn of_one(index: u64) -> Self {
        Self { count: 1, first: index, last: index }
    }

    /// With one more value.
    pub(super) fn with(self, index: u64) -> Self {
        Self { count: self.count + 1, first: self.first.min(index), last: self.last.max(index) }
    }

    /// The slots that a spread chunk needs.
    fn slots(self) -> usize {
        position_of(self.last) + 1
    }

    /// The slots that a spread chunk gets while it may grow.
    pub(super) fn roomy_slots(self) -> usize {
        self.slots().next_power_of_two()
    }

    /// The plan for values that are not about to change.
    pub(super) fn plan<T>(self) -> Plan {
        let is_dense = self.last - self.first < self.count as u64;
        let kind = if is_dense { Kind::Dense } else { self.kind_with_holes::<T>(self.slots()) };
        Plan { kind, shape: self, slots: self.slots() }
    }

    /// The plan for values that may grow, in a layout that is already chosen.
    pub(super) fn plan_as(self, kind: Kind) -> Plan {
        Plan { kind, shape: self, slots: self.roomy_slots() }
    }

    /// The plan for consecutive values that are about to get a hole between them.
    pub(super) fn plan_with_holes<T>(self) -> Plan {
        self.plan_as(self.kind_with_holes::<T>(self.slots()))
    }

    /// The plan for values with holes between them that are growing.
    pub(super) fn plan_for_growth<T>(self) -> Plan {
        self.plan_as(self.kind_with_holes::<T>(self.roomy_slots()))
    }

    /// The plan for values that change in the middle, and are too many to shift.
    pub(super) fn plan_without_shifts<T>(self) -> Plan {
        self.plan_as(if self.may_spread::<T>(self.roomy_slots()) { Kind::Spread } else { Kind::Book })
    }

    /// The layout for values that have or are about to get a hole between them. Until a spread chunk is 3/8 full, a
    /// packed one is quicker to scan.
    fn kind_with_holes<T>(self, slots: usize) -> Kind {
        if 8 * self.count >= 3 * slots && self.may_spread::<T>(slots) {
            Kind::Spread
        } else if self.count >= fewest_alone::<T>() {
            Kind::Packed
        } else {
            Kind::Page
        }
    }

    /// Whether a spread chunk would be no larger than a map, which takes about 15 bytes and 1.4 values for each.
    fn may_spread<T>(self, slots: usize) -> bool {
        let (count, slots, size) = (self.count as u64, slots as u64, size_of::<T>() as u64);
        self.count >= 2 * FEWEST_SPREAD && 10 * slots * size + 10 * CHUNK_LEN as u64 / 8 <= count * (14 * size + 150)
    }
}

/// Whether a spread chunk has too few values, or takes more than `times` what it would packed.
#[inline]
pub(super) fn wastes<T>(count: usize, slots: usize, times: usize) -> bool {
    let size = size_of::<T>() as u64;
    count < FEWEST_SPREAD || slots as u64 * size + CHUNK_LEN as u64 / 8 > (times * count) as u64 * (size + 2)
}

/// Whether a spread chunk is packed rather than grown. It must be well short of being spread again.
pub(super) fn packs_on_growth<T>(grown: Shape) -> bool {
    grown.count <= CHUNK_LEN / MOST_WASTE && wastes::<T>(grown.count, grown.roomy_slots(), WASTE_ON_GROWTH)
}

/// Whether values are worth gathering before they go in. A huge one is not, and would be copied on the stack too often.
pub(crate) const fn is_gathered<T>() -> bool {
    size_of::<T>() <= 4096
}

/// Whether a buffer of `count` values may gain or lose one at `offset`.
#[inline]
pub(super) fn may_shift<T>(count: usize, offset: usize) -> bool {
    offset.min(count - offset) <= longest_shift::<T>()
}

/// Whether the runs of a spread chunk average some 64 values or more, so that a scan does better by slices than by
/// bits.
pub(super) fn has_long_runs(count: usize, slots: usize) -> bool {
    (slots - count) * 64 <= slots
}

/// Makes room for an insert at `offset` in a buffer with keys, which has fewer than `limit` values. It grows by a
/// quarter, since most nodes of a sparse array stay near the size that they first reach.
pub(super) fn make_room<K: Copy, T>(buffer: &mut Buffer<K, T>, offset: usize, limit: usize) {
    let (len, mut capacity) = (buffer.len(), buffer.capacity());
    // A window that slides comes back for room again and again, so it gets more.
    let at_an_end = offset.min(len - offset) <= len / 16;
    if capacity - len <= if at_an_end { len / 2 } else { len / 8 } {
        let least = if offset == len { capacity.clamp(4, 32) } else { capacity.clamp(2, 8) };
        capacity = limit.min(capacity + least.max(capacity / 4));
    }
    buffer.reshape(capacity, front_share(buffer, offset, capacity - len, at_an_end));
}

/// How many of `free` slots go before the values. The side of an insert at `offset` gets at least one, and the other
/// side keeps some of what it has, so that inserts at alternate ends do not move everything each time.
pub(super) fn front_share<K: Copy, T>(buffer: &Buffer<K, T>, offset: usize, free: usize, at_an_end: bool) -> usize {
    // Inserts in the middle use the front as often as they choose that side.
    let fronts = (1..8).filter(|eighth| buffer.shifts_front(buffer.len() * eighth / 8)).count() + 1;
    match (buffer.shifts_front(offset), at_an_end) {
        (true, true) => free - buffer.back_room().min(free / 4),
        (false, true) => buffer.front_room().min(free / 4),
        (true, false) => (free * fronts).div_ceil(8),
        (false, false) => free * fronts / 8,
    }
}

/// Whether a buffer is mostly unused.
#[inline]
pub(super) fn is_slack(len: usize, capacity: usize) -> bool {
    3 * len < capacity && capacity > SMALL_BUFFER
}

/// Shrinks a buffer that is mostly unused, and leaves it room at both ends.
pub(super) fn release_slack<K: Copy, T>(buffer: &mut Buffer<K, T>) {
    if is_slack(buffer.len(), buffer.capacity()) {
        let free = buffer.len() / 2 + 2;
        buffer.reshape(buffer.len() + free, free / 2);
    }
}
