//! A robot's velocity mux on plain threads. The motor sleeps until a message arrives or the output times out.
//!
//! ```sh
//! cargo run -p topq --features std --example velocity_mux
//! ```

use std::{
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use topq::{
    Mux,
    mux::{Interlock, Output, Source},
    timers::StdTimer,
};

const PLANNER: usize = 0;
const JOYSTICK: usize = 1;
const STOP_BUTTON: usize = 0;

/// Speeds are in millimetres a second.
type Speeds = Mux<i16, StdTimer, 2, 1>;

static MUX: Mutex<Speeds> = Mutex::new(Mux::new(
    StdTimer,
    [Source::new(Duration::from_millis(600)), Source::new(Duration::from_millis(300))],
    [Interlock::button()],
));
static ARRIVED: Condvar = Condvar::new();

/// A panic leaves a mux whole, so the motor goes on after one in another thread.
fn lock() -> MutexGuard<'static, Speeds> {
    MUX.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What the network can say. It names no timeout, and any number will do as a source.
enum Message {
    Drive { source: usize, speed: i16 },
    Stop,
}

fn receive(message: Message) {
    match message {
        Message::Drive { source, speed } => _ = lock().command(source, speed),
        Message::Stop => lock().engage(STOP_BUTTON),
    }
    ARRIVED.notify_one();
}

/// Sleeps until the output differs from `last`, and returns it.
fn next_output(last: Option<Output<i16>>) -> Output<i16> {
    let mut mux = lock();
    loop {
        let (output, sleep) = mux.output_and_sleep();
        if last != Some(output.cloned()) {
            return output.cloned();
        }
        // The lock is held until the sleep starts, so no message can slip in between.
        mux = ARRIVED.wait_timeout(mux, sleep).unwrap_or_else(PoisonError::into_inner).0;
    }
}

fn main() {
    // This stands in for the network. The joystick cuts in on the planner, and goes quiet. The robot then stands still
    // until the planner sends again.
    thread::spawn(|| {
        for (pause, message) in [
            (100, Message::Drive { source: PLANNER, speed: 500 }),
            (200, Message::Drive { source: JOYSTICK, speed: 1500 }),
            (100, Message::Drive { source: usize::MAX, speed: 9999 }),
            (50, Message::Drive { source: JOYSTICK, speed: -200 }),
            (450, Message::Drive { source: PLANNER, speed: 600 }),
            (200, Message::Stop),
        ] {
            thread::sleep(Duration::from_millis(pause));
            receive(message);
        }
    });

    // A robot would run on. This one ends at the stop.
    let (started, mut last) = (Instant::now(), None);
    while !matches!(last, Some(Output::Locked { .. })) {
        let output = next_output(last);
        println!("{:5} ms  {:5} mm/s  {output:?}", started.elapsed().as_millis(), output.value().unwrap_or(0));
        last = Some(output);
    }
}
