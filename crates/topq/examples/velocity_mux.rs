//! A robot's velocity mux that never polls: it sleeps until a command arrives or the one in charge times out.
//!
//! ```sh
//! cargo run -p topq --features std --example velocity_mux
//! ```

use std::{
    error::Error,
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use topq::{Topq, timers::StdTimer};

/// Who may drive, least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Stop,
    Planner,
    Joystick,
}

struct Command {
    source: Source,
    metres_per_second: f32,
    valid_for: Duration,
}

/// Stands in for the network. The joystick cuts in on the planner, and then both go quiet.
fn send_commands(commands: Sender<Command>) -> Result<(), mpsc::SendError<Command>> {
    let script =
        [(100, Source::Planner, 0.5, 1200), (200, Source::Joystick, 1.5, 300), (150, Source::Joystick, -0.2, 300)];
    for (pause, source, metres_per_second, valid_for) in script {
        thread::sleep(Duration::from_millis(pause));
        commands.send(Command { source, metres_per_second, valid_for: Duration::from_millis(valid_for) })?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let (sender, commands) = mpsc::channel();
    thread::spawn(|| send_commands(sender));

    let mut mux: Topq<f32, Source, StdTimer, 3> = Topq::new(StdTimer);
    mux.try_insert_forever(0.0, Source::Stop)?;

    let started = Instant::now();
    for wake_ups in 1.. {
        let status = mux.update();
        let winner = status.winner.ok_or("the stop lasts forever, so there must be a winner")?;
        if status.changed {
            println!("{:5} ms  {:+.1} m/s  {:?}", started.elapsed().as_millis(), winner.item, winner.prio);
        }

        let sleep = status.time_until_change();
        match (commands.recv_timeout(sleep.unwrap_or(Duration::MAX)), sleep) {
            (Ok(command), _) => mux.insert(command.metres_per_second, command.source, mux.ticks(command.valid_for)?),
            (Err(RecvTimeoutError::Timeout), _) => {}
            (Err(RecvTimeoutError::Disconnected), Some(sleep)) => thread::sleep(sleep),
            (Err(RecvTimeoutError::Disconnected), None) => {
                println!("Stopped, after {wake_ups} turns of the loop.");
                break;
            }
        }
    }
    Ok(())
}
