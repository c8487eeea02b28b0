//! The fences of the nodes in ascending order, each with its seat.
//!
//! It is a list of sorted groups, so a search is two searches without a branch, and a change shifts one group.
//!
//! Invariants: fences ascend across the groups, `firsts[i]` is the first fence of group `i + 1`, and a group is empty
//! only if it is the only one.

use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use crate::index::End;
use crate::search::partition_point;
use crate::tuning::{DIRECTORY_SLACK, FULL_GROUP_LEN, GROUP_LEN};

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) fence: u64,
    pub(crate) seat: usize,
}

/// Where a link is. The end is at offset 0 of the group after the last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    group: usize,
    offset: usize,
}

#[derive(Clone)]
pub(crate) struct Order {
    firsts: Vec<u64>,
    /// Most arrays have one group, which then costs no allocation of its own.
    groups: SmallVec<[Vec<Link>; 1]>,
}

impl Order {
    pub(super) const fn new() -> Self {
        Self { firsts: Vec::new(), groups: SmallVec::new_const() }
    }

    /// The first or last link.
    #[inline]
    pub(super) fn end(&self, side: End) -> Option<Link> {
        if side == End::Back { self.groups.last()?.last() } else { self.groups.first()?.first() }.copied()
    }

    #[inline]
    pub(super) fn all(&self) -> Range<Place> {
        let end = Place { group: self.groups.len(), offset: 0 };
        if self.end(End::Front).is_some() { Place::default()..end } else { end..end }
    }

    #[inline]
    pub(crate) fn at(&self, place: Place) -> Link {
        self.groups.as_slice()[place.group][place.offset]
    }

    #[inline]
    pub(crate) fn after(&self, Place { group, offset }: Place) -> Place {
        if offset + 1 < self.groups.as_slice()[group].len() {
            Place { group, offset: offset + 1 }
        } else {
            Place { group: group + 1, offset: 0 }
        }
    }

    /// There must be a link before `place`.
    #[inline]
    pub(crate) fn before(&self, Place { group, offset }: Place) -> Place {
        match offset.checked_sub(1) {
            Some(offset) => Place { group, offset },
            None => Place { group: group - 1, offset: self.groups.as_slice()[group - 1].len() - 1 },
        }
    }

