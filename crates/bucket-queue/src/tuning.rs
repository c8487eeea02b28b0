//! Every number that was chosen by measuring, with the benchmark rows that it is for. None changes what pops, but for
//! the order of equal items in a `BucketHeap`.

/// The capacity after this one, for a bucket of `BucketHeap` or a reserve in the levels (`heap/new`, `memory`).
pub(crate) const fn grown(capacity: usize) -> usize {
    capacity.saturating_add(capacity / 2)
}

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
    match bytes.checked_div(item_bytes) {
        Some(items) if items < fewest => fewest,
        Some(items) if items < most => items,
        _ => most,
    }
}

// The front

/// The pushes that a front takes beyond its length when it was filled (`hostile-orders`, bursts of 40).
pub(crate) const fn front_room(item_bytes: usize) -> usize {
    items_in(1280, item_bytes, 16, 40)
}

/// The items that go from the backlog to the front at once (`hostile-orders`).
pub(crate) const BACKLOG_BATCH: usize = 8;
/// In the counting sort, a slot with this many items is sorted in its turn (`wide-search`, grids). A power of two.
pub(crate) const CROWDED_SLOT: u8 = 8;

/// The counting sort has two to four slots for each item (`wide/hold`). This is the logarithm of their number.
#[inline]
pub(crate) const fn counting_sort_bits(len: usize) -> u32 {
    (len | 8).ilog2() + 2
}

/// A vector with more room than this had it reserved, and hands it to the buckets when it becomes a front.
pub(crate) const LARGEST_FRONT: usize = 512;

// The overflow

/// With this many items of this size, buckets are faster than passes over all of them (`short`, 300 and 1,000 entries).
pub(crate) const fn most_in_overflow(item_bytes: usize) -> usize {
    items_in(12 << 10, item_bytes, 64, 512)
}

/// About this many items go to the front at once from an overflow of `len` (`short/held`, 100 and 300 entries).
#[inline]
pub(crate) fn overflow_batch(item_bytes: usize, len: usize) -> usize {
    len / 8 + front_room(item_bytes) * 3 / 5
}

/// The limits that are tried in turn for a batch, from a sample of the overflow's keys (`short/held`).
pub(crate) const OVERFLOW_LIMITS: usize = 4;

/// A limit that gives more items than this is passed over (`short/held`).
#[inline]
pub(crate) const fn largest_overflow_batch(wanted: usize) -> usize {
    2 * wanted
}

/// An overflow that is longer when an id leaves it is emptied, so that the next id needs no search (`timers`).
pub(crate) const MOST_SEARCHED: usize = 32;

// The buckets

/// With 8, the buckets' table would be too large for a queue of 1,000 entries (`wide/hold`).
pub(crate) const MAX_DIGIT_BITS: u32 = 7;

/// The most items of this size that go from the buckets to the front at once, in a queue of `len`. A long front makes
/// sorting cheaper, and the pushes that land in it dearer (`wide`).
#[inline]
pub(crate) fn bucket_batch(item_bytes: usize, len: usize) -> usize {
    (len / 8 + front_room(item_bytes)).min((4096 / item_bytes).max(16))
}

/// Further buckets are taken until a batch has this many items, since a sort has a fixed cost too (`wide`).
#[inline]
pub(crate) const fn fewest_in_batch(most: usize) -> usize {
    most / 3
}

/// The items that each bucket of a new digit should get (`wide/hold`).
pub(crate) const fn wanted_bucket_len(batch: usize) -> usize {
    batch / 2
}

/// The items that a new digit is made for. A bucket that holds most of a queue of `len` also gets most of the pushes to
/// come (`wide/hold`).
pub(crate) const fn expected_in_bucket(items: usize, len: usize) -> usize {
    if items > len / 2 { 4 * items } else { items }
}

/// The base is lowered once one item in this many was pushed below it (`hostile-orders`).
pub(crate) const ITEMS_PER_STRAY: usize = 4;

// The window

/// The widest window that a queue takes when it is given no span. Beyond it the levels are as fast, and smaller
/// (`replay`, Bremen).
const MAX_FOUND_WIDTH: usize = 1 << 16;
/// One word of the window's bitmap.
pub(crate) const MIN_FOUND_WIDTH: usize = 64;

/// The widest window for a queue without a span. It grows with the cube, so that a short queue stays small
/// (`short-memory`).
pub(crate) fn earned_width(entries: usize) -> usize {
    1 << (entries.min(1000).pow(3) / 512).clamp(MIN_FOUND_WIDTH, MAX_FOUND_WIDTH).ilog2()
}

