//! Every number that was chosen by measuring, with the benchmark rows that it is for. None changes what pops.

// Short queues

/// The most items of this size that a queue keeps in a sorted vector alone (`short/held`, 40 and 100 entries).
pub(crate) const fn most_short(item_bytes: usize) -> usize {
    items_in(2048, item_bytes, 16, 48)
}

/// The room that the vector starts with (`short/new`, 10 entries, and `short-memory`, 1 entry).
pub(crate) const fn first_short_capacity(item_bytes: usize) -> usize {
    items_in(256, item_bytes, 4, 32)
}

/// The items that stay in the front when a queue outgrows the vector. Most pushes that follow then only append
/// (`short/new`, 100 entries).
pub(crate) const KEPT_IN_FRONT: usize = 4;

const fn items_in(bytes: usize, item_bytes: usize, fewest: usize, most: usize) -> usize {
    match bytes / item_bytes {
        items if items < fewest => fewest,
        items if items > most => most,
        items => items,
    }
}

// The front

/// The pushes that a front takes beyond its length when it was filled (`hostile-orders`, bursts of 40).
pub(crate) const fn front_room(item_bytes: usize) -> usize {
    items_in(1280, item_bytes, 16, 40)
}

/// The items that go from the heap to the front at once (`hostile-orders`).
pub(crate) const HEAP_BATCH: usize = 8;
/// In the counting sort, a slot with this many items is sorted in its turn (`wide-search`, grids). A power of two.
pub(crate) const CROWDED_SLOT: u8 = 8;

// The overflow

/// With this many items of this size, buckets are faster than passes over all of them (`short`, 300 and 1,000 entries).
pub(crate) const fn most_in_overflow(item_bytes: usize) -> usize {
    items_in(12 << 10, item_bytes, 64, 512)
}

/// About this many items go to the front at once from an overflow of `held` (`short/held`, 100 and 300 entries).
#[inline]
pub(crate) fn overflow_batch(item_bytes: usize, held: usize) -> usize {
    held / 8 + front_room(item_bytes) * 3 / 5
}

/// An overflow that is longer when an id leaves it is emptied, so that the next id needs no search (`timers`).
pub(crate) const MOST_SEARCHED: usize = 32;

// The buckets

/// With 8, the buckets' table would be too large for a queue of 1,000 entries (`wide/hold`).
pub(crate) const MAX_DIGIT_BITS: u32 = 7;

/// The most items of this size that go from the buckets to the front at once, in a queue of `held`. A long front makes
/// sorting cheaper, and the pushes that land in it dearer (`wide`).
#[inline]
pub(crate) fn bucket_batch(item_bytes: usize, held: usize) -> usize {
    (held / 8 + front_room(item_bytes)).min((4096 / item_bytes).max(16))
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
/// The most misses between two samples (`wide`, where every push misses). A queue with no span waits as long for its
/// first window (`short/new`, 1,000 small integers).
pub(crate) const LONGEST_WAIT: usize = 1024;
/// A queue with no span earns this many buckets with each push (`short-memory`, 1,000 entries).
pub(crate) const BUCKETS_PER_PUSH: usize = 2;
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

// The links

/// `iter` tries every id in turn while at least one in this many is queued (`visit`).
pub(crate) const LINKS_PER_SCANNED_ID: usize = 32;

// `BucketHeap`

/// A run of up to this many items is sorted by insertion (`heap/16-hints`).
pub(crate) const MOST_INSERTED: usize = 20;
/// Only a long run makes a front this long. A push that would go deeper into it goes to the plain heap (`heap/ties`).
pub(crate) const LONG_RUN: usize = 192;
/// Items that arrived at once move to the engine when one in this many has been popped (`heap-calls/collect`).
pub(crate) const POPS_BEFORE_MOVING: usize = 8;
/// Fewer items than this gain too little by that move (`heap-calls/collect`).
pub(crate) const FEWEST_MOVED: usize = 1024;
