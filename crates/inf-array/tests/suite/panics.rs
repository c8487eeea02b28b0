//! After a panic in the user's code, the counts are true and each value is dropped once.

use std::cell::{Cell, RefCell};
use std::mem;

use inf_array::InfArray;

use crate::support::{C, inserted, mixed, mixed_indices, panic_message};

/// Records which values are alive, and makes a chosen clone or drop panic.
#[derive(Default)]
struct Ledger {
    drops: RefCell<Vec<u8>>,
    fuse: Cell<Option<usize>>,
}

impl Ledger {
    fn value(&self) -> Value<'_> {
        self.drops.borrow_mut().push(0);
        Value { ledger: self, serial: self.drops.borrow().len() - 1 }
    }

    fn tick(&self) {
        let fuse = self.fuse.get();
        self.fuse.set(fuse.and_then(|ticks| ticks.checked_sub(1)));
        if fuse == Some(0) {
            // Unlike `panic!`, this prints nothing.
            std::panic::resume_unwind(Box::new("the fuse blew"));
        }
    }
}

struct Value<'a> {
    ledger: &'a Ledger,
    serial: usize,
}

impl Clone for Value<'_> {
    fn clone(&self) -> Self {
        self.ledger.tick();
        self.ledger.value()
    }
}

impl Drop for Value<'_> {
    fn drop(&mut self) {
        self.ledger.drops.borrow_mut()[self.serial] += 1;
        self.ledger.tick();
    }
}

/// Runs `call` on an array with several layouts, with a panic at a tick in each part of it.
fn survives(call: impl for<'a> Fn(&mut InfArray<Value<'a>>, &'a Ledger)) {
    survives_in(mixed_indices().len(), |ledger| mixed(|_| ledger.value()), call);
}

fn survives_in(
    count: usize,
    build: impl for<'a> Fn(&'a Ledger) -> InfArray<Value<'a>>,
    call: impl for<'a> Fn(&mut InfArray<Value<'a>>, &'a Ledger),
) {
    for fuse in (0..count - 3).step_by(if cfg!(miri) { 2000 } else { 197 }).chain([1, count - 30, count - 4]) {
        let ledger = Ledger::default();
        let mut array = build(&ledger);
        ledger.fuse.set(Some(fuse));
        assert_eq!(panic_message(|| call(&mut array, &ledger)), "the fuse blew");

        assert_eq!(array.count(), array.iter().fold(0, |count, _| count + 1));
        assert!(array.iter().all(|(index, value)| index < array.len() && ledger.drops.borrow()[value.serial] == 0));
        assert!(array.indices().all(|index| array.contains_index(index)));
        array.push(ledger.value());
        drop(array);
        assert!(ledger.drops.borrow().iter().all(|&drops| drops == 1), "fuse {fuse}");
    }
}

#[test]
fn a_panic_in_transform() {
    survives(|array, ledger| array.transform(0..3 * C, 1, |_, slot| slot.inspect(|_| ledger.tick())));
    survives(|array, ledger| {
        array.transform(0..3 * C, 1, |_, old| {
            drop(old);
            Some(ledger.value())
        })
    });
    survives(|array, _| array.transform(0..3 * C, 1, |_, _| None));
}

#[test]
fn a_panic_in_transform_leaves_that_slot_alone_a_hole() {
    for victim in [0, 5, C / 16 - 1, C + 2, 2 * C + 301, 3 * C - 1] {
        let mut array = mixed(|index| index);
        panic_message(|| array.transform(0..3 * C, 1, |index, slot| if index == victim { panic!() } else { slot }));
        let mut expected = mixed(|index| index);
        expected.remove(victim);
        assert!(array == expected, "index {victim}");
    }
}

#[test]
fn a_panic_in_retain() {
    survives(|array, _| array.retain(|_, _| false));
    survives(|array, ledger| {
        array.retain(|index, _| {
            ledger.tick();
            index % 3 == 0
        });
    });
}

