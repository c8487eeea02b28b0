//! The calls of an engine whose items are a user's values.

use super::Engine;
use crate::storage::blocks::Blocks;
use crate::unwind::OnExit;

impl<V> Engine<V, Blocks<V>> {
    #[inline]
    pub(crate) fn peek(&self) -> Option<(u64, &V)> {
        if self.ring_is_next() {
            let key = self.window.min();
            Some((key, self.storage.first_in_ring(self.window.bucket(key))?))
        } else {
            self.levels.peek()
        }
    }

    /// Drops every value, even if one's `Drop` panics.
    pub(crate) fn clear(&mut self) {
        self.clear_with(|_, value| drop(value));
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        let mut engine = OnExit::new(self, |engine| {
            let held = engine.len();
            engine.levels.repair(&mut engine.storage, held)
        });
        let Self { storage, window, levels, taken, .. } = &mut **engine;
        // A value is uncounted before it is dropped, since that may panic.
        let mut keep = |key, value: &mut V| {
            let kept = keep(key, value);
            *taken = taken.wrapping_add(usize::from(!kept));
            kept
        };
        let mut next = window.first_key();
        while let Some(key) = next {
            next = window.key_after(key);
            storage.retain_in_ring(window.bucket(key), |value| keep(key, value), || window.vacate(key));
        }
        let mut unseen = 0;
        while let Some(bucket) = levels.occupied_from(unseen) {
            unseen = bucket + 1;
            storage.retain_in_level(bucket, &mut keep, || levels.vacate(bucket));
        }
        levels.retain_loose(keep);
    }
}
