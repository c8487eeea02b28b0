//! The nodes of an array that has several.
//!
//! Each has a *seat*, and the number of seats is a power of two. The low bits of a chunk's number name its *home* seat,
//! so consecutive chunks never compete, wherever they start. A node at home is found in O(1). Wide nodes, and those
//! whose home is taken by a fuller one, lie in any free seat, and are found through `order` in logarithmic time.
//!
//! Each node has a *fence*, like a separator in a B-tree: it is above the values of the node before, and not above the
//! node's own. So values can leave without a change of fence.
//!
//! Invariant: `order` has a link for each seat whose fence is not `VACANT`, with that fence.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;
use core::ops::RangeInclusive;

use super::order::{Link, Order, Place};
use crate::index::{End, chunk_at, number_of};
use crate::node::Node;
use crate::raw::Disjoint;
use crate::tuning::{DIRECTORY_SLACK, HOME_FACTOR, seats_for};

/// No fence is this high, since a node that starts at `u64::MAX` has a hole before it.
const VACANT: u64 = u64::MAX;

#[derive(Clone)]
pub(crate) struct Seating<T> {
    pub(super) nodes: Vec<Node<T>>,
    /// The seats of the first and the last node, as `order` has them, or else `usize::MAX`.
    ends: [usize; 2],
    pub(super) rest: Box<Rest<T>>,
}

/// What a lookup at home does not need.
#[derive(Clone)]
pub(super) struct Rest<T> {
    /// One for each seat.
    pub(super) fences: Vec<u64>,
    pub(super) order: Order,
    len: usize,
    /// Where the search for a free seat goes on.
    rover: usize,
    spare: Node<T>,
}

#[inline]
pub(super) fn home_seat(number: u64, seats: usize) -> usize {
    number as usize & seats.wrapping_sub(1)
}

/// The value at an index, among the nodes of a seating.
#[inline(never)]
pub(super) fn get_mut_by_search<'a, T>(nodes: &'a mut [Node<T>], order: &Order, index: u64) -> Option<&'a mut T> {
    let home = home_seat(number_of(index), nodes.len());
    let node = nodes.get_mut(if nodes.get(home)?.covers(index) { home } else { order.find(index)?.0.seat })?;
    node.find(index).ok().map(|offset| node.value_at_mut(offset))
}

/// A fence between the last index of one node and the first of the next. It leaves each its chunk, and room to grow.
fn fence_between(last: Option<u64>, first: u64) -> u64 {
    let Some(last) = last else { return 0 };
    if number_of(last) < number_of(first) { *chunk_at(first).start() } else { first.midpoint(last + 1) }
}

