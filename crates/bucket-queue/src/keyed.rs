//! An item with its key, which is the `u64` that the engine orders by. The smallest key pops first.

use crate::PopOrder;

/// Aligned as a `u32`, so that a key and a 4-byte item take 12 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Key(u64);

impl Key {
    #[inline]
    pub(crate) fn get(self) -> u64 {
        self.0
    }
}

#[derive(Clone)]
pub(crate) struct Keyed<T> {
    pub(crate) key: Key,
    pub(crate) item: T,
}

impl<T> Keyed<T> {
    #[inline]
    pub(crate) fn new(key: u64, item: T) -> Self {
        Self { key: Key(key), item }
    }

    #[inline]
    pub(crate) fn as_pair(&self) -> (u64, &T) {
        (self.key.get(), &self.item)
    }

    #[inline]
    pub(crate) fn into_pair(self) -> (u64, T) {
        (self.key.get(), self.item)
    }
}

/// Where an item joins those with the same key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    /// It pops after them.
    Back,
    /// It pops before them.
    Front,
}

impl End {
    /// The place of the newest item.
    #[inline]
    pub(crate) const fn of_newest(order: PopOrder) -> Self {
        match order {
            PopOrder::Fifo => Self::Back,
            PopOrder::Lifo => Self::Front,
        }
    }
}
