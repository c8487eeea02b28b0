//! The calls of an engine whose keys are only hints. It opens no window, so every item passes through the front, where
//! its owner can sort it among those with the same key.

use super::Engine;
use crate::keyed::{End, Keyed};
use crate::levels::Levels;
use crate::storage::blocks::Blocks;
use core::iter;

impl<T> Engine<T, Blocks<T>> {
    #[inline]
    pub(crate) fn levels(&self) -> &Levels<T> {
        &self.levels
    }

    #[inline]
    pub(crate) fn front_mut(&mut self) -> &mut [Keyed<T>] {
        self.levels.front_mut()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub(crate) fn push_hinted(&mut self, key: u64, item: T) {
        self.push_to_levels(key, item);
        self.pushed = self.pushed.wrapping_add(1);
    }

    pub(crate) fn make_room_in_front(&mut self) {
        let held = self.len();
        self.levels.make_room_in_front(&mut self.storage, held);
    }

    /// Adds an item whose key is not above the limit to a front that has room. Gives its index there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push_hinted_to_front(&mut self, key: u64, item: T, end: End) -> usize {
        self.pushed = self.pushed.wrapping_add(1);
        self.levels.push_to_front(&mut self.storage, key, item, end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop_hinted(&mut self) -> Option<T> {
        let held = self.len();
        let (_, item) = self.levels.pop(&mut self.storage, held)?;
        self.taken = self.taken.wrapping_add(1);
        Some(item)
    }

    /// Pops the items that have the smallest key.
    pub(crate) fn pop_first_run(&mut self) -> impl Iterator<Item = T> {
        let key = self.levels.horizon();
        iter::from_fn(move || if self.levels.horizon() == key { self.pop_hinted() } else { None })
    }

    pub(crate) fn gather_first_run(&mut self) {
        let held = self.len();
        self.levels.gather_first_run(&mut self.storage, held);
    }

    /// Takes out the items in any order. The iterator must be run to its end.
    pub(crate) fn drain_hinted(&mut self) -> impl Iterator<Item = T> {
        iter::from_fn(|| {
            let taken = self.levels.take_any(&mut self.storage);
            if taken.is_none() {
                self.restart();
            }
            taken.map(|(_, item)| item)
        })
    }
}
