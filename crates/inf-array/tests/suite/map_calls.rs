//! Entries, taking from the ends, moving ranges, ranks and joins.

use inf_array::{Entry, InfArray, MAX_LEN};

use crate::support::{C, entries, mixed, mixed_indices, panic_message};

#[test]
fn an_entry_changes_nothing_until_it_is_filled() {
    let mut array = InfArray::new();
    for index in [3, 1 << 50, MAX_LEN] {
        assert!(
            matches!(array.entry(index).and_modify(|_| unreachable!()), Entry::Vacant(entry) if entry.index() == index)
        );
    }
    assert!(array.is_empty());
    assert!(panic_message(|| *array.entry(MAX_LEN).or_insert(1)).contains("MAX_LEN"));
    assert!(array.is_empty());

    assert_eq!(*array.entry(9).or_insert_with_index(|index| 2 * index), 18);
    assert_eq!(*array.entry(9).or_insert_with(|| unreachable!()), 18);
    assert_eq!(*array.entry(4).or_default(), 0);
    assert_eq!(array.entry(4).insert_entry(5).remove_entry(), (4, 5));
    assert_eq!(array.entry(20).insert_entry(6).remove(), 6);
    assert_eq!((entries(&array), array.len()), (vec![(9, 18)], 21));
}

#[test]
fn pops_and_drains_leave_the_length() {
    let mut array = mixed(|index| index);
    let (len, indices) = (array.len(), mixed_indices());
    assert_eq!((array.pop_first(), array.pop_last()), (Some((0, 0)), Some((len - 1, len - 1))));
    let (start, end) = (9, 5);
    assert_eq!((array.drain(start..end).len(), array.drain(5..5).len(), array.drain(MAX_LEN..).len()), (0, 0, 0));
    assert!(array.drain(..).map(|(index, _)| index).eq(indices[1..indices.len() - 1].iter().copied()));
    assert_eq!((array.pop_first(), array.pop_last(), array.len(), array.is_empty()), (None, None, len, false));
}

#[test]
fn dropping_a_drain_removes_the_rest_of_its_range() {
    let mut array = mixed(|index| index);
    assert_eq!(array.drain(1..=1 << 50).next_back(), Some((1 << 50, 1 << 50)));
    assert!(array.indices().eq([0, (1 << 50) + 9]));
}

#[test]
fn split_off_leaves_what_truncate_would_and_append_undoes_it() {
    let whole = mixed(|index| index);
    for at in [0, 7, C, C + 500, 2 * C + 1000, (1 << 50) + 1, whole.len(), MAX_LEN] {
        let (mut low, mut truncated) = (whole.clone(), whole.clone());
        let mut high = low.split_off(at);
        truncated.truncate(at);
        assert!(low == truncated && high.len() == whole.len() && high.iter().eq(whole.range(at..)), "at {at}");
        low.append(&mut high);
        assert!(low == whole && high == InfArray::new(), "at {at}");
    }
}

#[test]
fn append_replaces_values_whichever_array_is_larger() {
    let mut small = InfArray::from_iter([(1, "small"), (7 * C, "small")]);
    let mut large = mixed(|_| "large");
    let mut appended_to_large = large.clone();
    appended_to_large.append(&mut small.clone());
    small.append(&mut large);
    assert_eq!((appended_to_large[1], small[1], small[7 * C]), ("small", "large", "small"));
    assert!(small.indices().eq(appended_to_large.indices()));
}

#[test]
fn get_disjoint_mut_keeps_the_order_given_and_refuses_a_repeat() {
    let mut array = mixed(|index| index);
    let indices = [(1 << 50) + 9, C + 1, 3 * C, 2, MAX_LEN, 1, 1 << 50, 2 * C];
    let expected = indices.map(|index| array.get(index).copied());
    assert_eq!(array.get_disjoint_mut(indices).map(|value| value.copied()), expected);
    assert_eq!(array.get_disjoint_mut([]).len(), 0);
    for index in [1, 3 * C] {
        let message = panic_message(|| array.get_disjoint_mut([index, 0, index]).len());
        assert_eq!(message, format!("index {index} was given to get_disjoint_mut more than once"));
    }
}

