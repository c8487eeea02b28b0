//! Why a node has its layout, and when it converts, splits or merges. The code that moves values only obeys this.
//!
//! Each rule is a function of shapes and of the size of a value `T`, and `tuning.rs` has their numbers. No rule changes
//! a result. Three principles keep a cycle of calls from making the layouts take turns:
//!
//! - Every way back lies well clear of the way there, so a value that comes and goes never converts a node twice.
//! - A change that could be left out is paid for with [`Credit`], which inserts and removals earn. Those are merges of
//!   small nodes, and conversions of a node that could hold its values as it is, or leave a new one to another.
//! - Splits and joins cannot be left out. So a long run leaves its sorted node before a split, and so does one that a
//!   join would make long. It goes to a dense node, which no hole divides, and only credit brings it back.

use crate::index::{Shape, number_of, position_of};
use crate::tuning::{
    BUFFER_SLACK, CREDIT_PER_VALUE, MOST_CREDIT, MOST_LOPSIDED, ONLY_NODE_FACTOR, SMALL_BUFFER, SPAN_SURE_OF_A_TABLE,
    few, fewest_alone, long_run, longest_removal, longest_shift, most_merged, most_slots, most_slots_at_rest,
    slack_slots, sorted_slack, wide_len,
};

/// The numbers lie far apart so that a `match` becomes two comparisons, which are quicker than a jump table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Dense = 0,
    Bitmap = 1,
    Narrow = 64,
    Wide = 65,
}

impl Kind {
    #[inline]
    pub(crate) fn is_sorted(self) -> bool {
        matches!(self, Self::Narrow | Self::Wide)
    }
}

/// The number of values that may be moved for changes of layout which could be left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Credit(u64);

impl Credit {
    pub(crate) const NONE: Self = Self(0);

    /// Follows the insert or removal of some values.
    #[inline]
    pub(crate) fn earn(&mut self, values: u64) {
        self.0 += CREDIT_PER_VALUE * values;
    }

    /// Pays for moving some values, if there is enough.
    pub(crate) fn spend(&mut self, values: usize) -> bool {
        self.0.min(MOST_CREDIT).checked_sub(values as u64).map(|rest| self.0 = rest).is_some()
    }
}

// Which layout suits some values.

/// A bitmap is found without a search, so it is chosen wherever its empty slots cost no more than a `BTreeMap` would.
fn suits_a_bitmap<T>(shape: Shape) -> bool {
    shape.is_in_one_chunk() && shape.count >= fewest_alone::<T>() && shape.span() <= most_slots::<T>(shape.count)
}

/// Short labels save six bytes a value, which repays a node of its own only for a chunk that has enough values.
fn sorted_kind<T>(shape: Shape) -> Kind {
    if shape.is_in_one_chunk() && shape.count >= fewest_alone::<T>() { Kind::Narrow } else { Kind::Wide }
}

/// The layout for values that are changing.
pub(crate) fn kind_in_use<T>(shape: Shape) -> Kind {
    if shape.is_in_one_chunk() && shape.span() == shape.count {
        Kind::Dense
    } else if suits_a_bitmap::<T>(shape) {
        Kind::Bitmap
    } else {
        sorted_kind::<T>(shape)
    }
}

/// The layout for values that may not change again. A `BTreeMap` of such is smaller, so a bitmap must be fuller.
pub(crate) fn kind_at_rest<T>(shape: Shape) -> Kind {
    match kind_in_use::<T>(shape) {
        Kind::Bitmap if shape.span() > most_slots_at_rest::<T>(shape.count) => Kind::Narrow,
        kind => kind,
    }
}

/// The layout of a new node. A value at the start of a chunk is most likely the first of many pushes.
#[inline]
pub(crate) fn first_kind(index: u64) -> Kind {
    if position_of(index) == 0 { Kind::Dense } else { Kind::Wide }
}

// Inserting a value.

/// The number of values at which a wide node is full. An array's only node gets more, which puts off the directory.
pub(crate) fn wide_limit<T>(nodes: usize) -> usize {
    if nodes == 1 { ONLY_NODE_FACTOR * wide_len::<T>() } else { wide_len::<T>() }
}

/// Whether a node takes a new index that lies beside it, in the chunk of its nearest value. Such a node is asked first.
/// A dense or bitmap node that would have to become a sorted one needs credit for the way there and back, unless it is
/// small. One that is so long that it would soon be eased again refuses.
pub(crate) fn takes_a_neighbour<T>(kind: Kind, shape: Shape, index: u64, has_room: bool, credit: &mut Credit) -> bool {
    kind.is_sorted()
        || shape.count < fewest_alone::<T>()
        || suits_a_bitmap::<T>(shape.and(Shape::of_one(index)))
        || has_room
        || shape.count <= longest_shift::<T>(true) && credit.spend(2 * shape.count)
}

