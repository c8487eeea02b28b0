//! Borrowing the nodes in order.

use core::mem;
use core::ops::RangeInclusive;

use crate::directory::{Directory, Order, Place};
use crate::index::End;
use crate::node::{Lookup, Node};
use crate::raw::{Disjoint, Part, Slice};
use crate::tuning::{MOST_STEPPED, rarely};

/// `&[Node<T>]` or `&mut [Node<T>]`.
pub(crate) trait NodeSlice<'a>: Slice {
    type Values: Slice;

    fn part(node: Self::Item) -> Part<'a, Self::Values>;
}

impl<'a, T> NodeSlice<'a> for &'a [Node<T>] {
    type Values = &'a [T];

    #[inline]
    fn part(node: &'a Node<T>) -> Part<'a, &'a [T]> {
        node.part()
    }
}

impl<'a, T> NodeSlice<'a> for &'a mut [Node<T>] {
    type Values = &'a mut [T];

    #[inline]
    fn part(node: &'a mut Node<T>) -> Part<'a, &'a mut [T]> {
        node.part_mut()
    }
}

/// The nodes that have values in `low..=high`. Those at the ends are cut to that range as they are taken.
#[derive(Clone, Copy)]
struct Nodes<'a, N> {
    order: &'a Order,
    /// From the first that is left to the one after the last, once they have been searched for.
    places: Option<(Place, Place)>,
    low: u64,
    high: u64,
    nodes: Disjoint<'a, N>,
}

impl<'a, N: NodeSlice<'a>> Nodes<'a, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn places(&self) -> (Place, Place) {
        if let Some(places) = self.places { places } else { self.order.places(self.low, self.high) }
    }

    #[inline]
    fn first_fence(&self) -> Option<u64> {
        Some(self.places()).filter(|(start, end)| start != end).map(|(start, _)| self.order.at(start).fence)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, side: End) -> Option<Part<'a, N::Values>> {
        let (mut start, mut end) = Some(self.places()).filter(|(start, end)| start != end)?;
        let place = if side == End::Back { self.order.before(end) } else { start };
        if side == End::Back {
            end = place
        } else {
            start = self.order.after(place)
        }
        self.places = Some((start, end));
        let low = if start == end || side == End::Front { mem::take(&mut self.low) } else { 0 };
        let high = if start == end || side == End::Back { mem::replace(&mut self.high, u64::MAX) } else { u64::MAX };
        Some(N::part(self.nodes.take(self.order.at(place).seat, side)).within(low..=high))
    }

    #[inline(never)]
    fn take_out_of_line(&mut self, side: End) -> Option<Part<'a, N::Values>> {
        self.take(side)
    }

    /// Gives up the slots below an index.
    #[inline]
    fn seek(&mut self, index: u64) {
        let (start, end) = self.places();
        let place = self.order.floor(index).map_or(start, |(place, _)| place.clamp(start, end));
        (self.places, self.low) = (Some((place, end)), self.low.max(index));
    }

    /// Those whose fences are at most `fence`, and the others. It takes a step for each node on the given side.
    fn split(self, fence: u64, side: End) -> (Self, Self) {
        let (order, (start, end)) = (self.order, self.places());
        let mut place = if side == End::Back { end } else { start };
        while side == End::Back && place > start && order.at(order.before(place)).fence > fence {
            place = order.before(place);
        }
        while side == End::Front && place < end && order.at(place).fence <= fence {
            place = order.after(place);
        }
        let (low, high) = self.nodes.split(fence.saturating_add(1));
        (
            Self { places: Some((start, place)), nodes: low, ..self },
            Self { places: Some((place, end)), nodes: high, ..self },
        )
    }
}

/// The values in a range of indices: a part of a node at each end, and the nodes between.
///
/// `back` stays empty until it is asked for, so a forward loop carries none of it.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a, N, S> {
    pub(crate) front: Part<'a, S>,
    /// A small array has none, which spares its iterators most of their set-up.
    middle: Option<Nodes<'a, N>>,
    back: Part<'a, S>,
}

