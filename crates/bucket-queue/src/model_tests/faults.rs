//! Kinds of fault that users of other bucket queues have met. Each is played in the window and in the buckets, on all
//! three queues and in both pop orders. A few entries would stay in the front, so each test asserts where they are.

use super::script::Op::{self, Change, Pop, Push, Remove};
use super::script::Script;
use super::std::vec::Vec;
use super::subjects::{Addressable, Indexed, Plain};
use super::{Crossings, Parts, play};
use crate::{Config, PopOrder};

/// Enough entries to fill the overflow, and so to open the buckets.
const MANY: u64 = 700;

/// Plays `setup`, asserts that it has `reached` some parts, and plays it again with `fault` after it. The model checks
/// every pop, and peeks after every call.
#[track_caller]
fn check(span: u64, setup: &[Vec<Op>], reached: fn(&Parts) -> bool, fault: &[Op]) {
    for order in [PopOrder::Fifo, PopOrder::Lifo] {
        for play in [play::<Plain<1>>, play::<Addressable>, play::<Indexed>] {
            let mut script = Script { config: Config::new().span(span).pop_order(order), ops: setup.concat() };
            assert!(reached(&play(&script, &mut Crossings::default())), "{order:?}");
            script.ops.extend(fault);
            play(&script, &mut Crossings::default());
        }
    }
}

fn pushes(count: u64, key: fn(u64) -> u64) -> Vec<Op> {
    (0..count).map(key).map(Push).collect()
}

fn pops(count: u64) -> Vec<Op> {
    (0..count).map(|_| Pop).collect()
}

#[test]
fn a_span_that_is_too_small_keeps_the_order() {
    let is_in_window = |parts: &Parts| parts.width == 8 && parts.ring.contains(&0) && parts.ring.contains(&4);
    check(8, &[pushes(40, |n| n % 8)], is_in_window, &[Push(100), Push(8), Push(5)]);
    let is_in_both = |parts: &Parts| !parts.ring.is_empty() && parts.buckets.len() > 500;
    check(8, &[pushes(MANY, |n| n * 7919 % MANY)], is_in_both, &[Push(100), Push(5)]);
}

#[test]
fn a_push_below_the_last_pop_comes_first() {
    let fault = [Push(36), Push(8), Pop, Push(0)];
    check(64, &[pushes(50, |n| 10 + n), pops(25)], |parts| parts.ring.first() == Some(&35), &fault);
    let far = pushes(2 * MANY, |n| (1 << 40) + (n << 20));
    check(1, &[far, pops(100)], |parts| parts.base >= 1 << 40, &fault);
}

#[test]
fn peeking_does_not_move_the_floor() {
    let near = [pushes(30, |_| 1), pushes(30, |_| 9), pops(30)];
    check(64, &near, |parts| parts.ring == [9; 30], &[Push(4)]);
    let far = [pushes(100, |n| n << 20), pushes(2 * MANY, |n| (1 << 50) + (n << 20)), pops(101)];
    check(1, &far, |parts| parts.base >= 1 << 50, &[Push(1 << 45)]);
}

#[test]
fn max_is_an_ordinary_priority() {
    let fault = [Push(u64::MAX), Pop, Push(0), Push(u64::MAX - 1), Push(u64::MAX)];
    check(64, &[pushes(40, |n| u64::MAX - n % 3)], |parts| parts.ring.contains(&u64::MAX), &fault);
    let some_at_max = pushes(MANY, |n| if n % 100 == 99 { u64::MAX } else { n << 20 });
    check(1, &[some_at_max], |parts| parts.buckets.contains(&u64::MAX), &fault);
}

#[test]
fn far_entries_come_back_in_order() {
    let far = [pushes(40, |n| n % 8), pushes(MANY, |n| (1 << (20 + n % 40)) + n % 3)];
    let reached = |parts: &Parts| !parts.ring.is_empty() && parts.buckets.contains(&(1 << 40));
    check(8, &far, reached, &[Pop, Push(1 << 24), Push((1 << 24) + 2), Push((1 << 40) - 1)]);
}

#[test]
fn decrease_key_crosses_the_edge_of_a_bucket() {
    let lower_each = Vec::from_iter((0..MANY).map(|back| Change(back as usize, (MANY - back) * 64 - 1)));
    check(1 << 16, &[pushes(MANY, |n| (n + 1) * 64)], |parts| parts.ring.len() > 600, &lower_each);
    check(1, &[pushes(MANY, |n| (n + 1) * 64)], |parts| parts.buckets.len() > 600, &lower_each);
}

#[test]
fn the_order_survives_any_removal() {
    let remove_all = Vec::from_iter((0..MANY as usize).map(|n| Remove(n * 7919 % MANY as usize)));
    check(512, &[pushes(MANY, |n| n * n % 500)], |parts| parts.ring.len() > 600, &remove_all);
    check(1, &[pushes(MANY, |n| (n * n % 500) << 20)], |parts| parts.buckets.len() > 500, &remove_all);
}

#[test]
fn equals_keep_their_turn() {
    let fault = [Pop, Push(1 << 30), Pop, Push(1 << 30)];
    check(8, &[pushes(40, |_| 1 << 30)], |parts| parts.ring.len() > 20, &fault);
    check(1, &[pushes(20, |_| 0), pushes(MANY, |_| 1 << 30), pops(20)], |parts| parts.buckets.len() > 500, &fault);
}
