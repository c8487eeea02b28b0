//! The rules of the queue, written plainly on a map.

use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub(super) struct Command {
    /// Unique to the insert, so it also tells one winner from another.
    pub(super) value: usize,
    pub(super) start: u64,
    pub(super) timeout: Option<u8>,
}

impl Command {
    /// A timeout of a whole lap starts again on each lap.
    pub(super) fn ticks_left(self, now: u64) -> Option<i32> {
        let age = (now - self.start) as i32;
        self.timeout.map(|timeout| i32::from(timeout) - if timeout == u8::MAX { age % 256 } else { age })
    }

    /// As `ticks_left`, but `None` for a timeout of a whole lap, which no reading of the clock ends.
    pub(super) fn ticks_to_deadline(self, now: u64) -> Option<i32> {
        self.ticks_left(now).filter(|_| self.timeout != Some(u8::MAX)).map(|left| left + 1)
    }

    pub(super) fn is_valid(self, now: u64) -> bool {
        self.ticks_left(now).is_none_or(|left| left >= 0)
    }
}

#[derive(Default)]
pub(super) struct Model {
    pub(super) entries: BTreeMap<u8, Command>,
    pub(super) now: u64,
    pub(super) reported: Option<usize>,
}

impl Model {
    pub(super) fn valid(&self) -> impl Iterator<Item = (u8, Command)> {
        self.entries.iter().rev().map(|(&prio, &entry)| (prio, entry)).filter(|(_, entry)| entry.is_valid(self.now))
    }

    pub(super) fn prune(&mut self) {
        self.entries = self.valid().collect();
    }

    pub(super) fn insert(
        &mut self,
        capacity: usize,
        value: usize,
        prio: u8,
        timeout: Option<u8>,
    ) -> Result<Option<usize>, usize> {
        let needs_room = |model: &Self| !model.entries.contains_key(&prio) && model.entries.len() == capacity;
        if needs_room(self) {
            self.prune();
        }
        let mut leaving = prio;
        if needs_room(self) {
            let victim = self.entries.range(..prio).min_by_key(|&(&prio, entry)| (entry.timeout.is_none(), prio));
            leaving = *victim.ok_or(value)?.0;
        }
        let left = self.entries.remove(&leaving).filter(|entry| entry.is_valid(self.now));
        self.entries.insert(prio, Command { value, start: self.now, timeout });
        Ok(left.map(|entry| entry.value))
    }
}
