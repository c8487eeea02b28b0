//! One index, found once and then read, filled or emptied. The entries of both collections wrap these.

use super::{Spot, Store};
use crate::index::End;
use crate::node::{Layout, Node};

/// An index that has a value.
pub(crate) struct Occupied<'a, T> {
    store: &'a mut Store<T>,
    index: u64,
    spot: Spot,
}

/// An index that has none.
pub(crate) struct Vacant<'a, T> {
    store: &'a mut Store<T>,
    index: u64,
    /// Where its value would go, if the search could tell.
    spot: Option<Spot>,
}

impl<T> Store<T> {
    /// Where an index's value is, or else where it would go, if that is plain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn search(&self, index: u64) -> Result<Spot, Option<Spot>> {
        let (seat, home) = self.directory.home(index).ok_or(None)?;
        if let Node::Dense(dense) = home
            && let Ok(offset) = dense.search(index)
        {
            return Ok(Spot { seat, offset });
        }
        if let Node::Bitmap(bitmap) = home
            && bitmap.covers(index)
        {
            let spot = Spot { seat, offset: bitmap.offset(index) };
            return if bitmap.search(index).is_ok() { Ok(spot) } else { Err(Some(spot)) };
        }
        self.search_anywhere(index)
    }

    #[inline(never)]
    pub(super) fn search_anywhere(&self, index: u64) -> Result<Spot, Option<Spot>> {
        let (seat, may_add) = self.directory.find(index).ok_or(None)?;
        match self.directory.node(seat).search(index) {
            Ok(offset) => Ok(Spot { seat, offset }),
            Err(offset) => Err(may_add.then_some(Spot { seat, offset })),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn entry(&mut self, index: u64) -> Result<Occupied<'_, T>, Vacant<'_, T>> {
        match self.search(index) {
            Ok(spot) => Ok(Occupied { store: self, index, spot }),
            Err(spot) => Err(Vacant { store: self, index, spot }),
        }
    }

    /// Adds a value at an index for which a search gave `spot`.
    #[inline(never)]
    fn insert_at(&mut self, spot: Option<Spot>, index: u64, value: T) -> Spot {
        let Some(spot) = spot.filter(|spot| self.directory.node(spot.seat).has_room(spot.offset, index)) else {
            return self.insert_with_room(index, value);
        };
        self.directory.node_mut(spot.seat).insert(spot.offset, index, value);
        self.note_insert();
        spot
    }

    /// The entry of the first or last value.
    #[inline]
    pub(crate) fn end_entry(&mut self, side: End) -> Option<Occupied<'_, T>> {
        self.end(side).map(|spot| Occupied { index: self.item(spot).0, store: self, spot })
    }
}

impl<'a, T> Occupied<'a, T> {
    #[inline]
    pub(crate) fn index(&self) -> u64 {
        self.index
    }

    #[inline]
    pub(crate) fn get(&self) -> &T {
        self.store.directory.node(self.spot.seat).value_at(self.spot.offset)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self) -> &mut T {
        Occupied { store: self.store, ..*self }.into_mut()
    }

    #[inline]
    pub(crate) fn into_mut(self) -> &'a mut T {
        self.store.directory.node_mut(self.spot.seat).value_at_mut(self.spot.offset)
    }

    #[inline]
    pub(crate) fn remove(self) -> T {
        self.store.remove_at(self.spot)
    }
}

impl<'a, T> Vacant<'a, T> {
    #[inline]
    pub(crate) fn index(&self) -> u64 {
        self.index
    }

    #[inline]
    pub(crate) fn insert(self, value: T) -> Occupied<'a, T> {
        Occupied { spot: self.store.insert_at(self.spot, self.index, value), store: self.store, index: self.index }
    }
}
