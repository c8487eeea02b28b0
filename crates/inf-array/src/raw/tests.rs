//! A test for each guard that keeps a wrong call from doing harm.

use std::any::TypeId;
use std::cell::Cell;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::vec::Vec;
use std::{iter, thread_local, vec};

use super::*;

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
    refuses(|| full().move_to(2..4, &mut Buffer::with_room(9, 0), drop));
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
fn a_sparse_vec_refuses_to_leave_its_block() {
    refuses(|| SparseVec::from_buffer(full()).insert(3, 4));
    refuses(|| SparseVec::from_buffer(full()).reshape(2, 0));
    refuses(|| SparseVec::from_buffer(full()).reshape(9, 7));
    refuses(|| SparseVec::from_buffer(full()).reshape(9, usize::MAX));
    refuses(|| SparseVec::from_buffer(full()).reshape(1 << 16, 0));
    refuses(|| _ = SparseVec::from_buffer(full()).as_mut_slice().split(4));
}

#[test]
fn a_sparse_slice_gives_only_its_own_values_and_each_once() {
    let mut vec = SparseVec::from_buffer(full());
    assert_eq!([vec.remove(1), vec.remove(1), vec.get_mut(1).copied(), vec.remove(99)], [Some(2), None, None, None]);
    vec.reshape(200, 61);
    vec.reshape(200, 62);
    for from_back in [false, true] {
        let (mut low, mut high) = vec.as_mut_slice().split(2);
        assert_eq!([low.pop(from_back), low.pop(from_back), low.pop(!from_back)], [Some((62, &mut 1)), None, None]);
        assert_eq!([high.take_run(), high.take_run()], [Some((64, &mut [3][..])), None]);
    }
    let mut low = vec.as_mut_slice().split(2).0;
    assert_eq!([low.take_word().into_raw().1, low.take_word().into_raw().1], [1, 0]);
}

#[test]
fn a_cursor_gives_each_value_once_from_either_end() {
    let (mut values, mut sparse) = ([1, 2, 3, 4], SparseVec::from_buffer(Buffer::from_vec(vec![1, 2, 3, 4])));
    sparse.reshape(200, 62);
    for (way, ends) in (0..6).flat_map(|way| (0..16).map(move |ends| (way, ends))) {
        let (base, numbered) = match way {
            0 => (62, Numbered::Consecutive(&mut values[..3])),
            1 => (0, Numbered::Sparse(sparse.as_mut_slice().split(3).0)),
            2 => (60, Numbered::ShortKeys(&[2, 3, 4], &mut values[..])),
            3 => (60, Numbered::ShortKeys(&[2, 3, 4, 5], &mut values[..3])),
            4 => (0, Numbered::LongKeys(&[62, 63, 64], &mut values[..])),
            _ => (0, Numbered::LongKeys(&[62, 63, 64, 65], &mut values[..3])),
        };
        let (mut cursor, mut expected) = (Cursor::new(base, numbered), [(62, 1), (63, 2), (64, 3)].into_iter());
        for from_back in (0..4).map(|step| ends >> step & 1 == 1) {
            let (base, rest) = cursor.shared().into_rest();
            let mut rest = Cursor::new(base, rest);
            assert!(iter::from_fn(|| rest.next()).map(|(at, value)| (at, *value)).eq(expected.clone()));
            let item = if from_back { cursor.next_back() } else { cursor.next() }.map(|(at, value)| (at, *value));
            assert_eq!(item, if from_back { expected.next_back() } else { expected.next() });
        }
    }
}

#[test]
fn masks_and_pairs_stay_within_their_slices() {
    let (short, long) = (&[1, 2][..], &[3, 4, 5][..]);
    assert!(Masked::of(short).into_slice().is_err());
    let words = |left, right| Zipped::of_words(Masked::of(left), Masked::of(right));
    for mut pairs in
        [Zipped::of_slices(short, long), Zipped::of_slices(long, short), words(short, long), words(long, short)]
    {
        let mut skipped = pairs.clone();
        skipped.skip(9);
        assert_eq!((pairs.len(), skipped.len(), skipped.next()), (2, 0, None));
        assert!(iter::from_fn(|| pairs.next()).map(|(at, a, b)| (at, a + b)).eq([(0, 4), (1, 6)]));
    }
    let mut pairs = Zipped::of_slices(short, long);
    pairs.next();
    assert_eq!((pairs.take_slices(), pairs.next()), ((1, &[2][..], &[4][..]), None));
}

#[test]
fn disjoint_gives_no_item_twice() {
    let (mut items, keys) = ([(); 2], [5, 9]);
    for [first, second] in [[false, false], [false, true], [true, false], [true, true]] {
        let mut disjoint = Disjoint::new(&mut items[..], &keys);
        disjoint.take(0, first);
        refuses(|| disjoint.take(0, second));
    }
    refuses(|| Disjoint::new(&items[..], &keys).split(9).0.take(1, false));
    refuses(|| Disjoint::new(&items[..], &keys).split(9).1.take(0, false));
    refuses(|| Disjoint::new(&items[..], &keys).split(6).0.split(99).0.take(1, false));
    refuses(|| Disjoint::new(&items[..], &keys).split(6).1.split(0).1.take(0, false));
    refuses(|| Disjoint::new(&items[..], &keys[..1]).take(1, false));
    refuses(|| Disjoint::new(&items[..1], &keys));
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

    let writes: [fn(&mut SparseVec<Super>); 3] = [
        |vec| drop(vec.insert(0, witness())),
        |vec| *vec.get_mut(1).unwrap() = witness(),
        |vec| *vec.as_mut_slice().pop(false).unwrap().1 = witness(),
    ];
    for write in writes {
        let vec: SparseVec<Sub> = SparseVec::from_buffer(one_with_room());
        check::<SparseVec<Super>>(vec, write);
    }
}
