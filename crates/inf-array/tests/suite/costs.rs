//! Work grows with what a call concerns, and not with the rest of the array.

use allocation_counter::measure;
use inf_array::InfArray;

use crate::support::{C, inserted};

/// Dense, close and scattered ids.
const STEPS: [u64; 3] = [1, 9, 40_000];

fn spaced(count: u64, step: u64) -> InfArray<u8> {
    (0..count).map(|n| (n * step, 0)).collect()
}

fn addresses(array: &InfArray<u8>) -> InfArray<*const u8> {
    array.iter().map(|(index, value)| (index, &raw const *value)).collect()
}

/// The bytes that a call allocates, plus the values that it moves to another address.
fn work(array: &mut InfArray<u8>, call: impl FnOnce(&mut InfArray<u8>)) -> u64 {
    let before = addresses(array);
    let bytes = measure(|| call(array)).bytes_total;
    bytes + array.join(&before).filter(|&(_, value, &address)| !std::ptr::eq(value, address)).count() as u64
}

#[test]
fn small_cuts_and_appends_do_not_grow_with_the_array() {
    // Each gets the index after the last value, and the distance that ten values span.
    let calls: [fn(&mut InfArray<u8>, u64, u64); 6] = [
        |array, end, ten| assert_eq!(array.drain(end / 2..end / 2 + ten).len(), 10),
        |array, _, ten| assert_eq!(array.drain(..ten).len(), 10),
        |array, _, ten| *array = array.split_off(ten),
        |array, end, ten| assert_eq!(array.split_off(end - ten).count(), 10),
        |array, end, _| array.append(&mut InfArray::from_iter([(end / 3, 1), (end / 3 + 1, 1)])),
        |array, end, _| {
            let mut small = InfArray::from_iter([(end / 3, 1)]);
            small.append(array);
            *array = small;
        },
    ];
    for (step, count) in STEPS.into_iter().flat_map(|step| [(step, 40_000), (step, 400_000)]) {
        let mut array = spaced(count, step);
        for (number, call) in calls.into_iter().enumerate() {
            let work = work(&mut array, |array| call(array, count * step, 10 * step));
            assert!(work < 3 * C, "call {number}, {count} ids {step} apart: {work}");
        }
    }
}

#[test]
fn draining_ten_values_from_a_wide_range_moves_no_others() {
    let mut array = spaced(100_000, 1);
    array.extend((1..=10).map(|n| (100_000 + n * 1_000_000, 1)));
    assert!(work(&mut array, |array| assert_eq!(array.drain(100_000..).len(), 10)) < 1024);
}

#[test]
fn taking_from_either_end_allocates_in_proportion() {
    for (step, from_back) in STEPS.into_iter().flat_map(|step| [(step, false), (step, true)]) {
        let [small, large] = [20_000, 200_000].map(|count| {
            let mut array = spaced(count, step);
            measure(|| while if from_back { array.pop_last() } else { array.pop_first() }.is_some() {}).bytes_total
        });
        assert!(large <= 15 * small, "{step} apart: {small} bytes, then {large}");
    }
}

#[test]
fn inserts_and_removals_among_many_large_values_move_few_of_them() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut ids = Vec::from_iter((0..C).step_by(7));
    rng.shuffle(&mut ids);
    let mut array = inserted(ids.iter().copied(), |_| [0u64; 32]);
    for &id in ids[..100].iter().chain(&ids[..100]) {
        let before = Vec::from_iter(array.iter().map(|(index, value)| (index, &raw const *value)));
        if array.remove(id).is_none() {
            array.insert(id, [0; 32]);
        }
        let moved = before.iter().filter(|&&(index, at)| array.get(index).is_some_and(|it| !std::ptr::eq(it, at)));
        assert!(moved.count() <= 64, "id {id}");
    }
}

#[test]
fn values_that_come_and_go_beside_a_long_run_leave_it_in_place() {
    // The chunk is too empty for a bitmap, and the hole in the values after it calls for short shifts.
    let mut array = inserted((9000..11_000).chain((12_000..16_000).step_by(2)), |_| [0u64; 32]);
    array.remove(13_000);
    let mut round = || {
        let address = &raw const array[10_000];
        (0..40).for_each(|n| _ = array.insert(8000 + 2 * n, [0; 32]));
        (0..40).for_each(|n| _ = array.remove(8000 + 2 * n));
        address != &raw const array[10_000]
    };
    let moves = (0..100).filter(|_| round()).count();
    assert!(moves < 10, "it moved in {moves} rounds");
}

#[test]
fn a_sliding_window_moves_each_value_a_few_times() {
    for (width, step) in [200, 2000].into_iter().flat_map(|width| STEPS.map(|step| (width, step))) {
        let mut array = spaced(width, step);
        let mut moves = 0;
        for n in 0..3 * C {
            let middle = (n + width / 2) * step;
            let address = &raw const array[middle];
            array.insert((n + width) * step, 0);
            array.remove(n * step);
            moves += if address == &raw const array[middle] { 0 } else { width };
        }
        assert!(moves < 16 * 3 * C, "{width} ids {step} apart: {moves}");
    }
}

/// Each loop here would never end if its calls stepped through the values.
#[test]
fn counting_and_skipping_go_by_chunks() {
    const LEN: u64 = 1 << 28;
    let mut array = InfArray::filled(LEN, ());
    let few = InfArray::from_iter([(5, ()), (LEN - 5, ())]);
    for n in 1..100 {
        let far = LEN - n;
        assert_eq!((array.rank(far), array.select(far)), (far, Some((far, &()))));
        assert_eq!(
            (array.indices().nth(far as usize), array.indices().nth_back(far as usize)),
            (Some(far), Some(n - 1))
        );
        assert_eq!((array.range_mut(n..).count() as u64, array.range(..far).last()), (far, Some((far - 1, &()))));
        assert_eq!((array.join(&few).count(), few.join(&array).count()), (2, 2));
        assert_eq!((array.indices().min(), array.indices().max()), (Some(0), Some(LEN - 1)));
        assert_eq!((array.range(n..far).min(), array.range(n..far).max()), (Some((n, &())), Some((far - 1, &()))));
        let join = || array.join(&array);
        assert_eq!((join().count() as u64, join().last()), (LEN, Some((LEN - 1, &(), &()))));
        assert_eq!(join().nth(far as usize), Some((far, &(), &())));
    }
    assert_eq!(array.drain(1..).nth(LEN as usize - 2), Some((LEN - 1, ())));
}
