//! What [`BucketQueue`](crate::BucketQueue) and [`BucketHeap`](crate::BucketHeap) are made of. Most queues stay short,
//! so one starts as a sorted vector, and gets an engine only when it outgrows that. The vector then is the engine's
//! front.
//!
//! Invariants:
//! - `short` is in reverse pop order. It is empty while there is a `long`.
//! - There is at most one of `long` and `idle`, and an idle engine has no items.

use crate::Config;
use crate::engine::{self, Engine};
use crate::keyed::Keyed;
use crate::storage::blocks::{Blocks, Bucket};
use crate::tuning::{first_short_capacity, most_short};
use alloc::collections::TryReserveError;
use alloc::{boxed::Box, vec::Vec};
use core::{mem, slice};

/// An engine, and what else a long queue keeps.
#[derive(Clone)]
pub(crate) struct Long<T, X> {
    pub(crate) engine: Engine<T, Blocks<T>>,
    pub(crate) extra: X,
}

pub(crate) struct Tiers<T, X> {
    pub(crate) short: Vec<Keyed<T>>,
    pub(crate) long: Option<Box<Long<T, X>>>,
    /// Keeps the memory of a queue that was long and has been emptied.
    pub(crate) idle: Option<Box<Long<T, X>>>,
}

impl<T, X: Default> Tiers<T, X> {
    /// The most items that the vector holds.
    pub(crate) const MOST_SHORT: usize = most_short(size_of::<Keyed<T>>());

    pub(crate) const fn new() -> Self {
        Self { short: Vec::new(), long: None, idle: None }
    }

    /// The items in the vector or the engine.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.long.as_ref().map_or(self.short.len(), |long| long.engine.len())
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
    pub(crate) fn lengthen(&mut self, config: Config) -> &mut Long<T, X> {
        self.long.get_or_insert_with(|| {
            let new = || Box::new(Long { engine: Engine::new(config, Blocks::new()), extra: X::default() });
            let mut long = self.idle.take().unwrap_or_else(new);
            long.engine.start_with(mem::take(&mut self.short));
            long
        })
    }

    /// Makes the queue short, if it is long. All its items must be in the engine's front.
    #[cold]
    pub(crate) fn shorten(&mut self) {
        if let Some(mut long) = self.long.take() {
            self.short = long.engine.take_front();
            self.idle = Some(long);
        }
    }

    /// Drops every item in the vector or the engine, even if one's `Drop` panics.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.short.clear();
        if let Some(long) = &mut self.long {
            long.engine.clear();
            self.shorten();
        }
    }

    /// The long or idle engine.
    pub(crate) fn any_long(&self) -> Option<&Long<T, X>> {
        self.long.as_deref().or(self.idle.as_deref())
    }

    /// The items that the vector and the engine have memory for, outside the window.
    pub(crate) fn capacity(&self) -> usize {
        self.short.capacity() + self.any_long().map_or(0, |long| long.engine.capacity())
    }

    /// Makes room for `more` items beside those in the vector or the engine.
    pub(crate) fn try_reserve(&mut self, more: usize) -> Result<(), TryReserveError> {
        let missing = self.len().saturating_add(more).saturating_sub(self.capacity());
        match &mut self.long {
            _ if missing == 0 => Ok(()),
            None => self.short.try_reserve(more),
            Some(long) => match long.engine.try_add_capacity(missing) {
                true => Ok(()),
                // Only std can make this error, so a vector is asked for more than there can be.
                false => Vec::<Keyed<T>>::new().try_reserve(usize::MAX),
            },
        }
    }

    #[track_caller]
    pub(crate) fn reserve(&mut self, more: usize) {
        assert!(self.try_reserve(more).is_ok(), "there is no memory for {more} more entries");
    }

    pub(crate) fn iter(&self) -> Iter<'_, T> {
        match &self.long {
            Some(long) => Iter::Long(long.engine.iter()),
            None => Iter::Short(self.short.iter()),
        }
    }
}

#[cfg(test)]
impl<T, X> Tiers<T, X> {
    pub(crate) fn parts(&self) -> crate::model_tests::Parts {
        let short = self.short.iter().map(|keyed| keyed.key.get()).collect();
        crate::model_tests::Parts { short, ..self.long.as_ref().map(|long| long.engine.parts()).unwrap_or_default() }
    }
}

impl<T: Clone, X: Clone> Clone for Tiers<T, X> {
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
