//! A sorted map from `u64` keys: a list of pages, each a sorted list of entries.
//!
//! A `BTreeMap` leaves its nodes half empty when keys ascend, and mispredicts a branch on each level. Here a lookup
//! is two branch-free binary searches, and pages are sized to what they hold.
//!
//! Invariants: no page is empty, keys ascend across pages, and `fences[i]` is above every key of page `i` and at most
//! the first key of page `i + 1`.

use alloc::vec::Vec;
use core::ops::RangeInclusive;
use core::slice;

use crate::flatten::Flatten;

/// The number of entries at which a page splits, until there are so many pages that shifting them would cost more.
const PAGE_LEN: usize = 128;

#[derive(Clone)]
pub(super) struct Pages<V> {
    fences: Vec<u64>,
    pages: Vec<Page<V>>,
}

#[derive(Clone)]
pub(crate) struct Page<V> {
    keys: Vec<u64>,
    values: Vec<V>,
}

/// Where a key is, or would go.
#[derive(Clone, Copy)]
pub(super) struct Place {
    page: usize,
    offset: usize,
}

impl<V> Page<V> {
    fn shrink_to(&mut self, capacity: usize) {
        self.keys.shrink_to(capacity);
        self.values.shrink_to(capacity);
    }
}

impl<V> Pages<V> {
    pub(super) const fn new() -> Self {
        Self { fences: Vec::new(), pages: Vec::new() }
    }

    #[inline]
    pub(super) fn search(&self, key: u64) -> Result<Place, Place> {
        let page = self.fences.partition_point(|&fence| fence <= key);
        let found = self.pages.get(page).map_or(Err(0), |page| page.keys.binary_search(&key));
        found.map(|offset| Place { page, offset }).map_err(|offset| Place { page, offset })
    }

    /// As `search`, but quick for the last key and those above it, which is where pushes and ascending ids land.
    #[inline]
    pub(super) fn search_from_end(&self, key: u64) -> Result<Place, Place> {
        match self.last() {
            Some((last, place)) if key == last => Ok(place),
            Some((last, place)) if key > last => Err(Place { offset: place.offset + 1, ..place }),
            _ => self.search(key),
        }
    }

    pub(super) fn first(&self) -> Option<(u64, Place)> {
        Some((self.pages.first()?.keys[0], Place { page: 0, offset: 0 }))
    }

    #[inline]
    pub(super) fn last(&self) -> Option<(u64, Place)> {
        let keys = &self.pages.last()?.keys;
        Some((*keys.last()?, Place { page: self.pages.len() - 1, offset: keys.len() - 1 }))
    }

    #[inline]
    pub(super) fn at(&self, place: Place) -> &V {
        &self.pages[place.page].values[place.offset]
    }

    #[inline]
    pub(super) fn at_mut(&mut self, place: Place) -> &mut V {
        &mut self.pages[place.page].values[place.offset]
    }

    /// Adds a key at the place that a search for it gave.
    pub(super) fn insert(&mut self, mut place: Place, key: u64, value: V) -> &mut V {
        match self.pages.get(place.page) {
            None => {
                self.pages.reserve_exact(1);
                self.pages.push(Page { keys: Vec::new(), values: Vec::new() });
            }
            Some(page) if page.keys.len() >= PAGE_LEN && page.keys.len().pow(2) >= 2 * self.pages.len() => {
                place = self.split(place, key);
            }
            Some(_) => {}
        }
        let Page { keys, values } = &mut self.pages[place.page];
        if keys.len() == keys.capacity() {
            let extra = if place.page == 0 { keys.len().clamp(1, PAGE_LEN / 4) } else { PAGE_LEN / 4 };
            keys.reserve_exact(extra);
            values.reserve_exact(extra);
        }
        keys.insert(place.offset, key);
        values.insert(place.offset, value);
        &mut values[place.offset]
    }

    /// Splits the full page that `key` would go in, and gives the key's new place. Appending leaves the page full.
    fn split(&mut self, Place { page, offset }: Place, key: u64) -> Place {
        let appends = page == self.fences.len() && offset == self.pages[page].keys.len();
        let lower = &mut self.pages[page];
        let cut = if appends { offset } else { lower.keys.len() / 2 };
        let upper = Page { keys: lower.keys.split_off(cut), values: lower.values.split_off(cut) };
        lower.shrink_to(0);
        let fence = upper.keys.first().copied().unwrap_or(key);
        self.fences.insert(page, fence);
        self.pages.insert(page + 1, upper);
        if key < fence { Place { page, offset } } else { Place { page: page + 1, offset: offset - cut } }
    }

