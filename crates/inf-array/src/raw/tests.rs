//! A test for each guard that keeps a wrong call from doing harm.

use std::any::TypeId;
use std::cell::Cell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;
use std::{iter, thread_local, vec};

use super::*;
use crate::index::End;

/// Three values and no room.
fn full() -> Buffer<(), u64> {
    Buffer::from_vec(vec![1, 2, 3])
}

#[track_caller]
fn refuses<R>(call: impl FnOnce() -> R) {
    assert!(catch_unwind(AssertUnwindSafe(|| drop(call()))).is_err());
}

#[test]
fn a_buffer_refuses_to_leave_its_block() {
    refuses(|| Buffer::<u16, u8>::with_room(4, 5));
    refuses(|| Buffer::<u16, u8>::with_room(1 << 16, 0));
    refuses(|| Buffer::from_vec(vec![0u8; 1 << 16]));
    refuses(|| full().push((), 4));
    refuses(|| full().insert(0, End::Front, (), 4));
    refuses(|| full().insert(3, End::Back, (), 4));
    refuses(|| Buffer::with_room(4, 0).insert(1, End::Back, (), 4));
    refuses(|| full().remove(3));
    refuses(|| full().reshape(3, 1));
    refuses(|| full().reshape(3, 4));
    refuses(|| full().move_to(0..1, &mut full(), drop));
    refuses(|| full().move_to(2..4, &mut Buffer::with_room(9, 0), drop));
    refuses(|| full().sift(2..4, |(), _| {}));
}

#[test]
fn loops_over_a_buffer_stop_at_its_end() {
    let mut buffer = Buffer::with_room(5, 2);
    buffer.fill(iter::repeat(((), 7)));
    buffer.rewrite(&mut (0..9), 1, |_, value| Some(value + 1));
    buffer.truncate(4);
    assert_eq!(buffer.values(), [8; 3]);
}

#[test]
fn a_sparse_vec_refuses_to_leave_its_block() {
    refuses(|| SparseVec::from_buffer(full()).insert(3, 4));
    refuses(|| SparseVec::from_buffer(full()).reshape(2, 0));
    refuses(|| SparseVec::from_buffer(full()).reshape(9, 7));
    refuses(|| SparseVec::from_buffer(full()).reshape(9, usize::MAX));
    refuses(|| SparseVec::from_buffer(full()).reshape(1 << 16, 0));
}

#[test]
fn a_part_with_holes_gives_only_its_own_values_and_each_once() {
    let mut vec = SparseVec::from_buffer(full());
    assert_eq!([vec.remove(1), vec.remove(1), vec.get_mut(1).copied(), vec.remove(99)], [Some(2), None, None, None]);
    vec.reshape(200, 61);
    vec.reshape(200, 62);
    assert_eq!([61, 62, 63, 64].map(|at| vec.part(0).take_slots(2).get(at)), [None, Some(&1), None, None]);
    for side in End::BOTH {
        let mut high = vec.part_mut(0);
        let mut low = high.take_slots(2);
        assert_eq!(
            [low.pop(side), low.pop(side), low.pop(side.pick(End::Back, End::Front))],
            [Some((62, &mut 1)), None, None]
        );
        assert_eq!([high.take_values(), high.take_values()], [&mut [3][..], &mut []]);
    }
    let mut part = vec.part_mut(0);
    assert_eq!([part.take_values(), part.take_values()], [&mut [1][..], &mut []]);
    assert_eq!((part.take_slots(9).offsets(), part.offsets()), (63..65, 65..65));
}

#[test]
fn a_part_gives_each_value_once_however_it_is_taken() {
    let (mut values, mut sparse) = ([1, 2, 3, 4, 5], SparseVec::from_buffer(Buffer::from_vec(vec![1, 2, 3, 4, 5])));
    sparse.reshape(200, 61);
    for (way, mut steps) in
        (0..6).flat_map(|way| (0..1 << 10).step_by(if cfg!(miri) { 37 } else { 1 }).map(move |steps| (way, steps)))
    {
        let mut part = match way {
            0 => Part::new(61, Labels::Plain, &mut values[..4]),
            1 => sparse.part_mut(0).take_slots(4),
            2 => Part::new(60, Labels::Short(&[1, 2, 3, 4]), &mut values[..]),
            3 => Part::new(60, Labels::Short(&[1, 2, 3, 4, 5]), &mut values[..4]),
            4 => Part::new(0, Labels::Long(&[61, 62, 63, 64]), &mut values[..]),
            _ => Part::new(0, Labels::Long(&[61, 62, 63, 64, 65]), &mut values[..4]),
        };
        let mut expected = (61..65).zip(1..5).collect::<VecDeque<(u64, i32)>>();
        for _ in 0..5 {
            let mut rest = part.shared();
            assert!(iter::from_fn(|| rest.pop_first()).map(|(at, value)| (at, *value)).eq(expected.clone()));
            let (item, wanted) = match steps % 4 {
                0 => (part.pop_first(), expected.pop_front()),
                1 => (part.pop_last(), expected.pop_back()),
                2 => (part.take_slots(1).pop_last(), expected.pop_front()),
                _ => {
                    let low = part.take_slots(part.width().saturating_sub(1));
                    (std::mem::replace(&mut part, low).pop_first(), expected.pop_back())
                }
            };
            assert_eq!(item.map(|(at, value)| (at, *value)), wanted);
            steps /= 4;
        }
    }
}

