//! The same firmware on a `Shared` queue with one watcher.
//!
//! It polls the task itself, after each interrupt, so that no executor is counted.
#![no_std]
#![no_main]

use core::future::poll_fn;
use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use cortex_m_rt::entry;
use embedded_hal_async::delay::DelayNs;
use topq as queue;
use topq::{Shared, Timer, Topq};

use crate::board::Clock;

#[path = "../board.rs"]
mod board;

static MUX: Shared<u32, u8, Clock, 4> = Shared::new(Topq::new(Clock));

struct Delay;

impl DelayNs for Delay {
    async fn delay_ns(&mut self, ns: u32) {
        self.delay_us(ns.div_ceil(1000)).await;
    }

    fn delay_us(&mut self, us: u32) -> impl Future<Output = ()> {
        let start = Clock.now();
        poll_fn(move |_| if Clock.now().wrapping_sub(start) * 1000 >= us { Poll::Ready(()) } else { Poll::Pending })
    }
}

#[entry]
fn main() -> ! {
    let mut motor = pin!(async {
        let Some(mut watcher) = MUX.watcher() else { panic!() };
        loop {
            // `black_box` stands for the motor, the radio and the executor.
            black_box(watcher.changed(&mut Delay).await);
        }
    });
    loop {
        if let Some((speed, prio, timeout)) = black_box(None) {
            MUX.lock(|mux| mux.insert(speed, prio, timeout));
        }
        _ = motor.as_mut().poll(&mut Context::from_waker(black_box(Waker::noop())));
        cortex_m::asm::wfi();
    }
}
