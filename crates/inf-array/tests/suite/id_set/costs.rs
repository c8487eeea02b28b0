//! The work and the memory of large sets.

use std::collections::BTreeSet;

use inf_array::IdSet;

use crate::support::weigh;

/// This would never end if an operation stepped through the larger set.
#[test]
fn a_few_ids_are_searched_for_among_many() {
    // The nodes are narrow, and then wide.
    for step in [64u64, 1 << 20] {
        let many = IdSet::from_iter((0..1_000_000).map(|n| n * step));
        let few = IdSet::from([1, 900_000, 999_999].map(|n| n * step));
        let beyond = IdSet::from_iter(many.iter().skip(1).chain([u64::MAX]));
        for _ in 0..100_000 {
            assert_eq!((many.intersection(&few).count(), few.intersection(&many).count()), (3, 3));
            assert!(few.is_subset(&many) && few.difference(&many).next().is_none() && !beyond.is_subset(&many));
        }
    }
}

#[test]
fn ids_that_lie_close_together_take_a_tenth_of_a_btreesets_memory() {
    let ids = || (0..200_000u64).filter(|id| id % 5 == 0);
    let ((set, ours), (_, theirs)) = (weigh(|| IdSet::from_iter(ids())), weigh(|| BTreeSet::from_iter(ids())));
    let (_, made) = weigh(|| &set | &set);
    assert!(10 * ours.max(made) < theirs, "{ours} and {made} bytes, to {theirs}");
}