pub(crate) type SharedParts<'a, T> = Parts<'a, &'a [Node<T>], &'a [T]>;
pub(crate) type ExclusiveParts<'a, T> = Parts<'a, &'a mut [Node<T>], &'a mut [T]>;

impl<N: Slice, S: Slice> Default for Parts<'_, N, S> {
    #[inline]
    fn default() -> Self {
        Self { front: Part::default(), middle: None, back: Part::default() }
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> Parts<'a, N, S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_nodes((order, nodes): (&'a Order, Disjoint<'a, N>), indices: RangeInclusive<u64>) -> Self {
        let (low, high) = indices.into_inner();
        Self { middle: Some(Nodes { order, places: None, low, high, nodes }), ..Self::default() }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of_part(front: Part<'a, S>) -> Self {
        Self { front, ..Self::default() }
    }

    /// The part at one end, which has slots unless no values are left at all.
    #[inline]
    pub(crate) fn end(&mut self, side: End) -> &mut Part<'a, S> {
        let (near, far) =
            if side == End::Back { (&mut self.back, &mut self.front) } else { (&mut self.front, &mut self.back) };
        while near.width() == 0 {
            let Some(next) = self.middle.as_mut().and_then(|middle| middle.take(side)) else {
                mem::swap(near, far);
                break;
            };
            *near = next;
        }
        near
    }

    /// Takes the value at one end.
    ///
    /// This and each call above it, up to a public iterator, is always inlined: one that took the address of a field
    /// would keep them all in memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, side: End) -> Option<(u64, S::Item)> {
        let (near, far) =
            if side == End::Back { (&mut self.back, &mut self.front) } else { (&mut self.front, &mut self.back) };
        loop {
            if let Some(item) = near.pop(side) {
                return Some(item);
            }
            rarely();
            // The one call that is not inlined works on a copy.
            let Some(mut middle) = self.middle.take() else { break };
            let Some(next) = middle.take_out_of_line(side) else { break };
            (self.middle, *near) = (Some(middle), next);
        }
        *near = mem::take(far);
        near.pop(side)
    }

    /// Gives up `n` values at one end, or else all.
    #[inline]
    pub(super) fn pass(&mut self, n: usize, side: End) {
        if n <= MOST_STEPPED {
            return (0..n).for_each(|_| _ = self.pop(side));
        }
        let mut lacking = n as u64;
        while lacking > 0 && self.end(side).width() > 0 {
            lacking = self.end(side).skip(lacking, side);
        }
    }

    /// Gives up the slots below an index, in logarithmic time.
    #[inline]
    pub(crate) fn seek(&mut self, index: u64) {
        if self.front.bounds().is_none_or(|(_, last)| last < index) {
            self.middle.iter_mut().for_each(|middle| middle.seek(index));
            self.front = Part::default();
            if self.end(End::Front).bounds().is_none_or(|(first, _)| first >= index) {
                return;
            }
        }
        self.front.skip_below(index);
    }

    /// Takes the value at an index, if there is one, and gives up the slots before it.
    #[inline]
    pub(crate) fn take_value(&mut self, index: u64) -> Option<S::Item> {
        self.seek(index);
        self.front.bounds().filter(|&(first, _)| first == index)?;
        self.front.take_slots(1).pop_first().map(|(_, value)| value)
    }

    /// The offset of an index in `front`, if that is quick to find. With a `lookup`, a miss gives an offset past it.
    #[inline]
    fn offset_in_front(&self, index: u64, lookup: Option<Lookup>) -> Option<usize> {
        let search = || Some(lookup?.find(index.wrapping_sub(self.front.base())).unwrap_or(usize::MAX));
        self.front.slot_of(index).or_else(search)
    }

    /// As `take_value`, and quicker in `front`.
    #[cold]
    #[inline(never)]
    fn into_value(mut self, index: u64) -> Option<S::Item> {
        match self.front.search(index) {
            Some(offset) => self.front.get(offset),
            None => self.take_value(index),
        }
    }

    /// Takes the slots at or below an index, if it is plain that all of them are in `front`.
    #[inline]
    pub(crate) fn take_front_through(&mut self, index: u64) -> Option<Part<'a, S>> {
        let next = self.middle.as_ref().and_then(Nodes::first_fence).or(self.back.bounds().map(|(first, _)| first));
        next.is_none_or(|next| next > index).then(|| self.front.take_through(index))
    }

    /// The slots at or below an index, and the others. It takes a step for each node on the given side.
    #[inline]
    pub(crate) fn split(self, index: u64, side: End) -> (Self, Self) {
        let Self { mut front, middle, mut back } = self;
        if front.bounds().is_some_and(|(_, last)| last > index) {
            return (Self { front: front.take_through(index), ..Self::default() }, Self { front, middle, back });
        }
        if back.bounds().is_some_and(|(first, _)| first <= index) {
            return (Self { front, middle, back: back.take_through(index) }, Self { back, ..Self::default() });
        }
        let (mut low, high) = middle.map(|middle| middle.split(index, side)).unzip();
        let mut divided = low.as_mut().and_then(|low| low.take_out_of_line(End::Back)).unwrap_or_default();
        (Self { front, middle: low, back: divided.take_through(index) }, Self { front: divided, middle: high, back })
    }

    /// The number of values, counted a part at a time.
    #[inline]
    pub(crate) fn count_values(self) -> u64 {
        self.into_iter().map(|part| part.count() as u64).sum()
    }
}

