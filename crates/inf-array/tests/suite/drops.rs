//! Each value is dropped once, by whoever ends up with it.

use std::mem;
use std::rc::Rc;

use inf_array::{Entry, InfArray};

use crate::support::{C, mixed};

#[test]
fn the_values_alive_are_those_in_the_array() {
    let calls: [fn(&mut InfArray<Rc<()>>); 8] = [
        |array| drop((array.pop_first(), array.pop_last())),
        |array| drop(array.drain(5..2 * C + 700)),
        |array| drop(array.drain(5..).nth(C as usize / 8)),
        |array| drop(array.split_off(C + 9)),
        |array| array.append(&mut array.clone()),
        |array| array.extend(array.clone()),
        |array| drop(array.clone().into_iter().nth_back(70)),
        |array| {
            for index in [9, C + 1, 2 * C, 1 << 50] {
                let Entry::Occupied(mut entry) = array.entry(index) else { unreachable!() };
                entry.insert(entry.get().clone());
                entry.remove();
            }
        },
    ];
    for (number, call) in calls.into_iter().enumerate() {
        let shared = Rc::new(());
        let mut array = mixed(|_| shared.clone());
        call(&mut array);
        assert_eq!(Rc::strong_count(&shared) as u64 - 1, array.count(), "call {number}");
        drop(array);
        assert_eq!(Rc::strong_count(&shared), 1, "call {number}");
    }
}

#[test]
fn forgetting_a_drain_leaks_its_values_and_no_others() {
    let mut array = mixed(|index| index);
    let mut drain = array.drain(5..1 << 50);
    drain.next();
    mem::forget(drain);
    assert!(array.count() == 7 && array.indices().eq([0, 1, 2, 3, 4, 1 << 50, (1 << 50) + 9]));
}

#[test]
fn forgetting_a_borrowing_iterator_leaves_the_array_whole() {
    let (mut array, other) = (mixed(|index| index), mixed(|index| index));
    mem::ManuallyDrop::new(array.iter_mut()).nth(C as usize / 8);
    mem::ManuallyDrop::new(array.join_mut(&other)).nth(C as usize / 8);
    assert!(array == other);
}
