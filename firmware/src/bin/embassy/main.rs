//! A velocity mux on embassy's executor.
//!
//! The SysTick interrupt passes messages to a shared mux. The motor's task and a telemetry task each wait on a
//! watcher.
#![no_std]
#![no_main]

mod time_driver;

use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cortex_m_rt::exception;
use embassy_executor::Spawner;
use embassy_time::{Delay, Instant, with_deadline};
use topq::{Mux, mux::SharedMux, timers::FnTimer};
use topq_firmware::{
    BOOT, HANDOVERS, INTERLOCKS, MillimetresPerSecond, Motor, RUN_FOR, SOURCES, TICK_HZ, receive, start_ticking,
};

static MUX: SharedMux<MillimetresPerSecond, FnTimer<u32, TICK_HZ>, 2, 3, 2> =
    SharedMux::new(Mux::new(FnTimer::new(now), SOURCES, INTERLOCKS));

/// How many outputs the telemetry task has seen.
static REPORTS: AtomicUsize = AtomicUsize::new(0);

/// embassy's clock, cut to 32 bits and moved so that it soon wraps. A real program can use all 64 bits as they are.
fn now() -> u32 {
    BOOT.wrapping_add(Instant::now().as_ticks() as u32)
}

#[exception]
fn SysTick() {
    time_driver::tick();
    // As a radio's interrupt would, it touches the mux only when a message arrives. Expiries are the watchers' job.
    if let Some(message) = receive(now()) {
        MUX.lock(|mux| message.pass_to(mux));
    }
}

/// A second reader, which takes no handover from the motor.
#[embassy_executor::task]
async fn telemetry() {
    let mut watcher = MUX.watcher().expect("there is a watcher for each task");
    loop {
        // A real task would send the output somewhere.
        watcher.changed(&mut Delay).await;
        REPORTS.store(REPORTS.load(Relaxed).wrapping_add(1), Relaxed);
    }
}

/// For QEMU only. The executor sleeps with `wfe`, through which QEMU spins, which makes the run slow. This lets the
/// other tasks finish their turns, and then sleeps with `wfi`, which QEMU skips.
#[embassy_executor::task]
async fn skip_idle_time() {
    loop {
        for _ in 0..4 {
            embassy_futures::yield_now().await;
        }
        cortex_m::asm::wfi();
    }
}

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let mut watcher = MUX.watcher().expect("there is a watcher for each task");
    let mut motor = Motor::power_on();
    spawner.spawn(telemetry().expect("spawned only here"));
    spawner.spawn(skip_idle_time().expect("spawned only here"));
    start_ticking();

    let drive = async {
        loop {
            let output = watcher.changed(&mut Delay).await;
            motor.drive(now(), output);
        }
    };
    _ = with_deadline(Instant::from_millis(RUN_FOR.into()), drive).await;
    assert_eq!(REPORTS.load(Relaxed), HANDOVERS.len(), "the telemetry missed a handover");
    motor.power_off()
}
