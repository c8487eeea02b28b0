//! A robot's velocity mux on tokio. Tasks send commands, and the motor waits on a watcher.
//!
//! ```sh
//! cargo run -p topq --features async,std --example tokio_mux
//! ```

use std::{error::Error, sync::LazyLock, time::Duration};

use embedded_hal_async::delay::DelayNs;
use tokio::time::{Instant, sleep};
use topq::{
    Mux,
    mux::{Interlock, Output, SharedMux, Source},
    timers::FnTimer,
};

/// tokio's sleep, as the delay that a watcher asks for.
struct Delay;

impl DelayNs for Delay {
    async fn delay_ns(&mut self, ns: u32) {
        sleep(Duration::from_nanos(ns.into())).await;
    }

    // The trait's own `delay_us` would wake the task every four seconds.
    async fn delay_us(&mut self, us: u32) {
        sleep(Duration::from_micros(us.into())).await;
    }
}

/// tokio's clock. `StdTimer` would do too, but it runs on when a test pauses tokio's time.
fn millis() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_millis() as u64
}

const PLANNER: usize = 0;
const JOYSTICK: usize = 1;
const STOP_BUTTON: usize = 0;

/// Speeds are in metres a second.
static MUX: SharedMux<f32, FnTimer<u64, 1000>, 2, 1> = SharedMux::new(Mux::new(
    FnTimer::new(millis),
    [Source::new(Duration::from_millis(900)), Source::new(Duration::from_millis(300))],
    [Interlock::button()],
));

/// Stands in for the network.
async fn send_commands() {
    // The robot stands still from when the joystick goes quiet until the planner sends again.
    for (pause, source, speed) in [(100, PLANNER, 0.5), (200, JOYSTICK, 1.5), (400, PLANNER, 0.6)] {
        sleep(Duration::from_millis(pause)).await;
        MUX.lock(|mux| mux.command(source, speed));
    }
}

async fn press_stop() {
    sleep(Duration::from_secs(1)).await;
    MUX.lock(|mux| mux.engage(STOP_BUTTON));
}

async fn drive() -> Result<(), Box<dyn Error>> {
    let mut watcher = MUX.watcher().ok_or("the motor must be the only watcher")?;
    tokio::spawn(send_commands());
    tokio::spawn(press_stop());
    loop {
        let output = watcher.changed(&mut Delay).await;
        println!("{:5} ms  {:+.1} m/s  {output:?}", millis(), output.value().unwrap_or(0.0));
        // A robot would run on. This one ends at the stop.
        if let Output::Locked { .. } = output {
            return Ok(());
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(drive())
}
