//! Every number that was chosen by measuring, with the benchmark rows that it is for. None changes what pops.

// The front

/// The pushes that a front takes beyond its length when it was filled (`hostile-orders`, bursts of 40).
pub(crate) const FRONT_ROOM: usize = 40;
/// The items that go from the heap to the front at once (`hostile-orders`).
pub(crate) const HEAP_BATCH: usize = 8;
/// In the counting sort, a slot with this many items is sorted in its turn (`wide-search`, grids). A power of two.
pub(crate) const CROWDED_SLOT: u8 = 8;

// The levels

/// With 8, the buckets' table would be too large for a queue of 1,000 entries (`wide/hold`).
pub(crate) const MAX_DIGIT_BITS: u32 = 7;

/// The most items of this size that go from the buckets to the front at once, in a queue of `held`. A long front makes
/// sorting cheaper, and the pushes that land in it dearer (`wide`).
#[inline]
pub(crate) fn bucket_batch(item_bytes: usize, held: usize) -> usize {
    (held / 8 + 40).min((4096 / item_bytes).max(16))
}

// The window

/// The widest window that a queue takes when it is given no span. Beyond it the levels are as fast, and smaller
/// (`replay`, Bremen).
pub(crate) const MAX_FOUND_WIDTH: usize = 1 << 16;
/// One word of the window's bitmap.
pub(crate) const MIN_FOUND_WIDTH: usize = 64;
/// This many entries are quick to keep sorted, so they get no window (`wide-memory/turned-over/16`).
pub(crate) const FEW_ENTRIES: usize = 16;
/// The misses in a row that a review looks at (`hostile/max-first`).
pub(crate) const SAMPLE: usize = 16;
/// The most misses between two samples (`wide`, where every push misses).
pub(crate) const LONGEST_WAIT: usize = 1024;
/// A larger queue leaves its window as it is, so that no push has to move much (`hostile/two-clusters`).
pub(crate) const MOST_EVICTED: usize = 1 << 16;
/// A window with more buckets than this for each entry is not worth its memory (`hold/1000/65536`).
pub(crate) const BUCKETS_PER_ENTRY: usize = 32;
/// A summary of up to this many words is quicker to scan than to summarise again (`hold`, span 65,536).
pub(crate) const SHORT_SUMMARY: usize = 16;
/// The most that a span and a bucket capacity reserve for values. With the widest ring it stays under 16 MiB.
pub(crate) const MAX_RESERVED_BYTES: usize = 4 << 20;

// The blocks

/// The slots in a block of the ring, a power of two. Longer blocks are quicker in crowded buckets (`hold`, span 64),
/// and waste more in those that hold one value.
pub(crate) const fn block_slots(slot_bytes: usize) -> u32 {
    match slot_bytes {
        ..=4 => 16,
        5..=16 => 8,
        17..=64 => 4,
        _ => 2,
    }
}

/// The blocks that a full pool adds. Growing by half keeps a queue of 4-byte values under 8 bytes an entry, which
/// doubling does not (`memory`). A short queue has a block for nearly each entry, and stays small by smaller steps.
pub(crate) const fn pool_growth(blocks: u32) -> u32 {
    1 + if blocks < 128 { blocks / 4 } else { blocks / 2 }
}