    pub(super) fn remove(&mut self, place: Place) -> V {
        let page = &mut self.pages[place.page];
        page.keys.remove(place.offset);
        let value = page.values.remove(place.offset);
        let len = page.keys.len();
        if len == 0 {
            self.pages.remove(place.page);
            if !self.fences.is_empty() {
                self.fences.remove(place.page.saturating_sub(1));
            }
            if self.pages.len() < self.pages.capacity() / 4 {
                self.pages.shrink_to(2 * self.pages.len());
                self.fences.shrink_to(2 * self.pages.len());
            }
        } else if len < page.keys.capacity() / 4 {
            page.shrink_to(2 * len);
        }
        value
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.fences.shrink_to_fit();
        self.pages.shrink_to_fit();
        self.pages.iter_mut().for_each(|page| page.shrink_to(0));
    }

    /// The places of the first key in `keys` and of the first above them.
    fn bounds(&self, keys: RangeInclusive<u64>) -> (Place, Place) {
        let (Ok(start) | Err(start)) = self.search(*keys.start());
        let end = self.search_from_end(*keys.end());
        (start, end.map_or_else(|place| place, |place| Place { offset: place.offset + 1, ..place }))
    }

    /// `keys` must not be backward.
    pub(super) fn range(&self, keys: RangeInclusive<u64>) -> Iter<'_, V> {
        let (start, end) = self.bounds(keys);
        clip(self.pages.get(start.page..=end.page).unwrap_or_default().iter(), start.offset, end.offset)
    }

    pub(super) fn range_mut(&mut self, keys: RangeInclusive<u64>) -> IterMut<'_, V> {
        let (start, end) = self.bounds(keys);
        clip(self.pages.get_mut(start.page..=end.page).unwrap_or_default().iter_mut(), start.offset, end.offset)
    }

    pub(super) fn into_entries(self) -> impl Iterator<Item = (u64, V)> {
        self.pages.into_iter().flat_map(|page| page.keys.into_iter().zip(page.values))
    }
}

pub(super) type Iter<'a, V> = Flatten<slice::Iter<'a, Page<V>>, PageIter<'a, slice::Iter<'a, V>>>;
pub(super) type IterMut<'a, V> = Flatten<slice::IterMut<'a, Page<V>>, PageIter<'a, slice::IterMut<'a, V>>>;

/// The entries of `pages`, from offset `start` of the first to offset `end` of the last.
fn clip<'a, P, I>(mut pages: P, start: usize, end: usize) -> Flatten<P, PageIter<'a, I>>
where
    P: DoubleEndedIterator<Item: Into<PageIter<'a, I>>>,
    I: DoubleEndedIterator + Default,
{
    let mut front = pages.next().map(Into::into).unwrap_or_default();
    let mut back = pages.next_back().map(Into::into);
    let last = back.as_mut().unwrap_or(&mut front);
    if let Some(skip) = last.keys.len().checked_sub(end + 1) {
        last.keys.nth_back(skip);
        last.values.nth_back(skip);
    }
    if let Some(skip) = start.checked_sub(1) {
        front.keys.nth(skip);
        front.values.nth(skip);
    }
    Flatten { front, middle: pages, back: back.unwrap_or_default() }
}

#[derive(Clone, Default)]
pub(crate) struct PageIter<'a, I> {
    keys: slice::Iter<'a, u64>,
    values: I,
}

impl<'a, V> From<&'a Page<V>> for PageIter<'a, slice::Iter<'a, V>> {
    #[inline]
    fn from(page: &'a Page<V>) -> Self {
        Self { keys: page.keys.iter(), values: page.values.iter() }
    }
}

impl<'a, V> From<&'a mut Page<V>> for PageIter<'a, slice::IterMut<'a, V>> {
    #[inline]
    fn from(page: &'a mut Page<V>) -> Self {
        Self { keys: page.keys.iter(), values: page.values.iter_mut() }
    }
}

impl<I: Iterator> Iterator for PageIter<'_, I> {
    type Item = (u64, I::Item);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((*self.keys.next()?, self.values.next()?))
    }

    #[inline]
    fn fold<A, F: FnMut(A, Self::Item) -> A>(self, init: A, f: F) -> A {
        self.keys.copied().zip(self.values).fold(init, f)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for PageIter<'_, I> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Self::Item> {
        Some((*self.keys.next_back()?, self.values.next_back()?))
    }
}

#[cfg(test)]
impl<V> Pages<V> {
    /// Checks the invariants, and gives the number of pages.
    pub(super) fn check(&self) -> usize {
        assert_eq!(self.fences.len(), self.pages.len().saturating_sub(1));
        for page in &self.pages {
            assert!(!page.keys.is_empty() && page.keys.len() == page.values.len());
            assert!(page.keys.is_sorted_by(|a, b| a < b));
        }
        for (fence, pair) in self.fences.iter().zip(self.pages.windows(2)) {
            assert!(pair[0].keys.last() < Some(fence) && *fence <= pair[1].keys[0]);
        }
        self.pages.len()
    }
}
