//! A velocity mux with no executor.
//!
//! The SysTick interrupt counts milliseconds and passes messages to the mux. The main loop reads the output after each
//! interrupt, so it misses no expiry.
#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m_rt::{entry, exception};
use critical_section::Mutex;
use topq::{Mux, Timer, timers::ManualTimer};
use topq_firmware::{BOOT, INTERLOCKS, Motor, RUN_FOR, SOURCES, Speeds, TICK_HZ, receive, start_ticking};

type Clock = ManualTimer<TICK_HZ>;

static CLOCK: Clock = Clock::new(BOOT);
static MUX: Mutex<RefCell<Speeds<&Clock>>> = Mutex::new(RefCell::new(Mux::new(&CLOCK, SOURCES, INTERLOCKS)));

fn with_mux<R>(use_mux: impl FnOnce(&mut Speeds<&Clock>) -> R) -> R {
    critical_section::with(|cs| use_mux(&mut MUX.borrow_ref_mut(cs)))
}

#[exception]
fn SysTick() {
    CLOCK.advance(1);
    if let Some(message) = receive(CLOCK.now()) {
        with_mux(|mux| message.pass_to(mux));
    }
}

#[entry]
fn main() -> ! {
    let mut motor = Motor::power_on();
    start_ticking();

    let mut last = None;
    while CLOCK.now().wrapping_sub(BOOT) < RUN_FOR {
        let output = with_mux(|mux| mux.output().cloned());
        // A real motor could be told on every turn. This one prints, so it is told only of changes.
        if last.replace(output) != Some(output) {
            motor.drive(CLOCK.now(), output);
        }
        cortex_m::asm::wfi();
    }
    motor.power_off()
}
