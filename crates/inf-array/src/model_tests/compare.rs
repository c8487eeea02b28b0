//! Every way to read an array, checked against the model.

use std::fmt::Debug;
use std::vec::Vec;

use super::pair::Pair;
use super::{C, Element};
use crate::InfArray;
use crate::index::MAX_LEN;

/// Takes items from the two ends in an uneven rhythm, skipping some, then folds the rest.
pub(super) fn from_both_ends<T: Debug + PartialEq>(
    mut ours: impl DoubleEndedIterator<Item = T>,
    mut model: impl DoubleEndedIterator<Item = T>,
) {
    for turn in 0..400 {
        let skip = if turn < 200 { 0 } else { [0, 0, 1, 0, 2, 0, 0, 63, 0, 0, 5][turn % 11] + turn / 390 * 900 };
        if turn % 7 < 3 {
            assert_eq!(ours.nth(skip), model.nth(skip));
        } else {
            assert_eq!(ours.nth_back(skip), model.nth_back(skip));
        }
    }
    ours.for_each(|item| assert_eq!(Some(item), model.next()));
    assert_eq!(model.next(), None);
}

/// Checks a join by a `for` loop, by a fold that takes over part of the way, and mutably.
pub(super) fn joins<T: Element>(left: &mut InfArray<T>, right: &InfArray<T>) {
    let expected = left.iter().filter_map(|(index, value)| Some((index, value.clone(), right.get(index)?)));
    let expected = Vec::from_iter(expected);
    let mut expected = expected.iter().map(|(index, left, right)| (*index, left, *right));
    let mutable = left.join_mut(right).map(|(index, left, right)| (index, left.clone(), right));
    assert!(mutable.eq(expected.clone().map(|(index, left, right)| (index, left.clone(), right))));
    let mut join = left.join(right);
    assert_eq!((join.clone().count(), join.clone().last()), (expected.len(), expected.clone().next_back()));
    assert_eq!(join.clone().nth(expected.len() / 2), expected.clone().nth(expected.len() / 2));
    assert_eq!(join.nth(3), expected.nth(3));
    join.clone().for_each(|pair| assert_eq!(Some(pair), expected.next()));
    assert_eq!(expected.next(), None);
}

impl<T: Element> Pair<T> {
    pub(super) fn compare(&mut self, (start, end): (u64, u64)) {
        let Self { array, map, len, .. } = self;
        assert_eq!((array.len(), array.count(), array.iter().len()), (*len, map.len() as u64, map.len()));
        assert!(array.iter().eq(map.iter().map(|(&index, value)| (index, value))));
        assert_eq!(array.first(), map.first_key_value().map(|(&index, value)| (index, value)));
        assert_eq!(array.last(), map.last_key_value().map(|(&index, value)| (index, value)));

        if start <= end {
            assert_eq!(array.range(start..end).count(), map.range(start..end).count());
            from_both_ends(array.range(start..end), map.range(start..end).map(|(&index, value)| (index, value)));
            let mut expected = map.range(start..end);
            for (first, run) in array.runs(start..end) {
                let after = first + run.len() as u64;
                assert!(run.iter().zip(first..).all(|(value, index)| expected.next() == Some((&index, value))));
                assert!(first < after && first / C == (after - 1) / C, "a run has values of one chunk");
                assert!(after == end || after.is_multiple_of(C) || !map.contains_key(&after), "runs are maximal");
            }
            assert_eq!(expected.next(), None);
        } else {
            assert_eq!(array.range(start..end).next(), None);
            from_both_ends(array.range_mut(start..), map.range_mut(start..).map(|(&index, value)| (index, value)));
        }

        for probe in [0, start, end, len.saturating_sub(1), *len, MAX_LEN] {
            assert_eq!(array.get(probe), map.get(&probe));
            assert_eq!(array.get_mut(probe), map.get_mut(&probe));
            let rank = map.range(..probe).count() as u64;
            assert_eq!(array.rank(probe), rank);
            assert_eq!(array.select(rank), map.range(probe..).next().map(|(&index, value)| (index, value)));
            let next = array.store.first_from(probe).map(|spot| array.store.item(spot));
            assert_eq!(next, array.select(rank));
            let run = map.range(probe..).zip(probe..MAX_LEN).take_while(|&((&index, _), next)| index == next).count();
            assert_eq!(array.next_hole(probe), Some(probe + run as u64).filter(|hole| hole < len));
        }
        if let Some((_, needle)) = map.range(start..).next() {
            assert_eq!(array.find(needle), map.iter().find(|&(_, value)| value == needle).map(|(&index, _)| index));
        }

        // Equality sees through the layouts, and notices one value that has moved.
        if map.len() < 3000 {
            let mut rebuilt = InfArray::from_iter(map.clone());
            rebuilt.grow_to(*len);
            assert!(rebuilt == *array);
            if let (Some(hole), Some(index)) = (array.next_hole(start), array.range(end..).next().map(|item| item.0)) {
                let value = rebuilt.remove(index).unwrap();
                rebuilt.insert(hole, value);
                assert!(rebuilt != *array);
            }
        }

        let mut bases: Vec<u64> = map.keys().map(|index| index / C * C).collect();
        bases.dedup();
        from_both_ends(array.chunks().map(|chunk| chunk.base()), bases.into_iter());
        self.compare_chunk(end / C);
    }

    fn compare_chunk(&self, number: u64) {
        let base = number * C;
        let Some(chunk) = self.array.chunk(number) else { return assert!(base >= self.len) };
        let entries = self.map.range(base..=base + (C - 1)).map(|(index, value)| ((index - base) as usize, value));
        let count = entries.clone().count();
        assert_eq!((chunk.base(), chunk.len() as u64, chunk.count()), (base, C.min(self.len - base), count));
        assert_eq!(chunk.as_slice().map(<[T]>::len), Some(count).filter(|&count| count == chunk.len()));
        from_both_ends(chunk.iter(), entries.clone());

        assert!(chunk.runs().flat_map(|(start, run)| (start..).zip(run)).eq(entries));
        for (start, run) in chunk.runs() {
            assert!(!run.is_empty() && chunk.get(start + run.len()).is_none(), "runs are maximal");
            assert_eq!(chunk.get(start), run.first());
        }
    }
}
