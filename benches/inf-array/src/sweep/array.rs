//! `InfArray` beside `Vec` where the keys are dense and that has the call, and otherwise beside `BTreeMap`.

use std::collections::BTreeMap;
use std::mem;

use inf_array::InfArray;

use super::*;

impl Subject for InfArray<u64> {
    const NAME: &str = harness::OURS;

    fn of(ids: &[u64]) -> Self {
        pairs(ids).collect()
    }
}

impl Subject for Vec<u64> {
    const NAME: &str = "Vec";

    fn of(ids: &[u64]) -> Self {
        ids.to_vec()
    }
}

/// The indices of the middle half of a `Vec`.
fn middle(input: &Input) -> Range<usize> {
    input.middle.start as usize..input.middle.end as usize
}

fn both(values: [Option<&mut u64>; 2]) -> u64 {
    fold(values.into_iter().flatten())
}

pub fn register(suite: &mut Suite) {
    let with_a_vec = twins! { InfArray<u64>, Vec<u64>, |array, other, input, id|
        Ask "len" (array.len(), array.is_empty());
        Ask "get" array.get(id) => array.get(id as usize);
        Ask "get_mut" array.get_mut(id) => array.get_mut(id as usize);
        Ask "index" array[id] => array[id as usize];
        Ask "index_mut" array[id] = id => array[id as usize] = id;
        Ask "first" array.first().map(|(_, value)| value) => array.first();
        Ask "last" array.last().map(|(_, value)| value) => array.last();
        Ask "get_disjoint_mut" both(array.get_disjoint_mut([id, id ^ 1]))
            => array.get_disjoint_mut([id as usize, id as usize ^ 1]).map_or(0, |values| both(values.map(Some)));
        Each "swap" (array.swap(id, id / 2), array[id]) => (array.swap(id as usize, id as usize / 2), array[id as usize]);
        Each "pop" array.pop();
        Build "push" array.push(id) => (array.len(), array.push(id));
        Read "values" fold(array.values()) => fold(array.iter());
        Read "values_mut" fold(array.values_mut()) => fold(array.iter_mut());
        Read "iter" walk(array.iter()) => walk(array.iter().enumerate());
        Read "iter_mut" walk(array.iter_mut()) => walk(array.iter_mut().enumerate());
        Read "runs" fold(array.runs(input.middle.clone()).flat_map(|run| run.1)) => fold(array[middle(input)].iter());
        Read "runs_mut" fold(array.runs_mut(input.middle.clone()).flat_map(|run| run.1))
            => fold(array[middle(input)].iter_mut());
        Read "find" array.find(&id) => array.iter().position(|&value| value == id);
        Read "fill" (array.fill(input.middle.clone(), 7), array[id]) => (array[middle(input)].fill(7), array[id as usize]);
        Read "insert_slice" (array.insert_slice(0, &input.shuffled), array[id])
            => (array.copy_from_slice(&input.shuffled), array[id as usize]);
        Read "hash" hash(array);
        Read "serialize" used(stored(array));
        Compare "eq" array == other;
        Once "serialize and deserialize" keep(other, reloaded(array)).len();
        Once "clone" keep(other, array.clone()).len();
        Once "clear" array.clear() => *array = Vec::new();
        Once "into_values" fold(mem::take(array).into_values()) => fold(mem::take(array).into_iter());
        Once "truncate" (array.truncate(id), array.len()) => (array.truncate(id as usize), array.len());
        Once "split_off" keep(other, array.split_off(id)).count() => keep(other, array.split_off(id as usize)).len();
        Once "resize" (array.resize(3 * id, 7), array.len()) => (array.resize(3 * id as usize, 7), array.len());
        Once "extend_from_slice" (array.extend_from_slice(&input.ids), array.len());
        Once "extend_values" (array.extend_values(input.ids.iter().map(|id| !id)), array.len())
            => (array.extend(input.ids.iter().map(|id| !id)), array.len());
        Load "filled" keep(array, InfArray::filled(2 * id, 7)).len() => keep(array, vec![7; 2 * id as usize]).len();
        Load "from_values" keep(array, InfArray::from_values(0..2 * id)).len() => keep(array, (0..2 * id).collect()).len();
        Load "from a Vec" keep(array, input.ids.clone().into()).len() => keep(array, input.ids.clone()).len();
    };
    let with_a_map = twins! { InfArray<u64>, BTreeMap<u64, u64>, |array, other, input, id|
        Ask "count" array.count() => array.len();
        Ask "get" array.get(id) => array.get(&id);
        Ask "get_mut" array.get_mut(id) => array.get_mut(&id);
        Ask "contains_index" array.contains_index(id ^ 128) => array.contains_key(&(id ^ 128));
        Ask "first" array.first() => array.first_key_value();
        Ask "last" array.last() => array.last_key_value();
        Ask "set" array.set(id, Some(id)).ok().flatten() => array.insert(id, id);
        Ask "range, first item" array.range(id..).next();
        Build "insert" array.insert(id, id);
        Build "entry" *array.entry(id).and_modify(|count| *count += 1).or_insert(1);
        Build "get_or_insert_with" array.get_or_insert_with(id, || id) => array.entry(id).or_insert(id);
        Each "remove" array.remove(id) => array.remove(&id);
        Each "pop_first" array.pop_first();
        Each "pop_last" array.pop_last();
        Each "pop" array.pop() => array.pop_last().map(|(_, value)| value);
        Read "iter" walk(array.iter());
        Read "iter_mut" walk(array.iter_mut());
        Read "indices" fold(array.indices()) => fold(array.keys());
        Read "values" fold(array.values());
        Read "values_mut" fold(array.values_mut());
        Read "range" walk(array.range(input.middle.clone()));
        Read "range_mut" walk(array.range_mut(input.middle.clone()));
        Read "find" array.find(&id) => array.iter().find(|entry| *entry.1 == id).map(|entry| entry.0);
        Read "hash" hash(array);
        Read "debug" used(format!("{array:?}"));
        Read "serialize" used(stored(array));
        Compare "eq" array == other;
        Once "serialize and deserialize" keep(other, reloaded(array)).count() => keep(other, reloaded(array)).len();
        Once "clone" keep(other, array.clone()).count() => keep(other, array.clone()).len();
        Once "clear" array.clear();
        Once "into_iter" walk(mem::take(array));
        Once "into_values" fold(mem::take(array).into_values());
        Once "retain" (array.retain(|id, _| is_among(2, id)), array.count())
            => (array.retain(|&id, _| is_among(2, id)), array.len());
        Once "drain" fold(array.drain(input.middle.clone())) => fold(array.extract_if(input.middle.clone(), |_, _| true));
        Once "truncate" (array.truncate(id), array.count()) => (drop(array.split_off(&id)), array.len());
        Once "split_off" keep(other, array.split_off(id)).count() => keep(other, array.split_off(&id)).len();
        Merge "append" (array.append(other), array.count()) => (array.append(other), array.len());
        Load "extend" (array.extend(pairs(&input.shuffled)), array.count())
            => (array.extend(pairs(&input.shuffled)), array.len());
        Load "collect" keep(array, pairs(&input.ids).collect()).count() => keep(array, pairs(&input.ids).collect()).len();
    };
    let dense = Vec::from_iter(with_a_vec.clone().map(|(ours, _)| ours.name));
    register_twins(suite, "sweep-array", with_a_vec, |_, keys| keys == Keys::Dense);
    register_twins(suite, "sweep-array", with_a_map, |call, keys| keys != Keys::Dense || !dense.contains(&call));
}
