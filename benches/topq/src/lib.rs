//! One interface over our topq and topq 0.2.0, for the timings and for the test that compares their answers.

use std::{cell::Cell, marker::PhantomData};

pub use topq_0_2::consts::{U4, U16, U64};

/// Our queue, with room for `N`.
pub type Ours<const N: usize, W = u32> = topq::Topq<u32, u8, Clock<W>, N>;
/// The peer, with room for the typenum `N`.
pub type Peer<N, W = u32> = topq_0_2::Topq<u32, u8, Clock<W>, N>;

thread_local! {
    /// What [`Clock`] reads. It lies outside the queues, as a hardware counter does.
    pub static TIME: Cell<u32> = const { Cell::new(0) };
}

/// A clock that both crates can read, as a `W`.
pub struct Clock<W = u32>(PhantomData<W>);

impl<W> Clock<W> {
    /// The clock.
    pub const NEW: Self = Self(PhantomData);
}

macro_rules! impl_timer {
    ($($timer:path: $width:ty),*) => {$(
        impl $timer for Clock<$width> {
            type Time = $width;
            const TICKS_PER_SECOND: u32 = 1000;

            #[inline]
            fn now(&self) -> $width {
                TIME.get().into()
            }

            #[inline]
            fn wrapping_add(time: &$width, offset: &$width) -> $width {
                time.wrapping_add(*offset)
            }
        }
    )*};
}

impl_timer!(topq::Timer: u32, topq::Timer: u64, topq_0_2::Timer: u32, topq_0_2::Timer: u64);

/// The calls that both crates have.
pub trait Queue {
    fn new() -> Self;
    fn insert(&mut self, value: u32, prio: u8, ticks: u32);
    fn prune(&mut self);
    fn get_data(&self) -> Option<u32>;
    /// The public fields of each stored entry.
    fn entries(&self) -> Vec<(u32, u8, u64, u64)>;
}

// The one body serves both crates, which is the claim that ours is a drop-in replacement.
macro_rules! impl_queue {
    ($($queue:ty),*) => {$(
        impl Queue for $queue {
            fn new() -> Self {
                Self::new(Clock::NEW)
            }

            #[inline(always)]
            fn insert(&mut self, value: u32, prio: u8, ticks: u32) {
                self.insert(value, prio, ticks.into());
            }

            #[inline(always)]
            fn prune(&mut self) {
                self.prune();
            }

            #[inline(always)]
            fn get_data(&self) -> Option<u32> {
                self.get_data().copied()
            }

            fn entries(&self) -> Vec<(u32, u8, u64, u64)> {
                self.into_iter().map(|entry| (entry.item, entry.prio, entry.start_time.into(), entry.expiry_time.into())).collect()
            }
        }
    )*};
}

impl_queue!(Ours<4>, Ours<16>, Ours<64>, Peer<U4>, Peer<U16>, Peer<U64>);
impl_queue!(Ours<4, u64>, Ours<16, u64>, Ours<64, u64>, Peer<U4, u64>, Peer<U16, u64>, Peer<U64, u64>);
