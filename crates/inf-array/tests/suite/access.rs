//! Single slots, bounds, ranges and the standard traits.

use std::hash::{BuildHasher, RandomState};
use std::ops::Bound::{Excluded, Included, Unbounded};

use inf_array::{InfArray, MAX_LEN};

use crate::support::{C, entries, mixed, mixed_indices, panic_message};

#[test]
fn length_counts_holes_and_count_does_not() {
    let mut array = InfArray::from_slots([None, Some('a'), None]);
    assert_eq!((array.len(), array.count(), array.is_empty()), (3, 1, false));
    assert_eq!((array.push('b'), array.push_hole()), (3, 4));
    assert_eq!((array.remove(3), array.remove(3), array.len()), (Some('b'), None, 5));
    array.grow_to(2);
    array.truncate(9);
    assert_eq!(array.len(), 5);
    array.clear();
    assert!(array.is_empty());
}

#[test]
fn set_is_refused_outside_the_chunks_that_exist() {
    assert!(InfArray::new().set(0, Some(1)).is_err());
    let mut array = InfArray::from(vec![1]);
    assert_eq!((array.set(C - 1, None), array.len()), (Ok(None), 1));
    assert_eq!((array.set(C - 1, Some(2)), array.len()), (Ok(None), C));
    let error = array.set(C, Some(3)).unwrap_err();
    assert_eq!(error.to_string(), format!("index {C} is in chunk 1, which does not exist in an array of length {C}"));
    assert_eq!(error.into_inner(), Some(3));

    array.grow_to(MAX_LEN);
    assert_eq!(array.set(MAX_LEN - 1, Some(4)), Ok(None));
    assert_eq!(array.set(MAX_LEN, None), Ok(None));
    assert!(array.set(MAX_LEN, Some(5)).unwrap_err().to_string().contains("past the last possible index"));
}

#[test]
fn growing_past_the_greatest_length_panics_and_changes_nothing() {
    let calls: [fn(&mut InfArray<u8>); 7] = [
        |array| _ = array.push(1),
        |array| _ = array.push_hole(),
        |array| _ = array.insert(MAX_LEN, 1),
        |array| _ = array.get_or_insert_with(MAX_LEN, || unreachable!()),
        |array| array.extend_from_slice(&[1]),
        |array| array.extend_values([1]),
        |array| array.extend([(MAX_LEN, 1)]),
    ];
    let mut full = InfArray::with_len(MAX_LEN - (C - 1));
    full.extend_values((1..C).map(|_| 0));
    for call in calls {
        let mut array = full.clone();
        assert!(panic_message(|| call(&mut array)).contains("MAX_LEN"));
        assert!(array == full);
    }
}

#[test]
fn an_extend_that_hits_the_top_keeps_what_it_added() {
    let mut array = InfArray::with_len(MAX_LEN - (C - 1));
    panic_message(|| array.extend_values(0..));
    assert_eq!((array.count(), array.last()), (C - 1, Some((MAX_LEN - 1, &(C - 2)))));
}

#[test]
fn filled_refuses_an_impossible_size_at_once() {
    assert!(panic_message(|| InfArray::filled(1 << 60, 0u64)).contains("capacity overflow"));
    assert!(panic_message(|| InfArray::filled(MAX_LEN, 0u8)).contains("capacity overflow"));
}

#[test]
fn bulk_constructors_agree_around_chunk_edges() {
    for len in [0, 1, C - 1, C, C + 1, 3 * C] {
        let array = InfArray::filled(len, 7);
        assert_eq!((array.len(), array.count(), array.first_hole()), (len, len, None));
        assert!(array == InfArray::from(vec![7; len as usize]));
        assert!(array == InfArray::from_values((0..len).map(|_| 7)));
        assert!(array == InfArray::from_slots((0..len).map(|_| Some(7))));
    }
}

#[test]
fn extend_values_stops_at_the_first_none() {
    let mut calls = 0;
    let array = InfArray::from_values(std::iter::from_fn(|| {
        calls += 1;
        (calls != 7).then_some(calls)
    }));
    assert_eq!((array.count(), calls), (6, 7));
}

#[test]
fn indexing_names_a_hole_or_the_end() {
    let mut array = InfArray::from_slots([Some(1), None]);
    array[0] += 1;
    assert_eq!(array[0], 2);
    assert_eq!(panic_message(|| array[1]), "index 1 is a hole in an InfArray of length 2");
    assert_eq!(panic_message(|| array[2] = 0), "index 2 is past the end of an InfArray of length 2");
}

#[test]
fn every_kind_of_bound_works_as_on_a_range() {
    let array = InfArray::from_iter([0, 1, C - 1, C, 1 << 40, MAX_LEN - 1].map(|index| (index, ())));
    let points = [0, 1, 2, C - 1, C, C + 1, 1 << 40, MAX_LEN - 1, MAX_LEN];
    let bounds = Vec::from_iter(points.into_iter().flat_map(|at| [Included(at), Excluded(at)]).chain([Unbounded]));
    for range in bounds.iter().flat_map(|&start| bounds.iter().map(move |&end| (start, end))) {
        let expected = array.indices().filter(|index| std::ops::RangeBounds::contains(&range, index));
        assert!(array.range(range).map(|(index, ())| index).eq(expected), "{range:?}");
    }
}

