//! The calls of an engine whose items are ids, which can be found and taken out wherever they are.

use super::{Engine, Iter};
use crate::storage::links::{Bucket, Emptied, Id, Links, Place};
use crate::tuning::LINKS_PER_SCANNED_ID;
use alloc::vec::Vec;

impl Engine<Id, Links> {
    #[inline]
    pub(crate) fn key(&self, id: usize) -> Option<u64> {
        self.storage.key(id)
    }

    #[inline]
    pub(crate) fn peek(&self) -> Option<(u64, Id)> {
        if self.ring_is_next() {
            let key = self.window.min();
            Some((key, self.storage.first_in_ring(self.window.bucket(key))?))
        } else {
            self.levels.peek().map(|(key, &id)| (key, id))
        }
    }

    pub(crate) fn ids(&self) -> Ids<'_> {
        if self.storage.id_count() / LINKS_PER_SCANNED_ID <= self.len() {
            Ids::ByNumber { links: &self.storage, next: 0, left: self.len() }
        } else {
            Ids::ByBucket(self.iter())
        }
    }

    /// Every id that is here, and perhaps a few times as many that are not. It borrows nothing, so ids may leave
    /// meanwhile.
    pub(crate) fn likely_ids(&self) -> impl Iterator<Item = usize> + use<> {
        let (scanned, listed) = match self.ids() {
            Ids::ByNumber { links, .. } => (links.id_count(), Vec::new()),
            Ids::ByBucket(ids) => (0, Vec::from_iter(ids.map(|(_, &id)| id as usize))),
        };
        (0..scanned).chain(listed)
    }

    /// Adds an id that is absent or was just lifted. It must not be above `MAX_ID`.
    #[inline(always)]
    pub(crate) fn insert(&mut self, key: u64, id: usize) {
        let id = self.storage.reserve(id);
        self.push(key, id);
    }

    /// Moves an id if it is there, and gives its old key.
    #[inline(always)]
    pub(crate) fn change(&mut self, key: u64, id: usize) -> Option<u64> {
        let old = self.lift(id)?;
        self.push(key, id as Id);
        Some(old)
    }

    #[inline(always)]
    pub(crate) fn remove_first(&mut self) -> Option<(u64, Id)> {
        let (key, id) = self.pop()?;
        self.storage.note_absent(id);
        Some((key, id))
    }

    /// Takes out an id, if it is there, and gives its key.
    #[inline(always)]
    pub(crate) fn remove(&mut self, id: usize) -> Option<u64> {
        let key = self.lift(id)?;
        self.storage.note_absent(id as Id);
        Some(key)
    }

    /// Takes an id out of its place, if it has one, and gives its key. It must then be pushed or noted as absent.
    #[inline(always)]
    pub(crate) fn lift(&mut self, id: usize) -> Option<u64> {
        let (key, place) = self.storage.find(id)?;
        match place {
            Place::Bucket => match self.storage.unlink(id as Id, self.window.bucket(key)) {
                Some(Emptied::InRing) => self.window.vacate(key),
                Some(Emptied::InLevels(bucket)) => self.levels.vacate(bucket),
                None => {}
            },
            Place::List => self.levels.remove_from_list(&mut self.storage, key, &(id as Id)),
            Place::Backlog { position } => self.levels.remove_from_backlog(&mut self.storage, position),
        }
        self.levels.tally.take(1);
        Some(key)
    }

    /// Fills a new engine with different ids, so that equal keys pop as they stand in `ids`.
    #[cfg(feature = "serde")]
    pub(crate) fn load_ids(&mut self, ids: Vec<(u64, Id)>) {
        if let Some(largest) = ids.iter().map(|&(_, id)| id).max() {
            self.storage.reserve(largest as usize);
        }
        self.load(ids);
    }

    /// Takes out every id and hands it to `dispose`, even if that panics once.
    pub(crate) fn clear(&mut self, mut dispose: impl FnMut(Id)) {
        self.clear_with(|links, id| {
            links.note_absent(id);
            dispose(id);
        });
    }
}

/// The keys and ids in any order. Following a bucket's links misses the cache at each, so the ids are tried in turn
/// unless most are absent.
#[derive(Clone)]
pub(crate) enum Ids<'a> {
    ByNumber { links: &'a Links, next: usize, left: usize },
    ByBucket(Iter<'a, Id, Links, Bucket<'a>>),
}

impl Iterator for Ids<'_> {
    type Item = (u64, Id);

    #[inline]
    fn next(&mut self) -> Option<(u64, Id)> {
        match self {
            Self::ByNumber { links, next, left } => {
                *left = left.checked_sub(1)?;
                let (key, id) = (*next..links.id_count()).find_map(|id| Some((links.key(id)?, id)))?;
                *next = id + 1;
                Some((key, id as Id))
            }
            Self::ByBucket(ids) => ids.next().map(|(key, &id)| (key, id)),
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, start: B, fold: F) -> B {
        match self {
            Self::ByNumber { links, next, .. } => {
                (next..links.id_count()).filter_map(|id| Some((links.key(id)?, id as Id))).fold(start, fold)
            }
            Self::ByBucket(ids) => ids.map(|(key, &id)| (key, id)).fold(start, fold),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Self::ByNumber { left, .. } => (*left, Some(*left)),
            Self::ByBucket(ids) => ids.size_hint(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::AddressableQueue;

    #[test]
    fn few_entries_are_found_without_trying_the_ids_of_an_earlier_peak() {
        let mut queue = AddressableQueue::new();
        (0..5000).for_each(|number| _ = queue.push(number, number));
        while queue.pop_if(|priority, _| priority < 4968).is_some() {}
        assert_eq!(queue.engine.likely_ids().count(), 32);
        queue.retain(|_, _, value| *value % 2 == 0);
        assert!(queue.into_iter().map(|(_, value)| value).eq((4968..5000).step_by(2)));
    }
}
