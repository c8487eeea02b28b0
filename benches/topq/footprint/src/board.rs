//! What every image has: a clock and a panic handler.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m_rt::exception;

use crate::queue::Timer;

static TICKS: AtomicU32 = AtomicU32::new(0);

pub struct Clock;

impl Timer for Clock {
    type Time = u32;
    const TICKS_PER_SECOND: u32 = 1000;

    fn now(&self) -> u32 {
        TICKS.load(Relaxed)
    }

    fn wrapping_add(time: &u32, offset: &u32) -> u32 {
        time.wrapping_add(*offset)
    }
}

#[exception]
fn SysTick() {
    TICKS.store(TICKS.load(Relaxed).wrapping_add(1), Relaxed);
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
