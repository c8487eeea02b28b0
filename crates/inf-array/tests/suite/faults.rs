//! Faults that other sparse arrays have had. Those of memory, panics and storage are with their topics.

use std::hash::{BuildHasher, RandomState};

use inf_array::{InfArray, MAX_LEN};

use crate::support::{C, entries};

#[test]
fn scans_do_not_stop_at_a_missing_chunk() {
    for far in [2 * C, 1 << 53, 1 << 63, MAX_LEN - 1] {
        let mut array = InfArray::from_iter([(0, 'a'), (far, 'b')]);
        assert_eq!(entries(&array), [(0, 'a'), (far, 'b')]);
        assert_eq!((array.find(&'b'), array.first_hole(), array.chunks().count()), (Some(far), Some(1), 2));

        // Each of these would never end if it cost by the length.
        let (copy, hasher) = (array.clone(), RandomState::new());
        assert!(array == copy && hasher.hash_one(&array) == hasher.hash_one(&copy));
        array.retain(|_, value| *value == 'b');
        array.shrink_to_fit();
        assert!(array.into_iter().eq([(far, 'b')]));
    }
}

#[test]
fn a_short_chunk_shows_its_holes() {
    let mut array = InfArray::new();
    array.set_chunk(0, vec![Some(1), Some(2)]).unwrap();
    array.set_chunk(1, vec![Some(9)]).unwrap();
    assert_eq!((array.len(), array.count(), array.first_hole()), (C + 1, 3, Some(2)));
    assert_eq!((array.chunk(0).unwrap().as_slice(), array.next_hole(C - 1)), (None, Some(C - 1)));
}

#[test]
fn setting_a_hole_leaves_no_tombstone() {
    let mut array = InfArray::from(vec!['a']);
    assert_eq!((array.set(2, None), array.len()), (Ok(None), 1));
    assert_eq!(array.set(2, Some('x')), Ok(None));
    assert_eq!(entries(&array), [(0, 'a'), (2, 'x')]);
}

fn visited(array: &mut InfArray<u8>, range: std::ops::Range<u64>, step: u64) -> Vec<u64> {
    let mut indices = Vec::new();
    array.transform(range, step, |index, slot| {
        indices.push(index);
        slot
    });
    indices
}

#[test]
fn the_stride_carries_across_chunks() {
    for mut array in [InfArray::filled(C + 6, 0), InfArray::with_len(C + 6)] {
        assert_eq!(visited(&mut array, C - 2..C + 6, 3), [C - 2, C + 1, C + 4]);
        assert_eq!(visited(&mut array, 1..C + 6, C + 1), [1, C + 2]);
    }
}

#[test]
fn the_top_of_the_range_does_not_overflow() {
    let mut array = InfArray::from_iter([(MAX_LEN - 3, 1), (MAX_LEN - 1, 2)]);
    assert!(array.range(MAX_LEN - 3..=MAX_LEN).eq([(MAX_LEN - 3, &1), (MAX_LEN - 1, &2)]));
    assert!(array.slots(MAX_LEN - 2..MAX_LEN).eq([None, Some(&2)]));
    assert_eq!(visited(&mut array, MAX_LEN - 3..MAX_LEN, 2), [MAX_LEN - 3, MAX_LEN - 1]);
    assert_eq!(visited(&mut array, 5..MAX_LEN, MAX_LEN), [5]);
    assert_eq!(visited(&mut array, 0..MAX_LEN, MAX_LEN - 1), [0, MAX_LEN - 1]);
    assert_eq!((array.next_hole(MAX_LEN - 1), array.next_hole(MAX_LEN)), (None, None));
    assert_eq!((array.get(MAX_LEN).copied(), array.remove(MAX_LEN)), (None, None));
}
