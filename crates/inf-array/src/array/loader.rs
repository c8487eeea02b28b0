//! Adding many values at once. Those that ascend are gathered, and join the array as whole nodes.

use core::iter;

use crate::layout::Page;
use crate::layout::policy::few;
use crate::{InfArray, MAX_LEN, number_of};

/// With this many values gathered, those of whole chunks move on.
const BATCH: usize = 512;

/// What is gathered goes into the array when this is dropped, so a panic in the source of the values loses none.
pub(super) struct Loader<'a, T> {
    array: &'a mut InfArray<T>,
    gathered: Page<T>,
}

impl<'a, T> Loader<'a, T> {
    pub(super) fn new(array: &'a mut InfArray<T>) -> Self {
        Self { array, gathered: Page::new() }
    }

    /// Loads `first`, and then entries for as long as their indices ascend. Gives the entry that does not, if any.
    #[inline]
    #[track_caller]
    pub(super) fn load_ascending(
        &mut self,
        first: (u64, T),
        entries: &mut impl Iterator<Item = (u64, T)>,
    ) -> Option<(u64, T)> {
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
            while self.gathered.len() > 0 {
                let (index, value) = self.gathered.remove(0);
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
