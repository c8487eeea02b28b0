//! One interface over our topq and topq 0.2.0, for the timings and for the test that compares their answers.

use std::cell::Cell;

pub use topq_0_2::consts::{U4, U16, U64};

/// Our queue, with room for `N`.
pub type Ours<const N: usize> = topq::Topq<u32, u8, Clock, N>;
/// The peer, with room for the typenum `N`.
pub type Peer<N> = topq_0_2::Topq<u32, u8, Clock, N>;

thread_local! {
    /// What [`Clock`] reads. It lies outside the queues, as a hardware counter does.
    pub static TIME: Cell<u32> = const { Cell::new(0) };
}

/// A clock that both crates can read.
pub struct Clock;

macro_rules! impl_timer {
    ($($timer:path),*) => {$(
        impl $timer for Clock {
            type Time = u32;
            const TICKS_PER_SECOND: u32 = 1000;

            #[inline]
            fn now(&self) -> u32 {
                TIME.get()
            }

            #[inline]
            fn wrapping_add(time: &u32, offset: &u32) -> u32 {
                time.wrapping_add(*offset)
            }
        }
    )*};
}

impl_timer!(topq::Timer, topq_0_2::Timer);

/// The calls that both crates have.
pub trait Mux {
    fn new() -> Self;
    fn insert(&mut self, value: u32, prio: u8, ticks: u32);
    fn prune(&mut self);
    fn get_data(&self) -> Option<u32>;
    /// The public fields of each stored entry.
    fn entries(&self) -> Vec<(u32, u8, u32, u32)>;
}

// The one body serves both crates, which is the claim that ours is a drop-in replacement.
macro_rules! impl_mux {
    ($($queue:ty),*) => {$(
        impl Mux for $queue {
            fn new() -> Self {
                Self::new(Clock)
            }

            #[inline(always)]
            fn insert(&mut self, value: u32, prio: u8, ticks: u32) {
                self.insert(value, prio, ticks);
            }

            #[inline(always)]
            fn prune(&mut self) {
                self.prune();
            }

            #[inline(always)]
            fn get_data(&self) -> Option<u32> {
                self.get_data().copied()
            }

            fn entries(&self) -> Vec<(u32, u8, u32, u32)> {
                self.into_iter().map(|entry| (entry.item, entry.prio, entry.start_time, entry.expiry_time)).collect()
            }
        }
    )*};
}

impl_mux!(Ours<4>, Ours<16>, Ours<64>, Peer<U4>, Peer<U16>, Peer<U64>);
