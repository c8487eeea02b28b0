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
            self.heap.get(0)
        }
    }

    /// Drops every value, even if one's `Drop` panics.
    pub(crate) fn clear(&mut self) {
        self.clear_with(|_, value| drop(value));
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(u64, &mut V) -> bool) {
        let mut engine = OnExit::new(self, |engine| engine.heap.repair(&mut engine.storage));
        let Self { storage, window, heap, len, .. } = &mut **engine;
        // A value is uncounted before it is dropped, since that may panic.
        let mut keep = |key, value: &mut V| {
            let kept = keep(key, value);
            *len -= usize::from(!kept);
            kept
        };
        let mut next = window.first_key();
        while let Some(key) = next {
            next = window.key_after(key);
            storage.retain_in_ring(window.bucket(key), |value| keep(key, value), || window.vacate(key));
        }
        heap.retain(keep);
    }
}
