//! A velocity mux on embassy's executor.
//!
//! The SysTick interrupt stores commands in a shared queue. The motor's task and a telemetry task each wait on a
//! watcher.
#![no_std]
#![no_main]

mod time_driver;

use cortex_m_rt::exception;
use embassy_executor::Spawner;
use embassy_time::{Delay, Instant, with_deadline};
use topq::{Shared, Topq, timers::FnTimer};
use topq_firmware::{BOOT, MillimetresPerSecond, Motor, RUN_FOR, SOURCES, Source, TICK_HZ, receive, start_ticking};

static MUX: Shared<MillimetresPerSecond, Source, FnTimer<u32, TICK_HZ>, SOURCES, 2> =
    Shared::new(Topq::new(FnTimer::new(now)));

/// embassy's clock, cut to 32 bits and moved so that it soon wraps. A real program can use all 64 bits as they are.
fn now() -> u32 {
    BOOT.wrapping_add(Instant::now().as_ticks() as u32)
}

#[exception]
fn SysTick() {
    time_driver::tick();
    // As a radio's interrupt would, it touches the queue only when a command arrives. Expiries are the watchers' job.
    if let Some(command) = receive(now()) {
        MUX.lock(|mux| command.store_in(mux));
    }
}

/// A second reader. Neither its watcher nor its `update` takes a handover from the motor.
#[embassy_executor::task]
async fn telemetry() {
    let mut watcher = MUX.watcher().expect("there is a watcher for each task");
    loop {
        let winner = watcher.changed(&mut Delay).await;
        let reported = MUX.lock(|mux| mux.update().winner.map(|winner| (winner.prio, winner.item)));
        assert_eq!(winner, reported, "the watcher and `update` disagree");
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
            let winner = watcher.changed(&mut Delay).await;
            motor.drive(now(), winner);
        }
    };
    _ = with_deadline(Instant::from_millis(RUN_FOR.into()), drive).await;
    motor.power_off()
}
