//! Every kind of priority keeps its order, and comes back unchanged.

use crate::support::configs;
use bucket_queue::{BucketQueue, HalfPriority, Priority};
use fastrand::Rng;
use std::cmp::Reverse;
use std::fmt::Debug;
use std::time::Duration;

fn assert_pops_sorted<P: Priority + Ord + Debug>(mut priorities: Vec<P>) {
    let queues = Vec::from_iter(configs().map(|config| {
        let mut queue = BucketQueue::with_config(config);
        queue.extend(priorities.iter().map(|&priority| (priority, ())));
        queue
    }));
    priorities.sort();
    for queue in queues {
        assert_eq!(Vec::from_iter(queue.into_iter().map(|(priority, ())| priority)), priorities);
    }
}

#[test]
fn every_integer_type_pops_in_order_from_min_to_max() {
    macro_rules! check {
        ($($int:ty),+) => {$(
            let priorities = [1, <$int>::MAX, <$int>::MIN, 0, !0, <$int>::MAX - 1, <$int>::MIN + 1, !5];
            assert_pops_sorted(priorities.to_vec());
            assert_pops_sorted(priorities.map(Reverse).to_vec());
        )+};
    }
    check!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
}

#[test]
fn priorities_around_zero_have_neighbouring_ordinals() {
    assert_eq!(0i32.to_ordinal() - (-1i32).to_ordinal(), 1);
}

#[test]
fn a_wrong_priority_impl_loses_no_value() {
    #[derive(Clone, Copy)]
    struct Erratic;
    impl Priority for Erratic {
        fn to_ordinal(self) -> u64 {
            static CALLS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
            let random = Rng::with_seed(CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed).into()).u64(..);
            random >> (random % 48)
        }
        fn from_ordinal(_: u64) -> Self {
            Self
        }
    }
    let queue = BucketQueue::from_iter((0..500).map(|value| (Erratic, Box::new(value))));
    assert_eq!(queue.into_iter().map(|(_, value)| *value).sum::<i32>(), 499 * 500 / 2);
}

#[test]
fn floats_pop_in_total_order_with_every_bit_unchanged() {
    macro_rules! check {
        ($float:ty, $random:ident) => {
            let mut rng = Rng::with_seed(1);
            let special = [0.0, 1.0, <$float>::MIN_POSITIVE, <$float>::MAX, <$float>::INFINITY, <$float>::NAN];
            let sizes = special.into_iter().chain([1, !0].map(<$float>::from_bits));
            let random = (0..if cfg!(miri) { 100 } else { 2000 }).map(|_| <$float>::from_bits(rng.$random(..)));
            let mut floats = Vec::from_iter(sizes.flat_map(|size| [size, -size]).chain(random));
            let forward = BucketQueue::from_iter(floats.iter().map(|&float| (float, ())));
            let backward = BucketQueue::from_iter(floats.iter().map(|&float| (Reverse(float), ())));
            floats.sort_by(<$float>::total_cmp);
            let bits = floats.iter().map(|float| float.to_bits());
            assert!(forward.into_iter().map(|(float, ())| float.to_bits()).eq(bits.clone()));
            assert!(backward.into_iter().map(|(float, ())| float.0.to_bits()).eq(bits.rev()));
        };
    }
    check!(f32, u32);
    check!(f64, u64);
}

const YEAR: Duration = Duration::from_secs(31_557_600);

#[test]
fn durations_are_exact_up_to_584_years() {
    let last_exact = 584 * YEAR + Duration::from_nanos(1);
    assert_pops_sorted(vec![Duration::MAX, last_exact, Duration::new(1, 1), Duration::ZERO, Duration::from_secs(1)]);
    assert_eq!(Duration::from_ordinal(Duration::from_secs(u64::MAX).to_ordinal()), Duration::MAX);
}

#[test]
fn longer_durations_keep_their_order_and_twelve_digits() {
    let near_powers = (34..64).flat_map(|bit| [(1 << bit) - (1 << (bit - 30)), 1 << bit]).map(Duration::from_secs);
    let near_the_edge = (0..60).map(|days| Duration::from_nanos(u64::MAX) - Duration::from_secs(days * 8_640));
    let mut durations =
        Vec::from_iter([900, 700, 600].map(|years| years * YEAR).into_iter().chain(near_powers).chain(near_the_edge));
    let queue = BucketQueue::from_iter(durations.iter().map(|&duration| (duration, duration)));
    durations.sort();
    for ((priority, given), expected) in queue.into_iter().zip(durations) {
        assert!(
            given == expected && given.abs_diff(priority) <= given / 1_000_000 / 1_000_000,
            "{priority:?}, {given:?}"
        );
        assert_eq!(priority.to_ordinal(), given.to_ordinal());
    }
}

#[cfg(feature = "std")]
#[test]
fn instants_pop_in_order_on_both_sides_of_the_present() {
    let now = std::time::Instant::now();
    let distances = [Duration::from_micros(1), Duration::from_secs(1), 30 * YEAR, 290 * YEAR];
    let instants = distances.into_iter().flat_map(|distance| [now.checked_add(distance), now.checked_sub(distance)]);
    assert_pops_sorted(instants.flatten().chain([now]).collect());

    let far = Vec::from_iter([900, 300, 700].into_iter().filter_map(|years| now.checked_add(years * YEAR)));
    let popped = Vec::from_iter(BucketQueue::from_iter(far.iter().map(|&instant| (instant, instant))));
    assert!(popped.is_sorted_by_key(|entry| entry.1));
    assert!(popped.iter().all(|&(priority, given)| priority <= given && given - priority < Duration::from_millis(10)));
}

#[test]
fn pairs_pop_by_their_first_half_and_then_their_second() {
    fn check<A: HalfPriority + PartialOrd + Debug, B: HalfPriority + PartialOrd + Debug>(a: [A; 4], b: [B; 4]) {
        let mut pairs = Vec::from_iter(a.into_iter().flat_map(|a| b.map(|b| (a, b))));
        let queue = BucketQueue::from_iter(pairs.iter().map(|&pair| (pair, ())));
        pairs.sort_by(|left, right| left.partial_cmp(right).unwrap());
        assert_eq!(Vec::from_iter(queue.into_iter().map(|(pair, ())| pair)), pairs);
    }
    macro_rules! with_each_neighbour {
        ($($type:ty),+) => {$(
            let (half, other) = ([<$type>::MAX, 1 as $type, <$type>::MIN, 2 as $type], [0, i32::MAX, -1, i32::MIN]);
            check(half, other.map(Reverse));
            check(other, half);
            check(half.map(Reverse), half.map(Reverse));
        )+};
    }
    with_each_neighbour!(u8, u16, u32, i8, i16, i32, f32);
}
