//! The peers with wide priorities. They get each priority as an integer, which they compare fastest.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::ops::Add;

use bucket_queue::{BucketQueue, Config, Priority};
use dary_heap::QuaternaryHeap;
use harness::{OURS, Race};
use radix_heap::{Radix, RadixHeapMap};

use crate::queues::{Hints, Queue, Workload, enter};

/// Enters our queue without a span, and each peer that can do the work.
pub fn enter_all<'a, P: Number>(mut race: Race<'a>, workload: &'a impl Workload<P>) -> Race<'a> {
    let Hints { pop_order, goes_back, reserve, .. } = workload.hints();
    race = enter(race, OURS, workload, move || BucketQueue::with_config(Config::new().pop_order(pop_order)));
    race = enter(race, "BinaryHeap", workload, move || Heap::with_capacity(reserve));
    race = enter(race, "dary_heap", workload, move || QuaternaryHeap::<Keyed<P>>::with_capacity(reserve));
    if !goes_back {
        race = enter(race, "radix-heap", workload, || RadixHeap(RadixHeapMap::new()));
    }
    race
}

/// A priority with an unsigned integer that orders as it does.
pub trait Number: Priority + Default + 'static {
    type Bits: Copy + Ord + Radix + Into<u64>;

    fn bits(self) -> Self::Bits;
    fn with_bits(bits: Self::Bits) -> Self;
}

macro_rules! impl_number {
    ($number:ty, $bits:ty, $to:expr, $from:expr) => {
        impl Number for $number {
            type Bits = $bits;

            #[inline(always)]
            fn bits(self) -> $bits {
                $to(self)
            }

            #[inline(always)]
            fn with_bits(bits: $bits) -> Self {
                $from(bits)
            }
        }
    };
}

impl_number!(u64, u64, u64::from, u64::from);
impl_number!((u32, u32), u64, |(a, b)| u64::from(a) << 32 | u64::from(b), |bits| ((bits >> 32) as u32, bits as u32));
// No workload has a negative float, so the peers need not pay for the sign.
impl_number!(f32, u32, f32::to_bits, f32::from_bits);
impl_number!(f64, u64, f64::to_bits, f64::from_bits);

pub type Heap<P> = BinaryHeap<Keyed<P>>;

/// A heap's entry. It is compared by its priority alone, and the smallest is the greatest.
pub struct Keyed<P: Number> {
    pub bits: Reverse<P::Bits>,
    value: u32,
}

impl<P: Number> Keyed<P> {
    #[inline(always)]
    pub fn new(priority: P, value: u32) -> Self {
        Self { bits: Reverse(priority.bits()), value }
    }

    #[inline(always)]
    pub fn into_pair(self) -> (P, u32) {
        (P::with_bits(self.bits.0), self.value)
    }
}

impl<P: Number> Ord for Keyed<P> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bits.cmp(&other.bits)
    }
}

impl<P: Number> PartialOrd for Keyed<P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    // The heaps sift with these, which are then one instruction each.
    fn le(&self, other: &Self) -> bool {
        self.bits <= other.bits
    }

    fn lt(&self, other: &Self) -> bool {
        self.bits < other.bits
    }

    fn ge(&self, other: &Self) -> bool {
        self.bits >= other.bits
    }
}

impl<P: Number> PartialEq for Keyed<P> {
    fn eq(&self, other: &Self) -> bool {
        self.bits == other.bits
    }
}

impl<P: Number> Eq for Keyed<P> {}

macro_rules! impl_queue_for_heap {
    ($heap:ident) => {
        impl<P: Number> Queue<P> for $heap<Keyed<P>> {
            #[inline(always)]
            fn push(&mut self, priority: P, value: u32) {
                self.push(Keyed::new(priority, value));
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<(P, u32)> {
                self.pop().map(Keyed::into_pair)
            }

            fn clear(&mut self) {
                self.clear();
            }

            #[inline(always)]
            fn postpone_first(&mut self, step: P) -> P
            where
                P: Add<Output = P>,
            {
                let mut first = self.peek_mut().expect("the queue is not empty");
                let priority = P::with_bits(first.bits.0);
                first.bits.0 = (priority + step).bits();
                priority
            }
        }
    };
}

impl_queue_for_heap!(BinaryHeap);
impl_queue_for_heap!(QuaternaryHeap);

struct RadixHeap<P: Number>(RadixHeapMap<Reverse<P::Bits>, u32>);

impl<P: Number> Queue<P> for RadixHeap<P> {
    #[inline(always)]
    fn push(&mut self, priority: P, value: u32) {
        self.0.push(Reverse(priority.bits()), value);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(P, u32)> {
        self.0.pop().map(|(Reverse(bits), value)| (P::with_bits(bits), value))
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
