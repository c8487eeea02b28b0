//! What the two programs have in common: a radio that sends commands, and a motor that checks what it is told.
//!
//! If a handover is wrong or missing, the motor panics, and QEMU exits with a failure.
#![no_std]

use core::slice;

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;
use topq::{Timer, Topq};

/// Who may drive, least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Planner,
    Joystick,
    EmergencyStop,
}

/// A slot for each source, so that none is ever evicted or refused.
///
/// The planner's command therefore resumes after the joystick's. That is safe only because its heartbeats keep its
/// timeout short. topq's recipes show how to forbid it, and how to serve several stop buttons.
pub const SOURCES: usize = 3;

pub type MillimetresPerSecond = i16;
/// Who is in charge, and at what speed. With nobody in charge, the robot stands still.
pub type Winner = Option<(Source, MillimetresPerSecond)>;

const CORE_HZ: u32 = 16_000_000;
pub const TICK_HZ: u32 = 1000;
/// What the queue's 32-bit clock reads at boot. It wraps 100 ms later.
pub const BOOT: u32 = 0_u32.wrapping_sub(100);
/// How many milliseconds a program runs.
pub const RUN_FOR: u32 = 400;

/// Milliseconds after boot, and what the motor must be told then.
const HANDOVERS: [(u32, Winner); 9] = [
    (0, None),
    (10, Some((Source::Planner, 300))),
    (70, Some((Source::Joystick, 900))),
    (90, Some((Source::Joystick, -200))),
    (131, Some((Source::Planner, 300))),
    (211, None),
    (230, Some((Source::Joystick, 500))),
    (246, None),
    (300, Some((Source::EmergencyStop, 0))),
];

/// Starts the SysTick interrupt, once a millisecond.
pub fn start_ticking() {
    let mut systick = cortex_m::Peripherals::take().expect("taken only here").SYST;
    systick.set_clock_source(SystClkSource::Core);
    systick.set_reload(CORE_HZ / TICK_HZ - 1);
    systick.clear_current();
    systick.enable_interrupt();
    systick.enable_counter();
}

/// A message from the radio. Timeouts are in milliseconds.
pub enum Command {
    Drive(Source, MillimetresPerSecond, u32),
    Heartbeat(Source, u32),
    EmergencyStop,
}

impl Command {
    pub fn store_in(self, mux: &mut Topq<MillimetresPerSecond, Source, impl Timer<Time = u32>, SOURCES>) {
        match self {
            Self::Drive(source, speed, timeout) => mux.insert(speed, source, timeout),
            Self::Heartbeat(source, timeout) => assert!(mux.refresh(&source, timeout), "a command expired early"),
            Self::EmergencyStop => assert!(mux.try_insert_forever(0, Source::EmergencyStop).is_ok()),
        }
    }
}

/// Stands in for a radio: the command that arrives when the queue's clock reads `now`.
pub fn receive(now: u32) -> Option<Command> {
    Some(match now.wrapping_sub(BOOT) {
        10 => Command::Drive(Source::Planner, 300, 80),
        50 | 130 => Command::Heartbeat(Source::Planner, 80),
        70 => Command::Drive(Source::Joystick, 900, 40),
        90 => Command::Drive(Source::Joystick, -200, 40),
        230 | 320 => Command::Drive(Source::Joystick, 500, 60),
        240 => Command::Heartbeat(Source::Joystick, 5),
        300 => Command::EmergencyStop,
        _ => return None,
    })
}

/// Stands in for a motor. It prints what it is told, and compares that with what it should be told.
pub struct Motor {
    expected: slice::Iter<'static, (u32, Winner)>,
}

impl Motor {
    pub fn power_on() -> Self {
        hprintln!(" ms       clock  mm/s  in charge");
        Self { expected: HANDOVERS.iter() }
    }

    /// `now` is the reading of the queue's clock.
    pub fn drive(&mut self, now: u32, winner: Winner) {
        let uptime = now.wrapping_sub(BOOT);
        match winner {
            Some((source, speed)) => hprintln!("{:3}  {:10}  {:4}  {:?}", uptime, now, speed, source),
            None => hprintln!("{:3}  {:10}     0  nobody", uptime, now),
        }
        assert_eq!(Some(&(uptime, winner)), self.expected.next(), "a wrong handover");
    }

    /// Ends the program, with success if every handover has happened.
    pub fn power_off(mut self) -> ! {
        assert_eq!(self.expected.next(), None, "a handover did not happen");
        hprintln!("ok: {} handovers, each on its tick, across the clock's wrap", HANDOVERS.len());
        debug::exit(debug::EXIT_SUCCESS);
        loop {
            cortex_m::asm::wfi();
        }
    }
}
