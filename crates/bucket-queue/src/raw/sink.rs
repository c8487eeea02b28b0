//! One step of an insertion sort whose comparisons are a user's code.

use crate::unwind::OnExit;
use core::mem::ManuallyDrop;

/// Moves the last item down, below each that it `passes`. Those must be the last ones. If they are not, or if `passes`
/// panics, the items end in some order.
#[inline]
pub(crate) fn sink_last<T>(items: &mut [T], passes: impl Fn(&T, &T) -> bool) {
    let Some(last) = items.len().checked_sub(1) else { return };
    let start = items.as_mut_ptr();
    // SAFETY: every place but the hole has an item, and the hole stays in the slice. It is filled on any way out.
    unsafe {
        let moving = ManuallyDrop::new(start.add(last).read());
        let mut hole = OnExit::new(last, |hole| start.add(*hole).copy_from_nonoverlapping(&*moving, 1));
        // Steps of four keep the comparisons few in a long run.
        while *hole >= 4 && passes(&moving, &*start.add(*hole - 4)) {
            start.add(*hole - 3).copy_from(start.add(*hole - 4), 4);
            *hole -= 4;
        }
        while *hole >= 1 && passes(&moving, &*start.add(*hole - 1)) {
            start.add(*hole).copy_from_nonoverlapping(start.add(*hole - 1), 1);
            *hole -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::sink_last;
    use alloc::{boxed::Box, vec::Vec};
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    #[test]
    fn every_item_stays_once_whichever_comparison_panics() {
        for (len, fatal) in (0..12).flat_map(|len| (0..12).map(move |fatal| (len, fatal))) {
            let mut items = Vec::from_iter((0..len).map(|item| Vec::from([item])));
            let passes = |_: &_, other: &Vec<i32>| other[0] != fatal || resume_unwind(Box::new(()));
            _ = catch_unwind(AssertUnwindSafe(|| sink_last(&mut items, passes)));
            items.sort_unstable();
            assert!(items.into_iter().flatten().eq(0..len));
        }
    }
}
