//! Compares every answer with a `BTreeSet`'s, for sets of every pair of layouts.

use std::collections::BTreeSet;
use std::fmt::Debug;

use fastrand::Rng;
use inf_array::IdSet;

use crate::support::C;

/// The same ids in both sets.
#[derive(Clone, Default)]
struct Pair {
    set: IdSet<u64>,
    model: BTreeSet<u64>,
}

impl Pair {
    fn inserted(ids: Vec<u64>) -> Self {
        let mut pair = Self::default();
        ids.into_iter().for_each(|id| assert_eq!(pair.set.insert(id), pair.model.insert(id)));
        pair
    }

    #[track_caller]
    fn check(&self) {
        assert!(self.set.len() == self.model.len() && self.set.iter().eq(self.model.iter().copied()));
    }
}

/// Sets from `start` on: empty, dense, bitmap, narrow, wide and tiny ones, each collected and inserted in random order.
/// The last has a dense node that shares a word with the narrow one before it.
fn layouts(rng: &mut Rng, start: u64) -> Vec<Pair> {
    let placed = |ids: Vec<u64>| Vec::from_iter(ids.into_iter().filter_map(|id| start.checked_add(id)));
    let scale = if cfg!(miri) { 20 } else { 1 };
    let mut sets = vec![Pair::default()];
    for (span, share) in [(3000, 1), (3000, 2), (2 * C, 20), (9 * C, 1500), (99, 9)] {
        let mut ids = placed((rng.u64(..70)..span / scale).filter(|_| rng.u32(..share) == 0).collect());
        sets.push(Pair { set: ids.iter().copied().collect(), model: ids.iter().copied().collect() });
        rng.shuffle(&mut ids);
        sets.push(Pair::inserted(ids));
    }
    sets.push(Pair::inserted(placed((2400..2480).chain((9..2398).step_by(24)).collect())));
    sets.into_iter().step_by(if cfg!(miri) { 3 } else { 1 }).collect()
}

/// Checks an operation's iterator, by each way to consume it, and the set that its operator made.
#[track_caller]
fn check_operation(ids: impl Iterator<Item = u64> + Clone + Debug, set: IdSet<u64>, model: BTreeSet<u64>) {
    let (mut rest, mut expected) = (ids, model.iter().copied());
    for _ in 0..4 {
        let (least, most) = rest.size_hint();
        assert!((least..=most.unwrap()).contains(&expected.len()));
        assert_eq!(rest.clone().count(), expected.len());
        assert_eq!([rest.clone().min(), rest.clone().max()], [expected.clone().min(), expected.clone().max()]);
        assert_eq!(rest.nth(model.len() / 4), expected.nth(model.len() / 4));
    }
    rest.for_each(|id| assert_eq!(Some(id), expected.next()));
    assert_eq!(expected.next(), None);

    // The new set is as good as any other.
    let mut made = Pair { set, model };
    made.check();
    for id in BTreeSet::from_iter(made.set.iter().step_by(97).chain(made.set.last())) {
        assert!(made.set.remove(&id) && made.model.remove(&id));
        assert_eq!(made.set.insert(id ^ 33), made.model.insert(id ^ 33));
    }
    made.check();
}

fn check_two(a: &Pair, b: &Pair) {
    check_operation(a.set.union(&b.set), &a.set | &b.set, &a.model | &b.model);
    check_operation(a.set.intersection(&b.set), &a.set & &b.set, &a.model & &b.model);
    check_operation(a.set.difference(&b.set), &a.set - &b.set, &a.model - &b.model);
    check_operation(a.set.symmetric_difference(&b.set), &a.set ^ &b.set, &a.model ^ &b.model);
    assert_eq!(a.set.is_disjoint(&b.set), a.model.is_disjoint(&b.model));
    assert_eq!(a.set.is_subset(&b.set), a.model.is_subset(&b.model));
    assert_eq!(a.set.is_superset(&b.set), a.model.is_superset(&b.model));
    assert_eq!((a.set.cmp(&b.set), a.set == b.set), (a.model.cmp(&b.model), a.model == b.model));

    let (mut shared, rest) = (&a.set & &b.set, &a.set - &b.set);
    assert!(shared.is_subset(&a.set) && rest.is_disjoint(&b.set));
    if let Some(stranger) = rest.last() {
        shared.insert(stranger);
        assert!(!shared.is_subset(&b.set) && !shared.is_disjoint(&rest));
    }
    let (mut all, mut moved) = (a.set.clone(), b.set.clone());
    all.append(&mut moved);
    assert!(all == &a.set | &b.set && moved.is_empty());
}

/// Where the sets start: at 0, just below the end of a chunk, and so high that they reach `u64::MAX`.
const STARTS: [u64; 3] = [0, (1 << 40) - 1000, u64::MAX - 2500];

#[test]
fn two_sets_of_any_layouts() {
    let rng = &mut Rng::with_seed(1);
    for start in STARTS.into_iter().take(if cfg!(miri) { 1 } else { 3 }) {
        let (left, right) = (layouts(rng, start), layouts(rng, start));
        left.iter().for_each(|a| right.iter().chain([a]).for_each(|b| check_two(a, b)));
    }
}

#[test]
fn one_set_of_any_layout() {
    let rng = &mut Rng::with_seed(2);
    for (start, mut pair) in
        STARTS.map(|start| layouts(rng, start).into_iter().map(move |it| (start, it))).into_iter().flatten()
    {
        for _ in 0..if cfg!(miri) { 1 } else { 20 } {
            let Pair { set, model } = &mut pair;
            let [low, high] = [rng.u64(..3000), rng.u64(3000..C)].map(|distance| start.saturating_add(distance));
            assert_eq!((set.contains(&low), set.get(&low)), (model.contains(&low), model.get(&low).copied()));
            assert_eq!([set.first(), set.last()], [model.first().copied(), model.last().copied()]);
            assert!(set.range(low..=high).rev().eq(model.range(low..=high).rev().copied()));
            let rank = model.range(..low).count();
            assert_eq!((set.rank(&low), set.select(rank)), (rank, model.iter().nth(rank).copied()));

            assert_eq!((set.replace(low), set.take(&high)), (model.replace(low), model.take(&high)));
            assert_eq!([set.pop_first(), set.pop_last()], [model.pop_first(), model.pop_last()]);
            let is_chosen = |id: &u64| id % 40 == low % 40;
            let chosen = Vec::from_iter(model.range(low..high).copied().filter(is_chosen));
            assert!(set.extract_if(low..high, is_chosen).eq(chosen));
            set.retain(|id| !is_chosen(id));
            model.retain(|id| !is_chosen(id));
            let mut upper = Pair { set: set.split_off(&low), model: model.split_off(&low) };
            upper.check();
            set.extend(upper.set);
            model.append(&mut upper.model);
            pair.check();
        }
    }
}
