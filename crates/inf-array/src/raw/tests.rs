//! A test for each guard that keeps a wrong call from doing harm.

use std::any::TypeId;
use std::cell::Cell;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::string::String;
use std::vec::Vec;
use std::{iter, thread_local, vec};

use super::*;
use crate::index::End;

/// Three values and no room.
fn full() -> Buffer<(), u64> {
    Buffer::from_vec(vec![1, 2, 3])
}

/// Only the guard's own message will do. Without it, an overflow check would often panic too, but not in a release
/// build.
#[track_caller]
fn refuses<R>(guard: &str, call: impl FnOnce() -> R) {
    let panic = catch_unwind(AssertUnwindSafe(|| drop(call()))).expect_err("the call was accepted");
    let message = panic.downcast_ref::<String>().map_or_else(|| *panic.downcast_ref().unwrap(), String::as_str);
    assert!(message.contains(guard), "the panic was {message:?}");
}

const TOO_LONG: &str = "under 2^16 slots";

#[test]
fn a_buffer_refuses_to_leave_its_block() {
    refuses("the front lies in the block", || Buffer::<u16, u8>::with_room(4, 5));
    refuses(TOO_LONG, || Buffer::<u16, u8>::with_room(1 << 16, 0));
    refuses(TOO_LONG, || Buffer::from_vec(vec![0u8; 1 << 16]));
    refuses(TOO_LONG, || full().reshape(1 << 16, 0));
    refuses("there is room", || full().push((), 4));
    refuses("there is room", || full().insert(0, End::Front, (), 4));
    refuses("there is room", || full().insert(3, End::Back, (), 4));
    refuses("there is room", || Buffer::with_room(4, 0).insert(0, End::Front, (), 4));
    refuses("there is room", || Buffer::with_room(4, 4).insert(0, End::Back, (), 4));
    refuses("there is room", || full().move_to(0..1, &mut full(), drop));
    refuses("among the values", || Buffer::with_room(4, 0).insert(1, End::Back, (), 4));
    refuses("among the values", || full().remove(3));
    refuses("among the values", || full().sift(2..4, |(), _| {}));
    refuses("out of range", || full().move_to(2..4, &mut Buffer::with_room(9, 0), drop));
    for front in [1, 4, usize::MAX] {
        refuses("the values fit", || full().reshape(3, front));
    }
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
    refuses("the slot is in the block", || SparseVec::from_buffer(full()).insert(3, 4));
    for (capacity, front) in [(2, 0), (9, 7), (9, usize::MAX)] {
        refuses("the values fit", || SparseVec::from_buffer(full()).reshape(capacity, front));
    }
    refuses(TOO_LONG, || SparseVec::from_buffer(full()).reshape(1 << 16, 0));
    refuses(TOO_LONG, || SparseVec::from_words(vec![0; 1 << 10].into()));
}

#[test]
fn a_bit_counts_once_however_often_it_is_set_or_cleared() {
    let mut bits = bits::Bits::new(9, 2..4);
    assert_eq!(
        [bits.set(3), bits.set(5), bits.set(5), bits.clear(4), bits.clear(99)],
        [false, true, false, false, false]
    );
    assert_eq!([bits.clear(2), bits.clear(2)], [true, false]);
    assert_eq!((bits.count(), bits.extent()), (2, 3..6));
}

#[test]
fn only_a_part_with_bits_gives_a_word() {
    refuses("the part has bits", || Part::new(0, Labels::Plain, &[1][..]).take_word().count());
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
fn listed_pairs_stay_within_their_parts_and_come_once() {
    let (mut plain, listed) = ([10, 11, 12, 13], [1, 2, 3]);
    let mut pairs = |labels: &[u16]| {
        let (left, right) =
            (Part::new(5, Labels::Plain, &mut plain[..]), Part::new(0, Labels::Short(labels), &listed[..]));
        let mut pairs = Zipped::of_listed(5, left, right);
        pairs.skip(1);
        assert_eq!(pairs.len(), 2);
        pairs.fold(Vec::new(), |all, (index, left, right)| [all, vec![(index, *left, *right)]].concat())
    };
    assert_eq!(pairs(&[5, 6, 8]), [(6, 11, 2), (8, 13, 3)]);
    refuses("each label has a partner", || pairs(&[5, 6, 9]));
    refuses("the labels ascend", || pairs(&[5, 6, 6]));
    refuses("the labels ascend", || pairs(&[5, 99, 6]));
    let (sparse, short) = (SparseVec::from_buffer(full()), Part::new(0, Labels::Short(&[0]), &listed[..]));
    refuses("one is plain", || Zipped::of_listed(0, sparse.part(0), short));
}

#[test]
fn disjoint_gives_no_item_twice() {
    const GONE: &str = "the item is still there";
    let (mut items, labels) = ([0; 3], [9, 5, 7]);
    // Each order of asking for three items, repeats too, from any ends. All that are given are held, and then written.
    for mut asks in (0..6usize.pow(3)).step_by(if cfg!(miri) { 11 } else { 1 }) {
        let (mut disjoint, mut left, mut held) = (Disjoint::new(&mut items[..], &labels), 0..u64::MAX, Vec::new());
        for _ in 0..3 {
            let (at, side) = (asks % 3, End::BOTH[asks / 3 % 2]);
            if left.contains(&labels[at]) {
                held.push((at, disjoint.take(at, side)));
                left = side.pick(labels[at] + 1..left.end, left.start..labels[at]);
            } else {
                refuses(GONE, || disjoint.take(at, side));
            }
            asks /= 6;
        }
        held.iter_mut().zip(1..).for_each(|((_, item), mark)| **item = mark);
        let order = Vec::from_iter(held.into_iter().map(|(at, _)| at));
        assert!(order.iter().zip(1..).all(|(&at, mark)| items[at] == mark), "{order:?} left {items:?}");
        items = [0; 3];
    }
    let all = Disjoint::new(&items[..], &labels);
    refuses(GONE, || all.split(9).0.take(0, End::Front));
    refuses(GONE, || all.split(9).1.take(1, End::Front));
    refuses(GONE, || all.split(6).0.split(99).0.take(0, End::Front));
    refuses(GONE, || all.split(6).1.split(0).1.take(1, End::Front));
    refuses("out of bounds", || Disjoint::new(&items[..], &labels[..1]).take(1, End::Front));
    refuses("each label has an item", || Disjoint::new(&items[..1], &labels));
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
