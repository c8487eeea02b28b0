//! A robot's velocity mux on plain threads. The motor sleeps until a command arrives or the one in charge times out.
//!
//! ```sh
//! cargo run -p topq --features std --example velocity_mux
//! ```

use std::{
    sync::{Condvar, Mutex},
    thread,
    time::{Duration, Instant},
};

use topq::{Topq, timers::StdTimer};

/// Who may drive, least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Planner,
    Joystick,
}

/// Speeds in metres a second. With none valid, the robot stands still.
///
/// It has room for one command, so that an overridden one never drives again.
static MUX: Mutex<Topq<f32, Source, StdTimer, 1>> = Mutex::new(Topq::new(StdTimer));
static ARRIVED: Condvar = Condvar::new();

/// Stands in for the network. The joystick cuts in on the planner, and goes quiet. The robot then stands
/// still until the planner sends again.
fn send_commands() {
    let script = [
        (100, Source::Planner, 0.5, 1200),
        (200, Source::Joystick, 1.5, 300),
        (150, Source::Joystick, -0.2, 300),
        (450, Source::Planner, 0.6, 300),
    ];
    for (pause, source, speed, valid_for) in script {
        thread::sleep(Duration::from_millis(pause));
        // The sender inserts, so the timeout starts now, however busy the motor is.
        let mut mux = MUX.lock().unwrap();
        let timeout = mux.ticks(Duration::from_millis(valid_for)).expect("a 64-bit clock has room");
        mux.insert(speed, source, timeout);
        ARRIVED.notify_one();
    }
}

/// Sleeps until the winner changes, and returns the new one.
fn next_winner() -> Option<(Source, f32)> {
    let mut mux = MUX.lock().unwrap();
    loop {
        let status = mux.update();
        if status.changed {
            return status.winner.map(|winner| (winner.prio, winner.item));
        }
        // The lock is held until the sleep starts, so no command can slip in between.
        let sleep = status.time_until_change().unwrap_or(Duration::MAX);
        mux = ARRIVED.wait_timeout(mux, sleep).unwrap().0;
    }
}

fn main() {
    let started = Instant::now();
    let drive = move |winner| match winner {
        Some((source, speed)) => println!("{:5} ms  {speed:+.1} m/s  {source:?}", started.elapsed().as_millis()),
        None => println!("{:5} ms  stop", started.elapsed().as_millis()),
    };
    // An empty queue is no change, so the motor is told once at power on.
    drive(None);

    let network = thread::spawn(send_commands);
    thread::spawn(move || {
        loop {
            drive(next_winner());
        }
    });

    // A robot would run on. This ends a moment after the last command has expired.
    network.join().unwrap();
    thread::sleep(Duration::from_secs(1));
}
