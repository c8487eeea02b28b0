//! `IdSet` beside `BTreeSet`.

use std::collections::BTreeSet;
use std::mem;

use inf_array::IdSet;

use super::*;

impl Subject for IdSet<u64> {
    const NAME: &str = harness::OURS;

    fn of(ids: &[u64]) -> Self {
        ids.iter().copied().collect()
    }
}

impl Subject for BTreeSet<u64> {
    const NAME: &str = "BTreeSet";

    fn of(ids: &[u64]) -> Self {
        ids.iter().copied().collect()
    }
}

pub fn register(suite: &mut Suite) {
    let twins = twins! { IdSet<u64>, BTreeSet<u64>, |set, other, input, id|
        Ask "len" (set.len(), set.is_empty());
        Ask "contains" set.contains(&(id ^ 128));
        Ask "get" set.get(&id);
        Ask "first" set.first();
        Ask "last" set.last();
        Ask "replace" set.replace(id);
        Ask "range, first item" set.range(id..).next();
        Build "insert" set.insert(id);
        Each "remove" set.remove(&id);
        Each "take" set.take(&id);
        Each "pop_first" set.pop_first();
        Each "pop_last" set.pop_last();
        Read "iter" walk(set.iter());
        Read "range" walk(set.range(input.middle.clone()));
        Read "hash" hash(set);
        Read "debug" format!("{set:?}").len();
        Read "serialize" stored(set).len();
        Compare "eq" set == other;
        Compare "cmp" Ord::cmp(set, other);
        Compare "is_subset" set.is_subset(other);
        Meet "is_superset" set.is_superset(other);
        Meet "is_disjoint" set.is_disjoint(other);
        Meet "union" walk(set.union(other));
        Meet "intersection" walk(set.intersection(other));
        Meet "difference" walk(set.difference(other));
        Meet "symmetric_difference" walk(set.symmetric_difference(other));
        Meet "bitor" (&*set | &*other).len();
        Meet "bitand" (&*set & &*other).len();
        Meet "sub" (&*set - &*other).len();
        Meet "bitxor" (&*set ^ &*other).len();
        Once "serialize and deserialize" keep(other, reloaded(set)).len();
        Once "clone" keep(other, set.clone()).len();
        Once "clear" set.clear();
        Once "into_iter" walk(mem::take(set));
        Once "retain" (set.retain(|&id| is_among(2, id)), set.len());
        Once "extract_if" fold(set.extract_if(.., |&id| is_among(2, id)));
        Once "split_off" keep(other, set.split_off(&id)).len();
        Merge "append" (set.append(other), set.len());
        Load "extend" (set.extend(&input.shuffled), set.len());
        Load "collect" keep(set, input.ids.iter().copied().collect()).len();
        Load "collect, shuffled" keep(set, input.shuffled.iter().copied().collect()).len();
    };
    register_twins(suite, "sweep-set", twins, |_, _| true);
}