#[test]
fn rank_select_and_nth_agree_on_every_value() {
    let array = mixed(|_| ());
    for (n, index) in mixed_indices().into_iter().enumerate() {
        assert_eq!((array.rank(index), array.select(n as u64)), (n as u64, Some((index, &()))));
        assert_eq!(array.indices().nth(n), Some(index));
        assert_eq!(array.indices().nth_back(array.count() as usize - 1 - n), Some(index));
    }
    assert_eq!((array.rank(MAX_LEN), array.select(array.count()), array.select(u64::MAX)), (array.count(), None, None));
    let mut past_the_end = array.iter();
    assert_eq!((past_the_end.nth(usize::MAX), past_the_end.len(), past_the_end.next_back()), (None, 0, None));
}

#[test]
fn a_join_pairs_values_of_different_types() {
    let mut left = mixed(|_| 0);
    let right = InfArray::from_iter((0..3 * C).step_by(7).chain([1 << 50]).map(|index| (index, index.to_string())));
    left.join_mut(&right).for_each(|(_, left, right)| *left = right.parse().unwrap());
    assert!(left == mixed(|index| if right.contains_index(index) { index } else { 0 }));
    assert_eq!(left.join(&InfArray::<()>::new()).next(), None);
}

#[test]
fn a_long_join_of_packed_chunks_sees_no_values_of_earlier_ones() {
    let every = |step| InfArray::from_iter((0..80 * C).step_by(step).map(|index| (index, 0u64)));
    assert!(every(7).join(&every(9)).map(|(index, ..)| index).eq((0..80 * C).step_by(63)));
}

#[test]
fn debug_lists_what_is_left() {
    let mut array = InfArray::from_iter([(1, 'a'), (2, 'b'), (1 << 20, 'c')]);
    let other = array.clone();
    let mut values = array.iter_mut();
    values.next();
    assert_eq!(format!("{values:?}"), "IterMut [2, 1048576]");
    assert_eq!(format!("{:?}", array.range(..3)), "Range [1, 2]");
    assert_eq!(format!("{:?}", array.chunk(0).unwrap().runs()), "Runs [1..3]");
    assert_eq!(format!("{:?}", array.chunk(64).unwrap().iter()), "Iter [0]");
    assert_eq!(format!("{:?}", array.clone().into_iter()), "IntoIter [1, 2, 1048576]");
    assert_eq!(format!("{:?}", array.entry(1)), "Entry(OccupiedEntry { index: 1, value: 'a' })");
    assert_eq!(format!("{:?}", array.drain(2..)), "Drain [(2, 'b'), (1048576, 'c')]");
    assert_eq!(format!("{:?}", array.join_mut(&other)), "JoinMut [(1, 'a', 'a')]");
}

#[test]
fn a_join_of_many_thin_chunks_finds_just_the_shared_ids() {
    let [left, right] = [7, 11].map(|step| InfArray::from_iter((0..200_000).map(|n| (n * step, n))));
    let shared = (0..200_000 * 7).step_by(77).map(|id| (id, id / 7, id / 11));
    assert!(left.join(&right).map(|(id, &a, &b)| (id, a, b)).eq(shared));
}

#[test]
fn an_array_of_entries_goes_in_and_its_values_come_out() {
    let array = InfArray::from([(1 << 40, 'c'), (3, 'x'), (9, 'b'), (3, 'a')]);
    assert_eq!((array.len(), array.clone().into_values().len()), ((1 << 40) + 1, 3));
    assert_eq!((array.clone().into_values().max(), array.clone().into_values().next_back()), (Some('c'), Some('c')));
    assert!(array.into_values().eq(['a', 'b', 'c']));
    assert_eq!(InfArray::from([(0, 2), (1, 1)]).into_values().min(), Some(1));
}