#[test]
fn a_panic_in_a_chunk_that_was_filled_in_random_order() {
    const COUNT: u64 = 2000;
    let calls: [for<'a> fn(&mut InfArray<Value<'a>>, &'a Ledger); 6] = [
        |array, _| array.retain(|_, _| false),
        |array, _| array.transform(0..C, 1, |_, _| None),
        |array, ledger| array.transform(0..C, 1, |_, old| old.inspect(|_| ledger.tick())),
        |array, _| drop(array.drain(1..)),
        |array, _| drop(array.clone()),
        |array, _| array.clear(),
    ];
    for call in calls {
        let ids = || (0..COUNT).map(|n| n * 777 % COUNT * 8);
        survives_in(COUNT as usize, |ledger| inserted(ids(), |_| ledger.value()), call);
    }
}

#[test]
fn a_panic_in_make_changes_nothing() {
    let mut array = mixed(|index| index);
    for index in [C / 16, C + 4, 2 * C + 1, 9 * C, 1 << 60] {
        array.remove(index);
        let before = array.clone();
        panic_message(|| _ = array.get_or_insert_with(index, || panic!()));
        panic_message(|| _ = array.entry(index).or_insert_with(|| panic!()));
        assert!(array == before);
    }
}

#[test]
fn a_panic_in_clone() {
    survives(|array, _| drop(array.clone()));
    survives(|_, ledger| drop(InfArray::filled(2 * C, ledger.value())));
    for len in [(1 << 60) - 100, 1 << 60] {
        survives(|array, ledger| {
            array.grow_to(len);
            array.extend_from_slice(&Vec::from_iter((0..C).map(|_| ledger.value())));
        });
    }
}

#[test]
fn a_panic_in_clone_or_drop_while_a_range_is_written() {
    // A range that leaves out a chunk's first value is written among the others, and one that takes in all replaces them.
    for start in [0, C + 1] {
        survives(|array, ledger| array.fill(start..3 * C, ledger.value()));
        survives(|array, ledger| array.insert_slice(start, &Vec::from_iter((0..C).map(|_| ledger.value()))));
    }
    survives(|array, ledger| (1..3).for_each(|number| array.fill(number * C..(number + 1) * C - 9, ledger.value())));
    survives(|array, ledger| array.resize(array.len() + 2 * C, ledger.value()));
    survives(|array, ledger| array.resize(2, ledger.value()));
}

#[test]
fn a_panic_in_an_iterator_keeps_the_values_before_it() {
    let mut array = InfArray::new();
    panic_message(|| array.extend_values((0..2 * C).inspect(|&n| assert!(n < C + 9))));
    assert!(array == InfArray::from_values(0..C + 9));
}

#[test]
fn a_panic_in_drop() {
    survives(|array, _| array.clear());
    survives(|array, _| array.truncate(2));
    survives(|array, _| [2 * C + 9, C + 9, 0].into_iter().for_each(|len| array.truncate(len)));
    survives(|array, _| (0..3).for_each(|number| array.set_chunk(number, vec![None]).ok().unwrap()));
    survives(|array, _| {
        let mut values = mem::take(array).into_iter();
        values.nth(C as usize / 16 + 5);
        values.next_back();
    });
}

#[test]
fn a_panic_in_drop_while_values_move_in_bulk() {
    survives(|array, _| drop(array.drain(1..)));
    survives(|array, _| drop(array.drain(1..).nth(C as usize / 8)));
    survives(|array, _| drop(array.split_off(1)));
    survives(|array, _| while array.pop_first().is_some() && array.pop_last().is_some() {});
    survives(|array, ledger| array.append(&mut mixed(|_| ledger.value())));
    survives(|array, ledger| array.extend(mixed(|_| ledger.value())));
    survives(|array, ledger| {
        mixed_indices().into_iter().for_each(|index| _ = array.entry(index).insert_entry(ledger.value()))
    });
}

#[test]
fn a_panic_in_the_body_of_a_join() {
    survives(|array, ledger| array.join_mut(&mixed(|_| ())).for_each(|(_, value, ())| *value = ledger.value()));
}

#[test]
fn a_panic_while_extending_keeps_the_entries_before_it() {
    for victim in [1, 20, 600, 2500] {
        let mut array = InfArray::new();
        let entries = || mixed_indices().into_iter().zip(0..);
        panic_message(|| array.extend(entries().inspect(|&(_, n)| assert!(n < victim))));
        assert!(array.into_iter().eq(entries().take(victim)));
    }
}
