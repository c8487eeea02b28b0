//! What the two programs have in common: the mux's settings, a radio, and a motor that checks what it is told.
//!
//! If a handover is wrong or missing, the motor panics, and QEMU exits with a failure.
#![no_std]

use core::{slice, time::Duration};

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;
use topq::mux::{Interlock, Output, Source};
use topq::{Mux, Timer};

const PLANNER: usize = 0;
const JOYSTICK: usize = 1;
pub const SOURCES: [Source; 2] = [Source::new(Duration::from_millis(80)), Source::new(Duration::from_millis(40))];

/// The first two interlocks.
#[derive(Clone, Copy)]
pub enum Button {
    Panel,
    Remote,
}

/// Without its heartbeat, only the joystick may drive.
const LIDAR: usize = 2;
pub const INTERLOCKS: [Interlock; 3] =
    [Interlock::button(), Interlock::button(), Interlock::watchdog(Duration::from_millis(80)).below(JOYSTICK)];

pub type MillimetresPerSecond = i16;
pub type Speeds<T> = Mux<MillimetresPerSecond, T, 2, 3>;

const CORE_HZ: u32 = 16_000_000;
pub const TICK_HZ: u32 = 1000;
/// What the mux's 32-bit clock reads at boot. It wraps 100 ms later.
pub const BOOT: u32 = 0_u32.wrapping_sub(100);
/// How many milliseconds a program runs.
pub const RUN_FOR: u32 = 400;

/// Milliseconds after boot, and what the motor must be told then.
pub const HANDOVERS: [(u32, Output<MillimetresPerSecond>); 13] = [
    (0, Output::Locked { interlock: LIDAR }),
    (5, Output::Idle),
    (10, Output::Drive { source: PLANNER, value: 300 }),
    (70, Output::Drive { source: JOYSTICK, value: 900 }),
    (90, Output::Drive { source: JOYSTICK, value: -200 }),
    (131, Output::Idle),
    (140, Output::Drive { source: PLANNER, value: 320 }),
    (201, Output::Locked { interlock: LIDAR }),
    (210, Output::Idle),
    (230, Output::Drive { source: JOYSTICK, value: 500 }),
    (240, Output::Locked { interlock: Button::Panel as usize }),
    (300, Output::Idle),
    (341, Output::Locked { interlock: LIDAR }),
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

/// A message from the radio. None can name a timeout or an interlock that does not exist.
pub enum Message {
    Drive { source: usize, speed: MillimetresPerSecond },
    Heartbeat,
    Press(Button),
    Release(Button),
}

impl Message {
    pub fn pass_to(self, mux: &mut Speeds<impl Timer<Time = u32>>) {
        match self {
            Self::Drive { source, speed } => _ = mux.command(source, speed),
            Self::Heartbeat => mux.feed(LIDAR),
            Self::Press(button) => mux.engage(button as usize),
            Self::Release(button) => mux.release(button as usize),
        }
    }
}

/// Stands in for a radio: the message that arrives when the mux's clock reads `now`.
pub fn receive(now: u32) -> Option<Message> {
    Some(match now.wrapping_sub(BOOT) {
        5 | 50 | 120 | 260 => Message::Heartbeat,
        10 => Message::Drive { source: PLANNER, speed: 300 },
        70 => Message::Drive { source: JOYSTICK, speed: 900 },
        80 => Message::Drive { source: PLANNER, speed: 310 }, // overridden, so it never drives
        90 => Message::Drive { source: JOYSTICK, speed: -200 },
        140 => Message::Drive { source: PLANNER, speed: 320 },
        150 => Message::Drive { source: 200, speed: 999 }, // garbled
        210 => Message::Heartbeat,                         // late
        230 | 270 => Message::Drive { source: JOYSTICK, speed: 500 },
        240 => Message::Press(Button::Panel),
        245 => Message::Press(Button::Remote),
        250 => Message::Release(Button::Remote),
        300 => Message::Release(Button::Panel),
        _ => return None,
    })
}

/// Stands in for a motor. It prints what it is told, and compares that with what it should be told.
pub struct Motor {
    expected: slice::Iter<'static, (u32, Output<MillimetresPerSecond>)>,
}

impl Motor {
    pub fn power_on() -> Self {
        hprintln!(" ms       clock  mm/s  output");
        Self { expected: HANDOVERS.iter() }
    }

    /// `now` is the reading of the mux's clock.
    pub fn drive(&mut self, now: u32, output: Output<MillimetresPerSecond>) {
        let uptime = now.wrapping_sub(BOOT);
        hprintln!("{:3}  {:10}  {:4}  {:?}", uptime, now, output.value().unwrap_or(0), output);
        assert_eq!(Some(&(uptime, output)), self.expected.next(), "a wrong handover");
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