/// Finding nodes. The methods that `Directory` also has are described there.
impl<T> Seating<T> {
    pub(super) fn len(&self) -> usize {
        self.rest.len
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn find(&self, index: u64) -> Option<(usize, bool)> {
        let (home, order) = (home_seat(number_of(index), self.nodes.len()), &self.rest.order);
        if self.nodes.get(home)?.covers(index) {
            return Some((home, true));
        }
        let (link, is_below_next) = order.find(index)?;
        Some((link.seat, is_below_next && (link.fence < index || link.fence == 0)))
    }

    #[inline]
    pub(super) fn end(&self, side: End) -> Option<usize> {
        Some(self.ends[side as usize]).filter(|&seat| seat < self.nodes.len())
    }

    /// Whether the fences leave the whole chunk of an index to one node.
    #[inline(never)]
    pub(super) fn is_alone(&self, seat: usize, index: u64) -> bool {
        let (first, last) = chunk_at(index).into_inner();
        self.rest.order.find(last).is_some_and(|(link, _)| link.seat == seat && link.fence <= first)
    }

    /// The order, and the nodes to be taken in it.
    #[inline]
    pub(crate) fn borrow(&self) -> (&Order, Disjoint<'_, &[Node<T>]>) {
        (&self.rest.order, Disjoint::new(&self.nodes, &self.rest.fences))
    }

    #[inline]
    pub(crate) fn borrow_mut(&mut self) -> (&Order, Disjoint<'_, &mut [Node<T>]>) {
        (&self.rest.order, Disjoint::new(&mut self.nodes, &self.rest.fences))
    }

    fn note_ends(&mut self) {
        self.ends = End::BOTH.map(|side| self.rest.order.end(side).map_or(usize::MAX, |link| link.seat));
    }

    fn node_at(&self, place: Place) -> &Node<T> {
        &self.nodes[self.rest.order.at(place).seat]
    }

    /// The nodes before one place and at another.
    fn seats_beside(&self, start: Place, end: Place) -> [Option<usize>; 2] {
        let (order, all) = (&self.rest.order, self.rest.order.all());
        [(start > all.start).then(|| order.before(start)), (end < all.end).then_some(end)]
            .map(|place| Some(order.at(place?).seat))
    }

    /// It is quick at home, and above the last node, where ascending ones are added.
    #[inline]
    pub(super) fn around(&self, index: u64) -> [Option<usize>; 2] {
        let home = home_seat(number_of(index), self.nodes.len());
        if self.nodes.get(home).is_some_and(|node| node.covers(index)) {
            [Some(home); 2]
        } else {
            self.around_by_order(index)
        }
    }

    #[inline(never)]
    fn around_by_order(&self, index: u64) -> [Option<usize>; 2] {
        let last = self.end(End::Back);
        if last.is_none_or(|last| self.nodes[last].end_index(End::Back) < index) {
            return [last, None];
        }
        let Some((place, Link { seat, .. })) = self.rest.order.floor(index) else {
            return [None, self.end(End::Front)];
        };
        let beside = || self.seats_beside(place, self.rest.order.after(place));
        [
            if self.nodes[seat].end_index(End::Front) <= index { Some(seat) } else { beside()[0] },
            if index <= self.nodes[seat].end_index(End::Back) { Some(seat) } else { beside()[1] },
        ]
    }

    fn place_of(&self, seat: usize) -> Place {
        self.rest.order.place_of(self.rest.fences[seat])
    }

    pub(super) fn neighbours(&self, seat: usize) -> [Option<usize>; 2] {
        let place = self.place_of(seat);
        self.seats_beside(place, self.rest.order.after(place))
    }

    pub(super) fn has_fewer_before(&self, seat: usize) -> Option<bool> {
        let (order, place) = (&self.rest.order, self.place_of(seat));
        let (mut before, mut after) = (order.all().start..place, order.after(place)..order.all().end);
        while !before.is_empty() && !after.is_empty() {
            (before.start, after.start) = (order.after(before.start), order.after(after.start));
        }
        (before.is_empty() != after.is_empty()).then_some(before.is_empty())
    }

    /// The home seat of a node, unless it is wide or vacant.
    fn home_of(&self, seat: usize) -> Option<usize> {
        self.nodes[seat].chunk_number().map(|number| home_seat(number, self.nodes.len()))
    }

    #[cfg(test)]
    pub(super) fn check(&self) -> (Vec<(&Node<T>, bool)>, usize) {
        let Rest { fences, order, len, spare, .. } = &*self.rest;
        let mut last = None;
        let nodes = Vec::from_iter(order.links().map(|&Link { fence, seat }| {
            let shape = self.nodes[seat].shape();
            assert!(fences[seat] == fence && last < Some(fence) && fence <= shape.first, "fences separate the nodes");
            assert!(
                !last.replace(shape.last).is_some_and(|last| crate::index::adjoin(last, shape.first)),
                "a run is divided"
            );
            (&self.nodes[seat], self.home_of(seat) == Some(seat))
        }));
        assert_eq!(
            (nodes.len(), fences.iter().filter(|&&fence| fence != VACANT).count(), spare.count()),
            (*len, *len, 0)
        );
        assert!(End::BOTH.iter().all(|&end| self.end(end) == order.end(end).map(|link| link.seat)));
        assert!(self.nodes.len() <= DIRECTORY_SLACK * len.max(&2));
        (nodes, order.check())
    }
}

/// Adding and removing nodes.
impl<T> Seating<T> {
    pub(super) fn new() -> Self {
        let rest = Rest { fences: Vec::new(), order: Order::new(), len: 0, rover: 0, spare: Node::default() };
        Self { nodes: Vec::new(), ends: [usize::MAX; 2], rest: Box::new(rest) }
    }

    pub(super) fn try_with_capacity(nodes: usize) -> Option<Self> {
        let (mut seating, seats) = (Self::new(), seats_for(Some(nodes).filter(|&nodes| nodes < usize::MAX / 4)?));
        seating.nodes.try_reserve_exact(seats).and(seating.rest.fences.try_reserve_exact(seats)).ok()?;
        seating.add_seats(seats);
        Some(seating)
    }

    fn add_seats(&mut self, seats: usize) {
        self.nodes.resize_with(seats, Node::default);
        self.rest.fences.resize(seats, VACANT);
    }

    pub(super) fn spare(&mut self) -> &mut Node<T> {
        &mut self.rest.spare
    }