#[test]
fn slots_and_transform_stop_at_the_length_and_skip_a_backward_range() {
    let mut array = InfArray::from_slots([Some(1), None, Some(3), None]);
    assert!(array.slots(0..MAX_LEN).rev().eq([None, Some(&3), None, Some(&1)]));
    assert_eq!((array.slots(1..9).size_hint(), array.slots(0..9).nth(2)), ((3, Some(3)), Some(Some(&3))));
    let (start, end) = (3, 1);
    assert_eq!(array.slots(start..end).next(), None);
    array.transform(start..end, 1, |_, _| unreachable!());
    array.transform(1..MAX_LEN, 1, |_, slot| slot.or(Some(0)));
    assert_eq!(entries(&array), [(0, 1), (1, 0), (2, 3), (3, 0)]);
    assert!(panic_message(|| array.transform(0..0, 0, |_, slot| slot)).contains("step"));
}

#[test]
fn all_iterators_agree_and_know_their_length() {
    let mut array = mixed(|index| index);
    let indices = mixed_indices();
    assert!(array.indices().eq(indices.iter().copied()));
    assert!(array.values().rev().eq(indices.iter().rev()));
    array.values_mut().for_each(|value| *value += 1);
    for (index, value) in &mut array {
        *value -= index;
    }
    assert_eq!(array.values().sum::<u64>(), indices.len() as u64);
    let mut owned = array.into_iter();
    assert_eq!((owned.next(), owned.next_back()), (Some((0, 1)), Some(((1 << 50) + 9, 1))));
    assert_eq!(owned.len(), indices.len() - 2);
}

#[test]
fn find_gives_the_first_match_in_every_layout() {
    let mut array = mixed(|index| index);
    assert!(mixed_indices().into_iter().all(|index| array.find(&index) == Some(index)));
    assert_eq!(array.find(&(C - 1)), None);
    array.values_mut().for_each(|value| *value /= 4);
    assert!(array.iter().all(|(index, value)| array.range(value * 4..=index).next().unzip().0 == array.find(value)));

    let mut nearly_full = InfArray::from_values(0..C);
    nearly_full.remove(700);
    assert_eq!([699, 700, 701, C - 1].map(|n| nearly_full.find(&n)), [Some(699), None, Some(701), Some(C - 1)]);
    assert_eq!(InfArray::filled(9, f64::NAN).find(&f64::NAN), None);
}

#[test]
fn collect_keeps_indices_and_the_last_repeat() {
    let array: InfArray<_> = [(9, 'a'), (2, 'b'), (9, 'c')].into_iter().collect();
    assert_eq!((entries(&array), array.len()), (vec![(2, 'b'), (9, 'c')], 10));
}

#[test]
fn equality_and_hash_see_contents_and_not_history() {
    let hasher = RandomState::new();
    let direct = InfArray::from_iter((0..3 * C).step_by(9).map(|index| (index, index)));
    let mut carved = InfArray::from_values(0..4 * C);
    carved.retain(|index, _| index % 9 == 0);
    carved.truncate(direct.len());
    assert!(direct == carved && hasher.hash_one(&direct) == hasher.hash_one(&carved));

    let changes: [fn(&mut InfArray<u64>); 3] =
        [|array| _ = array.push_hole(), |array| array[9] = 0, |array| _ = array.remove(9).map(|v| array.insert(10, v))];
    for change in changes {
        let mut other = carved.clone();
        change(&mut other);
        assert!(direct != other && hasher.hash_one(&direct) != hasher.hash_one(&other));
    }
}

#[test]
fn equality_notices_one_change_in_any_pair_of_layouts() {
    for (count, step) in [(3, 1), (3, 9), (200, 1), (200, 2), (200, 70), (200, C)] {
        let indices = || (0..count).map(|n| n * step).filter(|&index| index != 100);
        let direct = InfArray::from_iter(indices().map(|index| (index, index)));
        let mut carved = InfArray::from_values(0..direct.len().min(C));
        carved.retain(|index, _| direct.contains_index(index));
        carved.extend(indices().map(|index| (index, index)));
        assert_eq!([direct == carved, carved == direct], [true; 2], "{count} values, {step} apart");

        let (mut changed, mut moved, mut direct) = (carved.clone(), carved, direct);
        changed[(count - 1) * step] += 1;
        let value = moved.remove(step).unwrap();
        moved.insert(direct.len(), value);
        for other in [changed, moved] {
            direct.grow_to(other.len());
            assert_eq!([direct == other, other == direct], [false; 2], "{count} values, {step} apart");
        }
    }
}

#[test]
fn debug_shows_the_length_and_the_values() {
    let array = InfArray::from_iter([(1, 'a'), (1 << 63, 'b')]);
    assert_eq!(
        format!("{array:?}"),
        "InfArray { len: 9223372036854775809, values: {1: 'a', 9223372036854775808: 'b'} }"
    );
}
