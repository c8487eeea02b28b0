//! The calls of a `Vec`, beside a `Vec<Option<T>>`.

use fastrand::Rng;
use inf_array::{InfArray, MAX_LEN};

use crate::support::{C, mixed, panic_message};

/// Makes a random call on an array, and on a model of its slots from `base` on. Below `base` there are only holes.
fn play(rng: &mut Rng, array: &mut InfArray<u64>, base: u64, model: &mut Vec<Option<u64>>) {
    let (len, value) = (model.len(), rng.u64(..));
    let most = rng.choice([2, 20, 300, 2 * C as usize]).unwrap();
    let (start, count) = (rng.usize(..=len), rng.usize(..most));
    let (inside, first) = (start..len.min(start + count), base + start as u64);
    match rng.u8(..8) {
        0 => {
            array.fill(first..first + count as u64, value);
            model[inside].fill(Some(value));
        }
        1 => {
            let len = (len + count).saturating_sub(most / 2);
            array.resize(base + len as u64, value);
            model.resize(len, Some(value));
        }
        2 => {
            let (start, values) = (start + rng.usize(..3), Vec::from_iter((0..=count as u64).map(|n| value ^ n)));
            array.insert_slice(base + start as u64, &values);
            model.resize(len.max(start + values.len()), None);
            model[start..].iter_mut().zip(values).for_each(|(slot, value)| *slot = Some(value));
        }
        3 => (0..count.min(500)).for_each(|_| {
            let last = model.iter().rposition(Option::is_some);
            assert_eq!(array.pop(), last.and_then(|last| model.drain(last..).next()?));
        }),
        4 => inside.take(500).for_each(|a| {
            let b = (a + rng.usize(..most)) % len;
            array.swap(base + a as u64, base + b as u64);
            model.swap(a, b);
        }),
        5 => {
            array.runs_mut(first..first + count as u64).for_each(|(first, run)| run.fill(value ^ first));
            runs_of(model, base, inside).into_iter().for_each(|(first, run)| {
                model[(first - base) as usize..][..run.len()].fill(Some(value ^ first));
            });
        }
        _ => {
            let kept = rng.choice([0, 1, 10, 50, 99]).unwrap();
            for at in inside.filter(|_| rng.u8(..100) >= kept) {
                assert_eq!(array.remove(base + at as u64), model[at].take());
            }
        }
    }
}

fn runs_of(model: &[Option<u64>], base: u64, range: std::ops::Range<usize>) -> Vec<(u64, Vec<u64>)> {
    let entries = Vec::from_iter(range.filter_map(|at| Some((base + at as u64, model[at]?))));
    let runs = entries.chunk_by(|low, high| low.0 + 1 == high.0 && high.0 % C > 0);
    runs.map(|run| (run[0].0, run.iter().map(|entry| entry.1).collect())).collect()
}

#[test]
#[cfg_attr(miri, ignore = "it compares whole chunks after each call")]
fn every_slot_is_as_in_a_vec_of_options() {
    let mut rng = Rng::with_seed(1);
    for base in [0, C - 9, (1 << 32) - 100, MAX_LEN - 200 * C] {
        let (mut array, mut model) = (InfArray::with_len(base), Vec::new());
        for _ in 0..150 {
            play(&mut rng, &mut array, base, &mut model);
            assert_eq!(array.len(), base + model.len() as u64);
            assert_eq!(array.count(), model.iter().flatten().count() as u64);
            assert!(array.runs(..).map(|(first, run)| (first, run.to_vec())).eq(runs_of(&model, base, 0..model.len())));
        }
    }
}

#[test]
fn a_run_ends_with_its_chunk_even_where_one_node_holds_both_sides() {
    let mut array = InfArray::from([(C - 2, 'a'), (C - 1, 'b'), (C, 'c')]);
    assert!(array.runs(..).eq([(C - 2, &['a', 'b'][..]), (C, &['c'][..])]));
    assert_eq!(format!("{:?}", array.runs(C - 1..).clone()), "Runs [16383..16384, 16384..16385]");
    assert_eq!(format!("{:?}", array.runs_mut(..C)), "RunsMut [16382..16384]");
}

#[test]
fn requests_for_nothing_change_nothing() {
    let (mut array, mut holes) = (mixed(|index| index), InfArray::<u8>::with_len(5));
    let (high, len) = (C + 9, array.len());
    array.fill(high..9, 0);
    array.fill(len.., 0);
    array.insert_slice(u64::MAX, &[]);
    array.resize(len, 0);
    array.swap(9, 9);
    assert!(array == mixed(|index| index) && array.runs(high..9).next().is_none());
    assert_eq!((holes.pop(), holes.len()), (None, 5));
}

#[test]
fn the_last_slots_can_be_written() {
    let mut array = InfArray::with_len(MAX_LEN - 40);
    array.resize(MAX_LEN, 1);
    array.insert_slice(MAX_LEN - 2, &[2, 3]);
    array.fill(MAX_LEN - 1..=MAX_LEN, 4);
    array.swap(0, MAX_LEN - 2);
    assert_eq!([array.pop(), array.pop(), array.get(0).copied()], [Some(4), Some(1), Some(2)]);
    assert_eq!((array.len(), array.count()), (MAX_LEN - 3, 38));
}

#[test]
fn a_request_that_cannot_be_met_panics_before_anything_changes() {
    let mut array = InfArray::from([(1, 7u64), (MAX_LEN - 2, 8)]);
    let before = array.clone();
    let too_long = format!("an InfArray cannot grow past MAX_LEN ({MAX_LEN}) slots");
    assert_eq!(panic_message(|| array.insert_slice(MAX_LEN - 2, &[0; 3])), too_long);
    assert!(panic_message(|| array.fill(.., 0)).starts_with("capacity overflow"));
    assert_eq!(array, before);

    let mut array = InfArray::from(vec![7u64, 8]);
    assert!(panic_message(|| array.resize(MAX_LEN, 0)).starts_with("capacity overflow"));
    assert_eq!(panic_message(|| array.swap(0, 2)), "index 2 is past the end of an InfArray of length 2");
    assert_eq!(panic_message(|| array.swap(9, 1)), "index 9 is past the end of an InfArray of length 2");
    assert_eq!(array, InfArray::from(vec![7, 8]));
}
