//! `IdMap` beside `BTreeMap`.

use std::collections::BTreeMap;
use std::mem;

use inf_array::IdMap;

use super::*;

impl Subject for IdMap<u64, u64> {
    const NAME: &str = harness::OURS;

    fn of(ids: &[u64]) -> Self {
        pairs(ids).collect()
    }
}

impl Subject for BTreeMap<u64, u64> {
    const NAME: &str = "BTreeMap";

    fn of(ids: &[u64]) -> Self {
        pairs(ids).collect()
    }
}

pub fn register(suite: &mut Suite) {
    let twins = twins! { IdMap<u64, u64>, BTreeMap<u64, u64>, |map, other, input, id|
        Ask "len" (map.len(), map.is_empty());
        Ask "get" map.get(&id);
        Ask "get_mut" map.get_mut(&id);
        Ask "get_key_value" map.get_key_value(&id);
        Ask "contains_key" map.contains_key(&(id ^ 128));
        Ask "index" map[&id];
        Ask "first_key_value" map.first_key_value();
        Ask "last_key_value" map.last_key_value();
        Ask "insert over a value" map.insert(id, id);
        Ask "range, first item" map.range(id..).next();
        Ask "range, last item" map.range(..id).next_back();
        Ask "range_mut, first item" map.range_mut(id..).next();
        Ask "iter, first item" map.iter().next();
        Build "insert" map.insert(id, id);
        Build "entry" *map.entry(id).and_modify(|count| *count += 1).or_insert(1);
        Each "insert_entry" map.entry(id).insert_entry(0).remove_entry();
        Each "remove" map.remove(&id);
        Each "remove_entry" map.remove_entry(&id);
        Each "pop_first" map.pop_first();
        Each "pop_last" map.pop_last();
        Each "first_entry" map.first_entry().map(|entry| entry.remove());
        Each "last_entry" map.last_entry().map(|entry| entry.remove());
        Read "iter" walk(map.iter());
        Read "iter, backward" walk(map.iter().rev());
        Read "iter_mut" walk(map.iter_mut());
        Read "keys" fold(map.keys());
        Read "values" fold(map.values());
        Read "values_mut" fold(map.values_mut());
        Read "range" walk(map.range(input.middle.clone()));
        Read "range_mut" walk(map.range_mut(input.middle.clone()));
        Read "hash" hash(map);
        Read "debug" format!("{map:?}").len();
        Read "serialize" stored(map).len();
        Compare "eq" map == other;
        Compare "cmp" Ord::cmp(map, other);
        Once "serialize and deserialize" keep(other, reloaded(map)).len();
        Once "clone" keep(other, map.clone()).len();
        Once "clear" map.clear();
        Once "into_iter" walk(mem::take(map));
        Once "into_keys" fold(mem::take(map).into_keys());
        Once "into_values" fold(mem::take(map).into_values());
        Once "retain" (map.retain(|&id, _| is_among(2, id)), map.len());
        Once "extract_if, all" fold(map.extract_if(.., |_, _| true));
        Once "extract_if, half" fold(map.extract_if(.., |&id, _| is_among(2, id)));
        Once "extract_if, 1%" fold(map.extract_if(.., |&id, _| is_among(100, id)));
        Once "split_off" keep(other, map.split_off(&id)).len();
        Once "extend, overlapping" (map.extend(pairs(&input.others)), map.len());
        Merge "append" (map.append(other), map.len());
        Load "extend" (map.extend(pairs(&input.shuffled)), map.len());
        Load "collect" keep(map, pairs(&input.ids).collect()).len();
        Load "collect, shuffled" keep(map, pairs(&input.shuffled).collect()).len();
    };
    register_twins(suite, "sweep-map", twins, |_, _| true);
}
