//! Firmware on a `Mux` with three sources and two interlocks, which makes each of its calls.
#![no_std]
#![no_main]

use core::cell::RefCell;
use core::hint::black_box;
use core::time::Duration;

use cortex_m::interrupt::{self, Mutex};
use cortex_m_rt::entry;
use topq as queue;
use topq::mux::{Interlock, Mux, Source};

use crate::board::Clock;

#[path = "../board.rs"]
mod board;

const SOURCE: Source = Source::new(Duration::from_millis(250));
static MUX: Mutex<RefCell<Mux<u32, Clock, 3, 2>>> = Mutex::new(RefCell::new(Mux::new(
    Clock,
    [SOURCE, SOURCE, SOURCE.hold_off(Duration::from_millis(500))],
    [Interlock::button(), Interlock::watchdog(Duration::from_millis(200)).below(2).latched()],
)));

#[entry]
fn main() -> ! {
    loop {
        interrupt::free(|cs| {
            let mut mux = MUX.borrow(cs).borrow_mut();
            // `black_box` stands for the radio, the motor and the timer.
            match black_box((0_u8, 0, 0)) {
                (0, source, speed) => _ = mux.command(source, speed),
                (1, interlock, _) => mux.engage(interlock),
                (2, interlock, _) => mux.release(interlock),
                (3, interlock, _) => mux.feed(interlock),
                _ => {}
            }
            black_box(mux.deadline());
            black_box(mux.output().cloned());
        });
        cortex_m::asm::wfi();
    }
}
