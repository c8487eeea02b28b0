//! A robot's velocity mux on tokio. Tasks insert commands, and the motor waits on a watcher.
//!
//! ```sh
//! cargo run -p topq --features async,std --example tokio_mux
//! ```

use std::{error::Error, sync::LazyLock, time::Duration};

use embedded_hal_async::delay::DelayNs;
use tokio::time::{Instant, sleep};
use topq::{Shared, Topq, timers::FnTimer};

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

/// Who may drive, least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Planner,
    Joystick,
}

/// Room for one command, so that an overridden one never drives again.
static MUX: Shared<f32, Source, FnTimer<u64, 1000>, 1> = Shared::new(Topq::new(FnTimer::new(millis)));

/// Stands in for the network.
async fn send(after_ms: u64, source: Source, metres_per_second: f32, valid_for_ms: u64) {
    sleep(Duration::from_millis(after_ms)).await;
    MUX.lock(|q| q.insert(metres_per_second, source, valid_for_ms));
}

async fn drive() -> Result<(), Box<dyn Error>> {
    let mut watcher = MUX.watcher().ok_or("the motor must be the only watcher")?;
    let senders = [
        send(100, Source::Planner, 0.5, 900),
        send(300, Source::Joystick, 1.5, 300),
        send(700, Source::Planner, 0.6, 300), // the robot has stood still since the joystick went quiet
    ]
    .map(tokio::spawn);
    loop {
        match watcher.changed(&mut Delay).await {
            Some((source, metres_per_second)) => println!("{:5} ms  {metres_per_second:+.1} m/s  {source:?}", millis()),
            None => {
                println!("{:5} ms  stop", millis());
                if senders.iter().all(|sender| sender.is_finished()) {
                    return Ok(());
                }
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // By default, tokio looks at its timers and sockets only after 61 turns of a busy task. A stop cannot wait.
    tokio::runtime::Builder::new_current_thread().event_interval(1).enable_time().build()?.block_on(drive())
}
