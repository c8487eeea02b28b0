//! A test for each guard that keeps a wrong call from doing harm.

use std::any::TypeId;
use std::cell::Cell;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;
use std::{iter, thread_local, vec};

use super::*;
use crate::CHUNK_LEN;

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
    refuses(|| full().insert(0, (), 4));
    refuses(|| full().insert(3, (), 4));
    refuses(|| Buffer::with_room(4, 0).insert(1, (), 4));
    refuses(|| full().remove(3));
    refuses(|| full().reshape(3, 1));
    refuses(|| full().reshape(3, 4));
    refuses(|| full().move_to(0..1, &mut full(), drop));
    refuses(|| full().move_out(2..4, drop));
    refuses(|| full().sift(2..4, |(), _| {}));
}

#[test]
fn loops_over_a_buffer_stop_at_its_end() {
    let mut buffer = Buffer::with_room(5, 2);
    buffer.fill(iter::repeat(((), 7)));
    buffer.rewrite(&mut (0..9), 1, |_, value| Some(value + 1));
    assert_eq!(buffer.values(), [8; 3]);
}

#[test]
fn a_spread_refuses_to_leave_its_block() {
    refuses(|| Spread::<u8>::with_capacity(CHUNK_LEN + 1));
    refuses(|| Spread::from_buffer(full()).insert(3, 4));
    refuses(|| Spread::from_buffer(full()).set_capacity(2));
    refuses(|| Spread::from_buffer(full()).set_capacity(CHUNK_LEN + 1));
    refuses(|| Spread::<u8>::with_capacity(0).set_capacity(4));
    refuses(|| _ = Spread::from_buffer(full()).as_mut_slice().split(4));
}

#[test]
fn a_spread_slice_lends_only_its_own_values_and_each_once() {
    let mut spread = Spread::from_buffer(full());
    assert_eq!([spread.remove(1), spread.remove(1), spread.get_mut(1).copied()], [Some(2), None, None]);
    let (mut low, mut high) = spread.as_mut_slice().split(2);
    assert_eq!([low.take(2), low.take(1), high.take(0)], [None, None, None]);
    assert_eq!([low.take(0), low.take(0)], [Some(&mut 1), None]);
}

#[test]
fn cursors_stop_with_the_shorter_column() {
    let count = |part: Part<&[u8]>| {
        let mut cursor = Cursor::from(part);
        iter::from_fn(|| cursor.next()).count()
    };
    for (keys, values) in [(1, 2), (2, 1)] {
        let values = &[0; 2][..values];
        assert_eq!(count(Part::Packed { base: 0, positions: &[0; 2][..keys], values }), 1);
        assert_eq!(count(Part::Page { indices: &[0; 2][..keys], values }), 1);
        let mut zipped = Zipped::of_slices(0, &[0; 2][..keys], values);
        assert_eq!(iter::from_fn(|| zipped.next()).count(), 1);
        let [left, right] = [&[0; 2][..keys], values].map(|values| Part::Dense { first: 0, values });
        assert_eq!(Zipped::of_words(0, left, right).fold(0, |count, _| count + 1), 1);
    }
}

#[test]
fn a_lender_lends_no_node_twice() {
    let nodes = || [5, 9].map(|key| Keyed { key, layout: () });
    for [first, second] in [[false, false], [false, true], [true, false], [true, true]] {
        let mut nodes = nodes();
        let mut lender = Lender::from(&mut nodes[..]);
        lender.take(0, first);
        refuses(|| lender.take(0, second));
    }
    refuses(|| Lender::from(&nodes()[..1]).take(1, false).0);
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
        |buffer| buffer.insert(0, (), witness()),
        |buffer| buffer.columns_mut().1[0].1 = 1,
        |buffer| buffer.fill(iter::once(((), witness()))),
        |buffer| buffer.sift(0..1, |(), slot| *slot = Some(witness())),
        |buffer| buffer.rewrite(&mut (0..1), 1, |_, _| Some(witness())),
        |buffer| Buffer::from_vec(Vec::from([witness()])).move_to(0..1, buffer, drop),
    ];
    writes.into_iter().for_each(|write| check::<Buffer<(), Super>>(one_with_room(), write));

    let writes: [fn(&mut Spread<Super>); 3] = [
        |spread| drop(spread.insert(0, witness())),
        |spread| *spread.get_mut(1).unwrap() = witness(),
        |spread| *spread.as_mut_slice().take(1).unwrap() = witness(),
    ];
    for write in writes {
        let spread: Spread<Sub> = Spread::from_buffer(one_with_room());
        check::<Spread<Super>>(spread, write);
    }
}
