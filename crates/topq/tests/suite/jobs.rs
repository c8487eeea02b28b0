//! Common uses, played out tick by tick. The recipes have tests of their own, beside their text.

use std::cmp::Reverse;

use topq::{Topq, timers::Widened};

use crate::support::{Counter, Millis, Queue, turn};

#[test]
fn a_stop_kept_outside_the_queue_outlasts_any_inserts() {
    for priorities in [&[9, 8, 7, 5][..], &[0]] {
        let mut mux: Queue<_> = Queue::default();
        priorities.iter().for_each(|&prio| mux.insert("drive", prio, 100));
        for time in 0..200 {
            mux.timer().set(time);
            let speed = mux.update().winner.map_or("stop", |winner| winner.item);
            assert_eq!(speed, if time <= 100 { "drive" } else { "stop" }, "at {time}");
        }

        // Inside the queue, the rules let it go.
        mux.try_insert_forever("stop", 0).unwrap();
        priorities.iter().for_each(|&prio| mux.insert("drive", prio, 100));
        assert!(mux.iter().all(|entry| entry.item == "drive"));
    }
}

#[test]
fn a_merge_of_all_sources_wakes_when_one_below_the_winner_expires() {
    let mut sources: Queue<u8> = Queue::default();
    sources.insert(10, 2, 2500);
    sources.insert(255, 1, 100);
    let mut levels = Vec::new();
    loop {
        levels.push((sources.now(), sources.iter_valid().map(|entry| entry.item).max()));
        let Some(wake) = sources.update().next_expiry() else { break };
        sources.timer().set(wake);
    }
    assert_eq!(levels, [(0, Some(255)), (101, Some(10)), (2501, None)]);
}

#[test]
fn a_source_too_many_is_refused_until_a_live_one_lapses() {
    let mut sources: Queue<&str, (u8, char), 2> = Queue::default();
    sources.insert("desk", (100, 'a'), 2500);
    sources.insert("backup", (100, 'b'), 100);
    let full = sources.try_insert_if_room("visitor", (100, 'c'), 2500).unwrap_err();
    assert_eq!(full.to_string(), "the queue is full (capacity 2) and this insert does not evict");
    assert_eq!(full.into_inner(), "visitor");
    assert_eq!(sources.try_insert_if_room("next cue", (100, 'a'), 2500).unwrap().unwrap().item, "desk");

    sources.timer().set(101);
    assert!(sources.try_insert_if_room("visitor", (100, 'c'), 2500).unwrap().is_none());
    assert!(sources.iter().map(|entry| entry.item).eq(["visitor", "next cue"]));
}

#[test]
fn without_a_heartbeat_only_commands_from_priority_50_count() {
    let clock = Millis::new(0);
    let mut commands: Topq<&str, u8, _, 4> = Topq::new(&clock);
    let mut heartbeat: Topq<(), (), _, 1> = Topq::new(&clock);
    commands.insert("planner", 49, 1000);
    for time in 0..100 {
        clock.set(time);
        match time {
            10 | 20 | 90 => heartbeat.insert((), (), 15),
            60 => commands.insert("rescue", 50, 9),
            _ => {}
        }
        let floor = if heartbeat.update().winner.is_some() { 0 } else { 50 };
        let motion = commands.update().winner.filter(|winner| winner.prio >= floor).map(|winner| winner.item);
        let expected = match time {
            10..=35 | 90.. => Some("planner"),
            60..=69 => Some("rescue"),
            _ => None,
        };
        assert_eq!(motion, expected, "at {time}");
    }
}

#[test]
fn relinquishing_a_level_of_a_priority_array_hands_over_to_the_next() {
    let mut array: Queue<f32, Reverse<u8>, 16> = Queue::default();
    array.try_insert_forever(23.0, Reverse(8)).unwrap();
    array.try_insert_forever(19.0, Reverse(16)).unwrap();
    assert_eq!(turn(&mut array), (Some(23.0), true));
    assert_eq!(array.remove(&Reverse(8)), Some(23.0));
    assert_eq!(turn(&mut array), (Some(19.0), true));
}

#[test]
fn equal_sources_have_a_steady_winner_until_it_lowers_its_level() {
    let mut sources: Queue<&str, (u8, char)> = Queue::default();
    sources.insert("desk", (100, 'a'), 25);
    sources.insert("backup", (100, 'b'), 25);
    assert_eq!(turn(&mut sources), (Some("backup"), true));
    for source in ['a', 'b'].repeat(10) {
        sources.timer().advance(10);
        assert!(sources.refresh(&(100, source), 25));
        assert_eq!(turn(&mut sources), (Some("backup"), false));
    }
    sources.retain(|entry| entry.prio.1 != 'b');
    sources.insert("backup", (50, 'b'), 25);
    assert_eq!(turn(&mut sources), (Some("desk"), true));
}

#[test]
fn among_led_inputs_the_lowest_number_wins_and_a_new_colour_is_a_change() {
    let mut leds: Queue<_, Reverse<u8>> = Queue::default();
    leds.insert("screen", Reverse(250), 100);
    leds.insert("red", Reverse(50), 100);
    assert_eq!(turn(&mut leds), (Some("red"), true));
    leds.insert("blue", Reverse(50), 100);
    assert_eq!(turn(&mut leds), (Some("blue"), true));
    assert_eq!(leds.len(), 2);
}

#[test]
fn a_refreshed_entry_stays_valid_across_the_wrap() {
    let mut q: Queue<_> = Topq::new(Millis::new(u32::MAX - 110));
    q.insert("drive", 1, 50);
    for tick in 1..=300 {
        q.timer().advance(1);
        if tick % 20 == 0 {
            assert!(q.refresh(&1, 50));
        }
        assert_eq!(turn(&mut q), (Some("drive"), tick == 1));
    }
    assert_eq!(q.now(), 189);
}

#[test]
fn on_a_widened_counter_an_expired_command_never_comes_back() {
    let mut q: Topq<&str, u8, Widened<Counter<u16>, 16>, 4> = Topq::default();
    q.insert("drive", 5, 100);
    for time in 0..4 * 65_536_u32 {
        q.timer().inner().time.set(time as u16);
        assert_eq!(q.get_data().is_some(), time <= 100, "at {time}");
    }
    assert_eq!(q.len(), 1, "it was never pruned");
}