/// Whether a node takes any other index beside it. If neither node does, the index gets a node of its own.
pub(crate) fn takes_a_stranger<T>(kind: Kind, count: usize, wide_limit: usize) -> bool {
    count < if kind == Kind::Wide { wide_limit } else { few::<T>() }
}

/// Whether a value may come at an offset of a narrow node. If not, the node is eased first.
#[inline]
pub(crate) fn is_short_shift<T>(offset: usize, count: usize, has_table: bool) -> bool {
    offset.min(count - offset) <= longest_shift::<T>(has_table)
}

/// What a node that has no room for a new index does about it.
pub(crate) enum Growth {
    /// It splits between two chunks, as near to this offset as it can.
    Split(usize),
    /// It follows `eased_kind`, since the insert would shift too many values.
    Ease,
    /// It takes this layout, which may be the one that it has, and makes room.
    Into(Kind),
}

/// The new index goes at `offset`, and `is_far` tells that this is no short shift in a narrow node.
pub(crate) fn growth<T>(
    (old, shape): (Kind, Shape),
    (index, offset, is_far): (u64, usize, bool),
    wide_limit: usize,
    credit: &mut Credit,
) -> Growth {
    let grown = shape.and(Shape::of_one(index));
    let is_inside = grown.first < index && index < grown.last;
    if grown.count > wide_limit && !grown.is_in_one_chunk() {
        // Sorted inserts go on at the end where they are, so they leave a full node behind them.
        return Growth::Split(if is_inside { shape.count / 2 } else { offset });
    }
    if is_far {
        return Growth::Ease;
    }
    let best = match kind_in_use::<T>(grown) {
        // Until the value is in, there is a hole.
        Kind::Dense if is_inside && suits_a_bitmap::<T>(grown) => Kind::Bitmap,
        Kind::Dense if is_inside => sorted_kind::<T>(grown),
        best => best,
    };
    // The sorted layout that the node can keep, or else must take.
    let kept = match old {
        Kind::Narrow if grown.is_in_one_chunk() => old,
        Kind::Wide if grown.count <= wide_limit => old,
        _ => sorted_kind::<T>(grown),
    };
    Growth::Into(match old {
        // A bitmap whose holes are filled would only get new ones, and a run that grows at its end makes it fuller.
        Kind::Bitmap if !best.is_sorted() || shape.adjoins(index) => old,
        Kind::Dense | Kind::Bitmap => best,
        // Long labels gain nothing, and any other change is optional.
        _ if best != Kind::Wide && best != kept && credit.spend(grown.count) => best,
        _ => kept,
    })
}

/// The layout that makes a change cheap in the middle of a dense node, or of a long narrow one. With `None`, the node
/// frees the long run at its middle, or else splits at the hole nearest to that.
pub(crate) fn eased_kind<T>(old: Kind, shape: Shape) -> Option<Kind> {
    // A dense node suits a bitmap unless it is short.
    if suits_a_bitmap::<T>(shape) { Some(Kind::Bitmap) } else { (old == Kind::Dense).then_some(Kind::Wide) }
}

/// Whether a run leaves its sorted node, before that is split or the run is joined to another. `len` includes the
/// other.
pub(crate) fn is_long_run<T>(len: usize) -> bool {
    len >= long_run::<T>()
}

/// Whether a node that converts first looks for other nodes in its chunk, since only one of them can be at home.
pub(crate) fn may_unite(old: Kind, new: Kind) -> bool {
    old.is_sorted() && new == Kind::Bitmap
}

/// Whether `all` the values of a chunk go to one bitmap node. Only its `largest` node needs credit: the values of the
/// others move to a node of at least twice their own size, which cannot happen often.
pub(crate) fn unites<T>(all: Shape, largest: usize, credit: &mut Credit) -> bool {
    all.count > largest && suits_a_bitmap::<T>(all) && credit.spend(largest)
}

// Removing values.

/// As `is_short_shift`, for a removal. A cycle has as many removals as inserts, and a map that is only built has none.
#[inline]
pub(crate) fn is_short_removal<T>(offset: usize, count: usize, has_table: bool) -> bool {
    offset.min(count - offset) <= longest_removal::<T>(has_table)
}

