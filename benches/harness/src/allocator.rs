//! The system allocator, with counters that run only inside [`weigh`]. A timed call pays for one load and branch.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};

use crate::protocol::Bytes;

static COUNTING: AtomicBool = AtomicBool::new(false);
// Signed, since a block from before the count may be freed during it.
static HELD: AtomicI64 = AtomicI64::new(0);
static PEAK: AtomicI64 = AtomicI64::new(0);
static ALLOCATED: AtomicI64 = AtomicI64::new(0);
static LARGEST_REALLOC: AtomicI64 = AtomicI64::new(0);

/// Runs `work`, and counts what every thread allocates meanwhile.
pub(crate) fn weigh<T>(work: impl FnOnce() -> T) -> (T, Bytes) {
    COUNTING.store(true, Relaxed);
    let result = work();
    COUNTING.store(false, Relaxed);
    let [held, peak, allocated, largest_realloc] =
        [&HELD, &PEAK, &ALLOCATED, &LARGEST_REALLOC].map(|counter| counter.swap(0, Relaxed).max(0) as u64);
    (result, Bytes { held, peak, allocated, largest_realloc })
}

#[inline]
fn resized(old: usize, new: usize) {
    #[cold]
    fn count(old: i64, new: i64) {
        let growth = new - old;
        PEAK.fetch_max(HELD.fetch_add(growth, Relaxed) + growth, Relaxed);
        ALLOCATED.fetch_add(growth.max(0), Relaxed);
        LARGEST_REALLOC.fetch_max(old.min(new), Relaxed);
    }
    if COUNTING.load(Relaxed) {
        count(old as i64, new as i64);
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method hands its arguments to `System` and returns its answer. Counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        resized(0, layout.size());
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        resized(0, layout.size());
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        resized(layout.size(), new_size);
        // SAFETY: as in `alloc`, and `block` came from `System`.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        resized(layout.size(), 0);
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
