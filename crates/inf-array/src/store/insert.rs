//! Making room for a new value: choosing its node, and growing, converting or splitting that.

use core::ops::RangeInclusive;

use super::{Spot, Store};
use crate::index::{End, Shape, adjoin, chunk_at, number_of};
use crate::node::Node;
use crate::policy::{self, Growth, Kind};
use crate::tuning::first_capacity;

impl<T> Store<T> {
    /// Adds a value at a new index, whatever that takes.
    #[inline(never)]
    pub(super) fn insert_with_room(&mut self, index: u64, value: T) -> Spot {
        let Some(node) = self.directory.only_mut().filter(|_| self.count == 0) else {
            return self.insert_among_others(index, value);
        };
        node.restart(index, value);
        self.note_insert();
        Spot { seat: 0, offset: 0 }
    }

    #[inline(never)]
    fn insert_among_others(&mut self, index: u64, value: T) -> Spot {
        let mut displaced = None;
        let room = if self.count > 0 { self.make_room(index, &mut displaced) } else { None };
        self.note_insert();
        let Some(spot) = room else {
            let mut node = self.directory.take_spare();
            node.restart(index, value);
            return Spot { seat: self.directory.link(node), offset: 0 };
        };
        self.directory.node_mut(spot.seat).insert(spot.offset, index, value);
        displaced.map_or(spot, |run| self.put_back(run, index))
    }

    /// Only the user's inserts and removals earn credit. Otherwise a join could pay for the change that led to it.
    fn without_earning(&mut self, moves: impl FnOnce(&mut Self)) {
        let before = self.credit;
        moves(self);
        self.credit = self.credit.min(before);
    }

    /// Adds a run that ends or starts next to `index`, and gives the spot of that.
    #[inline(never)]
    fn put_back(&mut self, mut run: Node<T>, index: u64) -> Spot {
        let side = if run.end_index(End::Back) < index { End::Back } else { End::Front };
        self.without_earning(|store| {
            while let Some((index, value)) = run.pop(side) {
                store.insert_by_search(index, value);
            }
        });
        self.search_anywhere(index).ok().expect("the value was just added")
    }

    /// Gives the spot for a new index, or `None` if it needs a node of its own.
    ///
    /// An index may join the runs of two nodes. Then the shorter is `displaced`, and must be put back afterwards.
    #[inline(never)]
    fn make_room(&mut self, index: u64, displaced: &mut Option<Node<T>>) -> Option<Spot> {
        loop {
            let around = self.directory.around(index);
            let seat = match around.map(|seat| seat.filter(|&seat| self.directory.node(seat).shape().adjoins(index))) {
                _ if around[0] == around[1] => around[0]?,
                [Some(below), Some(above)] => {
                    let shorter = self.shorter_run(index, [below, above]);
                    let added = (shorter.end() - shorter.start()) as usize + 1;
                    let ends = [(below, self.directory.node(below).end_offset(End::Back)), (above, 0)];
                    if !ends.into_iter().any(|(seat, offset)| self.free_long_run(seat, offset, added)) {
                        self.without_earning(|store| *displaced = store.drain(shorter).into_nodes().next());
                    }
                    continue;
                }
                [Some(seat), None] | [None, Some(seat)] => seat,
                [None, None] => self.choose_host(index, around)?,
            };
            self.directory.admit(seat, index, around);
            if let Some(spot) = self.grow(seat, index) {
                return Some(spot);
            }
        }
    }

    /// A hole between two nodes and the shorter of the runs beside it, in time proportional to that.
    fn shorter_run(&self, hole: u64, [below, above]: [usize; 2]) -> RangeInclusive<u64> {
        let (chunk, has) = (chunk_at(hole), |seat, index| self.directory.node(seat).find(index).is_ok());
        let (mut first, mut last) = (hole, hole);
        loop {
            if first == *chunk.start() || !has(below, first - 1) {
                return first..=hole;
            } else if last == *chunk.end() || !has(above, last + 1) {
                return hole..=last;
            }
            (first, last) = (first - 1, last + 1);
        }
    }

    /// Which of the nodes around an index takes it, if any.
    fn choose_host(&mut self, index: u64, around: [Option<usize>; 2]) -> Option<usize> {
        let hosts = || around.into_iter().flatten().map(|seat| (seat, self.directory.node(seat)));
        for (seat, node) in hosts() {
            let shape = node.shape();
            if number_of(index.clamp(shape.first, shape.last)) == number_of(index)
                && policy::takes_a_neighbour::<T>(node.kind(), shape, index, node.vacancy(index).1, &mut self.credit)
            {
                return Some(seat);
            }
        }
        let limit = policy::wide_limit::<T>(self.directory.len());
        hosts().find(|(_, node)| policy::takes_a_stranger::<T>(node.kind(), node.count(), limit)).map(|(seat, _)| seat)
    }

