//! Calls every stable method, trait and operator of `BTreeSet` as of Rust 1.95, on a `Set`.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::hash::{BuildHasher, RandomState};
use std::iter::FusedIterator;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::RangeFrom;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};

use super::{Set, set};
use crate::support::panic_message;

/// An id prints the same by value and by reference.
#[track_caller]
fn shows(value: impl Debug, expected: &str) {
    assert_eq!(format!("{value:?}"), expected);
}

fn listed(ids: impl Iterator<Item: Borrow<i32>>) -> Vec<i32> {
    ids.map(|id| *id.borrow()).collect()
}

fn three() -> Set<i32> {
    Set::from([5, -1, 0, 5])
}

#[test]
fn one_id_at_a_time() {
    const EMPTY: Set<i32> = Set::new();
    let mut set = EMPTY;
    assert_eq!([set.insert(i32::MAX), set.insert(i32::MAX)], [true, false]);
    assert_eq!([set.replace(i32::MIN), set.replace(i32::MIN)], [None, Some(i32::MIN)]);
    assert_eq!((set.len(), set.contains(&i32::MIN), set.contains(&0)), (2, true, false));
    assert_eq!([set.remove(&i32::MAX), set.remove(&i32::MAX)], [true, false]);
    assert_eq!([set.take(&i32::MIN), set.take(&i32::MIN)], [Some(i32::MIN), None]);
    assert!(set.is_empty() && set == Set::default());

    set = three();
    shows([set.first(), set.get(&0), set.get(&1), set.last()], "[Some(-1), Some(0), None, Some(5)]");
    assert_eq!([set.pop_first(), set.pop_last()], [Some(-1), Some(5)]);
    set.clear();
    assert_eq!(set.pop_first(), None);
}

#[test]
fn many_ids_at_a_time() {
    let mut set = three();
    let mut high = set.split_off(&0);
    high.retain(|&id| id > 0);
    set.extend([5, 6]);
    set.extend([&7]);
    set.extend(&Set::from_iter([8]));
    set.append(&mut high);
    shows((&set, high), "({-1, 5, 6, 7, 8}, {})");

    type Choose = fn(&i32) -> bool;
    let mut even: set::ExtractIf<'_, i32, RangeFrom<i32>, Choose> = set.extract_if(0.., |id| id % 2 == 0);
    assert_eq!((even.next(), even.size_hint()), (Some(6), (0, Some(4))));
    shows(&even, "ExtractIf { peek: Some(7), .. }");
    fn finish(rest: impl FusedIterator<Item = i32>) -> Vec<i32> {
        rest.collect()
    }
    assert_eq!(finish(even), [8]);

    let mut failing = set.extract_if(.., |&id| id != 5 || panic!("gives up"));
    assert!(catch_unwind(AssertUnwindSafe(|| failing.by_ref().count())).is_err());
    assert_eq!(failing.next(), None);
    shows(set, "{5, 7}");
}

#[test]
fn iterators() {
    fn check<I: DoubleEndedIterator<Item: Borrow<i32>> + FusedIterator + Default + Debug + Send + Sync>(mut ids: I) {
        assert!(ids.next().is_some() && ids.next_back().is_some() && I::default().next().is_none());
        assert!(format!("{ids:?}").contains('0'));
        assert_eq!(listed(ids), [0]);
    }
    fn exact<I: ExactSizeIterator>(ids: I) -> I {
        assert_eq!(ids.len(), 3);
        ids
    }
    let set = three();
    check::<set::Iter<'_, i32>>(exact(set.iter()).clone());
    check::<set::Iter<'_, i32>>(IntoIterator::into_iter(&set));
    check::<set::IntoIter<i32>>(exact(three().into_iter()));
    check::<set::Range<'_, i32>>(set.range(-1..=5).clone());
    shows([set.iter().min(), set.iter().max(), set.range(..5).last()], "[Some(-1), Some(5), Some(0)]");

    // The ends of a range may be references.
    assert_eq!(listed(set.range(&0..&5)), [0]);
    assert_eq!(listed(set.range((Excluded(-1), Included(4)))), [0]);
    assert_eq!(set.range((Excluded(&i32::MAX), Unbounded)).count(), 0);

    let name = std::any::type_name::<Set<i32>>().split('<').next().unwrap().rsplit("::").next().unwrap();
    let refusals = [(Included(1), Included(0)), (Excluded(1), Excluded(1))].map(|ends| panic_message(|| set.range(ends)));
    assert_eq!(refusals[0], format!("range start is greater than range end in {name}"));
    assert_eq!(refusals[1], format!("range start and end are equal and excluded in {name}"));
}

#[test]
fn two_sets() {
    fn check<I: FusedIterator<Item: Borrow<i32>> + Clone + Debug + Send + Sync>(ids: I, set: Set<i32>, all: &[i32]) {
        assert!(format!("{ids:?}").contains(&all[all.len() - 1].to_string()));
        assert_eq!([listed(ids.clone()), listed(set.into_iter())], [all; 2]);
    }
    let (a, b) = (three(), Set::from([0, 5, 7]));
    check::<set::Union<'_, i32>>(a.union(&b), &a | &b, &[-1, 0, 5, 7]);
    check::<set::Intersection<'_, i32>>(a.intersection(&b), &a & &b, &[0, 5]);
    check::<set::Difference<'_, i32>>(a.difference(&b), &a - &b, &[-1]);
    check::<set::SymmetricDifference<'_, i32>>(a.symmetric_difference(&b), &a ^ &b, &[-1, 7]);
    assert_eq!([a.is_disjoint(&b), a.is_disjoint(&(&b - &a))], [false, true]);
    assert_eq!([a.is_subset(&b), a.is_subset(&a), (&a & &b).is_subset(&a)], [false, true, true]);
    assert_eq!([a.is_superset(&b), a.is_superset(&Set::new())], [false, true]);
}

#[test]
fn comparisons() {
    let (set, mut other, hasher) = (three(), three().clone(), RandomState::new());
    other.insert(900);
    assert!(set != other && set < other && hasher.hash_one(&set) != hasher.hash_one(&other));
    other.clone_from(&set);
    assert!(set.cmp(&other) == Ordering::Equal && hasher.hash_one(&set) == hasher.hash_one(&other));
    assert_eq!(format!("{:#x?}", Set::from([10])), "{\n    0xa,\n}");
}

/// These only have to compile.
#[allow(dead_code)]
mod bounds {
    use super::*;

    fn nothing_is_asked_of_the_ids<K>(set: Set<K>) -> usize {
        fn is_unpin<T: Unpin>(_: T) {}
        is_unpin((Set::<K>::new(), Set::<K>::default(), set::IntoIter::<K>::default()));
        let _ = (set.iter().clone(), set::Iter::<K>::default(), set::Range::<K>::default().clone(), set.is_empty());
        set.len()
    }

    fn auto_traits() {
        fn has<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
        has::<(Set<i32>, set::Iter<'_, i32>, set::Range<'_, i32>, set::IntoIter<i32>, set::Union<'_, i32>)>();
    }
}