#[test]
fn a_part_stays_whole_when_its_numbers_overflow_or_its_bits_run_out() {
    for labels in [Labels::Plain, Labels::Short(&[0, 1])] {
        let mut part = Part::new(u64::MAX, labels, &[7, 8][..]);
        assert_eq!([part.pop_last(), part.pop_first(), part.pop_first()], [Some((0, &8)), Some((u64::MAX, &7)), None]);
    }
    let sparse = SparseVec::from_buffer(full());
    let mut part = Part::new(0, Labels::Bits(sparse.bits()), &[7; 200][..]);
    assert_eq!((part.offsets(), part.pop_last()), (0..3, Some((2, &7))));
}

#[test]
fn pairs_stay_within_their_parts() {
    let values = [1; 99];
    let mut sparse = SparseVec::from_buffer(Buffer::from_vec(values.to_vec()));
    sparse.remove(1);
    let [short, long] = [3, 99].map(|len| Part::new(0, Labels::Plain, &values[..len]));
    let holey = sparse.part(0);
    for (left, right, len) in [(short, long, 3), (short, holey, 2), (long, holey, 63), (holey, holey, 63)] {
        for (mut left, mut right) in [(left, right), (right, left)] {
            let mut pairs = Zipped::take_from(7, &mut left, &mut right);
            let mut skipped = pairs.clone();
            skipped.skip(99);
            assert_eq!((pairs.len(), skipped.len(), skipped.next()), (len, 0, None));
            assert_eq!((pairs.next(), left.offsets().start), (Some((7, &1, &1)), right.offsets().start));
            assert_eq!(pairs.fold(0, |sum, (_, a, b)| sum + a * b), len - 1);
        }
    }
}

#[test]
fn disjoint_gives_no_item_twice() {
    let (mut items, labels) = ([(); 2], [5, 9]);
    for [first, second] in End::BOTH.into_iter().flat_map(|first| End::BOTH.map(|second| [first, second])) {
        let mut disjoint = Disjoint::new(&mut items[..], &labels);
        disjoint.take(0, first);
        refuses(|| disjoint.take(0, second));
    }
    refuses(|| Disjoint::new(&items[..], &labels).split(9).0.take(1, End::Front));
    refuses(|| Disjoint::new(&items[..], &labels).split(9).1.take(0, End::Front));
    refuses(|| Disjoint::new(&items[..], &labels).split(6).0.split(99).0.take(1, End::Front));
    refuses(|| Disjoint::new(&items[..], &labels).split(6).1.split(0).1.take(0, End::Front));
    refuses(|| Disjoint::new(&items[..], &labels[..1]).take(1, End::Front));
    refuses(|| Disjoint::new(&items[..1], &labels));
}

thread_local! {
    static DROPPED_AS: Cell<Option<TypeId>> = const { Cell::new(None) };
}

/// Notes the type that it is dropped as.
struct Witness<F: 'static>(PhantomData<F>, u8);

impl<F> Drop for Witness<F> {
    fn drop(&mut self) {
        DROPPED_AS.set(Some(TypeId::of::<F>()));
    }
}

fn witness<F>() -> Witness<F> {
    Witness(PhantomData, 0)
}

/// Two types with different destructors, of which the first coerces to the second.
type Sub = Witness<for<'a> fn(&'a u8)>;
type Super = Witness<fn(&'static u8)>;

#[test]
fn release_is_chosen_anew_after_a_covariant_coercion() {
    fn one_with_room() -> Buffer<(), Sub> {
        let mut buffer = Buffer::with_room(3, 1);
        buffer.push((), witness());
        buffer
    }
    fn check<C>(mut owner: C, write: fn(&mut C)) {
        write(&mut owner);
        DROPPED_AS.set(None);
        drop(owner);
        assert_eq!(DROPPED_AS.get(), Some(TypeId::of::<fn(&'static u8)>()));
    }

    let writes: [fn(&mut Buffer<(), Super>); 7] = [
        |buffer| buffer.push((), witness()),
        |buffer| buffer.insert(0, End::Back, (), witness()),
        |buffer| buffer.columns_mut().1[0].1 = 1,
        |buffer| buffer.fill(iter::once(((), witness()))),
        |buffer| buffer.sift(0..1, |(), slot| *slot = Some(witness())),
        |buffer| buffer.rewrite(&mut (0..1), 1, |_, _| Some(witness())),
        |buffer| Buffer::from_vec(Vec::from([witness()])).move_to(0..1, buffer, drop),
    ];
    writes.into_iter().for_each(|write| check::<Buffer<(), Super>>(one_with_room(), write));

    let writes: [fn(&mut SparseVec<Super>); 3] = [
        |vec| drop(vec.insert(0, witness())),
        |vec| *vec.get_mut(1).unwrap() = witness(),
        |vec| *vec.part_mut(0).pop_first().unwrap().1 = witness(),
    ];
    for write in writes {
        let vec: SparseVec<Sub> = SparseVec::from_buffer(one_with_room());
        check::<SparseVec<Super>>(vec, write);
    }
}
