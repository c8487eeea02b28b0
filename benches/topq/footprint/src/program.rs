//! A loop that uses what both crates have: `insert`, `prune` and `get_data`.

use core::hint::black_box;

use cortex_m_rt::entry;

use crate::board::Clock;
use crate::queue::{Topq, consts::U4};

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