    /// The last link whose fence is at most `fence`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn floor(&self, fence: u64) -> Option<(Place, Link)> {
        let group = self.firsts.partition_point(|&first| first <= fence);
        let links = self.groups.get(group)?;
        let offset = partition_point(links, |link| link.fence <= fence).checked_sub(1)?;
        Some((Place { group, offset }, links[offset]))
    }

    /// As `floor`, and whether the next fence is above `fence + 1`. It is quick at both ends, where sorted calls land.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn find(&self, fence: u64) -> Option<(Link, bool)> {
        let (link, next) = match (self.groups.first()?.as_slice(), self.end(End::Back)?) {
            (_, last) if last.fence <= fence => return Some((last, true)),
            (&[first, next, ..], _) if fence < next.fence => {
                (Some(first).filter(|first| first.fence <= fence)?, next.fence)
            }
            _ => {
                let (Place { group, offset }, link) = self.floor(fence)?;
                let next = self.groups.get(group)?.get(offset + 1).map(|next| &next.fence).or(self.firsts.get(group));
                (link, next.copied().unwrap_or(0))
            }
        };
        Some((link, fence + 1 < next))
    }

    /// From the link of the first node that may have values in a range to the one after the last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn places(&self, first: u64, last: u64) -> (Place, Place) {
        let all = self.all();
        let start = if first == 0 { None } else { self.floor(first) }.map_or(all.start, |(place, _)| place);
        match last {
            _ if first > last => (start, start),
            u64::MAX => (start, all.end),
            _ => (start, self.floor(last).map_or(all.start, |(place, _)| self.after(place))),
        }
    }

    /// As `places`, in code that all types of value share.
    #[inline(never)]
    pub(super) fn places_in(&self, indices: &RangeInclusive<u64>) -> (Place, Place) {
        self.places(*indices.start(), *indices.end())
    }

    /// The place of a fence that is there. It is quick at both ends.
    pub(super) fn place_of(&self, fence: u64) -> Place {
        match End::BOTH.map(|side| self.end(side).is_some_and(|link| link.fence == fence)) {
            [true, _] => Place::default(),
            [_, true] => self.before(self.all().end),
            _ => self.floor(fence).expect("the fence is linked").0,
        }
    }

    #[cfg(test)]
    pub(super) fn links(&self) -> impl Iterator<Item = &Link> {
        self.groups.iter().flatten()
    }

    /// The fences must stay as they are.
    pub(super) fn links_mut(&mut self) -> impl Iterator<Item = &mut Link> {
        self.groups.iter_mut().flatten()
    }

    /// Replaces the link of a fence. The new fence must keep the order.
    pub(super) fn replace(&mut self, fence: u64, link: Link) {
        let Place { group, offset } = self.place_of(fence);
        self.groups[group][offset] = link;
        self.mend_first(group);
    }

    fn mend_first(&mut self, group: usize) {
        if group > 0 && group < self.groups.len() {
            self.firsts[group - 1] = self.groups[group][0].fence;
        }
    }

    /// Adds a fence that is not there.
    pub(super) fn insert(&mut self, link: Link) {
        if self.groups.is_empty() {
            self.groups.push(Vec::new());
        }
        let (group, offset) = if self.end(End::Back).is_none_or(|last| last.fence < link.fence) {
            (self.firsts.len(), self.groups[self.firsts.len()].len())
        } else {
            self.floor(link.fence).map_or((0, 0), |(place, _)| (place.group, place.offset + 1))
        };
        let links = &mut self.groups[group];
        links.insert(offset, link);
        if links.len() == GROUP_LEN {
            // Ascending fences leave their groups nearly full.
            let upper = links.split_off(if offset + 1 == GROUP_LEN { FULL_GROUP_LEN } else { GROUP_LEN / 2 });
            self.firsts.insert(group, upper[0].fence);
            self.groups.insert(group + 1, upper);
        }
    }

    /// Removes the links in a range of places, and shows each to `removed`.
    pub(super) fn remove(&mut self, Range { start, end }: Range<Place>, removed: &mut dyn FnMut(Link)) {
        if start >= end {
            return;
        }
        let last = self.before(end);
        for (group, links) in (start.group..).zip(&mut self.groups[start.group..=last.group]) {
            let from = if group == start.group { start.offset } else { 0 };
            let to = if group == last.group { last.offset + 1 } else { links.len() };
            links.drain(from..to).for_each(&mut *removed);
            if links.capacity() > DIRECTORY_SLACK * links.len().max(DIRECTORY_SLACK) {
                links.shrink_to(DIRECTORY_SLACK / 2 * links.len());
            }
        }
        let first_empty = start.group + usize::from(!self.groups[start.group].is_empty());
        let mut emptied = first_empty..last.group + usize::from(self.groups[last.group].is_empty());
        if emptied.len() == self.groups.len() {
            emptied.start = 1;
        }
        if !emptied.is_empty() {
            let from = emptied.start.saturating_sub(1);
            self.firsts.drain(from..from + emptied.len());
            self.groups.drain(emptied);
            if self.groups.capacity() > DIRECTORY_SLACK * self.groups.len() {
                self.groups.shrink_to_fit();
                self.firsts.shrink_to_fit();
            }
        }
        self.mend_first(start.group);
        self.mend_first(start.group + 1);
    }

    /// Checks the invariants, and gives the number of groups.
    #[cfg(test)]
    pub(super) fn check(&self) -> usize {
        assert!(self.links().is_sorted_by(|a, b| a.fence < b.fence));
        assert!(self.groups.iter().skip(1).map(|links| &links[0].fence).eq(&self.firsts));
        assert!(self.groups.len() < 2 || self.end(End::Front).is_some());
        self.groups.len()
    }
}