    /// Gives a node the layout and the room for an index. `None` tells that the nodes have changed instead.
    fn grow(&mut self, seat: usize, index: u64) -> Option<Spot> {
        let (node, limit) = (self.directory.node(seat), policy::wide_limit::<T>(self.directory.len()));
        let (offset, has_room) = node.vacancy(index);
        if has_room {
            return Some(Spot { seat, offset });
        }
        let (old, shape) = (node.kind(), node.shape());
        let is_far = matches!(node, Node::Narrow(narrow) if !narrow.can_insert(offset));
        let kind = match policy::growth::<T>((old, shape), (index, offset, is_far), limit, &mut self.credit) {
            Growth::Split(target) => {
                self.split(seat, target, offset, |low, high| number_of(low) < number_of(high));
                return None;
            }
            Growth::Ease => {
                self.ease(seat, offset);
                return None;
            }
            Growth::Into(kind) if policy::may_unite(old, kind) && self.unite_chunk(seat) => return None,
            Growth::Into(kind) => kind,
        };
        let grown = shape.and(Shape::of_one(index));
        let node = self.directory.node_mut(seat);
        if kind != old {
            node.convert(kind, Shape { count: grown.count.max(first_capacity::<T>()), ..grown });
        }
        node.reserve(index, limit, || self.credit.spend(grown.count));
        let offset = node.vacancy(index).0;
        Some(Spot { seat: self.directory.claim_home(seat), offset })
    }

    /// Takes a step towards a cheap change at an offset in the middle of a dense or a long narrow node.
    #[cold]
    pub(super) fn ease(&mut self, seat: usize, offset: usize) {
        let (shape, old) = (self.directory.node(seat).shape(), self.directory.node(seat).kind());
        match policy::eased_kind::<T>(old, shape) {
            Some(kind) if policy::may_unite(old, kind) && self.unite_chunk(seat) => {}
            Some(kind) => self.directory.node_mut(seat).convert(kind, shape),
            None if self.free_long_run(seat, shape.count / 2, 0) => {}
            None => self.split(seat, shape.count / 2, offset, |low, high| low + 1 < high),
        }
    }

    /// Gives the run at an offset of a sorted node a dense node of its own, if it is long with some values `added`.
    fn free_long_run(&mut self, seat: usize, offset: usize, added: usize) -> bool {
        let node = self.directory.node_mut(seat);
        if !node.kind().is_sorted() {
            return false;
        }
        let is_start = |&at: &usize| !adjoin(node.index_at(at - 1), node.index_at(at));
        let (start, end) = ((1..=offset).rfind(is_start), (offset + 1..node.count()).find(is_start));
        let run = start.unwrap_or(0)..end.unwrap_or(node.count());
        if !policy::is_long_run::<T>(run.len() + added) {
            return false;
        }
        let others = [node.move_out(run.end..node.count()), node.move_out(0..run.start)];
        node.shrink_to_fit();
        self.directory.claim_home(seat);
        others.into_iter().flatten().for_each(|other| _ = self.directory.link(other));
        true
    }

    /// Splits a sorted node as near to `target` as `may_part` allows. The side of `offset` keeps a wide node's buffer.
    fn split(&mut self, seat: usize, target: usize, offset: usize, may_part: impl Fn(u64, u64) -> bool) {
        let node = self.directory.node_mut(seat);
        let count = node.count();
        let mut places = (0..count).flat_map(|distance| [target.wrapping_sub(distance), target + distance]);
        let at = places.find(|&at| (1..count).contains(&at) && may_part(node.index_at(at - 1), node.index_at(at)));
        let at = at.expect("the node is more than a run");
        let other = node.move_out(if offset < at { at..count } else { 0..at }).expect("each side has a value");
        if node.kind() == Kind::Narrow {
            node.shrink_to_fit();
        }
        self.directory.link(other);
    }

    /// Makes one bitmap node of a node and all other values of its chunk, if there are any and they suit one.
    fn unite_chunk(&mut self, seat: usize) -> bool {
        let own = self.directory.node(seat).shape();
        let shapes = self.parts_in(chunk_at(own.first)).filter_map(|part| part.shape());
        let mut largest = 0;
        let all = shapes.inspect(|shape| largest = shape.count.max(largest)).reduce(Shape::and).unwrap_or(own);
        let unites = policy::unites::<T>(all, largest, &mut self.credit);
        if unites {
            let nodes = self.drain(chunk_at(own.first)).into_nodes();
            self.link_chunks(Node::unite(Kind::Bitmap, all, nodes));
        }
        unites
    }
}