/// This many entries are quick to keep sorted, so they get no window (`wide-memory/turned-over/16`).
pub(crate) const FEW_ENTRIES: usize = 16;
/// The misses in a row that a review looks at (`hostile/max-first`).
pub(crate) const SAMPLE: usize = 16;
/// A window opens or widens if it could cover this many of them (`replay`, Bremen).
pub(crate) const NEAR_IN_SAMPLE: usize = SAMPLE * 7 / 8;
/// A window that misses one push in this many closes (`hostile`).
pub(crate) const PUSHES_PER_MISS: usize = 4;
/// The most misses between two samples (`wide`, where every push misses). A queue with no span waits as long for its
/// first window (`short/new`, 1,000 small integers).
pub(crate) const LONGEST_WAIT: usize = 1024;
/// The misses before the first sample after a window has closed.
pub(crate) const WAIT_AFTER_CLOSING: usize = LONGEST_WAIT / 4;

/// The misses before the next sample, after one that changed nothing.
pub(crate) fn next_wait(wait: usize) -> usize {
    (2 * wait + 4).min(LONGEST_WAIT)
}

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

/// Up to this many items are only kept sorted (`heap/new`, 10 items, and `heap-calls/best-first-and-clear`).
pub(crate) const TINY_HEAP: usize = 12;
/// The items that the first front takes before it spills (`workloads/given-up`).
pub(crate) const FIRST_FRONT: usize = 24;
/// The items that stay in a front that spills. Most pushes that follow then only append (`workloads/nearest`).
pub(crate) const KEPT_AT_SPILL: usize = 4;
/// The most items with several hints that are sorted into the front at once. 64 lost (`workloads`).
pub(crate) const BATCH: usize = crate::raw::transfer::MAX_RANKED;
/// The pushes that the front takes after it was filled (`workloads/a-star`).
pub(crate) const FRONT_SLACK: usize = 12;
/// A longer front holds a run. It is never spilled, and a push seldom goes deeper into it than this.
pub(crate) const LONG_FRONT: usize = BATCH + FRONT_SLACK;
/// The pushes that may go deeper, before the front becomes a binary heap (`workloads/a-star/two-keys`).
pub(crate) const DEEP_PUSHES: u32 = 16;
/// Up to this many items of a run are sorted by insertion (`heap/16-hints`).
pub(crate) const MOST_INSERTED: usize = 12;

/// The longest run that is sorted, once `served` items have gone to the front. A longer one becomes a binary heap,
/// since few of its items may ever be popped (`heap-calls/two-costs-and-pop-10`).
#[inline]
pub(crate) const fn most_sorted(served: usize) -> usize {
    served.saturating_mul(4).saturating_add(LONG_FRONT)
}

/// The pushes with other hints that a binary heap of `len` items takes before all go back to the buckets
/// (`workloads/a-star/two-keys`).
#[inline]
pub(crate) const fn most_strays(len: usize) -> usize {
    len / 2 + FRONT_SLACK
}

/// The most buckets, a multiple of 4. With 32, their table is too large for glibc's quickest bins
/// (`workloads/nearest`).
pub(crate) const STACK_DEPTH: usize = 28;
/// A longer bucket gets a pivot from nine items and not three, and is never split in vain (`workloads/hold`).
pub(crate) const LARGE_BUCKET: usize = 256;
/// A longer bucket gives up about its top third and not half, which takes less new memory (`workloads/hold`).
pub(crate) const HUGE_BUCKET: usize = 2048;
/// A split is in vain if one side gets under one item in this many.
pub(crate) const LOPSIDED: usize = 32;

/// The room that a bucket is given before it gets its share of `len` items (`heap/new`).
#[inline]
pub(crate) fn room_for_split(len: usize) -> usize {
    if len > HUGE_BUCKET { len / 8 * 3 } else { len.min(len / 8 * 5 + 64) }
}

/// The room that the front starts with, so that one item takes at most 256 bytes (`short/new`).
pub(crate) const fn first_front_capacity(item_bytes: usize) -> usize {
    items_in(256, item_bytes, 1, 64)
}

/// The room that a bucket starts with, and that the front grows to next (`workloads/nearest`).
pub(crate) const fn first_bucket_capacity(item_bytes: usize) -> usize {
    items_in(1024, item_bytes, 1, 64)
}

/// The most bytes that a heap of this capacity keeps. Less would make it shrink and grow its buckets more often
/// (`workloads/hold`).
pub(crate) const fn memory_budget(capacity: usize, item_bytes: usize) -> usize {
    let bytes = capacity.saturating_mul(item_bytes);
    if capacity < 10_000 { (bytes / 2).saturating_mul(7).saturating_add(2048) } else { bytes.saturating_mul(2) }
}

/// The room that a bucket keeps when it gives back memory. It must be well under the budget.
pub(crate) const fn trimmed_capacity(len: usize) -> usize {
    len.saturating_add(len / 4)
}

/// The room that a bucket keeps in `shrink_to_fit`. With none, a large one could be copied for each push that follows
/// such a call.
pub(crate) const fn fitted_capacity(len: usize) -> usize {
    len.saturating_add(len / 64)
}
