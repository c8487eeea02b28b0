//! Any element type will do, with the auto traits, variance and drop check of a `Vec`.

use std::cell::Cell;
use std::convert::Infallible;
use std::error::Error;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::MutexGuard;

use inf_array::{
    Chunk, ChunkError, ChunkMut, Chunks, Drain, Entry, InfArray, IntoIter, Iter, IterMut, Join, JoinMut, Range,
    SetError, chunk,
};

use crate::support::{C, mixed, mixed_indices, on_a_small_stack};

/// Takes a chunk from dense through bitmap to sorted, and through the calls of a map, and checks the values on the way.
fn exercise<T>(make: impl Fn() -> T, check: impl Fn(&T) -> bool) {
    let len = C / 32 + 20;
    let mut array = InfArray::new();
    (0..len).for_each(|_| _ = array.push(make()));
    array.insert(1 << 40, make());
    for index in 1..40 {
        assert!(array.remove(index).is_some_and(|value| check(&value)));
        array.transform(50..52, 1, |_, slot| slot);
        assert!(array.values().all(&check));
    }
    assert!(check(array.entry(1).or_insert_with(&make)));
    assert!(array.get_disjoint_mut([1, 1 << 40]).into_iter().all(|value| value.is_some_and(|value| check(value))));
    let mut upper = array.split_off(100);
    upper.extend(array.drain(60..70));
    array.append(&mut upper);
    assert_eq!(array.join(&array).filter(|(_, left, right)| check(left) && check(right)).count() as u64, array.count());
    assert!([array.pop_first(), array.pop_last()].iter().flatten().all(|(_, value)| check(value)));
    array.insert(1 << 41, make());
    array.swap(41, 42);
    array.swap(2, 43);
    assert!(array.runs(..).all(|(_, run)| run.iter().all(&check)));
    array.shrink_to_fit();
    assert_eq!(array.into_iter().filter(|(_, value)| check(value)).count() as u64, len + 1 - 39);
}

#[test]
fn zero_sized_values() {
    exercise(|| (), |()| true);
    assert!(mixed(|_| ()).indices().eq(mixed_indices()));
}

#[test]
fn values_aligned_to_a_page() {
    #[repr(align(4096))]
    struct Aligned(u8);
    #[repr(align(4096))]
    struct AlignedNothing;
    exercise(|| Aligned(7), |value| value.0 == 7 && (&raw const *value).addr() % 4096 == 0);
    exercise(|| AlignedNothing, |value| (&raw const *value).addr() % 4096 == 0);
}

#[test]
fn large_values_on_a_small_stack() {
    assert!(size_of::<InfArray<[u8; 1 << 16]>>() <= 256 && size_of::<IntoIter<[u8; 1 << 16]>>() <= 256);
    // One chunk of these is 1 GiB. An unoptimized build copies a value at every move.
    let test = || {
        let mut array = InfArray::new();
        (0..C / 64 + 20).for_each(|_| _ = array.push([7u8; 1 << 16]));
        (1..40).for_each(|index| _ = array.remove(index));
        array.fill(50..90, [7; 1 << 16]);
        array.swap(1, 90);
        let mut upper = array.split_off(100);
        upper.extend(array.drain(60..70));
        array.append(&mut upper);
        array.shrink_to_fit();
        array.values().filter(|value| value[999] == 7).count() as u64
    };
    assert_eq!(on_a_small_stack(test), C / 64 - 19);
}

#[test]
fn uninhabited_values() {
    let mut array = InfArray::<Infallible>::with_len(9);
    array.transform(0..9, 1, |_, slot| slot);
    array.set_chunk(1, vec![None; 3]).unwrap();
    let mut upper = array.split_off(4);
    array.append(&mut upper);
    assert_eq!((array.pop_first(), array.drain(..).len(), array.join(&upper).count()), (None, 0, 0));
    assert_eq!((array.len(), array.count(), array.first_hole(), array.first()), (C + 3, 0, Some(0), None));
}

#[test]
fn borrowed_values_may_die_before_the_array() {
    let mut array = InfArray::new();
    let text = String::from("borrowed");
    array.extend(mixed_indices().into_iter().map(|index| (index, Box::new(text.as_str()))));
    assert_eq!(*array[C], "borrowed");
}

/// This passes by compiling.
#[expect(dead_code)]
fn bounds() {
    fn plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn send<T: Send>() {}
    fn sync<T: Sync>() {}
    fn shared<T: Clone + std::fmt::Debug + Send + Sync>() {}
    fn error<T: Error>() {}
    struct Opaque;

    plain::<InfArray<u8>>();
    shared::<inf_array::Runs<Opaque>>();
    send::<inf_array::RunsMut<Cell<u8>>>();
    send::<(InfArray<Cell<u8>>, IntoIter<Cell<u8>>, IterMut<Cell<u8>>, ChunkMut<Cell<u8>>, chunk::RunsMut<Cell<u8>>)>();
    sync::<(InfArray<MutexGuard<u8>>, IterMut<MutexGuard<u8>>)>();
    shared::<(Iter<Opaque>, Range<Opaque>, Chunk<Opaque>, Chunks<Opaque>, chunk::Iter<Opaque>, chunk::Runs<Opaque>)>();
    plain::<(IntoIter<u8>, Iter<u8>, Chunk<u8>, Chunks<u8>, chunk::Runs<u8>, Join<u8, u8>)>();
    send::<(Drain<u8>, Entry<Cell<u8>>, JoinMut<Cell<u8>, u8>, Drain<Cell<u8>>)>();
    shared::<Join<u8, u8>>();
    error::<SetError<Opaque>>();
    error::<ChunkError<Opaque>>();

    type Covariant<'a, T> = (InfArray<T>, IntoIter<T>, Iter<'a, T>, Range<'a, T>, Chunk<'a, T>, Chunks<'a, T>);
    fn shorten<'a>(long: Covariant<'a, &'static str>) -> Covariant<'a, &'a str> {
        long
    }
    fn shorten_new<'a>(
        long: (Drain<'a, &'static str>, Join<'a, &'static str, &'static str>),
    ) -> (Drain<'a, &'a str>, Join<'a, &'a str, &'a str>) {
        long
    }
    const _: InfArray<String> = InfArray::new();
}