impl<N: Slice, S: Slice> Parts<'_, N, S> {
    #[inline]
    pub(crate) fn shared(&self) -> Parts<'_, &[N::Value], &[S::Value]> {
        let middle = self.middle.as_ref().map(|&Nodes { order, places, low, high, ref nodes }| Nodes {
            order,
            places,
            low,
            high,
            nodes: nodes.shared(),
        });
        Parts { front: self.front.shared(), middle, back: self.back.shared() }
    }
}

impl<'a, T> SharedParts<'a, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of(directory: &'a Directory<T>, indices: RangeInclusive<u64>) -> Self {
        match directory {
            Directory::One(node) => Self::of_part(node.part().within(indices)),
            Directory::Many(seating) => Self::of_nodes(seating.borrow(), indices),
        }
    }

    /// It is quick in `front`. The search gets a copy, so that a caller's loop can keep `self` in registers.
    #[inline]
    #[expect(clippy::clone_on_copy, reason = "field by field, the copy does not wait for the writes of a new view")]
    pub(crate) fn get(&self, index: u64, lookup: Option<Lookup>) -> Option<&'a T> {
        match self.offset_in_front(index, lookup) {
            Some(offset) => self.front.get(offset),
            None => self.clone().into_value(index),
        }
    }
}

impl<'a, T> ExclusiveParts<'a, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of(directory: &'a mut Directory<T>, indices: RangeInclusive<u64>) -> Self {
        match directory {
            Directory::One(node) => Self::of_part(node.part_mut().within(indices)),
            Directory::Many(seating) => Self::of_nodes(seating.borrow_mut(), indices),
        }
    }

    #[inline]
    pub(crate) fn get(&self, index: u64, lookup: Option<Lookup>) -> Option<&T> {
        match self.offset_in_front(index, lookup) {
            Some(offset) => self.front.shared().get(offset),
            None => self.shared().into_value(index),
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: u64, lookup: Option<Lookup>) -> Option<&mut T> {
        match self.offset_in_front(index, lookup) {
            Some(offset) => self.front.reborrow().get(offset),
            None => self.reborrow().into_value(index),
        }
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> ExclusiveParts<'_, T> {
        let middle = self.middle.as_mut().map(|&mut Nodes { order, places, low, high, ref mut nodes }| Nodes {
            order,
            places,
            low,
            high,
            nodes: nodes.reborrow(),
        });
        Parts { front: self.front.reborrow(), middle, back: self.back.reborrow() }
    }
}

impl<'a, N: NodeSlice<'a, Values = S>, S: Slice> Iterator for Parts<'a, N, S> {
    type Item = Part<'a, S>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some(mem::take(self.end(End::Front))).filter(|part| part.width() > 0)
    }
}