    /// Moves the nodes to a new seating, in which each home goes to the fullest node that has it.
    fn resize(&mut self, seats: usize) {
        let mut old = mem::replace(&mut self.nodes, Vec::with_capacity(seats));
        self.rest.fences = Vec::with_capacity(seats);
        self.add_seats(seats);
        let Rest { fences, order, .. } = &mut *self.rest;
        let home_of = |node: &Node<T>| node.chunk_number().map(|number| home_seat(number, seats));
        let mut owners: Vec<Option<usize>> = Vec::new();
        for (seat, home) in old.iter().enumerate().filter_map(|(seat, node)| Some((seat, home_of(node)?))) {
            owners.resize(seats, None);
            if owners[home].is_none_or(|other| old[other].count() < old[seat].count()) {
                owners[home] = Some(seat);
            }
        }
        let mut free = (0..seats).filter(|&seat| owners.get(seat).is_none_or(Option::is_none));
        for link in order.links_mut() {
            let home = home_of(&old[link.seat]).filter(|&home| owners[home] == Some(link.seat));
            let from = mem::replace(&mut link.seat, home.or_else(|| free.next()).expect("a seat is free"));
            fences[link.seat] = link.fence;
            mem::swap(&mut self.nodes[link.seat], &mut old[from]);
        }
        self.note_ends();
    }

    pub(super) fn release_seats(&mut self) {
        if self.nodes.len() > DIRECTORY_SLACK * self.len().max(2) {
            self.resize(seats_for(self.len() + self.len() / 2));
        }
    }

    /// Gives a node the fence that lies between two indices.
    fn refence(&mut self, seat: usize, last: Option<u64>, first: u64) {
        let fence = fence_between(last, first);
        let old = mem::replace(&mut self.rest.fences[seat], fence);
        if old != fence {
            self.rest.order.replace(old, Link { fence, seat });
        }
    }

    pub(super) fn admit(&mut self, seat: usize, index: u64, [below, above]: [Option<usize>; 2]) {
        match above {
            _ if below == above => {}
            Some(above) if above != seat => self.refence(above, Some(index), self.nodes[above].end_index(End::Front)),
            Some(_) => self.refence(seat, below.map(|below| self.nodes[below].end_index(End::Back)), index),
            None => {}
        }
    }

    pub(super) fn link(&mut self, node: Node<T>) -> usize {
        if seats_for(self.len() + 1) > self.nodes.len() {
            self.resize(seats_for(self.len() + 1));
        }
        let [below, above] = self.around(node.end_index(End::Front));
        if let Some(above) = above {
            self.refence(above, Some(node.end_index(End::Back)), self.nodes[above].end_index(End::Front));
        }
        let fence =
            fence_between(below.map(|below| self.nodes[below].end_index(End::Back)), node.end_index(End::Front));
        let Rest { fences, order, len, rover, .. } = &mut *self.rest;
        let home = node.chunk_number().map(|number| home_seat(number, fences.len()));
        let seat = home.filter(|&home| fences[home] == VACANT).unwrap_or_else(|| {
            while fences[*rover & (fences.len() - 1)] != VACANT {
                *rover = rover.wrapping_add(1);
            }
            *rover & (fences.len() - 1)
        });
        order.insert(Link { fence, seat });
        (fences[seat], self.nodes[seat], *len) = (fence, node, *len + 1);
        self.note_ends();
        self.claim_home(seat)
    }

    /// A node is due at home if what lies there gains much less by it.
    pub(super) fn claim_home(&mut self, seat: usize) -> usize {
        let Some(home) = self.home_of(seat).filter(|&home| home != seat) else { return seat };
        if self.home_of(home) == Some(home) && self.nodes[seat].count() <= HOME_FACTOR * self.nodes[home].count() {
            return seat;
        }
        self.nodes.swap(seat, home);
        self.rest.fences.swap(seat, home);
        for (seat, fence) in [seat, home].map(|seat| (seat, self.rest.fences[seat])) {
            if fence != VACANT {
                self.rest.order.replace(fence, Link { fence, seat });
            }
        }
        self.note_ends();
        home
    }

    fn unlink_places(&mut self, start: Place, end: Place, taken: &mut dyn FnMut(Node<T>)) {
        let Rest { fences, order, len, .. } = &mut *self.rest;
        order.remove(start..end, &mut |Link { seat, .. }| {
            (fences[seat], *len) = (VACANT, *len - 1);
            taken(mem::take(&mut self.nodes[seat]));
        });
        self.note_ends();
    }

    pub(super) fn unlink(&mut self, seat: usize) -> Node<T> {
        let (place, mut node) = (self.place_of(seat), Node::default());
        self.unlink_places(place, self.rest.order.after(place), &mut |taken| node = taken);
        node
    }

    pub(super) fn unlink_within(&mut self, indices: &RangeInclusive<u64>, taken: &mut dyn FnMut(Node<T>)) {
        let (order, (mut start, mut end)) = (&self.rest.order, self.rest.order.places_in(indices));
        if start < end && self.node_at(start).end_index(End::Front) < *indices.start() {
            start = order.after(start);
        }
        if start < end && self.node_at(order.before(end)).end_index(End::Back) > *indices.end() {
            end = order.before(end);
        }
        self.unlink_places(start, end, taken);
    }
}
