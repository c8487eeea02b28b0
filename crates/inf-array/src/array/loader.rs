//! Adding many values at once. Those that ascend are gathered, and join the array as whole nodes.

use alloc::vec::Vec;
use core::{iter, mem};

use crate::layout::Page;
use crate::layout::policy::few;
use crate::{InfArray, MAX_LEN, number_of};

/// With this many values gathered, those of whole chunks move on.
const BATCH: usize = 512;

impl<T> InfArray<T> {
    #[track_caller]
    pub(super) fn load(&mut self, mut entries: impl Iterator<Item = (u64, T)>) {
        let (mut next, mut loader) = (entries.next(), Loader::new(self));
        while let Some(first) = next {
            next = loader.load_ascending(first, &mut entries);
        }
    }

    /// As `load`, for a new array. Once the order breaks, it sorts batches whose size follows the array's.
    #[track_caller]
    pub(super) fn load_sorting(&mut self, mut entries: impl Iterator<Item = (u64, T)>) {
        let Some(first) = entries.next() else { return };
        let Some(out_of_order) = Loader::new(self).load_ascending(first, &mut entries) else { return };
        let (mut entries, mut batch) = (entries.fuse(), Vec::from([out_of_order]));
        loop {
            batch.extend(entries.by_ref().take(BATCH.max((self.count() / 4) as usize)));
            if batch.is_empty() {
                return self.shrink_to_fit();
            }
            batch.sort_by_key(|&(index, _)| index);
            // Of two values for one index, the later takes the place that is kept.
            batch.dedup_by(|later, kept| (later.0 == kept.0).then(|| mem::swap(later, kept)).is_some());
            self.load(batch.drain(..));
        }
    }
}

/// What is gathered goes into the array when this is dropped, so a panic in the source of the values loses none.
struct Loader<'a, T> {
    array: &'a mut InfArray<T>,
    gathered: Page<T>,
}

impl<'a, T> Loader<'a, T> {
    fn new(array: &'a mut InfArray<T>) -> Self {
        Self { array, gathered: Page::new() }
    }

    /// Loads `first`, and then entries for as long as their indices ascend. Gives the entry that does not, if any.
    #[inline]
    #[track_caller]
    fn load_ascending(&mut self, first: (u64, T), entries: &mut impl Iterator<Item = (u64, T)>) -> Option<(u64, T)> {
        self.flush();
        let (mut last, mut stopped) = (first.0, None);
        if last == MAX_LEN {
            super::too_long();
        }
        self.gathered.reserve_as_many();
        self.gathered.push(first.0, first.1);
        while stopped.is_none() {
            self.pass_on_whole_chunks();
            self.gathered.reserve_as_many();
            self.gathered.fill(iter::from_fn(|| match entries.next() {
                Some((index, value)) if last < index && index < MAX_LEN => {
                    last = index;
                    Some((index, value))
                }
                other => {
                    stopped = Some(other);
                    None
                }
            }));
        }
        stopped.flatten()
    }

    #[inline(never)]
    fn pass_on_whole_chunks(&mut self) {
        if self.gathered.len() >= BATCH {
            while let [first, .., last] = *self.gathered.keys()
                && self.gathered.len() > BATCH / 4
                && number_of(first) < number_of(last)
            {
                self.array.absorb(self.gathered.carve());
            }
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        if self.gathered.len() <= few::<T>() {
            while let Some((index, value)) = self.gathered.pop(false) {
                self.array.insert(index, value);
            }
        }
        while self.gathered.len() > 0 {
            self.array.absorb(self.gathered.carve());
        }
    }
}

impl<T> Drop for Loader<'_, T> {
    fn drop(&mut self) {
        self.flush();
    }
}
