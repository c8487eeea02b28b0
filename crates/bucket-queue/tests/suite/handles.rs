//! What a handle reaches, and what it never does.

use bucket_queue::{AddressableQueue, Handle};

#[test]
fn a_handle_is_dead_however_its_entry_left() {
    type Queue = AddressableQueue<u32, &'static str>;
    let exits: [fn(&mut Queue, Handle); 6] = [
        |queue, _| _ = queue.pop(),
        |queue, _| _ = queue.pop_if(|_, _| true),
        |queue, handle| _ = queue.remove(handle),
        |queue, _| queue.retain(|_, _, _| false),
        |queue, _| queue.clear(),
        |queue, _| drop(queue.drain()),
    ];
    for (leave, shrink) in exits.into_iter().flat_map(|exit| [(exit, false), (exit, true)]) {
        let mut queue = Queue::new();
        let dead = queue.push(1, "old");
        leave(&mut queue, dead);
        if shrink {
            queue.shrink_to_fit();
        }
        let live = queue.push(1, "new");
        assert_eq!(queue.get(dead), None);
        assert_eq!(queue.get_mut(dead), None);
        assert_eq!(queue.change_priority(dead, 0), None);
        assert_eq!(queue.remove(dead), None);
        assert_eq!(Vec::from_iter(&queue), [(live, 1, &"new")]);
    }
}

#[test]
fn handles_of_another_queue_leave_this_one_sound() {
    let mut other = AddressableQueue::new();
    let mut foreign = Vec::new();
    for _ in 0..3 {
        foreign.extend((0..50).map(|priority| other.push(priority, priority)));
        other.clear();
    }

    let mut queue = AddressableQueue::new();
    (0..20).for_each(|priority| _ = queue.push(priority, priority));
    (0..10).for_each(|_| _ = queue.pop());
    let removed =
        foreign.iter().filter_map(|&handle| queue.change_priority(handle, 99).and(queue.remove(handle))).count();
    assert_eq!(queue.len() + removed, 10);
    assert_eq!(queue.into_iter().count() + removed, 10);
}

#[test]
fn a_value_can_be_changed_in_place_and_a_clone_is_separate() {
    let mut queue = AddressableQueue::new();
    let handle = queue.push(3, 1);
    let copy = queue.clone();
    *queue.get_mut(handle).unwrap().1 += 1;
    assert_eq!((queue.get(handle), copy.get(handle)), (Some((3, &2)), Some((3, &1))));
}

#[test]
fn a_fold_visits_what_the_steps_of_an_iterator_do() {
    let mut queue = AddressableQueue::new();
    (0..1000).for_each(|value| _ = queue.push(value * 7 % 100, value));
    for kept in [1000, 500, 3] {
        queue.retain(|_, _, value| *value >= 1000 - kept);
        let (mut entries, mut folded) = (queue.iter(), Vec::new());
        entries.next();
        entries.clone().for_each(|entry| folded.push(entry));
        assert_eq!(folded.len(), kept as usize - 1);
        assert!(std::iter::from_fn(|| entries.next()).eq(folded));
    }
}
