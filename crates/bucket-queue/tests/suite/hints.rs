//! Every built-in hint follows its type's order.

use bucket_queue::{OrderHint, order_hint_of};
use std::cmp::Reverse;
use std::fmt::Debug;
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

#[track_caller]
fn assert_told_apart<T: OrderHint + PartialOrd + Debug>(ascending: impl IntoIterator<Item = T>) {
    let values = Vec::from_iter(ascending);
    assert!(values.len() > 1 && values.is_sorted(), "{values:?}");
    assert!(values.is_sorted_by(|a, b| a.order_hint() < b.order_hint()), "{values:?}");
}

#[test]
fn numbers_are_told_apart_from_end_to_end() {
    macro_rules! check {
        ($($int:ty),+ => $middle:expr) => {$(
            let values: Vec<$int> = [&[<$int>::MIN][..], &$middle, &[<$int>::MAX / 2, <$int>::MAX]].concat();
            assert_told_apart(&values);
            assert_told_apart(values.iter().copied().filter_map(NonZero::new));
            assert!(values.iter().all(|value| order_hint_of(value) == value.order_hint()));
        )+};
    }
    check!(u8, u16, u32, u64, u128, usize => [1, 2, 50]);
    check!(i8, i16, i32, i64, i128, isize => [-50, -2, -1, 0, 1, 2]);
    assert_told_apart([false, true]);
    assert_told_apart(['\0', 'a', 'b', char::MAX]);
    assert_told_apart([Duration::ZERO, Duration::from_nanos(1), Duration::from_secs(1 << 40), Duration::MAX]);
}

#[test]
fn wide_integers_keep_their_order_at_every_power_of_two() {
    let near = Vec::from_iter((2..127).flat_map(|bit| [(1i128 << bit) - 1, 1 << bit, (1 << bit) + 1]));
    let all = Vec::from_iter(near.iter().rev().map(|number| -number).chain(near.iter().copied()));
    assert!(all.is_sorted() && all.iter().map(i128::order_hint).is_sorted());
    assert!(near.iter().map(|&number| (number as u128).order_hint()).is_sorted());
    assert_told_apart((1..127).flat_map(|bit| [2u128 << bit, 3 << bit]));
}

#[test]
fn floats_have_one_zero_and_every_nan_highest() {
    macro_rules! check {
        ($($float:ident),+) => {$(
            let values = [$float::NEG_INFINITY, -1.0, -$float::MIN_POSITIVE, 0.0, 1.0, $float::MAX / 2.0, $float::MAX];
            assert_told_apart(values);
            assert_eq!((-0.0 as $float).order_hint(), (0.0 as $float).order_hint());
            assert_eq!([$float::NAN, -$float::NAN].map(|nan| nan.order_hint()), [$float::INFINITY.order_hint(); 2]);
            assert!($float::MAX.order_hint() <= $float::INFINITY.order_hint());
            assert!(values.iter().all(|value| order_hint_of(value) == value.order_hint()));
            #[cfg(feature = "ordered-float-5")]
            {
                assert_told_apart(values[..6].iter().copied().chain([-$float::NAN]).map(ordered_float::OrderedFloat));
                assert_told_apart(values.map(|value| ordered_float::NotNan::new(value).unwrap()));
            }
        )+};
    }
    check!(f32, f64);
}

#[test]
fn wrappers_and_tuples_follow_what_they_hold_first() {
    let values = [-3, 0, 9];
    assert_told_apart(values.map(Reverse).into_iter().rev());
    assert_told_apart([None, Some(-3), Some(0)]);
    assert_told_apart(values.map(Box::new));
    assert_told_apart(values.map(Rc::new));
    assert_told_apart(values.map(Arc::new));
    assert_told_apart(values.clone().iter_mut());
    assert_told_apart(values.map(|value| (value,)));
    assert_told_apart(values.map(|value| (value, "no hint", -value, (), (), ())));
    assert_eq!([().order_hint(), None::<u8>.order_hint()], [0; 2]);
}

#[cfg(feature = "std")]
#[test]
fn times_are_told_apart_on_both_sides_of_their_origin() {
    use std::time::{Instant, SystemTime};

    let offsets = [0, 1, 2, 3, 1 << 40].map(Duration::from_micros);
    let now = Instant::now();
    (now + offsets[2]).order_hint();
    assert_told_apart(offsets.map(|offset| now + offset));
    assert_told_apart(offsets.map(|offset| SystemTime::UNIX_EPOCH - offsets[2] + offset));
}

#[test]
fn text_and_bytes_are_told_apart_by_their_first_eight() {
    let words = ["", "a", "a\u{1}", "ab", "abcdefg", "abcdefgh", "abcdefgi", "b", "é"];
    assert_told_apart(words);
    assert_told_apart(words.map(String::from));
    assert_told_apart(words.map(str::as_bytes));
    assert_told_apart(words.map(Vec::from));
    assert_told_apart([[0u8, 255], [1, 0], [1, 1]]);
    assert_eq!(["abcdefgh1".order_hint(), "a\0".order_hint()], [b"abcdefgh2".order_hint(), "a".order_hint()]);
}

#[test]
fn generic_code_gets_the_hints_of_durations_and_wrapped_floats() {
    assert_eq!(order_hint_of(&Duration::from_secs(3)), Duration::from_secs(3).order_hint());
    #[cfg(feature = "ordered-float-5")]
    {
        use ordered_float::{NotNan, OrderedFloat};
        let narrow = [order_hint_of(&OrderedFloat(1.5f32)), order_hint_of(&NotNan::new(1.5f32).unwrap())];
        let wide = [order_hint_of(&OrderedFloat(1.5f64)), order_hint_of(&NotNan::new(1.5f64).unwrap())];
        assert_eq!((narrow, wide), ([1.5f32.order_hint(); 2], [1.5f64.order_hint(); 2]));
    }
}

#[test]
fn generic_code_gets_0_for_a_type_that_is_no_built_in_number() {
    let text = String::from("borrowed");
    assert_eq!([order_hint_of(&text.as_str()), order_hint_of(&&7u8), order_hint_of(&Reverse(7u8))], [0; 3]);
    assert_eq!([order_hint_of(&true), order_hint_of(&'a')], [1, 97]);
}
