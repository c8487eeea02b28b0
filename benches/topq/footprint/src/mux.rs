//! A command mux that uses what both crates have: `insert`, `prune` and `get_data`.

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m_rt::{entry, exception};

use crate::queue::{Timer, Topq, consts::U4};

static TICKS: AtomicU32 = AtomicU32::new(0);

struct Clock;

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

#[entry]
fn main() -> ! {
    // In static memory, where the image shows its size.
    let Some(mux) = cortex_m::singleton!(: Topq<u32, u8, Clock, U4> = Topq::new(Clock)) else { panic!() };
    loop {
        // `black_box` stands for the radio and the motor.
        if let Some((speed, prio, timeout)) = black_box(None) {
            mux.insert(speed, prio, timeout);
        }
        mux.prune();
        black_box(mux.get_data().copied());
        cortex_m::asm::wfi();
    }
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    cortex_m::asm::udf()
}
