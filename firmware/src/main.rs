//! A velocity mux on a Cortex-M0.
//!
//! The SysTick interrupt counts milliseconds and stands in for a radio that delivers commands. The main loop sleeps
//! between interrupts, and tells the motor whenever another command takes charge. The 32-bit clock wraps on the way.
//! If a handover is wrong, the firmware panics, and QEMU exits with a failure.
#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use cortex_m_semihosting::{debug, hprintln};
use critical_section::Mutex;
use panic_semihosting as _;
use topq::{Timer, Topq, timers::ManualTimer};

/// Who may drive, least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Stop,
    Planner,
    Joystick,
}

type MillimetresPerSecond = i16;
type Clock = ManualTimer<1000>;
type Mux = Topq<MillimetresPerSecond, Source, &'static Clock, 3>;

const CORE_HZ: u32 = 16_000_000;
/// The clock wraps 100 ms after boot.
const BOOT: u32 = 0_u32.wrapping_sub(100);
const RUN_FOR: u32 = 300;

/// Milliseconds after boot, who takes charge then, and at what speed.
const HANDOVERS: [(u32, Source, MillimetresPerSecond); 6] = [
    (0, Source::Stop, 0),
    (10, Source::Planner, 300),
    (70, Source::Joystick, 900),
    (90, Source::Joystick, -200),
    (131, Source::Planner, 300),
    (211, Source::Stop, 0),
];

static CLOCK: Clock = Clock::new(BOOT);
static MUX: Mutex<RefCell<Mux>> = Mutex::new(RefCell::new(Topq::new(&CLOCK)));

fn with_mux<R>(use_mux: impl FnOnce(&mut Mux) -> R) -> R {
    critical_section::with(|cs| use_mux(&mut MUX.borrow_ref_mut(cs)))
}

#[exception]
fn SysTick() {
    CLOCK.advance(1);
    with_mux(|mux| match mux.now().wrapping_sub(BOOT) {
        10 => mux.insert(300, Source::Planner, 80),
        50 | 130 => assert!(mux.refresh(&Source::Planner, 80), "the planner's command expired early"),
        70 => mux.insert(900, Source::Joystick, 40),
        90 => mux.insert(-200, Source::Joystick, 40),
        _ => {}
    });
}

#[entry]
fn main() -> ! {
    with_mux(|mux| mux.try_insert_forever(0, Source::Stop)).expect("an empty queue has room");

    let mut systick = cortex_m::Peripherals::take().expect("taken only here").SYST;
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(CORE_HZ / Clock::TICKS_PER_SECOND - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();

    hprintln!(" ms       clock  mm/s  in charge");
    let mut expected = HANDOVERS.into_iter();
    while CLOCK.now().wrapping_sub(BOOT) < RUN_FOR {
        let handover = with_mux(|mux| {
            let status = mux.update();
            let winner = status.winner.expect("the stop lasts forever");
            status.changed.then(|| (CLOCK.now(), winner.prio, winner.item))
        });
        if let Some((now, source, speed)) = handover {
            let uptime = now.wrapping_sub(BOOT);
            hprintln!("{:3}  {:10}  {:4}  {:?}", uptime, now, speed, source);
            assert_eq!(Some((uptime, source, speed)), expected.next(), "a wrong handover");
        }
        cortex_m::asm::wfi();
    }
    assert_eq!(expected.next(), None, "a handover did not happen");

    hprintln!("ok: {} handovers, each on its tick, across the clock's wrap", HANDOVERS.len());
    debug::exit(debug::EXIT_SUCCESS);
    loop {
        cortex_m::asm::wfi();
    }
}
