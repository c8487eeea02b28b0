//! Code in the style of topq 0.2.0, which must keep compiling.

use std::{cell::Cell, slice};

use topq::{Timer, Topq, TopqItem, consts::*};

/// Neither `Copy` nor `Clone`, and with no arithmetic of its own.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Instant(u32);

struct Clock(Cell<u32>);

impl Timer for &Clock {
    type Time = Instant;
    const TICKS_PER_SECOND: u32 = 0;

    fn now(&self) -> Instant {
        Instant(self.0.get())
    }

    fn wrapping_add(time: &Instant, offset: &Instant) -> Instant {
        Instant(time.0.wrapping_add(offset.0))
    }
}

#[test]
fn the_timeline_plays_on_a_time_that_is_only_ord() {
    let clock = Clock(Cell::new(0));
    let mut q: Topq<u32, u8, &Clock, U4> = Topq::new(&clock);
    for (value, prio, ticks) in [(10, 3, 30), (11, 4, 25), (12, 5, 20), (13, 6, 15)] {
        q.insert(value, prio, Instant(ticks));
    }
    for time in 0..40 {
        clock.0.set(time);
        let expected = match time {
            0..=15 => Some(&13),
            16..=20 => Some(&12),
            21..=25 => Some(&11),
            26..=30 => Some(&10),
            _ => None,
        };
        assert_eq!(q.get_data(), expected, "at {time}");
    }
    q.try_insert_forever(0, 0).unwrap();
    assert_eq!(q.update().winner.map(|winner| winner.item), Some(0));
}

#[test]
fn into_iter_borrows_and_gives_a_slice_iterator() {
    let clock = Clock(Cell::new(7));
    let mut q: Topq<u32, u8, &Clock, U1024> = Topq::new(&clock);
    q.insert(10, 3, Instant(30));
    let mut entries: slice::Iter<'_, TopqItem<u32, u8, &Clock>> = q.into_iter();
    let TopqItem { item, prio, start_time, expiry_time, .. } = entries.next().unwrap();
    assert_eq!((item, prio, start_time, expiry_time), (&10, &3, &Instant(7), &Instant(37)));
    assert_eq!(q.now(), Instant(7));
}
