//! A velocity mux with no executor.
//!
//! The SysTick interrupt counts milliseconds and stores commands. The main loop looks at the queue after each
//! interrupt, so it misses no expiry.
#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m_rt::{entry, exception};
use critical_section::Mutex;
use topq::{Timer, Topq, timers::ManualTimer};
use topq_firmware::{BOOT, MillimetresPerSecond, Motor, RUN_FOR, SOURCES, Source, TICK_HZ, receive, start_ticking};

type Clock = ManualTimer<TICK_HZ>;
type Mux = Topq<MillimetresPerSecond, Source, &'static Clock, SOURCES>;

static CLOCK: Clock = Clock::new(BOOT);
static MUX: Mutex<RefCell<Mux>> = Mutex::new(RefCell::new(Topq::new(&CLOCK)));

fn with_mux<R>(use_mux: impl FnOnce(&mut Mux) -> R) -> R {
    critical_section::with(|cs| use_mux(&mut MUX.borrow_ref_mut(cs)))
}

#[exception]
fn SysTick() {
    CLOCK.advance(1);
    if let Some(command) = receive(CLOCK.now()) {
        with_mux(|mux| command.store_in(mux));
    }
}

#[entry]
fn main() -> ! {
    let mut motor = Motor::power_on();
    // An empty queue is no change, so the loop would not say this.
    motor.drive(CLOCK.now(), None);
    start_ticking();

    while CLOCK.now().wrapping_sub(BOOT) < RUN_FOR {
        let handover = with_mux(|mux| {
            let status = mux.update();
            status.changed.then(|| status.winner.map(|winner| (winner.prio, winner.item)))
        });
        if let Some(winner) = handover {
            motor.drive(CLOCK.now(), winner);
        }
        cortex_m::asm::wfi();
    }
    motor.power_off()
}