/// Whether so much of a node's memory is unused that it takes its layout at rest, with no room to spare.
#[inline]
pub(crate) fn is_slack<T>(kind: Kind, count: usize, capacity: usize) -> bool {
    capacity
        > match kind {
            Kind::Dense => SMALL_BUFFER.max(BUFFER_SLACK * count),
            Kind::Bitmap => SMALL_BUFFER.max(slack_slots::<T>(count)),
            Kind::Narrow | Kind::Wide => sorted_slack::<T>(count),
        }
}

/// The same follows when one call has taken most of a node's values, since that call has paid for moving the rest.
pub(crate) fn is_thinned(count: usize, count_before: usize, capacity: usize) -> bool {
    capacity > SMALL_BUFFER && BUFFER_SLACK * count < count_before
}

/// Whether a bitmap node can lose a value with no thought of any other rule.
#[inline]
pub(crate) fn has_plenty<T>(count: usize, capacity: usize) -> bool {
    slack_slots::<T>(count) > capacity + slack_slots::<T>(few::<T>())
}

/// Whether a node's buffer is kept once it is empty, so that a value that comes and goes allocates nothing.
#[inline]
pub(crate) fn is_reusable(kind: Kind, capacity: usize) -> bool {
    matches!(kind, Kind::Dense | Kind::Wide) && capacity <= SMALL_BUFFER
}

/// Whether a node is small enough to look for a neighbour to merge with.
#[inline]
pub(crate) fn may_merge<T>(kind: Kind, count: usize) -> bool {
    count <= if kind == Kind::Narrow { longest_shift::<T>(true) / 2 } else { few::<T>() }
}

/// A node that dwindles by single removals looks only now and then.
#[inline]
pub(crate) fn is_due_to_look<T>(count: usize) -> bool {
    count.is_multiple_of(fewest_alone::<T>()) || count.is_power_of_two()
}

/// Whether two neighbours merge, given their shape together. Sorted nodes of one chunk must be well short of being
/// split again. Other small nodes may end in a layout that the next insert undoes, so they need credit.
pub(crate) fn merges<T>(kinds: [Kind; 2], shape: Shape, credit: &mut Credit) -> bool {
    kinds.iter().all(|kind| kind.is_sorted())
        && shape.is_in_one_chunk()
        && shape.count <= longest_shift::<T>(shape.span() >= SPAN_SURE_OF_A_TABLE)
        || shape.count <= most_merged::<T>() && credit.spend(shape.count)
}

// Adding many values at once.

/// How many of some ascending indices make the next node: one chunk if it has enough of them, or else as many whole
/// chunks as fit in a wide node.
pub(crate) fn next_node_len<T>(indices: &[u64]) -> Option<usize> {
    let first = number_of(*indices.first()?);
    Some(if number_of(indices[fewest_alone::<T>().min(indices.len()) - 1]) == first {
        indices.partition_point(|&index| number_of(index) == first)
    } else if let Some(&next) = indices.get(wide_len::<T>()) {
        indices[..wide_len::<T>()].iter().rposition(|&index| number_of(index) < number_of(next))? + 1
    } else {
        indices.len()
    })
}

/// Whether more values can no longer change `next_node_len`: the last chunk stays behind, and so does a full wide node.
pub(crate) fn has_a_whole_node<T>(shape: Shape) -> bool {
    shape.count > 2 * wide_len::<T>() && !shape.is_in_one_chunk()
}

/// Whether some values are too few for a node of their own, if a neighbour can take them.
#[inline]
pub(crate) fn is_few<T>(count: usize) -> bool {
    count <= few::<T>()
}

/// How the values of a node join a store.
pub(crate) enum Arrival {
    /// The node is linked as it is.
    Whole,
    /// They are inserted singly, which leaves the store's values where they are.
    OneByOne,
    /// The values of their chunks are taken out, merged with them, and laid out afresh.
    Merged,
}

/// Whether a store `held` so many values in the chunks of some newcomers that no more need to be counted.
pub(crate) fn outnumbers(held: usize, newcomers: usize) -> bool {
    held > MOST_LOPSIDED * newcomers
}

/// The store has `held` values in the node's chunks. `is_by_index` tells that those take an insert without a shift, and
/// `is_above` that it has no values in or after those chunks, so that no node has to make way.
pub(crate) fn arrival<T>(kind: Kind, shape: Shape, held: usize, is_by_index: bool, is_above: bool) -> Arrival {
    let fills_holes = is_by_index && shape.is_in_one_chunk() && held >= shape.count;
    if outnumbers(held, shape.count) || is_few::<T>(shape.count) && !is_above || fills_holes {
        Arrival::OneByOne
    } else if held == 0 && (kind != Kind::Wide || shape.count <= wide_len::<T>()) {
        Arrival::Whole
    } else {
        Arrival::Merged
    }
}
