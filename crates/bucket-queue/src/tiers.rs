//! What a [`BucketQueue`](crate::BucketQueue) is made of. Most queues stay short, so one starts as a sorted vector, and
//! gets an engine only when it outgrows that. The vector then is the engine's front.
//!
//! Invariants:
//! - `short` is in reverse pop order. It is empty while there is a `long`.
//! - There is at most one of `long` and `idle`, and an idle engine has no items.

use crate::Config;
use crate::engine::{self, Engine};
use crate::keyed::Keyed;
use crate::storage::blocks::{Blocks, Bucket};
use crate::tuning::{first_short_capacity, most_short};
use alloc::{boxed::Box, vec::Vec};
use core::{mem, slice};

type Long<T> = Engine<T, Blocks<T>>;

pub(crate) struct Tiers<T> {
    pub(crate) short: Vec<Keyed<T>>,
    pub(crate) long: Option<Box<Long<T>>>,
    /// Keeps the memory of a queue that was long and has been emptied.
    pub(crate) idle: Option<Box<Long<T>>>,
}

impl<T> Tiers<T> {
    /// The most items that the vector holds.
    pub(crate) const MOST_SHORT: usize = most_short(size_of::<Keyed<T>>());

    pub(crate) const fn new() -> Self {
        Self { short: Vec::new(), long: None, idle: None }
    }

    /// The items in the vector or the engine.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.long.as_ref().map_or(self.short.len(), |long| long.len())
    }

    #[inline]
    pub(crate) fn short_has_room(&self, most: usize) -> bool {
        self.short.len() < self.short.capacity() && self.short.len() < most
    }

    /// Gives a short queue room for one more item: in the vector up to `most`, and in an engine from there on.
    #[inline]
    pub(crate) fn grow(&mut self, most: usize, config: Config) {
        let len = self.short.len();
        if len < most {
            self.short.reserve_exact(len.max(first_short_capacity(size_of::<Keyed<T>>())).min(most - len));
        } else {
            self.lengthen(config);
        }
    }

    /// Makes the queue long, if it is short.
    pub(crate) fn lengthen(&mut self, config: Config) -> &mut Long<T> {
        self.long.get_or_insert_with(|| {
            let new = || Box::new(Engine::new(config, Blocks::new()));
            let mut long = self.idle.take().unwrap_or_else(new);
            long.start_with(mem::take(&mut self.short));
            long
        })
    }

    /// Makes the queue short, if it is long. All its items must be in the engine's front.
    #[cold]
    pub(crate) fn shorten(&mut self) {
        if let Some(mut long) = self.long.take() {
            self.short = long.take_front();
            self.idle = Some(long);
        }
    }

    /// Drops every item in the vector or the engine, even if one's `Drop` panics.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.short.clear();
        if let Some(long) = &mut self.long {
            long.clear();
            self.shorten();
        }
    }

    /// Makes room for `more` items beside those in the vector or the engine, outside the window.
    #[track_caller]
    pub(crate) fn reserve(&mut self, more: usize) {
        let in_engine = self.long.as_ref().or(self.idle.as_ref()).map_or(0, |engine| engine.capacity());
        let missing = self.len().saturating_add(more).saturating_sub(self.short.capacity() + in_engine);
        let has_room = match &mut self.long {
            _ if missing == 0 => true,
            None => self.short.try_reserve(more).is_ok(),
            Some(long) => long.try_add_capacity(missing),
        };
        assert!(has_room, "there is no memory for {more} more entries");
    }

    pub(crate) fn iter(&self) -> Iter<'_, T> {
        match &self.long {
            Some(long) => Iter::Long(long.iter()),
            None => Iter::Short(self.short.iter()),
        }
    }
}

#[cfg(test)]
impl<T> Tiers<T> {
    pub(crate) fn parts(&self) -> crate::model_tests::Parts {
        let short = self.short.iter().map(|keyed| keyed.key.get()).collect();
        crate::model_tests::Parts { short, ..self.long.as_ref().map(|long| long.parts()).unwrap_or_default() }
    }
}

impl<T: Clone> Clone for Tiers<T> {
    fn clone(&self) -> Self {
        Self { short: self.short.clone(), long: self.long.clone(), idle: None }
    }
}

/// The keys and items in the vector or the engine, in any order.
pub(crate) enum Iter<'a, T> {
    Short(slice::Iter<'a, Keyed<T>>),
    Long(engine::Iter<'a, T, Blocks<T>, Bucket<'a, T>>),
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = (u64, &'a T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self {
            Self::Short(items) => items.next().map(Keyed::as_pair),
            Self::Long(items) => items.next(),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        match self {
            Self::Short(items) => items.size_hint(),
            Self::Long(items) => items.size_hint(),
        }
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        match self {
            Self::Short(items) => Self::Short(items.clone()),
            Self::Long(items) => Self::Long(items.clone()),
        }
    }
}
