//! Chunk views and loading by chunks.

use inf_array::{CHUNK_LEN, InfArray, MAX_LEN, locate};

use crate::support::{C, entries, mixed};

#[test]
fn a_chunk_exists_when_it_starts_below_the_length() {
    let mut array = InfArray::<u8>::with_len(2 * C + 5);
    let chunk = array.chunk(2).unwrap();
    assert_eq!((chunk.base(), chunk.len(), chunk.count(), chunk.as_slice()), (2 * C, 5, 0, None));
    assert_eq!((chunk.iter().next(), chunk.runs().next(), chunk.get(0)), (None, None, None));
    assert_eq!(array.chunks().count(), 0);
    assert!(array.chunk_mut(1).unwrap().iter_mut().next().is_none());
    for number in [3, MAX_LEN / C + 1, u64::MAX] {
        assert!(array.chunk(number).is_none() && array.chunk_mut(number).is_none());
    }
    assert!(matches!(array.chunk_and_position(2 * C + 9), (Some(_), 9)));
    assert!(matches!(array.chunk_and_position_mut(3 * C + 1), (None, 1)));
}

#[test]
fn positions_past_a_chunk_give_none() {
    let mut array = mixed(|index| index);
    for mut chunk in array.chunks_mut() {
        assert!([CHUNK_LEN, 1 << 16, usize::MAX].into_iter().all(|position| chunk.get_mut(position).is_none()));
    }
    assert!(
        array.chunks().all(|chunk| chunk.get(CHUNK_LEN).or(chunk.get(1 << 16)).or(chunk.get(usize::MAX)).is_none())
    );
}

#[test]
fn a_chunk_is_a_slice_exactly_when_it_has_no_hole() {
    for len in [5, C / 2, C] {
        let mut array = InfArray::from_values(0..len);
        array.remove(2);
        assert!(array.chunk(0).unwrap().as_slice().is_none() && array.chunk_mut(0).unwrap().as_mut_slice().is_none());
        array.insert(2, 2);
        array.chunk_mut(0).unwrap().as_mut_slice().unwrap().reverse();
        assert_eq!(array.chunk(0).unwrap().as_slice().unwrap(), Vec::from_iter((0..len).rev()));
        array.push_hole();
        assert_eq!(array.chunk(0).unwrap().as_slice().is_some(), len == C);
    }
}

#[test]
fn mutable_views_reach_every_value() {
    let mut array = mixed(|_| 0);
    for mut chunk in array.chunks_mut().rev() {
        let base = chunk.base();
        chunk.iter_mut().for_each(|(position, value)| *value = base + position as u64);
        chunk.runs_mut().flat_map(|(_, run)| run).for_each(|value| *value *= 2);
        assert_eq!(chunk.get_mut(0), Some(&mut (2 * base)));
    }
    assert!(array == mixed(|index| 2 * index));
}

#[test]
fn set_chunk_replaces_the_whole_chunk() {
    let mut array = InfArray::filled(C + 3, 0);
    array.set_chunk(0, vec![None, Some(1), None]).unwrap();
    array.set_chunk_values(1, vec![2]).unwrap();
    assert_eq!((entries(&array), array.len()), (vec![(1, 1), (C, 2)], C + 3));
    array.set_chunk(5, vec![]).unwrap();
    assert_eq!((array.count(), array.len()), (2, 5 * C));
}

#[test]
fn set_chunk_values_takes_the_buffer_over() {
    for len in [3, CHUNK_LEN] {
        let mut array = InfArray::filled(C, 0);
        let values = vec![1; len];
        let address = values.as_ptr();
        array.set_chunk_values(0, values).unwrap();
        assert_eq!(&raw const array[0], address);

        let (mut beside_a_few, values) = (InfArray::from(vec![1]), vec![1; len]);
        let address = values.as_ptr();
        beside_a_few.set_chunk_values(1, values).unwrap();
        assert_eq!(&raw const beside_a_few[C], address);
    }
}

#[test]
fn a_refused_chunk_comes_back_and_changes_nothing() {
    let mut array = InfArray::from(vec![1]);
    let (last, _) = locate(MAX_LEN);
    for (number, len, cause) in
        [(0, CHUNK_LEN + 1, "a chunk has"), (last, CHUNK_LEN, "past"), (last + 1, 0, "past"), (u64::MAX, 1, "past")]
    {
        let error = array.set_chunk_values(number, vec![2; len]).unwrap_err();
        assert!(error.to_string().contains(cause) && error.to_string().contains(&len.to_string()), "{error}");
        assert_eq!(error.into_inner(), vec![2; len]);
        assert_eq!(array.set_chunk(number, vec![Some(2); len]).unwrap_err().into_inner(), vec![Some(2); len]);
        assert_eq!(array, InfArray::from(vec![1]));
    }
    array.set_chunk_values(last, vec![2; CHUNK_LEN - 1]).unwrap();
    assert_eq!((array.len(), array.next_hole(last * C)), (MAX_LEN, None));
}

#[test]
fn a_slice_of_several_chunks_is_appended_whole_from_any_position() {
    let values = Vec::from_iter(0..3 * CHUNK_LEN as u64);
    for start in [0, 1, CHUNK_LEN as u64 - 1, u64::MAX - values.len() as u64] {
        let mut array = InfArray::with_len(start);
        array.extend_from_slice(&values);
        assert_eq!((array.len() - start, array.count()), (values.len() as u64, values.len() as u64));
        assert!(array.iter().eq(values.iter().map(|value| (start + value, value))));
    }
}
